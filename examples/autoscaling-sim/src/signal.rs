//! What the autoscaler is told.

use std::fmt;
use std::num::NonZeroU32;
use std::time::Duration;

use worker_core::scaling::{ARRIVAL_WINDOW, DURATION_WINDOW, Load};

use crate::autoscaler::Metric;
use crate::workload::Seconds;

#[derive(Clone, Copy)]
pub enum Signal {
    DesiredWorkers {
        drain: Duration,
    },
    /// Waiting and running jobs, as KEDA's SQS trigger counts visible and in-flight messages.
    QueueLength {
        target: u64,
    },
}

impl Signal {
    pub fn metric(self, load: &Load) -> Metric {
        let (value, target) = match self {
            Self::DesiredWorkers { drain } => (load.desired_workers(NonZeroU32::MIN, drain), 1),
            Self::QueueLength { target } => (load.waiting + load.running, target),
        };
        Metric { value, target }
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DesiredWorkers { drain } => {
                write!(f, "desired_workers, drain {} s", drain.as_secs())
            }
            Self::QueueLength { target } => write!(f, "queue length, target {target}"),
        }
    }
}

/// The ledger's view of the past: only what has already arrived or finished.
#[derive(Default)]
pub struct History {
    arrivals: Vec<Seconds>,
    /// When each job finished, and the length of all those before it.
    finishes: Vec<(Seconds, u64)>,
    total_length: u64,
}

impl History {
    pub fn arrived(&mut self, now: Seconds) {
        self.arrivals.push(now);
    }

    pub fn finished(&mut self, now: Seconds, length: Seconds) {
        self.finishes.push((now, self.total_length));
        self.total_length += u64::from(length);
    }

    pub fn load(&self, now: Seconds, waiting: usize, running: usize) -> Load {
        let earlier = |&at: &Seconds| u64::from(now - at) >= ARRIVAL_WINDOW.as_secs();
        let arrivals = self.arrivals.len() - self.arrivals.partition_point(earlier);

        let mut load = Load::default();
        load.waiting = waiting as u64;
        load.running = running as u64;
        load.arrivals_per_second = arrivals as f64 / ARRIVAL_WINDOW.as_secs_f64();
        load.mean_duration = self.mean_duration(now);
        load
    }

    fn mean_duration(&self, now: Seconds) -> Option<Duration> {
        let &(latest, _) = self.finishes.last()?;
        let outside = |at: Seconds, end: Seconds| u64::from(end - at) >= DURATION_WINDOW.as_secs();
        // After a lull, the window ends at the latest job to finish.
        let end = if outside(latest, now) { latest } else { now };
        let first = self.finishes.partition_point(|&(at, _)| outside(at, end));
        let length = self.total_length - self.finishes[first].1;
        Some(Duration::from_secs(length) / (self.finishes.len() - first) as u32)
    }
}
