//! Judges the evidence. No I/O.

mod attempts;
mod effects;
mod exclusion;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::hash::Hash;

use worker_core::JobId;

use crate::evidence::{Effect, Evidence, Run, Span};
use crate::task::Name;

/// How long a thawed process has to notice that its leases are gone, in seconds.
const THAW: f64 = 1.0;

/// What one check found.
#[derive(Default)]
pub struct Finding {
    pub examined: usize,
    pub violations: Vec<String>,
}

impl Finding {
    fn examine(&mut self, holds: bool, violation: impl FnOnce() -> String) {
        self.examined += 1;
        if !holds {
            self.violations.push(violation());
        }
    }
}

/// The evidence, indexed. Runs stay in order of their start.
pub struct Case<'a> {
    evidence: &'a Evidence,
    effects_by_name: HashMap<Name, Vec<&'a Effect>>,
    runs_by_name: HashMap<Name, Vec<&'a Run>>,
    runs_by_job: HashMap<JobId, Vec<&'a Run>>,
}

impl<'a> Case<'a> {
    pub fn new(evidence: &'a Evidence) -> Self {
        Self {
            evidence,
            effects_by_name: index(&evidence.effects, |effect| effect.name),
            runs_by_name: index(&evidence.runs, |run| run.name),
            runs_by_job: index(&evidence.runs, |run| run.job),
        }
    }

    pub fn findings(&self) -> Vec<(&'static str, Finding)> {
        vec![
            ("lost", self.lost()),
            ("never finished", self.stranded()),
            ("took effect twice", self.twice()),
            ("overlapped", self.overlaps()),
            ("committed without its lease", self.stale_commits()),
            ("slow to restart", self.slow_restarts()),
            ("process exit", self.exits()),
            ("commit", self.commits()),
            ("rollback", self.rollbacks()),
            ("cancel", self.cancels()),
            ("delete", self.deletes()),
            ("follow-up", self.follow_ups()),
            ("on_failure", self.failures()),
            ("checkpoint", self.checkpoints()),
            ("snooze", self.snoozes()),
            ("group limit", self.group_limits()),
            ("group order", self.group_order()),
            ("pause", self.pauses()),
            ("schedule", self.ticks()),
        ]
    }

    fn stranded(&self) -> Finding {
        let (left, mut finding) = (self.evidence.stranded, Finding::default());
        finding.examine(left == 0, || format!("{left} jobs and messages"));
        finding
    }

    fn effects(&self, name: Name) -> &[&'a Effect] {
        self.effects_by_name.get(&name).map_or(&[], Vec::as_slice)
    }

    fn runs(&self, name: Name) -> &[&'a Run] {
        self.runs_by_name.get(&name).map_or(&[], Vec::as_slice)
    }

    /// When a run's process could not be expected to stop it.
    fn freezes(&self, run: &Run) -> impl Iterator<Item = Span> {
        let freezes = &self.evidence.processes[run.process].freezes;
        freezes.iter().map(|freeze| Span {
            from: freeze.from,
            to: freeze.to + THAW,
        })
    }

    fn postgres_was_down(&self, during: Span) -> bool {
        self.evidence
            .outages
            .iter()
            .any(|outage| outage.meets(during))
    }
}

fn index<'a, T, K: Eq + Hash>(
    items: impl IntoIterator<Item = &'a T>,
    key: impl Fn(&T) -> K,
) -> HashMap<K, Vec<&'a T>> {
    let mut index = HashMap::<_, Vec<_>>::new();
    for item in items {
        index.entry(key(item)).or_default().push(item);
    }
    index
}
