//! Decides what to offer the ledger, given how an attempt ended. No I/O.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use crate::FailureCause;
use crate::error::describe;
use crate::ledger::{Claimed, Outcome, Report};

/// How long a job waits for a worker that can run it.
const DEPLOY_WINDOW: Duration = Duration::from_secs(24 * 60 * 60);

/// How long a job whose transaction keeps conflicting is run again before that costs an attempt.
const CONFLICT_WINDOW: Duration = Duration::from_secs(10);

/// Why the engine stopped an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Stop {
    Timeout,
    TransactionLost,
    Cancelled,
    LeaseLost,
    Shutdown,
}

impl Stop {
    pub fn report(self, job: &Claimed) -> Report {
        // The ledger knows if the job is cancelled or has passed on, and then records that instead.
        let interrupted = |why| Report::error(Outcome::Interrupted, FailureCause::Error, why);
        match self {
            Self::Timeout => {
                let error = format!("timed out after {:?}", job.timeout);
                Report::error(Outcome::Retried, FailureCause::Timeout, error)
            }
            Self::TransactionLost => {
                let error = "the server no longer has the transaction of `ctx.tx()`: its connection was lost, or a statement failed";
                Report::error(Outcome::Retried, FailureCause::Commit, error)
            }
            Self::Cancelled => interrupted("the job was cancelled"),
            Self::LeaseLost => interrupted("the job's lease was lost"),
            Self::Shutdown => interrupted("the worker is shutting down"),
        }
    }
}

/// Fills in the delay and the error's text, and ends a run of deferrals or conflicts that has gone
/// on too long.
pub(super) fn complete(job: &Claimed, mut report: Report) -> Report {
    let half_as_long = |least, most| (job.deferred_for / 2).clamp(least, most);
    (report.outcome, report.delay) = match report.outcome {
        Outcome::Deferred if job.deferred_for < DEPLOY_WINDOW => {
            let delay = half_as_long(Duration::from_secs(1), Duration::from_secs(300));
            (Outcome::Deferred, Some(delay))
        }
        Outcome::Deferred => (Outcome::Failed, None),
        Outcome::Conflicted if job.deferred_for < CONFLICT_WINDOW => {
            // At random, or the same transactions would meet again.
            let delay = half_as_long(Duration::from_millis(20), Duration::from_secs(1));
            (Outcome::Conflicted, Some(delay.mul_f64(fastrand::f64())))
        }
        Outcome::Conflicted | Outcome::Retried => {
            let by_policy = || job.retry.delay(job.attempt, fastrand::f64());
            (
                Outcome::Retried,
                Some(report.delay.unwrap_or_else(by_policy)),
            )
        }
        outcome => (outcome, report.delay),
    };
    if let (
        Outcome::Failed | Outcome::Retried | Outcome::Deferred | Outcome::Spared,
        Some((_, error)),
    ) = (report.outcome, &report.error)
    {
        // An error's `Display` is the user's code.
        let Ok(text) = catch_unwind(AssertUnwindSafe(|| describe(error.as_ref()))) else {
            let error = "the error panicked as it was printed";
            return complete(
                job,
                Report::error(Outcome::Retried, FailureCause::Panic, error),
            );
        };
        report.detail = Some(text);
    }
    report
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(outcome: Outcome, deferred_for: Duration) -> (Outcome, Option<String>) {
        let job = Claimed {
            deferred_for,
            ..Claimed::example("any")
        };
        let report = complete(&job, Report::error(outcome, FailureCause::Error, "no"));
        (report.outcome, report.detail)
    }

    #[test]
    fn a_timeout_spends_the_attempt_and_a_shutdown_does_not() {
        let job = Claimed::example("any");
        let timeout = complete(&job, Stop::Timeout.report(&job));
        assert_eq!(timeout.outcome, Outcome::Retried);
        assert!(timeout.delay.is_some() && timeout.detail.is_some());
        let shutdown = complete(&job, Stop::Shutdown.report(&job));
        assert_eq!(
            (shutdown.outcome, shutdown.detail),
            (Outcome::Interrupted, None)
        );
    }

    #[test]
    fn a_job_that_no_worker_can_run_fails_after_a_day() {
        let hours = |hours: u64| offered(Outcome::Deferred, Duration::from_secs(hours * 3600)).0;
        assert_eq!([23, 24].map(hours), [Outcome::Deferred, Outcome::Failed]);
    }

    #[test]
    fn conflicts_cost_nothing_at_first_and_then_an_attempt() {
        let seconds = |seconds| offered(Outcome::Conflicted, Duration::from_secs(seconds));
        assert_eq!(seconds(9), (Outcome::Conflicted, None));
        assert_eq!(seconds(10), (Outcome::Retried, Some("no".into())));
    }
}
