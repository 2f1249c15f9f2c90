//! A subscription that bills for years. Each period is a new life of the same job, so its records never pile up.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Context, Job, JobError, JobRef, JobRequest};
use worker_pg::ContextExt;

use crate::support::{Stack, beside, until};

/// A month, in production.
const PERIOD: Duration = Duration::from_millis(200);

#[derive(Serialize, Deserialize)]
struct Subscription {
    billed: u32,
}

impl Job for Subscription {
    const KIND: &'static str = "subscription";
    type Output = u32;
}

async fn subscription(job: Subscription, ctx: Context) -> Result<u32, JobError> {
    // The step has a new key in each life, so the bank takes each bill for a new one.
    ctx.step("bill", || async {
        let bill = sqlx::query("insert into bill values ($1)").bind(ctx.step_key("bill"));
        bill.execute(&mut *ctx.tx().await?).await?;
        Ok(())
    })
    .await?;

    let billed = job.billed + 1;
    // Counted from the start, so that late runs do not add up.
    let next = ctx.created_at() + PERIOD * billed;
    tokio::select! {
        stop = ctx.signal::<()>("stop") => stop.map(|()| billed),
        due = ctx.sleep_until("period", next) => {
            due?;
            ctx.continue_as(Subscription { billed }).await
        }
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let client = &stack.client;
    let table = sqlx::query("create table bill (key text primary key)");
    table.execute(stack.pool()).await?;
    let bills = async || {
        let count = sqlx::query_scalar::<_, i64>("select count(*) from bill");
        anyhow::Ok(count.fetch_one(stack.pool()).await?)
    };

    let request = JobRequest::new(Subscription { billed: 0 }).key("account-7");
    let id = client.enqueue(request).await?.id;
    let scene = async {
        until(async || Ok(bills().await? >= 4)).await?;
        let job = JobRef::key::<Subscription>("account-7");
        client.signal(job, "stop", &()).await?;
        Ok(client.output::<Subscription>(id).await?)
    };
    let billed = beside(stack.worker().handle(subscription), scene).await?;

    assert_eq!(bills().await?, i64::from(billed));
    let records = client.steps(id).await?.len();
    assert_eq!(records, 3);
    println!("{billed} bills by one job, which has {records} records");
    Ok(())
}
