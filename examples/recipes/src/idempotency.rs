//! A key makes one job however often it is asked for, and `ctx.tx()` makes one write however often
//! that job starts. The table here has no unique constraint to hide a mistake.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Context, Error, Job, JobError};
use worker_pg::ContextExt;

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct Refund {
    order: i64,
    cents: i64,
}

impl Job for Refund {
    const KIND: &'static str = "refund";
    type Output = ();

    fn idempotency_key(&self) -> Option<String> {
        Some(self.order.to_string())
    }
}

async fn refund(job: Refund, ctx: Context) -> Result<(), JobError> {
    sqlx::query("insert into refund values ($1, $2)")
        .bind(job.order)
        .bind(job.cents)
        .execute(&mut *ctx.tx().await?)
        .await?;
    if ctx.attempt() == 1 {
        // The insert commits only with the job's success, so this undoes it.
        return Err(JobError::retry_after(
            Duration::ZERO,
            "failed after writing",
        ));
    }
    Ok(())
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let (client, pool) = (&stack.client, stack.pool());
    sqlx::query("create table refund (order_id bigint, cents bigint)")
        .execute(pool)
        .await?;

    let first = client
        .enqueue(Refund {
            order: 7,
            cents: 500,
        })
        .await?;
    let again = client
        .enqueue(Refund {
            order: 7,
            cents: 500,
        })
        .await?;
    assert!(again.duplicate);
    assert_eq!(again.id, first.id);

    let other_amount = client
        .enqueue(Refund {
            order: 7,
            cents: 900,
        })
        .await;
    assert!(matches!(other_amount, Err(Error::KeyConflict { .. })));

    beside(stack.worker().handle(refund), async {
        Ok(client.output::<Refund>(first.id).await?)
    })
    .await?;

    let rows: Vec<(i64, i64)> = sqlx::query_as("select * from refund")
        .fetch_all(pool)
        .await?;
    assert_eq!(rows, [(7, 500)]);
    assert_eq!(stack.status(first.id).await?.attempt, 2);
    println!("three requests and two attempts made one refund");
    Ok(())
}
