//! Outbox: sends a message for each job that is due. No transaction is open while it calls the broker.

mod audit;

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use uuid::Uuid;

use super::queue::Queue;
use super::random_token;
use super::shutdown::{Phase, Shutdown};
use super::unknown::Wanted;
use super::wake::{Backoff, Pace};
use crate::broker::{BATCH, Broker, Notice};
use crate::error::describe;
use crate::ledger::{Answer, Reserved, Store};

/// Few enough to be sent well inside their reservation.
const ROUND: usize = 320;
/// How many rounds are sent at shutdown. Another process sends what is left.
const LAST_ROUNDS: usize = 4;
const CONCURRENT_CALLS: usize = 32;

/// The outbox of one queue that has a broker.
pub(super) struct Outbox {
    pub ledger_id: Uuid,
    pub store: Arc<dyn Store>,
    pub shutdown: Shutdown,
    pub queue: Arc<Queue>,
    pub broker: Arc<dyn Broker>,
}

struct Round {
    sent: usize,
    failed: bool,
}

impl Outbox {
    /// Ends once shutdown has flushed it.
    pub async fn run(self) {
        tokio::select! {
            () = self.send() => {}
            () = self.find_lost_messages() => {}
        }
    }

    async fn send(&self) {
        let (queue, shutdown) = (&self.queue, &self.shutdown);
        let (mut pace, mut backoff) = (Pace::default(), Backoff::up_to(Duration::from_secs(4)));
        let mut last_rounds = 0;
        loop {
            // Read first, so that a round begins after the last outcome is stored. It sends the
            // messages of the jobs that were handed back.
            let flushing = shutdown.has_reached(Phase::Flushing);
            last_rounds += usize::from(flushing);
            let look = queue.due.look();
            let Round { sent, failed } = self.round().await.unwrap_or_else(|error| {
                tracing::warn!(queue = queue.name, %error, "cannot relay jobs");
                Round {
                    sent: 0,
                    failed: true,
                }
            });
            if flushing && (sent < ROUND || last_rounds == LAST_ROUNDS) {
                return;
            }
            if sent < ROUND {
                look.end();
            }
            if failed && sent == 0 {
                shutdown.until(Phase::Flushing, backoff.wait()).await;
                continue;
            }
            backoff.reset();
            if sent < ROUND {
                let more = pace.wait(sent > 0, &queue.due);
                shutdown.until(Phase::Flushing, more).await;
            }
        }
    }

    async fn round(&self) -> Answer<Round> {
        let (token, health) = (random_token(), &self.queue.sending);
        let wanted = self.queue.unknown.wanted(Instant::now());
        // These are probably jobs that this worker cannot run. Few are sent, since their messages
        // would stand in the broker ahead of those of the jobs that it can.
        let most = match wanted {
            Wanted::Unknown => BATCH,
            _ => ROUND,
        };
        let queue = &self.queue.name;
        let reserved = self.store.reserve(queue, token, most, wanted.only());
        let Reserved { jobs: due, ranked } = reserved.await?;
        if ranked {
            self.queue.orphans.set(true);
            self.queue.changed.wake();
        }
        if due.is_empty() {
            // Another relay may have sent what this one could not. With nothing left to send, only
            // another call can show that the broker is back.
            if !health.is_good() && self.broker.depth().await.is_ok() {
                health.worked();
            }
            return Ok(Round {
                sent: 0,
                failed: !health.is_good(),
            });
        }
        let notices: Vec<_> = due
            .into_iter()
            .map(|(job, kind)| Notice::new(self.ledger_id, job, kind))
            .collect();
        let calls: Vec<_> = notices
            .chunks(BATCH)
            .map(|batch| self.broker.send(batch))
            .collect();
        let results = stream::iter(calls).buffered(CONCURRENT_CALLS);

        let (mut sent, mut unsent, mut last_error) = (Vec::new(), Vec::new(), None);
        for (notice, result) in notices.iter().zip(results.concat().await) {
            match result {
                Ok(()) => sent.push(notice.job),
                Err(error) => {
                    unsent.push(notice.job);
                    last_error = Some(error);
                }
            }
        }
        match last_error.filter(|_| sent.is_empty()) {
            Some(error) => health.failed(describe(error.as_ref())),
            None => health.worked(),
        }
        self.store.end_sending(token, &unsent).await?;
        Ok(Round {
            sent: sent.len(),
            failed: !unsent.is_empty(),
        })
    }
}
