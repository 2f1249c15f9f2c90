//! Lets all who wait for jobs to finish share one poller, which runs only while someone waits.

mod callers;

use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::types::Json;
use tokio::time::{sleep, timeout};
use uuid::Uuid;
use worker_core::ledger::{Answer, Ending, ErrorKind, IsKind};
use worker_core::task::{OnDemand, Shift};
use worker_core::{Error, JobId, JobState, LedgerError};

use self::callers::{Callers, Found};
use crate::db::Db;
use crate::lock;

const EVERY: Duration = Duration::from_millis(10);

pub(crate) struct Outputs {
    db: Arc<Db>,
    pub callers: Callers,
    poller: OnDemand,
}

impl Outputs {
    pub fn new(db: &Arc<Db>) -> Self {
        let (callers, poller) = Default::default();
        Self {
            db: Arc::clone(db),
            callers,
            poller,
        }
    }

    pub async fn wait(
        self: &Arc<Self>,
        id: JobId,
        is_kind: IsKind,
    ) -> Result<Option<Ending>, Error> {
        let answer = self.callers.join(id.as_uuid(), is_kind);
        let answer = (self
            .poller
            .serve(answer, |shift| Arc::clone(self).poll(shift)))
        .await;
        let mut ending =
            answer.map_err(|lost| LedgerError::new(ErrorKind::Unreachable, lost))??;
        if let Some(large) = &mut ending
            && (is_kind(&large.kind)
                && large.state == JobState::Succeeded
                && large.detail.is_none())
        {
            let sql =
                "select to_json(output) from {schema}.jobs where id = $1 and output is not null";
            large.detail = self.db.ask(sql, id, None).await?;
        }
        Ok(ending)
    }

    async fn poll(self: Arc<Self>, shift: Shift) {
        let (callers, mut took_before) = (&self.callers, Duration::ZERO);
        while shift.goes_on(|| callers.are_any()) {
            // An early look would only compete with that worker.
            if lock(&callers.state).was_told_here {
                sleep(EVERY).await;
            }
            let ((began, ids, new), mut took) = (callers.next_look(), Duration::ZERO);
            if ids.is_empty() {
                continue;
            }
            let found = self.look(&ids, &new, &mut took).await;
            // With no caller left there is no pause, so one that reads finished jobs one by one never waits for it.
            let Some(shortest_wait) = callers.tell(began, found) else {
                continue;
            };
            // The quicker of two, so that one call that met a lock does not make everyone late.
            sleep(rest(took.min(took_before), shortest_wait)).await;
            took_before = took;
            if let Some(extra) = extra_rest(shortest_wait) {
                let _ = timeout(extra, callers.joined.notified()).await;
            }
        }
    }

    /// Sets `took` to the time for which it used a connection.
    async fn look(&self, ids: &[Uuid], new: &[Uuid], took: &mut Duration) -> Answer<Found> {
        let sql = "select id, kind, to_json(state), detail from {schema}.outcomes($1, $2)";
        let call = sqlx::query_as(self.db.schema.sql(sql)).bind(ids).bind(new);
        let rows = self.db.pool.call(async |connection| {
            let began = Instant::now();
            let rows = call.fetch_all(connection).await;
            *took = began.elapsed();
            rows
        });
        let read = |(id, kind, state, detail): (_, Option<_>, Option<Json<_>>, _)| {
            let ending = kind.zip(state).map(|(kind, Json(state))| Ending {
                kind,
                state,
                detail,
            });
            (id, ending)
        };
        Ok(rows.await?.into_iter().map(read).collect())
    }
}

/// The pause after a look, which keeps polling to a tenth of a connection's time. It is shorter
/// while a caller is new, for the sake of quick jobs.
fn rest(took: Duration, shortest_wait: Duration) -> Duration {
    (took * 9).clamp(EVERY.min(shortest_wait / 4), Duration::from_secs(5))
}

/// A further pause once every caller has waited for a minute. A new caller cuts it short.
fn extra_rest(shortest_wait: Duration) -> Option<Duration> {
    let over = shortest_wait.checked_sub(Duration::from_secs(60))?;
    Some((over / 100).min(Duration::from_millis(500)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polling_slows_for_a_slow_ledger_and_for_long_waits() {
        let ms = Duration::from_millis;
        let rests = [0, 1, 20, 30_000].map(|took| rest(ms(took), ms(40)));
        assert_eq!(rests, [10, 10, 180, 5_000].map(ms));
        assert_eq!([0, 1].map(|took| rest(ms(took), ms(8))), [2, 9].map(ms));
        let extras = [59_000, 70_000, 3_600_000].map(|wait| extra_rest(ms(wait)));
        assert_eq!(extras, [None, Some(ms(100)), Some(ms(500))]);
    }
}
