//! Did each step run until it was recorded and no more (G12), each wait end once (G13), and each run
//! get the same past (G14)?

use std::collections::{HashMap, HashSet};

use worker_core::JobId;

use super::{Case, Finding, index};
use crate::evidence::{Mark, Span, Time};
use crate::journal::Ending;
use crate::task::{CHILD, NAP, Name, Part, SLEEP, Task, Work};

/// How many waits were under way, from the handler's question until the job had parked, together
/// with the call that ended them.
#[derive(Debug, Default, PartialEq)]
pub struct Races {
    pub signals: usize,
    pub children: usize,
    /// How many of those jobs parked.
    pub parked: usize,
}

impl Case<'_> {
    fn workflows(&self) -> impl Iterator<Item = Task> {
        let receipts = self.receipts(|receipt| receipt.task.work == Work::Workflow);
        receipts.map(|receipt| receipt.task)
    }

    fn effect_at(&self, task: Task, part: Part) -> Option<Time> {
        Some(self.effects(task.part(part).name).first()?.at)
    }

    /// No run that begins after a step's commit runs that step.
    pub(super) fn recorded_steps(&self) -> Finding {
        let mut finding = Finding::default();
        for mark in &self.evidence.marks {
            let &Mark::Step { name, run_from, at } = mark else {
                continue;
            };
            // A worker that thaws can begin a run that it claimed long before.
            let mut runs = self.runs(Name(name.0, Part::Main)).iter();
            let run = runs.rfind(|run| run.span.from <= run_from);
            if run.is_some_and(|run| self.starts_thawing(run)) {
                continue;
            }
            let stands = self.effects(name).iter().any(|effect| effect.at < run_from);
            let failovers = self.evidence.server.failovers.iter();
            let mut lost =
                failovers.flat_map(|it| it.lost_effects.iter().map(|effect| (it.retired, effect)));
            let lost = lost.rfind(|(_, effect)| effect.name == name && effect.at < run_from);
            finding.judge(
                name,
                !stands && lost.is_none(),
                // A run that the old primary began may have read its steps from the copy.
                || !stands && lost.is_some_and(|(retired, _)| retired < at),
                || "it ran again after it was recorded".into(),
            );
        }
        finding
    }

    /// Every run of a workflow is told the same of its race, unless a failover has lost that record.
    pub(super) fn one_past(&self) -> Finding {
        let mut pasts = HashMap::<Name, HashMap<&str, Span>>::new();
        for mark in &self.evidence.marks {
            if let Mark::Given { name, what, span } = mark {
                let first = pasts.entry(*name).or_default().entry(what).or_insert(*span);
                *first = if span.to < first.to { *span } else { *first };
            }
        }
        let mut finding = Finding::default();
        for (name, pasts) in pasts {
            let mut firsts = Vec::from_iter(pasts.values().copied());
            firsts.sort_by(|a, b| a.to.total_cmp(&b.to));
            let was_lost = |pair: &[Span]| {
                let mut failovers = self.evidence.server.failovers.iter();
                failovers.any(|it| {
                    it.copied_from < pair[0].to && (pair[0].from..pair[1].to).contains(&it.promoted)
                })
            };
            finding.judge(
                name,
                pasts.len() == 1,
                || firsts.windows(2).all(was_lost),
                || format!("its runs were told {pasts:?}"),
            );
        }
        finding
    }

    /// A workflow that succeeded has each step's write, slept between them, and had one child, which ended first.
    pub(super) fn workflow_order(&self) -> Finding {
        let mut finding = Finding::default();
        let records = index(&self.evidence.records, |record| record.name);
        for task in self.workflows() {
            let Some(end) = self.effect_at(task, Part::Main) else {
                continue;
            };
            let steps = [Part::FirstStep, Part::SecondStep].map(|part| self.effect_at(task, part));
            let slept = matches!(steps, [Some(from), Some(to)]
                if to - from >= NAP.as_secs_f64() || self.clock().stepped_forward(Span { from, to }));
            let child = task.part(Part::Child).name;
            let children = records.get(&child).map_or(&[][..], Vec::as_slice);
            let joined = matches!(children, [only] if only.finished_at.is_some_and(|at| at <= end));
            // A handler can outlive a failover, and go on from a step or a join that was lost.
            let was_lost = |part| self.effect_was_lost(task.part(part).name);
            let is_excused = || {
                (slept || was_lost(Part::FirstStep) || was_lost(Part::SecondStep))
                    && (joined || children.len() <= 1 && self.success_was_lost(child))
            };
            finding.judge(task.name, slept && joined, is_excused, || {
                format!("its steps wrote at {steps:?}, it ended at {end}, and its children are {children:?}")
            });
        }
        finding
    }

    /// A job that parks twice on one wait was resumed with nothing new. One that is never resumed is stuck.
    pub(super) fn resumes(&self) -> Finding {
        let mut finding = Finding::default();
        for ((job, wait), mut parks) in
            index(&self.evidence.parks, |park| (park.job, park.wait.clone()))
        {
            // A job that was woken just before the clock stepped back finds that its sleep is not over.
            parks.dedup_by(|again, before| {
                let (from, to) = (before.at, again.at);
                let repeats = wait == SLEEP && self.clock().stepped_back(Span { from, to });
                if repeats {
                    *before = again;
                }
                repeats
            });
            let is_excused = || {
                parks
                    .iter()
                    .rev()
                    .skip(1)
                    .all(|park| self.wait_was_lost(park))
            };
            finding.judge(self.name_of(job), parks.len() == 1, is_excused, || {
                format!("it parked {} times on {wait:?}", parks.len())
            });
        }
        finding
    }

    /// A signal that the ledger took is kept, so it takes no second of that name.
    pub(super) fn kept_signals(&self) -> Finding {
        let mut finding = Finding::default();
        for ((job, wait), spans) in self.signals() {
            let was_lost = |pair: &[Span]| {
                let mut failovers = self.evidence.server.failovers.iter();
                failovers.any(|it| {
                    it.copied_from < pair[0].to && (pair[0].from..pair[1].to).contains(&it.promoted)
                })
            };
            finding.judge(
                self.name_of(job),
                spans.len() == 1,
                || spans.windows(2).all(was_lost),
                || format!("the signal {wait:?} was new {} times", spans.len()),
            );
        }
        finding
    }

    fn name_of(&self, job: JobId) -> Option<Name> {
        Some(self.runs_by_job.get(&job)?[0].name)
    }

    fn signals(&self) -> HashMap<(JobId, &str), Vec<Span>> {
        let mut signals = HashMap::<_, Vec<Span>>::new();
        for mark in &self.evidence.marks {
            if let Mark::Signal { job, wait, span } = mark {
                let spans = signals.entry((*job, wait.as_str())).or_default();
                spans.push(*span);
                spans.sort_by(|a, b| a.to.total_cmp(&b.to));
            }
        }
        signals
    }

    pub fn races(&self) -> Races {
        let (signals, records) = (self.signals(), index(&self.evidence.records, |it| it.name));
        let parks = self.evidence.parks.iter();
        let parks = HashMap::<_, _>::from_iter(parks.map(|it| ((it.job, it.wait.as_str()), it.at)));
        // From its handler's return until the ledger has it as finished.
        let childs_end = |job| {
            let child = Name(self.name_of(job)?.0, Part::Child);
            let run = self
                .runs(child)
                .last()
                .filter(|run| run.ending == Some(Ending::Returned))?;
            let to = records.get(&child)?[0].finished_at?;
            Some(Span {
                from: run.span.to,
                to,
            })
        };
        let (mut races, mut counted) = (Races::default(), HashSet::new());
        for mark in &self.evidence.marks {
            let Mark::Wait { job, wait, span } = mark else {
                continue;
            };
            let key = (*job, wait.as_str());
            let (event, count) = match wait.as_str() {
                CHILD => (childs_end(*job), &mut races.children),
                _ => (signals.get(&key).map(|spans| spans[0]), &mut races.signals),
            };
            let to = parks.get(&key).map_or(span.to, |at| at.max(span.to));
            if event.is_some_and(|event| event.meets(Span { to, ..*span })) && counted.insert(key) {
                *count += 1;
                races.parked += usize::from(parks.contains_key(&key));
            }
        }
        races
    }
}
