//! A timeout or a cancel drops the handler's future, which does not stop a process that it started.
//! Give the child a process group of its own, and kill the group when the future is dropped.
//! Tokio's `kill_on_drop` alone would leave the child's own children running.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;
use rustix::process::{Pid, Signal, kill_process_group};
use serde::{Deserialize, Serialize};
use tokio::process::{Child, Command};
use worker_core::{Context, Job, JobError, RetryPolicy};

use crate::support::{Stack, beside};

/// A child that is killed, with all that it started, if this is dropped before it ends.
struct ProcessGroup(Child);

impl ProcessGroup {
    async fn run(command: &mut Command) -> io::Result<ExitStatus> {
        let mut group = Self(command.process_group(0).spawn()?);
        group.0.wait().await
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // A child that has been waited for has no id, so one that is used again is never killed.
        if let Some(group) = self.0.id().and_then(|id| Pid::from_raw(id as i32)) {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Convert {
    output: PathBuf,
}

impl Job for Convert {
    const KIND: &'static str = "convert";
    type Output = ();

    fn timeout(&self) -> Duration {
        Duration::from_secs(2)
    }

    fn retry_policy(&self) -> RetryPolicy {
        RetryPolicy::attempts(2)
    }
}

async fn convert(job: Convert, ctx: Context) -> Result<(), JobError> {
    // The lock is held for as long as any process has the file open, so it shows a survivor.
    let output = File::create(job.output)?;
    output
        .try_lock()
        .map_err(|_| "an earlier attempt's process is still running")?;

    // The first attempt hangs, in a child of the child.
    let script = match ctx.attempt() {
        1 => "sleep 20; echo late",
        _ => "echo converted",
    };
    let status = ProcessGroup::run(Command::new("sh").args(["-c", script]).stdout(output)).await?;
    if !status.success() {
        return Err(format!("the converter ended with {status}").into());
    }
    Ok(())
}

pub async fn run() -> Result<()> {
    let (stack, file) = (Stack::start().await?, tempfile::NamedTempFile::new()?);
    beside(stack.worker().handle(convert), async {
        let output = file.path().to_owned();
        let job = stack.client.enqueue(Convert { output }).await?;
        stack.client.output::<Convert>(job.id).await?;

        assert_eq!(stack.status(job.id).await?.attempt, 2);
        assert_eq!(std::fs::read_to_string(&file)?, "converted\n");
        println!("the first attempt timed out, and its processes were gone before the second");
        Ok(())
    })
    .await
}
