//! Jobs that wait: for a time, a signal, their children, or the jobs that they run after.

use super::Verdict;
use crate::model::history::{Answer, Event, History, View, minutes};
use crate::model::ops::{Action, Job, Op, Opt, Wait};

pub fn answers(history: &History, event: &Event, verdict: &mut Verdict) {
    let Some(job) = event.op.target() else { return };
    let Some(&Action::Await(wait)) = event.action_of(job) else {
        return;
    };
    let holds = match (&event.answer, wait) {
        (Answer::Over(signal), _) => {
            let sent = match wait {
                Wait::Signal(name, _) => history.signal(job, name).map(|sent| sent.n.to_string()),
                _ => None,
            };
            *signal == sent && is_over(history, job, wait, &event.after)
        }
        // A join may park, and resume at once.
        (Answer::Pending, Wait::Sleep(..) | Wait::Signal(..)) => {
            !is_over(history, job, wait, &event.before)
        }
        _ => true,
    };
    verdict.require(
        job,
        holds,
        "G13: a handler is told truly whether its wait is over",
    );

    if let Wait::Sleep(_, time) | Wait::Signal(_, Some(time)) = wait
        && let (None, Some(step)) = (
            event.before.step(job, wait.step()),
            event.after.step(job, wait.step()),
        )
    {
        let began = step.until.map(|end| end - minutes(time));
        let holds = began.is_some_and(|at| (event.before.now..=event.after.now).contains(&at));
        verdict.require(
            job,
            holds,
            "a wait's time counts from when the job first reached it",
        );
    }
}

pub fn resuming(history: &History, event: &Event, verdict: &mut Verdict) {
    for (&job, new) in &event.after.jobs {
        let is_blocked = |view: &View| {
            (view.jobs.get(&job)).is_some_and(|row| row.is_parked() || row.waits_on(&["jobs"]))
        };
        let has_parked = matches!(event.action_of(job), Some(Action::Park(_)));
        let is_new = event.before.state(job).is_none() && history.runs_after(job).count() > 0;
        if new.state.is_finished() {
            continue;
        } else if is_blocked(&event.after) {
            let is_left = event.op == Op::Upkeep && may_go_on(history, job, &event.before);
            verdict.require(job, !is_left, "G13: a job goes on once its wait is over");
        } else if is_blocked(&event.before) || has_parked || is_new {
            let holds = match history.parked_on(job) {
                Some(wait) => is_over(history, job, wait, &event.after) || history.was_woken(job),
                None => may_follow(history, job, &event.after),
            };
            verdict.require(job, holds, "G13: a job goes on only once its wait is over");
        }
    }
    // A retry by hand must not let a job past those that it runs after.
    for &job in event.started() {
        let could = |past: &Event| may_follow(history, job, &past.after);
        let holds = history.life(job).iter().any(could);
        verdict.require(
            job,
            holds,
            "G13: a job starts only after the jobs that it names",
        );
    }
}

/// To run, or to be cancelled.
pub fn may_go_on(history: &History, job: Job, view: &View) -> bool {
    match history.parked_on(job) {
        Some(wait) => is_over(history, job, wait, view),
        None => {
            let fails_fast = !history.request(job).has(Opt::HoweverTheyEnd);
            have_ended(
                history,
                &Vec::from_iter(history.runs_after(job)),
                fails_fast,
                view,
            )
        }
    }
}

fn may_follow(history: &History, job: Job, view: &View) -> bool {
    history.runs_after(job).all(|other| {
        let any_end = history.request(job).has(Opt::HoweverTheyEnd);
        history.had_succeeded(other, view) || any_end && !view.is_unfinished(other)
    })
}

fn is_over(history: &History, job: Job, wait: Wait, view: &View) -> bool {
    let until = view.step(job, wait.step()).and_then(|step| step.until);
    let has_run_out = until.is_some_and(|end| end <= view.now);
    match wait {
        Wait::Sleep(..) => has_run_out,
        Wait::Signal(name, _) => has_run_out || history.signal(job, name).is_some(),
        Wait::Join(step) => have_ended(history, history.children(job, step), false, view),
        Wait::TryJoin(step) => have_ended(history, history.children(job, step), true, view),
    }
}

fn have_ended(history: &History, jobs: &[Job], fails_fast: bool, view: &View) -> bool {
    let ended_badly = |job: &Job| !view.is_unfinished(*job) && !history.had_succeeded(*job, view);
    fails_fast && jobs.iter().any(ended_badly) || !jobs.iter().any(|job| view.is_unfinished(*job))
}
