//! An application that uses every feature of the first release, as a worker or as a producer.
//!
//! `check-releases` also builds it on each release's crates, so it may use only what they all offer.

mod produce;
mod task;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
use system_tests::script::now;
use worker_core::{Client, DEFAULT_QUEUE, JobId, Source, Worker};
use worker_ops::Ops;
use worker_pg::PgLedger;
use worker_sqs::SqsQueue;

const POLL: Duration = Duration::from_millis(50);

#[derive(Parser)]
struct Args {
    /// What it signs its events and effects with.
    #[arg(long)]
    name: String,
    #[arg(long, env = "DATABASE_URL")]
    database: String,
    /// The folder in which gates appear.
    #[arg(long)]
    gates: PathBuf,
    /// The SQS queue. Without one, jobs come from Postgres alone.
    #[arg(long)]
    queue_url: Option<String>,
    /// Enqueues jobs and checks how they end, until the gate `enough` opens. It runs none.
    #[arg(long)]
    produce: bool,
}

struct App {
    name: String,
    gates: PathBuf,
    ledger: PgLedger,
    client: Client,
    journal: PgPool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    system_tests::die_with_parent()?;
    tracing_subscriber::fmt().with_ansi(false).init();
    let args = Args::parse();
    let ledger = PgLedger::connect(&args.database).await?;
    let app = App {
        name: args.name,
        gates: args.gates,
        ledger: ledger.clone(),
        client: Client::new(ledger.clone()),
        journal: PgPoolOptions::new()
            .max_connections(2)
            .connect_lazy(&args.database)?,
    };
    if args.produce {
        return app.produce().await;
    }
    let source = match args.queue_url {
        // The search for lost messages would cover up a message that was not understood.
        Some(url) => SqsQueue::connect(&url)
            .await?
            .long_poll(Duration::from_secs(1))
            .count_lag(Duration::from_secs(600))
            .into(),
        None => Source::postgres(),
    };
    let worker = Worker::new(ledger)
        .queue(DEFAULT_QUEUE, source)
        .handle(app)
        .concurrency(8)
        .lease(Duration::from_secs(6))
        .shutdown_grace(Duration::ZERO);
    let probes = Ops::new(worker.monitor()).serve("127.0.0.1:0")?;
    println!("probes: {}", probes.local_addr());
    Ok(worker.run().await?)
}

impl App {
    fn is_open(&self, gate: &str) -> bool {
        self.gates.join(gate).exists()
    }

    async fn record(&self, job: JobId, what: &str, attempt: u32) -> sqlx::Result<()> {
        let insert = sqlx::query("insert into event values ($1, $2, $3, $4, $5)")
            .bind(job.as_uuid())
            .bind(&self.name)
            .bind(what)
            .bind(i64::from(attempt))
            .bind(now().as_secs_f64());
        insert.execute(&self.journal).await.map(drop)
    }
}
