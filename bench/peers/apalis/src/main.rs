//! The `apalis-postgres` crate, with large fetches and `LISTEN`.

use std::{ops::Range, time::Duration};

use anyhow::Result;
use apalis::prelude::*;
use apalis_postgres::{Config, PostgresStorage};
use bench_contestant::{Contestant, Payload, Spec};
use sqlx::{PgPool, postgres::PgPoolOptions};

struct Apalis {
    pool: PgPool,
}

impl Apalis {
    fn storage(&self, config: Config) -> PostgresStorage<Payload> {
        PostgresStorage::new(&self.pool).with_config(config)
    }

    async fn count(&self, sql: &'static str) -> Result<u64> {
        let count: i64 = sqlx::query_scalar(sql).fetch_one(&self.pool).await?;
        Ok(count.try_into()?)
    }
}

impl Contestant for Apalis {
    async fn connect(spec: &Spec) -> Result<Self> {
        let pool = PgPoolOptions::new()
            .max_connections(25)
            .test_before_acquire(false)
            .connect(&spec.database_url)
            .await?;
        PostgresStorage::setup(&pool).await?;
        Ok(Self { pool })
    }

    async fn enqueue(&self, n: u32) -> Result<()> {
        Ok(self
            .storage(Config::default())
            .push(Payload::new(n))
            .await?)
    }

    async fn enqueue_many(&self, jobs: Range<u32>) -> Result<()> {
        let mut storage = self.storage(Config::default());
        Ok(storage.push_bulk(jobs.map(Payload::new).collect()).await?)
    }

    async fn work(&self, slots: u32) -> Result<()> {
        let config = Config::default().batch_size(slots as usize);
        let backend = self
            .storage(config.lock_tasks(false))
            .with_pubsub()
            .poll_with_strategy(Strategy::new().interval(Duration::from_millis(100)));
        let worker = WorkerBuilder::new("bench")
            .backend(backend)
            .concurrency(slots as usize)
            .build(run);
        Ok(worker.run().await?)
    }

    async fn unfinished(&self) -> Result<u64> {
        self.count("select count(*) from apalis.jobs where status <> 'Done'")
            .await
    }

    async fn kept(&self) -> Result<u64> {
        self.count("select count(*) from apalis.jobs").await
    }
}

async fn run(job: Payload) -> Result<(), BoxDynError> {
    job.handle().await;
    Ok(())
}

fn main() -> Result<()> {
    bench_contestant::main::<Apalis>()
}
