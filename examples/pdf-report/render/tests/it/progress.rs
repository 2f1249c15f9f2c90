use std::ops::ControlFlow;

use pdf_report_render::{Error, Exam, render};

use crate::{BUILT_IN, answering, sample};

fn fractions(exam: &Exam) -> Vec<f32> {
    let mut fractions = Vec::new();
    render(&BUILT_IN, exam, |fraction| {
        fractions.push(fraction);
        ControlFlow::Continue(())
    })
    .unwrap();
    fractions
}

#[test]
fn progress_never_falls_and_ends_at_one() {
    for exam in [sample(), Exam::default()] {
        let fractions = fractions(&exam);
        assert!(
            fractions[0] >= 0.0 && fractions.is_sorted(),
            "{fractions:?}"
        );
        assert_eq!(fractions.last(), Some(&1.0));
    }
}

#[test]
fn progress_moves_within_one_long_word() {
    let fractions = fractions(&answering(&"x".repeat(30_000)));
    assert!(
        fractions.windows(2).all(|pair| pair[1] - pair[0] < 0.15),
        "{fractions:?}"
    );
}

#[test]
fn a_render_stops_at_whichever_call_cancels_it() {
    let exam = answering("a");
    for stop_at in 1..=fractions(&exam).len() {
        let mut calls = 0;
        let result = render(&BUILT_IN, &exam, |_| {
            calls += 1;
            if calls == stop_at {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        assert!(matches!(result, Err(Error::Cancelled)));
        assert_eq!(calls, stop_at);
    }
}
