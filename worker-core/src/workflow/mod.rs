//! Workflows: handlers that record steps, and wait without holding a slot.
//!
//! A workflow is run from the top each time. Whatever it is given is recorded first, with its place in
//! an order, and every later run is given the same things in the same order. So it soon reaches the
//! first thing that is still to do, by the same branches.
//!
//! | Module | Job |
//! |---|---|
//! | [`op`] | one step, wait, spawn or join: a future that is ready only when it is offered its turn |
//! | [`order`] | decides whose turn it is. No I/O. |
//! | [`arrivals`] | which wait was over first |
//! | [`drive`] | polls the handler until it is pending, and then does what `order` says |
//!
//! The other modules are the methods of [`Context`], each written with an op.

mod arrivals;
mod children;
mod digest;
mod drive;
mod join;
mod life;
mod op;
mod order;
mod past;
mod status;
mod step;
mod wait;

use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use tokio::sync::OnceCell;

pub use self::children::{Callable, Children};
pub(crate) use self::drive::{drive, harmless};
pub use self::join::{ChildError, Results};
use self::order::Order;
use self::past::Past;
pub use self::status::{ChildCounts, StepKind, StepOutcome, StepStatus};
pub use self::step::StepPolicy;
pub(crate) use self::step::{StepError, StepRun};
use crate::engine::Running;
use crate::ledger::{Outcome, Report, StepKey, Transaction};
use crate::{Context, Error, FailureCause, JobError, lock};

/// One attempt's knowledge of its job's steps. A job that has none never makes it.
///
/// `past` is locked before `order`.
#[derive(Default)]
pub(crate) struct Workflow {
    loaded: OnceCell<()>,
    past: Mutex<Past>,
    order: Mutex<Order>,
    /// The steps that are running, and those whose transaction may not have ended.
    open: Mutex<Vec<Arc<StepRun>>>,
    /// The errors of steps that are to be tried again.
    errors: Mutex<Vec<StepError>>,
}

/// Its error ends the run, and is kept from the handler: it is not recorded, so it must not be acted on.
type Fatal<T> = Result<T, JobError>;

impl Workflow {
    /// The transactions of steps that the server may still be in.
    pub fn transactions(&self) -> Vec<Arc<dyn Transaction>> {
        let open = lock(&self.open);
        let transactions = open.iter().filter_map(|step| step.transaction.get());
        transactions.cloned().collect()
    }

    pub fn take_errors(&self) -> Vec<StepError> {
        std::mem::take(&mut lock(&self.errors))
    }

    pub fn has_waited(&self) -> bool {
        lock(&self.past).has_waited()
    }

    /// Whether the run that is ending has parked with something pending that is not recorded.
    pub fn awaits_other(&self) -> bool {
        lock(&self.order).awaits_other
    }

    /// Ends the run with this, whatever the handler does next.
    pub fn end(&self, error: JobError) {
        lock(&self.order).end(*error.0);
    }

    /// Reads what earlier runs have recorded, the first time that it is called.
    async fn load(&self, running: &Arc<Running>) -> Result<(), Error> {
        let load = async || {
            let (mut steps, mut after) = (Vec::new(), StepKey::default());
            let mut more = running.job.has_steps;
            while more {
                let page = running.ask(after, |journal, (job, _), after| journal.steps(job, after));
                let page = page.await?;
                steps.extend(page.0);
                after = (steps.last()).map_or_else(StepKey::default, |step| step.key.clone());
                more = page.1;
            }
            let places = steps.iter().filter_map(|step| Some(step.ended?.1));
            lock(&self.order).expect(places);
            *lock(&self.past) = Past::new(steps);
            Ok(())
        };
        self.loaded
            .get_or_try_init(|| Box::pin(load()))
            .await
            .copied()
    }
}

impl Context {
    /// Gives the handler what is meant for it.
    async fn unless_fatal<T>(&self, result: Fatal<Result<T, JobError>>) -> Result<T, JobError> {
        match result {
            Ok(result) => result,
            Err(error) => Err(self.fatal(error).await),
        }
    }

    /// Gives the handler a recorded value. It holds no `T` across an await, so that need not be `Send`.
    async fn decoded<T: DeserializeOwned>(
        &self,
        name: &str,
        json: Fatal<String>,
    ) -> Result<T, JobError> {
        let error = match json.and_then(|json| read(name, &json)) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        Err(self.fatal(error).await)
    }

    /// Ends the run, so the handler is dropped here. Only a hook, or a task that it has spawned, gets the error back.
    async fn fatal(&self, error: JobError) -> JobError {
        let copy = JobError(Box::new(error.0.copy()));
        self.inner.workflow().end(error);
        if drive::is_driven(&self.inner) {
            std::future::pending::<()>().await;
        }
        copy
    }

    fn check_place(&self, name: &str) -> Fatal<()> {
        if self.batch.is_some() {
            return Err(mistake(name, "a batch handler cannot have steps"));
        }
        if let Some(outer) = self.current_step() {
            let problem = format!(
                "it is inside the step {:?}; a step cannot hold another step, a wait or a spawn",
                outer.name
            );
            return Err(mistake(name, problem));
        }
        if self.is_cancelled() {
            return Err(Error::AttemptEnded.into());
        }
        check_no_transaction(&self.inner, name)
    }
}

fn check_name(name: &str) -> Fatal<()> {
    crate::limits::check_key("step name", name).map_err(JobError::permanent)
}

/// Its writes would be undone by a wait or a failure, though a step that made them stayed recorded.
fn check_no_transaction(running: &Running, name: &str) -> Fatal<()> {
    if running.has_transaction() {
        let problem = "`ctx.tx()` is open outside a step, in the handler or a hook; move those writes into a step, or to after the last step and wait";
        return Err(mistake(name, problem));
    }
    Ok(())
}

/// Reads what a step recorded, which may have been written by an earlier deploy.
fn read<T: DeserializeOwned>(name: &str, result: &str) -> Fatal<T> {
    crate::json::read(result).map_err(|error| {
        let expected = std::any::type_name::<T>();
        misfit(
            name,
            format!("its recorded result is not a `{expected}`: {error}"),
        )
    })
}

/// A mistake in the handler, which no further attempt would get past.
fn mistake(name: &str, problem: impl std::fmt::Display) -> JobError {
    JobError::permanent(format!("step {name:?}: {problem}"))
}

/// The record does not fit this build. As with a payload, the job waits for a worker that can read it.
fn misfit(name: &str, problem: impl std::fmt::Display) -> JobError {
    let error =
        format!("step {name:?}: {problem}; roll back, or make this code read what was recorded");
    JobError(Box::new(Report::error(
        Outcome::Deferred,
        FailureCause::Decode,
        error,
    )))
}
