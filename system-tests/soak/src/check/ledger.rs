//! Did the ledger come to rest, and did it charge only the attempts that it should have?

use super::{Case, Finding};
use crate::evidence::{Record, Run, Span};
use crate::journal::Ending;

impl Case<'_> {
    /// Every job that the ledger holds has ended. No failover excuses this.
    pub(super) fn stuck(&self) -> Finding {
        let mut finding = Finding::default();
        for Record {
            name,
            state,
            finished_at,
            ..
        } in &self.evidence.records
        {
            finding.examine(*name, finished_at.is_some(), || format!("still {state}"));
        }
        finding
    }

    pub(super) fn left_behind(&self) -> Finding {
        let mut finding = Finding::default();
        for (place, count) in &self.evidence.left {
            finding.examine(None, *count == 0, || format!("{count} in {place}"));
        }
        finding
    }

    /// A handler that meant to succeed is not charged for another job's bad commit, for a table that
    /// is locked for less than its lease, for a refused connection, or for its first serialization failure.
    ///
    /// A lease that lapses is not judged, since a busy machine is enough to cause that.
    pub(super) fn spent_attempts(&self) -> Finding {
        let mut finding = Finding::default();
        for record in &self.evidence.records {
            let runs = self
                .runs_by_job
                .get(&record.job)
                .map_or(&[][..], Vec::as_slice);
            for (place, run) in runs.iter().enumerate() {
                let meant_to_succeed =
                    matches!(run.ending, Some(Ending::Returned | Ending::Errored));
                // The number of free reruns is bounded, so the last of several may be charged.
                let is_rerun = place > 0 && runs[place - 1].attempt == run.attempt;
                if !meant_to_succeed || is_rerun || self.was_cut_off(run) {
                    continue;
                }
                let spent = runs
                    .get(place + 1)
                    .is_some_and(|next| next.attempt > run.attempt);
                let error = record
                    .errors
                    .iter()
                    .rfind(|error| error.attempt == run.attempt);
                let error = error.map_or("no error was recorded", |error| &error.message);
                finding.judge(
                    run.name,
                    !spent || error.contains("lease"),
                    || self.undoing(run).next().is_some(),
                    || format!("attempt {} was spent: {error}", run.attempt),
                );
            }
        }
        finding
    }

    /// Whether a fault may have kept a run, or its commit, from Postgres.
    fn was_cut_off(&self, run: &Run) -> bool {
        let lease = self.evidence.lease.as_secs_f64();
        let commit = if run.ending == Some(Ending::Returned) {
            lease
        } else {
            0.0
        };
        // A connection that an outage broke may be found out only when it is next used.
        let around = Span {
            from: run.span.from - lease,
            to: run.span.to + commit,
        };
        self.took_no_writes(around)
            || self.was_silenced(run.process, around.to)
            || self.freezes(run).any(|freeze| freeze.meets(around))
    }

    /// A commit that fails fails its attempt, and not its job.
    pub(super) fn bad_commits(&self) -> Finding {
        let mut finding = Finding::default();
        for record in &self.evidence.records {
            let mut runs = self.runs_by_job.get(&record.job).into_iter().flatten();
            if runs.any(|run| run.ending == Some(Ending::Spoiled)) {
                finding.examine(record.name, record.state != "failed", || {
                    format!("the job failed, after attempt {}", record.attempt)
                });
            }
        }
        finding
    }

    /// `ctx.tx()` has the database's default isolation level.
    pub(super) fn isolation(&self) -> Finding {
        let mut finding = Finding::default();
        for effect in &self.evidence.effects {
            let mut runs = self.runs_by_job.get(&effect.job).into_iter().flatten();
            let Some(run) = runs.rfind(|run| run.span.from <= effect.at) else {
                continue;
            };
            let began = run.span.from.min(effect.began);
            let mut spells = self.evidence.server.serializable.iter();
            if spells.any(|spell| spell.from < began && effect.at < spell.to) {
                finding.examine(effect.name, effect.serializable, || {
                    "its transaction was weaker than the default, which was serializable".into()
                });
            }
        }
        finding
    }
}
