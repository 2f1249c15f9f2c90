//! Runs one handler, or a [whole workflow](TestWorkflow), in a test with no queue and no database.
//!
//! A handler that uses `ctx.tx()` needs a transaction: see `worker_pg::testing`, which also runs
//! whole queues on a real ledger. To run real workers with no SQS, give them a [`MemoryBroker`].
//!
//! ```
//! # #[derive(serde::Serialize, serde::Deserialize)]
//! # struct Double(u32);
//! # impl worker_core::Job for Double { const KIND: &'static str = "double"; type Output = u32; }
//! use worker_core::testing::{TestAttempt, TestOutcome};
//! use worker_core::{Context, JobError};
//!
//! async fn double(job: Double, ctx: Context) -> Result<u32, JobError> {
//!     ctx.progress(0.5);
//!     ctx.follow_up(Double(job.0 * 2))?;
//!     Ok(job.0 * 2)
//! }
//!
//! # #[tokio::main] async fn main() -> Result<(), worker_core::Error> {
//! let attempt = TestAttempt::new(Double(21))?;
//! assert_eq!(attempt.run(&double).await, TestOutcome::Succeeded(42));
//! assert_eq!(attempt.progress(), Some(0.5));
//! assert_eq!(attempt.follow_ups::<Double>()?[0].0, 42);
//! # Ok(()) }
//! ```

mod attempt;
mod broker;
mod memory;
mod workflow;

use std::time::Duration;

pub use self::attempt::TestAttempt;
pub use self::broker::MemoryBroker;
pub use self::workflow::{TestOrder, TestWorkflow};
use crate::ledger::{Outcome, Parked, Report};
use crate::{Context, JobError};

/// What a worker would have recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TestOutcome<T> {
    /// The job succeeded, with this output.
    Succeeded(T),
    /// The attempt failed with this error, and the job would be tried again. See
    /// [`TestAttempt::retry_delay`] for when.
    Retried(String),
    /// The job failed for good, with this error.
    Failed(String),
    /// The handler asked to run again after this long.
    Snoozed(Duration),
    /// The handler asked for its limit, or its key, to be held back this long.
    Throttled(Duration),
    /// The workflow waits for this, as [`JobStatus::waiting_on`](crate::JobStatus::waiting_on) would say it.
    Parked(String),
    /// The workflow has [started again](Context::continue_as). The next attempt has its new payload.
    Continued,
    /// The job was cancelled, so whatever its handler returned is discarded.
    Cancelled,
}

/// A worker can only warn of a future that parking drops, since it may be harmless. A test fails.
fn checked(ctx: &Context, report: Report) -> Report {
    if report.outcome != Outcome::Parked || !ctx.inner.workflow().awaits_other() {
        return report;
    }
    let parked =
        (report.detail.as_deref()).and_then(|json| serde_json::from_str::<Parked>(json).ok());
    let wait = parked.and_then(|parked| parked.waits.into_iter().next());
    let error = format!(
        "step {:?}: the job parks here, which drops a pending future that is not recorded, such as a timer of tokio's; use `ctx.timeout`, or a step",
        wait.map(|wait| wait.name).unwrap_or_default()
    );
    *JobError::permanent(error).0
}
