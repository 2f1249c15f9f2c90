//! What the engine needs of the ledger.

use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use serde::Deserialize;

use super::{Entry, NewJob};
use crate::{JobId, LedgerError, RetryPolicy};

/// Names one claim. Whatever is written for a running job must carry its fence.
pub type Fence = i64;

pub type Answer<T> = Result<T, LedgerError>;

/// Every call is one statement, so a frozen engine holds no lock, and gives up well inside a lease.
#[async_trait]
pub trait Store: Send + Sync {
    /// Says, cheaply, what needs doing in each queue and in the ledger as a whole.
    async fn pulse(&self, queues: &[String]) -> Answer<Pulse>;

    /// Calls `wake` with a queue's name when it gains jobs, until the connection is lost.
    /// Returns `Ok` at once if listening is turned off.
    async fn listen(&self, wake: &(dyn for<'a> Fn(&'a str) + Sync)) -> Answer<()>;

    /// Enters other producers' jobs, giving up at once if a caller's transaction holds a key.
    async fn admit(&self, jobs: &[NewJob]) -> Answer<Vec<Entry>>;

    /// Claims jobs straight from the ledger: orphans, then the longest due.
    async fn take(&self, fence: Fence, take: Take<'_>) -> Answer<Vec<Claimed>>;

    /// Claims those of these jobs that are due, each by the message of the same index.
    async fn claim(&self, fence: Fence, jobs: &[JobId], messages: &[&str]) -> Answer<Vec<Claimed>>;

    /// The leases of those of these jobs that are running.
    async fn holders(&self, jobs: &[JobId]) -> Answer<Vec<Holder>>;

    /// Extends those of the `held` claims that have not lapsed, and drops the `spent` ones.
    async fn renew(&self, held: &[Fence], spent: &[Fence]) -> Answer<Renewal>;

    async fn report_progress(&self, progress: &[(JobId, Fence, f32)]) -> Answer<()>;

    /// Returns whether the fence still held.
    async fn checkpoint(&self, job: JobId, fence: Fence, state: &str) -> Answer<bool>;

    /// Records outcomes under their fences, and drops the `spent` claims. It is safe to repeat.
    async fn settle(&self, outcomes: &[&Settlement], spent: &[Fence]) -> Answer<Vec<Recorded>>;

    /// Sets aside due jobs that have no message, for long enough to send one.
    async fn reserve(&self, queue: &str, token: i64, most: usize) -> Answer<Vec<(JobId, String)>>;

    /// Ends a reservation, for the jobs that are still under it.
    async fn mark_sent(&self, token: i64, sent: &[JobId], unsent: &[JobId]) -> Answer<()>;

    /// Frees the jobs of lapsed claims, and hands back those of `abandoned` ones.
    /// Returns whether there may be more.
    async fn repair(&self, abandoned: &[Fence]) -> Answer<bool>;

    /// The ledger's time, if it falls to this process to look for lost messages, as one does `every` so often.
    async fn audit_turn(&self, queue: &str, every: Duration) -> Answer<Option<SystemTime>>;

    /// Has as many messages sent again as `depth`, read since `turn`, is short of, and returns how many.
    async fn resend_lost(
        &self,
        queue: &str,
        turn: SystemTime,
        depth: &crate::broker::Depth,
    ) -> Answer<u64>;

    async fn due_schedules(&self) -> Answer<Vec<DueSchedule>>;

    /// Enqueues the schedule's job and moves it on, unless another process just did.
    async fn tick(&self, schedule: &DueSchedule, next: Option<SystemTime>) -> Answer<()>;

    /// Prunes some history, if it is this process's turn or it is `continuing`.
    /// Returns whether there may be more.
    async fn tidy(&self, continuing: bool) -> Answer<bool>;

    /// Counts a queue, or returns what another process counted a moment ago.
    async fn measure(&self, queue: &str) -> Answer<Counts>;

    async fn close(&self);
}

#[derive(Debug, Default, Deserialize)]
pub struct Pulse {
    pub queues: Vec<QueuePulse>,
    pub lapsed: bool,
    pub schedules: bool,
    pub untidy: bool,
}

#[derive(Debug, Default, Deserialize)]
pub struct QueuePulse {
    pub paused: bool,
    /// Jobs are due that have no message.
    pub unsent: bool,
    /// Jobs are due that have one.
    pub sent: bool,
    pub orphans: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Take<'a> {
    pub queue: &'a str,
    pub most: usize,
    pub orphans_only: bool,
    /// Whether one of the jobs may be a [suspect](Claimed::suspect).
    pub suspect: bool,
    /// Whether it would run with no other suspect, and so may be on its last attempt.
    pub suspect_alone: bool,
}

#[derive(Debug)]
pub struct Claimed {
    pub id: JobId,
    pub kind: String,
    pub payload: String,
    pub key: Option<String>,
    pub parent: Option<JobId>,
    pub attempt: u32,
    pub retry: RetryPolicy,
    pub timeout: Duration,
    pub waited: Duration,
    /// How long workers have been passing it over.
    pub deferred_for: Duration,
    /// Its last lease lapsed.
    pub orphan: bool,
    /// Its lease has lapsed twice running, so it may be what kills its process.
    pub suspect: bool,
    /// Another producer wrote the payload.
    pub foreign: bool,
    pub grouped: bool,
    pub checkpoint: Option<String>,
    pub trace: Option<String>,
}

impl Claimed {
    /// A first attempt that no ledger knows of.
    pub(crate) fn imagined(kind: &str) -> Self {
        Self {
            id: JobId::generate(),
            kind: kind.to_owned(),
            payload: String::new(),
            key: None,
            parent: None,
            attempt: 1,
            retry: RetryPolicy::default(),
            timeout: crate::job::DEFAULT_TIMEOUT,
            waited: Duration::ZERO,
            deferred_for: Duration::ZERO,
            orphan: false,
            suspect: false,
            foreign: false,
            grouped: false,
            checkpoint: None,
            trace: None,
        }
    }
}

#[derive(Debug)]
pub struct Holder {
    pub job: JobId,
    pub message: Option<String>,
    pub lease_left: Duration,
}

#[derive(Debug)]
pub struct Renewal {
    pub renewed: Vec<Fence>,
    pub cancelled: Vec<(Fence, JobId)>,
}

#[derive(Debug)]
pub struct Settlement {
    pub job: JobId,
    pub fence: Fence,
    pub outcome: Outcome,
    /// End the attempt's `ctx.tx()` first: it may hold locks, or be about to commit.
    pub end_transaction: bool,
}

#[derive(Debug)]
pub enum Outcome {
    Succeeded {
        output: String,
        follow_ups: Vec<NewJob>,
    },
    Failed {
        error: String,
    },
    Retried {
        error: String,
        delay: Duration,
    },
    // The rest give the attempt back.
    Snoozed {
        delay: Duration,
    },
    Deferred {
        error: String,
        delay: Duration,
    },
    Interrupted,
}

impl Outcome {
    pub fn error(&self) -> Option<&str> {
        match self {
            Self::Failed { error } | Self::Retried { error, .. } | Self::Deferred { error, .. } => {
                Some(error)
            }
            _ => None,
        }
    }

    /// Its name in SQL and in metrics.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Succeeded { .. } => "succeeded",
            Self::Failed { .. } => "failed",
            Self::Retried { .. } => "retried",
            Self::Snoozed { .. } => "snoozed",
            Self::Deferred { .. } => "deferred",
            Self::Interrupted => "interrupted",
        }
    }
}

/// What the ledger holds for an attempt, once its outcome has been offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recorded {
    AsOffered,
    /// Its `ctx.tx()` had committed after all.
    Succeeded,
    Cancelled,
    /// The fence no longer held.
    Lost,
}

#[derive(Debug)]
pub struct DueSchedule {
    pub name: String,
    pub timing: String,
    pub due_at: SystemTime,
    pub now: SystemTime,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Counts {
    pub paused: bool,
    pub waiting: u64,
    pub running: u64,
    pub scheduled: u64,
    pub held: u64,
    pub failed: u64,
    /// Waiting jobs that have, or are being sent, a message.
    pub sent: u64,
    pub oldest_wait_seconds: f64,
    pub arrivals_per_second: f64,
    pub mean_duration_seconds: Option<f64>,
}
