//! A short soak of each source.

use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// Each soak is paced for a machine of its own.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

fn soak(source: &str) {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let output = Command::new(env!("CARGO_BIN_EXE_soak"))
        .args([
            "--source", source, "--jobs", "2000", "--faults", "30", "--seed", "1",
        ])
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    assert!(report.contains("faults: 30 ("), "{report}");

    let lost = report
        .lines()
        .find(|line| line.starts_with("failovers lost:"));
    let lost_something = |line: &str| line.contains(|digit| ('1'..='9').contains(&digit));
    assert!(lost.is_some_and(lost_something), "{report}");

    for none in ["(0 of a signal", " 0 of a child's end"] {
        assert!(
            report.contains("races: ") && !report.contains(none),
            "{report}"
        );
    }

    // A check that examined nothing proves nothing.
    let table = report
        .lines()
        .skip_while(|line| !line.starts_with("check "));
    let rows: Vec<_> = table.skip(1).take_while(|row| !row.is_empty()).collect();
    assert!(!rows.is_empty(), "{report}");
    for row in rows {
        let examined = row.split_whitespace().nth_back(2);
        assert_ne!(examined, Some("0"), "{row}\n{report}");
    }
}

#[test]
#[ignore = "it takes minutes; `.ci/run full` runs it"]
fn the_guarantees_hold_under_random_faults_on_sqs() {
    soak("sqs");
}

#[test]
#[ignore = "it takes minutes; `.ci/run full` runs it"]
fn the_guarantees_hold_under_random_faults_on_postgres_alone() {
    soak("postgres");
}
