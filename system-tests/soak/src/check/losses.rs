//! Which commits did failovers lose? These are the only grounds on which a violation is excused.

use super::Case;
use crate::evidence::{Failover, Park, Receipt, Record, Run, Span, Time, Undone};
use crate::task::{Name, Part, Task};

impl<'a> Case<'a> {
    fn undone(&self, name: Name) -> impl Iterator<Item = &'a Undone> {
        self.undone_by_name
            .get(&name)
            .into_iter()
            .flatten()
            .copied()
    }

    /// Whether the enqueue that this receipt acknowledges was lost. A job that was asked for again
    /// afterwards has another id, and is owed.
    pub(super) fn enqueue_was_lost(&self, receipt: &Receipt) -> bool {
        self.undone(receipt.task.name).any(|undone| {
            let is_this = |old: &Record| receipt.job.is_none_or(|job| job == old.job);
            undone.copy.is_none() && undone.old.as_ref().is_some_and(is_this)
        })
    }

    pub(super) fn cancel_was_lost(&self, name: Name) -> bool {
        self.undone(name).any(|undone| {
            matches!((&undone.old, &undone.copy), (Some(old), Some(copy)) if old.cancelled && !copy.cancelled)
        })
    }

    pub(super) fn delete_was_lost(&self, name: Name) -> bool {
        self.undone(name).any(|undone| undone.old.is_none())
    }

    pub(super) fn success_was_lost(&self, name: Name) -> bool {
        self.undone(name).any(|undone| {
            undone
                .old
                .as_ref()
                .is_some_and(|old| old.state == "succeeded")
        })
    }

    pub(super) fn effect_was_lost(&self, name: Name) -> bool {
        let mut failovers = self.evidence.server.failovers.iter();
        failovers.any(|failover| {
            failover
                .lost_effects
                .iter()
                .any(|effect| effect.name == name)
        })
    }

    /// Whether a workflow outlived the loss of the step that its child's payload comes from. The step then runs
    /// again, with another result, and the job is rightly failed for spawning another child than before.
    pub(super) fn spawned_from_a_lost_step(&self, task: Task) -> bool {
        let records = self.evidence.records.iter();
        let mut errors = records
            .filter(|job| job.name == task.name && job.state == "failed")
            .flat_map(|job| job.errors.last());
        self.effect_was_lost(task.part(Part::SecondStep).name)
            && errors.any(|error| error.message.contains("other jobs than in an earlier run"))
    }

    /// Whether an effect that was lost later still stood at a time.
    pub(super) fn lost_effect_stood(&self, name: Name, at: Time) -> bool {
        self.evidence.server.failovers.iter().any(|failover| {
            let mut effects = failover.lost_effects.iter();
            at < failover.promoted && effects.any(|effect| effect.name == name && effect.at <= at)
        })
    }

    /// The failovers that came after a run's claim and changed its job's row.
    pub(super) fn undoing(&self, run: &Run) -> impl Iterator<Item = (&'a Failover, &'a Undone)> {
        let failovers = self.evidence.server.failovers.iter();
        failovers.filter_map(move |failover| {
            let undone = failover.undone.get(&run.job)?;
            // A worker can be frozen between a claim and its start.
            let frozen =
                |freeze: Span| freeze.from < failover.promoted && run.span.from < freeze.to;
            let claimed_before = run.span.from < failover.promoted || self.freezes(run).any(frozen);
            claimed_before.then_some((failover, undone))
        })
    }

    pub(super) fn claim_was_lost(&self, run: &Run) -> bool {
        self.undoing(run).any(|(failover, undone)| {
            let known = undone.copy.as_ref().map_or(0, |copy| copy.attempt);
            run.span.from >= failover.copied_from && run.attempt > known
        })
    }

    /// Whether the run that parked began on an old primary, which alone may have known of its wait.
    pub(super) fn wait_was_lost(&self, park: &Park) -> bool {
        let mut runs = self.runs_by_job.get(&park.job).into_iter().flatten();
        let mut failovers = self.evidence.server.failovers.iter();
        runs.rfind(|run| run.span.from < park.at)
            .is_some_and(|run| {
                failovers.any(|failover| (run.span.from..park.at).contains(&failover.promoted))
            })
    }

    /// When a run held a lease that only the old primary knew of.
    pub(super) fn lost_leases(&self, run: &Run) -> impl Iterator<Item = Span> {
        self.undoing(run).filter_map(|(failover, undone)| {
            let (from, to) = (failover.promoted, undone.old.as_ref()?.leased_until?);
            (from < to).then_some(Span { from, to })
        })
    }

    /// Whether `later` resumed from what a failover left of `saver`'s checkpoints.
    pub(super) fn checkpoint_was_lost(&self, saver: &Run, later: &Run) -> bool {
        self.undoing(saver).any(|(failover, undone)| {
            let left = undone.copy.as_ref().map_or(0, |copy| copy.checkpoint);
            later.span.from > failover.promoted && later.resumed >= left
        })
    }
}
