//! Pausing a queue stops the whole fleet from starting its jobs. Enqueues and other queues go on,
//! and the scaling signal falls to what is still running.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Context, Job, JobError, JobRequest, Source};

use crate::support::{Stack, beside, until};

#[derive(Serialize, Deserialize)]
struct Reindex;

impl Job for Reindex {
    const KIND: &'static str = "reindex";
    type Output = ();
}

async fn reindex(_: Reindex, _: Context) -> Result<(), JobError> {
    Ok(())
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let client = &stack.client;
    let worker = stack
        .worker()
        .queue("other", Source::postgres())
        .handle(reindex);
    let monitor = worker.monitor();

    beside(worker, async {
        monitor.started().await?;
        client.pause("default").await?;
        let paused = client.enqueue(Reindex).await?.id;

        let later = JobRequest::new(Reindex)
            .queue("other")
            .delay(Duration::from_secs(1));
        client
            .output::<Reindex>(client.enqueue(later).await?.id)
            .await?;
        assert_eq!(stack.status(paused).await?.started_at, None);

        // The job is counted as waiting, but asks for no worker.
        until(async || {
            let backlog = monitor.backlog("default").await;
            Ok(backlog.is_ok_and(|backlog| (backlog.waiting, backlog.total()) == (1, 0)))
        })
        .await?;

        client.resume("default").await?;
        client.output::<Reindex>(paused).await?;
        println!("the job waited while another queue ran, and started once its own was resumed");
        Ok(())
    })
    .await
}
