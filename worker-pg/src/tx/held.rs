//! A pooled connection that attempts' transactions are using.
//!
//! It carries an attempt's name, and taking that off costs a round trip, as does the pool's own test.
//! So while attempts are waiting it goes straight from one to the next, for a short while.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use sqlx::Postgres;
use sqlx::pool::PoolConnection;
use tokio::sync::oneshot;
use worker_core::ledger::unless_stalled;

use crate::lock;
use crate::pool::Pool;

/// After this long it goes back to the pool, whose other users may be waiting too.
const LONGEST_AWAY: Duration = Duration::from_millis(50);
const ANSWER_WAIT: Duration = Duration::from_secs(3);

/// The name that the session had is kept in a setting of ours.
pub(super) const KEEP_NAME: &str =
    "set_config('worker.own_name', current_setting('application_name'), false), ";
const RESTORE_NAME: &str =
    "select set_config('application_name', current_setting('worker.own_name', true), false)";

/// It is closed when it is dropped, unless it has been given back.
pub(crate) struct Held {
    pub connection: PoolConnection<Postgres>,
    /// Whether an earlier attempt has had it since it left the pool.
    pub is_passed_on: bool,
    taken_at: Instant,
    is_clean: bool,
}

/// The attempts that are waiting for a connection, oldest first.
#[derive(Default)]
pub(crate) struct Waiting(Mutex<VecDeque<oneshot::Sender<Held>>>);

impl Waiting {
    /// Waits for a connection from another attempt, or from the pool.
    pub async fn next(&self, pool: &Pool) -> sqlx::Result<Held> {
        let (sender, mut passed_on) = oneshot::channel();
        {
            let mut waiting = lock(&self.0);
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
        Ok(Held {
            connection: Box::pin(pool.users.acquire()).await?,
            is_passed_on: false,
            taken_at: Instant::now(),
            is_clean: false,
        })
    }

    /// Takes a connection that is in no transaction.
    pub fn pass_on(&self, mut held: Held) {
        held.is_passed_on = true;
        while held.taken_at.elapsed() < LONGEST_AWAY {
            let Some(next) = lock(&self.0).pop_front() else {
                break;
            };
            match next.send(held) {
                Ok(()) => return,
                Err(unwanted) => held = unwanted,
            }
        }
        tokio::spawn(async move {
            let restore = sqlx::query(RESTORE_NAME).execute(&mut *held.connection);
            held.is_clean = matches!(unless_stalled(ANSWER_WAIT, restore).await, Some(Ok(_)));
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
