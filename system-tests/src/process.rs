//! Child processes to signal, which never outlive their test.

use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
pub use rustix::process::Signal;
use rustix::process::{Pid, getppid, kill_process, set_parent_process_death_signal};
use tempfile::NamedTempFile;

const PARENT_VARIABLE: &str = "SYSTEM_TESTS_PARENT";

/// A child process, which is killed when this is dropped.
///
/// A program that calls [`die_with_parent`] is also killed if its parent is.
#[derive(Debug)]
pub struct Process {
    child: Child,
    output: NamedTempFile,
}

impl Process {
    /// Starts `command`, and keeps what it prints for [`output`](Self::output).
    pub fn spawn(command: &mut Command) -> Result<Self> {
        let output = NamedTempFile::with_prefix("system-tests-")?;
        let child = command
            .env(PARENT_VARIABLE, std::process::id().to_string())
            .stdin(Stdio::null())
            .stdout(output.as_file().try_clone()?)
            .stderr(output.as_file().try_clone()?)
            .spawn()
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        Ok(Self { child, output })
    }

    /// The process id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Sends a signal. It fails if the process has ended, for its id may then be another's.
    pub fn signal(&mut self, signal: Signal) -> Result<()> {
        if let Some(status) = self.status()? {
            bail!("process {} has already ended ({status})", self.pid());
        }
        Ok(kill_process(Pid::from_child(&self.child), signal)?)
    }

    /// Sends SIGKILL, and returns once the process is gone.
    pub fn kill(&mut self) -> Result<()> {
        self.signal(Signal::KILL)?;
        self.child.wait()?;
        Ok(())
    }

    /// How the process ended, or `None` while it runs or is frozen.
    pub fn status(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?)
    }

    /// Waits for the process to end, for no longer than `within`.
    pub async fn exit(&mut self, within: Duration) -> Result<ExitStatus> {
        let deadline = Instant::now() + within;
        loop {
            if let Some(status) = self.status()? {
                return Ok(status);
            }
            ensure!(
                Instant::now() < deadline,
                "process {} still runs after {within:?}",
                self.pid()
            );
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    }

    /// All that it has printed so far, on standard output and standard error.
    pub fn output(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&std::fs::read(self.output.path())?).into_owned())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Has Linux kill this process, even if frozen, when the *thread* that spawned it as a [`Process`]
/// ends. Call it first in `main`.
pub fn die_with_parent() -> Result<()> {
    set_parent_process_death_signal(Some(Signal::KILL))?;
    if let Ok(parent) = std::env::var(PARENT_VARIABLE) {
        ensure!(
            Pid::as_raw(getppid()).to_string() == parent,
            "the parent has already ended"
        );
    }
    Ok(())
}
