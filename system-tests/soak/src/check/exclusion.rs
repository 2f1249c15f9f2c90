//! Did anything run when it should not have?

use super::{Case, Finding};
use crate::evidence::{Receipt, Run, Span, Time};
use crate::plan::Route;

/// How long a job that was claimed just before a pause has to start, in seconds.
const START: f64 = 1.5;

impl<'a> Case<'a> {
    /// The parts of a run for which its process was not frozen.
    fn live_spans(&self, run: &Run) -> Vec<Span> {
        let (mut spans, mut from) = (Vec::new(), run.span.from);
        for freeze in self.freezes(run).filter(|freeze| freeze.meets(run.span)) {
            spans.push(Span {
                from,
                to: freeze.from,
            });
            from = freeze.to;
        }
        spans.push(Span {
            from,
            to: run.span.to,
        });
        spans.retain(|span| span.from < span.to);
        spans
    }

    fn most_at_once(&self, runs: impl Iterator<Item = &'a Run>) -> i64 {
        let spans = runs.flat_map(|run| self.live_spans(run));
        let mut edges: Vec<(Time, i64)> = spans
            .flat_map(|span| [(span.from, 1), (span.to, -1)])
            .collect();
        edges.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (mut running, mut most) = (0, 0);
        for (_, change) in edges {
            running += change;
            most = most.max(running);
        }
        most
    }

    pub(super) fn overlaps(&self) -> Finding {
        let mut finding = Finding::default();
        for runs in self.runs_by_job.values() {
            finding.examine(self.most_at_once(runs.iter().copied()) <= 1, || {
                format!("{runs:?}")
            });
        }
        finding
    }

    /// Each group's limit, and its members in the order in which they were asked for.
    fn groups(&self) -> impl Iterator<Item = (u32, &[Receipt])> {
        let orders = self.evidence.receipts.chunk_by(|a, b| a.order == b.order);
        orders.filter_map(|members| match members[0].route {
            Route::Group { limit } => Some((limit, members)),
            Route::Fifo => Some((1, members)),
            _ => None,
        })
    }

    pub(super) fn group_limits(&self) -> Finding {
        let mut finding = Finding::default();
        for (limit, members) in self.groups() {
            let runs = members
                .iter()
                .flat_map(|member| self.runs(member.task.name));
            let most = self.most_at_once(runs.copied());
            finding.examine(most <= limit.into(), || {
                format!("{most} at once in the group of {:?}", members[0])
            });
        }
        finding
    }

    /// A member starts only once all but `limit - 1` of those ahead of it have taken effect.
    pub(super) fn group_order(&self) -> Finding {
        let mut finding = Finding::default();
        for (limit, members) in self.groups() {
            for (place, member) in members.iter().enumerate() {
                let Some(first) = self.runs(member.task.name).first() else {
                    continue;
                };
                let is_unfinished = |ahead: &&Receipt| {
                    !self
                        .effects(ahead.task.name)
                        .iter()
                        .any(|effect| effect.at <= first.span.from)
                };
                let unfinished = members[..place].iter().filter(is_unfinished).count();
                finding.examine(unfinished < limit as usize, || {
                    format!("{member:?} started with {unfinished} unfinished ahead of it")
                });
            }
        }
        finding
    }

    pub(super) fn pauses(&self) -> Finding {
        let mut finding = Finding::default();
        let receipts = self
            .evidence
            .receipts
            .iter()
            .filter(|receipt| receipt.route == Route::Paused);
        for run in receipts.flat_map(|receipt| self.runs(receipt.task.name)) {
            let start = Span {
                from: run.span.from,
                to: run.span.from,
            };
            let mut pauses = self.evidence.pauses.iter();
            let paused = pauses.any(|pause| (pause.from + START..pause.to).contains(&start.from));
            let thawing = self.freezes(run).any(|freeze| freeze.meets(start));
            finding.examine(!paused || thawing, || {
                format!("{run:?} started while its queue was paused")
            });
        }
        finding
    }
}
