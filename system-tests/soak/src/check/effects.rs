//! Do the effects agree with what producers were told?

use super::{Case, Finding, made_at};
use crate::evidence::{Receipt, Span, Time, Told};
use crate::journal::Ending;
use crate::plan::Route;
use crate::produce::WINDOW;
use crate::task::{Name, Part, Task, Work};

impl Case<'_> {
    fn took_effect(&self, task: Task, part: Part) -> bool {
        !self.effects(task.part(part).name).is_empty()
    }

    /// An idle task leaves no effect, so its handler's own word has to do.
    fn succeeded(&self, task: Task) -> bool {
        match task.work {
            Work::Idle => self
                .runs(task.name)
                .iter()
                .any(|run| run.ending == Some(Ending::Returned)),
            _ => self.took_effect(task, Part::Main),
        }
    }

    /// Every accepted job is done, and none is refused: no key is ever in use by another payload.
    pub(super) fn lost(&self) -> Finding {
        let mut finding = Finding::default();
        for receipt in
            self.receipts(|receipt| receipt.told.is_promise() || receipt.told == Told::Conflict)
        {
            let task = receipt.task;
            let done = match task.work {
                Work::Doomed => self.took_effect(task, Part::OnFailure),
                _ => self.succeeded(task),
            };
            let is_excused = || match receipt.told {
                Told::Conflict => self.delete_was_lost(task.part(Part::Draft).name),
                _ => self.enqueue_was_lost(receipt) || self.spawned_from_a_lost_step(task),
            };
            finding.judge(
                task.name,
                done && receipt.told != Told::Conflict,
                is_excused,
                || {
                    format!(
                        "told {:?}, and not done after {} runs",
                        receipt.told,
                        self.runs(task.name).len()
                    )
                },
            );
        }
        finding
    }

    /// An effect that a failover lost is rightly made again, but only one may stand.
    pub(super) fn twice(&self) -> Finding {
        let mut finding = Finding::default();
        // Ticks share a name, and are told apart by their jobs.
        let identity = |name: Name, job| (name, (name.1 == Part::Tick).then_some(job));
        let effects = super::index(&self.evidence.effects, |effect| {
            identity(effect.name, effect.job)
        });
        let failovers = self.evidence.server.failovers.iter();
        let lost = failovers.flat_map(|failover| &failover.lost_effects);
        let lost = super::index(lost, |effect| identity(effect.name, effect.job));
        for (identity, effects) in &effects {
            let one_stands = effects.len() == 1;
            let once = one_stands && !lost.contains_key(identity);
            finding.judge(identity.0, once, || one_stands, || format!("{effects:?}"));
        }
        finding
    }

    pub(super) fn rollbacks(&self) -> Finding {
        let mut finding = Finding::default();
        for Receipt { task, .. } in self.receipts(|receipt| receipt.told == Told::RolledBack) {
            finding.examine(task.name, self.runs(task.name).is_empty(), || {
                format!("{task:?} ran")
            });
        }
        finding
    }

    pub(super) fn commits(&self) -> Finding {
        let mut finding = Finding::default();
        let committed = |receipt: &Receipt| {
            receipt.route == Route::Transaction { commit: true } && receipt.told == Told::Accepted
        };
        for receipt @ Receipt { task, .. } in self.receipts(committed) {
            let ran = !self.runs(task.name).is_empty();
            finding.judge(
                task.name,
                ran,
                || self.enqueue_was_lost(receipt),
                || format!("{task:?} never ran"),
            );
        }
        finding
    }

    /// The caller is told which side won.
    pub(super) fn cancels(&self) -> Finding {
        let mut finding = Finding::default();
        for receipt @ &Receipt { task, told, .. } in
            self.receipts(|receipt| matches!(receipt.route, Route::Cancel { .. }))
        {
            let succeeded = self.succeeded(task);
            let is_excused = || match succeeded {
                true => self.cancel_was_lost(task.name),
                false => self.enqueue_was_lost(receipt),
            };
            finding.judge(
                task.name,
                succeeded == (told == Told::TooLateToCancel),
                is_excused,
                || format!("{task:?}: told {told:?}, and took effect: {succeeded}"),
            );
        }
        finding
    }

    /// A deleted job frees its key, and never runs.
    pub(super) fn deletes(&self) -> Finding {
        let mut finding = Finding::default();
        for &Receipt { task, told, .. } in self.receipts(|receipt| receipt.route == Route::Replace)
        {
            let draft = task.part(Part::Draft).name;
            let ran = !self.runs(draft).is_empty();
            let fell_due = self.runs(draft).first().is_some_and(|run| {
                let (from, to) = (run.span.from - WINDOW.as_secs_f64(), run.span.from);
                self.clock().stepped_forward(Span { from, to })
            });
            let holds = matches!(told, Told::Replaced { in_time } if !(in_time && ran) || fell_due);
            finding.judge(
                task.name,
                holds,
                || self.delete_was_lost(draft),
                || format!("{task:?}: told {told:?}, and its draft ran: {ran}"),
            );
        }
        finding
    }

    pub(super) fn follow_ups(&self) -> Finding {
        let mut finding = Finding::default();
        for receipt @ &Receipt { task, .. } in self.receipts(|receipt| receipt.task.heirs) {
            let (parent, child) = (self.succeeded(task), self.took_effect(task, Part::FollowUp));
            // An idle task's word that it succeeded outlasts its job.
            let is_excused = || task.work == Work::Idle && parent && self.enqueue_was_lost(receipt);
            finding.judge(task.name, parent == child, is_excused, || {
                format!("{task:?} succeeded: {parent}; its follow-up did: {child}")
            });
        }
        finding
    }

    /// A job that fails leaves no effect but its `on_failure` job's, and no other job leaves that.
    pub(super) fn failures(&self) -> Finding {
        let mut finding = Finding::default();
        for receipt @ &Receipt { task, .. } in self.receipts(|receipt| receipt.task.heirs) {
            let (own, heard) = (
                self.took_effect(task, Part::Main),
                self.took_effect(task, Part::OnFailure),
            );
            let holds = match task.work {
                Work::Doomed => !own && (heard || self.runs(task.name).is_empty()),
                _ => !heard,
            };
            let is_excused = || !own && !heard && self.enqueue_was_lost(receipt);
            finding.judge(task.name, holds, is_excused, || {
                format!("{task:?} took effect: {own}; its on_failure job did: {heard}")
            });
        }
        finding
    }

    /// Each scheduled job can be given a second of its own.
    ///
    /// A job does not say which tick it is for, but its id says when it was made. That is no sooner
    /// than its tick, and its tick was set after the last job but one was made. The id's time is
    /// Postgres's, so jobs that may have been made while that was wrong are left out.
    pub(super) fn ticks(&self) -> Finding {
        let effects = self.effects(Name(0, Part::Tick)).iter();
        let mut made: Vec<Time> = effects
            .map(|effect| made_at(effect.job))
            .filter(|at| self.clock().is_sure(*at))
            .collect();
        made.sort_by(f64::total_cmp);

        let mut finding = Finding::default();
        let mut taken = self.evidence.scheduled_at.floor();
        for (place, &at) in made.iter().enumerate() {
            // Less a little, for an id's time is rounded to the millisecond.
            let set_after = place
                .checked_sub(2)
                .map_or(0.0, |place| (made[place] - 0.001).floor());
            let tick = taken.max(set_after) + 1.0;
            finding.examine(None, tick <= at, || {
                format!("the job made at {at:.3} has no tick of its own")
            });
            taken = tick.min(at.floor());
        }
        finding
    }
}
