//! Limits and priorities: how much of a rate is used, how soon a job gets its turn, and what waiting jobs cost.

use std::num::NonZeroU32;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use tokio::time::sleep;
use worker_core::broker::Broker;
use worker_core::scaling::DEFAULT_DRAIN;
use worker_core::{Client, Context, JobRequest, Limit, Source, Worker};
use worker_localstack::Postgres;
use worker_pg::{PgLedger, sqlx};
use worker_sqs::SqsQueue;

use crate::{
    Figures, Nothing, beside, connect, counting_worker, drain, idle, median, reached, until,
};

const SECOND: Duration = Duration::from_secs(1);
const JOBS: u64 = 100_000;
/// Time for whatever the ledger does once for new jobs, which is no part of their cost at rest.
const SORTING: Duration = Duration::from_secs(30);

pub async fn limits(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let queue = worker_localstack::queue().await?;
    let sqs = SqsQueue::new(&queue.sdk_config(), queue.url());
    for (name, source) in [("Postgres", Source::postgres()), ("SQS", sqs.into())] {
        let database = postgres.database().await?;
        let ledger = connect(database.url()).await?;
        let client = Client::new(ledger.clone());
        drain::fill(&ledger, JOBS, |job| job.limit("mail").limit_key("large")).await?;
        let mut workers = Vec::new();
        for _ in 0..8 {
            workers.push(counting_worker(&connect(database.url()).await?, source.clone()).0);
        }
        let measure = async {
            let limit = Limit::new().rate(50, SECOND).burst(10);
            client.set_limit("mail", limit).await?;
            sleep(24 * SECOND).await;
            let sql = "select count(*) from worker.jobs where started_at between now() - interval '21 s' and now() - interval '1 s'";
            let starts: i64 = sqlx::query_scalar(sql).fetch_one(ledger.pool()).await?;
            figures.add(
                format!("{name}: 50 a second over 8 workers"),
                starts as f64 / 10.0,
                "% used",
            );

            let (mut turns, mut changes) = (Vec::new(), Vec::new());
            for n in 0..10 {
                let job = || {
                    JobRequest::new(Nothing { n })
                        .limit("mail")
                        .limit_key(n.to_string())
                };
                turns.push(wait_of(&client, job()).await?);
                client
                    .set_limit("mail", Limit::new().rate(1, 3600 * SECOND))
                    .await?;
                sleep(SECOND + Duration::from_millis(n * 97)).await;
                client.set_limit("mail", limit).await?;
                changes.push(wait_of(&client, job()).await?);
            }
            let worst = |waits: Vec<f64>| waits.into_iter().fold(0.0, f64::max);
            figures.add(
                format!("{name}: one key's job beside another's 100,000, worst of ten"),
                worst(turns),
                "ms",
            );
            figures.add(
                format!("{name}: a changed limit is in force, worst of ten"),
                worst(changes),
                "ms",
            );
            Ok(())
        };
        beside(workers, measure).await?;
    }
    Ok(())
}

/// From its enqueue to its start, in milliseconds.
async fn wait_of(client: &Client, job: JobRequest) -> Result<f64> {
    let id = client.enqueue(job).await?.id;
    client.output::<Nothing>(id).await?;
    let job = client.status(id).await?.context("the job is gone")?;
    let started = job.started_at.context("it never started")?;
    Ok(started.duration_since(job.created_at)?.as_secs_f64() * 1e3)
}

/// A million jobs wait behind a limit of one a second, over 100,000 keys.
pub async fn held(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let (plain, database) = (postgres.database().await?, postgres.database().await?);
    let (plain, ledger) = (connect(plain.url()).await?, connect(database.url()).await?);
    let client = Client::new(ledger.clone());
    client
        .set_limit("mail", Limit::new().rate(1, SECOND))
        .await?;
    let mut key = 0;
    let with_key = |job: JobRequest| {
        key = (key + 1) % 100_000;
        job.limit("mail").limit_key(key.to_string())
    };
    drain::fill(&ledger, 10 * JOBS, with_key).await?;

    let worker = Worker::new(ledger.clone()).queue("default", Source::postgres());
    let monitor = worker.monitor();
    let slow = async |_: Nothing, _: Context| {
        sleep(5 * SECOND).await;
        Ok(())
    };
    let at_rest = async {
        let began = Instant::now();
        until(async || Ok(monitor.running_here() > 0)).await?;
        figures.add(
            "The first start, of a million new jobs over 100,000 keys",
            began.elapsed().as_secs_f64(),
            "s",
        );
        sleep(SORTING).await;
        sqlx::query("vacuum analyze").execute(ledger.pool()).await?;
        let share = idle::share_of_a_core(ledger.pool()).await?;
        figures.add(
            "What they and a worker cost Postgres, at 1 a second",
            share,
            "% of a core",
        );
        let desired = monitor
            .backlog("default")
            .await?
            .desired_workers(NonZeroU32::MIN, DEFAULT_DRAIN);
        figures.add("Desired for them, at 5 s each", desired as f64, "slots");
        Ok(())
    };
    beside([worker.handle(slow)], at_rest).await?;

    let mut shares = Vec::new();
    for _ in 0..5 {
        shares.push(100.0 * plain_rate(&ledger).await? / plain_rate(&plain).await?);
    }
    figures.add(
        "Other jobs drain beside them at",
        median(shares),
        "% of their speed",
    );
    Ok(())
}

/// The few limited jobs that start meanwhile count among the 100,000.
async fn plain_rate(ledger: &PgLedger) -> Result<f64> {
    drain::fill(ledger, JOBS, |job| job).await?;
    drain::drain(ledger, JOBS).await
}

/// How many messages in SQS start ahead of a new job of a higher priority.
pub async fn overtake(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let (database, queue) = (
        postgres.database().await?,
        worker_localstack::queue().await?,
    );
    let ledger = connect(database.url()).await?;
    let source = || SqsQueue::new(&queue.sdk_config(), queue.url());
    drain::fill(&ledger, JOBS, |job| job).await?;
    let relay = worker_core::Relay::new(ledger.clone()).queue("default", source());
    let broker = source().open().await.map_err(anyhow::Error::from_boxed)?;
    let depth = async || broker.depth().await.map_err(anyhow::Error::from_boxed);
    let mut sent = Ok(());
    relay
        .run_until(async { sent = until(async || Ok(depth().await?.visible >= JOBS)).await })
        .await?;
    sent?;

    let (worker, starts) = counting_worker(&connect(database.url()).await?, source().into());
    let overtaken = async {
        let (client, mut most) = (Client::new(ledger.clone()), 0);
        for n in 0..10 {
            reached(&starts, starts.load(SeqCst) + 3).await;
            let id = client
                .enqueue(JobRequest::new(Nothing { n }).priority(5))
                .await?
                .id;
            let now = sqlx::query_scalar::<_, String>("select clock_timestamp()::text");
            let committed_at = now.fetch_one(ledger.pool()).await?;
            client.output::<Nothing>(id).await?;
            let sql = "select count(*) from worker.jobs
                       where started_at > $2::timestamptz and started_at < (select started_at from worker.jobs where id = $1::uuid)";
            let ahead = sqlx::query_scalar::<_, i64>(sql)
                .bind(id.to_string())
                .bind(committed_at);
            most = ahead.fetch_one(ledger.pool()).await?.max(most);
        }
        Ok(most as f64)
    };
    let overtaken = beside([worker.concurrency(1)], overtaken).await?;
    figures.add(
        "Of 100,000 messages in SQS, those that start ahead of a new priority 5, worst of ten",
        overtaken,
        "jobs",
    );
    Ok(())
}
