//! A step of Postgres's clock explains only what it must.

use super::flow::limited;
use super::workflows::{park, workflow};
use super::*;
use crate::evidence::{Clock, Skew};
use crate::task::SLEEP;

fn skew(from: Time, to: Time, by: f64) -> Skew {
    let span = Span { from, to };
    Skew { span, by }
}

impl Evidence {
    fn skewed(mut self, from: Time, to: Time, by: f64) -> Vec<&'static str> {
        self.server.clock.0.push(skew(from, to, by));
        self.failed()
    }
}

#[test]
fn no_step_excuses_an_overlap() {
    for by in [-3600.0, 10.0] {
        let mut evidence = Evidence::of(BATCH, Told::Accepted);
        evidence.run(MAIN, 1, 0.0, 5.0);
        evidence.succeed(MAIN, 2, 2.0, 6.0);
        assert_eq!(evidence.skewed(1.0, 3.0, by), ["overlapped"]);
    }
}

#[test]
fn only_a_step_forward_may_cut_a_snooze_or_a_sleep_short() {
    let snoozed = || {
        let mut evidence = Evidence::of(BATCH, Told::Accepted);
        evidence.run(MAIN, 1, 0.0, 1.0).ending = Some(Ending::Snoozed);
        evidence.succeed(MAIN, 1, 1.2, 5.0);
        evidence
    };
    assert_eq!(snoozed().skewed(1.1, 9.0, 10.0), NONE);
    assert_eq!(snoozed().skewed(1.1, 9.0, -5.0), ["snooze"]);
    let slept = || {
        let mut evidence = workflow();
        evidence.effects[0].at = 0.58;
        evidence
    };
    assert_eq!(slept().skewed(0.0, 0.59, -5.0), NONE);
    assert_eq!(slept().skewed(0.59, 9.0, -5.0), ["workflow order"]);
}

#[test]
fn a_step_back_may_park_a_job_once_more_and_only_on_a_sleep() {
    let parked = |wait, times: &[Time]| {
        let mut evidence = workflow();
        evidence
            .parks
            .extend(times.iter().map(|&at| park(wait, at)));
        evidence.skewed(0.35, 9.0, -5.0)
    };
    assert_eq!(parked(SLEEP, &[0.3, 0.4]), NONE);
    assert_eq!(parked(SLEEP, &[0.3, 0.4, 0.45]), ["resumed once"]);
    assert_eq!(parked("go", &[0.3, 0.4]), ["resumed once"]);
}

#[test]
fn a_draft_may_fall_due_at_a_step_forward() {
    let ran = || {
        let mut evidence = Evidence::of(Route::Replace, Told::Replaced { in_time: true });
        evidence.run(Name(1, Part::Draft), 1, 9.0, 9.1);
        evidence.succeed(MAIN, 1, 10.0, 11.0);
        evidence
    };
    assert_eq!(ran().skewed(4.0, 8.9, -120.0), NONE);
    assert_eq!(ran().skewed(1.0, 5.0, -120.0), ["delete"]);
}

#[test]
fn a_moved_job_may_start_early_only_while_the_clock_is_ahead() {
    let early = || {
        let told = Told::Moved { at: 11.0, to: 13.0 };
        let mut evidence = Evidence::of(Route::Move { forward: false }, told);
        evidence.succeed(MAIN, 1, 12.0, 14.0);
        evidence
    };
    assert_eq!(early().skewed(10.0, 15.0, 10.0), NONE);
    assert_eq!(early().skewed(10.0, 15.0, -5.0), ["reschedule"]);
}

#[test]
fn a_step_forward_earns_one_burst_and_a_step_back_none() {
    let two = [0.99, 0.99, 1.01, 1.01];
    assert_eq!(limited(&two, 0.0, true).skewed(1.0, 5.0, 10.0), NONE);
    assert_eq!(limited(&two, 0.0, true).skewed(1.0, 5.0, -5.0), ["rate"]);
    let more = limited(&[1.01; 3], 0.0, true);
    assert_eq!(more.skewed(1.0, 5.0, 10.0), ["rate"]);
}

#[test]
fn ticks_are_judged_only_where_the_clock_was_right() {
    let made = |times: &[Time]| {
        let mut evidence = Evidence::of(BATCH, Told::Unknown);
        times.iter().for_each(|&at| evidence.tick(at));
        evidence.skewed(10.0, 12.0, -5.0)
    };
    assert_eq!(made(&[5.1, 6.1, 6.2, 13.1]), NONE);
    assert_eq!(made(&[5.1, 13.1, 14.1, 14.2, 14.3, 14.4]), ["schedule"]);
}

#[test]
fn a_reading_is_put_back_to_the_first_time_that_the_clock_showed_it() {
    let clock = Clock(vec![skew(10.0, 14.0, -3600.0), skew(20.0, 24.0, 10.0)]);
    let times = [5.0, -3588.0, 32.0, 40.0].map(|reading| clock.first_showed(reading, 0.0));
    assert_eq!(times, [5.0, 12.0, 22.0, 40.0]);
}
