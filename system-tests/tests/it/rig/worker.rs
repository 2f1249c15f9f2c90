//! Starts `test-worker` processes.

use std::cell::{Cell, RefCell};
use std::process::{Command, ExitStatus};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use system_tests::{Process, Signal};
use test_harness::PATIENCE;

use super::{Rig, until, until_some};

/// A worker process, which lives until its test ends.
#[derive(Clone)]
pub struct Worker {
    name: String,
    id: String,
    passes: Rc<Cell<u32>>,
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
            .args(["--lease=1h", "--gates"])
            .arg(self.gates.path());
        if let Some((_, queue)) = &self.sqs {
            command.args(["--queue-url", queue.url()]);
        }
        command
    }

    /// Starts a worker, and does not wait for it.
    pub fn spawn(&self, name: &str, command: &mut Command) -> Result<Worker> {
        let id = format!("worker-{}", self.workers.borrow().len());
        command.env("PGAPPNAME", &id);
        if let Some((proxy, _)) = &self.sqs {
            command.arg(format!("--sqs-endpoint={}/{id}", proxy.endpoint()));
        }
        let process = Rc::new(Process::spawn(command.args(["--name", name]))?.into());
        let http = self.http.get_or_init(|| {
            reqwest::Client::builder()
                .no_proxy()
                .build()
                .expect("a client")
        });
        let worker = Worker {
            name: name.to_owned(),
            id,
            passes: Rc::default(),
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

    /// What Postgres and the SQS proxy know this process by. Several may have one name.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Has it renew its leases and look at the ledger now, and waits until it has done all that it found.
    pub async fn pass(&self) -> Result<()> {
        self.passes.update(|passes| passes + 1);
        let label = format!("pass {}", self.passes.get());
        self.signal(Signal::USR1)?;
        let outcome = until_some("it has made a pass", async || Ok(self.printed(&label))).await?;
        ensure!(outcome == "Ok(())", "its pass failed: {outcome}");
        Ok(())
    }

    /// Waits until it has logged this text so many times.
    pub async fn logs(&self, text: &str, times: usize) -> Result<()> {
        until(&format!("it logs {text:?}"), async || {
            Ok(self.output().matches(text).count() >= times)
        })
        .await
    }

    pub async fn becomes_unready(&self) -> Result<()> {
        until("readiness fails", async || {
            Ok(!self.probe("/ready").await?)
        })
        .await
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

    /// Whether a probe passes.
    pub async fn probe(&self, path: &str) -> Result<bool> {
        let url = format!(
            "http://{}{path}",
            self.printed("probes").context("it serves no probes")?
        );
        let answer = self.http.get(url).timeout(PATIENCE).send().await?;
        Ok(answer.status().is_success())
    }

    pub fn output(&self) -> String {
        self.process.borrow().output().unwrap_or_default()
    }

    /// The value on its line `label: value`.
    pub fn printed(&self, label: &str) -> Option<String> {
        self.output().split_inclusive('\n').find_map(|line| {
            let value = line.strip_prefix(label)?.strip_prefix(": ")?;
            Some(value.strip_suffix('\n')?.to_owned())
        })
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
        self.logs("shutting down", 1).await
    }

    /// Sends SIGTERM, and waits for a clean exit. By then it has written all that it ever will.
    pub async fn stop(&self) -> Result<()> {
        self.signal(Signal::TERM)?;
        self.exits_cleanly().await
    }
}
