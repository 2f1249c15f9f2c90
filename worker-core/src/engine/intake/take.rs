//! Fills a queue's slots straight from the ledger, where it has no broker.

use std::time::Duration;

use super::Intake;
use super::turn::NextTurn;
use crate::engine::shutdown::Phase;
use crate::engine::wake::{Backoff, Pace};
use crate::ledger::Jobs;

const GATHER_SLOTS: Duration = Duration::from_millis(10);

impl Intake {
    pub(super) async fn take(&self) {
        let (queue, shutdown) = (&self.queue, &self.shared.shutdown);
        let (mut pace, mut backoff) = (Pace::default(), Backoff::up_to(Duration::from_secs(1)));
        // In halves, so that one batch is claimed while the other runs and is settled.
        let most = || self.slots.total().div_ceil(2).clamp(100, 500);
        let (mut batch, mut was_full, mut turn) = (most(), false, NextTurn::new());
        while !shutdown.has_reached(Phase::Grace) {
            let (look, picked) = (queue.due.look(), queue.picked.take());
            if self.slots.free() == 0 || !self.shared.ledger_health.is_good() {
                self.pass_on(picked).await;
                look.end();
                shutdown.until(Phase::Grace, queue.changed.wait()).await;
                continue;
            }
            // When slots come free one by one, a claim for each would cost more than the jobs do.
            if was_full && self.slots.free() < self.slots.total() / 8 {
                tokio::time::sleep(GATHER_SLOTS).await;
            }
            let permit = self.slots.take(batch);
            let asked = permit.count();
            if asked == 0 {
                continue;
            }
            let suspect = queue.orphans.get() || queue.suspects.get();
            // Not raced with the shutdown: a claim that is dropped may be granted all the same.
            match self.claim_from_ledger(permit, Jobs::All, suspect).await {
                Ok(took) => {
                    let taken = took.jobs;
                    turn.note(&took);
                    backoff.reset();
                    was_full = taken == asked;
                    batch = (batch * 2).min(most());
                    if taken < asked {
                        look.end();
                        let more = async {
                            tokio::select! {
                                () = pace.wait(taken > 0, &queue.due) => {}
                                () = turn.comes() => {}
                            }
                        };
                        shutdown.until(Phase::Grace, more).await;
                    } else {
                        self.pass_on(picked).await;
                    }
                }
                Err(error) => {
                    tracing::warn!(queue = queue.name, %error, "cannot claim jobs");
                    // On a slow link, the size of the answer may be why it failed.
                    batch = asked.div_ceil(2);
                    shutdown.until(Phase::Grace, backoff.wait()).await;
                }
            }
        }
    }

    /// If this worker alone was told of new jobs and may have left some, it tells the others.
    async fn pass_on(&self, picked: bool) {
        if picked && self.shared.ledger_health.is_good() {
            // If this fails, their next pulse finds the jobs.
            let _ = self.shared.store.pass_on(&self.queue.name).await;
        }
    }
}
