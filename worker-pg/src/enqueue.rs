//! Writes new jobs, in a transaction of ours or of the caller's.

use std::any::Any;

use async_trait::async_trait;
use sqlx::types::Json;
use sqlx::{Connection, PgConnection};
use uuid::Uuid;
use worker_core::ledger::{Answer, Batch, Entry, ErrorKind, NewJob};
use worker_core::{Client, Enqueued, Error, JobId, JobRequest};

use crate::error::{CALLER_WAIT, within};
use crate::isolation::BEGIN;
use crate::locked_keys::{self, Delay};
use crate::{PgLedger, announce};

/// Whose transaction a statement runs in.
#[derive(Clone, Copy)]
pub(crate) enum Whose {
    /// It fails as `Contended` if an open transaction has a key locked, and notifies listeners itself.
    Ours,
    /// It waits for such a key, and leaves notifying until after the commit.
    Callers,
}

const IN_OURS: &str =
    "select n, existing, conflict from {schema}.try_enqueue($1, $2, $3, $4, $5, $6)";
/// The row with no job has the transaction's id.
const IN_CALLERS: &str =
    "select n, existing, conflict from {schema}.enqueue($1, $2, $3, $4, $5, $6)
    union all select pg_current_xact_id()::text::bigint, null, false";

// What one statement carries.
const CHUNK_JOBS: usize = 2_000;
const CHUNK_BYTES: usize = 8 * 1024 * 1024;

/// Enqueues inside your own transaction: the job runs if that commits, and never if it rolls back.
///
/// ```no_run
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Welcome { user: i64 }
/// # impl worker_core::Job for Welcome { const KIND: &'static str = "welcome"; type Output = (); }
/// # async fn run(pool: sqlx::PgPool, client: worker_core::Client) -> Result<(), worker_core::BoxError> {
/// use worker_pg::ClientExt;
///
/// let mut tx = pool.begin().await?;
/// let user = sqlx::query_scalar("insert into users default values returning id").fetch_one(&mut *tx).await?;
/// client.enqueue_in(&mut tx, Welcome { user }).await?;
/// tx.commit().await?;
/// # Ok(()) }
/// ```
///
/// The transaction must be in the ledger's database. Until it ends, others who enqueue the same key
/// wait for it. A refusal, such as a key conflict, leaves it usable.
///
/// No `NOTIFY` is sent in it, so it commits as fast as any other, and can be prepared. A background
/// task wakes the workers after the commit. If the process exits first, they find the job within a second.
#[async_trait]
pub trait ClientExt: sealed::Sealed {
    /// Like [`Client::enqueue`], in `tx`.
    async fn enqueue_in(
        &self,
        tx: &mut PgConnection,
        job: impl Into<JobRequest> + Send,
    ) -> Result<Enqueued, Error>;

    /// Like [`Client::enqueue_many`], in `tx`.
    async fn enqueue_many_in(
        &self,
        tx: &mut PgConnection,
        jobs: impl IntoIterator<Item = impl Into<JobRequest>> + Send,
    ) -> Result<Vec<Result<Enqueued, Error>>, Error>;
}

pub(crate) mod sealed {
    pub trait Sealed {}
    impl Sealed for worker_core::Client {}
    impl Sealed for worker_core::Context {}
    impl<J> Sealed for worker_core::Batch<J> {}
}

#[async_trait]
impl ClientExt for Client {
    async fn enqueue_in(
        &self,
        tx: &mut PgConnection,
        job: impl Into<JobRequest> + Send,
    ) -> Result<Enqueued, Error> {
        self.enqueue_many_in(tx, [job])
            .await?
            .pop()
            .unwrap_or_else(|| Err(no_answer()))
    }

    async fn enqueue_many_in(
        &self,
        tx: &mut PgConnection,
        jobs: impl IntoIterator<Item = impl Into<JobRequest>> + Send,
    ) -> Result<Vec<Result<Enqueued, Error>>, Error> {
        let ledger = (self.ledger() as &dyn Any).downcast_ref::<PgLedger>();
        let ledger =
            ledger.ok_or_else(|| Error::invalid("client", "it was not made from a `PgLedger`"))?;
        let batch = Batch::prepare(jobs);
        ledger.usable().await?;
        let mut entries = write_chunks(ledger, tx, Whose::Callers, batch.jobs()).await?;
        crate::repeats::find_in(ledger, tx, batch.jobs(), &mut entries).await?;
        Ok(batch.answers(entries))
    }
}

pub(crate) fn no_answer() -> Error {
    worker_core::LedgerError::new(
        ErrorKind::Unreachable,
        "the enqueue ended without an answer",
    )
    .into()
}

/// Stores all of `jobs` or none, through the pool.
pub(crate) async fn commit(ledger: &PgLedger, jobs: &[NewJob]) -> Answer<Vec<Entry>> {
    let mut delay = Delay::default();
    loop {
        locked_keys::wait(ledger, jobs, &mut delay).await?;
        let write = async |connection: &mut PgConnection| {
            // Another caller may have found a key locked while this one waited for a connection.
            if ledger.0.locked_keys.first_of(jobs).is_some() {
                return Ok(None);
            }
            match write_all(ledger, connection, jobs).await {
                Err(error) if error.kind == ErrorKind::Contended && !delay.is_too_long() => {
                    locked_keys::find(ledger, connection, jobs, 1).await?;
                    Ok(None)
                }
                written => written.map(Some),
            }
        };
        if let Some(entries) = ledger.0.pool.with(write).await? {
            ledger.wake(jobs.iter().map(|job| &job.options.queue));
            return Ok(entries);
        }
    }
}

async fn write_all(
    ledger: &PgLedger,
    connection: &mut PgConnection,
    jobs: &[NewJob],
) -> Answer<Vec<Entry>> {
    if chunk_len(jobs) == jobs.len() {
        let write = async |connection: &mut _| write(ledger, connection, Whose::Ours, jobs).await;
        let isolation = &ledger.0.pool.isolation;
        return within(CALLER_WAIT, isolation.run(connection, BEGIN, write)).await;
    }
    let mut tx = within(CALLER_WAIT, connection.begin_with(BEGIN)).await?;
    let entries = write_chunks(ledger, &mut tx, Whose::Ours, jobs).await?;
    within(CALLER_WAIT, tx.commit()).await.map(|()| entries)
}

async fn write_chunks(
    ledger: &PgLedger,
    connection: &mut PgConnection,
    whose: Whose,
    mut jobs: &[NewJob],
) -> Answer<Vec<Entry>> {
    let mut entries = Vec::with_capacity(jobs.len());
    while !jobs.is_empty() {
        let chunk;
        (chunk, jobs) = jobs.split_at(chunk_len(jobs));
        entries.extend(within(CALLER_WAIT, write(ledger, connection, whose, chunk)).await?);
    }
    Ok(entries)
}

/// How many of `jobs` fit in one statement: at least one, if there is any.
pub(crate) fn chunk_len<'a>(jobs: impl IntoIterator<Item = &'a NewJob>) -> usize {
    let mut bytes = 0;
    let fits = |job: &&NewJob| {
        let room = bytes < CHUNK_BYTES;
        bytes += job.bytes();
        room
    };
    jobs.into_iter().take(CHUNK_JOBS).take_while(fits).count()
}

/// One statement.
pub(crate) async fn write(
    ledger: &PgLedger,
    connection: &mut PgConnection,
    whose: Whose,
    jobs: &[NewJob],
) -> sqlx::Result<Vec<Entry>> {
    let (statement, notify) = match whose {
        Whose::Ours => (IN_OURS, ledger.0.announcer.queues_to_announce(jobs)),
        Whose::Callers => (IN_CALLERS, Vec::new()),
    };
    let call = sqlx::query_as::<_, (i64, Option<Uuid>, bool)>(ledger.0.schema.sql(statement));
    // Jobs with the same options go as the first one, and arrays of what differs.
    let alike = jobs.len() > 1 && jobs.iter().all(|job| job.options == jobs[0].options);
    let copies = alike.then_some(jobs);
    let yielded = call
        .bind(Json(if alike { &jobs[..1] } else { jobs }))
        .bind(notify)
        .bind(column(copies, |job| job.id.map(JobId::as_uuid)))
        .bind(column(copies, |job| job.payload.as_str()))
        .bind(column(copies, |job| job.key.as_deref()))
        .bind(column(copies, |job| job.fingerprint.as_deref()))
        .fetch_all(connection)
        .await?;
    let mut entries: Vec<_> = jobs
        .iter()
        .map(|job| Entry::New(job.id.unwrap_or(Uuid::nil().into())))
        .collect();
    for (n, existing, conflict) in yielded {
        let Some(existing) = existing else {
            announce::on_commit(ledger, n, jobs);
            continue;
        };
        if let Some(entry) = entries.get_mut(n as usize - 1) {
            *entry = if conflict {
                Entry::Conflict(existing.into())
            } else {
                Entry::Duplicate(existing.into())
            };
        }
    }
    Ok(entries)
}

fn column<'a, T>(jobs: Option<&'a [NewJob]>, field: impl Fn(&'a NewJob) -> T) -> Option<Vec<T>> {
    jobs.map(|jobs| jobs.iter().map(field).collect())
}
