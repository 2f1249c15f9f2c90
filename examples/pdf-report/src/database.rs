//! The database: the ledger, and the site's own tables beside it.

use anyhow::{Context, Result, ensure};
use worker_pg::PgLedger;

pub async fn migrate(url: &str) -> Result<()> {
    let ledger = PgLedger::builder()
        .migrate(true)
        .connect(url)
        .await
        .context("DATABASE_URL")?;
    // Statements that are sent together run in one transaction.
    let schema = sqlx::raw_sql(include_str!("schema.sql"));
    schema
        .execute(ledger.pool())
        .await
        .context("cannot create the site's tables")?;
    Ok(())
}

/// Refuses a database that has not been migrated, where every job would fail.
pub async fn connect(url: &str) -> Result<PgLedger> {
    const MIGRATE: &str = "DATABASE_URL names a database that needs `pdf-report migrate`";

    let ledger = PgLedger::connect(url).await.map_err(|error| {
        let setting = if matches!(error, worker_core::Error::Schema(_)) {
            MIGRATE
        } else {
            "DATABASE_URL"
        };
        anyhow::Error::new(error).context(setting)
    })?;
    // Closed after use, so that an idle worker holds the engine's connections alone.
    let mut connection = ledger.pool().acquire().await.context("DATABASE_URL")?;
    let has_tables =
        "select to_regclass('report') is not null and to_regclass('notification') is not null";
    let has_tables: bool = sqlx::query_scalar(has_tables)
        .fetch_one(&mut *connection)
        .await?;
    connection.close().await?;
    ensure!(has_tables, MIGRATE);
    Ok(ledger)
}
