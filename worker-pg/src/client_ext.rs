//! A client's writes, inside the caller's own transaction.

use std::any::Any;
use std::time::SystemTime;

use async_trait::async_trait;
use serde::Serialize;
use sqlx::PgConnection;
use worker_core::ledger::{Batch, Change};
use worker_core::{Client, Enqueued, Error, JobRef, JobRequest};

use crate::enqueue::{Whose, no_answer};
use crate::error::{CALLER_WAIT, within};
use crate::{PgLedger, change};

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

    /// Like [`Client::reschedule`], in `tx`. The job cannot start until that ends.
    async fn reschedule_in(
        &self,
        tx: &mut PgConnection,
        job: impl Into<JobRef> + Send,
        time: SystemTime,
    ) -> Result<(), Error>;

    /// Like [`Client::signal`], in `tx`.
    async fn signal_in(
        &self,
        tx: &mut PgConnection,
        job: impl Into<JobRef> + Send,
        name: &str,
        payload: &(impl Serialize + Sync),
    ) -> Result<bool, Error>;

    /// Like [`Client::signal_once`], in `tx`.
    async fn signal_once_in(
        &self,
        tx: &mut PgConnection,
        job: impl Into<JobRef> + Send,
        name: &str,
        key: &str,
        payload: &(impl Serialize + Sync),
    ) -> Result<bool, Error>;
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
        let batch = Batch::prepare(jobs);
        let ledger = ledger_of(self).await?;
        let mut entries = ledger
            .enqueuer
            .write_chunks(tx, Whose::Callers, batch.jobs())
            .await?;
        crate::repeats::find_in(&ledger.db, tx, batch.jobs(), &mut entries).await?;
        Ok(batch.answers(entries))
    }

    async fn reschedule_in(
        &self,
        tx: &mut PgConnection,
        job: impl Into<JobRef> + Send,
        time: SystemTime,
    ) -> Result<(), Error> {
        change_in(self, tx, job.into(), Change::Reschedule(time))
            .await
            .map(drop)
    }

    async fn signal_in(
        &self,
        tx: &mut PgConnection,
        job: impl Into<JobRef> + Send,
        name: &str,
        payload: &(impl Serialize + Sync),
    ) -> Result<bool, Error> {
        change_in(self, tx, job.into(), Change::signal(name, None, payload)?).await
    }

    async fn signal_once_in(
        &self,
        tx: &mut PgConnection,
        job: impl Into<JobRef> + Send,
        name: &str,
        key: &str,
        payload: &(impl Serialize + Sync),
    ) -> Result<bool, Error> {
        let signal = Change::signal(name, Some(key), payload)?;
        change_in(self, tx, job.into(), signal).await
    }
}

async fn ledger_of(client: &Client) -> Result<&PgLedger, Error> {
    let ledger = (client.ledger() as &dyn Any).downcast_ref::<PgLedger>();
    let ledger =
        ledger.ok_or_else(|| Error::invalid("client", "it was not made from a `PgLedger`"))?;
    ledger.db.usable().await?;
    Ok(ledger)
}

async fn change_in(
    client: &Client,
    tx: &mut PgConnection,
    job: JobRef,
    change: Change,
) -> Result<bool, Error> {
    job.check()?;
    let ledger = ledger_of(client).await?;
    let found = within(CALLER_WAIT, change::write(&ledger.db, tx, &job, &change)).await?;
    if let Some((found, Some(transaction))) = &found {
        ledger
            .enqueuer
            .announcer
            .on_commit(*transaction, [&found.queue]);
    }
    change.answer(&job, found.map(|(found, _)| found))
}
