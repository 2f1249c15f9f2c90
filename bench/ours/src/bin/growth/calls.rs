//! How many calls it takes to claim jobs that arrive one by one, as workers and queues multiply.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use anyhow::{Context, Result};
use ledger_internals::CLAIM_FUNCTIONS;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;
use worker_core::{Client, JobRequest, Source};
use worker_localstack::Postgres;
use worker_pg::sqlx::{self, Connection, PgConnection};

use crate::{Figures, Nothing, connect, counting_worker};

const JOBS: u64 = 200;
/// Long enough that every worker is idle again, and not in step with their polls.
const GAP: Duration = Duration::from_millis(53);

pub async fn fleet(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let (calls, connections) = trickle(postgres, 25, 1, false).await?;
    figures.add(
        "25 idle workers, jobs one by one",
        calls / JOBS as f64,
        "claim calls a job",
    );
    figures.add(
        "Their connections and the producer's, at most",
        connections,
        "connections",
    );
    Ok(())
}

pub async fn queues(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    for queues in [1, 300] {
        let (calls, _) = trickle(postgres, 1, queues, true).await?;
        figures.add(
            format!("One worker on {queues} queues, {JOBS} jobs"),
            calls,
            "claim calls",
        );
    }
    Ok(())
}

/// Returns the claim calls from the workers' start to their stop, and the most connections seen.
/// With `shared`, the producer is in the workers' process.
async fn trickle(
    postgres: &Postgres,
    workers: usize,
    queues: u64,
    shared: bool,
) -> Result<(f64, f64)> {
    let database = postgres.database().await?;
    let producer = connect(database.url()).await?;
    let (stop, mut running, mut starts) = (watch::Sender::new(()), JoinSet::new(), Vec::new());
    let name = |n: u64| {
        if n == 0 {
            "default".to_owned()
        } else {
            format!("q{n}")
        }
    };
    for _ in 0..workers {
        let ledger = if shared {
            producer.clone()
        } else {
            connect(database.url()).await?
        };
        let (worker, started) = counting_worker(&ledger, Source::postgres());
        let worker = (1..queues).fold(worker, |worker, n| {
            worker.queue(name(n), Source::postgres())
        });
        let (monitor, mut stopped) = (worker.monitor(), stop.subscribe());
        running.spawn(worker.run_until(async move { stopped.changed().await }));
        monitor.started().await?;
        starts.push(started);
    }
    sleep(Duration::from_secs(2)).await;

    let mut observer = PgConnection::connect(database.url()).await?;
    let others = "select count(*) - 1 from pg_stat_activity where datname = current_database()
                  and backend_type = 'client backend'";
    let (client, mut most) = (Client::new(producer.clone()), 0_i64);
    for n in 0..JOBS {
        client
            .enqueue(JobRequest::new(Nothing { n }).queue(name(n % queues)))
            .await?;
        while starts
            .iter()
            .map(|started| started.load(SeqCst))
            .sum::<u64>()
            <= n
        {
            sleep(Duration::from_millis(1)).await;
        }
        sleep(GAP).await;
        most = most.max(sqlx::query_scalar(others).fetch_one(&mut observer).await?);
    }
    stop.send_replace(());
    running
        .join_all()
        .await
        .into_iter()
        .collect::<Result<(), _>>()?;

    // A session reports its counts as it ends.
    sleep(Duration::from_secs(1)).await;
    let sql = "select sum(calls)::float8 from pg_stat_user_functions where funcname = any($1)";
    let calls: Option<f64> = sqlx::query_scalar(sql)
        .bind(CLAIM_FUNCTIONS)
        .fetch_one(&mut observer)
        .await?;
    Ok((
        calls.context("none of CLAIM_FUNCTIONS was called")?,
        most as f64,
    ))
}
