//! The checks of limits, priorities, debounce, moves and chains.

use system_tests::Start;

use super::failovers::snapshot;
use super::*;
use crate::evidence::Snapshot;

const SECOND: Name = Name(2, Part::Main);

fn start(name: Name, fence: i64, at: Time, key: Option<String>) -> Start {
    Start {
        job: job_of(name),
        attempt: 1,
        fence,
        at,
        taken_by: at + 0.01,
        key,
        priority: 0,
    }
}

/// Limited jobs that start at these times and run for `length`, under one key or all of them.
pub fn limited(times: &[Time], length: Time, one_key: bool) -> Evidence {
    let mut evidence = Evidence::of(BATCH, Told::Unknown);
    for (number, &at) in (1..).zip(times) {
        let name = Name(number * if one_key { 4 } else { 1 } + 4, Part::Main);
        evidence.ask(name, Route::Limited, Told::Accepted);
        evidence.succeed(name, 1, at, at + length);
        evidence
            .starts
            .push(start(name, 1, at, Some(Task::plain(name).limit_key())));
    }
    evidence
}

fn spaced(count: u32, gap: Time) -> Vec<Time> {
    Vec::from_iter((0..count).map(|place| f64::from(place) * gap))
}

#[test]
fn no_window_of_starts_may_pass_the_rate_of_the_limit_or_of_a_key() {
    let failed = |times: &[Time], one_key| limited(times, 0.0, one_key).failed();
    assert_eq!(failed(&spaced(5, 0.0), false), NONE);
    assert_eq!(failed(&spaced(6, 0.0), false), ["rate"]);
    assert_eq!(failed(&spaced(200, 0.02), false), NONE);
    assert_eq!(failed(&spaced(200, 0.0195), false), ["rate"]);
    assert_eq!(failed(&spaced(50, 0.05), true), NONE);
    assert_eq!(failed(&spaced(50, 0.048), true), ["rate"]);
    assert_eq!(
        failed(&[0.0, 9.0, 9.0, 9.0], true),
        ["rate"],
        "a lull earns only a burst"
    );
}

#[test]
fn a_limited_run_needs_a_start_though_a_failover_may_lose_it() {
    let mut evidence = limited(&[11.0], 0.1, true);
    let starts = std::mem::take(&mut evidence.starts);
    assert_eq!(evidence.failed(), ["rate"]);
    let old = Snapshot {
        starts,
        ..Snapshot::default()
    };
    assert_eq!(evidence.fail_over(old, snapshot([])).failed(), NONE);
}

#[test]
fn no_more_may_run_at_once_than_the_limit_or_a_key_allows() {
    let failed = |count, one_key| limited(&spaced(count, 0.1), 5.0, one_key).failed();
    assert_eq!(
        (failed(6, false), failed(7, false)),
        (vec![], vec!["at once"])
    );
    assert_eq!(
        (failed(2, true), failed(3, true)),
        (vec![], vec!["at once"])
    );
}

#[test]
fn a_lower_priority_may_go_first_only_where_the_higher_was_unseen_or_locked() {
    let evidence = |fence, at| {
        let mut evidence = Evidence::of(Route::Ranked, Told::Unknown);
        evidence.ask(SECOND, Route::Ranked, Told::Unknown);
        let third = Name(5, Part::Main);
        evidence.ask(third, Route::Ranked, Told::Unknown);
        for receipt in &mut evidence.receipts {
            receipt.job = Some(job_of(receipt.task.name));
        }
        evidence.starts = vec![
            start(third, 0, 0.5, None),
            start(MAIN, fence, at, None),
            start(SECOND, 1, 2.0, None),
        ];
        evidence
    };
    let low_starts = |fence, at| evidence(fence, at).failed();
    assert!(Task::plain(MAIN).priority() < Task::plain(SECOND).priority());
    assert_eq!(low_starts(2, 3.0), NONE);
    assert_eq!(low_starts(1, 1.0), NONE);
    assert_eq!(low_starts(0, 0.5), NONE);
    assert_eq!(low_starts(2, 1.0), ["priority"]);
    assert_eq!(low_starts(2, 1.995), NONE);
    assert_eq!(low_starts(2, 1.98), ["priority"]);

    let with_a_kill = |at| {
        let mut evidence = evidence(2, 1.0);
        (evidence.processes[0].exit, evidence.processes[0].ended) = (Exit::Killed, at);
        evidence.failed()
    };
    assert_eq!(with_a_kill(1.5), NONE);
    assert_eq!(with_a_kill(0.9), ["priority"]);
    assert_eq!(with_a_kill(2.1), ["priority"]);
}

/// Two enqueues that were folded into one job.
fn debounced() -> Evidence {
    let mut evidence = Evidence::of(Route::Debounced, Told::Debounced);
    evidence.ask(SECOND, Route::Debounced, Told::Debounced);
    evidence
        .receipts
        .iter_mut()
        .for_each(|it| it.job = Some(job_of(MAIN)));
    evidence
}

#[test]
fn a_keys_last_run_has_its_last_payload_and_overlaps_no_other() {
    let ran_at = |at: Time| {
        let mut evidence = debounced();
        evidence.succeed(MAIN, 1, 2.0, 3.0);
        evidence.succeed(SECOND, 1, at, at + 1.0);
        evidence.failed()
    };
    assert_eq!(debounced().failed(), ["last payload"]);
    assert_eq!(ran_at(3.1), NONE);
    assert_eq!(ran_at(0.5), ["last payload"]);
    assert_eq!(ran_at(2.5), ["debounce overlap"]);
}

#[test]
fn an_earlier_payload_may_be_the_last_only_if_the_fold_was_lost() {
    let mut evidence = debounced();
    evidence.succeed(MAIN, 1, 13.0, 14.0);
    let holding = |name, state| {
        snapshot([Record {
            name,
            ..record(MAIN, state, 0)
        }])
    };
    evidence.fail_over(holding(SECOND, "running"), holding(SECOND, "queued"));
    assert_eq!(evidence.failed(), ["last payload"]);
    evidence.fail_over(holding(SECOND, "queued"), holding(MAIN, "queued"));
    assert_eq!(evidence.excused(), ["last payload"]);
}

#[test]
fn a_moved_job_starts_early_only_if_the_move_was_lost() {
    let started = |at| {
        let mut evidence = Evidence::of(
            Route::Move { forward: false },
            Told::Moved { at: 11.0, to: 13.0 },
        );
        evidence.succeed(MAIN, 1, at, 14.0);
        evidence
    };
    assert_eq!(started(13.0).failed(), NONE);
    let due = |run_at| {
        snapshot([Record {
            run_at: Some(run_at),
            ..record(MAIN, "queued", 0)
        }])
    };
    assert_eq!(
        started(12.5).fail_over(due(13.0), due(13.0)).failed(),
        ["reschedule"]
    );
    assert_eq!(
        started(11.5).fail_over(due(13.0), due(10.0)).failed(),
        ["reschedule"]
    );
    assert_eq!(
        started(12.5).fail_over(due(13.0), due(10.0)).excused(),
        ["reschedule"]
    );
}

#[test]
fn a_link_runs_only_after_the_one_before_has_succeeded() {
    let mut evidence = Evidence::of(Route::Chain, Told::Unknown);
    evidence.ask(SECOND, Route::Chain, Told::Blocked);
    assert_eq!(evidence.failed(), NONE);
    evidence.run(SECOND, 1, 2.0, 3.0);
    assert_eq!(evidence.failed(), ["after"]);
    evidence.succeed(MAIN, 1, 1.0, 2.5);
    assert_eq!(evidence.failed(), ["after"]);
    evidence.effects[0].at = 1.5;
    assert_eq!(evidence.failed(), NONE);
}

#[test]
fn a_link_is_refused_only_if_the_one_before_was_lost() {
    let mut evidence = Evidence::of(Route::Chain, Told::Unknown);
    evidence.ask(SECOND, Route::Chain, Told::AfterUnknown);
    assert_eq!(evidence.failed(), ["after"]);
    assert_eq!(evidence.lose_enqueue(MAIN).excused(), ["after"]);
}
