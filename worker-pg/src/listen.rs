//! The connection on which a worker hears of other processes' enqueues.

use std::time::Duration;

use sqlx::postgres::{PgListener, PgPoolOptions};
use sqlx::{Executor, PgPool, Row};
use tokio::time::timeout;
use worker_core::LedgerError;
use worker_core::ledger::{Answer, ErrorKind};

use crate::PgLedger;
use crate::error::{READ_ONLY, classify, within};

/// A connection that is broken looks just like one with no news, so after this long it is checked.
const QUIET: Duration = Duration::from_secs(5);
const CHECK_WAIT: Duration = Duration::from_secs(3);
const CONNECT_WAIT: Duration = Duration::from_secs(10);

/// Calls `began` once it listens, and `wake` with each queue that is announced, until the connection fails.
pub(crate) async fn listen(
    ledger: &PgLedger,
    began: &(dyn Fn() + Sync),
    wake: &(dyn for<'a> Fn(&'a str) + Sync),
) -> Answer<()> {
    // A listener wants a pool, and this one must be on the engine's runtime.
    let pool = PgPoolOptions::new().max_connections(1);
    let pool = pool.idle_timeout(None).max_lifetime(None);
    let pool = pool.connect_lazy_with(ledger.pool().connect_options().as_ref().clone());
    let mut listener = within(CONNECT_WAIT, PgListener::connect_with(&pool)).await?;
    listener.eager_reconnect(false);

    let follow = async {
        check(&mut listener).await?;
        within(CONNECT_WAIT, listener.listen(ledger.schema())).await?;
        began();
        loop {
            match timeout(QUIET, listener.try_recv()).await {
                Ok(heard) => {
                    let closed =
                        || LedgerError::new(ErrorKind::Unreachable, "the connection was closed");
                    wake(heard.map_err(classify)?.ok_or_else(closed)?.payload());
                }
                Err(_) => check(&mut listener).await?,
            }
        }
    };
    let failed = follow.await;
    discard(listener, &pool);
    failed
}

/// A demoted primary still answers, but the notifications now go to another server.
async fn check(listener: &mut PgListener) -> Answer<()> {
    let rows = within(CHECK_WAIT, listener.fetch_all("show transaction_read_only")).await?;
    match rows.first().map(|row| row.try_get(0)) {
        Some(Ok("on")) => Err(LedgerError::new(ErrorKind::Unreachable, READ_ONLY)),
        _ => Ok(()),
    }
}

/// A dropped listener spawns a task that sends UNLISTEN and waits for the answer, which would keep a
/// silent socket open for good. So that task is given a runtime that never runs it.
fn discard(listener: PgListener, pool: &PgPool) {
    drop(pool.close());
    if let Ok(runtime) = tokio::runtime::Builder::new_current_thread().build() {
        let entered = runtime.enter();
        drop(listener);
        drop(entered);
        runtime.shutdown_background();
    }
}
