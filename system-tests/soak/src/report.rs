//! Prints the figures and the verdict.

use crate::check::{Case, Finding};
use crate::evidence::{Evidence, Told};

const EXAMPLES: usize = 5;

/// Returns whether every check passed.
pub fn print(evidence: &Evidence) -> bool {
    let case = Case::new(evidence);
    let told = |is: fn(Told) -> bool| {
        evidence
            .receipts
            .iter()
            .filter(|receipt| is(receipt.told))
            .count()
    };
    println!(
        "\njobs: {} accepted, {} cancelled, {} rolled back, {} with no answer",
        told(Told::is_promise),
        told(|told| told == Told::Cancelled),
        told(|told| told == Told::RolledBack),
        told(|told| told == Told::Unknown),
    );
    println!(
        "work: {} runs and {} effects, in {} processes",
        evidence.runs.len(),
        evidence.effects.len(),
        evidence.processes.len()
    );
    let sorts: Vec<_> = evidence
        .faults
        .iter()
        .map(|(sort, count)| format!("{sort} {count}"))
        .collect();
    println!(
        "faults: {} ({})",
        evidence.faults.values().sum::<usize>(),
        sorts.join(", ")
    );

    println!(
        "from SIGKILL to restart, with a lease of {:?}:",
        evidence.lease
    );
    for (label, alone) in [("the kill alone", true), ("with other faults", false)] {
        let recoveries = case.recoveries().filter(|recovery| recovery.alone == alone);
        let mut seconds: Vec<_> = recoveries.map(|recovery| recovery.seconds).collect();
        seconds.sort_by(f64::total_cmp);
        if let Some(longest) = seconds.last() {
            let (jobs, median) = (seconds.len(), seconds[seconds.len() / 2]);
            println!("  {label}: median {median:.1} s, longest {longest:.1} s, of {jobs} runs");
        }
    }

    let findings = case.findings();
    println!("\n{:<28}{:>10}{:>12}", "check", "examined", "violations");
    for (
        check,
        Finding {
            examined,
            violations,
        },
    ) in &findings
    {
        println!("{check:<28}{examined:>10}{:>12}", violations.len());
    }
    println!();
    for (check, finding) in &findings {
        for violation in finding.violations.iter().take(EXAMPLES) {
            println!("{check}: {violation}");
        }
    }
    let passed = findings
        .iter()
        .all(|(_, finding)| finding.violations.is_empty());
    println!("{}", if passed { "PASSED" } else { "FAILED" });
    passed
}
