//! The engine behind a [`Worker`](crate::Worker) and a [`Relay`](crate::Relay).
//!
//! ```text
//! outbox ─▶ broker ─▶ intake ─▶ attempt ─▶ settle
//!           ledger ────┘  └───▶ lease ◀─────┘         upkeep
//! ```
//!
//! | Part | Owns | Job |
//! |---|---|---|
//! | [`intake`] | slots, polls | claims jobs for free slots, from the broker or the ledger |
//! | [`lease`] | running attempts | renews their leases, and stops handlers in time |
//! | [`settle`] | reports | records them under the fence, then deletes their messages |
//! | [`outbox`] | reservations | sends a message for each due job, and finds lost ones |
//! | [`upkeep`] | timers | wakes the other parts, and does repair, schedules and pruning |
//!
//! These five run on the engine's own thread. [`attempt`] runs the user's code, on the user's
//! runtime. [`lifecycle`] gives each what it needs, starts them and stops them.

mod attempt;
mod backlog;
mod health;
mod idle;
mod intake;
mod lease;
mod lifecycle;
mod meters;
mod outbox;
mod pass;
mod plan;
mod profile;
mod queue;
mod settle;
mod shutdown;
mod unknown;
mod upkeep;
mod wake;

use std::sync::Arc;

use tokio_util::task::TaskTracker;
use uuid::Uuid;

pub(crate) use self::attempt::{
    BatchRun, Batcher, FollowUps, Running, Transactions, conclude, run,
};
use self::backlog::Backlogs;
use self::health::Health;
use self::lease::Leases;
pub(crate) use self::plan::Plan;
use self::profile::Profile;
use self::queue::Queues;
pub(crate) use self::shutdown::Phase;
use self::shutdown::Shutdown;
use self::upkeep::Upkeep;
use crate::{Backlog, Error};

/// What a [`Monitor`](crate::Monitor) sees of a running engine.
pub(crate) struct Engine {
    runs_jobs: bool,
    shutdown: Shutdown,
    ledger_health: Arc<Health>,
    queues: Queues,
    leases: Arc<Leases>,
    backlogs: Arc<Backlogs>,
    profile: Arc<Profile>,
    upkeep: Arc<Upkeep>,
    /// The tasks that bring in jobs.
    intakes: TaskTracker,
}

impl Engine {
    pub fn is_ticking(&self) -> bool {
        self.leases.is_watched()
    }

    pub fn ready(&self) -> Result<(), Error> {
        if self.shutdown.has_reached(Phase::Grace) {
            return Err(Error::Engine("shutting down".into()));
        }
        // A relay's host can accept jobs and report the backlog while the broker is down, so it stays ready.
        let broker = self.broker_problem().filter(|_| self.runs_jobs);
        let problem = self.ledger_health.problem().or(broker);
        problem.map_or(Ok(()), |problem| Err(Error::Engine(problem)))
    }

    pub fn broker_problem(&self) -> Option<String> {
        self.queues
            .iter()
            .find_map(|queue| queue.receiving.problem().or(queue.sending.problem()))
    }

    pub fn queue_names(&self) -> Vec<String> {
        self.queues.names()
    }

    pub fn running_here(&self) -> usize {
        self.leases.len()
    }

    pub fn set_concurrency(&self, queue: &str, slots: usize) -> Result<(), Error> {
        self.profile.set_concurrency(queue, slots)
    }

    pub async fn backlog(&self, queue: &str) -> Result<Backlog, Error> {
        self.backlogs.get(queue).await
    }
}

/// A number that no other process will pick. Not from `fastrand`, which users may seed.
fn random_token() -> i64 {
    let (high, low) = Uuid::new_v4().as_u64_pair();
    (high ^ low) as i64
}
