//! Meta that is set once on a client reaches the handler, all that it enqueues, and their log lines.
//! A tenant is inherited too, and SQS shares the workers fairly among tenants.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_pg::prelude::*;

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct Trace {
    depth: u32,
}

impl Job for Trace {
    const KIND: &'static str = "trace";
    type Output = String;
}

async fn trace(job: Trace, ctx: Context) -> Result<String, JobError> {
    match job.depth {
        0 => Ok(ctx.meta("request_id").unwrap_or_default().to_owned()),
        depth => ctx.call("child", Trace { depth: depth - 1 }).await,
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    // In a service, a middleware would do this for each request.
    let client = stack.client.with_meta("request_id", "req-7");
    let id = client
        .enqueue(JobRequest::new(Trace { depth: 2 }).tenant("acme"))
        .await?
        .id;

    let seen = beside(stack.worker().handle(trace), async {
        Ok(client.output::<Trace>(id).await?)
    })
    .await?;
    assert_eq!(seen, "req-7");
    assert!(
        stack
            .jobs()
            .await?
            .iter()
            .all(|job| job.tenant.as_deref() == Some("acme"))
    );
    println!("the grandchild knows that it is part of {seen}");
    Ok(())
}
