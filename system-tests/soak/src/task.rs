//! The job, whose payload says how it behaves.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use system_tests::Rate;
use worker_core::{Job, JobRequest, Limit, RetryPolicy};

use crate::evidence::Time;

/// The queue that is paused and resumed throughout.
pub const PAUSED_QUEUE: &str = "paused";
/// Other producers' queues. These are never purged, for a message is not a job until it is received.
pub const OUTSIDE_QUEUE: &str = "outside";
pub const FIFO_QUEUE: &str = "fifo";

pub const SNOOZE: Duration = Duration::from_millis(500);
/// How long a workflow sleeps, and the names of that sleep and of its wait for its child.
pub const NAP: Duration = Duration::from_millis(100);
pub const SLEEP: &str = "nap";
pub const CHILD: &str = "child";

/// The one limit. Its four keys together could pass each cap of the whole.
pub const LIMIT: &str = "provider";
pub const RATE: Rate = Rate {
    per_second: 50,
    burst: 5,
};
pub const KEY_RATE: Rate = Rate {
    per_second: 20,
    burst: 2,
};
pub const AT_ONCE: u32 = 6;
pub const KEY_AT_ONCE: u32 = 2;

pub fn limit() -> Limit {
    let second = Duration::from_secs(1);
    Limit::new()
        .rate(RATE.per_second, second)
        .burst(RATE.burst)
        .at_once(AT_ONCE)
        .per_key_rate(KEY_RATE.per_second, second)
        .per_key_burst(KEY_RATE.burst)
        .per_key_at_once(KEY_AT_ONCE)
}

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

impl Name {
    /// The task whose worker the first kill strikes.
    pub const HANGING: Self = Self(u32::MAX, Part::Main);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Main,
    FollowUp,
    OnFailure,
    /// Enqueued under the main part's key, and deleted to make way for it.
    Draft,
    Tick,
    FirstStep,
    SecondStep,
    Child,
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
    /// Holds back its limit key once.
    Throttled,
    /// Has steps, a sleep, a child and signals.
    Workflow,
    /// Hangs on its first attempt, until its worker is killed.
    Hanging,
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

    pub fn limit_key(&self) -> String {
        (self.name.0 % 4).to_string()
    }

    /// Never 0, since a broker decides the order of those.
    pub fn priority(&self) -> i32 {
        [-1, 1, 2, 5][self.name.0 as usize % 4]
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

    /// Nothing else ends a run whose statement `silence` has swallowed, so it must come before the soak gives up.
    fn timeout(&self) -> Duration {
        Duration::from_secs(20) + Duration::from_millis(self.millis)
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

    fn timeout(&self) -> Duration {
        self.0.timeout()
    }

    fn on_failure(&self) -> Option<JobRequest> {
        self.0.on_failure()
    }
}

/// A workflow's child, which returns its name just as its parent begins to wait for it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Child {
    pub name: Name,
    pub ends_at: Time,
    pub writes: bool,
}

impl Job for Child {
    const KIND: &'static str = "child";
    type Output = Name;

    fn retry_policy(&self) -> RetryPolicy {
        Task::plain(self.name).retry_policy()
    }

    fn timeout(&self) -> Duration {
        Task::plain(self.name).timeout()
    }
}
