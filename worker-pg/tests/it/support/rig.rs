//! One test's database, queue and client.

use std::cell::RefCell;

use anyhow::Context as _;
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
use test_harness::PgProxy;
use worker_core::testing::MemoryBroker;
use worker_localstack::{Database, Queue};

use super::*;

pub struct Rig {
    pub client: Client,
    pub ledger: PgLedger,
    pub pool: PgPool,
    pub(super) setup: Setup,
    pub sqs: Option<Sqs>,
    pub(super) memory: Option<MemoryBroker>,
    pub(super) proxies: RefCell<Vec<PgProxy>>,
    pub(super) started: RefCell<Vec<Started>>,
    pub database: Database,
}

impl test_harness::Rig for Rig {
    type Variant = Setup;

    async fn new(setup: Setup) -> Result<Self> {
        Rig::new(setup).await
    }

    async fn finish(&self) -> Result {
        self.stop_workers().await
    }
}

impl Rig {
    pub async fn new(setup: Setup) -> Result<Self> {
        let sqs = match setup {
            Setup::Sqs => Some(Sqs::create(Queue::builder()).await?),
            Setup::Fifo => Some(Sqs::create(Queue::builder().fifo()).await?),
            _ => None,
        };
        let database = test_harness::migrated_database().await?;
        let pool = PgPoolOptions::new()
            .max_connections(6)
            .connect(database.url())
            .await?;
        // No unique constraint, so that a job that takes effect twice shows.
        sqlx::query("create table effect (n integer not null)")
            .execute(&pool)
            .await?;
        let ledger = PgLedger::builder().with_pool(pool.clone()).await?;
        let client = Client::new(ledger.clone());
        Ok(Self {
            client,
            ledger,
            pool,
            setup,
            sqs,
            memory: setup.memory(),
            proxies: RefCell::default(),
            started: RefCell::default(),
            database,
        })
    }

    pub async fn enqueue(&self, job: impl Into<JobRequest>) -> Result<JobId> {
        Ok(self.client.enqueue(job).await?.id)
    }

    pub async fn enqueue_all(
        &self,
        jobs: impl IntoIterator<Item = impl Into<JobRequest>>,
    ) -> Result<Vec<JobId>> {
        let answers = self.client.enqueue_many(jobs).await?;
        answers.into_iter().map(|answer| Ok(answer?.id)).collect()
    }

    pub async fn status(&self, id: JobId) -> Result<JobStatus> {
        self.client.status(id).await?.context("no such job")
    }

    pub async fn record(&self, id: JobId) -> Result<JobRecord> {
        self.client.record(id).await?.context("no such job")
    }

    /// Waits until the job's status passes `test`.
    pub async fn status_where(
        &self,
        id: JobId,
        test: impl Fn(&JobStatus) -> bool,
    ) -> Result<JobStatus> {
        eventually(async || self.status(id).await, test).await
    }

    /// Waits until the job is in `state`, and gives up at once if it ends in another.
    pub async fn reaches(&self, id: JobId, state: JobState) -> Result<JobStatus> {
        let status = self.status_where(id, |job| job.state == state || job.state.is_finished());
        let status = status.await?;
        anyhow::ensure!(status.state == state, "expected {state}, found {status:#?}");
        Ok(status)
    }

    pub async fn succeeds(&self, id: JobId) -> Result<JobStatus> {
        self.reaches(id, JobState::Succeeded).await
    }

    pub async fn fails(&self, id: JobId) -> Result<JobStatus> {
        self.reaches(id, JobState::Failed).await
    }

    /// Waits until the job's `waiting_on` says this.
    pub async fn parks_on(&self, id: JobId, what: &str) -> Result<JobStatus> {
        let status = self.status_where(id, |job| {
            job.waiting_on.as_deref() == Some(what) || job.state.is_finished()
        });
        let status = status.await?;
        anyhow::ensure!(
            !status.state.is_finished(),
            "expected a wait on {what}, found {status:#?}"
        );
        Ok(status)
    }

    /// Waits until these tables of the ledger have no rows.
    pub async fn is_empty(&self, tables: &[&str]) -> Result {
        for table in tables {
            let count = async || {
                let count = sqlx::query_scalar(sqlx::AssertSqlSafe(format!(
                    "select count(*) from worker.{table}"
                )));
                Ok(count.fetch_one(&self.pool).await?)
            };
            eventually(count, |rows: &i64| *rows == 0)
                .await
                .with_context(|| format!("rows in {table}"))?;
        }
        Ok(())
    }

    /// How many rows of the `jobs` view meet an SQL condition.
    pub async fn count(&self, condition: &'static str) -> Result<i64> {
        let sql = format!("select count(*) from worker.jobs where {condition}");
        Ok(sqlx::query_scalar(sqlx::AssertSqlSafe(sql))
            .fetch_one(&self.pool)
            .await?)
    }

    pub async fn count_reaches(&self, condition: &'static str, count: i64) -> Result {
        let reached = eventually(
            async || self.count(condition).await,
            |found| *found == count,
        );
        reached
            .await
            .with_context(|| format!("waiting for {count} jobs where {condition}"))?;
        Ok(())
    }

    pub async fn succeeded(&self, count: i64) -> Result {
        self.count_reaches("state = 'succeeded'", count).await
    }

    /// The jobs that meet an SQL condition, oldest first.
    pub async fn records(&self, condition: &'static str) -> Result<Vec<JobRecord>> {
        let sql = format!("select id::text from worker.jobs where {condition} order by id");
        let ids = sqlx::query_scalar::<_, String>(sqlx::AssertSqlSafe(sql));
        let mut records = Vec::new();
        for id in ids.fetch_all(&self.pool).await? {
            records.push(self.record(id.parse()?).await?);
        }
        Ok(records)
    }

    /// What handlers have committed with [`write_effect`], sorted.
    pub async fn effects(&self) -> Result<Vec<i32>> {
        Ok(sqlx::query_scalar("select n from effect order by n")
            .fetch_all(&self.pool)
            .await?)
    }
}
