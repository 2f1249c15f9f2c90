//! One workload under one signal, a second at a time.

use std::collections::VecDeque;

use crate::autoscaler::{Autoscaler, SYNC_PERIOD};
use crate::fleet::{Fleet, Outcome};
use crate::signal::{History, Signal};
use crate::workload::{Job, Seconds};

/// The state after one of the autoscaler's syncs.
pub struct Sample {
    pub replicas: usize,
    pub waiting: usize,
}

#[derive(Default)]
pub struct Run {
    pub worker_seconds: u64,
    pub interrupted: usize,
    pub samples: Vec<Sample>,
    /// For each job, the time from its arrival to the start of the attempt that finished it.
    waits: Vec<Seconds>,
}

impl Run {
    /// Runs from no workers and an empty ledger until every job is done and the workers are gone.
    pub fn simulate(jobs: &[Job], signal: Signal, grace: Seconds, seed: u64) -> Self {
        let mut run = Self::default();
        let mut arrivals = jobs.iter().peekable();
        let mut waiting = VecDeque::new();
        let mut history = History::default();
        let mut autoscaler = Autoscaler::default();
        let mut fleet = Fleet::new(grace, seed);

        let mut now = 0;
        while run.waits.len() < jobs.len() || fleet.pods() > 0 {
            while let Some(&job) = arrivals.next_if(|job| job.due <= now) {
                history.arrived(now);
                waiting.push_back(job);
            }
            fleet.advance(now, |outcome| match outcome {
                Outcome::Finished(job) => {
                    history.finished(now, job.length);
                    run.waits.push(now - job.length - job.due);
                }
                Outcome::Interrupted(job) => {
                    run.interrupted += 1;
                    waiting.push_back(job);
                }
            });
            while fleet.has_free_slot()
                && let Some(job) = waiting.pop_front()
            {
                fleet.start(now, job);
            }
            if now.is_multiple_of(SYNC_PERIOD) {
                let load = history.load(now, waiting.len(), fleet.running());
                fleet.scale(now, autoscaler.sync(now, signal.metric(&load)) as usize);
                run.samples.push(Sample {
                    replicas: fleet.replicas(),
                    waiting: waiting.len(),
                });
            }
            run.worker_seconds += fleet.pods() as u64;
            now += 1;
        }
        run.waits.sort_unstable();
        run
    }

    pub fn peak_replicas(&self) -> usize {
        self.samples.iter().fold(0, |peak, s| s.replicas.max(peak))
    }

    pub fn p95_wait(&self) -> Seconds {
        self.waits[(self.waits.len() * 95).div_ceil(100) - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_job_waits_for_the_poll_and_the_start_up_and_pays_for_the_cooldown() {
        let (due, length) = (10, 40);
        let signal = Signal::QueueLength { target: 1 };
        let run = Run::simulate(&[Job { due, length }], signal, 50, 0);
        // Seen at 30 s, started at 60 s, last seen running at 90 s, scaled to zero at 390 s.
        assert_eq!((run.p95_wait(), run.worker_seconds), (50, 360));
    }
}
