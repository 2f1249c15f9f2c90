//! Workflows: handlers that record steps, and wait without holding a slot.
//!
//! A workflow is run from the top each time. What it has recorded is returned at once, so it soon
//! reaches the first thing that is still to do. A wait that is not over parks the job.

mod children;
mod join;
mod status;
mod step;
mod wait;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use tokio::sync::{OnceCell, watch};

pub use self::children::Children;
pub use self::join::{ChildError, Results};
pub use self::status::{ChildCounts, StepKind, StepStatus};
pub(crate) use self::step::StepRun;
pub(crate) use self::wait::Wait;
use crate::ledger::{EndedStep, Outcome, Report, Transaction};
use crate::limits::{self, MAX_JSON_BYTES, MAX_STEPS};
use crate::{Context, Error, FailureCause, JobError, lock};

const MAX_RESULT_BYTES: usize = 16 * MAX_JSON_BYTES;

/// One attempt's knowledge of its job's steps. It is made when the handler first needs it.
#[derive(Default)]
pub(crate) struct Workflow {
    loaded: OnceCell<()>,
    state: Mutex<State>,
    activity: watch::Sender<Activity>,
}

#[derive(Default)]
struct State {
    /// What earlier attempts recorded, and this one has yet to reach.
    recorded: HashMap<String, EndedStep>,
    /// The names that this attempt has reached.
    used: HashSet<String>,
    result_bytes: usize,
    /// The steps that are running, and those whose transaction may not have ended.
    open: Vec<Arc<StepRun>>,
    waits: Vec<Arc<Wait>>,
    /// What it was waiting for when it parked.
    parked_on: Vec<Arc<Wait>>,
}

/// Steps and calls to the ledger. A job is not parked while one is under way.
#[derive(Clone, Copy, Default, PartialEq)]
struct Activity {
    begun: u64,
    under_way: u64,
}

struct Busy<'a>(&'a Workflow);

impl Workflow {
    fn busy(&self) -> Busy<'_> {
        // No wait needs waking to hear that it cannot park.
        self.activity.send_if_modified(|activity| {
            activity.begun += 1;
            activity.under_way += 1;
            false
        });
        Busy(self)
    }

    /// The transactions of steps that the server may still be in.
    pub fn transactions(&self) -> Vec<Arc<dyn Transaction>> {
        let state = lock(&self.state);
        let open = state.open.iter();
        open.filter_map(|step| step.transaction.get().cloned())
            .collect()
    }

    fn count_result(&self, name: &str, result: &str) -> Result<(), JobError> {
        let bytes = &mut lock(&self.state).result_bytes;
        *bytes += result.len();
        if *bytes > MAX_RESULT_BYTES {
            let problem = format!(
                "the job's results come to more than {MAX_RESULT_BYTES} bytes; store them elsewhere and return references"
            );
            return Err(mistake(name, problem));
        }
        Ok(())
    }
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.activity.send_if_modified(|activity| {
            activity.under_way -= 1;
            activity.under_way == 0
        });
    }
}

impl Context {
    /// Takes a name for this attempt, and returns what an earlier one recorded under it.
    async fn reach(&self, name: &str, what: StepKind) -> Result<Option<EndedStep>, JobError> {
        limits::check_key("step name", name).map_err(JobError::permanent)?;
        self.check_place(name)?;
        let workflow = self.inner.workflow();
        workflow
            .loaded
            .get_or_try_init(|| self.load(workflow))
            .await?;

        let mut state = lock(&workflow.state);
        if !state.used.insert(name.to_owned()) {
            let problem = "this name is used twice in one run; in a loop, put the item's id in it";
            return Err(mistake(name, problem));
        }
        if state.used.len() > MAX_STEPS {
            let problem =
                format!("the job has more than {MAX_STEPS} steps; move some into children");
            return Err(mistake(name, problem));
        }
        match state.recorded.remove(name) {
            Some(step) if step.what != what => {
                let problem = format!("it was recorded as {}, and is now {what}", step.what);
                Err(misfit(name, problem))
            }
            step => Ok(step),
        }
    }

    fn check_place(&self, name: &str) -> Result<(), JobError> {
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
        self.check_no_transaction(name)
    }

    /// Its writes would be undone by a wait or a failure, though a step that made them stayed recorded.
    fn check_no_transaction(&self, name: &str) -> Result<(), JobError> {
        if self.inner.has_transaction() {
            let problem = "`ctx.tx()` is open outside a step, in the handler or a hook; move those writes into a step, or to after the last step and wait";
            return Err(mistake(name, problem));
        }
        Ok(())
    }

    async fn load(&self, workflow: &Workflow) -> Result<(), Error> {
        let (mut after, mut more) = (String::new(), self.inner.job.ran_before);
        while more {
            let page = self
                .inner
                .ask(Arc::new(after.clone()), |journal, (job, _), after| {
                    journal.steps(job, after)
                });
            let steps;
            (steps, more) = page.await?;
            let mut state = lock(&workflow.state);
            for step in steps {
                after.clone_from(&step.name);
                state.result_bytes += step.result.as_ref().map_or(0, String::len);
                state.recorded.insert(step.name.clone(), step);
            }
        }
        Ok(())
    }
}

/// Reads what a step recorded, which may have been written by an earlier deploy.
fn read<T: DeserializeOwned>(name: &str, result: &str) -> Result<T, JobError> {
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
fn misfit(name: &str, problem: String) -> JobError {
    let error =
        format!("step {name:?}: {problem}; roll back, or make this code read what was recorded");
    JobError(Box::new(Report::error(
        Outcome::Deferred,
        FailureCause::Decode,
        error,
    )))
}
