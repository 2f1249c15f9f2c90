mod orders;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use serde::Serialize;

pub use self::orders::TestOrder;
use super::memory::{Memory, State, micros};
use super::outcome::{TestOutcome, checked};
use crate::error::describe;
use crate::ledger::{Claimed, Outcome, Report, Transaction};
use crate::registry::{Registry, Typed};
use crate::typed::is_kind;
use crate::{
    Attempt, AttemptEnded, Client, Context, Error, Failure, FailureCause, Handler, Job, JobId,
    JobRequest, JobState, StepOutcome, attempt, limits, lock,
};

/// A workflow and its children, run with no server and no real waiting.
///
/// Handlers and hooks are run by the engine's own code. For `ctx.tx()`, see
/// `worker_pg::testing::with_database`. These things differ from a worker:
///
/// - Jobs run one at a time, oldest first. Groups, priorities, limits and jobs' timeouts play no part.
/// - Jobs and steps are retried at once, except after a `retry_after`.
/// - A job that no handler can read fails at once, where a worker would defer it.
/// - A job fails if it parks while a tokio timer or another unrecorded future is pending.
///
/// ```
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Refund;
/// # impl worker_core::Job for Refund { const KIND: &'static str = "refund"; type Output = bool; }
/// use std::time::Duration;
/// use worker_core::testing::{TestOutcome, TestWorkflow};
/// use worker_core::{Context, JobError};
///
/// async fn refund(_: Refund, ctx: Context) -> Result<bool, JobError> {
///     ctx.step("ask", || async { Ok(()) }).await?;
///     let approved = ctx.signal_within("approval", Duration::from_secs(86_400)).await?;
///     Ok(approved.unwrap_or(false))
/// }
///
/// # #[tokio::main] async fn main() -> Result<(), worker_core::Error> {
/// let flow = TestWorkflow::new(Refund, refund)?.crash_after_each_step();
/// assert_eq!(flow.run().await, TestOutcome::Parked("signal approval".into()));
/// flow.signal("approval", &true)?;
/// assert_eq!(flow.run().await, TestOutcome::Succeeded(true));
/// # Ok(()) }
/// ```
pub struct TestWorkflow<J> {
    id: JobId,
    memory: Arc<Memory>,
    registry: Registry,
    planned: Vec<(String, String)>,
    job: PhantomData<fn() -> J>,
}

impl<J: Job> TestWorkflow<J> {
    /// A workflow that runs `job` with `handler`. The job is checked as an enqueue would check it.
    pub fn new(job: J, handler: impl Handler<J>) -> Result<Self, Error> {
        let memory = Arc::new(Memory::default());
        let id = lock(&memory.state).add(JobRequest::new(job).prepare()?, None);
        let flow = Self {
            id,
            memory,
            registry: Registry::default(),
            planned: Vec::new(),
            job: PhantomData,
        };
        flow.handle(handler)
    }

    /// Runs children, follow-ups and undos of one kind with `handler`. A job with no handler fails.
    pub fn handle<C: Job>(mut self, handler: impl Handler<C>) -> Result<Self, Error> {
        self.registry.add(Typed::One(Box::new(handler)))?;
        Ok(self)
    }

    /// Replaces the handler of one kind, as a deploy does. Jobs that are under way go on in the new code.
    pub fn deploy<C: Job>(&mut self, handler: impl Handler<C>) -> Result<(), Error> {
        self.registry.replace(Typed::One(Box::new(handler)))
    }

    /// As [`Worker::around_attempt`](crate::Worker::around_attempt).
    #[must_use]
    pub fn around_attempt<F>(
        mut self,
        hook: impl Fn(Context, Attempt) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = AttemptEnded> + Send + 'static,
    {
        let hooks = &mut self.registry.around_attempt;
        hooks.push(Box::new(move |ctx, attempt| hook(ctx, attempt).boxed()));
        self
    }

    /// As [`Worker::on_failure`](crate::Worker::on_failure).
    #[must_use]
    pub fn on_failure(mut self, hook: impl Fn(&Failure) + Send + Sync + 'static) -> Self {
        self.registry.on_failure.push(Box::new(hook));
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_transactions(
        self,
        make: impl Fn() -> Arc<dyn Transaction> + Send + Sync + 'static,
    ) -> Self {
        lock(&self.memory.state).transactions = Some(Arc::new(make));
        self
    }

    /// Drops the handler, once, just after the step `name` is recorded. That spends no attempt.
    #[must_use]
    pub fn crash_after(self, name: &str) -> Self {
        lock(&self.memory.state)
            .crashes
            .insert((name.to_owned(), true));
        self
    }

    /// Drops the handler, once, just before the step `name` is recorded, so that its work is done twice.
    ///
    /// If the workflow succeeds and no such step has run, the outcome is [`TestOutcome::Failed`]. That goes
    /// for [`crash_after`](Self::crash_after) too. To repeat a whole child job, use `worker_pg::testing::crash_once`.
    #[must_use]
    pub fn crash_during(self, name: &str) -> Self {
        lock(&self.memory.state)
            .crashes
            .insert((name.to_owned(), false));
        self
    }

    /// Like [`crash_after`](Self::crash_after), for every step and spawn of every job.
    ///
    /// Code outside steps then runs many times, which exposes effects and changing values that belong in a
    /// step.
    #[must_use]
    pub fn crash_after_each_step(self) -> Self {
        lock(&self.memory.state).crashes_after_each = true;
        self
    }

    /// Gives its handlers a [`Context::client`](crate::Context::client).
    #[must_use]
    pub fn with_client(self, client: Client) -> Self {
        lock(&self.memory.state).client = Some(client);
        self
    }

    /// Cancels the workflow and its descendants, if they have not finished. A handler that is running
    /// goes on, and what it returns is discarded.
    pub fn cancel(&self) {
        let mut state = lock(&self.memory.state);
        if matches!(
            state.jobs[&self.id].state,
            JobState::Queued | JobState::Failed
        ) {
            state.cancel(self.id);
        }
    }

    /// As [`Client::retry`].
    pub fn retry(&self) -> Result<(), Error> {
        let acted = lock(&self.memory.state).retry(self.id, None);
        acted
            .ok_or(Error::NotFound(self.id))?
            .retried(self.id)
            .map(drop)
    }

    /// As [`Client::retry_from`].
    pub fn retry_from(&self, step: &str) -> Result<Vec<String>, Error> {
        let acted = lock(&self.memory.state).retry(self.id, Some(step));
        acted.ok_or(Error::NotFound(self.id))?.retried(self.id)
    }

    /// Makes the workflow due, as a [reschedule](Client::reschedule) to now does. That ends a step's backoff,
    /// but no other wait.
    pub fn wake(&self) {
        let now = lock(&self.memory.state).now;
        self.memory.change(self.id, |job| job.wake(now));
    }

    /// Sends the workflow a signal, unless it has finished.
    pub fn signal(&self, name: &str, payload: &impl Serialize) -> Result<(), Error> {
        limits::check_key("signal name", name)?;
        self.send(name, None, crate::json::write("signal", payload)?);
        Ok(())
    }

    /// Like [`signal`](Self::signal), but ignores a repeat of this `name` and `key`. Returns whether the
    /// signal is new.
    pub fn signal_once(
        &self,
        name: &str,
        key: &str,
        payload: &impl Serialize,
    ) -> Result<bool, Error> {
        limits::check_key("signal key", key)?;
        limits::check_key("signal name", name)?;
        Ok(self.send(name, Some(key), crate::json::write("signal", payload)?))
    }

    /// Returns false for a key that the job has already had.
    fn send(&self, name: &str, key: Option<&str>, payload: String) -> bool {
        let mut state = lock(&self.memory.state);
        let now = state.stamp();
        let Some(job) = state.jobs.get_mut(&self.id) else {
            return false;
        };
        let key = key.map(|key| (name.to_owned(), key.to_owned()));
        let is_new = key.is_none_or(|key| *job.signal_keys.entry(key).or_insert(now) == now);
        if is_new && !job.state.is_finished() {
            let mailbox = job.mailbox.entry(name.to_owned()).or_default();
            mailbox.push_back((now, payload));
            job.parked_on.clear();
        }
        is_new
    }

    /// Moves the clock on, for sleeps, signals' timeouts, delays, snoozes and `retry_after`.
    pub fn skip(&self, time: Duration) {
        let now = &mut lock(&self.memory.state).now;
        *now = (*now + micros(time)).min(i64::MAX / 2);
    }

    /// Runs every job that can run without moving the clock, and returns the workflow's state. A panic fails
    /// the test.
    pub async fn run(&self) -> TestOutcome<J::Output> {
        let next = || lock(&self.memory.state).due_jobs().into_iter().next();
        while let Some(job) = next() {
            self.attempt(job).await;
        }
        let state = lock(&self.memory.state);
        let job = &state.jobs[&self.id];
        let detail = job.detail.clone().unwrap_or_default();
        let missed_crash = state
            .crashes
            .iter()
            .min()
            .filter(|_| state.next_timer().is_none());
        match job.state {
            // Otherwise a misspelt name would pass for a crash that the workflow had survived.
            JobState::Succeeded if let Some((name, _)) = missed_crash => {
                TestOutcome::Failed(never_crashed(name))
            }
            JobState::Succeeded => serde_json::from_str(&detail).map_or_else(
                |error| TestOutcome::Failed(error.to_string()),
                TestOutcome::Succeeded,
            ),
            JobState::Cancelled => TestOutcome::Cancelled,
            JobState::Queued if job.retry_delay.is_some() => TestOutcome::Retried(detail),
            JobState::Queued if job.parked_on.is_empty() => {
                TestOutcome::Snoozed(state.until(job.due))
            }
            JobState::Queued => state.parked(job).0,
            _ => TestOutcome::Failed(detail),
        }
    }

    /// Like [`run`](Self::run), but moves the clock to the next timer whenever nothing can run.
    ///
    /// A workflow that waits for a signal with no timeout comes back as [`TestOutcome::Parked`]. For one that
    /// sleeps in an endless loop this never returns, so use [`skip`](Self::skip) and `run`.
    pub async fn run_to_end(&self) -> TestOutcome<J::Output> {
        loop {
            let outcome = self.run().await;
            let mut state = lock(&self.memory.state);
            match state.next_timer() {
                Some(next) => state.now = next,
                None => return outcome,
            }
        }
    }

    /// The names of the workflow's recorded steps and waits, in the order that they ended. Those that lost a
    /// race are left out.
    pub fn steps(&self) -> Vec<String> {
        let state = lock(&self.memory.state);
        let steps = state.jobs[&self.id].steps.values();
        let mut ended = Vec::from_iter(steps.filter(|step| !step.is_join()).filter_map(|step| {
            let (outcome, place) = step.stored.ended?;
            (outcome != StepOutcome::Dropped).then(|| (place, step.stored.key.name.clone()))
        }));
        ended.sort();
        ended.into_iter().map(|(_, name)| name).collect()
    }

    /// The children, follow-ups, undos and `on_failure` jobs of type `C` that have been enqueued, oldest first.
    pub fn enqueued<C: Job>(&self) -> Result<Vec<C>, Error> {
        let state = lock(&self.memory.state);
        let jobs = state
            .jobs
            .values()
            .filter(|one| one.parent.is_some() && is_kind::<C>(&one.job.options.kind));
        jobs.map(|one| serde_json::from_str(&one.job.payload).map_err(Error::json("payload")))
            .collect()
    }

    async fn attempt(&self, id: JobId) {
        let (payload, ctx) = self.memory.begin(id);
        self.memory.change(id, |job| job.ran_before = true);
        let job = &ctx.inner.job;
        let is_held = |state: &State| {
            let stored = &state.jobs[&id];
            (stored.fence, stored.state) == (job.fence, JobState::Queued)
        };
        let mut report = checked(&ctx, attempt::run(&self.registry, &ctx, payload).await);
        if let Some((FailureCause::Panic, error)) = &report.error {
            std::panic::resume_unwind(Box::new(error.to_string()));
        } else if !is_held(&lock(&self.memory.state)) {
            // It has crashed, or was cancelled.
            report = Report::new(Outcome::Interrupted);
        }
        let mut report = attempt::conclude(&ctx, report).await;
        let error = report.error.take();
        if report.outcome != Outcome::Parked {
            let text = error.as_ref().map(|(_, error)| describe(error.as_ref()));
            report.detail = text.or(report.detail);
        }
        let ended = {
            let mut state = lock(&self.memory.state);
            let has_crashed = !is_held(&state) && state.jobs[&id].state == JobState::Queued;
            if has_crashed && job.retry.at_most_once {
                let error = "it was cut short, and may start only once: a simulated crash";
                state.finish(id, JobState::Failed, Some(error.into()));
            }
            is_held(&state).then(|| end_run(&mut state, job, report))
        };

        let steps = ctx.inner.take_step_errors().into_iter();
        let steps = steps.map(|step| (step.attempt, step.cause, step.error, true));
        let own = match (ended.flatten(), error) {
            (Some(will_retry), Some((cause, error))) => {
                Some((job.attempt, cause, error, will_retry))
            }
            _ => None,
        };
        for (attempt, cause, error, will_retry) in steps.chain(own) {
            let failure = job.failure(attempt, cause, error, will_retry);
            (self.registry.on_failure.iter()).for_each(|hook| hook(&failure));
        }
    }
}

/// Records how a run ended. If it failed, returns whether the job will be tried again.
fn end_run(state: &mut State, claimed: &Claimed, report: Report) -> Option<bool> {
    let (id, now) = (claimed.id, state.now);
    let job = state.jobs.get_mut(&id)?;
    let delay = report.delay.map(|delay| delay.min(limits::MAX_DELAY));
    let due = now + micros(delay.unwrap_or_default());
    job.parked_on.clear();
    (job.fence, job.retry_delay) = (job.fence + 1, None);
    match report.outcome {
        Outcome::Succeeded => state.finish(id, JobState::Succeeded, report.detail),
        Outcome::Cancelled => state.finish(id, JobState::Cancelled, report.detail),
        Outcome::Continued => state.start_again(id, report.detail.as_deref())?,
        Outcome::Parked => job.detail = job.park(report.detail.as_deref()).or(job.detail.take()),
        Outcome::Snoozed | Outcome::Throttled | Outcome::KeyThrottled => job.due = due,
        Outcome::Retried | Outcome::Conflicted if !claimed.last_attempt => {
            (job.attempts, job.detail) = (job.attempts + 1, report.detail);
            (job.due, job.retry_delay) = (due, delay);
            return Some(true);
        }
        // A job that no handler can read fails at once, where a worker would wait a day for one.
        _ => {
            state.finish(id, JobState::Failed, report.detail);
            return Some(false);
        }
    }
    for job in report.follow_ups {
        state.add(job, Some(id));
    }
    None
}

fn never_crashed(step: &str) -> String {
    format!("a crash was planned at the step {step:?}, and no such step ran")
}

impl<J> fmt::Debug for TestWorkflow<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("TestWorkflow");
        fields.field("id", &self.id).finish_non_exhaustive()
    }
}
