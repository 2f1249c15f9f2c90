use std::fmt;
use std::sync::Arc;
use std::time::SystemTime;

use serde::Serialize;

use crate::ledger::{Change, Ledger, NewJob};
use crate::typed::{expect_kind, is_kind};
use crate::{
    Enqueued, Error, Job, JobId, JobRecord, JobRef, JobRequest, JobState, JobStatus, Limit,
    Schedule, StepStatus, limits,
};

/// Enqueues jobs, follows them and controls them. It needs the ledger alone, and is cheap to clone.
///
/// To enqueue inside your own transaction, see `worker_pg::ClientExt`.
#[derive(Clone)]
pub struct Client {
    ledger: Arc<dyn Ledger>,
}

/// How a [`Client::cancel`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cancellation {
    /// The job is cancelled, by this call or an earlier one, and will not start.
    Cancelled,
    /// The job is running, and can commit nothing more. Its handler is stopped within a second, and its
    /// state then becomes cancelled. Until then its status says [`stopping`](JobStatus::stopping).
    Stopping,
    /// The job had already succeeded or failed.
    TooLate(JobState),
}

impl Client {
    /// A client of `ledger`, such as a `worker_pg::PgLedger`.
    pub fn new(ledger: impl Ledger) -> Self {
        Self {
            ledger: Arc::new(ledger),
        }
    }

    /// Stores a job, and returns once it is committed. Concurrent calls share a commit.
    ///
    /// After an [`Error::Ledger`], or if the future is dropped, the job may have been stored all
    /// the same. Give it a key, and it is safe to ask again.
    pub async fn enqueue(&self, job: impl Into<JobRequest>) -> Result<Enqueued, Error> {
        let job = job.into().prepare()?;
        let key = job.key.clone();
        self.ledger.enqueue(job).await?.answer(key)
    }

    /// Stores many jobs in one transaction, and answers for each, in order.
    ///
    /// A job that is refused, for a conflict or a limit, does not hold back the others.
    pub async fn enqueue_many(
        &self,
        jobs: impl IntoIterator<Item = impl Into<JobRequest>>,
    ) -> Result<Vec<Result<Enqueued, Error>>, Error> {
        let batch = crate::ledger::Batch::prepare(jobs);
        let entries = self.ledger.enqueue_many(batch.jobs()).await?;
        Ok(batch.answers(entries))
    }

    /// The job's state, attempts, progress and errors, or `None` if there is no such job.
    pub async fn status(&self, id: JobId) -> Result<Option<JobStatus>, Error> {
        self.ledger.status(id).await
    }

    /// The job's status with its payload and output, or `None` if there is no such job.
    pub async fn record(&self, id: JobId) -> Result<Option<JobRecord>, Error> {
        self.ledger.record(id).await
    }

    /// A workflow's steps in the order that they began, with its children by state. Any other job has none.
    pub async fn steps(&self, id: JobId) -> Result<Vec<StepStatus>, Error> {
        self.ledger.steps(id).await
    }

    /// Waits for the job to finish, and returns its output, or [`Error::Failed`] or
    /// [`Error::Cancelled`]. It waits for as long as that takes, so wrap it in a timeout.
    ///
    /// All who wait on one ledger handle and its clones share one query, made about every 10 ms.
    pub async fn output<J: Job>(&self, id: JobId) -> Result<J::Output, Error> {
        let ending = self.ledger.ending(id, is_kind::<J>).await?;
        let ending = ending.ok_or(Error::NotFound(id))?;
        expect_kind::<J>(id, &ending.kind)?;
        match ending.state {
            JobState::Cancelled => Err(Error::Cancelled(id)),
            JobState::Failed => {
                let message = ending.detail.unwrap_or_default();
                Err(Error::Failed { id, message })
            }
            _ => {
                let output = ending.detail.ok_or(Error::NotFound(id))?;
                crate::json::read(&output).map_err(Error::json("output"))
            }
        }
    }

    /// Cancels a job, and all that it has spawned, even if it has failed. A child that another workflow shares goes on.
    ///
    /// Against a job that is finishing exactly one side wins, and the answer says which.
    pub async fn cancel(&self, id: JobId) -> Result<Cancellation, Error> {
        Ok(
            match self
                .ledger
                .cancel(id)
                .await?
                .ok_or(Error::NotFound(id))?
                .state
            {
                JobState::Queued | JobState::Cancelled => Cancellation::Cancelled,
                JobState::Running => Cancellation::Stopping,
                state => Cancellation::TooLate(state),
            },
        )
    }

    /// Queues a failed or cancelled job again, with all its attempts. Its errors are kept.
    ///
    /// A workflow keeps its steps too, but for failures that it had not acted on. Those, and its
    /// children that failed or were cancelled, run again.
    ///
    /// It is an [`Error::WrongState`] if something has acted on the job's end: its undos, a later job
    /// of its debounce key or, for a workflow, a job that runs after it however it ends.
    pub async fn retry(&self, id: JobId) -> Result<(), Error> {
        let acted = self.ledger.retry(id, None).await?;
        acted.ok_or(Error::NotFound(id))?.retried(id).map(drop)
    }

    /// Like [`retry`](Self::retry), but forgets `step` and all that came after it, and returns their names.
    ///
    /// Signals that they took can be taken again. Children that they spawned are cancelled.
    pub async fn retry_from(&self, id: JobId, step: &str) -> Result<Vec<String>, Error> {
        if step.is_empty() || step.contains('\0') {
            limits::check_key("step name", step)?;
        }
        let acted = self.ledger.retry(id, Some(step)).await?;
        acted.ok_or(Error::NotFound(id))?.retried(id)
    }

    /// Erases a job that is not running, with its payload, output and key. A finished child is kept
    /// until its parent has finished, and a workflow until its undos have.
    pub async fn delete(&self, id: JobId) -> Result<(), Error> {
        let acted = self.ledger.delete(id).await?;
        acted.ok_or(Error::NotFound(id))?.deleted(id)
    }

    /// Moves a queued job to `time`, by the ledger's clock. A time that has passed runs it now.
    ///
    /// A parked workflow takes only such a time. It then runs its handler, which cuts short a step's
    /// backoff but no other wait. Against a job that is starting exactly one side wins. One that is
    /// running or has finished is an [`Error::WrongState`].
    pub async fn reschedule(&self, job: impl Into<JobRef>, time: SystemTime) -> Result<(), Error> {
        let moved = self.change(job.into(), Change::Reschedule(time));
        moved.await.map(drop)
    }

    /// Gives `payload` to a workflow's [`Context::signal`](crate::Context::signal) of that `name`,
    /// which it need not have reached yet. Every signal is kept, in order, until a wait takes it.
    ///
    /// Returns whether it is the first of its name, and the job has not given up waiting for it. A job
    /// that has finished is an [`Error::WrongState`].
    pub async fn signal(
        &self,
        job: impl Into<JobRef>,
        name: &str,
        payload: &impl Serialize,
    ) -> Result<bool, Error> {
        self.change(job.into(), Change::signal(name, None, payload)?)
            .await
    }

    /// Like [`signal`](Self::signal), but safe to repeat: if the job has had a signal of this `name`
    /// and `key`, it returns false and changes nothing.
    pub async fn signal_once(
        &self,
        job: impl Into<JobRef>,
        name: &str,
        key: &str,
        payload: &impl Serialize,
    ) -> Result<bool, Error> {
        self.change(job.into(), Change::signal(name, Some(key), payload)?)
            .await
    }

    async fn change(&self, job: JobRef, change: Change) -> Result<bool, Error> {
        job.check()?;
        let found = self.ledger.change(&job, &change).await?;
        change.answer(&job, found)
    }

    /// Stops every worker from starting the queue's jobs. Running jobs finish, and enqueues go on.
    pub async fn pause(&self, queue: &str) -> Result<(), Error> {
        limits::check_name("queue", queue)?;
        self.ledger.set_paused(queue, true).await
    }

    /// Undoes [`pause`](Self::pause).
    pub async fn resume(&self, queue: &str) -> Result<(), Error> {
        limits::check_name("queue", queue)?;
        self.ledger.set_paused(queue, false).await
    }

    /// Enqueues `job` at every tick of `schedule`, until [`unschedule`](Self::unschedule).
    ///
    /// Call it at every start, from any number of processes: it replaces the schedule of that
    /// `name`, and keeps its next tick if the timing is unchanged. Any worker or relay makes the
    /// ticks, one job for each, so the job's idempotency key is not used.
    pub async fn schedule(
        &self,
        name: &str,
        schedule: Schedule,
        job: impl Into<JobRequest>,
    ) -> Result<(), Error> {
        limits::check_name("schedule name", name)?;
        let job = NewJob {
            key: None,
            fingerprint: None,
            ..job.into().template(0)?
        };
        let now = self.ledger.now().await?;
        let first = schedule.next(now, now)?;
        self.ledger
            .schedule(name, &schedule.to_string(), first, &job)
            .await
    }

    /// Removes a schedule, and says whether there was one. Jobs that it has made are left alone.
    pub async fn unschedule(&self, name: &str) -> Result<bool, Error> {
        limits::check_name("schedule name", name)?;
        self.ledger.unschedule(name).await
    }

    #[doc(hidden)]
    pub fn ledger(&self) -> &dyn Ledger {
        self.ledger.as_ref()
    }
}

impl Client {
    /// Gives a limit its default, which [`set_limit`](Self::set_limit) overrides. Call it at every
    /// start, from any number of processes.
    pub async fn declare_limit(&self, name: &str, limit: Limit) -> Result<(), Error> {
        self.store_limit(name, Some(limit), false).await.map(drop)
    }

    /// Sets a limit as an operator does, over any default. It is in force at once.
    pub async fn set_limit(&self, name: &str, limit: Limit) -> Result<(), Error> {
        self.store_limit(name, Some(limit), true).await.map(drop)
    }

    /// Undoes [`set_limit`](Self::set_limit), so that the default holds again. Where there is only one
    /// of the two, it removes the limit, and its jobs wait until it is defined. Says whether there was a limit.
    pub async fn delete_limit(&self, name: &str) -> Result<bool, Error> {
        self.store_limit(name, None, true).await
    }

    async fn store_limit(
        &self,
        name: &str,
        limit: Option<Limit>,
        by_operator: bool,
    ) -> Result<bool, Error> {
        limits::check_name("limit", name)?;
        let limit = limit.map(Limit::checked).transpose()?;
        self.ledger.set_limit(name, limit, by_operator).await
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").finish_non_exhaustive()
    }
}
