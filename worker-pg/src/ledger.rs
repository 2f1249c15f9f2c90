use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::{PgPool, Postgres};
use tokio::sync::{OnceCell, broadcast};
use uuid::Uuid;
use worker_core::Error;
use worker_core::ledger::millis;

use crate::PgLedgerBuilder;
use crate::announce::Announcer;
use crate::coalesce::Waiting;
use crate::locked_keys::LockedKeys;
use crate::outputs::Outputs;
use crate::pool::Pool;
use crate::schema::Schema;

/// The record of every job, and the only judge of who may run one. Clones are cheap, and share a pool.
#[derive(Clone)]
pub struct PgLedger(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub pool: Pool,
    pub schema: Schema,
    /// Empty until the schema has been checked.
    pub id: OnceCell<Uuid>,
    pub migrate: bool,
    pub listen: bool,
    pub wait_for_postgres: bool,
    pub enqueued: broadcast::Sender<Option<String>>,
    pub announcer: Announcer,
    pub waiting: Waiting,
    pub outputs: Outputs,
    pub locked_keys: LockedKeys,
}

impl PgLedger {
    /// Connects with the default settings. It fails if the schema is missing or cannot be used.
    pub async fn connect(url: &str) -> Result<Self, Error> {
        Self::builder().connect(url).await
    }

    /// Settings to connect with: the schema, migration, or a pool of your own.
    pub fn builder() -> PgLedgerBuilder {
        PgLedgerBuilder::new()
    }

    pub(crate) fn new(pool: Pool, schema: Schema, settings: &PgLedgerBuilder) -> Self {
        let (id, announcer, waiting, locked_keys) = Default::default();
        Self(Arc::new(Shared {
            pool,
            schema,
            id,
            migrate: settings.migrate,
            listen: settings.listen,
            wait_for_postgres: settings.wait_for_postgres,
            enqueued: broadcast::Sender::new(1024),
            announcer,
            waiting,
            outputs: Outputs::default(),
            locked_keys,
        }))
    }

    /// The pool that clients and `ctx.tx()` use. Your own queries may use it too.
    pub fn pool(&self) -> &PgPool {
        &self.0.pool.users
    }

    /// The name of the ledger's schema.
    pub fn schema(&self) -> &str {
        self.0.schema.name()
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
        let sql = "update {schema}.ledger set keep_history = {schema}.ms($1), keep_failed = {schema}.ms($2)";
        let update = sqlx::query(self.0.schema.sql(sql))
            .bind(millis(history))
            .bind(millis(failed));
        self.execute(update).await?;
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
        let sql = "update {schema}.ledger set priority_step = {schema}.ms($1)";
        self.execute(sqlx::query(self.0.schema.sql(sql)).bind(millis(step)))
            .await?;
        Ok(())
    }

    /// Tells this process's own engines that these queues have new jobs.
    pub(crate) fn wake<'a>(&self, queues: impl IntoIterator<Item = &'a String>) {
        if self.0.enqueued.receiver_count() > 0 {
            for queue in BTreeSet::from_iter(queues) {
                let _ = self.0.enqueued.send(Some(queue.clone()));
            }
        }
    }

    pub(crate) fn wake_all(&self) {
        let _ = self.0.enqueued.send(None);
    }

    /// Runs a client's statement, and returns how many rows it touched.
    pub(crate) async fn execute(
        &self,
        call: Query<'_, Postgres, PgArguments>,
    ) -> Result<u64, Error> {
        self.usable().await?;
        let done = self
            .0
            .pool
            .call(async |connection| call.execute(connection).await);
        Ok(done.await?.rows_affected())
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
