//! How this project behaves as things grow. It has no peers, and runs the cases that it is given.

mod backlog;
mod calls;
mod drain;
mod idle;
mod outputs;
mod snapshot;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use anyhow::{Result, bail};
use bench_contestant::Figure;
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

const CASES: &str = "drain million idle snapshot fleet queues outputs backlog";

#[derive(Default)]
struct Figures(Vec<Figure>);

impl Figures {
    fn add(&mut self, title: impl Into<String>, value: f64, unit: &str) {
        let (title, unit) = (title.into(), unit.to_owned());
        eprintln!("{title}: {value:.1} {unit}");
        self.0.push(Figure { title, value, unit });
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let (json, mut cases): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg == "--json");
    if cases.is_empty() {
        cases = CASES.split(' ').map(String::from).collect();
    }
    let figures = &mut Figures::default();
    for case in cases {
        let postgres = Postgres::builder()
            .setting("max_connections", "300")
            .setting("shared_buffers", "512MB")
            .setting("max_wal_size", "4GB")
            .setting(
                "track_functions",
                if matches!(&*case, "fleet" | "queues") {
                    "pl"
                } else {
                    "none"
                },
            );
        let postgres = &postgres.start().await?;
        match case.as_str() {
            "drain" => drain::run(postgres, figures).await?,
            "million" => drain::million(postgres, figures).await?,
            "idle" => idle::run(postgres, figures).await?,
            "snapshot" => snapshot::run(postgres, figures).await?,
            "fleet" => calls::fleet(postgres, figures).await?,
            "queues" => calls::queues(postgres, figures).await?,
            "outputs" => outputs::run(postgres, figures).await?,
            "backlog" => backlog::run(postgres, figures).await?,
            other => bail!("no case is named {other}; they are: {CASES}"),
        }
    }
    match json.is_empty() {
        true => print!("{}", Figure::table(&figures.0)),
        false => println!("{}", serde_json::to_string(&figures.0)?),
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
