use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use sqlx::PgPool;
use worker_core::Error;
use worker_core::ledger::millis;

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

// By hand, for the pool's own would print the password.
impl fmt::Debug for PgLedger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PgLedger")
            .field("schema", &self.schema())
            .finish_non_exhaustive()
    }
}
