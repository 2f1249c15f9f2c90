//! A batch handler does many jobs with one statement and one commit. A job that the statement
//! cannot take is found by halving the batch, and fails alone.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Batch, Job, JobError, JobState, RetryPolicy};
use worker_pg::{ContextExt, sqlx};

use crate::support::{Stack, beside, until};

#[derive(Serialize, Deserialize)]
struct Reading(i32);

impl Job for Reading {
    const KIND: &'static str = "reading";
    type Output = ();

    fn retry_policy(&self) -> RetryPolicy {
        RetryPolicy::attempts(1)
    }
}

async fn store(batch: Batch<Reading>) -> Result<Vec<Result<(), JobError>>, JobError> {
    let values: Vec<_> = batch.iter().map(|(Reading(value), _)| *value).collect();
    let insert = sqlx::query("insert into reading select unnest($1)").bind(&values);
    insert.execute(&mut *batch.tx().await?).await?;
    println!("stored {} at once", values.len());
    Ok(values.iter().map(|_| Ok(())).collect())
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let pool = stack.ledger.pool();
    let table = "create table reading (value integer check (value >= 0))";
    sqlx::query(table).execute(pool).await?;
    stack.client.enqueue_many((-1..99).map(Reading)).await?;

    let worker = stack.worker().concurrency(100);
    let worker = worker.handle_batch(store, 50, Duration::from_millis(200));
    beside(worker, until(|| stack.is_idle())).await?;

    let stored = sqlx::query_scalar::<_, i64>("select count(*) from reading");
    assert_eq!(stored.fetch_one(pool).await?, 99);
    let jobs = stack.jobs().await?;
    assert_eq!(
        jobs.iter()
            .filter(|job| job.state == JobState::Failed)
            .count(),
        1
    );
    Ok(())
}
