//! The jobs that have yet to start, kept in this process so that watching them costs Postgres nothing.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use worker_core::{Enqueued, JobId};

#[derive(Default)]
pub struct Unstarted {
    due: HashMap<JobId, Instant>,
    /// A job can start before its enqueue has answered. One that stays here has started twice.
    unexpected: HashSet<JobId>,
    /// The longest that a job has been due and not started, since this was last reset.
    pub lag: Duration,
}

impl Unstarted {
    pub fn enqueued(&mut self, job: Enqueued, due: Instant) {
        if job.duplicate {
            self.due.entry(job.id).and_modify(|moved| *moved = due);
        } else if !self.unexpected.remove(&job.id) {
            self.due.insert(job.id, due);
        }
        self.lag = self.lag.max(due.elapsed());
    }

    pub fn started(&mut self, id: JobId) {
        match self.due.remove(&id) {
            Some(due) => self.lag = self.lag.max(due.elapsed()),
            None => drop(self.unexpected.insert(id)),
        }
    }

    /// Counts the jobs that are due. Their waits so far go into `lag`, since they may never start.
    pub fn backlog(&mut self) -> u64 {
        let (now, mut jobs) = (Instant::now(), 0);
        for due in self.due.values().filter(|due| **due <= now) {
            self.lag = self.lag.max(now - *due);
            jobs += 1;
        }
        jobs
    }

    pub fn count(&self) -> usize {
        self.due.len()
    }

    /// It is right only while no enqueue is under way.
    pub fn repeats(&self) -> usize {
        self.unexpected.len()
    }
}
