//! How this project behaves as things grow. It has no peers, and runs the cases that it is given.

mod drain;
mod idle;
mod snapshot;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use worker_core::{Context, Job, Source, Worker};
use worker_localstack::Postgres;
use worker_pg::PgLedger;

#[derive(Serialize, Deserialize)]
struct Nothing {
    n: u64,
}

impl Job for Nothing {
    const KIND: &'static str = "nothing";
    type Output = ();
}

#[tokio::main]
async fn main() -> Result<()> {
    let mut cases: Vec<String> = std::env::args().skip(1).collect();
    if cases.is_empty() {
        cases = ["drain", "idle", "snapshot"].map(String::from).into();
    }
    for case in cases {
        let postgres = Postgres::builder().setting("max_connections", "300");
        let postgres = postgres
            .setting("shared_buffers", "512MB")
            .setting("max_wal_size", "4GB");
        let postgres = postgres.start().await?;
        match case.as_str() {
            "drain" => drain::run(&postgres).await?,
            "idle" => idle::run(&postgres).await?,
            "snapshot" => snapshot::run(&postgres).await?,
            other => bail!("no case is named {other}; they are drain, idle and snapshot"),
        }
    }
    Ok(worker_localstack::shutdown().await?)
}

async fn connect(url: &str) -> Result<PgLedger> {
    Ok(PgLedger::builder().migrate(true).connect(url).await?)
}

/// A worker of jobs that do nothing, and its count of their starts.
fn counting_worker(ledger: &PgLedger, source: Source) -> (Worker, Arc<AtomicU64>) {
    let starts = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&starts);
    let handler = move |_: Nothing, _: Context| {
        counter.fetch_add(1, SeqCst);
        async { Ok(()) }
    };
    (
        Worker::new(ledger.clone())
            .queue("default", source)
            .handle(handler),
        starts,
    )
}

async fn reached(count: &AtomicU64, target: u64) {
    while count.load(SeqCst) < target {
        tokio::time::sleep(Duration::from_millis(2)).await;
    }
}
