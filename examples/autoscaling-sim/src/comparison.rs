//! Every workload under every signal, and the table of the results.

use std::time::Duration;

use worker_core::scaling::DEFAULT_DRAIN;

use crate::signal::Signal;
use crate::simulation::Run;
use crate::workload::{self, Seconds, Workload};

/// The shutdown grace of the example's manifests, which outlasts every job.
const GRACE: Seconds = 50;
/// A worker's default grace, which does not.
const SHORT_GRACE: Seconds = 25;

/// The signals in the plot. The table adds another drain time, to show what that setting does.
pub const SIGNALS: [Signal; 4] = [
    Signal::DesiredWorkers {
        drain: DEFAULT_DRAIN,
    },
    Signal::QueueLength { target: 1 },
    Signal::QueueLength { target: 5 },
    Signal::QueueLength { target: 10 },
];
const OTHER_DRAIN: Signal = Signal::DesiredWorkers {
    drain: Duration::from_secs(300),
};

pub struct Comparison {
    pub workload: Workload,
    /// [`SIGNALS`] first, in order.
    pub rows: Vec<Row>,
}

pub struct Row {
    signal: Signal,
    pub run: Run,
    interrupted_with_short_grace: usize,
}

pub fn compare(seed: u64) -> [Comparison; 3] {
    workload::all(seed).map(|workload| {
        let simulate = |signal, grace| Run::simulate(&workload.jobs, signal, grace, seed);
        let row = |signal| Row {
            signal,
            run: simulate(signal, GRACE),
            interrupted_with_short_grace: simulate(signal, SHORT_GRACE).interrupted,
        };
        let rows = SIGNALS.into_iter().chain([OTHER_DRAIN]).map(row).collect();
        Comparison { workload, rows }
    })
}

pub fn table(comparisons: &[Comparison]) -> String {
    let mut table = format!(
        "| Workload | Signal | Worker-minutes | Peak replicas | p95 wait (s) \
         | Interrupted, {GRACE} s grace | Interrupted, {SHORT_GRACE} s grace |\n\
         |---|---|--:|--:|--:|--:|--:|\n"
    );
    for Comparison { workload, rows } in comparisons {
        let work: u64 = workload.jobs.iter().map(|job| u64::from(job.length)).sum();
        table += &format!(
            "| **{}** | the work itself | {} | | | | |\n",
            workload.name,
            work.div_ceil(60)
        );
        for row in rows {
            table += &format!(
                "| | {} | {} | {} | {} | {} | {} |\n",
                row.signal,
                row.run.worker_seconds.div_ceil(60),
                row.run.peak_replicas(),
                row.run.p95_wait(),
                row.run.interrupted,
                row.interrupted_with_short_grace,
            );
        }
    }
    table
}
