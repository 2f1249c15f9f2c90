//! A cancelled job that is waiting never starts. One that is running is stopped, and commits nothing.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Cancellation, Context, Job, JobError, JobState};
use worker_pg::ContextExt;

use crate::support::{Stack, beside, until};

#[derive(Serialize, Deserialize)]
struct Export {
    name: String,
    seconds: u64,
}

impl Job for Export {
    const KIND: &'static str = "export";
    type Output = ();
}

async fn export(job: Export, ctx: Context) -> Result<(), JobError> {
    let insert = sqlx::query("insert into export values ($1)").bind(job.name);
    insert.execute(&mut *ctx.tx().await?).await?;
    ctx.progress(0.5);
    // A cancelled handler is dropped at an `await`. Blocking code checks `ctx.is_cancelled()`.
    tokio::time::sleep(Duration::from_secs(job.seconds)).await;
    Ok(())
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let (client, pool) = (&stack.client, stack.pool());
    sqlx::query("create table export (name text)")
        .execute(pool)
        .await?;
    let enqueue = |name: &str, seconds| {
        client.enqueue(Export {
            name: name.into(),
            seconds,
        })
    };

    let waiting = enqueue("waiting", 0).await?.id;
    assert_eq!(client.cancel(waiting).await?, Cancellation::Cancelled);

    beside(stack.worker().handle(export), async {
        let running = enqueue("running", 3600).await?.id;
        until(async || Ok(stack.status(running).await?.progress.is_some())).await?;
        assert_eq!(client.cancel(running).await?, Cancellation::Stopping);
        until(async || Ok(stack.status(running).await?.state == JobState::Cancelled)).await?;

        let finished = enqueue("finished", 0).await?.id;
        client.output::<Export>(finished).await?;
        assert_eq!(
            client.cancel(finished).await?,
            Cancellation::TooLate(JobState::Succeeded)
        );
        Ok(())
    })
    .await?;

    assert_eq!(stack.status(waiting).await?.started_at, None);
    let written: Vec<String> = sqlx::query_scalar("select name from export")
        .fetch_all(pool)
        .await?;
    assert_eq!(written, ["finished"]);
    println!("of three cancelled exports, only the one that had finished left a row");
    Ok(())
}
