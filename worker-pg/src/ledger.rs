use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use sqlx::PgPool;
use worker_core::ledger::millis;
use worker_core::{Client, Error};

use crate::coalesce::Coalescer;
use crate::db::Db;
use crate::enqueue::Enqueuer;
use crate::outputs::Outputs;

/// The record of every job, and the only judge of who may run one. Clones are cheap, and share a pool.
#[derive(Clone)]
pub struct PgLedger {
    pub(crate) db: Arc<Db>,
    pub(crate) enqueuer: Arc<Enqueuer>,
    pub(crate) coalescer: Arc<Coalescer>,
    pub(crate) outputs: Arc<Outputs>,
}

/// Which jobs a [retention](PgLedger::set_retention_of) is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Jobs<'a> {
    /// Those that were enqueued under this [`Job::KIND`](worker_core::Job::KIND).
    OfKind(&'a str),
    /// Those of this queue.
    InQueue(&'a str),
}

impl PgLedger {
    pub(crate) fn new(db: Db) -> Self {
        let db = Arc::new(db);
        let enqueuer = Arc::new(Enqueuer::new(&db));
        Self {
            coalescer: Arc::new(Coalescer::new(&enqueuer)),
            outputs: Arc::new(Outputs::new(&db)),
            enqueuer,
            db,
        }
    }

    /// The pool that clients and `ctx.tx()` use. Your own queries may use it too.
    pub fn pool(&self) -> &PgPool {
        &self.db.pool.users
    }

    /// The name of the ledger's schema.
    pub fn schema(&self) -> &str {
        self.db.schema.name()
    }

    /// Sets how long finished jobs are kept: 14 days by default, and failed ones 30.
    ///
    /// It is stored in the ledger, so that every process prunes alike. A key goes with its job, so
    /// keep `history` at least as long as a duplicate can arrive: SQS keeps one for up to 14 days.
    pub async fn set_retention(&self, history: Duration, failed: Duration) -> Result<(), Error> {
        if history.min(failed) < Duration::from_secs(1) {
            return Err(Error::invalid(
                "retention",
                "less than a second; use a second or more",
            ));
        }
        let sql = "update {schema}.ledger set keep_history = {schema}.ms($1), keep_failed = {schema}.ms($2) returning {schema}.durable()";
        let update = self.db.call(sql).bind(millis(history)).bind(millis(failed));
        self.db.execute(update).await?;
        Ok(())
    }

    /// Gives one kind's or one queue's jobs a retention of their own, down to zero. A kind's comes before a queue's.
    ///
    /// With zero, a job is deleted a second or two after it has finished. Its key goes with it, so it then keeps
    /// out only the duplicates that come while it is unfinished.
    pub async fn set_retention_of(
        &self,
        jobs: Jobs<'_>,
        history: Duration,
        failed: Duration,
    ) -> Result<(), Error> {
        self.store_retention(jobs, Some((millis(history), millis(failed))))
            .await
            .map(drop)
    }

    /// Undoes [`set_retention_of`](Self::set_retention_of), and says whether there was such a retention.
    pub async fn reset_retention_of(&self, jobs: Jobs<'_>) -> Result<bool, Error> {
        self.store_retention(jobs, None).await
    }

    async fn store_retention(
        &self,
        jobs: Jobs<'_>,
        times: Option<(i64, i64)>,
    ) -> Result<bool, Error> {
        let (what, name) = match jobs {
            Jobs::OfKind(name) => ("kind", name),
            Jobs::InQueue(name) => ("queue", name),
        };
        worker_core::limits::check_name(what, name)?;
        let (history, failed) = times.unzip();
        let call = self
            .db
            .call("select where {schema}.set_retention_of($1, $2, $3)");
        let call = call
            .bind(format!("{what} {name}"))
            .bind(history)
            .bind(failed);
        Ok(self.db.execute(call).await? > 0)
    }

    /// Sets how much waiting counts as one level of priority: an hour by default.
    ///
    /// A shorter step lets jobs of a low priority through sooner. It is stored in the ledger, so that
    /// every worker ranks alike.
    pub async fn set_priority_step(&self, step: Duration) -> Result<(), Error> {
        if !(Duration::from_secs(1)..=Duration::from_secs(365 * 24 * 60 * 60)).contains(&step) {
            let problem = format!("{step:?}; use from a second to a year");
            return Err(Error::invalid("priority step", problem));
        }
        let sql = "update {schema}.ledger set priority_step = {schema}.ms($1) returning {schema}.durable()";
        self.db
            .execute(self.db.call(sql).bind(millis(step)))
            .await?;
        Ok(())
    }
}

pub(crate) fn ledger_of(client: &Client) -> Result<&PgLedger, Error> {
    let ledger = (client.ledger() as &dyn Any).downcast_ref();
    ledger.ok_or_else(|| Error::invalid("client", "it was not made from a `PgLedger`"))
}

// By hand, for the pool's own would print the password.
impl fmt::Debug for PgLedger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PgLedger")
            .field("schema", &self.schema())
            .finish_non_exhaustive()
    }
}
