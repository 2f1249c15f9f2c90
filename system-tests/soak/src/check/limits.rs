//! Did jobs start within their limit (G9), and by their priority (G10)?

use system_tests::{Rate, Start};

use super::{Case, Finding, index, made_at};
use crate::evidence::{Exit, Run, Span, Time};
use crate::plan::Route;
use crate::task::{AT_ONCE, KEY_AT_ONCE, KEY_RATE, RATE};

/// How long before a step of the clock a claim may have begun that saw it, in seconds.
const CLAIM: f64 = 0.1;

impl<'a> Case<'a> {
    /// Starts that failovers lost count too: no failover is so quick that a bucket is not full again.
    fn limited_starts(&self) -> Vec<&'a Start> {
        let failovers = self.evidence.server.failovers.iter();
        let lost = failovers.flat_map(|failover| &failover.lost_starts);
        let all = self.evidence.starts.iter().chain(lost);
        let mut starts = Vec::from_iter(all.filter(|start| start.key.is_some()));
        starts.sort_by(|a, b| a.at.total_cmp(&b.at));
        starts
    }

    /// Each limited run with its key, in order of their start.
    fn limited_runs(&self) -> Vec<(String, &'a Run)> {
        let mut runs = Vec::new();
        for receipt in self.receipts(|receipt| receipt.route == Route::Limited) {
            let task = receipt.task;
            runs.extend(
                self.runs(task.name)
                    .iter()
                    .map(|run| (task.limit_key(), *run)),
            );
        }
        runs.sort_by(|a, b| a.1.span.from.total_cmp(&b.1.span.from));
        runs
    }

    pub(super) fn rates(&self) -> Finding {
        let mut finding = Finding::default();
        let mut hold = |scope: &str, rate: Rate, starts: &[&Start]| {
            let times = Vec::from_iter(starts.iter().map(|start| start.at));
            // A step forward rightly fills a bucket, so no window spans one. A step back earns nothing.
            let steps_by = |at: Time| {
                self.clock()
                    .forward_steps()
                    .filter(|step| *step <= at)
                    .count()
            };
            let side = |at: &Time| (steps_by(*at), steps_by(at + CLAIM));
            for times in times.chunk_by(|a, b| side(a) == side(b)) {
                for (excess, at) in rate.excesses(times).zip(times) {
                    let at = at - self.evidence.scheduled_at;
                    finding.examine(None, excess.is_none(), || {
                        format!("{scope}, at {at:.2} s: {}", excess.unwrap_or_default())
                    });
                }
            }
        };
        let starts = self.limited_starts();
        hold("all keys", RATE, &starts);
        for (key, starts) in index(starts.iter().copied(), |start| start.key.clone()) {
            hold(
                &format!("key {}", key.unwrap_or_default()),
                KEY_RATE,
                &starts,
            );
        }

        // A run that was never counted would escape the windows above.
        let by_job = index(starts, |start| start.job);
        for (_, run) in self.limited_runs() {
            let mut starts = by_job.get(&run.job).into_iter().flatten();
            let counted = starts.any(|it| it.attempt == run.attempt && it.at <= run.span.from);
            finding.examine(run.name, counted, || {
                format!("{run:?} had no claim under its limit")
            });
        }
        finding
    }

    pub(super) fn at_once(&self) -> Finding {
        let mut finding = Finding::default();
        // Judged a busy spell at a time, so that a violation names few runs.
        let mut hold = |most: u32, runs: &[&(String, &'a Run)]| {
            let (mut spell, mut until) = (Vec::new(), Time::MIN);
            for (_, run) in runs {
                if run.span.from > until && !spell.is_empty() {
                    self.at_most(&mut finding, most, &std::mem::take(&mut spell));
                }
                spell.push(*run);
                until = until.max(run.span.to);
            }
            if !spell.is_empty() {
                self.at_most(&mut finding, most, &spell);
            }
        };
        let runs = self.limited_runs();
        hold(AT_ONCE, &Vec::from_iter(&runs));
        for runs in index(&runs, |(key, _)| key.clone()).values() {
            hold(KEY_AT_ONCE, runs);
        }
        finding
    }

    /// Whether `job` was free when `other` was taken. A claim goes past the jobs that another has locked, be that
    /// one under way at the same time, or one that a kill then undid.
    fn was_free_at(&self, job: &Start, other: &Start) -> bool {
        let (from, to) = (other.at, job.at);
        let mut lives = self.evidence.processes.iter();
        other.taken_by < job.at
            && !lives.any(|life| life.exit == Exit::Killed && Span { from, to }.has(life.ended))
    }

    /// Of jobs that were enqueued together, none is first claimed while one of a higher priority is free.
    /// Claims that began before any was taken are exempt, since they may not have seen them all.
    /// So is a job that waited through a step forward of the clock, which may have aged it.
    pub(super) fn priorities(&self) -> Finding {
        let mut finding = Finding::default();
        let starts = index(&self.evidence.starts, |start| start.job);
        for order in self.orders(|route| route == Route::Ranked) {
            let firsts = order
                .iter()
                .filter_map(|it| Some((it.task, starts.get(&it.job?)?[0])));
            let firsts = Vec::from_iter(firsts);
            let committed_by = (firsts.iter()).fold(Time::MAX, |by, it| by.min(it.1.taken_by));
            for (task, start) in firsts.iter().filter(|it| it.1.at > committed_by) {
                let (from, to) = (made_at(start.job), start.at + CLAIM);
                if self.clock().stepped_forward(Span { from, to }) {
                    continue;
                }
                let overtaken = firsts.iter().find(|(other, later)| {
                    other.priority() > task.priority()
                        && later.fence != start.fence
                        && self.was_free_at(later, start)
                });
                finding.examine(task.name, overtaken.is_none(), || {
                    format!("{start:?} came before {overtaken:?}")
                });
            }
        }
        finding
    }
}
