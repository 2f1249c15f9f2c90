//! Each check passes on sound evidence, and fails once that is spoiled.

mod clock;
mod failovers;
mod flow;
mod workflows;

use std::time::Duration;

use serde_json::json;
use uuid::Uuid;
use worker_core::JobId;

use super::Case;
use crate::evidence::{Effect, Evidence, Exit, Life, Receipt, Record, Run, Span, Time, Told};
use crate::journal::Ending;
use crate::plan::Route;
use crate::task::{Name, Part, Task, Work};

const MAIN: Name = Name(1, Part::Main);
const BATCH: Route = Route::Batch { keyed: true };
const NONE: [&str; 0] = [];

fn job_of(name: Name) -> JobId {
    Uuid::from_u64_pair(name.0.into(), name.1 as u64).into()
}

fn record(name: Name, state: &str, attempt: u32) -> Record {
    Record {
        job: job_of(name),
        name,
        state: state.into(),
        attempt,
        checkpoint: 0,
        cancelled: state == "cancelled",
        run_at: None,
        leased_until: None,
        finished_at: (!["queued", "running"].contains(&state)).then_some(1.0),
        errors: Vec::new(),
    }
}

impl Evidence {
    /// Two workers, and one task that is asked for.
    fn of(route: Route, told: Told) -> Self {
        let life = Life {
            ending_from: 100.0,
            ended: 100.0,
            ..Life::default()
        };
        let mut evidence = Self {
            lease: Duration::from_secs(3),
            processes: vec![life; 2],
            ..Self::default()
        };
        evidence.ask(MAIN, route, told);
        evidence
    }

    fn ask(&mut self, name: Name, route: Route, told: Told) {
        self.receipts.push(Receipt {
            task: Task::plain(name),
            route,
            order: 1,
            told,
            job: None,
        });
    }

    /// A run that leaves no effect. Odd attempts run in process 0, and even ones in process 1.
    fn run(&mut self, name: Name, attempt: u32, from: Time, to: Time) -> &mut Run {
        let job = job_of(name);
        let (process, span) = ((attempt as usize + 1) % 2, Span { from, to });
        let ending = Some(Ending::Unfinished);
        self.runs.push(Run {
            name,
            job,
            process,
            attempt,
            span,
            resumed: 0,
            saved: 0,
            ending,
        });
        self.runs.last_mut().unwrap()
    }

    fn succeed(&mut self, name: Name, attempt: u32, from: Time, to: Time) {
        let job = self.run(name, attempt, from, to).job;
        self.effects.push(Effect {
            name,
            job,
            attempt,
            at: to,
            began: from,
            serializable: false,
        });
    }

    fn tick(&mut self, at: Time) {
        self.succeed(Name(0, Part::Tick), 1, at, at);
        let job = Uuid::from_u128(((at * 1000.0) as u128) << 80).into();
        self.runs.last_mut().unwrap().job = job;
        self.effects.last_mut().unwrap().job = job;
    }

    fn failed(&mut self) -> Vec<&'static str> {
        self.runs
            .sort_by(|a, b| a.span.from.total_cmp(&b.span.from));
        let findings = Case::new(self).findings().into_iter();
        findings
            .filter(|(_, finding)| !finding.violations.is_empty())
            .map(|(check, _)| check)
            .collect()
    }
}

#[test]
fn an_accepted_job_with_no_effect_is_lost() {
    let mut evidence = Evidence::of(BATCH, Told::Accepted);
    evidence.run(MAIN, 1, 0.0, 1.0).ending = Some(Ending::Returned);
    assert_eq!(evidence.failed(), ["lost"]);
    evidence.succeed(MAIN, 2, 2.0, 3.0);
    assert_eq!(evidence.failed(), NONE);
}

#[test]
fn an_idle_job_is_lost_until_its_handler_returns() {
    let mut evidence = Evidence::of(BATCH, Told::Accepted);
    evidence.receipts[0].task.work = Work::Idle;
    evidence.run(MAIN, 1, 0.0, 1.0);
    assert_eq!(evidence.failed(), ["lost"]);
    evidence.runs[0].ending = Some(Ending::Returned);
    assert_eq!(evidence.failed(), NONE);
}

#[test]
fn a_job_with_no_answer_may_take_effect_once_but_not_twice() {
    let mut evidence = Evidence::of(BATCH, Told::Unknown);
    assert_eq!(evidence.failed(), NONE);
    evidence.succeed(MAIN, 1, 0.0, 1.0);
    assert_eq!(evidence.failed(), NONE);
    evidence.succeed(MAIN, 1, 2.0, 3.0);
    assert_eq!(evidence.failed(), ["took effect twice"]);
}

#[test]
fn runs_may_overlap_only_while_one_is_frozen() {
    let mut evidence = Evidence::of(BATCH, Told::Accepted);
    evidence.run(MAIN, 1, 0.0, 6.5);
    evidence.succeed(MAIN, 2, 4.0, 9.0);
    assert_eq!(evidence.failed(), ["overlapped"]);
    evidence.processes[0]
        .freezes
        .push(Span { from: 1.0, to: 6.0 });
    assert_eq!(evidence.failed(), NONE);
    evidence.runs[0].span.to = 8.0;
    assert_eq!(
        evidence.failed(),
        ["overlapped"],
        "it went on long after the thaw"
    );
}

#[test]
fn an_attempt_that_was_superseded_may_not_commit() {
    let mut evidence = Evidence::of(BATCH, Told::Accepted);
    evidence.processes[0]
        .freezes
        .push(Span { from: 1.0, to: 6.0 });
    evidence.succeed(MAIN, 1, 0.0, 6.1);
    evidence.run(MAIN, 2, 4.0, 9.0);
    assert_eq!(evidence.failed(), ["committed without its lease"]);
}

#[test]
fn a_later_run_under_the_same_attempt_shows_a_stale_commit_too() {
    let mut evidence = Evidence::of(BATCH, Told::Accepted);
    evidence.succeed(MAIN, 1, 0.0, 1.0);
    evidence.run(MAIN, 1, 4.0, 9.0);
    assert_eq!(evidence.failed(), ["committed without its lease"]);
}

#[test]
fn a_killed_job_restarts_in_time_unless_postgres_is_down() {
    let restarted_at = |at| {
        let mut evidence = Evidence::of(BATCH, Told::Accepted);
        (evidence.processes[0].exit, evidence.processes[0].ended) = (Exit::Killed, 1.0);
        evidence.run(MAIN, 1, 0.0, 1.0).ending = None;
        evidence.succeed(MAIN, 2, at, 20.0);
        evidence
    };
    assert_eq!(restarted_at(8.9).failed(), NONE);
    let mut late = restarted_at(9.1);
    assert_eq!(late.failed(), ["slow to restart"]);
    late.server.outages.push(Span { from: 3.0, to: 8.0 });
    assert_eq!(late.failed(), NONE);
}

#[test]
fn a_worker_may_refuse_to_start_but_not_give_up_or_hang() {
    let mut evidence = Evidence::of(BATCH, Told::Unknown);
    evidence.processes[0].exit = Exit::Unasked;
    assert_eq!(evidence.failed(), NONE);
    evidence.run(MAIN, 1, 0.0, 1.0);
    assert_eq!(evidence.failed(), ["process exit"]);
    evidence.processes[0].exit = Exit::Stuck;
    assert_eq!(evidence.failed(), ["process exit"]);
}

#[test]
fn a_job_that_was_rolled_back_may_not_start() {
    let mut evidence = Evidence::of(Route::Transaction { commit: false }, Told::RolledBack);
    assert_eq!(evidence.failed(), NONE);
    evidence.run(MAIN, 1, 0.0, 1.0);
    assert_eq!(evidence.failed(), ["rollback"]);
}

#[test]
fn the_answer_to_a_cancel_agrees_with_the_effect() {
    let route = Route::Cancel { once_running: true };
    let (mut won, mut lost) = (
        Evidence::of(route, Told::Cancelled),
        Evidence::of(route, Told::TooLateToCancel),
    );
    assert_eq!(
        (won.failed(), lost.failed()),
        (vec![], vec!["lost", "cancel"])
    );
    won.succeed(MAIN, 1, 0.0, 1.0);
    lost.succeed(MAIN, 1, 0.0, 1.0);
    assert_eq!((won.failed(), lost.failed()), (vec!["cancel"], vec![]));
}

#[test]
fn a_deleted_job_frees_its_key_and_never_starts() {
    assert_eq!(
        Evidence::of(Route::Replace, Told::Conflict).failed(),
        ["lost", "delete"]
    );
    let mut evidence = Evidence::of(Route::Replace, Told::Replaced { in_time: true });
    evidence.succeed(MAIN, 1, 0.0, 1.0);
    assert_eq!(evidence.failed(), NONE);
    evidence.run(Name(1, Part::Draft), 1, 3.0, 4.0);
    assert_eq!(evidence.failed(), ["delete"]);
}

#[test]
fn a_follow_up_exists_if_and_only_if_its_parent_succeeded() {
    let names = [MAIN, Name(1, Part::FollowUp)];
    for first in [0, 1] {
        let mut evidence = Evidence::of(BATCH, Told::Unknown);
        evidence.receipts[0].task.heirs = true;
        evidence.succeed(names[first], 1, 0.0, 1.0);
        assert_eq!(evidence.failed(), ["follow-up"]);
        evidence.succeed(names[1 - first], 1, 2.0, 3.0);
        assert_eq!(evidence.failed(), NONE);
    }
}

#[test]
fn a_failure_and_only_a_failure_is_heard_of() {
    let mut evidence = Evidence::of(BATCH, Told::Unknown);
    evidence.receipts[0].task = Task {
        work: Work::Doomed,
        heirs: true,
        ..Task::plain(MAIN)
    };
    evidence.run(MAIN, 1, 0.0, 1.0);
    assert_eq!(evidence.failed(), ["on_failure"]);
    evidence.succeed(Name(1, Part::OnFailure), 1, 2.0, 3.0);
    assert_eq!(evidence.failed(), NONE);
    evidence.receipts[0].task.work = Work::Plain;
    assert_eq!(evidence.failed(), ["on_failure"]);
}

#[test]
fn a_later_attempt_resumes_from_the_last_checkpoint() {
    let mut evidence = Evidence::of(BATCH, Told::Unknown);
    evidence.run(MAIN, 1, 0.0, 1.0).saved = 2;
    evidence.run(MAIN, 2, 2.0, 3.0).resumed = 2;
    assert_eq!(evidence.failed(), NONE);
    evidence.runs[1].resumed = 1;
    assert_eq!(evidence.failed(), ["checkpoint"]);
}

#[test]
fn a_snooze_is_waited_out_and_spends_no_attempt() {
    let woken = |attempt, at| {
        let mut evidence = Evidence::of(BATCH, Told::Accepted);
        evidence.run(MAIN, 1, 0.0, 1.0).ending = Some(Ending::Snoozed);
        evidence.succeed(MAIN, attempt, at, 5.0);
        evidence.failed()
    };
    assert_eq!(woken(1, 1.6), NONE);
    assert_eq!(woken(1, 1.2), ["snooze"]);
    assert_eq!(woken(2, 1.6), ["snooze"]);
}

#[test]
fn a_lapsed_run_that_starts_on_a_thaw_does_not_end_a_snooze() {
    let woken = |frozen_until, at| {
        let mut evidence = Evidence::of(BATCH, Told::Accepted);
        evidence.processes[0].freezes.push(Span {
            from: 0.0,
            to: frozen_until,
        });
        evidence.run(MAIN, 2, 3.5, 4.0).ending = Some(Ending::Snoozed);
        evidence.run(MAIN, 1, 4.1, 4.2);
        evidence.succeed(MAIN, 2, at, 5.0);
        evidence.failed()
    };
    assert_eq!(woken(4.1, 4.6), NONE);
    assert_eq!(woken(4.1, 4.3), ["snooze"], "the true next run is early");
    assert_eq!(woken(1.0, 4.6), ["snooze"], "it thawed long before");
}

#[test]
fn a_group_keeps_its_limit_and_its_order() {
    let started = |route, starts: [Time; 3]| {
        let mut evidence = Evidence::of(route, Told::Accepted);
        evidence.receipts.clear();
        for (number, at) in (1..).zip(starts) {
            evidence.ask(Name(number, Part::Main), route, Told::Accepted);
            evidence.succeed(Name(number, Part::Main), 1, at, at + 1.0);
        }
        evidence.failed()
    };
    let pairs = Route::Group { limit: 2 };
    assert_eq!(started(pairs, [0.1, 0.0, 1.05]), NONE);
    assert_eq!(
        started(pairs, [0.0, 0.1, 0.2]),
        ["group limit", "group order"]
    );
    assert_eq!(started(pairs, [2.0, 2.0, 0.0]), ["group order"]);
    assert_eq!(started(Route::Fifo, [0.0, 2.0, 4.0]), NONE);
    assert_eq!(started(Route::Fifo, [0.0, 4.0, 2.0]), ["group order"]);
}

#[test]
fn nothing_starts_on_a_paused_queue() {
    let mut evidence = Evidence::of(Route::Paused, Told::Accepted);
    evidence.succeed(MAIN, 1, 5.0, 9.0);
    evidence.pauses.push(Span { from: 6.0, to: 9.0 });
    assert_eq!(evidence.failed(), NONE);
    evidence.pauses.push(Span { from: 3.0, to: 5.5 });
    assert_eq!(evidence.failed(), ["pause"]);
}

#[test]
fn ticks_may_be_missed_or_late_but_not_repeated() {
    let made = |times: &[Time]| {
        let mut evidence = Evidence::of(BATCH, Told::Unknown);
        times.iter().for_each(|&at| evidence.tick(at));
        evidence.failed()
    };
    assert_eq!(made(&[1.1, 2.1, 7.9, 8.1, 9.1]), NONE);
    assert_eq!(made(&[1.1, 2.1, 2.2]), ["schedule"]);
    assert_eq!(made(&[1.1, 7.1, 8.1, 9.1, 9.2, 10.1, 10.2]), ["schedule"]);
}

#[test]
fn a_job_that_has_not_ended_is_stuck() {
    let mut evidence = Evidence::of(BATCH, Told::Unknown);
    for state in ["queued", "running"] {
        evidence.records = vec![record(MAIN, state, 1)];
        assert_eq!(evidence.failed(), ["stuck"]);
    }
    evidence.records = vec![record(MAIN, "cancelled", 1)];
    assert_eq!(evidence.failed(), NONE);
}

#[test]
fn no_row_or_message_outlasts_the_jobs() {
    let mut evidence = Evidence::of(BATCH, Told::Unknown);
    evidence.left.extend([("due", 0), ("claim", 0)]);
    assert_eq!(evidence.failed(), NONE);
    evidence.left.insert("claim", 1);
    assert_eq!(evidence.failed(), ["left behind"]);
}

/// A first run that ends so and has this error recorded, and then a second attempt.
fn charged(ending: Ending, message: &str) -> Evidence {
    let mut evidence = Evidence::of(BATCH, Told::Accepted);
    evidence.run(MAIN, 1, 10.0, 11.0).ending = Some(ending);
    evidence.succeed(MAIN, 2, 12.0, 13.0);
    let errors = serde_json::from_value(json!([{ "attempt": 1, "message": message }])).unwrap();
    evidence.records.push(Record {
        errors,
        ..record(MAIN, "succeeded", 2)
    });
    evidence
}

#[test]
fn an_attempt_is_spent_only_by_its_own_failure_or_a_lapse() {
    let ended = "terminating connection";
    assert_eq!(charged(Ending::Returned, ended).failed(), ["attempt spent"]);
    assert_eq!(charged(Ending::Errored, ended).failed(), ["attempt spent"]);
    assert_eq!(charged(Ending::Failed, "as planned").failed(), NONE);
    assert_eq!(charged(Ending::Spoiled, "foreign key").failed(), NONE);
    assert_eq!(charged(Ending::Returned, "the lease lapsed").failed(), NONE);
}

#[test]
fn a_locked_table_spends_no_attempt_within_the_lease() {
    let locked_until = |to| {
        let mut evidence = charged(Ending::Errored, "lock timeout");
        evidence.server.locks.push(Span { from: 9.5, to });
        evidence.failed()
    };
    assert_eq!(locked_until(11.2), ["attempt spent"]);
    assert_eq!(locked_until(13.0), NONE);
}

#[test]
fn a_silenced_connection_spends_only_its_own_workers_attempts() {
    let mut evidence = charged(Ending::Errored, "no answer");
    evidence.processes[1].silences.push(5.0);
    assert_eq!(evidence.failed(), ["attempt spent"]);
    evidence.processes[0].silences.push(5.0);
    assert_eq!(evidence.failed(), NONE);
}

#[test]
fn a_serialization_failure_is_run_again_before_it_spends_an_attempt() {
    let mut evidence = charged(Ending::Errored, "could not serialize access");
    assert_eq!(evidence.failed(), ["attempt spent"]);
    evidence.run(MAIN, 1, 11.2, 11.5).ending = Some(Ending::Errored);
    assert_eq!(evidence.failed(), NONE);
}

#[test]
fn a_bad_commit_does_not_fail_its_job() {
    let mut evidence = Evidence::of(BATCH, Told::Unknown);
    evidence.run(MAIN, 1, 0.0, 1.0).ending = Some(Ending::Spoiled);
    evidence.records = vec![record(MAIN, "succeeded", 2)];
    assert_eq!(evidence.failed(), NONE);
    evidence.records = vec![record(MAIN, "failed", 1)];
    assert_eq!(evidence.failed(), ["bad commit"]);
}

#[test]
fn a_transaction_is_serializable_while_the_default_is() {
    let mut evidence = Evidence::of(BATCH, Told::Accepted);
    evidence.succeed(MAIN, 1, 2.0, 3.0);
    evidence
        .server
        .serializable
        .push(Span { from: 2.5, to: 9.0 });
    assert_eq!(evidence.failed(), NONE, "it may have begun before");
    evidence.server.serializable[0].from = 1.0;
    assert_eq!(evidence.failed(), ["isolation"]);
    evidence.effects[0].serializable = true;
    assert_eq!(evidence.failed(), NONE);
}
