//! How many jobs start and run: under limits, in groups, and for a debounce key.

use worker_core::JobState::*;

use super::Verdict;
use crate::model::history::{Answer, Event, History, Time, minutes};
use crate::model::ops::{Action, Job, Op};

pub fn limits(history: &History, event: &Event, verdict: &mut Verdict) {
    for &job in event.started() {
        let holds = has_room(history, event, job, &[job], Doubt::Allows);
        verdict.require(
            job,
            holds,
            "G9: a job starts only if its limit has room, and is not throttled",
        );
    }
}

/// What to answer where that depends on the very moment within an event.
#[derive(Clone, Copy)]
pub enum Doubt {
    Allows,
    Forbids,
}

/// Whether its limit would let the job start in this event, were it not to start the `ignored` ones.
pub fn has_room(history: &History, event: &Event, job: Job, ignored: &[Job], doubt: Doubt) -> bool {
    let Some((limit, key)) = history.request(job).limit() else {
        return true;
    };
    let time_since = |past: &Event| -> Time {
        match doubt {
            Doubt::Allows => event.after.now - past.before.now,
            Doubt::Forbids => (event.before.now - past.after.now).max(0),
        }
    };
    (limit.caps().into_iter().zip([false, true])).all(|(cap, per_key)| {
        let shares = |other: Job| {
            let theirs = history.request(other).limit();
            theirs.is_some_and(|theirs| theirs.0 == limit && (!per_key || theirs.1 == key))
        };
        let running = event.after.having(|row| row.state == Running);
        let running = running.filter(|other| shares(*other) && !ignored.contains(other));
        let has_place = cap
            .at_once
            .is_none_or(|most| running.count() < most as usize);

        let mut starts = 1;
        has_place
            && history.events.iter().rev().all(|past| {
                let counts = |other: &&Job| {
                    shares(**other) && !(past.n == event.n && ignored.contains(other))
                };
                starts += past.started().iter().filter(counts).count() as u32;
                let has_token = cap.rate.is_none_or(|(burst, every)| {
                    time_since(past) >= minutes(starts.saturating_sub(burst) * every)
                });
                let throttle = match (&past.op, per_key) {
                    (&Op::Act(other, Action::Throttle(time)), false)
                    | (&Op::Act(other, Action::ThrottleKey(time)), true)
                        if shares(other) && past.answer == Answer::State(Queued) =>
                    {
                        time
                    }
                    _ => 0,
                };
                has_token && time_since(past) >= minutes(throttle)
            })
    })
}

pub fn groups(history: &History, event: &Event, verdict: &mut Verdict) {
    let members = |job: Job| {
        let unfinished = event.after.having(|row| !row.state.is_finished());
        unfinished.filter(move |other| {
            history
                .request(job)
                .takes_turns_with(history.request(*other))
        })
    };
    for &job in event.started() {
        let request = history.request(job);
        let holds = members(job)
            .filter(|other| history.has_started(*other))
            .count()
            <= request.places();
        verdict.require(
            job,
            holds,
            "G11: a job keeps its place in its group or debounce key until it finishes",
        );

        let life = history.life(job);
        if request.group().is_some()
            && !life
                .iter()
                .any(|past| past.rescheduled(job) || past.revived(job))
        {
            let joined = life[0].before.now + minutes(request.delay());
            let is_passed = |other: Job| {
                let row = &event.after.jobs[&other];
                row.is_held() && row.is_due(joined)
            };
            verdict.require(
                job,
                !members(job).any(is_passed),
                "a group lets its jobs out in order",
            );
        }
    }

    if event.op == Op::Upkeep {
        let may_have_place = |other: &Job| {
            let row = &event.after.jobs[other];
            let has_joined = row.is_due(event.after.now) || !history.is_fresh(*other);
            has_joined && !row.is_held()
        };
        for job in event
            .after
            .having(|row| row.is_held() && row.is_due(event.before.now))
        {
            let is_full =
                members(job).filter(may_have_place).count() >= history.request(job).places();
            verdict.require(
                job,
                is_full,
                "a job is held only while its group or debounce key is full",
            );
        }
    }
}
