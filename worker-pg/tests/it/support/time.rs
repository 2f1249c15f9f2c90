//! Time. A test moves the ledger's clock and asks for a pass, so a slow machine changes no outcome.

use std::cell::Cell;

use anyhow::{Context as _, ensure};
use futures_util::future::try_join_all;
use worker_pg::testing::advance_clock;

use super::*;

pub const MINUTE: Duration = secs(60);
pub const HOUR: Duration = secs(3_600);
pub const DAY: Duration = secs(86_400);

pub const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub const fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Stirs a race, or makes handlers overlap. A test must pass however long or short this turns out.
pub async fn dawdle(about_millis: u64) {
    tokio::time::sleep(millis(about_millis)).await;
}

/// Lets a timer of the engine's run out, which the ledger's clock does not move. Longer does no harm.
pub async fn outlast(timer: Duration) {
    tokio::time::sleep(timer).await;
}

impl Rig {
    /// The ledger's time.
    pub async fn now(&self) -> Result<SystemTime> {
        let now = sqlx::query_scalar("select date_part('epoch', worker.clock())");
        let now = Duration::from_secs_f64(now.fetch_one(&self.pool).await?);
        Ok(SystemTime::UNIX_EPOCH + now)
    }

    /// Has every engine renew its leases and do all that there is to do. Handlers are not waited for.
    pub async fn pass(&self) -> Result {
        let engines = self.started.borrow().clone();
        // The second is for what one engine left to another, such as a message.
        for _ in 0..2 {
            let passes = soon(try_join_all(engines.iter().map(Started::pass)));
            passes.await.context("a pass did not end")??;
        }
        Ok(())
    }

    /// Moves the clocks of the ledger and of a broker in memory, and makes a pass. A job that is
    /// running loses its [`LEASE`] to a longer move.
    pub async fn advance(&self, by: Duration) -> Result {
        advance_clock(&self.ledger, by).await?;
        if let Some(memory) = &self.memory {
            memory.advance_clock(by);
        }
        self.pass().await
    }

    /// Waits for `event`, and [advances](Self::advance) step by step meanwhile.
    pub async fn hurry<T>(
        &self,
        step: Duration,
        event: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let over = Cell::new(false);
        let event = async { event.await.inspect(|_| over.set(true)) };
        let steps = async {
            while !over.get() {
                self.advance(step).await?;
                dawdle(20).await;
            }
            anyhow::Ok(())
        };
        Ok(tokio::try_join!(event, steps)?.0)
    }

    /// Checks that after one more pass these jobs still wait for their first start.
    pub async fn do_not_start(&self, ids: &[JobId]) -> Result {
        self.pass().await?;
        for &id in ids {
            let job = self.status(id).await?;
            let waits = job.state == JobState::Queued && job.started_at.is_none();
            ensure!(waits, "expected it not to start, found {job:#?}");
        }
        Ok(())
    }

    /// Checks that after one more pass so many jobs meet an SQL condition.
    pub async fn count_stays(&self, condition: &'static str, count: i64) -> Result {
        self.pass().await?;
        let found = self.count(condition).await?;
        ensure!(
            found == count,
            "{found} jobs where {condition}, not {count}"
        );
        Ok(())
    }
}
