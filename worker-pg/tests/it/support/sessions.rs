//! Plain SQL, and ledgers with pools of their own.

use sqlx::SqlSafeStr;
use sqlx::postgres::PgPoolOptions;

use super::*;

/// Runs statements in `ctx.tx()`.
pub async fn in_tx(ctx: &Context, sql: impl SqlSafeStr) -> Result<(), JobError> {
    sqlx::raw_sql(sql).execute(&mut *ctx.tx().await?).await?;
    Ok(())
}

impl Rig {
    pub async fn execute(&self, sql: impl SqlSafeStr) -> Result {
        sqlx::raw_sql(sql).execute(&self.pool).await?;
        Ok(())
    }

    /// The statements that wait for a lock now, each as its session and the time that it began.
    pub async fn lock_waits(&self) -> Result<Vec<String>> {
        let waits =
            "select concat(application_name, ' ', pid, ' ', query_start) from pg_stat_activity
                     where datname = current_database() and wait_event_type = 'Lock'";
        Ok(sqlx::query_scalar(waits).fetch_all(&self.pool).await?)
    }

    /// Its pool opens connections on demand, and keeps them.
    pub async fn ledger_with_pool_of(&self, connections: u32) -> Result<PgLedger> {
        let pool = PgPoolOptions::new().max_connections(connections);
        let pool = pool.connect_lazy(self.database.url())?;
        Ok(PgLedger::builder().with_pool(pool).await?)
    }

    /// A worker on `default`, still to be given handlers.
    pub fn worker_of(&self, ledger: PgLedger) -> Worker {
        self.new_worker(ledger, self.source())
    }
}
