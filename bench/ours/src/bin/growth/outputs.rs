//! How late callers of `Client::output` hear that their jobs have ended, and what they cost the ledger.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context as _, Result};
use tokio::task::JoinSet;
use worker_core::{Client, Context, Source, Worker};
use worker_localstack::Postgres;
use worker_pg::PgLedger;
use worker_pg::sqlx::postgres::PgPoolOptions;

use crate::{Figures, Nothing, connect};

/// The jobs end one by one over `SPREAD`, after all have run for `QUIET`.
const QUIET: Duration = Duration::from_secs(5);
const SPREAD: Duration = Duration::from_secs(5);

pub async fn run(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    for callers in [50, 500] {
        let (late, calls) = wait_for(postgres, callers).await?;
        for percent in [50, 99] {
            let title = format!("{callers} callers wait for outputs: lateness, p{percent}");
            let late = late[(late.len() * percent).div_ceil(100) - 1];
            figures.add(&title, late.as_secs_f64() * 1e3, "ms");
        }
        let title = format!("{callers} callers wait for outputs: ledger calls");
        figures.add(&title, calls as f64, "calls");
    }
    Ok(())
}

/// Returns how long after its job's `finished_at` each caller was told, sorted, and the callers' calls.
/// `finished_at` is read before the outcome's commit, so the commit counts as lateness.
async fn wait_for(postgres: &Postgres, callers: u32) -> Result<(Vec<Duration>, u64)> {
    let database = postgres.database().await?;
    let ledger = connect(database.url()).await?;

    // Each call takes an idle connection or opens one. The worker has another pool.
    let calls = Arc::new(AtomicU64::new(0));
    let (reused, opened) = (Arc::clone(&calls), Arc::clone(&calls));
    let pool = PgPoolOptions::new()
        .before_acquire(move |_, _| {
            reused.fetch_add(1, SeqCst);
            Box::pin(async { Ok(true) })
        })
        .after_connect(move |_, _| {
            opened.fetch_add(1, SeqCst);
            Box::pin(async { Ok(()) })
        });
    let pool = pool.connect(database.url()).await?;
    let client = Client::new(PgLedger::builder().with_pool(pool).await?);
    let jobs = (0..callers.into()).map(|n| Nothing { n });
    let jobs = client.enqueue_many(jobs).await?;

    let (before, began) = (calls.load(SeqCst), Instant::now());
    let mut waiting = JoinSet::new();
    for job in jobs {
        let (client, id) = (client.clone(), job?.id);
        waiting.spawn(async move {
            client.output::<Nothing>(id).await?;
            anyhow::Ok((id, SystemTime::now()))
        });
    }
    let end_in_turn = move |job: Nothing, _: Context| async move {
        let end = began + QUIET + SPREAD * job.n as u32 / callers;
        tokio::time::sleep_until(end.into()).await;
        Ok(())
    };
    let mut told = Vec::new();
    Worker::new(ledger)
        .queue("default", Source::postgres())
        .handle(end_in_turn)
        .concurrency(callers as usize)
        .run_until(async { told = waiting.join_all().await })
        .await?;
    let calls = calls.load(SeqCst) - before;

    let mut late = Vec::new();
    for caller in told {
        let (id, at) = caller?;
        let finished = client.status(id).await?.and_then(|job| job.finished_at);
        late.push(at.duration_since(finished.context("a job did not finish")?)?);
    }
    late.sort();
    Ok((late, calls))
}
