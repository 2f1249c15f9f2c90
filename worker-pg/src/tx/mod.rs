//! `ctx.tx()`: a handler's writes and its job's success, in one commit.

mod end;
mod held;
mod session;

use std::any::Any;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use async_trait::async_trait;
use sqlx::PgConnection;
use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard};
use worker_core::ledger::Transaction;
use worker_core::{Batch, Context, Error};

pub(crate) use self::held::Waiting;
use self::session::{Session, no_database};
use crate::lock;
use crate::sealed::Sealed;

/// Gives a handler's [`Context`], or a [`Batch`], its transaction.
#[async_trait]
pub trait ContextExt: Sealed {
    /// The attempt's transaction, which commits together with the job's success, at most once.
    ///
    /// If the handler fails, panics, is cancelled or loses its lease, nothing is committed. The
    /// first call takes a connection from the ledger's pool until the attempt ends, so do slow work
    /// first. Later calls return the same transaction. Inside a [step](Context::step) it is that step's
    /// own, and commits with its record.
    ///
    /// It has the database's default isolation level, unless its first statement is a
    /// `SET TRANSACTION`. After a serialization failure or a deadlock the handler is run again, for up
    /// to ten seconds at no cost of an attempt. Leave its `application_name` alone, and never commit
    /// or roll it back yourself: that fails the job for good.
    ///
    /// If Postgres refuses a connection this waits, and after a lease hands the job back. That costs no
    /// attempt, and neither does a connection that is lost. A job that may start only once fails instead.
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
pub struct Tx {
    connection: OwnedMappedMutexGuard<Option<Open>, PgConnection>,
    attempt: Arc<AttemptTx>,
}

/// What a context keeps for `tx()`.
#[derive(Default)]
pub(crate) struct AttemptTx {
    pub open: Arc<Mutex<Option<Open>>>,
    may_be_open: AtomicBool,
    /// Since when a [`Tx`] has been out.
    in_use_since: std::sync::Mutex<Option<Instant>>,
    /// What the test kit begins it on.
    #[cfg(feature = "testing")]
    lender: Option<sqlx::PgPool>,
}

pub(crate) enum Open {
    Begun(Session),
    /// By the test kit. Nothing ends it, unless it was begun on a `lender`.
    #[cfg(feature = "testing")]
    Given(sqlx::Transaction<'static, sqlx::Postgres>),
}

impl AttemptTx {
    #[cfg(feature = "testing")]
    pub fn lent_by(pool: sqlx::PgPool) -> Self {
        Self {
            lender: Some(pool),
            ..Self::default()
        }
    }

    pub fn of(ctx: &Context) -> Result<Arc<Self>, Error> {
        let first = || -> Arc<dyn Transaction> { Arc::new(Self::default()) };
        let attempt: Arc<dyn Any + Send + Sync> = ctx.transaction(first);
        attempt.downcast().map_err(|_| no_database())
    }
}

#[async_trait]
impl ContextExt for Context {
    async fn tx(&self) -> Result<Tx, Error> {
        if self.commits_itself() {
            let problem =
                "a statement has been made for another transaction, and only one can commit";
            return Err(Error::invalid("`ctx.tx()`", problem));
        }
        let attempt = AttemptTx::of(self)?;
        let open = Arc::clone(&attempt.open).try_lock_owned();
        // After the lock, so that the end of the attempt either finds it locked or is seen here.
        if self.is_cancelled() {
            return Err(Error::AttemptEnded);
        }
        let mut open = open.map_err(|_| Error::TransactionInUse)?;
        #[cfg(feature = "testing")]
        if let (None, Some(pool)) = (&*open, &attempt.lender) {
            let tx = Box::pin(pool.begin())
                .await
                .map_err(crate::error::classify)?;
            *open = Some(Open::Given(tx));
            attempt
                .may_be_open
                .store(true, std::sync::atomic::Ordering::SeqCst);
        }
        match &mut *open {
            None => {
                *open = Some(Open::Begun(
                    Box::pin(Session::begin(self, &attempt.may_be_open)).await?,
                ))
            }
            Some(Open::Begun(session)) => session.ping().await?,
            #[cfg(feature = "testing")]
            Some(Open::Given(_)) => {}
        }
        let connection = OwnedMutexGuard::try_map(open, |open| match open.as_mut()? {
            Open::Begun(session) => Some(session.connection()),
            #[cfg(feature = "testing")]
            Open::Given(tx) => Some(&mut **tx),
        });
        let connection = connection.map_err(|_| Error::AttemptEnded)?;
        *lock(&attempt.in_use_since) = Some(Instant::now());
        Ok(Tx {
            connection,
            attempt,
        })
    }
}

impl<J> ContextExt for Batch<J> {
    // Written out, so that the future borrows only the context and `J` need not be `Sync`.
    fn tx<'a, 'b>(&'a self) -> Pin<Box<dyn Future<Output = Result<Tx, Error>> + Send + 'b>>
    where
        'a: 'b,
        Self: 'b,
    {
        self.context().tx()
    }
}

impl Deref for Tx {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.connection
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.connection
    }
}

impl Drop for Tx {
    fn drop(&mut self) {
        *lock(&self.attempt.in_use_since) = None;
    }
}

impl fmt::Debug for Tx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tx").finish_non_exhaustive()
    }
}
