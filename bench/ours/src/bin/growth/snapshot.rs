//! A steady flow while an open snapshot keeps vacuum from removing anything.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use anyhow::{Result, ensure};
use worker_core::{Client, Source};
use worker_localstack::Postgres;
use worker_pg::sqlx;

use crate::{Figures, Nothing, connect, counting_worker, reached};

const MINUTES: u64 = 5;
/// Ten every 10 ms is 1,000 a second.
const BATCH: u64 = 10;
const TICK: Duration = Duration::from_millis(10);
const TICKS_A_MINUTE: u64 = 6_000;

pub async fn run(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let database = postgres.database().await?;
    let ledger = connect(database.url()).await?;
    let mut snapshot = ledger
        .pool()
        .begin_with("begin isolation level repeatable read")
        .await?;
    sqlx::query("select count(*) from worker.job")
        .execute(&mut *snapshot)
        .await?;

    let client = Client::new(connect(database.url()).await?);
    let (worker, starts) = counting_worker(&ledger, Source::postgres());
    let produce = async {
        let (mut ticks, mut sent) = (tokio::time::interval(TICK), 0);
        for minute in 1..=MINUTES {
            let (began, mut deepest) = (std::time::Instant::now(), 0);
            for _ in 0..TICKS_A_MINUTE {
                ticks.tick().await;
                deepest = deepest.max(sent - starts.load(SeqCst));
                client
                    .enqueue_many((sent..sent + BATCH).map(|n| Nothing { n }))
                    .await?;
                sent += BATCH;
            }
            let rate = (TICKS_A_MINUTE * BATCH) as f64 / began.elapsed().as_secs_f64();
            figures.add(
                format!("Minute {minute} under a snapshot"),
                rate,
                "jobs a second",
            );
            figures.add("Its deepest backlog", deepest as f64, "jobs");
        }
        reached(&starts, sent).await;
        anyhow::Ok(sent)
    };
    let mut sent = Ok(0);
    worker
        .concurrency(1000)
        .run_until(async { sent = produce.await })
        .await?;
    ensure!(starts.load(SeqCst) == sent?, "a job did not run once");
    Ok(snapshot.rollback().await?)
}
