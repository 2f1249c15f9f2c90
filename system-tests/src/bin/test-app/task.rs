//! The job, and its handler.

use serde::{Deserialize, Serialize};
use tokio::time::sleep;
use worker_core::{Context, Handler, Job, JobError, RetryPolicy, async_trait};
use worker_pg::ContextExt;

use crate::{App, POLL};

/// Every attempt but those of `Idle` first writes an effect through `ctx.tx()`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Plain,
    /// Opens no transaction, so the engine records its success in a batch.
    Idle,
    /// Saves a checkpoint and fails, and then succeeds.
    Flaky,
    /// Snoozes once.
    Snoozing,
    /// Fails for good.
    Doomed,
    /// Has an `Heir` as its follow-up.
    Parent,
    Heir,
    /// What the schedule enqueues.
    Tick,
    /// Reports progress, and waits for this gate.
    Until(String),
}

impl Job for Task {
    const KIND: &'static str = "task";
    type Output = String;

    fn retry_policy(&self) -> RetryPolicy {
        RetryPolicy::attempts(3).backoff(POLL, POLL)
    }
}

#[async_trait]
impl Handler<Task> for App {
    async fn run(&self, task: Task, ctx: Context) -> Result<String, JobError> {
        self.record(ctx.id(), "started", ctx.attempt()).await?;
        let resumed = ctx.last_checkpoint()? == Some(true);
        if task != Task::Idle {
            sqlx::query("insert into effect values ($1, $2)")
                .bind(ctx.id().as_uuid())
                .bind(&self.name)
                .execute(&mut *ctx.tx().await?)
                .await?;
        }
        match task {
            Task::Flaky if !resumed => {
                ctx.checkpoint(&true).await?;
                return Err("as planned".into());
            }
            Task::Snoozing if !resumed => {
                ctx.checkpoint(&true).await?;
                return Err(JobError::snooze(POLL));
            }
            Task::Doomed => return Err(JobError::permanent("as planned")),
            Task::Parent => ctx.follow_up(Task::Heir)?,
            Task::Until(gate) => {
                ctx.progress(0.5);
                while !self.is_open(&gate) {
                    sleep(POLL).await;
                }
            }
            _ => {}
        }
        Ok(self.name.clone())
    }
}
