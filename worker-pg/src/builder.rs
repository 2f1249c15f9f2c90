use std::time::Duration;

use sqlx::postgres::PgPoolOptions;
use sqlx::{Connection, PgPool};
use worker_core::Error;

use crate::error::{CALLER_WAIT, within};
use crate::schema::Schema;
use crate::{PgLedger, connections, migrate};

/// The settings of a [`PgLedger`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PgLedgerBuilder {
    schema: String,
    migrate: bool,
    listen: bool,
}

impl PgLedgerBuilder {
    pub(crate) fn new() -> Self {
        Self {
            schema: "worker".into(),
            migrate: false,
            listen: true,
        }
    }

    /// The schema that the ledger has to itself: `worker` by default.
    pub fn schema(mut self, name: impl Into<String>) -> Self {
        self.schema = name.into();
        self
    }

    /// Whether to create or upgrade the schema on connecting: not by default.
    /// Any number of processes may do so at once.
    pub fn migrate(mut self, migrate: bool) -> Self {
        self.migrate = migrate;
        self
    }

    /// Whether workers on queues with no broker keep a connection to `LISTEN` on: yes by default.
    ///
    /// Turn it off behind PgBouncer in transaction mode, where it cannot work. An idle worker then
    /// finds a new job within a second, not within milliseconds.
    pub fn listen(mut self, listen: bool) -> Self {
        self.listen = listen;
        self
    }

    /// The SQL that [`migrate`](Self::migrate) runs, for a migration tool of your own.
    /// It applies only what is missing, so the same script serves a new database and an old one.
    pub fn migration_sql(&self) -> Result<String, Error> {
        Ok(migrate::script(&Schema::new(&self.schema)?))
    }

    /// Connects by URL, with a pool of up to ten connections that open on demand and close when idle.
    /// Ask for TLS in the URL, as in `?sslmode=verify-full&sslrootcert=ca.pem`.
    pub async fn connect(self, url: &str) -> Result<PgLedger, Error> {
        let options = crate::connect_options(url)?;
        let pool = PgPoolOptions::new()
            .idle_timeout(Duration::from_secs(2))
            // A connection that has only just answered is not worth a round trip to test.
            .test_before_acquire(false)
            .before_acquire(|connection, about| {
                Box::pin(async move {
                    if about.idle_for > Duration::from_millis(100) {
                        connection.ping().await?;
                    }
                    Ok(true)
                })
            })
            .connect_lazy_with(options);
        self.with_pool(pool).await
    }

    /// Uses your pool for the client's calls and for `ctx.tx()`.
    ///
    /// An engine opens connections of its own, and reads the pool's connect options anew for each,
    /// so a password that you rotate with [`PgPool::set_connect_options`] reaches it too.
    pub async fn with_pool(self, pool: PgPool) -> Result<PgLedger, Error> {
        let schema = Schema::new(&self.schema)?;
        // Not the pool's: it would retry in silence, and then hide the cause behind a timeout.
        let mut connection = within(CALLER_WAIT / 3, connections::open(&pool)).await?;
        if self.migrate {
            migrate::apply(&mut connection, &schema).await?;
        }
        let id = within(CALLER_WAIT, async {
            Ok(migrate::check(&mut connection, &schema).await)
        })
        .await?;
        let _ = connection.close().await;
        Ok(PgLedger::new(pool, schema, id?, self.listen))
    }
}
