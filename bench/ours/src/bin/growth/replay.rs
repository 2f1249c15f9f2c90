//! How a workflow's cost grows with its records, its signals and its children.

use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use serde::{Deserialize, Serialize};
use worker_core::{Client, Context, Job, JobError, Source, Worker};
use worker_localstack::Postgres;
use worker_pg::ClientExt;

use crate::{Figures, Nothing, beside, connect, count_reaches};

/// Each does so many of something, and returns how many it was given.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Flow {
    Steps(u64),
    Signals(u64),
    Children(u64),
}

impl Job for Flow {
    const KIND: &'static str = "flow";
    type Output = u64;
}

/// What is timed is the run that the signal `go` brings about.
async fn flow(flow: Flow, ctx: Context) -> Result<u64, JobError> {
    let mut given = 0;
    match flow {
        Flow::Steps(count) => {
            for n in 0..count {
                given += ctx.step(n.to_string(), || async { Ok(1) }).await?;
            }
            ctx.signal::<()>("go").await?;
        }
        Flow::Signals(count) => {
            ctx.signal::<()>("go").await?;
            while given < count {
                given += ctx.signal::<u64>("item").await?;
            }
        }
        Flow::Children(count) => {
            let children = ctx.spawn("all", (0..count).map(|n| Nothing { n })).await?;
            ctx.signal::<()>("go").await?;
            let mut results = ctx.join_in_pages::<Nothing>(&children).await?;
            while let Some(page) = results.next_page().await? {
                given += page.iter().flatten().count() as u64;
            }
        }
    }
    Ok(given)
}

pub async fn run(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    for (title, case, count) in [
        (
            "Replay of 1,000 steps",
            Flow::Steps as fn(u64) -> Flow,
            1_000,
        ),
        ("Replay of 10,000 steps", Flow::Steps, 10_000),
        ("1,000 signals of one name", Flow::Signals, 1_000),
        ("10,000 signals of one name", Flow::Signals, 10_000),
        ("A join of 10,000", Flow::Children, 10_000),
        ("A join of 100,000", Flow::Children, 100_000),
    ] {
        let (seconds, bytes) = measure(postgres, case(count), count).await?;
        figures.add(
            format!("{title}, for each"),
            seconds * 1e6 / count as f64,
            "µs",
        );
        figures.add("The process's peak memory meanwhile", bytes / 1e6, "MB");
    }
    Ok(())
}

async fn measure(postgres: &Postgres, job: Flow, count: u64) -> Result<(f64, f64)> {
    let database = postgres.database().await?;
    let ledger = connect(database.url()).await?;
    let client = Client::new(ledger.clone());
    let id = client.enqueue(job).await?.id;
    let mut tx = ledger.pool().begin().await?;
    for _ in (0..count).filter(|_| matches!(job, Flow::Signals(_))) {
        client.signal_in(&mut tx, id, "item", &1).await?;
    }
    tx.commit().await?;
    let timed = async {
        count_reaches(&ledger, "jobs where waiting_on = 'signal go'", 1).await?;
        count_reaches(&ledger, "jobs where finished_at is null", 1).await?;
        // Linux then counts the peak from what is in use now.
        std::fs::write("/proc/self/clear_refs", "5")?;
        let began = Instant::now();
        client.signal(id, "go", &()).await?;
        ensure!(client.output::<Flow>(id).await? == count, "one is missing");
        Ok((began.elapsed().as_secs_f64(), peak_bytes()?))
    };
    let worker = Worker::new(ledger.clone()).queue("default", Source::postgres());
    let nothing = async |_: Nothing, _: Context| Ok(());
    beside(
        [worker.concurrency(1000).handle(flow).handle(nothing)],
        timed,
    )
    .await
}

fn peak_bytes() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = peak.context("no VmHWM")?.trim_end_matches("kB").trim();
    Ok(kilobytes.parse::<f64>()? * 1024.0)
}
