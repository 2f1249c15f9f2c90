//! A long job saves its place as it goes. When its worker is scaled in, another goes on from there,
//! with no attempt spent. After a crash, the work since the last checkpoint is done again.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use worker_core::{Context, Handler, Job, JobError, async_trait};

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct PrintBook {
    pages: u32,
}

impl Job for PrintBook {
    const KIND: &'static str = "print_book";
    /// The page at which the last worker began.
    type Output = u32;
}

struct Printer {
    tray: mpsc::Sender<u32>,
}

#[async_trait]
impl Handler<PrintBook> for Printer {
    async fn run(&self, job: PrintBook, ctx: Context) -> Result<u32, JobError> {
        let first = ctx
            .last_checkpoint::<u32>()?
            .map_or(1, |printed| printed + 1);
        for page in first..=job.pages {
            tokio::select! {
                // Leave now, rather than be stopped when the shutdown grace ends.
                () = ctx.shutting_down() => return Err(JobError::snooze(Duration::ZERO)),
                printed = self.tray.send(page) => printed?,
            }
            ctx.checkpoint(&page).await?;
        }
        Ok(first)
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let job = stack.client.enqueue(PrintBook { pages: 40 }).await?;

    // The tray holds one page, so a printer waits for its pages to be taken.
    let (tray, mut printed) = mpsc::channel(1);
    let worker = || stack.worker().handle(Printer { tray: tray.clone() });
    let mut pages = Vec::new();
    let mut take = async |count| {
        for _ in 0..count {
            pages.extend(printed.recv().await);
        }
        Ok(())
    };

    beside(worker(), take(30)).await?;
    beside(worker(), take(10)).await?;

    let resumed_at = stack.client.output::<PrintBook>(job.id).await?;
    assert!(resumed_at > 30);
    assert_eq!(pages, Vec::from_iter(1..=40));
    assert_eq!(stack.status(job.id).await?.attempt, 1);
    println!("the second worker began at page {resumed_at} of 40, and no page was printed twice");
    Ok(())
}
