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
mod outcome;
mod workflow;

pub use self::attempt::TestAttempt;
pub use self::broker::MemoryBroker;
pub use self::outcome::TestOutcome;
pub use self::workflow::{TestOrder, TestWorkflow};
