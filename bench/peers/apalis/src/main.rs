//! The `apalis-postgres` crate, with large fetches and `LISTEN`.

use std::{ops::Range, time::Duration};

use anyhow::Result;
use apalis::prelude::*;
use apalis_postgres::{Config, PostgresStorage};
use bench_contestant::{Contestant, Spec, handle};
use sqlx::{PgPool, postgres::PgPoolOptions};

struct Apalis {
    pool: PgPool,
}

impl Apalis {
    fn storage(&self, config: Config) -> PostgresStorage<u32> {
        PostgresStorage::new(&self.pool).with_config(config)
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
        Ok(self.storage(Config::default()).push(n).await?)
    }

    async fn enqueue_many(&self, jobs: Range<u32>) -> Result<()> {
        let mut storage = self.storage(Config::default());
        Ok(storage.push_bulk(jobs.collect()).await?)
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
        let count = sqlx::query_scalar("select count(*) from apalis.jobs where status <> 'Done'");
        let count: i64 = count.fetch_one(&self.pool).await?;
        Ok(count.try_into()?)
    }
}

async fn run(n: u32) -> Result<(), BoxDynError> {
    handle(n).await;
    Ok(())
}

fn main() -> Result<()> {
    bench_contestant::main::<Apalis>()
}
