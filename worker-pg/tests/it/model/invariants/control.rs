//! A client's calls on a job do what their answers say.

use worker_core::JobState::*;

use super::Verdict;
use super::attempts::changed_nothing;
use crate::model::history::{Answer, Event, History};
use crate::model::ops::{Job, Op, Wait};

pub fn answers(history: &History, event: &Event, verdict: &mut Verdict) {
    let Some(job) = event.op.target() else { return };
    let (old, new) = (event.before.state(job), event.after.state(job));
    let is_done = event.answer == Answer::Done;
    let (holds, rule) = match event.op {
        Op::Cancel(_) => (
            new == old.map(|state| if state == Queued { Cancelled } else { state })
                && event.answer == new.map_or(Answer::Refused, Answer::State),
            "a cancel ends a queued job, and says how the job stands",
        ),
        Op::Retry(_) => (
            is_done
                == (matches!(old, Some(Failed | Cancelled))
                    && !history.is_past_retry(job, &event.before))
                && (!is_done || new == Some(Queued) && event.after.jobs[&job].attempt == 0),
            "a retry queues a failed or cancelled job, with all its attempts, unless its end was acted on",
        ),
        Op::Delete(_) => {
            let may_go = old.is_some_and(|state| {
                state == Queued || state.is_finished() && !may_be_read(history, event, job)
            });
            (
                is_done == may_go && (!is_done || new.is_none()),
                "a job is deleted unless it runs, or a parent may yet read it",
            )
        }
        Op::Reschedule(_, delay) => (
            is_done
                == (old == Some(Queued) && (delay == 0 || !event.before.jobs[&job].is_parked())),
            "a queued job can be moved, and a parked one only to now",
        ),
        Op::Signal(_, name) => {
            let step = event.before.step(job, Wait::Signal(name, None).step());
            let is_open_at = |now| {
                event.before.is_unfinished(job)
                    && history
                        .signal(job, name)
                        .is_none_or(|first| first.n == event.n)
                    && step
                        .and_then(|step| step.until)
                        .is_none_or(|end| now <= end)
            };
            (
                [event.before.now, event.after.now]
                    .map(is_open_at)
                    .contains(&is_done),
                "G13: an unfinished job takes the first signal of a name, if that is in time",
            )
        }
        _ => return,
    };
    verdict.require(job, holds, rule);
    if event.answer == Answer::Refused {
        verdict.require(
            job,
            changed_nothing(event),
            "a call that is refused changes nothing",
        );
    }
}

fn may_be_read(history: &History, event: &Event, job: Job) -> bool {
    let mut parents = event.before.having(|row| !row.state.is_finished());
    parents.any(|parent| (0..2).any(|step| history.children(parent, step).contains(&job)))
}

pub fn descendants(history: &History, event: &Event, verdict: &mut Verdict) {
    if !matches!(event.op, Op::Cancel(_) | Op::Delete(_) | Op::Retry(_)) {
        return;
    }
    for (&job, row) in &event.after.jobs {
        let is_left = row.state == Queued && history.cancels(event, job);
        verdict.require(job, !is_left, "a cancel reaches every descendant");

        let is_owed =
            (history.owner(job, &event.before)).is_some_and(|parent| event.revived(parent));
        let is_left = is_owed
            && matches!(row.state, Failed | Cancelled)
            && !history.is_past_retry(job, &event.before);
        verdict.require(
            job,
            !is_left,
            "a retry runs the children that failed or were cancelled",
        );
    }
}
