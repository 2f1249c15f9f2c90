//! The private Postgres and SQS servers that every contestant runs on.

use std::process::Stdio;

use anyhow::{Context, Result};
use bench_contestant::Sqs;
use serde::{Deserialize, de::DeserializeOwned};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, ChildStdout},
};
use worker_localstack::{Database, Postgres};

use crate::contestants::Program;

pub struct Servers {
    admin: PgConnection,
    _admin_database: Database,
    postgres: Postgres,
    _sqs: Child,
    to_sqs: ChildStdin,
    from_sqs: BufReader<ChildStdout>,
}

/// What the SQS server saw of a queue.
#[derive(Deserialize)]
pub struct ClosedQueue {
    pub requests: u32,
    pub messages: u32,
}

impl Servers {
    pub async fn start() -> Result<Self> {
        let mut sqs = Program::Node(&["sqs-server.ts"])
            .command()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("starting the SQS server")?;
        let postgres = Postgres::builder()
            .setting("fsync", "on")
            .setting("synchronous_commit", "on")
            .setting("full_page_writes", "on")
            .setting("shared_buffers", "512MB")
            // Large enough that no checkpoint falls inside a trial.
            .setting("max_wal_size", "4GB")
            .start()
            .await?;
        let admin_database = postgres.database().await?;
        Ok(Self {
            admin: PgConnection::connect(admin_database.url()).await?,
            _admin_database: admin_database,
            postgres,
            to_sqs: sqs.stdin.take().context("no pipe to the SQS server")?,
            from_sqs: BufReader::new(sqs.stdout.take().context("no pipe from the SQS server")?),
            _sqs: sqs,
        })
    }

    /// Postgres's whole version, and its major one.
    pub async fn version(&mut self) -> Result<(String, i32)> {
        let sql = "select current_setting('server_version'), current_setting('server_version_num')::integer / 10000";
        Ok(sqlx::query_as(sql).fetch_one(&mut self.admin).await?)
    }

    pub async fn open_database(&self) -> Result<Database> {
        Ok(self.postgres.database().await?)
    }

    /// Drops the database now. Its handle would do so in the background, during the next trial.
    pub async fn close_database(&mut self, database: Database) -> Result<()> {
        let drop = format!(r#"drop database "{}" with (force)"#, database.name());
        self.admin.execute(AssertSqlSafe(drop)).await?;
        Ok(())
    }

    pub async fn open_queue(&mut self) -> Result<Sqs> {
        self.ask_sqs("open\n").await
    }

    pub async fn close_queue(&mut self) -> Result<ClosedQueue> {
        self.ask_sqs("close\n").await
    }

    async fn ask_sqs<T: DeserializeOwned>(&mut self, command: &str) -> Result<T> {
        self.to_sqs.write_all(command.as_bytes()).await?;
        let mut answer = String::new();
        self.from_sqs.read_line(&mut answer).await?;
        serde_json::from_str(&answer).context("reading the SQS server's answer")
    }
}

/// Bytes of WAL that the server has written, and bytes on disk of one database.
pub struct Written {
    pub wal: f64,
    pub disk: f64,
}

pub async fn written(database_url: &str) -> Result<Written> {
    let mut connection = PgConnection::connect(database_url).await?;
    let sql = "select (pg_current_wal_lsn() - '0/0')::float8, pg_database_size(current_database())::float8";
    let (wal, disk) = sqlx::query_as(sql).fetch_one(&mut connection).await?;
    connection.close().await?;
    Ok(Written { wal, disk })
}

/// Does now what Postgres would otherwise do at some unlucky moment of the drain.
pub async fn settle(database_url: &str) -> Result<()> {
    let mut connection = PgConnection::connect(database_url).await?;
    connection.execute("analyze").await?;
    connection.execute("checkpoint").await?;
    Ok(connection.close().await?)
}
