//! What a client can do only on Postgres: write inside the caller's own transaction, and search.

use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use serde::Serialize;
use sqlx::PgConnection;
use worker_core::ledger::{Batch, Change};
use worker_core::{Client, Enqueued, Error, JobRef, JobRequest};

use crate::admin::Admin;
use crate::enqueue::{Whose, no_answer};
use crate::error::{CALLER_WAIT, within};
use crate::ledger::ledger_of;
use crate::sealed::Sealed;
use crate::{Erased, JobFilter, JobPage, PgLedger, Statement, change};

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
pub trait ClientExt: Sealed {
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

    /// Like [`enqueue_in`](Self::enqueue_in), for a transaction on another driver. Its answer is the job's id.
    ///
    /// ```text
    /// let enqueue = client.enqueue_statement(Welcome { user })?;
    /// tx.execute(enqueue.sql(), &[&enqueue.parameter()]).await?;
    /// ```
    fn enqueue_statement(&self, job: impl Into<JobRequest>) -> Result<Statement, Error>;

    /// Like [`signal_in`](Self::signal_in), for another driver. Its answer is `true` or `false`.
    fn signal_statement(
        &self,
        job: impl Into<JobRef>,
        name: &str,
        payload: &impl Serialize,
    ) -> Result<Statement, Error>;

    /// Like [`signal_once_in`](Self::signal_once_in), for another driver.
    fn signal_once_statement(
        &self,
        job: impl Into<JobRef>,
        name: &str,
        key: &str,
        payload: &impl Serialize,
    ) -> Result<Statement, Error>;

    /// Like [`Client::cancel`], in a transaction on any driver. Its answer is `cancelled`, `stopping`, or the state
    /// in which the job had finished.
    fn cancel_statement(&self, job: impl Into<JobRef>) -> Result<Statement, Error>;

    /// One page of the jobs that match, newest first. It needs a role that may read the ledger's tables.
    ///
    /// ```no_run
    /// # async fn run(client: worker_core::Client) -> Result<(), worker_core::Error> {
    /// use worker_pg::prelude::*;
    ///
    /// let mut next = Some(JobFilter::new().tag("customer:42").state(JobState::Failed));
    /// while let Some(filter) = next {
    ///     let page = client.list(filter).await?;
    ///     page.jobs.iter().for_each(|job| println!("{}", job.id));
    ///     next = page.next;
    /// }
    /// # Ok(()) }
    /// ```
    async fn list(&self, filter: JobFilter) -> Result<JobPage, Error>;

    /// Cancels and deletes every job that has this tag, with their children, follow-ups and undos.
    ///
    /// Running jobs must stop first, and cancelled workflows' undos must run, so it waits up to `patience` for
    /// those. If any are [left](Erased::left), call it again.
    async fn erase(&self, tag: &str, patience: Duration) -> Result<Erased, Error>;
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
        let batch = Batch::prepare(jobs.into_iter().map(|job| self.prepare(job)));
        let ledger = usable_ledger(self).await?;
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
        change_in(
            self,
            tx,
            job.into(),
            Change::signal(name, None, payload, self.coding())?,
        )
        .await
    }

    async fn signal_once_in(
        &self,
        tx: &mut PgConnection,
        job: impl Into<JobRef> + Send,
        name: &str,
        key: &str,
        payload: &(impl Serialize + Sync),
    ) -> Result<bool, Error> {
        let signal = Change::signal(name, Some(key), payload, self.coding())?;
        change_in(self, tx, job.into(), signal).await
    }

    fn enqueue_statement(&self, job: impl Into<JobRequest>) -> Result<Statement, Error> {
        Statement::enqueue(self, job.into())
    }

    fn signal_statement(
        &self,
        job: impl Into<JobRef>,
        name: &str,
        payload: &impl Serialize,
    ) -> Result<Statement, Error> {
        let signal = Change::signal(name, None, payload, self.coding())?;
        Statement::change(self, job.into(), Some(signal))
    }

    fn signal_once_statement(
        &self,
        job: impl Into<JobRef>,
        name: &str,
        key: &str,
        payload: &impl Serialize,
    ) -> Result<Statement, Error> {
        let signal = Change::signal(name, Some(key), payload, self.coding())?;
        Statement::change(self, job.into(), Some(signal))
    }

    fn cancel_statement(&self, job: impl Into<JobRef>) -> Result<Statement, Error> {
        Statement::change(self, job.into(), None)
    }

    async fn list(&self, filter: JobFilter) -> Result<JobPage, Error> {
        filter.page(ledger_of(self)?).await
    }

    async fn erase(&self, tag: &str, patience: Duration) -> Result<Erased, Error> {
        Admin::new(ledger_of(self)?.clone())
            .erase(tag, patience)
            .await
    }
}

async fn usable_ledger(client: &Client) -> Result<&PgLedger, Error> {
    let ledger = ledger_of(client)?;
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
    let ledger = usable_ledger(client).await?;
    let found = within(CALLER_WAIT, change::write(&ledger.db, tx, &job, &change)).await?;
    if let Some((found, Some(transaction))) = &found {
        ledger
            .enqueuer
            .announcer
            .on_commit(*transaction, [&found.queue]);
    }
    change.answer(&job, found.map(|(found, _)| found))
}
