//! `serve` and `doctor` while Postgres is down or read-only.

use std::process::{Child, Stdio};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;
use test_harness::{apply, case, eventually};
use worker_localstack::Postgres;
use worker_pg::{PgLedger, sqlx};

use super::{finish, workerctl};
use crate::support::{Site, http};

const SERVE: &str = "serve --listen 127.0.0.1:0 --queue default";

struct Waiting {
    child: std::cell::RefCell<Child>,
    log: NamedTempFile,
}

impl Waiting {
    /// Starts `serve`, and checks that it is live but not ready, for a reason with `cause` in it.
    async fn start(url: &str, cause: &str) -> Result<Self> {
        let (mut command, log) = (workerctl(url, SERVE), NamedTempFile::new()?);
        let child = command
            .stdout(Stdio::null())
            .stderr(log.reopen()?)
            .spawn()?
            .into();
        let waiting = Self { child, log };
        let unready = |(status, why): &(u16, String)| *status == 503 && why.contains(cause);
        eventually(async || waiting.get("/ready").await, unready).await?;
        assert_eq!(waiting.get("/healthz").await?.0, 200);
        assert_eq!(waiting.get("/backlog").await?.0, 503);
        Ok(waiting)
    }

    fn log(&self) -> Result<String> {
        Ok(std::fs::read_to_string(&self.log)?)
    }

    async fn get(&self, path: &str) -> Result<(u16, String)> {
        let log = async || {
            let ended = self.child.borrow_mut().try_wait()?;
            ensure!(ended.is_none(), "it ended: {}", self.log()?);
            self.log()
        };
        let log = eventually(log, |log| log.contains("address=") && log.ends_with('\n')).await?;
        let address = log
            .split("address=")
            .nth(1)
            .and_then(|it| it.lines().next());
        let url = format!("http://{}{path}", address.context("no address")?);
        let answer = http().get(url).send().await?;
        Ok((answer.status().as_u16(), answer.text().await?))
    }

    async fn becomes_ready(&self) -> Result<()> {
        eventually(async || self.get("/ready").await, |it| it.0 == 200).await?;
        Ok(())
    }

    async fn exit_code(&self) -> Result<Option<i32>> {
        let status = async || Ok(self.child.borrow_mut().try_wait()?);
        Ok(eventually(status, Option::is_some)
            .await?
            .and_then(|it| it.code()))
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        let _ = self.child.get_mut().kill();
        let _ = self.child.get_mut().wait();
    }
}

#[apply(case)]
async fn serve_waits_for_a_postgres_that_is_down_and_then_names_what_is_wrong() -> Result<()> {
    let server = Postgres::builder().setting("fsync", "off").start().await?;
    let (database, empty) = (server.database().await?, server.database().await?);
    let url = database.url();
    PgLedger::builder().migrate(true).connect(url).await?;
    let mistakes = [
        (url.replace('@', "wrong@"), "password"),
        (url.replace(database.name(), "missing"), "does not exist"),
        (empty.url().to_owned(), "no ledger"),
    ];
    for (url, cause) in &mistakes {
        finish(workerctl(url, SERVE)).await?.says(1, cause);
    }

    server.stop().await?;
    finish(workerctl(url, "stats")).await?.says(1, "refused");
    let stopped = Waiting::start(url, "refused").await?;
    kill_process(Pid::from_child(&stopped.child.borrow()), Signal::TERM)?;
    assert_eq!(stopped.exit_code().await?, Some(0));
    let patient = Waiting::start(url, "refused").await?;
    let mut mistaken = Vec::new();
    for (url, cause) in &mistakes {
        mistaken.push((Waiting::start(url, "refused").await?, cause));
    }

    server.restart().await?;
    patient.becomes_ready().await?;
    for (waiting, cause) in mistaken {
        assert_eq!(waiting.exit_code().await?, Some(1));
        assert!(waiting.log()?.contains(cause), "{}", waiting.log()?);
    }
    Ok(())
}

async fn set_read_only(site: &Site, read_only: bool) -> Result<()> {
    let name = site.database.name();
    let alter = format!(
        "begin read write; alter database {name} set default_transaction_read_only = {read_only}; commit"
    );
    let alter = sqlx::raw_sql(sqlx::AssertSqlSafe(alter));
    alter.execute(site.ledger.pool()).await?;
    Ok(())
}

#[apply(case)]
async fn serve_waits_for_a_postgres_that_is_read_only(site: &Site) -> Result<()> {
    set_read_only(site, true).await?;
    let waiting = Waiting::start(site.database.url(), "read-only").await?;
    set_read_only(site, false).await?;
    waiting.becomes_ready().await
}

#[apply(case)]
async fn doctor_names_a_postgres_that_is_read_only(site: &Site) -> Result<()> {
    set_read_only(site, true).await?;
    site.run_ctl("doctor")
        .await?
        .says(1, "Postgres is read-only");
    Ok(())
}
