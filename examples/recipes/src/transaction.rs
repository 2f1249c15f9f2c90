//! A job enqueued in your transaction runs if that commits, and never if it rolls back.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use worker_core::{Client, Context, Job, JobError, JobId};
use worker_pg::{ClientExt, ContextExt};

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct Welcome {
    account: i32,
}

impl Job for Welcome {
    const KIND: &'static str = "welcome";
    type Output = String;
}

async fn sign_up(client: &Client, tx: &mut PgConnection, name: &str) -> Result<JobId> {
    let insert = sqlx::query_scalar("insert into account (name) values ($1) returning id");
    let account = insert.bind(name).fetch_one(&mut *tx).await?;
    Ok(client.enqueue_in(tx, Welcome { account }).await?.id)
}

async fn welcome(job: Welcome, ctx: Context) -> Result<String, JobError> {
    // The job cannot start before the commit, so its account is always there.
    let name: String = sqlx::query_scalar("select name from account where id = $1")
        .bind(job.account)
        .fetch_one(&mut *ctx.tx().await?)
        .await?;
    Ok(format!("Welcome, {name}"))
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let (client, pool) = (&stack.client, stack.pool());
    sqlx::query("create table account (id serial, name text)")
        .execute(pool)
        .await?;

    beside(stack.worker().handle(welcome), async {
        let mut tx = pool.begin().await?;
        let abandoned = sign_up(client, &mut tx, "ghost").await?;
        tx.rollback().await?;

        let mut tx = pool.begin().await?;
        let committed = sign_up(client, &mut tx, "acme").await?;
        tx.commit().await?;

        assert_eq!(client.output::<Welcome>(committed).await?, "Welcome, acme");
        assert_eq!(client.status(abandoned).await?, None);
        println!("the committed sign-up's job ran, and the rolled-back one left no job");
        Ok(())
    })
    .await
}
