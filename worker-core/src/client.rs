use std::fmt;
use std::sync::Arc;
use std::time::SystemTime;

use serde::Serialize;

use crate::ledger::{Change, Coding, Ledger, Meta, Named, NewJob};
use crate::typed::{expect_kind, is_kind};
use crate::{
    Enqueued, Error, Job, JobId, JobRecord, JobRef, JobRequest, JobState, JobStatus, Limit,
    Schedule, StepStatus, limits,
};

/// Enqueues jobs, follows them and controls them. It needs the ledger alone, and is cheap to clone.
///
/// A call about one job takes its id, or its key as a [`JobRef`]. To enqueue inside your own transaction, see `worker_pg::ClientExt`.
#[derive(Clone)]
pub struct Client {
    ledger: Arc<dyn Ledger>,
    meta: Arc<Meta>,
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
            meta: Arc::default(),
        }
    }

    /// A client whose every request has this entry in its [meta](JobRequest::meta), as for one HTTP request's id.
    #[must_use]
    pub fn with_meta(&self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.with_all_meta([(name.into(), value.into())].into())
    }

    pub(crate) fn with_all_meta(&self, more: Meta) -> Self {
        let mut client = self.clone();
        Arc::make_mut(&mut client.meta).extend(more);
        client
    }

    /// Checks a request, and gives it the form in which it is stored.
    #[doc(hidden)]
    pub fn prepare(&self, job: impl Into<JobRequest>) -> Result<NewJob, Error> {
        let mut request = job.into();
        request.options.inherit(&self.meta);
        request.prepare()?.encoded(self.coding())
    }

    async fn find(&self, job: &JobRef) -> Result<Option<JobId>, Error> {
        job.check()?;
        match &job.0 {
            Named::Id(id) => Ok(Some(*id)),
            Named::Key(kinds, key) => self.ledger.find(kinds, key).await,
        }
    }

    pub(crate) async fn id_of(&self, job: &JobRef) -> Result<JobId, Error> {
        self.find(job).await?.ok_or_else(|| job.not_found())
    }

    /// Stores a job, and returns once it is committed. Concurrent calls share a commit.
    ///
    /// After an [`Error::Ledger`], or if the future is dropped, the job may have been stored all
    /// the same. Give it a key, and it is safe to ask again.
    pub async fn enqueue(&self, job: impl Into<JobRequest>) -> Result<Enqueued, Error> {
        let job = self.prepare(job)?;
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
        let batch = crate::ledger::Batch::prepare(jobs.into_iter().map(|job| self.prepare(job)));
        let entries = self.ledger.enqueue_many(batch.jobs()).await?;
        Ok(batch.answers(entries))
    }

    /// The job's state, attempts, progress and errors, or `None` if there is no such job.
    pub async fn status(&self, job: impl Into<JobRef>) -> Result<Option<JobStatus>, Error> {
        let Some(id) = self.find(&job.into()).await? else {
            return Ok(None);
        };
        let mut status = self.ledger.status(id).await?;
        if let Some(status) = &mut status {
            self.coding().decode_any(&mut status.progress_detail)?;
        }
        Ok(status)
    }

    /// The job's status with its payload and output, or `None` if there is no such job.
    pub async fn record(&self, job: impl Into<JobRef>) -> Result<Option<JobRecord>, Error> {
        let Some(id) = self.find(&job.into()).await? else {
            return Ok(None);
        };
        let record = self.ledger.record(id).await?;
        record
            .map(|record| record.decoded(self.coding()))
            .transpose()
    }

    /// A workflow's steps in the order that they began, with its children by state. Any other job has none.
    pub async fn steps(&self, job: impl Into<JobRef>) -> Result<Vec<StepStatus>, Error> {
        let Some(id) = self.find(&job.into()).await? else {
            return Ok(Vec::new());
        };
        let mut steps = self.ledger.steps(id).await?;
        for StepStatus { result, .. } in &mut steps {
            self.coding().decode_any(result)?;
            *result = result
                .take()
                .map(|whole| whole.chars().take(1_000).collect());
        }
        Ok(steps)
    }

    /// Waits for the job to finish, and returns its output, or [`Error::Failed`] or
    /// [`Error::Cancelled`]. It waits for as long as that takes, so wrap it in a timeout.
    ///
    /// All who wait on one ledger handle and its clones share one query, made about every 10 ms.
    pub async fn output<J: Job>(&self, job: impl Into<JobRef>) -> Result<J::Output, Error> {
        let id = self.id_of(&job.into()).await?;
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
                crate::json::read(&self.coding().decode(output)?).map_err(Error::json("output"))
            }
        }
    }

    /// Cancels a job, and all that it has spawned, even if it has failed. A child that another workflow shares goes on.
    ///
    /// Against a job that is finishing exactly one side wins, and the answer says which.
    pub async fn cancel(&self, job: impl Into<JobRef>) -> Result<Cancellation, Error> {
        let id = self.id_of(&job.into()).await?;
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
    pub async fn retry(&self, job: impl Into<JobRef>) -> Result<(), Error> {
        let id = self.id_of(&job.into()).await?;
        let acted = self.ledger.retry(id, None).await?;
        acted.ok_or(Error::NotFound(id))?.retried(id).map(drop)
    }

    /// Like [`retry`](Self::retry), but forgets `step` and all that came after it, and returns their names.
    ///
    /// Signals that they took can be taken again. Children that they spawned are cancelled.
    pub async fn retry_from(
        &self,
        job: impl Into<JobRef>,
        step: &str,
    ) -> Result<Vec<String>, Error> {
        let id = self.id_of(&job.into()).await?;
        if step.is_empty() || step.contains('\0') {
            limits::check_key("step name", step)?;
        }
        let acted = self.ledger.retry(id, Some(step)).await?;
        acted.ok_or(Error::NotFound(id))?.retried(id)
    }

    /// Erases a job that is not running, with its payload, output and key. A finished child is kept
    /// until its parent has finished, and a workflow until its undos have.
    pub async fn delete(&self, job: impl Into<JobRef>) -> Result<(), Error> {
        let id = self.id_of(&job.into()).await?;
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
        self.change(
            job.into(),
            Change::signal(name, None, payload, self.coding())?,
        )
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
        self.change(
            job.into(),
            Change::signal(name, Some(key), payload, self.coding())?,
        )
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
    /// `name`, and keeps its next tick if that is due or the timing is unchanged. Any worker or relay makes the
    /// ticks, one job for each, so the job's idempotency key is not used.
    pub async fn schedule(
        &self,
        name: &str,
        schedule: Schedule,
        job: impl Into<JobRequest>,
    ) -> Result<(), Error> {
        limits::check_name("schedule name", name)?;
        let mut request = job.into();
        request.options.inherit(&self.meta);
        request.options.give(&["key"]);
        let job = NewJob {
            key: None,
            fingerprint: None,
            ..request.template(0)?.encoded(self.coding())?
        };
        let now = self.ledger.now().await?;
        let first = schedule.next(now, now);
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
    pub fn coding(&self) -> &Coding {
        self.ledger.coding()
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
