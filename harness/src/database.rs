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
    let migrate = async || Template::new(worker_localstack::database().await?).await;
    template.get_or_try_init(migrate).await?.copy().await
}

/// A migrated database that is only ever copied, for a suite with a server of its own.
#[derive(Debug)]
pub struct Template(Database);

impl Template {
    /// Migrates an empty database.
    pub async fn new(database: Database) -> Result<Self> {
        let script = PgLedger::builder().migration_sql()?;
        execute(&database, AssertSqlSafe(script)).await?;
        Ok(Self(database))
    }

    /// Another database on the same server, with a new ledger.
    pub async fn copy(&self) -> Result<Database> {
        let database = self.0.copy().await?;
        // The row holds the ledger's id, and the times from which its upkeep counts.
        let renew = "delete from worker.ledger; insert into worker.ledger default values";
        execute(&database, renew).await?;
        Ok(database)
    }
}

/// The template lasts as long as someone holds this. In a plain `static` it would never be dropped.
pub(crate) fn template() -> Arc<OnceCell<Template>> {
    static HELD: Mutex<Weak<OnceCell<Template>>> = Mutex::new(Weak::new());
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    let template = held.upgrade().unwrap_or_default();
    *held = Arc::downgrade(&template);
    template
}

async fn execute(database: &Database, sql: impl SqlSafeStr) -> Result<()> {
    let mut session = PgConnection::connect(database.url()).await?;
    sqlx::raw_sql(sql).execute(&mut session).await?;
    Ok(session.close().await?)
}
