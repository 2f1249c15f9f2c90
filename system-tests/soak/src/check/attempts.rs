//! Did each attempt hand over to the next as it should?

use std::collections::HashSet;

use super::{Case, Finding};
use crate::evidence::{Exit, Run, Span};
use crate::journal::Ending;
use crate::plan::Route;
use crate::task::{Part, SNOOZE, Work};

/// How long past its lease a killed worker's job may take to restart, in seconds.
const RESTART: f64 = 5.0;

pub struct Recovery<'a> {
    run: &'a Run,
    pub seconds: f64,
    /// Whether nothing but the kill held the job up.
    pub alone: bool,
}

impl Case<'_> {
    /// Each run, and the next of the same job.
    fn handovers(&self) -> impl Iterator<Item = (&Run, &Run)> {
        self.runs_by_job.values().flat_map(|runs| {
            let mut runs = runs.clone();
            // A worker that thaws can begin an attempt that has lapsed, after those that replaced it.
            runs.dedup_by(|run, before| run.attempt < before.attempt && self.starts_thawing(run));
            (1..runs.len()).map(move |next| (runs[next - 1], runs[next]))
        })
    }

    /// Once a job has passed to a later attempt, an earlier one commits nothing.
    pub(super) fn stale_commits(&self) -> Finding {
        let mut finding = Finding::default();
        // A workflow's attempts count again after each wait, and its steps commit as it goes.
        let workflows = self.receipts(|receipt| receipt.task.work == Work::Workflow);
        let workflows = HashSet::<_>::from_iter(workflows.map(|receipt| receipt.task.name.0));
        for effect in &self.evidence.effects {
            if workflows.contains(&effect.name.0) && effect.name.1 != Part::Child {
                continue;
            }
            let runs = || self.runs_by_job.get(&effect.job).into_iter().flatten();
            let latest = runs().map(|run| run.attempt).max();
            // A run after a lapse can have the same number, so it is told by its time. One in a process
            // that has been frozen may have been claimed long before.
            let is_only = self.effects(effect.name).len() == 1;
            let is_later = |run: &&&Run| {
                run.attempt > effect.attempt
                    || is_only && run.span.from > effect.at && self.freezes(run).next().is_none()
            };
            let later = || runs().filter(is_later);
            finding.judge(
                effect.name,
                latest == Some(effect.attempt) && later().next().is_none(),
                || latest >= Some(effect.attempt) && later().all(|run| self.claim_was_lost(run)),
                || format!("{effect:?}, though the latest attempt is {latest:?}, and these ran later: {:?}", Vec::from_iter(later())),
            );
        }
        finding
    }

    /// How long each run that SIGKILL ended took to start again.
    pub fn recoveries(&self) -> impl Iterator<Item = Recovery<'_>> {
        let held = self.receipts(|receipt| matches!(receipt.route, Route::Paused | Route::Limited));
        let held: HashSet<_> = held.map(|receipt| receipt.task.name).collect();
        // By its errors, since a lapse may spend no attempt.
        let troubled = self
            .evidence
            .records
            .iter()
            .filter(|job| job.errors.len() > 1);
        let troubled: HashSet<_> = troubled.map(|record| record.job).collect();
        self.handovers().filter_map(move |(run, next)| {
            let life = &self.evidence.processes[run.process];
            let wait = Span {
                from: life.ended,
                to: next.span.from,
            };
            let killed = life.exit == Exit::Killed && run.ending.is_none() && wait.from <= wait.to;
            let mut silences = self
                .evidence
                .processes
                .iter()
                .flat_map(|life| &life.silences);
            // A job that lapses twice running waits its turn, and so does one whose next worker
            // was struck between the claim and the start.
            let alone = !troubled.contains(&run.job)
                && !self.postgres_was_down(wait)
                && !self.clock().was_wrong(Span {
                    from: wait.from - self.evidence.lease.as_secs_f64(),
                    ..wait
                })
                && !self.was_silenced(next.process, wait.to)
                && !silences.any(|at| (wait.from..wait.to).contains(at))
                && !self.freezes(next).any(|freeze| {
                    freeze.meets(Span {
                        from: wait.to,
                        ..wait
                    })
                })
                && !held.contains(&run.name);
            killed.then_some(Recovery {
                run,
                seconds: wait.to - wait.from,
                alone,
            })
        })
    }

    pub(super) fn slow_restarts(&self) -> Finding {
        let mut finding = Finding::default();
        let limit = self.evidence.lease.as_secs_f64() + RESTART;
        for Recovery { run, seconds, .. } in self.recoveries().filter(|recovery| recovery.alone) {
            finding.examine(run.name, seconds <= limit, || {
                format!("{seconds:.1} s after {run:?}")
            });
        }
        finding
    }

    /// A worker exits when it is told to or its password is refused, though it may refuse to start in an outage.
    pub(super) fn exits(&self) -> Finding {
        let worked: HashSet<_> = self.evidence.runs.iter().map(|run| run.process).collect();
        let mut finding = Finding::default();
        for (process, life) in self.evidence.processes.iter().enumerate() {
            let holds = match life.exit {
                Exit::Terminated | Exit::Killed => true,
                Exit::Unasked => {
                    let mut rotations = self.evidence.server.rotations.iter();
                    !worked.contains(&process) || rotations.any(|rotation| rotation.has(life.ended))
                }
                // Outcomes cannot be stored while Postgres is down, and the status says so.
                Exit::Failed => {
                    let (from, to) = (
                        life.ending_from - self.evidence.lease.as_secs_f64(),
                        life.ended,
                    );
                    !worked.contains(&process)
                        || self.postgres_was_down(Span { from, to })
                        || self.was_silenced(process, to)
                }
                Exit::Stuck => false,
            };
            finding.examine(None, holds, || format!("worker {process}: {:?}", life.exit));
        }
        finding
    }

    /// A later attempt resumes from no less than an earlier one saved.
    pub(super) fn checkpoints(&self) -> Finding {
        let mut finding = Finding::default();
        for saver in self.evidence.runs.iter().filter(|run| run.saved > 0) {
            for later in self.runs_by_job[&saver.job]
                .iter()
                .filter(|run| run.attempt > saver.attempt)
            {
                // After a lost claim, attempts count again from where the copy stood.
                let came_first = || later.span.from < saver.span.from && self.claim_was_lost(later);
                finding.judge(
                    later.name,
                    later.resumed >= saver.saved,
                    || came_first() || self.checkpoint_was_lost(saver, later),
                    || format!("{later:?} after {saver:?}"),
                );
            }
        }
        finding
    }

    /// A snooze is waited out and spends no attempt, unless a fault kept it from being recorded.
    pub(super) fn snoozes(&self) -> Finding {
        let mut finding = Finding::default();
        for (run, next) in self
            .handovers()
            .filter(|(run, _)| run.ending == Some(Ending::Snoozed))
        {
            let life = &self.evidence.processes[run.process];
            let lease = self.evidence.lease.as_secs_f64();
            let around = Span {
                from: run.span.from - lease,
                to: next.span.from,
            };
            let disturbed = self.postgres_was_down(around)
                || self.clock().stepped_forward(around)
                || self.freezes(run).any(|freeze| freeze.meets(around))
                || self.was_silenced(run.process, around.to)
                || life.ending_from <= around.to;
            // A worker that claimed the job and was struck before it could start spends an attempt,
            // but takes a lease to do so.
            let waited = next.span.from - run.span.to;
            let refunded = next.attempt == run.attempt || waited >= lease;
            if !disturbed {
                finding.examine(run.name, waited >= SNOOZE.as_secs_f64() && refunded, || {
                    format!("{next:?} after {run:?}")
                });
            }
        }
        finding
    }
}
