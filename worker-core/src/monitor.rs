use std::fmt;
use std::num::NonZeroU32;
use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::watch;

use crate::engine::Engine;
use crate::scaling::Load;
use crate::{Error, limits};

/// Reports on a running [`Worker`](crate::Worker) or [`Relay`](crate::Relay). `worker-ops` serves
/// it over HTTP.
///
/// It reads through the engine's thread and connections, so it answers while handlers are blocked.
#[derive(Clone)]
pub struct Monitor {
    state: watch::Sender<State>,
}

#[derive(Clone)]
pub(crate) enum State {
    Starting,
    /// Starting, and waiting for this outage to end.
    Waiting(String),
    // Weak, so that a handle that outlives the engine does not keep its handlers alive.
    Running(Weak<Engine>),
    Stopped,
    Failed,
}

/// One queue's jobs at a moment. A count is exact up to 10,000, and may be an estimate past that.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Backlog {
    /// Jobs that are due, other producers' messages that are still in the broker included.
    pub waiting: u64,
    /// Jobs that a worker is running, or was when it crashed.
    pub running: u64,
    /// Jobs that wait for a delay or a backoff to end.
    pub scheduled: u64,
    /// Jobs that wait on their group.
    pub held: u64,
    /// Failed jobs that the ledger still keeps.
    pub failed: u64,
    /// How long the longest-waiting job has been due.
    pub oldest_wait: Duration,
    /// Whether the queue is paused.
    pub paused: bool,
    /// Attempts that came due each second, over [`ARRIVAL_WINDOW`](crate::scaling::ARRIVAL_WINDOW).
    pub arrivals_per_second: f64,
    /// The mean length of recent attempts; `None` before any has ended.
    pub mean_duration: Option<Duration>,
    /// The names of the fields that are estimates, such as `"waiting"`. An estimate is never zero.
    pub estimated: Vec<String>,
}

impl Backlog {
    /// The jobs that need a worker now: waiting and running, or only running while paused.
    pub fn total(&self) -> u64 {
        let load = self.load();
        load.waiting + load.running
    }

    /// How many workers the queue needs; see [`Load::desired_workers`].
    pub fn desired_workers(&self, slots: NonZeroU32, drain: Duration) -> u64 {
        self.load().desired_workers(slots, drain)
    }

    fn load(&self) -> Load {
        let Self {
            waiting,
            running,
            arrivals_per_second,
            mean_duration,
            ..
        } = *self;
        match self.paused {
            true => Load {
                running,
                ..Load::default()
            },
            false => Load {
                waiting,
                running,
                arrivals_per_second,
                mean_duration,
            },
        }
    }
}

impl Monitor {
    pub(crate) fn new() -> Self {
        Self {
            state: watch::Sender::new(State::Starting),
        }
    }

    pub(crate) fn enter(&self, state: State) {
        self.state.send_replace(state);
    }

    fn engine(&self) -> Result<Arc<Engine>, Error> {
        let (engine, problem) = match &*self.state.borrow() {
            State::Running(engine) => (engine.upgrade(), "the engine has stopped"),
            State::Starting => (None, "the engine is starting"),
            State::Waiting(problem) => return Err(Error::Engine(problem.clone())),
            State::Stopped => (None, "the engine has stopped"),
            State::Failed => (None, "the engine has failed"),
        };
        engine.ok_or_else(|| Error::Engine(problem.into()))
    }

    /// Waits until the engine has checked its settings, ledger and queues, and says if it is running.
    pub async fn started(&self) -> Result<(), Error> {
        let _ = self
            .state
            .subscribe()
            .wait_for(|state| !matches!(state, State::Starting | State::Waiting(_)))
            .await;
        self.engine().map(drop)
    }

    /// False if the engine has failed or its thread is stuck, which only a restart mends.
    /// No outage of Postgres or a broker makes it false.
    pub fn is_live(&self) -> bool {
        let failed = matches!(*self.state.borrow(), State::Failed);
        !failed && self.engine().ok().is_none_or(|engine| engine.is_ticking())
    }

    /// Fails, saying why, unless the engine is running, is not shutting down, and last found the
    /// ledger in order, and for a worker every broker too. It makes no call of its own.
    pub fn ready(&self) -> Result<(), Error> {
        self.engine()?.ready()
    }

    /// What is wrong with a broker, if anything. That does not make a relay unready.
    #[doc(hidden)]
    pub fn broker_problem(&self) -> Option<String> {
        self.engine().ok()?.broker_problem()
    }

    /// The names of the engine's queues, or none while it is not running.
    pub fn queues(&self) -> Vec<String> {
        self.engine()
            .map(|engine| engine.queue_names())
            .unwrap_or_default()
    }

    /// Measures a queue. For one that is not among [`queues`](Self::queues), only the ledger is asked.
    ///
    /// All processes share one count, so it costs the same however many ask. When the count cannot
    /// be had the answer is an error, never zero.
    pub async fn backlog(&self, queue: &str) -> Result<Backlog, Error> {
        limits::check_name("queue", queue)?;
        self.engine()?.backlog(queue).await
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor")
            .field("queues", &self.queues())
            .finish_non_exhaustive()
    }
}
