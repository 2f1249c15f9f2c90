//! `ctx.tx()`: a handler's writes and its job's success, in one commit.

use std::any::Any;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use async_trait::async_trait;
use sqlx::{PgConnection, Postgres};
use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard};
use worker_core::ledger::{Commit, Fence, Settlement, Transaction};
use worker_core::{BoxError, Context, Error, JobId};

use crate::enqueue::sealed::Sealed;
use crate::error::{CALLER_WAIT, within};
use crate::{PgLedger, settle};

type PgTransaction = sqlx::Transaction<'static, Postgres>;

/// Gives a handler's [`Context`] its transaction.
#[async_trait]
pub trait ContextExt: Sealed {
    /// The attempt's transaction, which commits together with the job's success, at most once.
    ///
    /// If the handler fails, panics, is cancelled or loses its lease, nothing is committed. The
    /// first call takes a connection from the ledger's pool until the attempt ends, so do slow work
    /// first. Later calls return the same transaction. It is `READ COMMITTED`; never commit it yourself.
    ///
    /// ```no_run
    /// # async fn run(ctx: worker_core::Context, pdf: Vec<u8>) -> Result<(), worker_core::JobError> {
    /// use worker_pg::ContextExt;
    ///
    /// sqlx::query("insert into report values ($1)").bind(pdf).execute(&mut *ctx.tx().await?).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TransactionInUse`] while an earlier guard is held, and [`Error::AttemptEnded`] once
    /// the attempt is over.
    async fn tx(&self) -> Result<Tx, Error>;
}

/// The use of an attempt's transaction, as a [`PgConnection`]. Dropping it ends nothing.
pub struct Tx(OwnedMappedMutexGuard<Option<PgTransaction>, PgConnection>);

/// What a context holds for `tx()`.
pub(crate) struct AttemptTx {
    ledger: Option<PgLedger>,
    pub slot: Arc<Mutex<Option<PgTransaction>>>,
    may_be_open: AtomicBool,
}

impl AttemptTx {
    pub fn of(ctx: &Context) -> Result<Arc<Self>, Error> {
        let first = || -> Arc<dyn Transaction> {
            let ledger = ctx
                .ledger()
                .and_then(|(ledger, _)| (ledger as &dyn Any).downcast_ref().cloned());
            Arc::new(Self {
                ledger,
                slot: Arc::default(),
                may_be_open: AtomicBool::new(false),
            })
        };
        let attempt: Arc<dyn Any + Send + Sync> = ctx.transaction(first);
        attempt.downcast().map_err(|_| no_database())
    }

    async fn begin(&self, job: JobId, fence: Fence) -> Result<PgTransaction, Error> {
        let ledger = self.ledger.as_ref().ok_or_else(no_database)?;
        // Under a stricter level, the progress that the engine writes would fail the commit.
        let mut tx = within(
            CALLER_WAIT,
            ledger
                .pool()
                .begin_with("begin isolation level read committed"),
        )
        .await?;
        self.may_be_open.store(true, SeqCst);
        let join = sqlx::query_scalar(ledger.0.schema.sql("select {schema}.join_attempt($1, $2)"));
        let held = within(
            CALLER_WAIT,
            join.bind(job.as_uuid()).bind(fence).fetch_one(&mut *tx),
        )
        .await?;
        if held {
            Ok(tx)
        } else {
            Err(Error::AttemptEnded)
        }
    }
}

#[async_trait]
impl ContextExt for Context {
    async fn tx(&self) -> Result<Tx, Error> {
        let attempt = AttemptTx::of(self)?;
        let slot = Arc::clone(&attempt.slot).try_lock_owned();
        // After the lock, so that the end of the attempt either finds it held or is seen here.
        if self.is_cancelled() {
            return Err(Error::AttemptEnded);
        }
        let mut slot = slot.map_err(|_| Error::TransactionInUse)?;
        if slot.is_none() {
            let (_, fence) = self.ledger().ok_or_else(no_database)?;
            let tx = attempt.begin(self.id(), fence).await?;
            if self.is_cancelled() {
                return Err(Error::AttemptEnded);
            }
            *slot = Some(tx);
        }
        let guard = OwnedMutexGuard::try_map(slot, |slot| slot.as_deref_mut());
        guard.map(Tx).map_err(|_| Error::AttemptEnded)
    }
}

#[async_trait]
impl Transaction for AttemptTx {
    async fn commit(&self, success: &Settlement) -> Result<Commit, BoxError> {
        let mut slot = self
            .slot
            .try_lock()
            .map_err(|_| "the handler returned while `ctx.tx()` was still held")?;
        let (Some(ledger), Some(tx)) = (&self.ledger, slot.as_mut()) else {
            return Ok(Commit::Unused);
        };
        if !settle::succeed(tx, &ledger.0.schema, success).await? {
            return Ok(Commit::Refused);
        }
        if let Some(tx) = slot.take() {
            tx.commit().await?;
        }
        self.may_be_open.store(false, SeqCst);
        Ok(Commit::Done)
    }

    async fn rollback(&self) {
        let tx = self.slot.try_lock().ok().and_then(|mut slot| slot.take());
        if let Some(tx) = tx
            && tx.rollback().await.is_ok()
        {
            self.may_be_open.store(false, SeqCst);
        }
    }

    fn may_be_open(&self) -> bool {
        self.may_be_open.load(SeqCst)
    }
}

fn no_database() -> Error {
    Error::invalid(
        "context",
        "it has no database; in a test, give it one with `worker_pg::testing`",
    )
}

impl Deref for Tx {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.0
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.0
    }
}

impl fmt::Debug for Tx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tx").finish_non_exhaustive()
    }
}
