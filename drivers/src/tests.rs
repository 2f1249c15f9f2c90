use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio::time::timeout;
use worker_localstack::Database;
use worker_pg::prelude::*;
use worker_pg::{Statement, sqlx};

use crate::Driver;

const HOUR: Duration = Duration::from_secs(3_600);
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Serialize, Deserialize)]
struct Task(i32);

impl Job for Task {
    const KIND: &'static str = "task";
    type Output = i32;
}

struct Rig {
    driver: Driver,
    database: Database,
    ledger: PgLedger,
    client: Client,
}

impl Rig {
    async fn new(driver: Driver) -> Result<Arc<Self>> {
        let database = worker_localstack::database().await?;
        let ledger = PgLedger::builder()
            .migrate(true)
            .connect(database.url())
            .await?;
        sqlx::query("create table effect (n integer)")
            .execute(ledger.pool())
            .await?;
        let client = Client::new(ledger.clone());
        Ok(Arc::new(Self {
            driver,
            database,
            ledger,
            client,
        }))
    }

    async fn write(&self, n: i32, statement: Statement, commits: bool) -> Result<()> {
        self.driver
            .write(self.database.url(), n, statement, commits)
            .await
    }

    async fn effects(&self) -> Result<Vec<i32>> {
        Ok(sqlx::query_scalar("select n from effect order by n")
            .fetch_all(self.ledger.pool())
            .await?)
    }

    async fn beside<T>(
        &self,
        handler: impl Handler<Task>,
        scene: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let (worker, mut ended) = (Worker::new(self.ledger.clone()), None);
        let worker = worker
            .queue("default", Source::postgres())
            .shutdown_grace(Duration::ZERO)
            .handle(handler);
        worker
            .run_until(async { ended = Some(timeout(PATIENCE, scene).await) })
            .await?;
        ended.expect("the worker stopped early")?
    }
}

async fn enqueues_with_every_option_and_a_rollback_leaves_nothing(rig: Arc<Rig>) -> Result<()> {
    let (client, at) = (&rig.client, SystemTime::now() + HOUR);
    let first = client.enqueue(Task(0)).await?.id;
    let every = |key: &str| {
        let job = JobRequest::new(Task(1))
            .key(key)
            .frees_key_at_end(true)
            .or_existing()
            .version(2)
            .queue("other");
        let job = job
            .retry_policy(RetryPolicy::attempts(3).backoff(HOUR, HOUR))
            .timeout(HOUR * 2)
            .at(at)
            .start_within(HOUR);
        let job = job
            .priority(4)
            .group(Group::new("group", 2))
            .limit("a")
            .limit_key("x")
            .also_limit("b", "y");
        job.after([first])
            .however_they_end()
            .tag("tag")
            .tenant("acme")
            .meta("request", "'; --")
            .on_failure(Task(2))
    };
    assert!(
        rig.write(1, client.enqueue_statement(every("theirs"))?, false)
            .await
            .is_err()
    );
    assert_eq!(
        (
            client.list(JobFilter::new()).await?.jobs.len(),
            rig.effects().await?
        ),
        (1, vec![])
    );

    rig.write(1, client.enqueue_statement(every("theirs"))?, true)
        .await?;
    client.enqueue(every("ours")).await?;
    let stored = "select count(*), count(distinct (queue, kind, payload, options, on_failure, not_before, waits, priority))
                  from worker.job join (select job as id, not_before, waits, priority from worker.line) l using (id) where key is not null";
    assert_eq!(
        sqlx::query_as::<_, (i64, i64)>(stored)
            .fetch_one(rig.ledger.pool())
            .await?,
        (2, 1)
    );

    let debounced = |n| {
        client.enqueue_statement(
            JobRequest::new(Task(n))
                .debounce(Debounce::new("key", HOUR))
                .delay(HOUR),
        )
    };
    rig.write(2, debounced(2)?, true).await?;
    rig.write(3, debounced(3)?, true).await?;
    let newest = client.list(JobFilter::new()).await?.jobs;
    assert_eq!(
        (
            newest.len(),
            client.record(newest[0].id).await?.unwrap().payload
        ),
        (4, "3".into())
    );
    Ok(())
}

async fn signals_and_cancels_only_if_it_commits(rig: Arc<Rig>) -> Result<()> {
    let client = &rig.client;
    let (signalled, cancelled) = (
        client.enqueue(Task(0)).await?.id,
        client.enqueue(Task(1)).await?.id,
    );
    assert!(
        rig.write(0, client.signal_statement(signalled, "go", &1)?, false)
            .await
            .is_err()
    );
    assert!(
        rig.write(0, client.cancel_statement(signalled)?, false)
            .await
            .is_err()
    );
    rig.write(1, client.signal_statement(signalled, "go", &2)?, true)
        .await?;
    rig.write(2, client.cancel_statement(cancelled)?, true)
        .await?;
    assert_eq!(
        client.status(cancelled).await?.unwrap().state,
        JobState::Cancelled
    );
    let waits = async |_: Task, ctx: Context| ctx.signal("go").await;
    assert_eq!(
        rig.beside(waits, async { Ok(client.output::<Task>(signalled).await?) })
            .await?,
        2
    );
    Ok(())
}

async fn commits_a_handlers_writes_with_its_step_and_its_success(rig: Arc<Rig>) -> Result<()> {
    let handler = async |Task(n): Task, ctx: Context, rig: Arc<Rig>| {
        let step = || async {
            rig.write(1, ctx.step_statement(&n)?, true).await?;
            Ok(n)
        };
        let output = ctx.step("step", step).await? + 1;
        rig.write(
            2,
            ctx.success_statement::<Task>(&output)?,
            ctx.attempt() > 1,
        )
        .await?;
        Ok(output)
    };
    let quick = RetryPolicy::attempts(2).backoff(Duration::ZERO, Duration::ZERO);
    let id = rig
        .client
        .enqueue(JobRequest::new(Task(6)).retry_policy(quick))
        .await?
        .id;
    let output = rig.beside(with_state(Arc::clone(&rig), handler), async {
        Ok(rig.client.output::<Task>(id).await?)
    });
    assert_eq!((output.await?, rig.effects().await?), (7, vec![1, 2]));
    Ok(())
}

async fn a_worker_that_lost_its_lease_commits_nothing(rig: Arc<Rig>) -> Result<()> {
    // The handler passes its statement out, as if its process had frozen just before running it.
    let (send, mut statements) = mpsc::unbounded_channel();
    let handler = async |_: Task, ctx: Context, send: mpsc::UnboundedSender<Statement>| {
        send.send(ctx.success_statement::<Task>(&1)?)?;
        std::future::pending().await
    };
    let id = rig.client.enqueue(Task(0)).await?.id;
    let scene = async {
        let stale = statements.recv().await.unwrap();
        sqlx::query("update worker.lease set lapsed = true, expires_at = now()")
            .execute(rig.ledger.pool())
            .await?;
        let fresh = statements.recv().await.unwrap();
        let refusal = format!("{:?}", rig.write(1, stale, true).await.unwrap_err());
        assert!(
            refusal.contains("has passed to another worker"),
            "{refusal}"
        );
        rig.write(2, fresh, true).await
    };
    rig.beside(with_state(send, handler), scene).await?;
    assert_eq!(
        (rig.client.output::<Task>(id).await?, rig.effects().await?),
        (1, vec![2])
    );
    Ok(())
}

macro_rules! on_each_driver {
    ($($test:ident),*) => {$(
        mod $test {
            on_each_driver!(@ $test: sea_orm SeaOrm, diesel Diesel, tokio_postgres TokioPostgres);
        }
    )*};
    (@ $test:ident: $($name:ident $driver:ident),*) => {$(
        #[tokio::test]
        async fn $name() -> anyhow::Result<()> {
            super::$test(super::Rig::new(crate::Driver::$driver).await?).await
        }
    )*};
}

on_each_driver!(
    enqueues_with_every_option_and_a_rollback_leaves_nothing,
    signals_and_cancels_only_if_it_commits,
    commits_a_handlers_writes_with_its_step_and_its_success,
    a_worker_that_lost_its_lease_commits_nothing
);
