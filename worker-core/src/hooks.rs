use std::error::Error as StdError;
use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll};

use futures_util::future::BoxFuture;

use crate::engine::Running;
use crate::error::describe;
use crate::ledger::{Claimed, Outcome, Report};
use crate::status::is_kind;
use crate::{BoxError, Context, Job, JobError, JobId};

pub(crate) type AroundHook =
    Box<dyn Fn(Context, Attempt) -> BoxFuture<'static, AttemptEnded> + Send + Sync>;
pub(crate) type FailureHook = Box<dyn Fn(&Failure) + Send + Sync>;

/// One run of a handler, for [`Worker::around_attempt`](crate::Worker::around_attempt) to await.
#[must_use = "the handler runs only when this is awaited"]
pub struct Attempt {
    pub(crate) run: BoxFuture<'static, Report>,
    pub(crate) payload: Arc<str>,
    pub(crate) running: Arc<Running>,
}

impl Attempt {
    /// The payload as it is stored: JSON, unless another producer sent something else.
    pub fn payload(&self) -> &str {
        &self.payload
    }

    /// The payload as a `J`, if the job is of that kind and can be read.
    pub fn job<J: Job>(&self) -> Option<J> {
        let job = &self.running.job;
        let is_ours = is_kind::<J>(&job.kind) && job.version <= J::VERSION;
        is_ours.then(|| crate::registry::decode(&self.payload, job.raw_body).ok())?
    }

    /// Cancels the job without running its handler or any inner hook, and keeps `reason` as its error.
    ///
    /// It is no failure, so no `on_failure` hook or job follows. It can be retried by hand.
    pub fn skip(self, reason: impl Into<BoxError>) -> AttemptEnded {
        let reason = reason.into();
        AttemptEnded(Report {
            detail: Some(describe(reason.as_ref())),
            ..Report::error(Outcome::Cancelled, FailureCause::Error, reason)
        })
    }

    /// Ends the attempt as if the handler had returned `error`, such as a snooze, without running it.
    pub fn end_with(self, error: JobError) -> AttemptEnded {
        AttemptEnded(*error.0)
    }
}

/// How an [`Attempt`] ended, for the hook to return.
#[derive(Debug)]
pub struct AttemptEnded(pub(crate) Report);

impl AttemptEnded {
    /// Whether the handler succeeded, and its `ctx.tx()`, if it began one, is fit to commit.
    pub fn succeeded(&self) -> bool {
        self.0.outcome == Outcome::Succeeded
    }

    /// Why the attempt did not succeed: the handler's error or panic, a transaction that cannot
    /// commit, a timeout, a skip, or a stop by the engine. A snooze has none. A workflow that parks has the
    /// errors of any steps that it will try again.
    pub fn error(&self) -> Option<&(dyn StdError + Send + Sync + 'static)> {
        self.0.error.as_ref().map(|(_, error)| error.as_ref())
    }
}

impl Future for Attempt {
    type Output = AttemptEnded;

    fn poll(mut self: Pin<&mut Self>, cx: &mut task::Context<'_>) -> Poll<AttemptEnded> {
        self.run.as_mut().poll(cx).map(AttemptEnded)
    }
}

impl fmt::Debug for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attempt").finish_non_exhaustive()
    }
}

/// A failed attempt, as [`Worker::on_failure`](crate::Worker::on_failure) hears of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The job.
    pub id: JobId,
    /// Its kind.
    pub kind: String,
    /// Its queue.
    pub queue: String,
    /// Which attempt at the job, or at the step that failed, from 1; 0 for a message that was refused before any.
    pub attempt: u32,
    /// What sort of failure it was.
    pub cause: FailureCause,
    /// The error itself, which can be downcast to what the handler returned.
    pub error: BoxError,
    /// Whether the job will be tried again.
    pub will_retry: bool,
}

impl Failure {
    pub(crate) fn of(
        job: &Claimed,
        attempt: u32,
        cause: FailureCause,
        error: BoxError,
        will_retry: bool,
    ) -> Self {
        Self {
            id: job.id,
            kind: job.kind.clone(),
            queue: job.queue.clone(),
            attempt,
            cause,
            error,
            will_retry,
        }
    }
}

/// What sort of failure an attempt had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureCause {
    /// The handler returned an error.
    Error,
    /// The handler panicked.
    Panic,
    /// The handler outlasted the job's timeout.
    Timeout,
    /// The payload or message cannot be read, or this worker has no handler for the kind or version.
    Decode,
    /// The handler succeeded, but its output or its transaction could not be stored.
    Commit,
    /// Another producer's message has a key that belongs to a job with another payload.
    KeyConflict,
}
