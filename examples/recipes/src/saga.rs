//! An order that reserves, charges and ships. If it fails or is cancelled, its undos put things back.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Context, Job, JobError};
use worker_pg::ContextExt;

use crate::support::{Stack, beside, until};

#[derive(Serialize, Deserialize)]
struct Order {
    address: Option<String>,
}

impl Job for Order {
    const KIND: &'static str = "order";
    type Output = ();
}

/// Reverses the entry that has this key, if there is one.
#[derive(Serialize, Deserialize)]
struct Reverse(String);

impl Job for Reverse {
    const KIND: &'static str = "reverse";
    type Output = ();
}

async fn order(order: Order, ctx: Context) -> Result<(), JobError> {
    // Each undo comes first, since a step that is cut short may have taken effect.
    ctx.undo("release", Reverse(ctx.step_key("reserve")))
        .await?;
    ctx.step("reserve", || enter(&ctx, "reserve")).await?;

    ctx.undo("refund", Reverse(ctx.step_key("charge"))).await?;
    ctx.step("charge", || enter(&ctx, "charge")).await?;

    ctx.signal::<()>("packed").await?;
    ctx.step("ship", || async {
        order.address.ok_or(JobError::permanent("no address"))?;
        enter(&ctx, "ship").await
    })
    .await
}

/// Stands for the warehouse and the bank.
async fn enter(ctx: &Context, step: &str) -> Result<(), JobError> {
    let insert = sqlx::query("insert into entry (job, key, what) values ($1, $2, $3)");
    let insert = insert.bind(ctx.id()).bind(ctx.step_key(step)).bind(step);
    insert.execute(&mut *ctx.tx().await?).await?;
    Ok(())
}

async fn reverse(Reverse(key): Reverse, ctx: Context) -> Result<(), JobError> {
    let sql = "insert into entry (job, what) select job, 'undo ' || what from entry where key = $1";
    let insert = sqlx::query(sql).bind(key);
    insert.execute(&mut *ctx.tx().await?).await?;
    Ok(())
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let client = &stack.client;
    let table = sqlx::query("create table entry (n serial, job uuid, key text, what text)");
    table.execute(stack.pool()).await?;

    let undone = ["reserve", "charge", "undo charge", "undo reserve"];
    let scene = async {
        for (address, is_cancelled, expected) in [
            (
                Some("1 Main Street"),
                false,
                &["reserve", "charge", "ship"][..],
            ),
            (None, false, &undone),
            (Some("1 Main Street"), true, &undone),
        ] {
            let address = address.map(Into::into);
            let id = client.enqueue(Order { address }).await?.id;
            until(async || Ok(stack.status(id).await?.waiting_on.is_some())).await?;
            match is_cancelled {
                true => _ = client.cancel(id).await?,
                false => _ = client.signal(id, "packed", &()).await?,
            }
            until(async || stack.is_idle().await).await?;

            let entries = sqlx::query_scalar("select what from entry where job = $1 order by n");
            let entries: Vec<String> = entries.bind(id).fetch_all(stack.pool()).await?;
            assert_eq!(entries, expected);
            println!("{}: {entries:?}", stack.status(id).await?.state);
        }
        Ok(())
    };
    beside(stack.worker().handle(order).handle(reverse), scene).await
}
