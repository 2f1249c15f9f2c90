//! A group limits how many of its jobs run at once, across all workers. A limit of 1 is strict
//! order, kept through retries. Other groups do not wait.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use worker_core::{Context, Group, Handler, Job, JobError, JobRequest, JobState, async_trait};

use crate::support::{Stack, beside, until};

#[derive(Serialize, Deserialize)]
struct Export;

impl Job for Export {
    const KIND: &'static str = "export";
    type Output = ();
}

/// Its jobs run until the gate is opened.
#[derive(Clone)]
struct Exporter(Arc<Semaphore>);

#[async_trait]
impl Handler<Export> for Exporter {
    async fn run(&self, _: Export, _: Context) -> Result<(), JobError> {
        let _through = self.0.acquire().await?;
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct PostEntry {
    account: u32,
    entry: u32,
}

impl Job for PostEntry {
    const KIND: &'static str = "post_entry";
    type Output = ();

    fn group(&self) -> Option<Group> {
        Some(Group::new(format!("account:{}", self.account), 1))
    }
}

#[derive(Clone, Default)]
struct Books(Arc<Mutex<Vec<u32>>>);

#[async_trait]
impl Handler<PostEntry> for Books {
    async fn run(&self, job: PostEntry, ctx: Context) -> Result<(), JobError> {
        if job.entry == 2 && ctx.attempt() == 1 {
            return Err(JobError::retry_after(Duration::from_millis(500), "busy"));
        }
        self.0.lock().unwrap().push(job.entry);
        Ok(())
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    for _ in 0..6 {
        let export = JobRequest::new(Export).group(Group::new("tenant:acme", 2));
        stack.client.enqueue(export).await?;
    }
    for entry in 1..=4 {
        stack
            .client
            .enqueue(PostEntry { account: 7, entry })
            .await?;
    }

    let (gate, books) = (Arc::new(Semaphore::new(0)), Books::default());
    let worker = || {
        stack
            .worker()
            .handle(Exporter(gate.clone()))
            .handle(books.clone())
    };
    let scene = async {
        // The account's entries are posted while the tenant's exports are stuck.
        until(async || Ok(books.0.lock().unwrap().len() == 4)).await?;
        assert_eq!(*books.0.lock().unwrap(), [1, 2, 3, 4]);

        let jobs = stack.jobs().await?;
        let exports = jobs.iter().filter(|job| job.kind == Export::KIND);
        assert_eq!(
            exports.filter(|job| job.state == JobState::Running).count(),
            2
        );

        gate.add_permits(6);
        until(|| stack.is_idle()).await
    };
    beside(worker(), beside(worker(), scene)).await?;

    println!(
        "on 20 slots, 2 of 6 exports ran at once, and 4 entries kept their order through a retry"
    );
    Ok(())
}
