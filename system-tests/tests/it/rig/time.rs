//! Leases, and the passing of time.
//!
//! A worker's lease is an hour unless it is given one of these flags. So none lapses on a busy
//! machine, and nothing passes by waiting for one to.

use std::time::Duration;

use anyhow::{Result, bail};
use test_harness::until;

use super::{Rig, Worker};

/// For a worker that will be killed or frozen, and whose lease [`Rig::lapse`] then ends.
pub const MORTAL: &str = "--lease=5m";
/// The length of a [`MORTAL`] lease.
pub const MORTAL_LEASE: Duration = minutes(5);

/// For a test of the engine's own timers, which no clock moves. Such a test is `slow`.
pub const SHORT_LEASE: &str = "--lease=6s";
/// The length of a [`SHORT_LEASE`].
pub const LEASE: Duration = secs(6);

pub const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub const fn minutes(minutes: u64) -> Duration {
    secs(minutes * 60)
}

impl Rig {
    /// Moves the ledger's clock. Workers notice at their next pulse.
    pub async fn advance(&self, by: Duration) -> Result<()> {
        Ok(worker_pg::testing::advance_clock(&self.ledger, by).await?)
    }

    /// Lets a [`MORTAL`] lease pass for a worker that is dead or frozen, in the ledger and in SQS.
    /// Any other such worker loses the jobs that it is running, too.
    pub async fn lapse(&self, worker: &Worker) -> Result<()> {
        if !worker.is_running()? {
            // Postgres may still be running its last claim, whose lease would begin after the move.
            let gone = "select not exists (select from pg_stat_activity
                        where datname = current_database() and application_name = $1)";
            until("its sessions have ended", async || {
                let gone = sqlx::query_scalar(gone).bind(worker.id());
                Ok(gone.fetch_one(&self.pool).await?)
            })
            .await?;
        }
        self.advance(MORTAL_LEASE).await?;
        if let Some((proxy, _)) = &self.sqs {
            proxy.lapse(worker.id()).await;
        }
        Ok(())
    }

    /// Kills a [`MORTAL`] worker, and lets its lease pass.
    pub async fn crash(&self, worker: &Worker) -> Result<()> {
        worker.kill()?;
        self.lapse(worker).await
    }
}

/// For where a time is itself the promise. `round` does the thing afresh, and says how long it took.
///
/// A busy machine can only add to that, so one round within the limit shows that the code keeps to it.
pub async fn in_time(
    limit: Duration,
    mut round: impl AsyncFnMut() -> Result<Duration>,
) -> Result<()> {
    let mut times = Vec::new();
    for _ in 0..5 {
        match round().await? {
            took if took < limit => return Ok(()),
            took => times.push(took),
        }
    }
    bail!("it may take {limit:?}, and took {times:?}")
}
