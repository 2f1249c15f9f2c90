//! Does what a task's payload says, and leaves evidence of it.

use std::time::Duration;

use sqlx::types::Json;
use tokio::time::sleep;
use worker_core::{Context, Handler, JobError, async_trait};
use worker_pg::ContextExt;

use crate::evidence::Effect;
use crate::journal::{Ending, Event, Journal};
use crate::task::{Part, SNOOZE, Task, Work};

const STEPS: u32 = 4;

pub struct Performer(pub Journal);

#[async_trait]
impl Handler<Task> for Performer {
    async fn run(&self, task: Task, ctx: Context) -> Result<(), JobError> {
        let resumed = ctx.last_checkpoint()?.unwrap_or(0);
        let mut entry = self.0.start(task.name, &ctx, resumed);
        let length = Duration::from_millis(task.millis);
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
                    if step == STEPS / 2 && ctx.attempt() == 1 {
                        return Err("failed half way, as planned".into());
                    }
                }
                take_effect(task, &ctx).await?;
            }
            Work::Idle => sleep(length).await,
            Work::Holding => {
                take_effect(task, &ctx).await?;
                sleep(length).await;
            }
            Work::Plain | Work::Flaky | Work::Doomed | Work::Snoozing => {
                sleep(length).await;
                take_effect(task, &ctx).await?;
            }
        }

        if task.work == Work::Doomed || task.work == Work::Flaky && ctx.attempt() == 1 {
            return Err("failed after writing, as planned".into());
        }
        entry.ending = Ending::Returned;
        Ok(())
    }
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
