//! The job, whose payload says how it behaves.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use worker_core::{Job, JobRequest, RetryPolicy};

/// The queue that is paused and resumed throughout.
pub const PAUSED_QUEUE: &str = "paused";
/// Other producers' queues. These are never purged, for a message is not a job until it is received.
pub const OUTSIDE_QUEUE: &str = "outside";
pub const FIFO_QUEUE: &str = "fifo";

pub const SNOOZE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub name: Name,
    pub work: Work,
    /// How long an attempt takes.
    pub millis: u64,
    /// Whether it names a follow-up and a job for its failure.
    pub heirs: bool,
}

/// Names a piece of work without the ledger's help, so that two jobs for it can be noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name(pub u32, pub Part);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Main,
    FollowUp,
    OnFailure,
    /// Enqueued under the main part's key, and deleted to make way for it.
    Draft,
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Work {
    /// Writes its effect through `ctx.tx()`, as all but `Idle` do.
    Plain,
    /// Never opens a transaction, so that the engine records its success in a batch.
    Idle,
    /// Holds its transaction open while it works.
    Holding,
    /// Reads and writes a table that others like it do, so that serializable transactions conflict.
    Contending,
    /// Fails its first attempt, after writing.
    Flaky,
    /// Breaks a deferred constraint on its first attempt, so that the commit fails.
    Spoiling,
    /// Fails every attempt, after writing.
    Doomed,
    /// Snoozes once.
    Snoozing,
    /// Saves checkpoints, and fails its first attempt part of the way through.
    Stepping,
}

impl Task {
    pub fn plain(name: Name) -> Self {
        Self {
            name,
            work: Work::Plain,
            millis: 0,
            heirs: false,
        }
    }

    /// Another part of the same piece of work.
    pub fn part(&self, part: Part) -> Self {
        Self::plain(Name(self.name.0, part))
    }

    pub fn key(&self) -> String {
        self.name.0.to_string()
    }

    pub fn keyed(self) -> JobRequest {
        JobRequest::new(self).key(self.key())
    }
}

impl Job for Task {
    const KIND: &'static str = "task";
    type Output = ();

    fn retry_policy(&self) -> RetryPolicy {
        // Faults spend attempts, and must never be able to spend them all.
        let attempts = if self.work == Work::Doomed { 2 } else { 1000 };
        RetryPolicy::attempts(attempts).backoff(Duration::from_millis(100), Duration::from_secs(1))
    }

    fn on_failure(&self) -> Option<JobRequest> {
        self.heirs.then(|| self.part(Part::OnFailure).into())
    }
}

/// The same task, for the batch handler.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Batched(pub Task);

impl Job for Batched {
    const KIND: &'static str = "batched";
    type Output = ();

    fn retry_policy(&self) -> RetryPolicy {
        self.0.retry_policy()
    }

    fn on_failure(&self) -> Option<JobRequest> {
        self.0.on_failure()
    }
}
