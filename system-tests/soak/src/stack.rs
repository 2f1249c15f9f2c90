//! The servers that a soak runs on.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};
use aws_sdk_sqs::types::QueueAttributeName;
use sqlx::postgres::PgPoolOptions;
use sqlx::{AssertSqlSafe, PgPool};
use system_tests::{SqsProxy, Start, internals};
use test_harness::ServerClock;
use worker_core::{Client, DEFAULT_QUEUE};
use worker_localstack::{Database, Postgres, Queue};
use worker_pg::PgLedger;

use crate::evidence::{Effect, Park, live_rows};
use crate::login::Login;
use crate::options::{Options, Source};
use crate::task::{FIFO_QUEUE, LIMIT, OUTSIDE_QUEUE, PAUSED_QUEUE, limit};
use crate::worker;

pub struct Stack {
    pub client: Client,
    pub pool: PgPool,
    pub sqs: Option<Sqs>,
    pub database: Database,
    /// Private, with `fsync` on, for it is crashed.
    pub postgres: Postgres,
    pub clock: ServerClock,
    pub login: Login,
}

pub struct Sqs {
    /// Goes straight to LocalStack. Workers go by the proxy.
    pub client: aws_sdk_sqs::Client,
    pub proxy: SqsProxy,
    pub default: Queue,
    pub paused: Queue,
    pub outside: Queue,
    pub fifo: Queue,
}

impl Stack {
    pub async fn start(options: &Options) -> Result<Self> {
        let clock = ServerClock::new().await?;
        let postgres = Postgres::builder()
            .setting("max_connections", "200")
            .setting("superuser_reserved_connections", "50");
        let postgres = clock.drive(postgres).start().await?;
        let database = postgres.database().await?;
        let pool = PgPoolOptions::new()
            .max_connections(worker::POOL)
            // The pool waits up to a fifth of this between tries, and producers would sleep on
            // long after a crash.
            .acquire_timeout(Duration::from_secs(5))
            .connect(database.url())
            .await?;
        let ledger = PgLedger::builder()
            .migrate(true)
            .with_pool(pool.clone())
            .await?;
        let true_time = AssertSqlSafe(clock.true_time_sql());
        sqlx::raw_sql(true_time).execute(&pool).await?;
        Start::log(&pool).await?;
        for sql in [
            // It reads a file, which the workers' role may not.
            "alter function true_time security definer",
            Effect::TABLE,
            worker::TABLES,
            Park::TABLE,
            internals::LOG_PARKS,
        ] {
            sqlx::raw_sql(sql).execute(&pool).await?;
        }
        let client = Client::new(ledger);
        client.declare_limit(LIMIT, limit()).await?;
        if let Some(file) = &options.alter_ledger {
            let sql = std::fs::read_to_string(file)
                .with_context(|| format!("cannot read {}", file.display()))?;
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&pool).await?;
        }
        let sqs = match options.source {
            Source::Sqs => Some(Sqs::start().await?),
            Source::Postgres => None,
        };
        Ok(Self {
            login: Login::create(&pool).await?,
            client,
            pool,
            sqs,
            database,
            postgres,
            clock,
        })
    }

    /// Messages, and rows of live jobs. It tells when to stop waiting, and what was left behind.
    pub async fn outstanding(&self) -> Result<BTreeMap<&'static str, i64>> {
        // Messages first: one that leaves SQS is in the ledger by then.
        let messages = match &self.sqs {
            Some(sqs) => Some(("SQS", sqs.messages().await?)),
            None => None,
        };
        let mut outstanding = live_rows(&self.pool).await?;
        outstanding.extend(messages);
        Ok(outstanding)
    }

    /// Jobs that wait for their first attempt.
    pub async fn unstarted(&self) -> Result<i64> {
        let jobs = sqlx::query_scalar(internals::COUNT_UNSTARTED);
        Ok(jobs.fetch_one(&self.pool).await?)
    }

    pub async fn effects(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("select count(*) from effect")
            .fetch_one(&self.pool)
            .await?)
    }
}

impl Sqs {
    async fn start() -> Result<Self> {
        let default = worker_localstack::queue().await?;
        Ok(Self {
            client: default.client(),
            proxy: SqsProxy::start(default.endpoint()).await?,
            default,
            paused: worker_localstack::queue().await?,
            outside: worker_localstack::queue().await?,
            fifo: Queue::builder().fifo().create().await?,
        })
    }

    fn queues(&self) -> [(&'static str, &Queue); 4] {
        [
            (DEFAULT_QUEUE, &self.default),
            (PAUSED_QUEUE, &self.paused),
            (OUTSIDE_QUEUE, &self.outside),
            (FIFO_QUEUE, &self.fifo),
        ]
    }

    pub fn for_workers(&self) -> worker::Sqs {
        let queues = self
            .queues()
            .map(|(name, queue)| (name.into(), queue.url().into()));
        worker::Sqs {
            endpoint: self.proxy.endpoint().into(),
            queues: queues.into(),
        }
    }

    async fn messages(&self) -> Result<i64> {
        let mut messages = 0;
        for (_, queue) in self.queues() {
            let counts = self
                .client
                .get_queue_attributes()
                .queue_url(queue.url())
                .attribute_names(QueueAttributeName::ApproximateNumberOfMessages)
                .attribute_names(QueueAttributeName::ApproximateNumberOfMessagesNotVisible);
            for count in counts.send().await?.attributes.unwrap_or_default().values() {
                messages += count.parse::<i64>()?;
            }
        }
        Ok(messages)
    }
}
