//! The calls that search a queue's line: claims, the outbox's, and `advance`, which may have to come first.

use std::collections::HashMap;
use std::sync::Mutex;

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;
use worker_core::JobId;
use worker_core::ledger::{
    Answer, BrokerState, Delivered, Fence, Jobs, Known, Reserved, Suspect, Take, Taken, millis,
};

use crate::error::classify;
use crate::store::{Call, PgStore, uuids};
use crate::time::Time;
use crate::{claimed, lock};

/// What SQL's `fronts` found in a queue.
#[derive(Clone, Copy)]
pub(crate) struct Fronts<'a>(pub &'a [Option<Time>]);

impl Fronts<'_> {
    pub const LEN: usize = 24;
    const PLAIN: usize = 9;
    const SUSPECT: usize = 20;
    const SENT: usize = 21;
    const WAKE: usize = 23;

    fn get(self, part: usize) -> Option<Time> {
        self.0.get(part).copied().flatten()
    }

    /// Jobs are due that could go by a broker, and have no message.
    pub fn has_plain(self) -> bool {
        self.get(Self::PLAIN).is_some()
    }

    pub fn has_sent(self) -> bool {
        self.get(Self::SENT).is_some()
    }

    /// Orphans, or jobs with a priority or a limit, are due.
    pub fn has_ranked(self) -> bool {
        let is_ranked =
            |part| ![Self::PLAIN, Self::SUSPECT, Self::SENT, Self::WAKE].contains(&part);
        (0..Self::LEN).any(|part| is_ranked(part) && self.get(part).is_some())
    }

    pub fn has_suspects(self) -> bool {
        self.get(Self::SUSPECT).is_some()
    }

    pub fn wake(self) -> Option<Time> {
        self.get(Self::WAKE)
    }
}

/// For each queue, where `advance` goes on, and the snapshot in which it had seen all before that.
#[derive(Default)]
pub(crate) struct Advanced(Mutex<HashMap<String, (Time, String)>>);

impl Advanced {
    /// Makes sure that the next call sees a wake that another search has found.
    pub fn include(&self, queue: &str, wake: Time) {
        if let Some((from, _)) = lock(&self.0).get_mut(queue) {
            *from = wake.min(*from);
        }
    }
}

/// A claim follows at most this many calls of `advance`, so that a long list of wakes does not stop claims.
const MOST_ADVANCES: usize = 3;

impl PgStore {
    /// Returns whether it acted on any wake, and whether there are more.
    pub async fn advance_once(&self, queue: &str) -> Answer<(bool, bool)> {
        let (from, seen) = lock(&self.advanced.0).get(queue).cloned().unzip();
        let call = self.call(
            "select acted, more, next_from, seen::text from {schema}.advance($1, $2, $3::text::pg_snapshot)",
        );
        let rows = self.rows(call.bind(queue).bind(from).bind(seen)).await?;
        let Some((acted, more, from, seen)) = rows.into_iter().next() else {
            return Ok((false, false));
        };
        lock(&self.advanced.0).insert(queue.to_owned(), (from, seen));
        Ok((acted, more))
    }

    /// Returns whether it acted on any wake. Trouble with the jobs that wait is no reason to fail another call.
    pub async fn advance_some(&self, queue: &str) -> bool {
        let mut has_acted = false;
        for _ in 0..MOST_ADVANCES {
            let (acted, more) = self.advance_once(queue).await.unwrap_or_else(|error| {
                tracing::warn!(queue, %error, "cannot let waiting jobs go on");
                (false, false)
            });
            has_acted |= acted;
            if !more {
                break;
            }
        }
        has_acted
    }

    /// Makes a call that takes nothing while wakes are due, unless it is told that they have been seen to.
    /// `call` gets where to begin, and that. Returns its row, its fronts, and whether `advance` acted.
    async fn search<'a>(
        &self,
        queue: &str,
        cursor: String,
        call: impl Fn(Option<Vec<Time>>, bool) -> Call<'a>,
    ) -> Answer<(PgRow, Vec<Option<Time>>, bool)> {
        let (mut has_advanced, mut has_acted) = (false, false);
        loop {
            let mut search = self.cursors.begin(cursor.clone());
            let row = self.row(call(search.from.take(), has_advanced)).await;
            let found = row.and_then(|row| {
                let fronts: Vec<_> = row.try_get("fronts").map_err(classify)?;
                Ok((row.try_get("now").map_err(classify)?, fronts, row))
            });
            let seen = found.as_ref().ok();
            (self.cursors).end(search, seen.map(|(now, fronts, _)| (&fronts[..], *now)));
            let (_, fronts, row) = found?;
            let Some(wake) = Fronts(&fronts).wake().filter(|_| !has_advanced) else {
                return Ok((row, fronts, has_acted));
            };
            self.advanced.include(queue, wake);
            has_acted = self.advance_some(queue).await;
            has_advanced = true;
        }
    }

    /// Binds the arguments that `take_jobs` and `claim_jobs` share.
    fn claim_call<'a>(&self, sql: &'static str, fence: Fence, queue: &str) -> Call<'a> {
        let call = self.call(sql).bind(self.worker.id).bind(fence);
        call.bind(self.lease_ms).bind(queue)
    }

    /// The outbox must send messages for the jobs that `advance` has let go on.
    fn wake_outbox(&self, queue: &str, has_acted: bool) {
        if has_acted {
            self.ledger.wake([&queue.to_owned()]);
        }
    }

    pub async fn take_jobs(&self, fence: Fence, take: Take<'_>) -> Answer<Taken> {
        let (jobs, broker_wait) = match take.jobs {
            Jobs::All => ("all", None),
            Jobs::Unsent(BrokerState::Busy(wait)) => ("unsent", Some(millis(wait))),
            Jobs::Unsent(BrokerState::Quiet) => ("unsent", None),
            Jobs::Unsent(BrokerState::Empty) => ("any_unsent", None),
        };
        let suspect = match take.suspect {
            Suspect::None => "none",
            Suspect::NotLast => "not_last",
            Suspect::Any => "any",
        };
        let call = |from, has_advanced| {
            let sql = "select * from {schema}.take_jobs($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)";
            let call = self.claim_call(sql, fence, take.queue);
            let call = call.bind(from).bind(has_advanced).bind(take.most as i32);
            bind_known(call.bind(jobs).bind(suspect), take.only).bind(broker_wait)
        };
        let cursor = cursor_name("claim", take.queue, take.only);
        let (row, _, has_acted) = self.search(take.queue, cursor, call).await?;
        self.wake_outbox(take.queue, has_acted && take.jobs != Jobs::All);
        claimed::read(&row, fence, take.queue).map_err(classify)
    }

    pub async fn claim_jobs(&self, fence: Fence, claim: Delivered<'_>) -> Answer<Taken> {
        let call = |from, has_advanced| {
            let sql = "select * from {schema}.claim_jobs($1, $2, $3, $4, $5, $6, $7, $8, $9)";
            let call = self.claim_call(sql, fence, claim.queue);
            let call = call.bind(from).bind(has_advanced).bind(uuids(claim.jobs));
            call.bind(claim.messages).bind(claim.skip_locked)
        };
        let cursor = cursor_name("claim", claim.queue, None);
        let (row, _, has_acted) = self.search(claim.queue, cursor, call).await?;
        self.wake_outbox(claim.queue, has_acted);
        claimed::read(&row, fence, claim.queue).map_err(classify)
    }

    pub async fn reserve_jobs(
        &self,
        queue: &str,
        fence: Fence,
        most: usize,
        only: Option<&Known>,
    ) -> Answer<Reserved> {
        let call = |from, has_advanced| {
            let call = self.call("select * from {schema}.reserve_jobs($1, $2, $3, $4, $5, $6, $7)");
            let call = call.bind(fence).bind(queue).bind(from).bind(has_advanced);
            bind_known(call.bind(most as i32), only)
        };
        let cursor = cursor_name("send", queue, only);
        let (row, fronts, _) = self.search(queue, cursor, call).await?;
        let ids: Option<Vec<Uuid>> = row.try_get("ids").map_err(classify)?;
        let kinds: Option<Vec<String>> = row.try_get("kinds").map_err(classify)?;
        let ids = ids.into_iter().flatten().map(JobId::from);
        Ok(Reserved {
            jobs: ids.zip(kinds.into_iter().flatten()).collect(),
            ranked: Fronts(&fronts).has_ranked(),
        })
    }
}

/// A search that goes past some jobs has a cursor of its own, so that a search for any job still finds them.
pub(crate) fn cursor_name(purpose: &str, queue: &str, only: Option<&Known>) -> String {
    format!("{purpose} {queue}{}", only.map_or("", |_| " known"))
}

fn bind_known<'a>(call: Call<'a>, only: Option<&Known>) -> Call<'a> {
    let versions = |known: &Known| Vec::from_iter(known.versions.iter().map(|n| *n as i32));
    call.bind(only.map(|known| &known.kinds))
        .bind(only.map(versions))
}
