//! A worker for the system tests, which runs [`Script`]s.

mod handler;
mod source;

use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use clap::Parser;
use rustix::process::{Resource, Rlimit, setrlimit};
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
use system_tests::script::Script;
use tokio::signal::unix::{SignalKind, signal};
use worker_core::{DEFAULT_QUEUE, Monitor, Relay, Worker};
use worker_ops::Ops;
use worker_pg::PgLedger;

use crate::handler::Performer;

const POLL: Duration = Duration::from_millis(25);

#[derive(Parser)]
#[command(args_override_self = true)]
struct Args {
    /// What its handlers sign their events and effects with.
    #[arg(long)]
    name: String,
    /// The ledger's database.
    #[arg(long)]
    database: String,
    /// The same database, by a way that no fault touches.
    #[arg(long)]
    journal: String,
    /// The folder in which gates appear.
    #[arg(long)]
    gates: PathBuf,
    #[command(flatten)]
    source: source::Args,
    #[arg(long, value_parser = worker_core::parse_duration)]
    lease: Duration,
    /// Long by default, so that a slow machine cuts no job short.
    #[arg(long, value_parser = worker_core::parse_duration, default_value = "10m")]
    grace: Duration,
    #[arg(long, default_value_t = 10)]
    slots: usize,
    /// Gives the ledger the application's own pool, of this size.
    #[arg(long)]
    pool: Option<u32>,
    /// A file that may appear, with a new password for the pool.
    #[arg(long)]
    password_file: Option<PathBuf>,
    #[arg(long)]
    no_listen: bool,
    /// Runs a relay, and no jobs.
    #[arg(long)]
    relay: bool,
}

// One thread, so that one handler can block them all.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    system_tests::die_with_parent()?;
    setrlimit(
        Resource::Core,
        Rlimit {
            current: Some(0),
            maximum: Some(0),
        },
    )?;
    tracing_subscriber::fmt().with_ansi(false).init();
    println!("clock: {}", UNIX_EPOCH.elapsed()?.as_secs());

    let args = Args::parse();
    let ledger = PgLedger::builder().listen(!args.no_listen);
    let ledger = match args.pool {
        Some(size) => {
            let pool = PgPoolOptions::new()
                .max_connections(size)
                .connect_with(worker_pg::connect_options(&args.database)?)
                .await?;
            ledger.with_pool(pool).await?
        }
        None => ledger.connect(&args.database).await?,
    };
    if let Some(file) = args.password_file {
        tokio::spawn(rotate_password(ledger.pool().clone(), file));
    }
    let source = args.source.build(&args.gates);
    if args.relay {
        let relay = Relay::new(ledger).queue(DEFAULT_QUEUE, source);
        let _probes = serve(relay.monitor())?;
        return Ok(relay.run().await?);
    }
    let performer = Performer {
        name: args.name,
        gates: args.gates,
        pool: ledger.pool().clone(),
        journal: PgPoolOptions::new()
            .max_connections(1)
            .connect_lazy_with(worker_pg::connect_options(&args.journal)?),
    };
    let worker = Worker::new(ledger)
        .handle::<Script>(performer)
        .queue(DEFAULT_QUEUE, source)
        .concurrency(args.slots)
        .lease(args.lease)
        .shutdown_grace(args.grace);
    let _probes = serve(worker.monitor())?;
    Ok(worker.run().await?)
}

/// Serves the probes, and makes one more pass at each SIGUSR1.
fn serve(monitor: Monitor) -> Result<impl Sized> {
    let (mut asked, engine) = (signal(SignalKind::user_defined1())?, monitor.clone());
    tokio::spawn(async move {
        for nth in 1.. {
            asked.recv().await;
            println!("pass {nth}: {:?}", engine.one_more_pass().await);
        }
    });
    let server = Ops::new(monitor).serve("127.0.0.1:0")?;
    println!("probes: {}", server.local_addr());
    Ok(server)
}

async fn rotate_password(pool: PgPool, file: PathBuf) {
    loop {
        if let Ok(password) = std::fs::read_to_string(&file) {
            pool.set_connect_options((*pool.connect_options()).clone().password(&password));
        }
        tokio::time::sleep(POLL).await;
    }
}
