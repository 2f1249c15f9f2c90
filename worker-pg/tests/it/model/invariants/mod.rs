//! The guarantees, as questions about the latest event and those before it.
//!
//! Real time passes during an event. So what must not be early is judged by the view before it, and
//! what must not be late by the view after it.

mod attempts;
mod control;
mod deadlocks;
mod jobs;
mod limits;
mod order;
mod times;
mod waits;

pub use self::deadlocks::{Tie, deadlocked};
use super::history::{Event, History};
use super::ops::Job;

pub const FINISHES: &str = "G1: every job can be brought to finish";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Violation {
    pub rule: &'static str,
    pub job: Job,
}

#[derive(Default)]
struct Verdict(Vec<Violation>);

impl Verdict {
    fn require(&mut self, job: Job, holds: bool, rule: &'static str) {
        if !holds {
            self.0.push(Violation { rule, job });
        }
    }
}

const INVARIANTS: &[fn(&History, &Event, &mut Verdict)] = &[
    jobs::requests_are_stored,
    jobs::none_comes_from_nowhere,
    jobs::changes_have_causes,
    attempts::claims,
    attempts::stale_writes,
    attempts::endings,
    attempts::records,
    attempts::leases,
    control::answers,
    control::descendants,
    times::due_times,
    times::deadlines,
    limits::limits,
    limits::groups,
    order::claims_take_the_first,
    waits::answers,
    waits::resuming,
    deadlocks::none_waits_for_itself,
    deadlocks::children_that_would_deadlock_are_refused,
];

/// What the latest event has broken.
pub fn check(history: &History) -> Vec<Violation> {
    let mut verdict = Verdict::default();
    if let Some(event) = history.events.last() {
        for invariant in INVARIANTS {
            invariant(history, event, &mut verdict);
        }
    }
    verdict.0
}
