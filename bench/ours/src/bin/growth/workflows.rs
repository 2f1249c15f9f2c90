//! Many parked jobs, a parent of many children, and cancelling one.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use worker_core::scaling::DEFAULT_DRAIN;
use worker_core::{Client, Context, Job, JobError, Source, Worker};
use worker_localstack::Postgres;
use worker_pg::{PgLedger, sqlx};

use crate::{Figures, Nothing, beside, connect, count_reaches, drain, idle, median, until};

const JOBS: u64 = 100_000;
const PARKED: &str = "jobs where waiting_on is not null";

/// Joins so many children, which go on the queue `default`.
#[derive(Serialize, Deserialize)]
struct Parent(u64);

impl Job for Parent {
    const KIND: &'static str = "parent";
    type Output = usize;

    fn queue(&self) -> &str {
        "parents"
    }
}

pub async fn parked(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let database = postgres.database().await?;
    let ledger = connect(database.url()).await?;
    let client = Client::new(ledger.clone());
    drain::fill(&ledger, JOBS - 1, |job| job).await?;
    let id = client.enqueue(Nothing { n: 0 }).await?.id;
    let wait = async |_: Nothing, ctx: Context| ctx.signal::<()>("go").await;
    let worker = Worker::new(ledger.clone()).queue("default", Source::postgres());
    let monitor = worker.monitor();
    let measure = async {
        count_reaches(&ledger, PARKED, JOBS).await?;
        // Until the arrivals that parked are out of the signal's window.
        let desired = async || {
            anyhow::Ok(
                monitor
                    .backlog("default")
                    .await?
                    .desired_workers(NonZeroU32::MIN, DEFAULT_DRAIN),
            )
        };
        until(async || Ok(desired().await? == 0)).await?;
        sqlx::query("vacuum analyze").execute(ledger.pool()).await?;
        let share = idle::share_of_a_core(ledger.pool()).await?;
        figures.add(
            "What 100,000 parked jobs and a worker cost Postgres",
            share,
            "% of a core",
        );

        let began = Instant::now();
        client.signal(id, "go", &()).await?;
        client.output::<Nothing>(id).await?;
        figures.add(
            "From a signal to one of them to its output",
            began.elapsed().as_secs_f64() * 1e3,
            "ms",
        );
        Ok(())
    };
    beside([worker.concurrency(1000).handle(wait)], measure).await
}

pub async fn children(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let (mut shares, mut spawns, mut most_runs) = (Vec::new(), Vec::new(), 0);
    for _ in 0..3 {
        let (plain, database) = (postgres.database().await?, postgres.database().await?);
        let base = drain::rate(&connect(plain.url()).await?, JOBS).await?;
        let ledger = connect(database.url()).await?;
        let (client, (worker, runs)) = (Client::new(ledger.clone()), parents(&ledger));
        let measure = async {
            let began = Instant::now();
            let id = client.enqueue(Parent(JOBS)).await?.id;
            count_reaches(&ledger, "steps where ended_at is not null", 1).await?;
            spawns.push(began.elapsed().as_secs_f64());
            sqlx::query("checkpoint").execute(ledger.pool()).await?;
            shares.push(100.0 * drain::drain(&ledger, JOBS).await? / base);
            ensure!(
                client.output::<Parent>(id).await? as u64 == JOBS,
                "a result is missing"
            );
            Ok(())
        };
        beside([worker], measure).await?;
        most_runs = runs.load(SeqCst).max(most_runs);
    }
    figures.add("Spawn 100,000 children", median(spawns), "s");
    figures.add("They drain at", median(shares), "% of the plain rate");
    figures.add("Their parent runs", most_runs as f64, "times");

    let database = postgres.database().await?;
    let ledger = connect(database.url()).await?;
    let client = Client::new(ledger.clone());
    let cancel = async {
        let id = client.enqueue(Parent(10_000)).await?.id;
        count_reaches(&ledger, PARKED, 1).await?;
        let began = Instant::now();
        client.cancel(id).await?;
        count_reaches(&ledger, "jobs where state = 'cancelled'", 10_001).await?;
        Ok(began.elapsed().as_secs_f64() * 1e3)
    };
    figures.add(
        "Cancel a parent of 10,000",
        beside([parents(&ledger).0], cancel).await?,
        "ms",
    );
    Ok(())
}

fn parents(ledger: &PgLedger) -> (Worker, Arc<AtomicU64>) {
    let runs = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&runs);
    let handler = move |Parent(count), ctx: Context| {
        counter.fetch_add(1, SeqCst);
        async move {
            let jobs = (0..count).map(|n| Nothing { n });
            let children = ctx.spawn("children", jobs).await?;
            let (mut results, mut succeeded) = (ctx.join_in_pages::<Nothing>(&children).await?, 0);
            while let Some(page) = results.next_page().await? {
                succeeded += page.iter().flatten().count();
            }
            Ok::<_, JobError>(succeeded)
        }
    };
    let worker = Worker::new(ledger.clone()).queue("parents", Source::postgres());
    (worker.handle(handler), runs)
}
