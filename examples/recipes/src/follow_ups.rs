//! `ctx.follow_up` enqueues a job if and only if this one succeeds. `Job::on_failure` names one for
//! when it finally fails, by a crash too. Either way, the person who is waiting is told.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Context, Job, JobError, JobRequest};

use crate::support::{Stack, beside, until};

#[derive(Serialize, Deserialize)]
struct Import {
    file: String,
}

impl Job for Import {
    const KIND: &'static str = "import";
    type Output = ();

    fn on_failure(&self) -> Option<JobRequest> {
        Some(Notify(format!("{} could not be imported", self.file)).into())
    }
}

#[derive(Serialize, Deserialize)]
struct Notify(String);

impl Job for Notify {
    const KIND: &'static str = "notify";
    type Output = String;
}

async fn import(job: Import, ctx: Context) -> Result<(), JobError> {
    // Nothing is stored yet, so it does not matter that the attempt may still fail.
    ctx.follow_up(Notify(format!("{} is imported", job.file)))?;
    if !job.file.ends_with(".csv") {
        return Err(JobError::permanent("not a CSV file"));
    }
    Ok(())
}

async fn notify(Notify(text): Notify, _: Context) -> Result<String, JobError> {
    println!("notified: {text}");
    Ok(text)
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let client = &stack.client;
    let good = client
        .enqueue(Import {
            file: "a.csv".into(),
        })
        .await?
        .id;
    let bad = client
        .enqueue(Import {
            file: "b.png".into(),
        })
        .await?
        .id;

    let worker = stack.worker().handle(import).handle(notify);
    beside(worker, until(|| stack.is_idle())).await?;

    let jobs = stack.jobs().await?;
    for (import, text) in [
        (good, "a.csv is imported"),
        (bad, "b.png could not be imported"),
    ] {
        let children = Vec::from_iter(jobs.iter().filter(|job| job.parent == Some(import)));
        assert_eq!(children.len(), 1);
        assert_eq!(client.output::<Notify>(children[0].id).await?, text);
    }
    Ok(())
}
