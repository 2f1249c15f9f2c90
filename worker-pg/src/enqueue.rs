//! Writes new jobs, in a transaction of ours or of the caller's.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use sqlx::types::Json;
use sqlx::{Connection, PgConnection};
use uuid::Uuid;
use worker_core::ledger::{Answer, Batch, Entry, ErrorKind, NewJob};
use worker_core::{Client, Enqueued, Error, JobId, JobRequest};

use crate::error::{CALLER_WAIT, within};
use crate::isolation::BEGIN;
use crate::{PgLedger, lock};

pub(crate) const WAITING: &str =
    "select n, existing, conflict from {schema}.enqueue($1, $2, $3, $4, $5, $6)";
pub(crate) const IMPATIENT: &str =
    "select n, existing, conflict from {schema}.try_enqueue($1, $2, $3, $4, $5, $6)";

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
        let mut entries = write_chunks(ledger, tx, batch.jobs()).await?;
        crate::repeats::find_in(ledger, tx, batch.jobs(), &mut entries).await?;
        ledger.0.enqueued.send_replace(());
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
    let mut connection = within(CALLER_WAIT, ledger.0.pool.acquire()).await?;
    let mut tries = 0;
    let entries = loop {
        let written = async {
            if chunk_len(jobs) == jobs.len() {
                let write =
                    async |connection: &mut _| write(ledger, connection, WAITING, jobs).await;
                let isolation = &ledger.0.pool.isolation;
                return within(CALLER_WAIT, isolation.run(&mut connection, BEGIN, write)).await;
            }
            let mut tx = within(CALLER_WAIT, connection.begin_with(BEGIN)).await?;
            let entries = write_chunks(ledger, &mut tx, jobs).await?;
            within(CALLER_WAIT, tx.commit()).await.map(|()| entries)
        };
        tries += 1;
        match written.await {
            // Keys are sorted within a chunk only, so two large batches can deadlock.
            Err(error) if error.kind == ErrorKind::Contended && tries < 5 => {}
            written => break written.inspect_err(|_| connection.close_on_drop())?,
        }
    };
    ledger.0.enqueued.send_replace(());
    Ok(entries)
}

async fn write_chunks(
    ledger: &PgLedger,
    connection: &mut PgConnection,
    mut jobs: &[NewJob],
) -> Answer<Vec<Entry>> {
    let mut entries = Vec::with_capacity(jobs.len());
    while !jobs.is_empty() {
        let chunk;
        (chunk, jobs) = jobs.split_at(chunk_len(jobs));
        entries.extend(within(CALLER_WAIT, write(ledger, connection, WAITING, chunk)).await?);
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

/// One statement, [`WAITING`] or [`IMPATIENT`].
pub(crate) async fn write(
    ledger: &PgLedger,
    connection: &mut PgConnection,
    statement: &'static str,
    jobs: &[NewJob],
) -> sqlx::Result<Vec<Entry>> {
    let call = sqlx::query_as::<_, (i64, Uuid, bool)>(ledger.0.schema.sql(statement));
    // Jobs with the same options go as the first one, and arrays of what differs.
    let alike = jobs.len() > 1 && jobs.iter().all(|job| job.options == jobs[0].options);
    let copies = alike.then_some(jobs);
    let yielded = call
        .bind(Json(if alike { &jobs[..1] } else { jobs }))
        .bind(ledger.0.announcer.queues_to_announce(jobs))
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

/// Decides when an enqueue notifies listeners. A NOTIFY takes a lock that makes commits queue up,
/// so only the first of a burst does, and workers look again by themselves for the rest.
#[derive(Default)]
pub(crate) struct Announcer(Mutex<HashMap<String, Instant>>);

impl Announcer {
    const QUIET_FOR: Duration = Duration::from_millis(5);

    fn queues_to_announce<'a>(&self, jobs: &'a [NewJob]) -> Vec<&'a str> {
        let now = Instant::now();
        let mut announced = lock(&self.0);
        announced.retain(|_, at| now - *at < Self::QUIET_FOR);
        let mut queues = Vec::new();
        let options = jobs.iter().map(|job| &job.options);
        for job in options.filter(|job| job.message_body.is_none()) {
            if !announced.contains_key(&job.queue) {
                announced.insert(job.queue.clone(), now);
                queues.push(job.queue.as_str());
            }
        }
        queues
    }
}
