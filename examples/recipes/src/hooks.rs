//! The two hooks that an error reporter needs: `around_attempt` gives each attempt a scope, and
//! `on_failure` hears of each failure, with its source error and whether it will be retried.

use std::io;
use std::time::Duration;

use anyhow::{Context as _, Result};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use worker_core::{Context, FailureCause, Job, JobError, RetryPolicy};

use crate::support::{Stack, beside};

tokio::task_local! {
    /// Stands for a reporter's scope, such as Sentry's hub.
    static SCOPE: String;
}

#[derive(Serialize, Deserialize)]
struct Upload;

impl Job for Upload {
    const KIND: &'static str = "upload";
    type Output = ();

    fn retry_policy(&self) -> RetryPolicy {
        RetryPolicy::attempts(2).backoff(Duration::ZERO, Duration::ZERO)
    }
}

async fn upload(_: Upload, _: Context) -> Result<(), JobError> {
    let message = format!("disk full in {}", SCOPE.get());
    Err(io::Error::new(io::ErrorKind::StorageFull, message).into())
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let (report, mut reports) = mpsc::unbounded_channel();

    let worker = stack
        .worker()
        .handle(upload)
        .around_attempt(|ctx, attempt| {
            SCOPE.scope(format!("{}#{}", ctx.kind(), ctx.attempt()), attempt)
        })
        .on_failure(move |failure| {
            let source = failure.error.downcast_ref().map(io::Error::kind);
            let _ = report.send((
                failure.cause,
                source,
                failure.error.to_string(),
                failure.will_retry,
            ));
        });

    beside(worker, async {
        stack.client.enqueue(Upload).await?;
        for (attempt, retry_expected) in [(1, true), (2, false)] {
            let (cause, source, text, will_retry) = reports.recv().await.context("no report")?;
            assert_eq!(
                (cause, source),
                (FailureCause::Error, Some(io::ErrorKind::StorageFull))
            );
            assert_eq!(text, format!("disk full in upload#{attempt}"));
            assert_eq!(will_retry, retry_expected);
            println!("reported: {text} (will retry: {will_retry})");
        }
        Ok(())
    })
    .await
}
