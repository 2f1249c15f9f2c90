//! Claims, what attempts write, and their leases.

use std::ops::RangeInclusive;

use worker_core::JobState::*;

use super::Verdict;
use crate::model::history::{Answer, Event, History, Row, Time, minutes};
use crate::model::ops::{Action, Job, Op, Opt, Worker};

pub fn claims(history: &History, event: &Event, verdict: &mut Verdict) {
    for (i, &job) in event.started().iter().enumerate() {
        let rows = event.before.jobs.get(&job).zip(event.after.jobs.get(&job));
        let is_next_attempt = rows.is_some_and(|(old, new)| {
            (old.state, new.state, new.attempt) == (Queued, Running, old.attempt + 1)
        });
        let is_once = is_next_attempt && !event.started()[..i].contains(&job);
        verdict.require(
            job,
            is_once,
            "G4: a claim takes a queued job, for one attempt",
        );

        let request = history.request(job);
        let is_open = !history.is_paused(request.queue());
        verdict.require(job, is_open, "no job starts in a paused queue");
        if let Op::Claim(queue, worker, slots) = event.op {
            let is_wanted =
                worker != Worker::Choosy || worker.can_run(request) || history.lapses(job) > 0;
            let fits = request.queue() == queue && i < slots && is_wanted;
            verdict.require(job, fits, "a worker gets only what it asks for");
        }
    }
}

pub fn stale_writes(_: &History, event: &Event, verdict: &mut Verdict) {
    let (Op::Act(job, action) | Op::ActLate(job, action)) = &event.op else {
        return;
    };
    if event.action_of(*job).is_none() {
        let is_refused = match event.answer {
            // An ending may be offered again, and is then told how it was recorded.
            Answer::State(state) => {
                matches!(event.op, Op::Act(..))
                    && state.is_finished()
                    && event.before.state(*job) == Some(state)
            }
            // A join only reads.
            _ => event.answer == Answer::Refused || is_join(action),
        };
        let holds = is_refused && changed_nothing(event);
        verdict.require(
            *job,
            holds,
            "G4, G12: an attempt that has lost its job writes nothing",
        );
    }
}

fn is_join(action: &Action) -> bool {
    use crate::model::ops::Wait::{Join, TryJoin};
    matches!(action, Action::Await(Join(_) | TryJoin(_)))
}

pub fn changed_nothing(event: &Event) -> bool {
    // `waiting_on` changes with the time alone.
    let timeless = |(job, row): (&Job, &Row)| {
        let row = Row {
            waiting_on: None,
            ..row.clone()
        };
        (*job, row)
    };
    let (before, after) = (&event.before, &event.after);
    before.steps == after.steps
        && (before.jobs.iter().map(timeless)).eq(after.jobs.iter().map(timeless))
}

pub fn endings(history: &History, event: &Event, verdict: &mut Verdict) {
    let Some(job) = event.op.target() else { return };
    let action = event
        .action_of(job)
        .filter(|action| action.ends_the_attempt());
    let (Some(action), Some(new)) = (action, event.after.jobs.get(&job)) else {
        return;
    };
    let attempt = event.before.jobs[&job].attempt;
    let offered = match action {
        Action::Succeed(_) => (Succeeded, attempt),
        Action::Fail => (Failed, attempt),
        Action::FailAndRetry(_) if attempt >= history.request(job).attempts() => (Failed, attempt),
        Action::FailAndRetry(_) => (Queued, attempt),
        Action::Park(_) => (Queued, 0),
        _ => (Queued, attempt - 1),
    };
    if history.is_stopping(job).unwrap_or(new.state == Cancelled) {
        let rule = "a job that is cancelled as it runs ends cancelled";
        verdict.require(job, new.state == Cancelled, rule);
    } else {
        let rule = "G7: an ending is recorded, and only an error spends the attempt";
        verdict.require(job, (new.state, new.attempt) == offered, rule);
    }
    let output = (new.state == Succeeded).then(|| event.n.to_string());
    let is_true = event.answer == Answer::State(new.state) && new.output == output;
    verdict.require(
        job,
        is_true,
        "G4: an attempt is told what was recorded, and only a success has an output",
    );
}

pub fn records(history: &History, event: &Event, verdict: &mut Verdict) {
    for (key @ (job, _), old) in &event.before.steps {
        let new = event.after.steps.get(key);
        let is_kept = new.is_some_and(|new| new == old || !old.ended && new.until == old.until);
        let holds = is_kept || event.after.state(*job).is_none();
        verdict.require(*job, holds, "G12: a step's record never changes");
    }

    let Some(job) = event.op.target() else { return };
    let writes = |action: &&Action| !action.ends_the_attempt() && !is_join(action);
    let Some(action) = event.action_of(job).filter(writes) else {
        return;
    };
    let is_refused = event.answer == Answer::Refused;
    let holds = history.is_stopping(job).is_none_or(|is| is == is_refused);
    verdict.require(
        job,
        holds,
        "G12: an attempt may write until its job is cancelled",
    );

    let value = Some(event.n.to_string());
    let step = action.step().and_then(|name| event.after.step(job, name));
    let is_repeat = action
        .step()
        .is_some_and(|name| event.before.step(job, name).is_some());
    let is_recorded = match (action, &event.answer) {
        (_, Answer::Refused) => changed_nothing(event),
        (_, Answer::Rejected) => {
            let is_tie = |option: &Opt| {
                matches!(
                    option,
                    Opt::Key(_) | Opt::Group(_) | Opt::Debounce(_) | Opt::After(_)
                )
            };
            let mut options = event.op.requests().iter().flat_map(|child| &child.options);
            options.any(is_tie) && changed_nothing(event)
        }
        (Action::Spawn(n, _), Answer::Jobs(children)) if is_repeat => {
            children == history.children(job, *n) && changed_nothing(event)
        }
        (Action::Step(..), _) if is_repeat => changed_nothing(event),
        (Action::Step(..), _) => step.is_some_and(|step| step.ended && step.result == value),
        (Action::Checkpoint, _) => {
            (event.after.jobs.get(&job)).is_some_and(|row| row.checkpoint == value)
        }
        _ => step.is_some(),
    };
    verdict.require(
        job,
        is_recorded,
        "G12: a write is recorded once, or else refused whole",
    );
}

pub fn leases(history: &History, event: &Event, verdict: &mut Verdict) {
    if !matches!(event.op, Op::Upkeep | Op::Heartbeat) {
        return;
    }
    let running = Vec::from_iter(event.before.having(|row| row.state == Running));
    let worker = |job| {
        history
            .attempt(job)
            .first()
            .and_then(|claim| claim.op.worker())
    };
    for &job in &running {
        let Some(ends) = lease_end(history, event, job) else {
            continue;
        };
        let is_kept = match &event.answer {
            Answer::Jobs(_) if worker(job) != Some(Worker::Frail) => continue,
            Answer::Jobs(renewed) => renewed.contains(&job),
            _ => !event.lapsed(job),
        };
        let may_have_lapsed = *ends.start() <= event.after.now;
        verdict.require(
            job,
            is_kept || may_have_lapsed,
            "G5: a job keeps its lease for the whole term",
        );
        let has_lapsed = *ends.end() <= event.before.now;
        verdict.require(
            job,
            !(is_kept && has_lapsed),
            "G6: a lapsed lease is repaired, and never renewed",
        );

        let (true, Some(new)) = (event.lapsed(job), event.after.jobs.get(&job)) else {
            continue;
        };
        let attempt = event.before.jobs[&job].attempt;
        let was_crowded =
            (running.iter()).any(|&other| other != job && worker(other) == worker(job));
        // A process's leases run out one by one, so a job that lapsed first was beside this one too.
        let had_company = history.attempt(job).iter().any(|past| {
            let mut others = past.before.having(|row| row.state == Running);
            others.any(|other| other != job && past.lapsed(other))
        });
        let is_last = attempt >= history.request(job).attempts();
        let is_spared = (new.state, new.attempt) == (Queued, attempt - 1);
        let is_right = if history.is_stopping(job).unwrap_or(new.state == Cancelled) {
            new.state == Cancelled
        } else if is_spared {
            // Only beside other jobs, and after two lapses in a row only a last attempt.
            (was_crowded || had_company) && (history.lapses(job) <= 2 || is_last)
        } else {
            let spent = if is_last { Failed } else { Queued };
            let was_free = history.lapses(job) <= if is_last { 3 } else { 2 };
            (new.state, new.attempt) == (spent, attempt) && !(was_crowded && was_free)
        };
        verdict.require(
            job,
            is_right,
            "G8: a lapse spends the attempt, unless other jobs may be its cause",
        );
    }
}

/// When the lease that the job had before this event ends, at the earliest and the latest.
fn lease_end(history: &History, event: &Event, job: Job) -> Option<RangeInclusive<Time>> {
    let attempt = history.attempt(job);
    let lease = minutes(attempt.first()?.op.worker()?.lease());
    let granted = attempt.iter().rfind(|past| {
        let grants = past.op == Op::Heartbeat || past.op.worker().is_some();
        past.n < event.n
            && grants
            && matches!(&past.answer, Answer::Jobs(jobs) if jobs.contains(&job))
    })?;
    Some(granted.before.now + lease..=granted.after.now + lease)
}
