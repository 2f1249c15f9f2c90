//! What every Rust contestant shares: the protocol, the handler and the clocks.
//!
//! A contestant implements [`Contestant`] and calls [`main`]. Each job carries a [`Payload`], and its
//! handler calls [`Payload::handle`], or [`handle`] if the job is only a number.

mod actions;
mod payload;
mod protocol;
mod tally;

use std::{ops::Range, sync::Arc};

use anyhow::{Context, Result};

pub use payload::{Item, Payload};
pub use protocol::{Action, Figure, Report, Span, Spec, Sqs};
pub use tally::handle;

/// A job queue under measurement.
pub trait Contestant: Sized + Send + Sync + 'static {
    /// Connects, and creates the schema if it is missing. This is not timed.
    fn connect(spec: &Spec) -> impl Future<Output = Result<Self>>;

    /// Enqueues one job, and returns once it is stored.
    fn enqueue(&self, n: u32) -> impl Future<Output = Result<()>> + Send;

    /// Enqueues jobs by the fastest means, and returns once a worker could take them all.
    fn enqueue_many(&self, jobs: Range<u32>) -> impl Future<Output = Result<()>> + Send;

    /// Runs a worker that holds at most `slots` jobs, until the future is dropped.
    fn work(&self, slots: u32) -> impl Future<Output = Result<()>>;

    /// Asks the server how many jobs have no stored outcome.
    fn unfinished(&self) -> impl Future<Output = Result<u64>> + Send;

    /// Asks the server how many jobs it has in any state. The default suits a queue with no history.
    fn kept(&self) -> impl Future<Output = Result<u64>> + Send {
        self.unfinished()
    }
}

/// Performs the [`Spec`] in the process's first argument, prints the [`Report`], and exits.
#[tokio::main]
pub async fn main<C: Contestant>() -> Result<()> {
    let spec = std::env::args()
        .nth(1)
        .context("expected a JSON argument")?;
    let spec: Spec = serde_json::from_str(&spec).context("reading the JSON argument")?;
    payload::ITEMS.get_or_init(|| spec.items.clone());
    let contestant = Arc::new(C::connect(&spec).await.context("connecting")?);
    let report = actions::perform(contestant, &spec).await?;
    println!("{}", serde_json::to_string(&report)?);
    // The worker's background tasks would complain of a runtime that shuts down under them.
    std::process::exit(0)
}
