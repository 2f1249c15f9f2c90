//! The `graphile_worker` crate, with its local queue and batched completion.

use std::{ops::Range, time::Duration};

use anyhow::Result;
use bench_contestant::{Contestant, Payload, Spec};
use graphile_worker::{
    IntoTaskHandlerResult, JobSpec, LocalQueueConfig, TaskHandler, WorkerContext, WorkerOptions,
    WorkerUtils,
};
use serde::{Deserialize, Serialize};
use sqlx::{PgPool, postgres::PgPoolOptions};

const CONCURRENCY: u32 = 24;

#[derive(Clone, Serialize, Deserialize)]
struct Job(Payload);

impl TaskHandler for Job {
    const IDENTIFIER: &'static str = "job";

    async fn run(self, _: WorkerContext) -> impl IntoTaskHandlerResult {
        self.0.handle().await;
    }
}

struct Graphile {
    pool: PgPool,
    utils: WorkerUtils,
}

impl Contestant for Graphile {
    async fn connect(spec: &Spec) -> Result<Self> {
        let pool = PgPoolOptions::new()
            .max_connections(CONCURRENCY + 1)
            .test_before_acquire(false)
            .connect(&spec.database_url)
            .await?;
        // Building a worker runs the migrations and registers the job.
        let options = WorkerOptions::default().pg_pool(pool.clone());
        let options = options.listen_os_shutdown_signals(false);
        let utils = options.define_job::<Job>().init().await?.create_utils();
        Ok(Self { pool, utils })
    }

    async fn enqueue(&self, n: u32) -> Result<()> {
        self.utils
            .add_job(Job(Payload::new(n)), JobSpec::default())
            .await?;
        Ok(())
    }

    async fn enqueue_many(&self, jobs: Range<u32>) -> Result<()> {
        let spec = JobSpec::default();
        let jobs: Vec<_> = jobs.map(|n| (Job(Payload::new(n)), &spec)).collect();
        self.utils.add_jobs(&jobs).await?;
        Ok(())
    }

    async fn work(&self, slots: u32) -> Result<()> {
        let local_queue = LocalQueueConfig::default().with_size((slots - CONCURRENCY) as usize);
        let worker = WorkerOptions::default()
            .pg_pool(self.pool.clone())
            .listen_os_shutdown_signals(false)
            .concurrency(CONCURRENCY as usize)
            .local_queue(local_queue)
            .complete_job_batch_delay(Duration::from_millis(5))
            .define_job::<Job>()
            .init()
            .await?;
        Ok(worker.run().await?)
    }

    async fn unfinished(&self) -> Result<u64> {
        let count = sqlx::query_scalar("select count(*) from graphile_worker._private_jobs");
        let count: i64 = count.fetch_one(&self.pool).await?;
        Ok(count.try_into()?)
    }
}

fn main() -> Result<()> {
    bench_contestant::main::<Graphile>()
}
