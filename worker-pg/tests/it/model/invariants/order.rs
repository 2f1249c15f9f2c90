//! Which of the jobs that may start a claim takes.

use worker_core::JobState::*;

use super::Verdict;
use super::limits::{Doubt, has_room};
use crate::model::history::{Event, History, Time, View};
use crate::model::ops::{Job, Op, Queue, Worker};

const ORPHANS_GO_FIRST: &str = "G6: a crashed worker's job takes the next free slot";

/// The time waited that counts as one level of priority.
const LEVEL: Time = 3_600_000_000;

pub fn claims_take_the_first(history: &History, event: &Event, verdict: &mut Verdict) {
    let Op::Claim(queue, worker, slots) = event.op else {
        return;
    };
    if history.is_paused(queue) {
        return;
    }
    let started = event.started().iter().copied();
    let ordinary = Vec::from_iter(started.filter(|job| history.lapses(*job) == 0));
    let best = ordinary
        .iter()
        .filter_map(|job| shared_rank(history, event, *job))
        .min();

    for job in event.after.having(|row| row.state == Queued) {
        let request = history.request(job);
        let is_orphan = is_orphan(history, job);
        let comes_by_message =
            queue == Queue::Broker && request.limit().is_none() && request.priority() == 0;
        if request.queue() != queue
            || !is_ready(history, event, job)
            || !is_orphan && (comes_by_message || history.lapses(job) > 0)
            || worker == Worker::Choosy && !worker.can_run(request)
        {
            continue;
        }
        let is_idle =
            event.started().len() < slots && has_room(history, event, job, &[], Doubt::Forbids);
        verdict.require(
            job,
            !is_idle,
            "G10: no slot is left free while a job may start",
        );

        if let Some(best) = best
            && has_room(history, event, job, &ordinary, Doubt::Forbids)
        {
            verdict.require(job, !is_orphan, ORPHANS_GO_FIRST);
            // The order holds to within the jobs of one claim, and a hundredth of a level.
            let is_behind = rank(history, event, job).is_none_or(|rank| best <= rank + LEVEL / 100);
            verdict.require(
                job,
                is_behind,
                "G10: a job is overtaken only by one of a higher rank",
            );
        }
    }
}

/// Nothing but a slot or its limit kept it from starting.
fn is_ready(history: &History, event: &Event, job: Job) -> bool {
    let request = history.request(job);
    let limit = request.limit().map(|(limit, _)| limit);
    // Queues that share a limit leave each other room.
    let is_shared = history.requests().any(|other| {
        other.queue() != request.queue()
            && other.limit().is_some_and(|theirs| Some(theirs.0) == limit)
    });
    event.before.jobs.get(&job).is_some_and(|row| {
        let is_expiring = row.start_by.is_some_and(|by| by <= event.after.now);
        row.is_due(event.before.now) && !row.is_held() && !is_expiring && !is_shared
    })
}

/// Its last attempt lapsed, it has not been moved since, and it is no suspect.
fn is_orphan(history: &History, job: Job) -> bool {
    let spent_attempt = |event: &Event| {
        let attempt = |view: &View| view.jobs.get(&job).map(|row| row.attempt);
        event.lapsed(job) && attempt(&event.before) == attempt(&event.after)
    };
    let attempt = history.attempt(job);
    history.lapses(job) == 1
        && attempt.iter().any(spent_attempt)
        && !attempt.iter().any(|event| event.rescheduled(job))
}

/// The earliest goes first.
fn rank(history: &History, event: &Event, job: Job) -> Option<Time> {
    let due = event.before.jobs.get(&job)?.run_at?;
    Some(due - Time::from(history.request(job).priority()) * LEVEL)
}

/// The jobs of one limit and priority all have the rank of the oldest.
fn shared_rank(history: &History, event: &Event, job: Job) -> Option<Time> {
    let class = |job| {
        let request = history.request(job);
        Some((request.limit()?.0, request.priority(), request.queue()))
    };
    let alike = event.before.having(|row| !row.is_held());
    let alike =
        alike.filter(|other| *other == job || class(job).is_some() && class(*other) == class(job));
    alike.filter_map(|other| rank(history, event, other)).min()
}
