//! The `riverqueue` crate, with the fetch timings of its own benchmark.

use std::{ops::Range, time::Duration};

use anyhow::Result;
use bench_contestant::{Contestant, Payload, Spec};
use riverqueue::{
    BoxError, Client, JobArgs, MaintenanceConfig, QUEUE_DEFAULT, QueueConfig, Retention,
    WorkContext, WorkOutcome, Workers, migrate::PostgresMigrator,
};
use serde::{Deserialize, Serialize};
use sqlx::{PgPool, postgres::PgPoolOptions};

const COOLDOWN: Duration = Duration::from_millis(2);
const POLL: Duration = Duration::from_millis(20);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Job(Payload);

impl JobArgs for Job {
    const KIND: &'static str = "job";
}

struct River {
    pool: PgPool,
    producer: Client,
    retention: Option<Duration>,
}

impl River {
    async fn count(&self, sql: &'static str) -> Result<u64> {
        let count: i64 = sqlx::query_scalar(sql).fetch_one(&self.pool).await?;
        Ok(count.try_into()?)
    }
}

impl Contestant for River {
    async fn connect(spec: &Spec) -> Result<Self> {
        let pool = PgPoolOptions::new()
            .max_connections(25)
            .test_before_acquire(false)
            .connect(&spec.database_url)
            .await?;
        PostgresMigrator::new(pool.clone()).migrate_up().await?;
        // A client notifies at most once in its cooldown, which by default would hide jobs until a poll.
        let producer = Client::builder(pool.clone()).fetch_cooldown(COOLDOWN);
        Ok(Self {
            producer: producer.build()?,
            pool,
            retention: spec.retention(),
        })
    }

    async fn enqueue(&self, n: u32) -> Result<()> {
        self.producer.insert(Job(Payload::new(n))).await?;
        Ok(())
    }

    async fn enqueue_many(&self, jobs: Range<u32>) -> Result<()> {
        let jobs: Vec<_> = jobs.map(|n| Job(Payload::new(n))).collect();
        self.producer.insert_many(jobs).await?;
        Ok(())
    }

    async fn work(&self, slots: u32) -> Result<()> {
        let mut workers = Workers::new();
        workers.add_fn(run)?;
        let mut maintenance = MaintenanceConfig::default();
        if let Some(retention) = self.retention {
            maintenance = maintenance
                .with_completed_job_retention(Retention::DeleteAfter(retention))
                .with_job_cleaner_interval(retention);
        }
        let queue = QueueConfig::new(slots as usize).with_fetch_poll_interval(POLL);
        let client = Client::builder(self.pool.clone())
            .fetch_cooldown(COOLDOWN)
            .maintenance(maintenance)
            .workers(workers)
            .queue(QUEUE_DEFAULT, queue)
            .build()?;
        Ok(client.start()?.wait().await?)
    }

    async fn unfinished(&self) -> Result<u64> {
        // The states are listed so that an index serves the count.
        let sql = "select count(*) from river_job
                   where state in ('available', 'pending', 'retryable', 'running', 'scheduled')";
        self.count(sql).await
    }

    async fn kept(&self) -> Result<u64> {
        self.count("select count(*) from river_job").await
    }
}

async fn run(_: WorkContext, job: riverqueue::Job<Job>) -> Result<WorkOutcome, BoxError> {
    job.args.0.handle().await;
    Ok(WorkOutcome::Complete)
}

fn main() -> Result<()> {
    bench_contestant::main::<River>()
}
