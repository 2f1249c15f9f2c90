//! The role that workers connect as. It is no superuser, so a full server refuses it.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use anyhow::{Result, anyhow};
use sqlx::{AssertSqlSafe, PgExecutor};

pub const ROLE: &str = "app";

/// Its password is a number, which each rotation raises.
#[derive(Default)]
pub struct Login {
    password: AtomicU32,
    /// The oldest that a live worker has.
    pub in_use: AtomicU32,
}

impl Login {
    pub async fn create(database: impl PgExecutor<'_>) -> Result<Self> {
        let create = format!("create role {ROLE} login password '0' in role postgres");
        sqlx::raw_sql(AssertSqlSafe(create))
            .execute(database)
            .await?;
        Ok(Self::default())
    }

    pub async fn rotate(&self, database: impl PgExecutor<'_>) -> Result<()> {
        let alter = format!("alter role {ROLE} password '{}'", self.password() + 1);
        sqlx::raw_sql(AssertSqlSafe(alter))
            .execute(database)
            .await?;
        self.password.fetch_add(1, SeqCst);
        Ok(())
    }

    pub fn password(&self) -> u32 {
        self.password.load(SeqCst)
    }

    pub fn is_stale_somewhere(&self) -> bool {
        self.in_use.load(SeqCst) < self.password()
    }
}

/// The same database, as the workers' role.
pub fn url_with(url: &str, password: u32) -> Result<String> {
    let (_, server) = url.split_once('@').ok_or(anyhow!("the URL has no user"))?;
    Ok(format!("postgres://{ROLE}:{password}@{server}"))
}
