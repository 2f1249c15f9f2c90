//! The checks of steps and waits.

use super::failovers::snapshot;
use super::*;
use crate::check::workflows::Races;
use crate::evidence::{Mark, Park};
use crate::task::CHILD;

const FIRST: Name = Name(1, Part::FirstStep);
const KID: Name = Name(1, Part::Child);

/// Its steps write at 0.2 and 0.6, its child ends from 0.9 to 1, and it ends at 2.
pub fn workflow() -> Evidence {
    let mut evidence = Evidence::of(BATCH, Told::Accepted);
    evidence.receipts[0].task.work = Work::Workflow;
    evidence.succeed(FIRST, 1, 0.1, 0.2);
    evidence.succeed(Name(1, Part::SecondStep), 1, 0.5, 0.6);
    evidence.run(KID, 1, 0.7, 0.9).ending = Some(Ending::Returned);
    evidence.records.push(record(KID, "succeeded", 1));
    evidence.succeed(MAIN, 1, 1.5, 2.0);
    evidence
}

pub fn park(wait: &str, at: Time) -> Park {
    Park {
        job: job_of(MAIN),
        wait: wait.into(),
        at,
    }
}

fn signal(from: Time, to: Time) -> Mark {
    Mark::Signal {
        job: job_of(MAIN),
        wait: "go".into(),
        span: Span { from, to },
    }
}

#[test]
fn a_step_runs_again_only_until_it_is_recorded() {
    let ran_from = |run_from| {
        let mut evidence = workflow();
        evidence.marks.push(Mark::Step {
            name: FIRST,
            run_from,
            at: run_from,
        });
        evidence.failed()
    };
    assert_eq!(ran_from(0.1), NONE);
    assert_eq!(ran_from(0.3), ["step ran again"]);
}

#[test]
fn a_step_whose_record_was_lost_runs_again_only_after_the_failover() {
    let ran = |run_from, at| {
        let mut evidence = Evidence::of(BATCH, Told::Unknown);
        evidence.succeed(FIRST, 1, 10.5, 11.0);
        let mut old = snapshot([]);
        old.effects.append(&mut evidence.effects);
        evidence.marks.push(Mark::Step {
            name: FIRST,
            run_from,
            at,
        });
        evidence.fail_over(old, snapshot([]));
        evidence
    };
    assert_eq!(ran(11.5, 11.6).failed(), ["step ran again"]);
    assert_eq!(ran(11.5, 11.8).excused(), ["step ran again"]);
    assert_eq!(ran(12.5, 12.6).excused(), ["step ran again"]);
}

#[test]
fn every_run_is_told_the_same_unless_a_failover_lost_the_record() {
    let told = |runs: [(&str, Time); 2]| {
        let mut evidence = workflow();
        evidence.marks.extend(runs.map(|(what, from)| Mark::Given {
            name: MAIN,
            what: what.into(),
            span: Span {
                from,
                to: from + 0.1,
            },
        }));
        evidence
    };
    assert_eq!(told([("hare", 0.1), ("hare", 0.5)]).failed(), NONE);
    assert_eq!(
        told([("hare", 0.1), ("tortoise", 0.5)]).failed(),
        ["two pasts"]
    );
    let past_a_failover = |first| {
        let mut evidence = told([("hare", first), ("tortoise", 13.0)]);
        evidence.fail_over(snapshot([]), snapshot([]));
        evidence
    };
    assert_eq!(past_a_failover(0.1).failed(), ["two pasts"]);
    assert_eq!(past_a_failover(11.0).excused(), ["two pasts"]);
}

#[test]
fn a_workflow_ends_after_its_steps_its_sleep_and_its_one_child() {
    let spoiled = |spoil: fn(&mut Evidence)| {
        let mut evidence = workflow();
        spoil(&mut evidence);
        evidence.failed()
    };
    assert_eq!(spoiled(|_| {}), NONE);
    assert_eq!(
        spoiled(|it| it.effects.retain(|effect| effect.name != FIRST)),
        ["workflow order"]
    );
    assert_eq!(spoiled(|it| it.effects[1].at = 0.21), ["workflow order"]);
    assert_eq!(
        spoiled(|it| it.records[0].finished_at = Some(2.5)),
        ["workflow order"]
    );
    assert_eq!(
        spoiled(|it| it.records.push(record(KID, "succeeded", 1))),
        ["workflow order"]
    );
    assert_eq!(
        spoiled(|it| it.effects.push(it.effects[0])),
        ["took effect twice"]
    );
}

#[test]
fn a_workflow_may_end_without_a_step_or_its_child_only_if_that_was_lost() {
    let mut evidence = workflow();
    let mut old = snapshot([]);
    old.effects.push(evidence.effects.remove(0));
    assert_eq!(
        evidence.fail_over(old, snapshot([])).excused(),
        ["workflow order"]
    );

    let mut evidence = workflow();
    evidence.records[0].finished_at = Some(15.0);
    let child = |state| snapshot([record(KID, state, 1)]);
    assert_eq!(
        evidence
            .fail_over(child("running"), child("queued"))
            .failed(),
        ["workflow order"]
    );
    assert_eq!(
        evidence
            .fail_over(child("succeeded"), child("queued"))
            .excused(),
        ["workflow order"]
    );
}

#[test]
fn a_job_parks_once_on_each_wait() {
    let mut evidence = workflow();
    evidence.parks = vec![park("nap", 0.3), park("go", 1.1)];
    assert_eq!(evidence.failed(), NONE);
    evidence.parks.push(park("go", 1.3));
    assert_eq!(evidence.failed(), ["resumed once"]);
}

#[test]
fn a_job_parks_again_only_if_a_failover_came_between_its_run_and_its_parking() {
    let first_ran = |at: Time| {
        let mut evidence = Evidence::of(BATCH, Told::Unknown);
        evidence.run(MAIN, 1, at, at + 0.1);
        evidence.parks = vec![park("nap", 13.0), park("nap", 14.0)];
        evidence.fail_over(snapshot([]), snapshot([]));
        evidence
    };
    assert_eq!(first_ran(11.0).excused(), ["resumed once"]);
    assert_eq!(first_ran(12.5).failed(), ["resumed once"]);
}

#[test]
fn a_signal_is_new_twice_only_if_a_failover_lost_it() {
    let first_sent = |at: Time| {
        let mut evidence = workflow();
        evidence.marks = vec![signal(at, at + 0.1), signal(13.0, 13.1)];
        evidence.fail_over(snapshot([]), snapshot([]));
        evidence
    };
    assert_eq!(first_sent(9.0).failed(), ["signal kept"]);
    assert_eq!(first_sent(11.0).excused(), ["signal kept"]);
    assert_eq!(first_sent(12.5).failed(), ["signal kept"]);
}

#[test]
fn only_an_event_that_meets_its_wait_or_the_parking_counts_as_a_race() {
    let races = |from: Time, parks| {
        let mut evidence = workflow();
        let span = Span {
            from,
            to: from + 0.05,
        };
        let waits = [CHILD, "go", "go"].map(|wait| Mark::Wait {
            job: job_of(MAIN),
            wait: wait.into(),
            span,
        });
        (evidence.marks, evidence.parks) = (waits.into(), parks);
        evidence.marks.push(signal(0.9, 1.0));
        let Races {
            signals,
            children,
            parked,
        } = Case::new(&evidence).races();
        (signals, children, parked)
    };
    assert_eq!(races(0.92, vec![]), (1, 1, 0));
    assert_eq!(races(1.1, vec![]), (0, 0, 0));
    assert_eq!(races(0.8, vec![]), (0, 0, 0));
    assert_eq!(races(0.8, vec![park("go", 0.95)]), (1, 0, 1));
}

#[test]
fn a_spawn_may_differ_only_if_the_step_before_it_was_lost() {
    let mut evidence = Evidence::of(BATCH, Told::Accepted);
    let mut failed = record(MAIN, "failed", 1);
    let errors =
        json!([{ "attempt": 1, "message": "it was given other jobs than in an earlier run" }]);
    failed.errors = serde_json::from_value(errors).unwrap();
    evidence.records.push(failed);
    assert_eq!(evidence.failed(), ["lost"]);

    evidence.succeed(Name(1, Part::SecondStep), 1, 10.5, 11.0);
    let mut old = snapshot([]);
    old.effects.append(&mut evidence.effects);
    assert_eq!(evidence.fail_over(old, snapshot([])).excused(), ["lost"]);
}
