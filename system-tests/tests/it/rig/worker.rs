//! Starts `test-worker` processes.

use std::cell::RefCell;
use std::process::{Command, ExitStatus};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use system_tests::{Process, Signal};

use super::{LEASE, Rig, until, until_some};

/// A worker process, which lives until its test ends.
#[derive(Clone)]
pub struct Worker {
    name: String,
    process: Rc<RefCell<Process>>,
    http: reqwest::Client,
}

impl Rig {
    /// Starts a worker, and waits until it is ready. `flags` are `test-worker`'s, and override the rig's.
    pub async fn worker(&self, name: &str, flags: &[&str]) -> Result<Worker> {
        self.spawn(name, self.command().args(flags))?.ready().await
    }

    /// The flag for a worker that faults on [`Rig::postgres`] do not reach.
    pub fn bypass(&self) -> String {
        format!("--database={}", self.database.url())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_test-worker"));
        command.env_clear().env("AWS_EC2_METADATA_DISABLED", "true");
        command.args([
            "--database",
            self.postgres.url(),
            "--journal",
            self.database.url(),
        ]);
        command
            .arg(format!("--lease={}s", LEASE.as_secs()))
            .arg("--gates")
            .arg(self.gates.path());
        if let Some((proxy, queue)) = &self.sqs {
            command.args([
                "--sqs-endpoint",
                proxy.endpoint(),
                "--queue-url",
                queue.url(),
            ]);
        }
        command
    }

    /// Starts a worker, and does not wait for it.
    pub fn spawn(&self, name: &str, command: &mut Command) -> Result<Worker> {
        let process = Rc::new(Process::spawn(command.args(["--name", name]))?.into());
        let http = self.http.get_or_init(|| {
            reqwest::Client::builder()
                .no_proxy()
                .build()
                .expect("a client")
        });
        let worker = Worker {
            name: name.to_owned(),
            process,
            http: http.clone(),
        };
        self.workers.borrow_mut().push(worker.clone());
        Ok(worker)
    }
}

impl Worker {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub async fn ready(self) -> Result<Self> {
        until("the worker is ready", async || {
            ensure!(
                self.is_running()?,
                "worker {} ended as it started",
                self.name
            );
            Ok(self.printed("probes").is_some() && self.probe("/ready").await?)
        })
        .await?;
        Ok(self)
    }

    /// Whether a probe passes. It fails if the answer takes longer than ten seconds.
    pub async fn probe(&self, path: &str) -> Result<bool> {
        let url = format!(
            "http://{}{path}",
            self.printed("probes").context("it serves no probes")?
        );
        let answer = self
            .http
            .get(url)
            .timeout(Duration::from_secs(10))
            .send()
            .await?;
        Ok(answer.status().is_success())
    }

    pub fn output(&self) -> String {
        self.process.borrow().output().unwrap_or_default()
    }

    /// The value on its line `label: value`.
    pub fn printed(&self, label: &str) -> Option<String> {
        self.output()
            .lines()
            .find_map(|line| Some(line.strip_prefix(label)?.strip_prefix(": ")?.to_owned()))
    }

    pub fn signal(&self, signal: Signal) -> Result<()> {
        self.process.borrow_mut().signal(signal)
    }

    pub fn kill(&self) -> Result<()> {
        self.process.borrow_mut().kill()
    }

    pub fn is_running(&self) -> Result<bool> {
        Ok(self.process.borrow_mut().status()?.is_none())
    }

    pub async fn exit(&self) -> Result<ExitStatus> {
        until_some("the worker exits", async || {
            self.process.borrow_mut().status()
        })
        .await
    }

    pub async fn exits_cleanly(&self) -> Result<()> {
        let status = self.exit().await?;
        ensure!(status.success(), "worker {} ended with {status}", self.name);
        Ok(())
    }

    /// Sends SIGTERM, and waits until the worker has acted on it.
    pub async fn begin_shutdown(&self) -> Result<()> {
        self.signal(Signal::TERM)?;
        until("shutdown begins", async || {
            Ok(self.output().contains("shutting down"))
        })
        .await
    }

    /// Sends SIGTERM, and waits for a clean exit. By then it has written all that it ever will.
    pub async fn stop(&self) -> Result<()> {
        self.signal(Signal::TERM)?;
        self.exits_cleanly().await
    }
}
