//! A kind whose finished jobs are of no interest can keep none. Its keys go with them.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_pg::Jobs;
use worker_pg::prelude::*;

use crate::support::{Stack, beside, until};

#[derive(Serialize, Deserialize)]
struct Ping;

impl Job for Ping {
    const KIND: &'static str = "ping";
    type Output = ();
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let (history, failed) = (Duration::ZERO, Duration::from_hours(24));
    stack
        .ledger
        .set_retention_of(Jobs::OfKind(Ping::KIND), history, failed)
        .await?;
    let id = stack.client.enqueue(Ping).await?.id;

    beside(
        stack.worker().handle(async |_: Ping, _: Context| Ok(())),
        async {
            stack.client.output::<Ping>(id).await?;
            until(async || Ok(stack.client.status(id).await?.is_none())).await
        },
    )
    .await?;
    println!("the ping has run, and has left no row");
    Ok(())
}
