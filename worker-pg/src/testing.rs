//! Tests your jobs on a real ledger. It needs the feature `testing`.
//!
//! [`worker_core::testing`] runs one handler with no database, and the crate `worker-localstack`
//! gives each test a database of its own.
//!
//! ```no_run
//! # #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
//! # struct Welcome { user: i64 }
//! # impl worker_core::Job for Welcome { const KIND: &'static str = "welcome"; type Output = (); }
//! # async fn run(ledger: worker_pg::PgLedger, worker: worker_core::Worker) -> Result<(), worker_core::Error> {
//! use worker_core::JobState;
//! use worker_pg::testing::{crash_once, drain, enqueued};
//!
//! assert_eq!(enqueued::<Welcome>(&ledger).await?, [Welcome { user: 7 }]);
//! let finished = drain(&ledger, crash_once(worker)).await?;
//! assert_eq!((finished[0].state, finished[0].attempt), (JobState::Succeeded, 2));
//! # Ok(()) }
//! ```

use std::time::Duration;

use sqlx::{Postgres, Transaction};
use uuid::Uuid;
use worker_core::ledger::Ledger;
use worker_core::testing::TestAttempt;
use worker_core::{Error, Job, JobStatus, Worker};

use crate::PgLedger;
use crate::error::{CALLER_WAIT, within};
use crate::tx::{AttemptTx, Open};

/// Makes `tx` the attempt's `ctx.tx()`. It needs your tables, but no ledger.
///
/// Nothing commits it: read the handler's writes through `attempt.context().tx()`, and they are
/// rolled back when the attempt is dropped.
///
/// # Errors
///
/// [`Error::TransactionInUse`] until the guard of an earlier transaction is dropped.
pub fn give_transaction<J: Job>(
    attempt: &TestAttempt<J>,
    tx: Transaction<'static, Postgres>,
) -> Result<(), Error> {
    let attempt = AttemptTx::of(attempt.context())?;
    *attempt
        .open
        .try_lock()
        .map_err(|_| Error::TransactionInUse)? = Some(Open::Given(tx));
    Ok(())
}

/// The jobs of type `J`, under any of its names, that wait in any queue. Delayed ones are included,
/// and the oldest is first.
pub async fn enqueued<J: Job>(ledger: &PgLedger) -> Result<Vec<J>, Error> {
    let sql = "select id from {schema}.job where kind = any($1) and fence is null order by created_at, id";
    let ids = sqlx::query_scalar::<_, Uuid>(ledger.0.schema.sql(sql))
        .bind([&[J::KIND], J::ALIASES].concat());
    let mut jobs = Vec::new();
    for id in within(CALLER_WAIT, ids.fetch_all(ledger.pool())).await? {
        jobs.extend(
            ledger
                .record(id.into())
                .await?
                .map(|record| record.job())
                .transpose()?,
        );
    }
    Ok(jobs)
}

/// Runs `worker` until its queues hold no job, and returns those that finished, in that order.
///
/// Whenever no job can run, time skips to the next that is due. So delays, backoffs and snoozes
/// take no time and keep their order. Schedules and timeouts stay on the real clock. A job that
/// snoozes or follows itself up for ever is never drained, so wrap this in a timeout.
///
/// # Errors
///
/// As [`Worker::run`]; and if a job cannot finish, because its queue is paused or the worker has no
/// handler that can read it. A job that fails is not an error: look at the states.
pub async fn drain(ledger: &PgLedger, worker: Worker) -> Result<Vec<JobStatus>, Error> {
    let now = sqlx::query_scalar::<_, String>("select to_json(clock_timestamp()) #>> '{}'");
    let began = within(CALLER_WAIT, now.fetch_one(ledger.pool())).await?;
    let (monitor, mut drained) = (worker.monitor(), None);
    let until_empty = async {
        // Why it did not start is the worker's to say.
        if monitor.started().await.is_err() {
            std::future::pending::<()>().await;
        }
        let queues = monitor.queues();
        drained = Some(
            skip_until_empty(ledger, &queues, &began)
                .await
                .map(|()| queues),
        );
    };
    worker.run_until(until_empty).await?;
    let queues = drained.unwrap_or_else(|| Err(Error::Engine("the engine has stopped".into())))?;

    let sql = "select id from {schema}.finished
               where queue = any($1) and finished_at >= $2::timestamptz order by finished_at, id";
    let ids = sqlx::query_scalar::<_, Uuid>(ledger.0.schema.sql(sql))
        .bind(queues)
        .bind(began);
    let mut finished = Vec::new();
    for id in within(CALLER_WAIT, ids.fetch_all(ledger.pool())).await? {
        finished.extend(ledger.status(id.into()).await?);
    }
    Ok(finished)
}

/// Makes `worker` lose each job's first attempt at the worst moment: after the handler has run to
/// its end, and before its outcome is recorded.
///
/// As in a real crash, the attempt is spent, `ctx.tx()` and follow-ups are undone, and checkpoints
/// and all other effects stay. Pass the worker to [`drain`], then check that nothing happened
/// twice. The job's errors, and the worker's hooks, show the crash as a panic.
pub fn crash_once(worker: Worker) -> Worker {
    worker.around_attempt(|ctx, attempt| async move {
        let ended = attempt.await;
        if ctx.attempt() == 1 {
            // Unlike `panic!`, this prints nothing.
            std::panic::resume_unwind(Box::new("a simulated crash"));
        }
        ended
    })
}

/// If nothing can run, brings every timer forward by what is left of the first. Returns whether any
/// job is left, whether time was skipped, and why a job cannot finish if one cannot.
const SKIP: &str = "
    with live as (
        select * from {schema}.job where queue = any($1)
    ), skip as (
        select min(at) - now() as span from (
            select at from {schema}.due where queue = any($1)
            union all select at from {schema}.group_wake where queue = any($1)
        ) timers
        having min(at) > now() and not exists (select from live where fence is not null)
    ), due as (
        update {schema}.due set at = at - span from skip where queue = any($1)
    ), wakes as (
        update {schema}.group_wake set at = at - span from skip where queue = any($1)
    ), members as (
        update {schema}.member set at = at - span from skip where queue = any($1)
    )
    select exists (select from live), exists (select from skip), coalesce(
        (select format('job %s cannot run: %s', id, errors -> -1 ->> 'message')
         from live where deferred_since is not null and fence is null and started_at >= $2::timestamptz
           -- A conflict sets `deferred_since` too, but records no error.
           and (errors -> -1 ->> 'at')::timestamptz >= deferred_since
         limit 1),
        (select format('queue %s is paused', name)
         from {schema}.queue where paused and name in (select queue from live) limit 1))";

async fn skip_until_empty(ledger: &PgLedger, queues: &[String], began: &str) -> Result<(), Error> {
    loop {
        let skip = sqlx::query_as(ledger.0.schema.sql(SKIP))
            .bind(queues)
            .bind(began);
        match within(CALLER_WAIT, skip.fetch_one(ledger.pool())).await? {
            (_, _, Some::<String>(stuck)) => return Err(Error::invalid("worker", stuck)),
            (false, ..) => return Ok(()),
            (true, true, _) => ledger.wake_all(),
            (true, false, _) => {}
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}
