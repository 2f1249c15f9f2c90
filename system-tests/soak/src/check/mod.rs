//! Judges the evidence. No I/O.

mod attempts;
mod effects;
mod exclusion;
mod flow;
mod ledger;
mod limits;
mod losses;
#[cfg(test)]
mod tests;
mod workflows;

use std::collections::HashMap;
use std::hash::Hash;

use worker_core::JobId;

pub use self::workflows::Races;
use crate::evidence::{Clock, Effect, Evidence, Receipt, Run, Span, Time, Undone};
use crate::plan::Route;
use crate::task::Name;

/// How long a thawed process has to notice that its leases are gone, in seconds.
const THAW: f64 = 1.0;
/// For how much of a lease tables can be locked before that counts as an outage.
const BEARABLE_LOCK: f64 = 2.0 / 3.0;

/// What one check found.
#[derive(Default)]
pub struct Finding {
    pub examined: usize,
    /// How many would be violations, had a failover not lost the very commit that they rest on.
    pub excused: usize,
    /// Each with the work that it concerns, if any.
    pub violations: Vec<(Option<Name>, String)>,
}

impl Finding {
    fn examine(
        &mut self,
        name: impl Into<Option<Name>>,
        holds: bool,
        violation: impl FnOnce() -> String,
    ) {
        self.judge(name, holds, || false, violation);
    }

    fn judge(
        &mut self,
        name: impl Into<Option<Name>>,
        holds: bool,
        is_excused: impl FnOnce() -> bool,
        violation: impl FnOnce() -> String,
    ) {
        self.examined += 1;
        match holds {
            true => {}
            false if is_excused() => self.excused += 1,
            false => self.violations.push((name.into(), violation())),
        }
    }
}

/// The evidence, indexed. Runs stay in order of their start.
pub struct Case<'a> {
    evidence: &'a Evidence,
    effects_by_name: HashMap<Name, Vec<&'a Effect>>,
    runs_by_name: HashMap<Name, Vec<&'a Run>>,
    runs_by_job: HashMap<JobId, Vec<&'a Run>>,
    undone_by_name: HashMap<Name, Vec<&'a Undone>>,
}

impl<'a> Case<'a> {
    pub fn new(evidence: &'a Evidence) -> Self {
        let failovers = evidence.server.failovers.iter();
        let undone = failovers.flat_map(|failover| failover.undone.values());
        Self {
            evidence,
            effects_by_name: index(&evidence.effects, |effect| effect.name),
            runs_by_name: index(&evidence.runs, |run| run.name),
            runs_by_job: index(&evidence.runs, |run| run.job),
            undone_by_name: index(undone, |undone| undone.name),
        }
    }

    pub fn findings(&self) -> Vec<(&'static str, Finding)> {
        vec![
            ("lost", self.lost()),
            ("stuck", self.stuck()),
            ("left behind", self.left_behind()),
            ("took effect twice", self.twice()),
            ("overlapped", self.overlaps()),
            ("committed without its lease", self.stale_commits()),
            ("slow to restart", self.slow_restarts()),
            ("attempt spent", self.spent_attempts()),
            ("bad commit", self.bad_commits()),
            ("isolation", self.isolation()),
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
            ("rate", self.rates()),
            ("at once", self.at_once()),
            ("priority", self.priorities()),
            ("last payload", self.last_payloads()),
            ("debounce overlap", self.debounce_overlaps()),
            ("reschedule", self.moves()),
            ("after", self.chains()),
            ("step ran again", self.recorded_steps()),
            ("two pasts", self.one_past()),
            ("workflow order", self.workflow_order()),
            ("resumed once", self.resumes()),
            ("signal kept", self.kept_signals()),
        ]
    }

    fn receipts(&self, wanted: impl Fn(&Receipt) -> bool) -> impl Iterator<Item = &'a Receipt> {
        self.evidence
            .receipts
            .iter()
            .filter(move |receipt| wanted(receipt))
    }

    /// The receipts of each order that took such a route, as they were asked for.
    fn orders(&self, wanted: impl Fn(Route) -> bool) -> impl Iterator<Item = &'a [Receipt]> {
        let orders = self.evidence.receipts.chunk_by(|a, b| a.order == b.order);
        orders.filter(move |order| wanted(order[0].route))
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

    /// Whether it may have been claimed long before it started.
    fn starts_thawing(&self, run: &Run) -> bool {
        self.freezes(run)
            .any(|freeze| (freeze.from..=freeze.to).contains(&run.span.from))
    }

    fn clock(&self) -> &'a Clock {
        &self.evidence.server.clock
    }

    /// Whether a worker may have been unable to use it, though it may have served others.
    fn postgres_was_down(&self, during: Span) -> bool {
        let server = &self.evidence.server;
        let mut refusals = server.rotations.iter().chain(&server.full);
        self.took_no_writes(during) || refusals.any(|refusal| refusal.meets(during))
    }

    fn took_no_writes(&self, during: Span) -> bool {
        let server = &self.evidence.server;
        let locks = server.locks.iter().filter(|lock| lock.meets(during));
        let locked: f64 = locks.map(|lock| lock.to - lock.from).sum();
        locked > self.evidence.lease.as_secs_f64() * BEARABLE_LOCK
            || server.outages.iter().any(|outage| outage.meets(during))
    }

    /// A silenced connection can lie in a pool for any time before it is used.
    fn was_silenced(&self, process: usize, by: Time) -> bool {
        let silences = &self.evidence.processes[process].silences;
        silences.iter().any(|&at| at <= by)
    }
}

/// The time in a job's id, by the clock of whoever made it.
fn made_at(job: JobId) -> Time {
    (job.as_uuid().as_u128() >> 80) as f64 / 1000.0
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
