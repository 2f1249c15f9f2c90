//! What a hundred idle SQS workers cost Postgres.

use std::time::Duration;

use anyhow::{Context, Result};
use tokio::task::JoinSet;
use tokio::time::sleep;
use worker_localstack::Postgres;
use worker_pg::sqlx::{self, PgPool};
use worker_sqs::SqsQueue;

use crate::{Figures, connect, counting_worker};

const WORKERS: usize = 100;
const SETTLE: Duration = Duration::from_secs(12);
const WINDOW: Duration = Duration::from_secs(30);

pub async fn run(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let (database, queue) = (
        postgres.database().await?,
        worker_localstack::queue().await?,
    );
    let mut workers = JoinSet::new();
    for _ in 0..WORKERS {
        let source = SqsQueue::new(&queue.sdk_config(), queue.url());
        let (worker, _) = counting_worker(&connect(database.url()).await?, source.into());
        let monitor = worker.monitor();
        workers.spawn(worker.run_until(std::future::pending::<()>()));
        monitor.started().await?;
    }
    sleep(SETTLE).await;

    let pool = PgPool::connect(database.url()).await?;
    let clients = "select count(*) from pg_stat_activity where backend_type = 'client backend'
                   and datname = current_database() and pid <> pg_backend_pid()";
    let connections: i64 = sqlx::query_scalar(clients).fetch_one(&pool).await?;
    let pids: Vec<i32> = sqlx::query_scalar("select pid from pg_stat_activity")
        .fetch_all(&pool)
        .await?;
    let before = cpu_time(&pids)?;
    sleep(WINDOW).await;
    let share = 100.0 * (cpu_time(&pids)? - before).div_duration_f64(WINDOW);
    figures.add(
        format!("{WORKERS} idle SQS workers"),
        connections as f64,
        "connections",
    );
    figures.add("What they cost Postgres", share, "% of a core");
    Ok(())
}

/// From `schedstat`, since `stat` counts in ticks far longer than these processes ever run.
fn cpu_time(pids: &[i32]) -> Result<Duration> {
    let of = |pid| {
        let stat = std::fs::read_to_string(format!("/proc/{pid}/schedstat"))?;
        Ok(Duration::from_nanos(
            stat.split(' ')
                .next()
                .context("schedstat is empty")?
                .parse()?,
        ))
    };
    pids.iter().map(of).sum()
}
