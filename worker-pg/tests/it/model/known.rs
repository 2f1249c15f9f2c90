//! Faults that the ledger has today. Each is one way of breaking one rule, and any other way still
//! fails the test. When you mend one, a test fails until you take it off this list.

use super::history::History;
use super::invariants::{EXPIRES, Violation};
use super::ops::Job;

pub struct Fault {
    pub name: &'static str,
    rule: &'static str,
    explains: fn(&History, Job) -> bool,
    /// The search for it keeps to this seed's theme, and begins here. A seed that shows it saves time.
    pub seed: u64,
}

pub const FAULTS: &[Fault] = &[Fault {
    name: "a claim by a worker that cannot run the job takes its deadline away",
    rule: EXPIRES,
    explains: |history, job| {
        let first = history.claims(job).next();
        first.is_some_and(|claim| {
            let is_unable =
                (claim.op.worker()).is_some_and(|worker| !worker.can_run(history.request(job)));
            let was_in_time = claim.before.jobs[&job].start_by > Some(claim.before.now);
            is_unable && was_in_time && history.view().jobs[&job].start_by.is_none()
        })
    },
    seed: 121,
}];

pub fn recognise(history: &History, violation: Violation) -> Option<&'static Fault> {
    (FAULTS.iter())
        .find(|fault| fault.rule == violation.rule && (fault.explains)(history, violation.job))
}
