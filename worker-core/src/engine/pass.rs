//! One more pass, for tests: each part looks now, in the order in which they make work for one another.

use super::Engine;
use super::shutdown::Phase;
use crate::Error;

impl Engine {
    pub async fn one_more_pass(&self) -> Result<(), Error> {
        let passed = self.shutdown.until(Phase::Stopping, self.pass()).await;
        passed.unwrap_or_else(|| Err(Error::Engine("shutting down".into())))
    }

    async fn pass(&self) -> Result<(), Error> {
        if self.runs_jobs {
            self.leases.renew_now.wake_and_wait().await;
        }
        self.upkeep.pass().await;
        if let Some(problem) = self.ledger_health.problem() {
            return Err(Error::Engine(problem));
        }
        if self.shutdown.has_reached(Phase::Grace) {
            self.intakes.wait().await;
            return Ok(());
        }
        for queue in self.queues.iter() {
            if queue.broker.is_some() {
                queue.audit_now.wake_and_wait().await;
                queue.due.served().await;
                if self.runs_jobs {
                    queue.changed.wake_and_wait().await;
                }
            } else if self.runs_jobs {
                // With no free slot, intake hears only this.
                let due = queue.due.served();
                queue.changed.wake();
                due.await;
            }
        }
        Ok(())
    }
}
