//! Decides what to record, given how an attempt ended. No I/O.

use std::time::Duration;

use super::running::Stop;
use crate::error::describe;
use crate::ledger::{Claimed, NewJob, Outcome};
use crate::{BoxError, FailureCause};

/// How long a job waits for a worker that can run it.
const DEPLOY_WINDOW: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Debug)]
pub(crate) enum Ending {
    Returned(String),
    Failed(Fault),
    Snoozed(Duration),
    Stopped(Stop),
}

#[derive(Debug)]
pub(crate) struct Fault {
    pub cause: FailureCause,
    pub error: BoxError,
    retry: Retry,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Retry {
    ByPolicy,
    After(Duration),
    /// This worker may be older than the job: spend no attempt on it.
    OnAnotherWorker,
    Never,
}

impl Fault {
    pub fn fatal(cause: FailureCause, error: impl Into<BoxError>) -> Self {
        Self {
            cause,
            error: error.into(),
            retry: Retry::Never,
        }
    }
}

impl Ending {
    pub fn failed(cause: FailureCause, error: impl Into<BoxError>, retry: Retry) -> Self {
        Self::Failed(Fault {
            cause,
            error: error.into(),
            retry,
        })
    }
}

/// The outcome to record, and the fault to announce once it is.
pub(super) fn decide(
    job: &Claimed,
    ending: Ending,
    follow_ups: Vec<NewJob>,
) -> (Outcome, Option<Fault>) {
    let fault = match ending {
        Ending::Returned(output) => return (Outcome::Succeeded { output, follow_ups }, None),
        Ending::Snoozed(delay) => return (Outcome::Snoozed { delay }, None),
        // The ledger knows if the job is cancelled or has passed on, and then records that instead.
        Ending::Stopped(Stop::Cancelled | Stop::LeaseLost | Stop::Shutdown) => {
            return (Outcome::Interrupted, None);
        }
        Ending::Stopped(Stop::Timeout) => {
            let error = format!("timed out after {:?}", job.timeout).into();
            Fault {
                cause: FailureCause::Timeout,
                error,
                retry: Retry::ByPolicy,
            }
        }
        Ending::Failed(fault) => fault,
    };
    let error = describe(fault.error.as_ref());
    let attempts_left = job.attempt < job.retry.attempts;
    let outcome = match fault.retry {
        Retry::ByPolicy if attempts_left => Outcome::Retried {
            error,
            delay: job.retry.delay(job.attempt, fastrand::f64()),
        },
        Retry::After(delay) if attempts_left => Outcome::Retried { error, delay },
        Retry::OnAnotherWorker if job.deferred_for < DEPLOY_WINDOW => {
            let delay =
                (job.deferred_for / 2).clamp(Duration::from_secs(1), Duration::from_secs(300));
            Outcome::Deferred { error, delay }
        }
        _ => Outcome::Failed { error },
    };
    (outcome, Some(fault))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(attempt: u32, deferred_hours: u64, ending: Ending) -> &'static str {
        let deferred_for = Duration::from_secs(deferred_hours * 3600);
        decide(
            &Claimed {
                attempt,
                deferred_for,
                ..Claimed::imagined("any")
            },
            ending,
            Vec::new(),
        )
        .0
        .name()
    }

    fn failed(retry: Retry) -> Ending {
        Ending::failed(FailureCause::Error, "no", retry)
    }

    #[test]
    fn a_failure_is_retried_until_the_last_attempt() {
        for ending in [
            || failed(Retry::ByPolicy),
            || failed(Retry::After(Duration::ZERO)),
            || Ending::Stopped(Stop::Timeout),
        ] {
            assert_eq!(
                [9, 10].map(|attempt| outcome(attempt, 0, ending())),
                ["retried", "failed"]
            );
        }
        assert_eq!(outcome(1, 0, failed(Retry::Never)), "failed");
    }

    #[test]
    fn the_last_attempt_is_not_lost_to_a_shutdown_a_snooze_or_an_old_worker() {
        assert_eq!(
            outcome(10, 0, Ending::Stopped(Stop::Shutdown)),
            "interrupted"
        );
        assert_eq!(outcome(10, 0, Ending::Snoozed(Duration::MAX)), "snoozed");
        assert_eq!(outcome(10, 23, failed(Retry::OnAnotherWorker)), "deferred");
    }

    #[test]
    fn a_job_that_no_worker_can_run_fails_after_a_day() {
        assert_eq!(outcome(1, 24, failed(Retry::OnAnotherWorker)), "failed");
    }
}
