//! Does what a task's payload says, and leaves evidence of it.

use std::sync::Arc;
use std::time::Duration;

use sqlx::Executor;
use sqlx::types::Json;
use tokio::time::sleep;
use worker_core::{Batch, BatchHandler, Context, Handler, JobError, async_trait};
use worker_pg::ContextExt;

use crate::evidence::Effect;
use crate::journal::{Ending, Entry, Event, Journal};
use crate::task::{Batched, Part, SNOOZE, Task, Work};

const STEPS: u32 = 4;

/// What handlers write to, besides their effects.
pub const TABLES: &str = "create table seat (taken_before bigint);
    create table account (id integer primary key);
    create table payment (account integer references account deferrable initially deferred)";

#[derive(Clone)]
pub struct Performer(pub Arc<Journal>);

#[async_trait]
impl Handler<Task> for Performer {
    async fn run(&self, task: Task, ctx: Context) -> Result<(), JobError> {
        let resumed = ctx.last_checkpoint()?.unwrap_or(0);
        let mut entry = self.0.start(task.name, &ctx, resumed);
        let outcome = perform(task, &ctx, resumed, &mut entry).await;
        if entry.ending == Ending::Unfinished {
            entry.ending = match outcome {
                Ok(()) => Ending::Returned,
                Err(_) => Ending::Errored,
            };
        }
        outcome
    }
}

#[async_trait]
impl BatchHandler<Batched> for Performer {
    async fn run(&self, batch: Batch<Batched>) -> Result<Vec<Result<(), JobError>>, JobError> {
        let mut results = Vec::new();
        for (Batched(task), ctx) in batch {
            let planned = matches!(task.work, Work::Flaky | Work::Doomed);
            match Handler::run(self, task, ctx).await {
                // The transaction may be broken, which is the whole batch's failure.
                Err(error) if !planned || !error.to_string().contains("as planned") => {
                    return Err(error);
                }
                result => results.push(result),
            }
        }
        Ok(results)
    }
}

/// Sets the entry's ending where it plans anything but success.
async fn perform(
    task: Task,
    ctx: &Context,
    resumed: u32,
    entry: &mut Entry<'_>,
) -> Result<(), JobError> {
    let (length, first) = (Duration::from_millis(task.millis), ctx.attempt() == 1);
    if task.heirs {
        ctx.follow_up(task.part(Part::FollowUp))?;
    }

    match task.work {
        Work::Snoozing if resumed == 0 => {
            ctx.checkpoint(&1).await?;
            entry.ending = Ending::Snoozed;
            return Err(JobError::snooze(SNOOZE));
        }
        Work::Stepping => {
            for step in resumed + 1..=STEPS {
                sleep(length / STEPS).await;
                ctx.checkpoint(&step).await?;
                entry.write(Event::Saved(step));
                if step == STEPS / 2 && first {
                    entry.ending = Ending::Failed;
                    return Err("failed half way, as planned".into());
                }
            }
            take_effect(task, ctx).await?;
        }
        Work::Idle => sleep(length).await,
        Work::Holding => {
            take_effect(task, ctx).await?;
            sleep(length).await;
        }
        Work::Contending => {
            execute(ctx, "insert into seat select count(*) from seat").await?;
            sleep(length).await;
            take_effect(task, ctx).await?;
        }
        Work::Plain | Work::Flaky | Work::Spoiling | Work::Doomed | Work::Snoozing => {
            sleep(length).await;
            take_effect(task, ctx).await?;
        }
    }

    if task.work == Work::Doomed || task.work == Work::Flaky && first {
        entry.ending = Ending::Failed;
        return Err("failed after writing, as planned".into());
    }
    if task.work == Work::Spoiling && first {
        // There are no accounts, and Postgres looks only at the commit.
        execute(ctx, "insert into payment values (1)").await?;
        entry.ending = Ending::Spoiled;
    }
    Ok(())
}

async fn execute(ctx: &Context, statement: &'static str) -> Result<(), JobError> {
    ctx.tx().await?.execute(statement).await?;
    Ok(())
}

async fn take_effect(task: Task, ctx: &Context) -> Result<(), JobError> {
    sqlx::query(Effect::INSERT)
        .bind(Json(task.name))
        .bind(ctx.id().as_uuid())
        .bind(i64::from(ctx.attempt()))
        .execute(&mut *ctx.tx().await?)
        .await?;
    Ok(())
}
