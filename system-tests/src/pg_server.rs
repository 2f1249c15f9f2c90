//! Changes a running Postgres for all of its databases, so the server must be the caller's own.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::local_url;

const PATIENCE: Duration = Duration::from_secs(30);

/// Makes the server answer reads and refuse writes with SQLSTATE 25006, as a demoted primary does,
/// or accept them again. Open sessions stay open, and change with their next transaction.
pub async fn set_read_only(database_url: &str, read_only: bool) -> Result<()> {
    let value = if read_only { "on" } else { "off" };
    set_server_setting(database_url, "default_transaction_read_only", value).await
}

/// Changes a setting for old sessions and new, and returns once it is in force. It outlasts a
/// restart. Spell `value` as `SHOW` prints it.
pub async fn set_server_setting(database_url: &str, name: &str, value: &str) -> Result<()> {
    let mut session = PgConnection::connect(local_url(database_url)?.as_str()).await?;
    let alter: String = sqlx::query_scalar("select format('alter system set %I = %L', $1, $2)")
        .bind(name)
        .bind(value)
        .fetch_one(&mut session)
        .await?;
    for statement in [alter, "select pg_reload_conf()".into()] {
        let statement = sqlx::raw_sql(AssertSqlSafe(statement));
        statement.execute(&mut session).await?;
    }
    session.close().await?;
    // The server starts no new session until it has told all the old ones.
    let deadline = Instant::now() + PATIENCE;
    loop {
        let mut session = PgConnection::connect(database_url).await?;
        let setting = sqlx::query_scalar("select current_setting($1)").bind(name);
        let current: String = setting.fetch_one(&mut session).await?;
        session.close().await?;
        if current == value {
            return Ok(());
        }
        ensure!(Instant::now() < deadline, "{name} is still {current:?}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}
