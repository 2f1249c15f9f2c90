//! The engine's own connections. A connection is driven by the runtime that opened it, so one from
//! the user's pool would stall whenever handlers block theirs.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use sqlx::{ConnectOptions, Connection, PgConnection, PgPool};
use tokio::sync::Semaphore;
use worker_core::ledger::{Answer, ErrorKind};

use crate::error::within;
use crate::isolation::BEGIN_BRIEFLY;
use crate::{PgLedger, identity, lock};

/// Calls in one second from which a second connection is worth opening.
const BUSY_CALLS: u32 = 40;
/// How long a call waits behind a slow one before it opens another connection all the same.
const PATIENCE: Duration = Duration::from_millis(400);
/// How many connections may be open besides the first.
const EXTRA: usize = 2;
const EXTRA_IDLE: Duration = Duration::from_secs(1);

/// Reads the options anew each time, for the password may have been rotated.
pub(crate) async fn open(pool: &PgPool, name: &str) -> sqlx::Result<PgConnection> {
    // The statements are few and known, and a failed one is logged with its context.
    let options = pool
        .connect_options()
        .as_ref()
        .clone()
        .disable_statement_logging();
    let connection = PgConnection::connect_with(&identity::named(options, name)).await;
    connection.map_err(crate::url::tls::with_remedy)
}

/// One connection that is kept, and a few more under load.
pub(crate) struct Connections {
    ledger: PgLedger,
    name: String,
    timeout: Duration,
    first: Semaphore,
    extra: Semaphore,
    state: Mutex<State>,
}

struct State {
    /// The last is used first, so that the others age.
    idle: Vec<(PgConnection, Instant)>,
    second_began: Instant,
    calls: u32,
    calls_before: u32,
}

impl Connections {
    pub fn new(ledger: PgLedger, name: String, timeout: Duration) -> Self {
        let state = State {
            idle: Vec::new(),
            second_began: Instant::now(),
            calls: 0,
            calls_before: 0,
        };
        Self {
            ledger,
            name,
            timeout,
            first: Semaphore::new(1),
            extra: Semaphore::new(EXTRA),
            state: Mutex::new(state),
        }
    }

    /// Runs `call` on a connection. One that gets no answer or is dropped midway is closed, never reused.
    pub async fn with<T>(
        &self,
        call: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> Answer<T> {
        let busy = lock(&self.state).count_call();
        let extra = async {
            if !busy {
                tokio::time::sleep(PATIENCE).await;
            }
            self.extra.acquire().await
        };
        let permit = async {
            tokio::select! {
                biased;
                permit = self.first.acquire() => Ok(permit),
                permit = extra => Ok(permit),
            }
        };
        let _permit = within(self.timeout, permit).await?;

        let idle = lock(&self.state).idle.pop();
        let mut connection = match idle {
            Some((connection, _)) => connection,
            None => within(self.timeout, self.open()).await?,
        };
        let isolation = &self.ledger.0.pool.isolation;
        let answer = within(
            self.timeout,
            isolation.run(&mut connection, BEGIN_BRIEFLY, call),
        )
        .await;
        let mut state = lock(&self.state);
        match &answer {
            // The others have most likely lost their server too.
            Err(error) if error.kind == ErrorKind::Unreachable => state.idle.clear(),
            _ => {
                let now = Instant::now();
                state.idle.retain(|(_, since)| now - *since < EXTRA_IDLE);
                state.idle.push((connection, now));
            }
        }
        answer
    }

    async fn open(&self) -> sqlx::Result<PgConnection> {
        let mut connection = open(self.ledger.pool(), &self.name).await?;
        self.ledger
            .0
            .pool
            .isolation
            .inspect(&mut connection)
            .await?;
        Ok(connection)
    }

    /// Drops the idle connections, so that the next call opens a new one.
    pub fn forget(&self) {
        lock(&self.state).idle.clear();
    }

    pub async fn close(&self) {
        let idle = std::mem::take(&mut lock(&self.state).idle);
        for (connection, _) in idle {
            let _ = connection.close().await;
        }
    }
}

impl State {
    /// Returns whether calls are coming fast.
    fn count_call(&mut self) -> bool {
        if self.second_began.elapsed() >= Duration::from_secs(1) {
            self.second_began = Instant::now();
            self.calls_before = std::mem::take(&mut self.calls);
        }
        self.calls += 1;
        self.calls.max(self.calls_before) >= BUSY_CALLS
    }
}
