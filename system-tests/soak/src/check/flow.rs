//! Did debounced (G11), moved and chained jobs run when they should have?

use super::{Case, Finding};
use crate::evidence::{Receipt, Record, Span, Told};
use crate::plan::Route;

impl Case<'_> {
    /// The last effect of a key has the last payload that was accepted, or one that got no answer.
    pub(super) fn last_payloads(&self) -> Finding {
        let mut finding = Finding::default();
        for order in self.orders(|route| route == Route::Debounced) {
            let effects = order.iter().flat_map(|it| self.effects(it.task.name));
            let seen = effects.max_by(|a, b| a.at.total_cmp(&b.at));
            let is_seen = |it: &Receipt| seen.is_some_and(|effect| effect.name == it.task.name);
            let accepted = || order.iter().rev().filter(|it| it.told == Told::Debounced);
            let Some(last) = accepted().next() else {
                continue;
            };
            let unanswered = order
                .iter()
                .any(|it| it.told == Told::Unknown && is_seen(it));
            finding.judge(
                last.task.name,
                is_seen(last) || unanswered,
                || {
                    accepted()
                        .take_while(|it| !is_seen(it))
                        .all(|it| self.fold_was_lost(it))
                },
                || format!("the key's last effect is {seen:?}"),
            );
        }
        finding
    }

    /// Whether a failover took a receipt's job back to before it had that payload.
    fn fold_was_lost(&self, receipt: &Receipt) -> bool {
        let has_it = |record: &Record| record.name.0 >= receipt.task.name.0;
        let failovers = self.evidence.server.failovers.iter();
        let mut undone = failovers.filter_map(|failover| failover.undone.get(&receipt.job?));
        undone
            .any(|it| it.old.as_ref().is_some_and(has_it) && !it.copy.as_ref().is_some_and(has_it))
    }

    pub(super) fn debounce_overlaps(&self) -> Finding {
        let mut finding = Finding::default();
        for order in self.orders(|route| route == Route::Debounced) {
            let runs = order.iter().flat_map(|it| self.runs(it.task.name));
            self.at_most(&mut finding, 1, &Vec::from_iter(runs.copied()));
        }
        finding
    }

    /// Once told that a job has moved, it does not start before its new time.
    pub(super) fn moves(&self) -> Finding {
        let mut finding = Finding::default();
        for receipt in &self.evidence.receipts {
            let Told::Moved { at, to } = receipt.told else {
                continue;
            };
            for run in self.runs(receipt.task.name) {
                let from = run.span.from;
                let was_lost = || {
                    let mut failovers = self.evidence.server.failovers.iter();
                    failovers.any(|it| {
                        it.copied_from < at
                            && it.promoted < from
                            && it.undone.contains_key(&run.job)
                    })
                };
                // The time that it was moved to is one on Postgres's clock.
                let holds = !(at..to).contains(&from)
                    || self.starts_thawing(run)
                    || self.clock().was_ahead(Span { from: at, to: from });
                finding.judge(run.name, holds, was_lost, || {
                    format!("it started {:.3} s early", to - from)
                });
            }
        }
        finding
    }

    /// A link of a chain runs only once the one before has taken effect, and is not refused while that exists.
    pub(super) fn chains(&self) -> Finding {
        let mut finding = Finding::default();
        let chains = self.orders(|route| route == Route::Chain);
        for pair in chains.flat_map(|chain| chain.windows(2)) {
            let (before, name) = (&pair[0], pair[1].task.name);
            finding.judge(
                name,
                pair[1].told != Told::AfterUnknown,
                || self.enqueue_was_lost(before),
                || "the job before it was not found".into(),
            );
            for run in self.runs(name) {
                let (effects, from) = (self.effects(before.task.name), run.span.from);
                let thawed_late = || self.starts_thawing(run) && self.claim_was_lost(run);
                finding.judge(
                    name,
                    effects.iter().any(|effect| effect.at <= from),
                    || self.lost_effect_stood(before.task.name, from) || thawed_late(),
                    || format!("{run:?} began before {:?} had succeeded", before.task.name),
                );
            }
        }
        finding
    }
}
