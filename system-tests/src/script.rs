//! The job that `test-worker` runs: a list of steps, so that each test says what its handler does.

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};
use serde::{Deserialize, Serialize};
use worker_core::{Job, RetryPolicy};

/// The tables that handlers write. None has a unique constraint, so nothing hides a repeat.
///
/// An `event` is committed at once, on a connection that no proxy touches. An `effect`, a `note` and
/// the `counter` are written through `ctx.tx()`.
pub const TABLES: &str = "
    create table event (job uuid, worker text, what text, attempt int, at float8);
    create table effect (job uuid, worker text);
    create table note (job uuid, what text);
    create table counter as select 0 as value;
";

/// Runs its steps in order, and returns the name of its worker.
///
/// Every run records the event `started`, and then `returned` or, if it is dropped, `stopped`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Script(pub Vec<Step>);

impl Job for Script {
    const KIND: &'static str = "script";
    type Output = String;

    fn retry_policy(&self) -> RetryPolicy {
        RetryPolicy::default().backoff(Duration::from_millis(100), Duration::from_secs(1))
    }
}

/// One thing that a handler does. A *gate* is a file that the test creates.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    /// Waits, and yields.
    Sleep(Duration),
    /// Waits for a gate, and yields.
    Await(String),
    /// Waits for a gate without ever yielding the runtime's thread.
    Block(String),
    /// Waits for a gate inside `ctx.blocking`, and ignores cancellation.
    Render(String),
    /// Takes a connection from the application's pool, records `holding`, and waits for a gate.
    HoldConnection(String),
    /// Inserts an `effect` through `ctx.tx()`, and records `wrote`.
    Write,
    /// Inserts a `note` with this text through `ctx.tx()`.
    Note(String),
    /// Records this event.
    Record(String),
    /// Runs these steps inside a `ctx.step` of this name.
    Durable(String, Vec<Step>),
    /// Waits for this signal, which parks the job.
    Signal(String),
    /// Parks the job for this long.
    Nap(Duration),
    /// Spawns a child, records `spawned`, waits for a gate, and fails unless a join gives one result.
    Join(String),
    /// Spawns a child that runs these steps, and joins it.
    Child(Vec<Step>),
    /// Adds one to the `counter` through `ctx.tx()`, which locks its row, and records `locked`.
    Increment,
    /// Runs this SQL through `ctx.tx()`.
    Query(String),
    /// Counts from the last checkpoint up to this number, recording and saving each.
    CountTo(u32),
    /// Fails, to be retried after this long.
    Retry(Duration),
    /// Fails for good.
    Fail,
    /// Aborts the process.
    Abort,
    /// Runs these steps only on the worker of this name.
    On(String, Vec<Step>),
    /// Runs these steps only in the first attempt.
    AtFirst(Vec<Step>),
}

/// The time on the machine's monotonic clock, which all its processes share.
pub fn now() -> Duration {
    Duration::try_from(clock_gettime(ClockId::Monotonic)).unwrap_or_default()
}
