//! Keeps running jobs alive: their leases, their messages' visibility, and their progress.
//!
//! These are three loops so that none waits on another. Only the ledger's answer counts: while the
//! broker is down, a job goes on.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use tokio::time::{MissedTickBehavior, interval, sleep, sleep_until};

use super::pace::Backoff;
use super::queue::Queue;
use super::{Engine, meters};
use crate::broker::{BATCH, Broker};
use crate::error::describe;
use crate::lock;

const PROGRESS_EVERY: Duration = Duration::from_millis(500);
const CONCURRENT_CALLS: usize = 16;

pub(super) async fn renew_leases(engine: Arc<Engine>) {
    let mut backoff = Backoff::up_to((engine.lease / 12).min(Duration::from_secs(1)));
    meters::count_lost_leases(0);
    meters::count_renewals("error", 0);
    loop {
        // With nothing held it still runs, so a dead connection is found before it is needed.
        let (held, jobs) = engine.leases.to_renew();
        let sent = Instant::now();
        match engine.store.renew(&held, &engine.leases.take_spent()).await {
            Ok(renewal) => {
                meters::count_renewals("ok", jobs);
                engine.leases.renewed(&held, sent, renewal);
                backoff.reset();
                sleep_until((sent + engine.lease / 3).into()).await;
            }
            Err(error) => {
                meters::count_renewals("error", jobs);
                if jobs > 0 {
                    tracing::warn!(jobs, %error, "cannot renew leases");
                }
                backoff.wait().await;
            }
        }
    }
}

pub(super) async fn hide_messages(engine: Arc<Engine>, queue: Arc<Queue>, broker: Arc<dyn Broker>) {
    let mut beat = interval(engine.lease / 3);
    beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        beat.tick().await;
        let mut receipts = Vec::new();
        engine.leases.each(|held| {
            // A younger message is still hidden from its receive for two beats and more.
            if Arc::ptr_eq(&held.queue, &queue)
                && held.running.started.elapsed() > engine.lease / 12
            {
                receipts.extend(held.receipt.clone());
            }
        });
        let calls: Vec<_> = receipts
            .chunks(BATCH)
            .map(|batch| broker.hide(batch, engine.lease))
            .collect();
        let results = stream::iter(calls)
            .buffer_unordered(CONCURRENT_CALLS)
            .concat()
            .await;
        if let Some(error) = results.into_iter().find_map(Result::err) {
            // Also what a message answers whose job has just ended.
            tracing::debug!(
                queue = queue.name,
                error = describe(error.as_ref()),
                "cannot extend a message's visibility"
            );
        }
    }
}

pub(super) async fn store_progress(engine: Arc<Engine>) {
    let mut stored = HashMap::new();
    loop {
        sleep(PROGRESS_EVERY).await;
        for queue in &engine.queues {
            queue.meters.show_slots(&queue.slots);
        }
        let mut latest = HashMap::new();
        engine.leases.each(|held| {
            let running = &held.running;
            latest.extend(
                lock(&running.progress).map(|progress| ((running.job.id, running.fence), progress)),
            );
        });
        let changed = latest
            .iter()
            .filter(|(attempt, progress)| stored.get(*attempt) != Some(*progress));
        let changed: Vec<_> = changed
            .map(|(&(job, fence), &progress)| (job, fence, progress))
            .collect();
        if changed.is_empty() || engine.store.report_progress(&changed).await.is_ok() {
            stored = latest;
        }
    }
}
