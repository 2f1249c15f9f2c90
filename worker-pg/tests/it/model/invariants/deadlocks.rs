//! Jobs that wait for one another.

use worker_core::JobState::Queued;

use super::Verdict;
use super::waits::may_go_on;
use crate::model::history::{Answer, Event, History};
use crate::model::ops::{Action, Job, Op, Request, Wait};

pub const NO_DEADLOCK: &str = "G1: no job waits for itself";

/// How one job waits for another.
#[derive(Clone, Copy, PartialEq)]
pub enum Tie {
    Join,
    After,
    /// For its place in a group, or under a debounce key.
    Place,
}

impl Tie {
    pub const ALL: &[Self] = &[Self::Join, Self::After, Self::Place];
}

pub fn none_waits_for_itself(history: &History, _: &Event, verdict: &mut Verdict) {
    for job in deadlocked(history, Tie::ALL) {
        verdict.require(job, false, NO_DEADLOCK);
    }
}

pub fn children_that_would_deadlock_are_refused(
    history: &History,
    event: &Event,
    verdict: &mut Verdict,
) {
    let (Op::Act(parent, Action::Spawn(..)), Answer::Jobs(children)) = (&event.op, &event.answer)
    else {
        return;
    };
    let view = &event.before;
    let ancestors = std::iter::successors(Some(*parent), |job| history.owner(*job, view));
    for ancestor in ancestors.take_while(|job| view.is_unfinished(*job)) {
        let waits_for_it = |child: &Request| {
            child.takes_turns_with(history.request(ancestor))
                || child.after().any(|job| job == ancestor)
        };
        // A request that repeats a key makes no job, or one that has failed, so its options tie nothing.
        let mut made =
            (event.accepted().iter()).filter(|child| event.after.is_unfinished(child.job));
        let holds = !made.any(waits_for_it) && !children.contains(parent);
        verdict.require(
            *parent,
            holds,
            "no child is its own parent, or is in an ancestor's group or after it",
        );
    }
}

/// The jobs that ties of these sorts alone keep waiting for ever.
pub fn deadlocked(history: &History, ties: &[Tie]) -> Vec<Job> {
    let view = history.view();
    let is_kept_by = |job: Job, others: &[Job]| {
        let (row, request) = (&view.jobs[&job], history.request(job));
        if row.is_held() {
            let has_place = |other: &&Job| {
                request.takes_turns_with(history.request(**other)) && history.has_started(**other)
            };
            return ties.contains(&Tie::Place)
                && others.iter().filter(has_place).count() >= request.places();
        }
        let (tie, awaited) = match history.parked_on(job) {
            Some(Wait::Join(step) | Wait::TryJoin(step)) if row.is_parked() => {
                (Tie::Join, history.children(job, step).to_vec())
            }
            _ if row.waits_on(&["jobs"]) => (Tie::After, history.runs_after(job).collect()),
            _ => return false,
        };
        ties.contains(&tie)
            && awaited.iter().any(|job| others.contains(job))
            && !may_go_on(history, job, view)
    };
    let mut jobs =
        Vec::from_iter(view.having(|row| row.state == Queued && row.waiting_on.is_some()));
    while let Some(free) = jobs.iter().position(|job| !is_kept_by(*job, &jobs)) {
        jobs.remove(free);
    }
    jobs
}
