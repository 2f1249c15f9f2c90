use std::fmt;
use std::time::Duration;

use crate::BoxError;
use crate::error::describe;

/// Why an attempt did not succeed, and what should happen next.
///
/// `?` makes one from any error, `anyhow`'s included, and means "retry by the job's policy".
///
/// ```
/// # use std::time::Duration;
/// # use worker_core::JobError;
/// fn check(status: u16) -> Result<(), JobError> {
///     match status {
///         200 => Ok(()),
///         202 => Err(JobError::snooze(Duration::from_secs(10))),
///         404 => Err(JobError::permanent("no such customer")),
///         429 => Err(JobError::retry_after(Duration::from_secs(60), "rate limited")),
///         _ => Err(format!("status {status}").into()),
///     }
/// }
/// ```
// It must not implement `Error` itself, or the blanket `From` below would overlap `From<T> for T`.
#[derive(Debug)]
pub struct JobError(pub(crate) Next);

#[derive(Debug)]
pub(crate) enum Next {
    Retry(BoxError, Option<Duration>),
    Fail(BoxError),
    Snooze(Duration),
}

impl JobError {
    /// Fails the job now, whatever attempts it has left.
    pub fn permanent(error: impl Into<BoxError>) -> Self {
        Self(Next::Fail(error.into()))
    }

    /// Spends the attempt, and waits `delay` in place of the policy's backoff.
    pub fn retry_after(delay: Duration, error: impl Into<BoxError>) -> Self {
        Self(Next::Retry(error.into(), Some(delay)))
    }

    /// Runs the job again after `delay`, with no attempt spent and no error kept.
    pub fn snooze(delay: Duration) -> Self {
        Self(Next::Snooze(delay))
    }
}

impl<E: Into<BoxError>> From<E> for JobError {
    fn from(error: E) -> Self {
        Self(Next::Retry(error.into(), None))
    }
}

impl fmt::Display for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Next::Retry(error, _) | Next::Fail(error) => f.write_str(&describe(error.as_ref())),
            Next::Snooze(delay) => write!(f, "snoozed for {delay:?}"),
        }
    }
}
