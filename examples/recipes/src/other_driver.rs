//! On SeaORM, Diesel or tokio-postgres, an enqueue and a job's success are each a statement for your own
//! transaction. sqlx stands in for them here, and `drivers/` has each of the three.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_pg::Statement;
use worker_pg::prelude::*;

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct Welcome {
    user: i32,
}

impl Job for Welcome {
    const KIND: &'static str = "welcome";
    type Output = ();
}

async fn execute(tx: &mut sqlx::PgConnection, statement: Statement) -> sqlx::Result<String> {
    let sql = sqlx::AssertSqlSafe(statement.sql().to_owned());
    sqlx::query_scalar(sql)
        .bind(statement.parameter())
        .fetch_one(tx)
        .await
}

async fn welcome(job: Welcome, ctx: Context, pool: sqlx::PgPool) -> Result<(), JobError> {
    let mut tx = pool.begin().await?;
    sqlx::query("update users set credit = credit + 5 where id = $1")
        .bind(job.user)
        .execute(&mut *tx)
        .await?;
    execute(&mut tx, ctx.success_statement::<Welcome>(&())?).await?;
    Ok(tx.commit().await?)
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let mut tx = stack.pool().begin().await?;
    sqlx::query("create table users as select 1 as id, 0 as credit")
        .execute(&mut *tx)
        .await?;
    let id: JobId = execute(
        &mut tx,
        stack.client.enqueue_statement(Welcome { user: 1 })?,
    )
    .await?
    .parse()?;
    tx.commit().await?;

    let worker = stack
        .worker()
        .handle(with_state(stack.pool().clone(), welcome));
    beside(worker, async {
        Ok(stack.client.output::<Welcome>(id).await?)
    })
    .await?;
    let credit: i32 = sqlx::query_scalar("select credit from users")
        .fetch_one(stack.pool())
        .await?;
    assert_eq!(credit, 5);
    println!("the user and the job were stored together, and so were the credit and the success");
    Ok(())
}
