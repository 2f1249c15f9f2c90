//! A job from SQL runs as its type says: a worker gives it the type's key, limit and policy before it starts.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_pg::prelude::*;

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct Pay {
    order: u32,
}

impl Job for Pay {
    const KIND: &'static str = "pay";
    type Output = ();

    fn idempotency_key(&self) -> Option<String> {
        Some(self.order.to_string())
    }

    fn retry_policy(&self) -> RetryPolicy {
        RetryPolicy::at_most_once()
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let add = || sqlx::query_scalar::<_, JobId>(r#"select worker.add_job('pay', '{"order": 7}')"#);
    let (first, repeat) = (
        add().fetch_one(stack.pool()).await?,
        add().fetch_one(stack.pool()).await?,
    );

    beside(
        stack.worker().handle(async |_: Pay, _: Context| Ok(())),
        async {
            stack.client.output::<Pay>(first).await?;
            assert!(stack.status(first).await?.at_most_once);
            assert_eq!(stack.status(repeat).await?.state, JobState::Cancelled);
            println!("order 7 was asked for twice, and paid once");
            Ok(())
        },
    )
    .await
}
