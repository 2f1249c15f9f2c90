//! A cart that takes many signals. They are read in the order that they came, and a key makes a repeat harmless.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Context, Job, JobError};

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct Cart;

impl Job for Cart {
    const KIND: &'static str = "cart";
    type Output = Vec<String>;
}

async fn cart(_: Cart, ctx: Context) -> Result<Vec<String>, JobError> {
    let mut items = Vec::new();
    loop {
        tokio::select! {
            item = ctx.signal_within("add", Duration::from_hours(24)) => {
                items.push(item?.ok_or(JobError::permanent("abandoned"))?);
            }
            item = ctx.signal::<String>("remove") => {
                let item = item?;
                items.retain(|other| *other != item);
            }
            done = ctx.signal::<()>("check out") => return done.map(|()| items),
        }
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let client = &stack.client;
    let id = client.enqueue(Cart).await?.id;

    // No worker is up yet, and the second request comes twice.
    for (request, name, item) in [
        ("1", "add", "tea"),
        ("2", "add", "jam"),
        ("2", "add", "jam"),
        ("3", "remove", "tea"),
        ("4", "add", "tea"),
    ] {
        client.signal_once(id, name, request, &item).await?;
    }
    client.signal(id, "check out", &()).await?;
    client.signal(id, "add", &"too late").await?;

    let items = async { Ok(client.output::<Cart>(id).await?) };
    let items = beside(stack.worker().handle(cart), items).await?;
    assert_eq!(items, ["jam", "tea"]);
    println!("{items:?}");
    Ok(())
}
