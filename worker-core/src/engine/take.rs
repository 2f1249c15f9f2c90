//! Fills a queue's slots straight from the ledger, where it has no broker.

use std::sync::Arc;
use std::time::Duration;

use super::pace::{Backoff, Pace};
use super::queue::Queue;
use super::{Engine, claim};

pub(super) async fn run(engine: Arc<Engine>, queue: Arc<Queue>) {
    let draining = &engine.host.draining;
    let (mut pace, mut backoff) = (Pace::default(), Backoff::up_to(Duration::from_secs(1)));
    // In thirds, so that one batch is claimed while a second runs and a third is settled.
    let most = queue.slots.total.div_ceil(3).clamp(100, 500);
    let mut batch = most;
    while !draining.is_cancelled() {
        let permit = queue.slots.take(batch);
        let asked = permit.count();
        if asked == 0 {
            draining
                .run_until_cancelled(queue.slots.freed.notified())
                .await;
            continue;
        }
        if !engine.ledger_health.is_good() {
            drop(permit);
            draining.run_until_cancelled(queue.changed.notified()).await;
            continue;
        }
        // Not raced with the shutdown: a claim that is dropped may be granted all the same.
        match claim::from_ledger(&engine, &queue, permit).await {
            Ok(taken) => {
                backoff.reset();
                batch = (batch * 2).min(most);
                if taken < asked {
                    draining
                        .run_until_cancelled(pace.wait(taken > 0, &queue.due))
                        .await;
                }
            }
            Err(error) => {
                tracing::warn!(queue = queue.name, %error, "cannot claim jobs");
                // Large payloads may be why it failed.
                batch = asked.div_ceil(2);
                draining.run_until_cancelled(backoff.wait()).await;
            }
        }
    }
}
