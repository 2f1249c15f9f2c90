//! The drain rate with a deep backlog, a long history, and many jobs running.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tokio::sync::watch;
use worker_core::{Client, Context, JobRequest, Source, Worker};
use worker_localstack::Postgres;
use worker_pg::{PgLedger, sqlx};

use crate::{Figures, Nothing, connect, count, counting_worker, median, reached};

const JOBS: u64 = 100_000;
const RUNNING: u64 = 10_000;
/// Over two default leases.
const HOLD: Duration = Duration::from_secs(65);

/// Rounds alternate, since the machine's speed drifts.
pub async fn million(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let mut shares = vec![0.0; 5];
    for share in &mut shares {
        let (shallow, deep) = (postgres.database().await?, postgres.database().await?);
        let base = rate(&connect(shallow.url()).await?, JOBS).await?;
        *share = 100.0 * rate(&connect(deep.url()).await?, 10 * JOBS).await? / base;
    }
    figures.add("Drain a million, against 100,000", median(shares), "%");
    Ok(())
}

pub async fn run(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let plain = postgres.database().await?;
    let base = median_rate(&connect(plain.url()).await?).await?;
    figures.add("Drain 100,000", base / 1e3, "k/s");
    let mut show = |case: &str, rate: f64| figures.add(case, 100.0 * rate / base, "% of that");

    let deep = postgres.database().await?;
    let ledger = connect(deep.url()).await?;
    rate(&ledger, 10 * JOBS).await?;
    show("Beside a million finished", median_rate(&ledger).await?);

    let busy = postgres.database().await?;
    let ledger = connect(busy.url()).await?;
    let (starts, (release, released)) = (Arc::new(AtomicU64::new(0)), watch::channel(false));
    let counter = Arc::clone(&starts);
    let wait = move |_: Nothing, _: Context| {
        counter.fetch_add(1, SeqCst);
        let mut released = released.clone();
        async move { Ok(released.wait_for(|released| *released).await.map(drop)?) }
    };
    fill(&ledger, RUNNING, |job| job.queue("long")).await?;
    let holder = Worker::new(ledger.clone())
        .queue("long", Source::postgres())
        .handle(wait);
    let mut measured = Ok(0.0);
    let hold = async {
        reached(&starts, RUNNING).await;
        let until = tokio::time::Instant::now() + HOLD;
        measured = median_rate(&ledger).await;
        tokio::time::sleep_until(until).await;
        release.send_replace(true);
    };
    holder.concurrency(RUNNING as usize).run_until(hold).await?;
    show("Beside 10,000 running", measured?);

    let sql = "select count(*) from worker.jobs where queue = 'long' and state = 'succeeded' and attempt = 1";
    let first_time: i64 = sqlx::query_scalar(sql).fetch_one(ledger.pool()).await?;
    let starts = starts.load(SeqCst);
    ensure!(
        starts == RUNNING && first_time as u64 == RUNNING,
        "a lease was lost"
    );
    Ok(())
}

pub async fn fill(
    ledger: &PgLedger,
    jobs: u64,
    mut options: impl FnMut(JobRequest) -> JobRequest,
) -> Result<()> {
    let client = Client::new(ledger.clone());
    for first in (0..jobs).step_by(10_000) {
        let batch =
            (first..jobs.min(first + 10_000)).map(|n| options(JobRequest::new(Nothing { n })));
        for answer in client.enqueue_many(batch).await? {
            answer?;
        }
    }
    sqlx::query("checkpoint").execute(ledger.pool()).await?;
    Ok(())
}

async fn median_rate(ledger: &PgLedger) -> Result<f64> {
    let mut rates = vec![0.0; 3];
    for one in &mut rates {
        *one = rate(ledger, JOBS).await?;
    }
    Ok(median(rates))
}

pub async fn rate(ledger: &PgLedger, jobs: u64) -> Result<f64> {
    fill(ledger, jobs, |job| job).await?;
    drain_all(ledger, jobs).await
}

/// Like [`drain`], and fails if any job is left.
pub async fn drain_all(ledger: &PgLedger, jobs: u64) -> Result<f64> {
    let rate = drain(ledger, jobs).await?;
    let left = count(
        ledger,
        "jobs where queue = 'default' and state <> 'succeeded'",
    )
    .await?;
    ensure!(left == 0, "{left} jobs did not succeed");
    Ok(rate)
}

/// From the worker's start until it has stopped, and so has stored every outcome.
pub async fn drain(ledger: &PgLedger, jobs: u64) -> Result<f64> {
    let (worker, starts) = counting_worker(ledger, Source::postgres());
    let began = Instant::now();
    worker
        .concurrency(1000)
        .run_until(reached(&starts, jobs))
        .await?;
    Ok(jobs as f64 / began.elapsed().as_secs_f64())
}
