//! Which jobs exist, and why they change.

use worker_core::JobState::*;

use super::Verdict;
use super::times::deadline;
use crate::model::history::{Answer, Entry, Event, History};
use crate::model::ops::{Action, Job, Op, Opt, Request};

pub fn requests_are_stored(history: &History, event: &Event, verdict: &mut Verdict) {
    let has_caller = matches!(event.op, Op::Enqueue(_));
    for (i, request) in event.accepted().iter().enumerate() {
        let job = request.job;
        let entry = entry(history, event, request);
        let state = match entry {
            Entry::New => Some(Queued),
            Entry::Same(_) => None,
            Entry::Conflict(_) | Entry::AfterUnknown => (!has_caller).then_some(Failed),
        };
        let rule = "G1, G3: a request makes a job, unless another stands for it or it is refused";
        verdict.require(job, event.after.state(job) == state, rule);

        let stand_in = if let Entry::Same(other) = entry {
            other
        } else {
            job
        };
        let is_told = match &event.answer {
            Answer::Entered(entries) => entries.get(i) == Some(&entry),
            Answer::Jobs(children) => children.get(i) == Some(&stand_in),
            _ => true,
        };
        verdict.require(
            job,
            is_told,
            "G3: the answer names the job that stands for a request",
        );

        let mut alike = event.accepted().iter();
        if let Some(last) = alike.rfind(|other| folds(request, other)) {
            let row = event.after.jobs.get(&stand_in);
            let will_see_it = row.is_some_and(|row| row.payload == last.payload());
            let rule = "G11: a job that has yet to start has the last debounced payload";
            verdict.require(job, will_see_it, rule);
        } else if let Some(row) = event.after.jobs.get(&job) {
            let is_whole = row.payload == request.payload()
                && row.parent == event.op.target()
                && row.has_key == (request.key().is_some() && entry == Entry::New);
            verdict.require(job, is_whole, "G1: a job is stored as it was given");
        }
    }
}

/// What must have become of a request, given the other jobs.
fn entry(history: &History, event: &Event, request: &Request) -> Entry {
    if request.after().any(|job| event.before.state(job).is_none()) {
        return Entry::AfterUnknown;
    }
    let mut others = (event.after.jobs.iter()).filter(|(job, _)| **job != request.job);
    let stand_in = others.find(|&(&job, row)| {
        let other = history.request(job);
        row.has_key && other.key() == request.key()
            || folds(request, other) && row.state == Queued && history.is_fresh(job)
    });
    match stand_in {
        None => Entry::New,
        Some((&job, row))
            if row.has_key && row.payload != request.payload() && !request.has(Opt::OrExisting) =>
        {
            Entry::Conflict(job)
        }
        Some((&job, _)) => Entry::Same(job),
    }
}

pub fn folds(request: &Request, other: &Request) -> bool {
    request.debounce().is_some() && request.debounce() == other.debounce()
}

pub fn none_comes_from_nowhere(history: &History, event: &Event, verdict: &mut Verdict) {
    let was_asked_for = |job: Job| event.accepted().iter().any(|request| request.job == job);
    let mut unasked = Vec::from_iter(
        event
            .after
            .jobs
            .iter()
            .filter(|&(&job, _)| event.before.state(job).is_none() && !was_asked_for(job)),
    );
    for job in event.after.having(|row| row.state == Failed) {
        if event.before.is_unfinished(job)
            && history.request(job).has(Opt::OnFailure)
            && !history.was_refused(job)
        {
            let found = unasked.iter().position(|(_, row)| row.parent == Some(job));
            let rule = "a final failure enqueues the `on_failure` job";
            verdict.require(job, found.map(|i| unasked.remove(i)).is_some(), rule);
        }
    }
    for (&job, _) in unasked {
        verdict.require(job, false, "G4, G12: only an accepted request makes a job");
    }
}

pub fn changes_have_causes(history: &History, event: &Event, verdict: &mut Verdict) {
    for (&job, old) in &event.before.jobs {
        let Some(new) = event.after.jobs.get(&job) else {
            let was_deleted = event.op == Op::Delete(job) && event.answer == Answer::Done;
            verdict.require(job, was_deleted, "G1: a job stays until it is deleted");
            continue;
        };
        if old == new {
            continue;
        }
        let action = event.action_of(job);
        let (has_cause, rule) = match (old.state, new.state) {
            (Queued, Queued) | (Running, Running) => (
                old.attempt == new.attempt,
                "only a claim or an ending changes the count of attempts",
            ),
            (Queued, Running) => (event.started().contains(&job), "only a claim starts a job"),
            (Running, _) => (
                action.is_some_and(Action::ends_the_attempt) || event.lapsed(job),
                "G5: only its ending or a lapse takes a job from an attempt",
            ),
            (Queued, Failed) => (
                deadline(history, job).is_some_and(|at| at <= event.after.now),
                "a queued job fails only at its deadline",
            ),
            (Queued, Cancelled) => (
                history.cancels(event, job) || follows_a_failure(history, event, job),
                "a job is cancelled only on request, or for one that it runs after",
            ),
            (Failed | Cancelled, Queued) => (
                matches!(event.op, Op::Retry(root) if history.is_or_descends_from(job, root, &event.before)),
                "only a retry queues a finished job",
            ),
            _ => (false, "G4: a finished job stays as it is"),
        };
        verdict.require(job, has_cause, rule);

        let is_folded = |request| folds(request, history.request(job)) && history.is_fresh(job);
        let is_kept = old.payload == new.payload || event.accepted().iter().any(is_folded);
        verdict.require(
            job,
            is_kept,
            "G11: only a fold before its start changes a job's payload",
        );
        let is_kept = old.checkpoint == new.checkpoint || action == Some(&Action::Checkpoint);
        verdict.require(job, is_kept, "a checkpoint stays until the next");
    }
}

fn follows_a_failure(history: &History, event: &Event, job: Job) -> bool {
    !history.request(job).has(Opt::HoweverTheyEnd)
        && history.runs_after(job).any(|other| {
            !event.after.is_unfinished(other) && !history.had_succeeded(other, &event.after)
        })
}
