//! The engine behind a [`Worker`](crate::Worker) and a [`Relay`](crate::Relay).
//!
//! A job passes through these stages, each a file:
//!
//! ```text
//! relay → broker → receive → (admit) → claim → attempt → settle → delete
//!                     take ───────────↗          ↕
//!                                      heartbeat, watchdog
//! ```
//!
//! All but `attempt` run on the engine's own thread, which runs no handler. `pulse` tells the stages
//! when the ledger has work for them, `chores` mends what crashes leave, and `lifecycle` starts and
//! stops it all.

mod admit;
mod attempt;
pub(crate) mod backlog;
mod chores;
mod claim;
mod delete;
mod heartbeat;
mod leases;
mod lifecycle;
mod meters;
pub(crate) mod outcome;
mod pace;
mod plan;
mod pulse;
mod queue;
mod receive;
mod relay;
pub(crate) mod running;
mod settle;
mod signals;
mod slots;
mod suspects;
mod take;
mod watchdog;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use self::leases::Leases;
pub(crate) use self::plan::Plan;
use self::queue::Queue;
use self::running::Host;
use self::settle::Report;
use self::suspects::Suspects;
use crate::ledger::Store;
use crate::registry::Registry;
use crate::{Error, Failure, lock};

/// How long the engine's thread may go without a tick before it counts as stuck.
const STUCK_AFTER: Duration = Duration::from_secs(10);

/// What the stages share.
pub(crate) struct Engine {
    pub runtime: Handle,
    handlers_runtime: Handle,
    ledger_id: Uuid,
    store: Arc<dyn Store>,
    registry: Registry,
    queues: Vec<Arc<Queue>>,
    lease: Duration,
    leases: Leases,
    reports: mpsc::UnboundedSender<Report>,
    suspects: Suspects,
    host: Arc<Host>,
    /// The shutdown grace is over.
    stopping: CancellationToken,
    /// Outcomes are stored, so what is left to send and delete can be flushed.
    closing: CancellationToken,
    live_handlers: TaskTracker,
    live_hooks: TaskTracker,
    ledger_health: pace::Health,
    last_tick: Mutex<Instant>,
    chores: chores::Calls,
    backlogs: backlog::Cache,
}

impl Engine {
    pub fn is_ticking(&self) -> bool {
        lock(&self.last_tick).elapsed() < STUCK_AFTER
    }

    pub fn ready(&self) -> Result<(), Error> {
        if self.host.draining.is_cancelled() {
            return Err(Error::Engine("shutting down".into()));
        }
        // A relay has no slots. Its host accepts jobs and reports the backlog while the broker is down.
        let queues = self
            .queues
            .iter()
            .filter(|queue| queue.slots.total > 0)
            .flat_map(|queue| [&queue.receiving, &queue.sending]);
        let problem = std::iter::once(&self.ledger_health)
            .chain(queues)
            .find_map(pace::Health::problem);
        problem.map_or(Ok(()), |problem| Err(Error::Engine(problem)))
    }

    pub fn queue_names(&self) -> Vec<String> {
        self.queues.iter().map(|queue| queue.name.clone()).collect()
    }

    /// Has every queue look at the ledger now.
    fn wake_all(&self) {
        self.queues.iter().for_each(|queue| queue.due.notify_one());
    }

    fn wake_for_orphans(&self) {
        for queue in &self.queues {
            queue.orphans.set(true);
            queue.changed.notify_one();
        }
        self.wake_all();
    }

    /// Logs a recorded failure, and tells the user's hooks on the user's runtime.
    fn announce(self: &Arc<Self>, failure: Failure, error: &str) {
        let Failure {
            id,
            kind,
            attempt,
            cause,
            will_retry,
            ..
        } = &failure;
        tracing::warn!(%id, kind, attempt, ?cause, will_retry, error, "attempt failed");
        if self.registry.on_failure.is_empty() {
            return;
        }
        let engine = Arc::clone(self);
        let hooks = async move {
            for hook in &engine.registry.on_failure {
                // The panic has been printed, and must not cost the other hooks their turn.
                let _ = catch_unwind(AssertUnwindSafe(|| hook(&failure)));
            }
        };
        self.live_hooks.spawn_on(hooks, &self.handlers_runtime);
    }
}

/// A number that no other process will pick. Not `fastrand`, which users may seed.
fn random_token() -> i64 {
    let (high, low) = Uuid::new_v4().as_u64_pair();
    (high ^ low) as i64
}
