//! Steps: work that is done once, and whose result is kept.

mod run;

use std::pin::pin;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tracing::Instrument;

use self::run::Begun;
use super::drive::check_no_transaction;
use super::fatal::{Fatal, check_name, mistake, unwritable};
use super::op::Op;
use super::state::CURRENT;
use crate::ledger::{Act, Outcome, Report};
use crate::{Context, FailureCause, JobError, RetryPolicy, StepKind, StepOutcome, lock};

/// A step's own retry policy and timeout, for [`Context::step_with`]. A [`RetryPolicy`] is one too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepPolicy {
    retry: Option<RetryPolicy>,
    timeout: Option<Duration>,
}

impl StepPolicy {
    /// The job's retry policy, and no timeout but the job's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tries the step by this policy, and not by the job's.
    #[must_use]
    pub fn retry_policy(self, policy: RetryPolicy) -> Self {
        let retry = Some(policy);
        Self { retry, ..self }
    }

    /// Drops an attempt at the step after this long, which counts as an error.
    #[must_use]
    pub fn timeout(self, time: Duration) -> Self {
        let timeout = Some(time);
        Self { timeout, ..self }
    }
}

impl From<RetryPolicy> for StepPolicy {
    fn from(policy: RetryPolicy) -> Self {
        Self::new().retry_policy(policy)
    }
}

impl Context {
    /// Runs `work` once for the job, and records its result under `name`. A later run gets that
    /// result without running it.
    ///
    /// Inside it, `ctx.tx()` is the step's own transaction, and commits with the record. So do
    /// [follow-ups](Self::follow_up). For effects elsewhere, pass on its [key](Self::step_key), since a
    /// crash just before the record runs the step again.
    ///
    /// Code outside steps runs again after each wait and error, so keep every effect, and whatever may
    /// differ next time, inside one. Steps may run together, under `join!`, `select!` or any other combinator.
    ///
    /// ```
    /// # use worker_core::{Context, JobError};
    /// # async fn charge(_: String) -> std::io::Result<u64> { Ok(1) }
    /// # async fn run(ctx: Context) -> Result<(), JobError> {
    /// let payment = ctx.step("charge", || async { Ok(charge(ctx.step_key("charge")).await?) }).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// A step has all the attempts of the job's policy to itself, and the job parks between them. Only its
    /// final error is returned, and that is recorded like a result, so it is safe to catch. With `?` it fails the job.
    ///
    /// The job fails for good if a name is used twice in one run, `ctx.tx()` is open outside a step, or the result is past the
    /// [limits](crate::limits). If a recorded result no longer fits `T`, it waits a day for a worker that can read it.
    pub fn step<T, F>(
        &self,
        name: impl AsRef<str>,
        work: impl FnOnce() -> F,
    ) -> impl Future<Output = Result<T, JobError>>
    where
        T: Serialize + DeserializeOwned,
        F: Future<Output = Result<T, JobError>>,
    {
        self.step_with(name, StepPolicy::new(), work)
    }

    /// Like [`step`](Self::step), with its own retry policy or timeout.
    pub async fn step_with<T, F>(
        &self,
        name: impl AsRef<str>,
        policy: impl Into<StepPolicy>,
        work: impl FnOnce() -> F,
    ) -> Result<T, JobError>
    where
        T: Serialize + DeserializeOwned,
        F: Future<Output = Result<T, JobError>>,
    {
        let name = name.as_ref();
        let ended = match check_name(name) {
            Ok(()) => self.run_step(name, policy.into(), work).await,
            Err(error) => Err(error),
        };
        let result = self.unless_fatal(ended).await?;
        // As every later run will get it.
        self.decoded(name, Ok(result)).await
    }

    /// Returns its result as JSON, or its final error.
    async fn run_step<T, F>(
        &self,
        name: &str,
        policy: StepPolicy,
        work: impl FnOnce() -> F,
    ) -> Fatal<Result<String, JobError>>
    where
        T: Serialize + DeserializeOwned,
        F: Future<Output = Result<T, JobError>>,
    {
        let retry = policy.retry.unwrap_or(self.inner.job.retry);
        retry.check().map_err(|error| mistake(name, error))?;
        let mut op = self.reach(name, StepKind::Step, false).await?;
        if let Some(ended) = replay_or_begin(&mut op).await? {
            return Ok(ended);
        }

        let unended = op
            .stored
            .as_ref()
            .filter(|step| step.what == StepKind::Step);
        if let Some(committed) = unended.and_then(|step| step.value.clone()) {
            return Begun::new(self, &op, retry).end(&op, Ok(committed)).await;
        } else if retry.at_most_once && op.stored.as_ref().is_some_and(|step| step.more.begun) {
            let error = format!("step {name:?}: it was cut short, and may start only once");
            let error = Err(JobError::permanent(error));
            return Begun::new(self, &op, retry).end(&op, error).await;
        } else if retry.at_most_once {
            op.note(Act::Begin);
            op.begin().await?;
        }

        let begun = Begun::new(self, &op, retry);
        let result = {
            let work = async {
                let result = match policy.timeout {
                    None => work().await,
                    Some(time) => (tokio::time::timeout(time, work()).await)
                        .unwrap_or_else(|_| Err(timed_out(name, time))),
                };
                result.map(|output| self.result_of(name, &output))
            };
            let work = work.instrument(tracing::info_span!("step", name));
            op.work(pin!(CURRENT.scope(begun.step(), work))).await?
        };
        let result = match result {
            Ok(result) => Ok(result?),
            Err(error) => Err(error),
        };
        begun.end(&op, result).await
    }

    /// Records what the handler has just been given as a step. That is no new work, so no wait can go ahead of it.
    pub(super) async fn keep<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        value: Option<T>,
    ) -> Fatal<String> {
        let result = value.map(|value| self.result_of(name, &value));
        let mut op = self.reach(name, StepKind::Step, false).await?;
        if let Some(step) = op.replay().await? {
            return Ok(step.value.unwrap_or_default());
        }
        let result = result.ok_or_else(|| mistake(name, "it was recorded with no child"))??;
        Begun::new(self, &op, self.inner.job.retry)
            .end(&op, Ok(result))
            .await?
    }

    fn result_of<T: Serialize + DeserializeOwned>(&self, name: &str, output: &T) -> Fatal<String> {
        let result = crate::json::write_readable("result", output);
        let result = result.and_then(|result| self.inner.coding().encode(result));
        let result = result.map_err(|error| unwritable(name, error))?;
        lock(&self.inner.workflow().past).count_result(name, &result)?;
        check_no_transaction(&self.inner, name)?;
        Ok(result)
    }

    /// The key of the step `name`, to pass to other systems so that they act once however often it starts.
    ///
    /// It is the same in every run, wherever it is asked for, so an [undo](Self::undo) can be given it.
    /// No other step or job has it, nor has this step after a [`continue_as`](Self::continue_as).
    pub fn step_key(&self, name: impl AsRef<str>) -> String {
        use sha2::{Digest, Sha256};

        // A digest, since a name may hold anything.
        let digest = Sha256::digest(name.as_ref());
        let short = digest.iter().take(16).map(|byte| format!("{byte:02x}"));
        format!("{}-{}", self.inner.stable_key(), String::from_iter(short))
    }
}

/// Gives what an earlier run recorded, or else waits until the step may begin.
async fn replay_or_begin(op: &mut Op<'_>) -> Fatal<Option<Result<String, JobError>>> {
    if let Some(step) = op.replay().await? {
        let value = step.value.unwrap_or_default();
        if matches!(step.ended, Some((StepOutcome::Done, _))) {
            return Ok(Some(Ok(value)));
        } else if !step.more.acted_on {
            op.hand_failure(Some(value.clone()));
        }
        return Ok(Some(Err(JobError::permanent(value))));
    }
    if op.stored.is_some() {
        op.wait(run::backoff(op)).await?;
    }
    op.begin().await.map(|()| None)
}

fn timed_out(name: &str, time: Duration) -> JobError {
    let error = format!("step {name:?}: timed out after {time:?}");
    let report = Report::error(Outcome::Retried, FailureCause::Timeout, error);
    JobError(Box::new(report))
}
