//! The contract between this crate and `worker-pg`. It is not public API, and changes freely.
#![allow(missing_docs)]

mod acted;
mod change;
mod entry;
mod journal;
mod options;
mod presence;
mod repeat;
mod report;
mod store;

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use async_trait::async_trait;
use tokio::sync::broadcast;
use uuid::Uuid;

pub use self::acted::*;
pub use self::change::*;
pub use self::entry::*;
pub use self::journal::*;
pub use self::options::*;
pub use self::presence::*;
pub use self::repeat::*;
pub use self::report::*;
pub use self::store::*;
pub use crate::id::Named;
use crate::{Context, Error, JobId, JobRecord, JobRef, JobState, JobStatus, Limit, StepStatus};

/// A call to the ledger takes on no further job once it has this many bytes of them, as in SQL's `call_bytes`.
pub const CALL_BYTES: usize = 8 * 1024 * 1024;

/// How many of these sizes, from the first, fit in one call: at least one, if there is any.
pub fn fitting(sizes: impl IntoIterator<Item = usize>) -> usize {
    let mut bytes = 0;
    let fits = |size: &usize| {
        let room = bytes < CALL_BYTES;
        bytes += size;
        room
    };
    sizes.into_iter().take_while(fits).count()
}

/// What a [`Client`](crate::Client) needs. Calls run on the caller's runtime and pool.
#[async_trait]
pub trait Ledger: Any + Send + Sync {
    /// Checks the ledger, unless that has been done, and returns its id.
    async fn open(&self) -> Result<Uuid, Error>;

    /// Whether an engine that meets this error as it starts should wait and try again.
    fn waits_out(&self, error: &Error) -> bool;

    /// The engine's side, with connections of its own, opened on the runtime that first uses it.
    fn store(&self, lease: Duration) -> Arc<dyn Store>;

    /// Warns if this many handlers at once would have to wait for connections.
    fn check_slots(&self, slots: usize);

    /// Names each queue on which this process enqueues, so that its own engine need not wait for a
    /// poll. `None` stands for any queue.
    fn enqueued(&self) -> broadcast::Receiver<Option<String>>;

    async fn now(&self) -> Result<SystemTime, Error>;
    async fn enqueue(&self, job: NewJob) -> Result<Entry, Error>;
    async fn enqueue_many(&self, jobs: &[NewJob]) -> Result<Vec<Entry>, Error>;
    async fn status(&self, id: JobId) -> Result<Option<JobStatus>, Error>;
    async fn record(&self, id: JobId) -> Result<Option<JobRecord>, Error>;
    async fn steps(&self, id: JobId) -> Result<Vec<StepStatus>, Error>;

    /// Waits until the job has finished, or is found not to exist or to be of another kind.
    async fn ending(&self, id: JobId, is_kind: IsKind) -> Result<Option<Ending>, Error>;

    async fn cancel(&self, id: JobId) -> Result<Option<Acted>, Error>;
    async fn retry(&self, id: JobId, from_step: Option<&str>) -> Result<Option<Acted>, Error>;
    async fn delete(&self, id: JobId) -> Result<Option<Acted>, Error>;

    async fn change(&self, job: &JobRef, change: &Change) -> Result<Option<Found>, Error>;

    /// With no limit, removes the operator's or else the whole. Returns whether one of that name existed.
    async fn set_limit(
        &self,
        name: &str,
        limit: Option<Limit>,
        by_operator: bool,
    ) -> Result<bool, Error>;

    async fn set_paused(&self, queue: &str, paused: bool) -> Result<(), Error>;
    async fn schedule(
        &self,
        name: &str,
        timing: &str,
        first: SystemTime,
        job: &NewJob,
    ) -> Result<(), Error>;
    async fn unschedule(&self, name: &str) -> Result<bool, Error>;
}

/// Whether a caller expects a job of this kind.
pub type IsKind = fn(&str) -> bool;

/// How a job stood when the wait for it ended.
#[derive(Clone, Debug)]
pub struct Ending {
    pub kind: String,
    pub state: JobState,
    /// The output of a job that succeeded, or the last error of one that failed.
    pub detail: Option<String>,
}

/// An attempt's or a step's `ctx.tx()`, which this crate ends without knowing its driver.
#[async_trait]
pub trait Transaction: Any + Send + Sync {
    /// Looks for what would fail the commit of this success, and returns that failure if it finds one.
    async fn check(&self, success: Report) -> Report;

    /// Writes `record` in it and commits both, or returns the failure after rolling back.
    /// Returns false if it was never begun.
    async fn commit(&self, ctx: &Context, record: Record<'_>) -> Result<bool, Report>;

    /// Rolls it back, and returns the report as it then stands.
    async fn roll_back(&self, ctx: &Context, report: Report) -> Report;

    /// Whether a job's error is the transaction's, which in a batch is not the job's own.
    fn trouble_in(&self, report: &Report) -> Option<TxTrouble>;

    /// Whether the server may still be in the transaction, and so hold its locks.
    fn may_be_open(&self) -> bool;

    /// Since when the handler has had the connection in hand, if it has it now.
    fn in_use_since(&self) -> Option<Instant>;
}

/// What commits together with a handler's writes.
#[derive(Clone, Copy)]
pub enum Record<'a> {
    Successes(&'a [(&'a Claimed, &'a Report)]),
    Step(&'a NewStep),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TxTrouble {
    /// A serialization failure, a deadlock or a read-only server.
    Conflict,
    /// The statement was refused because an earlier one had failed.
    EarlierFailure,
}

/// What an attempt's transaction needs to know of its lease.
pub struct Lease<'a> {
    pub ledger: &'a dyn Ledger,
    pub job: JobId,
    pub fence: Fence,
    pub length: Duration,
    /// The lease cannot have lapsed yet, so repair cannot be ending this transaction.
    pub is_safe: bool,
}

/// Why a call to the ledger failed, as far as that decides what to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// No answer, so the call may have taken effect.
    Unreachable,
    /// Another transaction had a lock. Nothing happened, and another try may pass.
    Contended,
    /// The ledger cannot store this data. Nothing happened.
    Rejected,
}

/// Whole milliseconds, rounded up so that nothing happens early.
pub fn millis(duration: Duration) -> i64 {
    duration
        .min(crate::limits::MAX_DELAY)
        .as_nanos()
        .div_ceil(1_000_000) as i64
}

/// A timeout that counts only time in which the task could run. A runtime that a handler has blocked
/// would otherwise fail a call that the server answered at once.
pub async fn unless_stalled<T>(limit: Duration, call: impl Future<Output = T>) -> Option<T> {
    const STEPS: u32 = 20;
    let mut call = std::pin::pin!(call);
    for _ in 0..STEPS {
        if let Ok(answer) = tokio::time::timeout(limit / STEPS, &mut call).await {
            return Some(answer);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn time_in_which_the_runtime_is_blocked_does_not_count_against_a_call() {
        let limit = Duration::from_millis(200);
        let round_trips = async {
            tokio::spawn(async move { std::thread::sleep(2 * limit) });
            for _ in 0..3 {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        };
        assert_eq!(unless_stalled(limit, round_trips).await, Some(()));
        assert_eq!(
            unless_stalled(limit, std::future::pending::<()>()).await,
            None
        );
    }
}
