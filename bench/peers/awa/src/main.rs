//! The `awa` crate, on its queue storage engine.

use std::ops::Range;

use anyhow::Result;
use awa::{Client, JobArgs, JobResult, QueueConfig, QueueStorage, QueueStorageConfig};
use bench_contestant::{Contestant, Payload, Spec};
use serde::{Deserialize, Serialize};
use sqlx::{PgPool, postgres::PgPoolOptions};

const QUEUE: &str = "default";

#[derive(Serialize, Deserialize, JobArgs)]
struct Job(Payload);

struct Awa {
    pool: PgPool,
    storage: QueueStorage,
}

impl Contestant for Awa {
    async fn connect(spec: &Spec) -> Result<Self> {
        let pool = PgPoolOptions::new()
            .max_connections(25)
            .test_before_acquire(false)
            .connect(&spec.database_url)
            .await?;
        awa::migrations::run(&pool).await?;
        // Jobs enqueued before this would go to the older, slower engine.
        let storage = QueueStorage::new(QueueStorageConfig::default())?;
        storage.install(&pool).await?;
        Ok(Self { pool, storage })
    }

    async fn enqueue(&self, n: u32) -> Result<()> {
        awa::insert(&self.pool, &Job(Payload::new(n))).await?;
        Ok(())
    }

    async fn enqueue_many(&self, jobs: Range<u32>) -> Result<()> {
        let jobs = jobs.map(|n| awa::model::insert::params(&Job(Payload::new(n))));
        let jobs = jobs.collect::<Result<Vec<_>, _>>()?;
        self.storage.enqueue_params_copy(&self.pool, &jobs).await?;
        Ok(())
    }

    async fn work(&self, slots: u32) -> Result<()> {
        let config = QueueConfig {
            max_workers: slots,
            ..QueueConfig::default()
        };
        let client = Client::builder(self.pool.clone())
            .queue(QUEUE, config)
            .register(|job: Job, _| async move {
                job.0.handle().await;
                Ok(JobResult::Completed)
            })
            .build()?;
        client.start().await?;
        std::future::pending().await
    }

    async fn unfinished(&self) -> Result<u64> {
        let counts = self.storage.queue_counts(&self.pool, QUEUE).await?;
        Ok((counts.available + counts.running).try_into()?)
    }

    async fn kept(&self) -> Result<u64> {
        // `queue_counts` has a count of finished jobs too, but it includes those that are gone.
        let count = sqlx::query_scalar("select count(*) from awa.terminal_jobs");
        let finished: i64 = count.fetch_one(&self.pool).await?;
        Ok(self.unfinished().await? + u64::try_from(finished)?)
    }
}

fn main() -> Result<()> {
    bench_contestant::main::<Awa>()
}
