//! Runs a release's programs, and today's.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use system_tests::Process;
use worker_core::JobId;
use worker_pg::PgLedger;

use crate::rig::{PATIENCE, Rig, Via, Worker, until_some};

pub struct Release<'a> {
    rig: &'a Rig,
    pub app: App<'a>,
    workerctl: PathBuf,
    /// The names of the ledger's functions that it calls.
    pub functions: Vec<String>,
}

/// A build of `test-app`.
pub struct App<'a>(&'a Rig, PathBuf);

impl<'a> Release<'a> {
    /// Replaces the rig's ledger with one that the release has made.
    pub async fn install(rig: &'a Rig, format: &str, commit: &str) -> Result<Self> {
        let folder = std::env::var_os("RELEASED_PROGRAMS");
        let folder = PathBuf::from(folder.context("run this by system-tests/check-releases")?);
        let functions = std::fs::read_to_string(folder.join(format!("functions-{commit}")))?;
        let release = Self {
            functions: functions.lines().map(str::to_owned).collect(),
            rig,
            app: App(rig, folder.join(format!("test-app-{commit}"))),
            workerctl: folder.join(format!("workerctl-{commit}")),
        };
        sqlx::raw_sql("drop schema worker cascade")
            .execute(&rig.pool)
            .await?;
        // This also shows that the program is the release's, and not today's.
        let made = release.ctl("migrate").await?;
        assert_eq!(made[0]["version"], format.parse::<u32>()?);
        Ok(release)
    }

    /// Runs `workerctl`, which must succeed, and returns its lines. No argument may hold a space.
    pub async fn ctl(&self, arguments: &str) -> Result<Vec<Value>> {
        let mut process = self.spawn_ctl(arguments)?;
        let (status, output) = (process.exit(PATIENCE).await?, process.output()?);
        ensure!(status.success(), "workerctl {arguments}: {output}");
        let lines = output.lines().map(serde_json::from_str);
        Result::from_iter(lines).with_context(|| format!("workerctl {arguments}: {output}"))
    }

    /// `arguments` are a task's JSON, and any flags.
    pub async fn enqueue(&self, arguments: &str) -> Result<JobId> {
        let answer = self.ctl(&format!("enqueue task {arguments}")).await?;
        Ok(serde_json::from_value(answer[0]["id"].clone())?)
    }

    /// Starts `workerctl serve`, which is also a relay, and returns it with its URL.
    pub async fn serve(&self) -> Result<(Process, String)> {
        let arguments = format!("serve --listen 127.0.0.1:0 {}", self.queue_flag());
        let mut process = self.spawn_ctl(&arguments)?;
        let url = until_some("workerctl serves", async || {
            let output = process.output()?;
            ensure!(process.status()?.is_none(), "it has ended: {output}");
            let mut lines = output.lines().flat_map(serde_json::from_str::<Value>);
            Ok(lines.find_map(|line| line["url"].as_str().map(str::to_owned)))
        })
        .await?;
        Ok((process, url))
    }

    pub fn queue_flag(&self) -> String {
        match self.rig.via() {
            Via::Sqs => format!("--queue default={}", self.rig.queue().url()),
            Via::Postgres => "--queue default".into(),
        }
    }

    fn spawn_ctl(&self, arguments: &str) -> Result<Process> {
        let mut command = command(self.rig, &self.workerctl);
        Process::spawn(command.arg("--json").args(arguments.split_whitespace()))
    }
}

impl<'a> App<'a> {
    pub fn todays(rig: &'a Rig) -> Self {
        Self(rig, env!("CARGO_BIN_EXE_test-app").into())
    }

    pub async fn worker(&self, name: &str) -> Result<Worker> {
        self.0.spawn(name, &mut self.command())?.ready().await
    }

    pub fn producer(&self, name: &str) -> Result<Worker> {
        self.0.spawn(name, self.command().arg("--produce"))
    }

    fn command(&self) -> Command {
        let Self(rig, program) = self;
        let mut command = command(rig, program);
        command.arg("--gates").arg(rig.file(""));
        if rig.via() == Via::Sqs {
            command.args(["--queue-url", rig.queue().url()]);
        }
        command
    }
}

fn command(rig: &Rig, program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("AWS_EC2_METADATA_DISABLED", "true");
    command.env("DATABASE_URL", rig.database.url());
    if rig.via() == Via::Sqs {
        command.envs(rig.queue().env());
    }
    command
}

/// Runs today's `migrate`.
pub async fn upgrade(rig: &Rig) -> Result<()> {
    let migrate = PgLedger::builder().migrate(true);
    // Longer than `migrate` itself tries, since its own error names what was in the way.
    let migrated = tokio::time::timeout(PATIENCE * 2, migrate.connect(rig.database.url()));
    migrated.await.context("`migrate` hangs")??;
    Ok(())
}
