//! What is done again and again for running jobs. Each is a loop of its own, so that none waits on
//! another. Only the ledger's answer to a renewal decides whether a job may go on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use tokio::time::{MissedTickBehavior, interval, sleep};

use super::Leases;
use crate::broker::BATCH;
use crate::engine::attempt::{Running, Stop};
use crate::engine::meters;
use crate::engine::profile::Profile;
use crate::engine::queue::{Queue, Queues};
use crate::engine::wake::Backoff;
use crate::error::describe;
use crate::ledger::Store;
use crate::lock;

const PROGRESS_EVERY: Duration = Duration::from_millis(500);
const CONCURRENT_CALLS: usize = 16;

pub(in crate::engine) struct Heartbeat {
    pub store: Arc<dyn Store>,
    pub leases: Arc<Leases>,
    pub queues: Queues,
    pub profile: Arc<Profile>,
}

impl Heartbeat {
    pub async fn run(self) {
        tokio::join!(
            self.renew_leases(),
            join_all(self.queues.iter().map(|queue| self.hide_messages(queue))),
            self.store_progress(),
            self.watch_transactions(),
        );
    }

    fn period(&self) -> Duration {
        self.leases.length / 3
    }

    async fn renew_leases(&self) {
        let leases = &self.leases;
        let mut backoff = Backoff::up_to((self.period() / 4).min(Duration::from_secs(1)));
        meters::count_lost_leases(0);
        meters::count_renewals("error", 0);
        loop {
            let look = leases.renew_now.look();
            // It runs with no claims too, so that a dead connection is found before it is needed.
            let (fences, jobs, asked_at) = (leases.fences(), leases.len(), Instant::now());
            let (settled, presence) = (leases.take_settled(), self.profile.presence(leases));
            match self.store.renew(&fences, &settled, &presence).await {
                Ok(mut renewal) => {
                    let changed = self.profile.follow(std::mem::take(&mut renewal.requests));
                    meters::count_renewals("ok", jobs);
                    leases.renewed(&fences, asked_at, renewal);
                    backoff.reset();
                    // The operator who asked for a change is waiting to see it.
                    if !changed {
                        look.end();
                        let rest = self.period().saturating_sub(asked_at.elapsed());
                        leases.renew_now.wait_at_most(rest).await;
                    }
                }
                Err(error) => {
                    meters::count_renewals("error", jobs);
                    if jobs > 0 {
                        tracing::warn!(jobs, %error, "cannot renew leases");
                    }
                    look.end();
                    backoff.wait().await;
                }
            }
        }
    }

    async fn hide_messages(&self, queue: &Arc<Queue>) {
        let Some(broker) = &queue.broker else { return };
        let mut beat = interval(self.period());
        beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            beat.tick().await;
            let mut receipts = Vec::new();
            self.leases.each(|job| {
                // A message that was only just received stays hidden well past the next beat.
                let young = job.running.started.elapsed() <= self.period() / 4;
                if Arc::ptr_eq(&job.queue, queue) && !young {
                    receipts.extend(job.receipt.clone());
                }
            });
            let calls: Vec<_> = receipts
                .chunks(BATCH)
                .map(|batch| broker.hide(batch, self.leases.length))
                .collect();
            let results = stream::iter(calls).buffer_unordered(CONCURRENT_CALLS);
            if let Some(error) = results.concat().await.into_iter().find_map(Result::err) {
                // No warning, since this also happens to a message whose job has just ended.
                tracing::debug!(
                    queue = queue.name,
                    error = describe(error.as_ref()),
                    "cannot extend a message's visibility"
                );
            }
        }
    }

    async fn store_progress(&self) {
        let mut stored = HashMap::new();
        loop {
            sleep(PROGRESS_EVERY).await;
            let mut latest = HashMap::new();
            self.leases.each(|leased| {
                let Running { job, progress, .. } = &*leased.running;
                latest.extend(lock(progress).map(|progress| ((job.id, job.fence), progress)));
            });
            let changed: Vec<_> = latest
                .iter()
                .filter(|(attempt, progress)| stored.get(*attempt) != Some(*progress))
                .map(|(&(job, fence), &progress)| (job, fence, progress))
                .collect();
            if changed.is_empty() || self.store.report_progress(&changed).await.is_ok() {
                stored = latest;
            }
        }
    }

    /// Stops handlers that are using a `ctx.tx()` which the server no longer has. If the connection
    /// was lost with no reset, they would wait for an answer until their job's timeout.
    async fn watch_transactions(&self) {
        let mut missed = HashSet::new();
        loop {
            sleep(self.period() / 2).await;
            let mut busy = Vec::new();
            self.leases.each(|job| {
                let transactions = job.running.transactions();
                let since = transactions.filter_map(|tx| tx.in_use_since()).min();
                if let Some(since) = since.filter(|since| since.elapsed() > self.period() / 2) {
                    busy.push((Arc::clone(&job.running), since));
                }
            });
            if busy.is_empty() {
                missed.clear();
                continue;
            }
            let attempts: Vec<_> = busy.iter().map(|(running, _)| &running.job).collect();
            let Ok(lost) = self
                .store
                .lost_transactions(&attempts, self.period() / 2)
                .await
            else {
                continue;
            };
            // A failed statement ends a transaction too. So that the handler can return that error
            // itself, it is stopped only when its transaction is missed a second time.
            let missed_before = std::mem::take(&mut missed);
            for (running, since) in busy.iter().filter(|(one, _)| lost.contains(&one.job.id)) {
                let use_of_it = (running.job.id, *since);
                if missed_before.contains(&use_of_it) {
                    running.stop(Stop::TransactionLost);
                }
                missed.insert(use_of_it);
            }
        }
    }
}
