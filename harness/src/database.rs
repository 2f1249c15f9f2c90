//! Migrates one database, and copies it for each test.
//!
//! The template is this process's own, so no other checkout's SQL can get into it, and it is
//! dropped as any test's database is.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use anyhow::Result;
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqlSafeStr};
use tokio::sync::OnceCell;
use worker_localstack::Database;
use worker_pg::PgLedger;

/// A database of the caller's own, with a new ledger in the schema `worker`.
///
/// Outside [`run`](crate::run) it still works, but migrates every time.
pub async fn migrated_database() -> Result<Database> {
    let template = template();
    let database = template.get_or_try_init(migrate).await?.copy().await?;
    // The row holds the ledger's id, and the times from which its upkeep counts.
    let renew = "delete from worker.ledger; insert into worker.ledger default values";
    execute(&database, renew).await?;
    Ok(database)
}

/// The template lasts as long as someone holds this. In a plain `static` it would never be dropped.
pub(crate) fn template() -> Arc<OnceCell<Database>> {
    static HELD: Mutex<Weak<OnceCell<Database>>> = Mutex::new(Weak::new());
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    let template = held.upgrade().unwrap_or_default();
    *held = Arc::downgrade(&template);
    template
}

async fn migrate() -> Result<Database> {
    let database = worker_localstack::database().await?;
    let script = PgLedger::builder().migration_sql()?;
    execute(&database, AssertSqlSafe(script)).await?;
    Ok(database)
}

async fn execute(database: &Database, sql: impl SqlSafeStr) -> Result<()> {
    let mut session = PgConnection::connect(database.url()).await?;
    sqlx::raw_sql(sql).execute(&mut session).await?;
    Ok(session.close().await?)
}
