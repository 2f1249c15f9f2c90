//! What the driver and a contestant tell each other. `node/contestant.ts` mirrors these types.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Item;

/// What a contestant is asked to do: its only argument, as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spec {
    /// The work to measure.
    pub action: Action,
    /// How many jobs there are. They are numbered from zero. For `Steady`, the most that there may be.
    pub jobs: u32,
    /// How many jobs go in one bulk call.
    pub bulk: u32,
    /// How long `Steady` goes on enqueueing.
    pub seconds: u32,
    /// What every job carries beside its number.
    pub items: Vec<Item>,
    /// The most jobs that a worker may hold at once.
    pub slots: u32,
    /// A database that no other trial uses.
    pub database_url: String,
    /// The queue to deliver through, or `None` for Postgres alone.
    pub sqs: Option<Sqs>,
}

impl Spec {
    /// How long to keep finished jobs, or `None` for the contestant's default.
    pub fn retention(&self) -> Option<Duration> {
        (self.action == Action::Steady).then_some(Duration::from_secs(3))
    }
}

/// An SQS queue that no other trial uses.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sqs {
    /// The server's address, on loopback.
    pub endpoint: String,
    /// The queue's URL.
    pub queue_url: String,
}

/// The work that one contestant process does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Enqueue the jobs in bulk.
    Fill,
    /// Enqueue the jobs one at a time, from many tasks.
    Enqueue,
    /// Run the jobs of an earlier `Fill`, with a handler that does nothing.
    Drain,
    /// Run the jobs of an earlier `Fill`, with a handler that sleeps for 1–2 s.
    Sleep,
    /// Enqueue each job to an idle worker, and time its start.
    Latency,
    /// Enqueue in bulk as fast as a worker beside it runs the jobs, while finished jobs are deleted.
    Steady,
}

/// What a contestant saw: its only line of output, as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// How many jobs were stored (when it only enqueued), or ran exactly once.
    pub verified: u64,
    /// The time from the first enqueue or handler until the last job or outcome was stored.
    pub seconds: f64,
    /// The process's peak resident memory.
    pub peak_rss_bytes: u64,
    /// For `Sleep`, when each handler ran. For `Latency`, each wait from enqueue to start.
    pub spans: Vec<Span>,
    /// For `Steady`, how many jobs were enqueued.
    pub enqueued: Option<u32>,
    /// For `Steady`, how many jobs the server still had when the last had finished.
    pub kept: Option<u64>,
}

/// A start and an end, in seconds on the contestant's monotonic clock.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Span(pub f64, pub f64);

/// One measurement of `bench/growth`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Figure {
    /// What was measured.
    pub title: String,
    /// The result.
    pub value: f64,
    /// What it counts.
    pub unit: String,
}

impl Figure {
    /// The figures as a Markdown table.
    pub fn table(figures: &[Self]) -> String {
        let row = |Self { title, value, unit }: &Self| format!("| {title} | {value:.1} {unit} |\n");
        figures.iter().map(row).fold(
            "| Case | Result |\n| --- | --- |\n".to_owned(),
            |table, row| table + &row,
        )
    }
}
