//! Sends a message for each job that is due. No transaction is open while it calls the broker.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};

use super::pace::{Backoff, Pace};
use super::queue::Queue;
use super::{Engine, random_token};
use crate::broker::{BATCH, Broker, Notice};
use crate::error::describe;
use crate::ledger::Answer;

/// Few enough to be sent well inside their reservation.
const ROUND: usize = 320;
/// What is left after these, the next relay sends.
const LAST_ROUNDS: usize = 4;
const CONCURRENT_CALLS: usize = 32;

#[derive(Default)]
struct Round {
    sent: usize,
    failed: bool,
}

pub(super) async fn run(engine: Arc<Engine>, queue: Arc<Queue>, broker: Arc<dyn Broker>) {
    let (mut pace, mut backoff) = (Pace::default(), Backoff::up_to(Duration::from_secs(4)));
    let mut last_rounds = 0;
    loop {
        // Some rounds begin after the last outcome is stored, for the jobs that were handed back.
        let closing = engine.closing.is_cancelled();
        last_rounds += usize::from(closing);
        let round = send_due(&engine, &queue, broker.as_ref())
            .await
            .unwrap_or_else(|error| {
                tracing::warn!(queue = queue.name, %error, "cannot relay jobs");
                Round {
                    sent: 0,
                    failed: true,
                }
            });
        if closing && (round.sent < ROUND || last_rounds == LAST_ROUNDS) {
            return;
        }
        if round.failed && round.sent == 0 {
            engine.closing.run_until_cancelled(backoff.wait()).await;
            continue;
        }
        backoff.reset();
        if round.sent < ROUND {
            engine
                .closing
                .run_until_cancelled(pace.wait(round.sent > 0, &queue.due))
                .await;
        }
    }
}

async fn send_due(engine: &Engine, queue: &Queue, broker: &dyn Broker) -> Answer<Round> {
    let token = random_token();
    let due = engine.store.reserve(&queue.name, token, ROUND).await?;
    if due.is_empty() {
        // Another relay may have sent what this one could not, and then only asking can tell.
        if !queue.sending.is_good() && broker.depth().await.is_ok() {
            queue.sending.worked();
        }
        return Ok(Round {
            sent: 0,
            failed: !queue.sending.is_good(),
        });
    }
    let notices: Vec<_> = due
        .into_iter()
        .map(|(job, kind)| Notice::new(engine.ledger_id, job, kind))
        .collect();
    let calls: Vec<_> = notices
        .chunks(BATCH)
        .map(|batch| broker.send(batch))
        .collect();
    let results = stream::iter(calls)
        .buffered(CONCURRENT_CALLS)
        .concat()
        .await;

    let (mut sent, mut unsent, mut last_error) = (Vec::new(), Vec::new(), None);
    for (notice, result) in notices.iter().zip(results) {
        match result {
            Ok(()) => sent.push(notice.job),
            Err(error) => {
                unsent.push(notice.job);
                last_error = Some(error);
            }
        }
    }
    match last_error.filter(|_| sent.is_empty()) {
        Some(error) => queue.sending.failed(describe(error.as_ref())),
        None => queue.sending.worked(),
    }
    engine.store.mark_sent(token, &sent, &unsent).await?;
    Ok(Round {
        sent: sent.len(),
        failed: !unsent.is_empty(),
    })
}
