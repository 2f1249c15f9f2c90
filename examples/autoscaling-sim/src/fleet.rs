//! Worker pods of one slot each, from creation to exit.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fastrand::Rng;

use crate::workload::{Job, Seconds};

/// From a pod's creation to its first receive.
const START_UP: Seconds = 30;

/// A job that a pod is running, ordered so that a heap yields the first to end.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Attempt {
    ends: Reverse<Seconds>,
    job: Job,
    interrupted: bool,
}

/// How an attempt ended.
pub enum Outcome {
    Finished(Job),
    Interrupted(Job),
}

pub struct Fleet {
    grace: Seconds,
    rng: Rng,
    /// When each starting pod will be ready, soonest first.
    starting: VecDeque<Seconds>,
    idle: usize,
    busy: BinaryHeap<Attempt>,
    terminating: BinaryHeap<Attempt>,
}

impl Fleet {
    pub fn new(grace: Seconds, seed: u64) -> Self {
        Self {
            grace,
            rng: Rng::with_seed(seed),
            starting: VecDeque::new(),
            idle: 0,
            busy: BinaryHeap::new(),
            terminating: BinaryHeap::new(),
        }
    }

    pub fn replicas(&self) -> usize {
        self.starting.len() + self.idle + self.busy.len()
    }

    /// Every pod that is paid for, starting and terminating ones included.
    pub fn pods(&self) -> usize {
        self.replicas() + self.terminating.len()
    }

    pub fn running(&self) -> usize {
        self.busy.len() + self.terminating.len()
    }

    pub fn has_free_slot(&self) -> bool {
        self.idle > 0
    }

    pub fn start(&mut self, now: Seconds, job: Job) {
        self.idle -= 1;
        self.busy.push(Attempt {
            ends: Reverse(now + job.length),
            job,
            interrupted: false,
        });
    }

    /// Readies the pods that have started, and reports the attempts that have ended.
    pub fn advance(&mut self, now: Seconds, mut report: impl FnMut(Outcome)) {
        while self.starting.pop_front_if(|ready| *ready <= now).is_some() {
            self.idle += 1;
        }
        while let Some(outcome) = pop_ended(&mut self.busy, now) {
            self.idle += 1;
            report(outcome);
        }
        while let Some(outcome) = pop_ended(&mut self.terminating, now) {
            report(outcome);
        }
    }

    /// Like a ReplicaSet, removes unready pods first, and then cannot tell idle from busy.
    pub fn scale(&mut self, now: Seconds, replicas: usize) {
        while self.replicas() < replicas {
            self.starting.push_back(now + START_UP);
        }
        while self.replicas() > replicas {
            if self.starting.pop_back().is_some() {
                continue;
            }
            let victim = self.rng.u32(..self.replicas() as u32) as usize;
            match victim.checked_sub(self.idle) {
                None => self.idle -= 1,
                Some(index) => self.terminate_busy(now, index),
            }
        }
    }

    fn terminate_busy(&mut self, now: Seconds, index: usize) {
        let mut busy = std::mem::take(&mut self.busy).into_vec();
        // A heap's inner order is unspecified, and the run must be repeatable.
        busy.select_nth_unstable(index);
        let mut attempt = busy.swap_remove(index);
        self.busy = busy.into();

        let deadline = now + self.grace;
        if attempt.ends.0 > deadline {
            attempt.ends = Reverse(deadline);
            attempt.interrupted = true;
        }
        self.terminating.push(attempt);
    }
}

fn pop_ended(attempts: &mut BinaryHeap<Attempt>, now: Seconds) -> Option<Outcome> {
    if attempts.peek()?.ends.0 > now {
        return None;
    }
    let attempt = attempts.pop()?;
    Some(if attempt.interrupted {
        Outcome::Interrupted(attempt.job)
    } else {
        Outcome::Finished(attempt.job)
    })
}
