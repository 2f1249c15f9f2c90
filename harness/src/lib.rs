//! What this workspace's test suites share: a [runner](run), [waits](eventually), a [`PgProxy`],
//! a [`ServerClock`] to step, and a [migrated database](migrated_database) for each test.
//!
//! A suite sets `harness = false` in its `[[test]]` table and calls [`run`] from `main`. From then
//! on `#[test]` and `#[tokio::test]` **register nothing** there: use [`case`] or [`register`].
//!
//! ```no_run
//! // The attributes name a target that this compiler does not know.
//! #![allow(unexpected_cfgs)]
//!
//! use anyhow::Result;
//! use test_harness::{Rig, apply, case, migrated_database, register};
//!
//! #[derive(Clone, Copy, Debug)]
//! enum Via {
//!     Sqs,
//!     Postgres,
//! }
//!
//! struct Site(worker_localstack::Database, Via);
//!
//! impl Rig for Site {
//!     type Variant = Via;
//!
//!     async fn new(via: Via) -> Result<Self> {
//!         Ok(Self(migrated_database().await?, via))
//!     }
//! }
//!
//! macro_rules! on_both {
//!     ($($test:tt)+) => { register!([Via::Sqs, Via::Postgres] $($test)+); };
//! }
//!
//! // Runs twice, as `a_job_runs::sqs` and `a_job_runs::postgres`.
//! #[apply(on_both)]
//! async fn a_job_runs(site: &Site) -> Result<()> {
//!     Ok(())
//! }
//!
//! #[apply(case)]
//! #[ignore = "it needs a browser"]
//! async fn the_page_loads() -> Result<()> {
//!     Ok(())
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     test_harness::run(12)
//! }
//! ```

mod database;
mod declare;
mod environment;
mod pg_proxy;
mod runner;
mod server_clock;
mod wait;

pub use macro_rules_attribute::apply;

pub use database::{Template, migrated_database};
pub use pg_proxy::{PgProxy, Trap, local_url};
pub use runner::{DELIBERATE, Rig, run};
pub use server_clock::ServerClock;
pub use wait::{PATIENCE, eventually, soon, until, until_some};

/// For the macros.
#[doc(hidden)]
pub mod private {
    pub use inventory::submit;

    pub use crate::runner::{Outcome, Run, Test};
}
