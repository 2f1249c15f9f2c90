//! How each driver runs a [`Statement`] in its own transaction. Run the tests with `.ci/run drivers`.

#[cfg(test)]
mod tests;

use anyhow::{Result, bail};
use worker_pg::Statement;

/// Stands for the user's own writes.
const EFFECT: &str = "insert into effect values ($1)";

#[derive(Clone, Copy, Debug)]
pub enum Driver {
    SeaOrm,
    Diesel,
    TokioPostgres,
}

impl Driver {
    /// Writes the effect `n` and runs `statement`, in one transaction. Without `commits` it rolls back, and fails.
    pub async fn write(self, url: &str, n: i32, statement: Statement, commits: bool) -> Result<()> {
        match self {
            Self::SeaOrm => sea_orm(url, n, statement, commits).await,
            Self::Diesel => diesel(url, n, statement, commits).await,
            Self::TokioPostgres => tokio_postgres(url, n, statement, commits).await,
        }
    }
}

async fn sea_orm(url: &str, n: i32, statement: Statement, commits: bool) -> Result<()> {
    use sea_orm::{ConnectionTrait, Database, DbBackend, TransactionTrait};

    let raw =
        |sql, value| sea_orm::Statement::from_sql_and_values(DbBackend::Postgres, sql, [value]);
    let tx = Database::connect(url).await?.begin().await?;
    tx.execute_raw(raw(EFFECT, n.into())).await?;
    tx.execute_raw(raw(statement.sql(), statement.parameter().into()))
        .await?;
    if !commits {
        tx.rollback().await?;
        bail!("rolled back");
    }
    Ok(tx.commit().await?)
}

async fn diesel(url: &str, n: i32, statement: Statement, commits: bool) -> Result<()> {
    use diesel::sql_query;
    use diesel::sql_types::{Integer, Text};
    use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

    let mut db = AsyncPgConnection::establish(url).await?;
    db.transaction(async |tx| {
        sql_query(EFFECT).bind::<Integer, _>(n).execute(tx).await?;
        sql_query(statement.sql())
            .bind::<Text, _>(statement.parameter())
            .execute(tx)
            .await?;
        if !commits {
            bail!("rolled back");
        }
        Ok(())
    })
    .await
}

async fn tokio_postgres(url: &str, n: i32, statement: Statement, commits: bool) -> Result<()> {
    let (mut db, connection) = tokio_postgres::connect(url, tokio_postgres::NoTls).await?;
    tokio::spawn(connection);
    let tx = db.transaction().await?;
    tx.execute(EFFECT, &[&n]).await?;
    tx.execute(statement.sql(), &[&statement.parameter()])
        .await?;
    if !commits {
        tx.rollback().await?;
        bail!("rolled back");
    }
    Ok(tx.commit().await?)
}
