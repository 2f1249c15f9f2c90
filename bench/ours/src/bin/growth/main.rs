//! How this project behaves as things grow. It has no peers, and runs the cases that it is given.

mod backlog;
mod calls;
mod cpu;
mod dashboard;
mod drain;
mod flow;
mod idle;
mod outputs;
mod ranked;
mod replay;
mod snapshot;
mod steps;
mod unstarted;
mod watch;
mod workflows;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use anyhow::Result;
use bench_contestant::Figure;
use clap::{Parser, ValueEnum, value_parser};
use serde::{Deserialize, Serialize};
use tokio::task::JoinSet;
use worker_core::{Context, Job, Source, Worker};
use worker_localstack::Postgres;
use worker_pg::{PgLedger, sqlx};

#[derive(Serialize, Deserialize)]
struct Nothing {
    n: u64,
}

impl Job for Nothing {
    const KIND: &'static str = "nothing";
    type Output = ();
}

/// Measures this project alone, as things grow. bench/README.md describes the cases.
#[derive(Parser)]
#[command(name = "bench/growth", bin_name = "bench/growth")]
struct Options {
    /// The cases to run [default: all]
    cases: Vec<Case>,

    /// Prints the figures as JSON, in place of a table
    #[arg(long)]
    json: bool,

    /// How long `snapshot` goes on
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..=1440))]
    minutes: u32,

    /// Gives `snapshot` one sort of job, in place of the mix
    #[arg(long, value_name = "SORT")]
    only: Option<snapshot::Sort>,

    /// Jobs for `ranked` and `dashboard` [default: 100000 and 1000000]
    #[arg(long, value_parser = value_parser!(u64).range(1_000..=10_000_000))]
    jobs: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Case {
    Drain,
    Million,
    Idle,
    Fleet,
    Queues,
    Outputs,
    Watch,
    Backlog,
    Limits,
    Held,
    Ranked,
    Overtake,
    Steps,
    Replay,
    Parked,
    Children,
    Dashboard,
    Snapshot,
}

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
    let Options {
        mut cases,
        json,
        minutes,
        only,
        jobs,
    } = Options::parse();
    if cases.is_empty() {
        cases = Case::value_variants().to_vec();
    }
    let figures = &mut Figures::default();
    for case in cases {
        let postgres = Postgres::builder()
            .setting("max_connections", "300")
            .setting("shared_buffers", "512MB")
            .setting("max_wal_size", "4GB")
            .setting(
                "track_functions",
                match case {
                    Case::Fleet | Case::Queues => "all",
                    _ => "none",
                },
            );
        let postgres = &postgres.start().await?;
        match case {
            Case::Drain => drain::run(postgres, figures).await?,
            Case::Million => drain::million(postgres, figures).await?,
            Case::Idle => idle::run(postgres, figures).await?,
            Case::Snapshot => snapshot::run(postgres, figures, minutes, only).await?,
            Case::Fleet => calls::fleet(postgres, figures).await?,
            Case::Queues => calls::queues(postgres, figures).await?,
            Case::Outputs => outputs::run(postgres, figures).await?,
            Case::Watch => watch::run(postgres, figures).await?,
            Case::Backlog => backlog::run(postgres, figures).await?,
            Case::Limits => flow::limits(postgres, figures).await?,
            Case::Held => flow::held(postgres, figures).await?,
            Case::Ranked => ranked::run(postgres, figures, jobs.unwrap_or(100_000)).await?,
            Case::Overtake => flow::overtake(postgres, figures).await?,
            Case::Steps => steps::run(postgres, figures).await?,
            Case::Replay => replay::run(postgres, figures).await?,
            Case::Parked => workflows::parked(postgres, figures).await?,
            Case::Children => workflows::children(postgres, figures).await?,
            Case::Dashboard => dashboard::run(postgres, figures, jobs.unwrap_or(1_000_000)).await?,
        }
    }
    match json {
        false => print!("{}", Figure::table(&figures.0)),
        true => println!("{}", serde_json::to_string(&figures.0)?),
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

/// Runs `work` while these workers run.
async fn beside<T>(
    workers: impl IntoIterator<Item = Worker>,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let (stop, mut running) = (tokio::sync::watch::Sender::new(()), JoinSet::new());
    for worker in workers {
        let (monitor, mut stopped) = (worker.monitor(), stop.subscribe());
        running.spawn(worker.run_until(async move { stopped.changed().await }));
        monitor.started().await?;
    }
    let done = work.await;
    drop(stop);
    running
        .join_all()
        .await
        .into_iter()
        .collect::<Result<(), _>>()?;
    done
}

async fn until(is_so: impl AsyncFn() -> Result<bool>) -> Result<()> {
    let mut pause = Duration::from_millis(10);
    while !is_so().await? {
        tokio::time::sleep(pause).await;
        pause = (pause * 5 / 4).min(Duration::from_millis(250));
    }
    Ok(())
}

/// Counts rows of a public view, such as `jobs where state = 'failed'`.
async fn count(ledger: &PgLedger, rows: &str) -> Result<u64> {
    let sql = sqlx::AssertSqlSafe(format!("select count(*) from worker.{rows}"));
    let count: i64 = sqlx::query_scalar(sql).fetch_one(ledger.pool()).await?;
    Ok(count.try_into()?)
}

async fn count_reaches(ledger: &PgLedger, rows: &str, target: u64) -> Result<()> {
    until(async || Ok(count(ledger, rows).await? == target)).await
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
