//! The user's pool, which `ctx.tx()` and a client's calls share.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::{PgConnection, PgPool, Postgres};
use worker_core::ledger::{Answer, ErrorKind};

use crate::error::{CALLER_WAIT, within};
use crate::isolation::{BEGIN, Isolation};

pub(crate) struct Pool {
    pub users: PgPool,
    pub isolation: Isolation,
    inspected: AtomicBool,
    /// Attempts that have a connection for `ctx.tx()`, or wait for one.
    pub transactions: AtomicU32,
    spare: OnceLock<PgPool>,
}

impl Pool {
    pub fn new(users: PgPool) -> Self {
        Self {
            users,
            isolation: Isolation::default(),
            inspected: AtomicBool::new(false),
            transactions: AtomicU32::new(0),
            spare: OnceLock::new(),
        }
    }

    pub fn size(&self) -> u32 {
        self.users.options().get_max_connections()
    }

    /// A connection for a client's call. If handlers' transactions have the whole pool, it is a
    /// spare one: those handlers may be the callers, and would wait for one another for ever.
    pub async fn acquire(&self) -> sqlx::Result<PoolConnection<Postgres>> {
        let mut pool = &self.users;
        if self.transactions.load(SeqCst) >= self.size() {
            let options = pool.connect_options().as_ref().clone();
            pool = self.spare.get_or_init(|| {
                let settings = pool.options().clone().min_connections(0).max_connections(1);
                let settings = settings.idle_timeout(Duration::from_secs(2));
                settings.connect_lazy_with(options.clone())
            });
            // The password may have been rotated.
            pool.set_connect_options(options);
        }
        let mut connection = pool.acquire().await?;
        if !self.inspected.load(SeqCst) {
            self.isolation.inspect(&mut connection).await?;
            self.inspected.store(true, SeqCst);
        }
        Ok(connection)
    }

    /// Makes one of a client's calls.
    pub async fn call<T>(
        &self,
        call: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> Answer<T> {
        let mut connection = within(CALLER_WAIT, self.acquire()).await?;
        let answer = within(
            CALLER_WAIT,
            self.isolation.run(&mut connection, BEGIN, call),
        )
        .await;
        // It may be silent, or lead to a server that has become read-only.
        if answer
            .as_ref()
            .is_err_and(|error| error.kind == ErrorKind::Unreachable)
        {
            connection.close_on_drop();
        }
        answer
    }
}
