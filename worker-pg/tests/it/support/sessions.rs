//! Plain SQL, and ledgers with pools of their own.

use sqlx::postgres::PgPoolOptions;
use sqlx::{PgConnection, SqlSafeStr};

use super::*;

/// Runs statements in `ctx.tx()`.
pub async fn in_tx(ctx: &Context, sql: impl SqlSafeStr) -> Result<(), JobError> {
    sqlx::raw_sql(sql).execute(&mut *ctx.tx().await?).await?;
    Ok(())
}

/// Waits until another session waits for one of this one's locks.
pub async fn holds_up_another(rig: &Rig, session: &mut PgConnection) -> Result {
    let pid = sqlx::query_scalar("select pg_backend_pid()");
    let pid: i32 = pid.fetch_one(session).await?;
    let waits =
        "select exists (select from pg_stat_activity where $1 = any(pg_blocking_pids(pid)))";
    let waits = async || {
        Ok(sqlx::query_scalar(waits)
            .bind(pid)
            .fetch_one(&rig.pool)
            .await?)
    };
    eventually(waits, |waits: &bool| *waits).await.map(drop)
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
