//! Steps: work that is done once, and whose result is kept.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use super::{StepKind, mistake, read};
use crate::engine::FollowUps;
use crate::ledger::{NewStep, Outcome, Record, Report, Transaction};
use crate::{Context, Error, JobError, JobId, limits, lock};

tokio::task_local! {
    /// Steps under `join!` share a context and a task, so only this tells whose `ctx.tx()` is meant.
    static CURRENT: Arc<StepRun>;
}

/// One run of a step.
pub(crate) struct StepRun {
    job: JobId,
    pub name: String,
    /// Cancelled when it ends, so that code which it left running can write nothing more.
    pub over: CancellationToken,
    pub transaction: OnceLock<Arc<dyn Transaction>>,
    pub follow_ups: Mutex<FollowUps>,
}

impl StepRun {
    pub fn stable_key(&self) -> String {
        // A digest, since a name may hold anything.
        let digest = Sha256::digest(&self.name);
        let short = digest.iter().take(16).map(|byte| format!("{byte:02x}"));
        format!("{}-{}", self.job, String::from_iter(short))
    }
}

/// A step that has begun. It is ended even if its future is dropped, or panics.
struct Begun {
    ctx: Context,
    step: Arc<StepRun>,
}

impl Context {
    /// Runs `work` once for the job, and records its result under `name`. A later attempt gets that
    /// result without running it.
    ///
    /// Inside it, `ctx.tx()` is the step's own transaction, and commits with the record. So do
    /// [follow-ups](Self::follow_up). For effects elsewhere, pass on [`stable_key`](Self::stable_key),
    /// since a crash just before the record runs the step again. An error is not recorded.
    ///
    /// Steps are known by name, not by order, and may run together under `join!`. Code outside them
    /// runs again at each attempt and after each wait, so keep every effect, and whatever may differ
    /// next time, inside one.
    ///
    /// ```
    /// # use worker_core::{Context, JobError};
    /// # async fn charge(_: String) -> std::io::Result<u64> { Ok(1) }
    /// # async fn run(ctx: Context) -> Result<(), JobError> {
    /// let payment = ctx.step("charge", || async { Ok(charge(ctx.stable_key()).await?) }).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// The job fails for good if a name is used twice in one run, `ctx.tx()` is open outside a step, or the result is past the
    /// [limits]. If a recorded result no longer fits `T`, it waits a day for a worker that can read it.
    pub async fn step<T, F>(
        &self,
        name: impl AsRef<str>,
        work: impl FnOnce() -> F,
    ) -> Result<T, JobError>
    where
        T: Serialize + DeserializeOwned,
        F: Future<Output = Result<T, JobError>>,
    {
        let (name, workflow) = (name.as_ref(), self.inner.workflow());
        let _busy = workflow.busy();
        if let Some(step) = self.reach(name, StepKind::Step).await? {
            return read(name, &step.result.unwrap_or_default());
        }

        let (begun, started) = (Begun::new(self, name), Instant::now());
        let span = tracing::info_span!("step", name);
        let work = CURRENT.scope(
            Arc::clone(&begun.step),
            async { work().await }.instrument(span),
        );
        let result = work.await.and_then(|output| {
            let result =
                limits::to_json("result", &output).map_err(|error| mistake(name, error))?;
            // A result that cannot be read back would strand the job at its next attempt.
            crate::json::read::<T>(&result)
                .map_err(|error| mistake(name, Error::json("result")(error)))?;
            workflow.count_result(name, &result)?;
            self.check_no_transaction(name)?;
            Ok(result)
        });
        let step = begun.end(result, started).await?;
        // As every later run will get it.
        read(name, &step.result)
    }

    /// The step that the caller is in.
    pub(crate) fn current_step(&self) -> Option<Arc<StepRun>> {
        let of_task = CURRENT.try_with(Arc::clone).ok();
        let of_task = of_task.filter(|step| step.job == self.id());
        self.step.clone().or(of_task)
    }
}

impl Begun {
    fn new(ctx: &Context, name: &str) -> Self {
        let step = Arc::new(StepRun {
            job: ctx.id(),
            name: name.to_owned(),
            over: CancellationToken::new(),
            transaction: OnceLock::new(),
            follow_ups: Mutex::default(),
        });
        lock(&ctx.inner.workflow().state)
            .open
            .push(Arc::clone(&step));
        Self {
            ctx: ctx.clone(),
            step,
        }
    }

    /// Records the step, in its transaction if it began one.
    async fn end(
        self,
        result: Result<String, JobError>,
        started: Instant,
    ) -> Result<Arc<NewStep>, JobError> {
        let Self { ctx, step } = &self;
        step.over.cancel();
        let tx = step.transaction.get();
        // What code returns once it has been told to stop may be cut short.
        let result = result.and_then(|result| match ctx.is_cancelled() {
            true => Err(Error::AttemptEnded.into()),
            false => Ok(result),
        });
        let result = match (result, tx) {
            (Err(error), Some(tx)) => {
                return Err(JobError(Box::new(tx.roll_back(ctx, *error.0).await)));
            }
            (result, _) => result?,
        };
        let record = Arc::new(NewStep {
            name: step.name.clone(),
            result,
            ran_for: started.elapsed(),
            follow_ups: std::mem::take(&mut *lock(&step.follow_ups)).jobs,
        });
        let committed = match tx {
            Some(tx) => tx.commit(ctx, Record::Step(&record)).await,
            None => Ok(false),
        };
        if !committed.map_err(|failure| JobError(Box::new(failure)))? {
            let recorded = ctx
                .inner
                .ask(Arc::clone(&record), |journal, attempt, step| {
                    journal.record(attempt, step)
                });
            recorded.await?.ok_or(Error::AttemptEnded)?;
        }
        Ok(record)
    }
}

impl Drop for Begun {
    fn drop(&mut self) {
        self.step.over.cancel();
        match self.step.transaction.get().filter(|tx| tx.may_be_open()) {
            None => {
                let mut state = lock(&self.ctx.inner.workflow().state);
                state.open.retain(|step| !Arc::ptr_eq(step, &self.step));
            }
            // It stays among the open ones, so that the ledger ends it with the attempt if this has not.
            Some(tx) => {
                let (tx, ctx) = (Arc::clone(tx), self.ctx.clone());
                if let Ok(runtime) = Handle::try_current() {
                    runtime.spawn(async move {
                        tx.roll_back(&ctx, Report::new(Outcome::Interrupted)).await
                    });
                }
            }
        }
    }
}
