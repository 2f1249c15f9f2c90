//! A pooled connection that attempts' transactions are using.
//!
//! It carries an attempt's name, and taking that off costs a round trip, as does the pool's own test.
//! So while attempts are waiting it goes straight from one to the next, for a short while,
//! unless the pool is the user's.

use std::collections::VecDeque;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use sqlx::Postgres;
use sqlx::pool::PoolConnection;
use tokio::sync::oneshot;
use worker_core::ledger::unless_stalled;

use crate::lock;
use crate::pool::{PING_WAIT, Pool};

/// After this long it goes back to the pool, whose other users may be waiting too.
const LONGEST_AWAY: Duration = Duration::from_millis(50);

/// It is closed when it is dropped, unless it has been given back.
pub(crate) struct Held {
    pub connection: PoolConnection<Postgres>,
    /// Until when it may go from one attempt to the next.
    passes_until: Instant,
    is_clean: bool,
}

#[derive(Default)]
pub(crate) struct Waiting {
    /// The attempts that are waiting for a connection, oldest first.
    attempts: Mutex<VecDeque<oneshot::Sender<Held>>>,
    /// The name of the pool's sessions. Behind PgBouncer, the server could not keep it for us.
    own_name: OnceLock<String>,
}

impl Waiting {
    /// Waits for a connection from another attempt, or from the pool.
    pub async fn next(&self, pool: &Pool) -> sqlx::Result<Held> {
        let (sender, mut passed_on) = oneshot::channel();
        {
            let mut waiting = lock(&self.attempts);
            while waiting.pop_front_if(|sender| sender.is_closed()).is_some() {}
            waiting.push_back(sender);
        }
        // Waiting for the pool takes tens of kilobytes, so only those that are next in line do.
        // They then stay with it, as it may be opening a connection for them.
        let _next_in_line = tokio::select! {
            biased;
            Ok(held) = &mut passed_on => return Ok(held),
            permit = pool.next_in_line.acquire() => permit,
        };
        passed_on.close();
        if let Ok(held) = passed_on.try_recv() {
            return Ok(held);
        }
        let connection = Box::pin(pool.users.acquire()).await?;
        let away = if pool.may_have_hooks {
            Duration::ZERO
        } else {
            LONGEST_AWAY
        };
        Ok(Held {
            connection,
            passes_until: Instant::now() + away,
            is_clean: false,
        })
    }

    /// Call it before the session is given an attempt's name.
    pub async fn note_name(&self, held: &mut Held) -> sqlx::Result<()> {
        if self.own_name.get().is_none() {
            let show = sqlx::query_scalar("show application_name");
            let name = Box::pin(show.fetch_one(&mut *held.connection)).await?;
            self.own_name.get_or_init(|| name);
        }
        Ok(())
    }

    /// Takes a connection that is in no transaction.
    pub fn pass_on(&self, mut held: Held) {
        while Instant::now() < held.passes_until {
            let Some(next) = lock(&self.attempts).pop_front() else {
                break;
            };
            match next.send(held) {
                Ok(()) => return,
                Err(unwanted) => held = unwanted,
            }
        }
        let restore = sqlx::query("select set_config('application_name', $1, false)");
        let restore = restore.bind(self.own_name.get());
        tokio::spawn(async move {
            let restore = restore.execute(&mut *held.connection);
            held.is_clean = matches!(unless_stalled(PING_WAIT, restore).await, Some(Ok(_)));
            drop(held);
        });
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if !self.is_clean {
            self.connection.close_on_drop();
        }
    }
}
