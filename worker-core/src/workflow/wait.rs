//! Sleeps and signals, and parking the job while it waits.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Busy, StepKind, Workflow, mistake, read};
use crate::ledger::{Report, Waited};
use crate::{Context, Error, JobError, limits, lock};

// Between looks at a wait while steps keep the job from parking.
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

/// One thing that a job waits for. Its JSON is what the ledger keeps in `job.waits`.
#[derive(Debug, Serialize)]
pub(crate) struct Wait {
    pub on: StepKind,
    pub name: String,
    pub fail_fast: bool,
    #[serde(skip)]
    pub ends: Option<Instant>,
}

/// A wait counts for as long as its future lives.
struct Waiting<'a>(&'a Workflow, Arc<Wait>);

impl Context {
    /// Waits for `time`, counted from when the job first got here, for months if need be.
    ///
    /// Like every wait it parks the job: once no step is running the handler is dropped, and the job
    /// holds no slot, lease or message. When the wait is over the handler runs again from the top, with
    /// all its attempts and a new timeout.
    ///
    /// # Errors
    ///
    /// As for a [step](Self::step). A wait inside a step fails the job for good.
    pub async fn sleep(&self, name: impl AsRef<str>, time: Duration) -> Result<(), JobError> {
        let slept = self.wait::<()>(name.as_ref(), StepKind::Sleep, Some(time));
        slept.await.map(drop)
    }

    /// Waits, as [`sleep`](Self::sleep) does, for the [signal](crate::Client::signal) `name`, and
    /// returns its payload. One that was sent earlier is there at once.
    ///
    /// A payload that is not a `T` fails the attempt and is discarded, so that it can be sent again.
    pub async fn signal<T: DeserializeOwned>(&self, name: impl AsRef<str>) -> Result<T, JobError> {
        let name = name.as_ref();
        let payload = self.wait(name, StepKind::Signal, None).await?;
        payload.ok_or_else(|| mistake(name, "it timed out under an earlier deploy"))
    }

    /// Like [`signal`](Self::signal), but gives `None` if none was sent within `timeout`.
    pub async fn signal_within<T: DeserializeOwned>(
        &self,
        name: impl AsRef<str>,
        timeout: Duration,
    ) -> Result<Option<T>, JobError> {
        self.wait(name.as_ref(), StepKind::Signal, Some(timeout))
            .await
    }

    async fn wait<T: DeserializeOwned>(
        &self,
        name: &str,
        on: StepKind,
        timeout: Option<Duration>,
    ) -> Result<Option<T>, JobError> {
        let workflow = self.inner.workflow();
        let busy = workflow.busy();
        limits::check_delay("time", timeout.unwrap_or_default())
            .map_err(|error| mistake(name, error))?;
        if let Some(step) = self.reach(name, on).await? {
            return step.result.map(|payload| read(name, &payload)).transpose();
        }
        let asked = Arc::new((name.to_owned(), on, timeout));
        let ask = || async {
            let waited = self.inner.ask(
                Arc::clone(&asked),
                |journal, attempt, (name, on, timeout)| journal.wait(attempt, name, *on, *timeout),
            );
            waited.await?.ok_or(Error::AttemptEnded)
        };
        let payload = match ask().await? {
            Waited::Over(payload) => payload,
            Waited::Pending(left) => {
                let ends = left.and_then(|left| Instant::now().checked_add(left));
                let wait = Wait {
                    on,
                    name: name.to_owned(),
                    fail_fast: false,
                    ends,
                };
                self.park(busy, wait, || async { Ok(ask().await?.over()) })
                    .await?
            }
        };
        let Some(payload) = payload else {
            return Ok(None);
        };
        workflow.count_result(name, &payload)?;
        // Read before it is recorded, or a crash could leave a record that no run can read or replace.
        let signal = crate::json::read::<T>(&payload);
        let _busy = workflow.busy();
        let verdict = Arc::new((name.to_owned(), signal.is_ok()));
        let settled = self
            .inner
            .ask(verdict, |journal, attempt, (name, readable)| {
                journal.settle_signal(attempt, name, *readable)
            });
        settled.await?.ok_or(Error::AttemptEnded)?;
        signal.map(Some).map_err(|problem| {
            let expected = std::any::type_name::<T>();
            format!(
                "signal {name:?} is not a `{expected}`, and was discarded; send it again: {problem}"
            )
            .into()
        })
    }

    /// Parks the job once nothing else is under way. Until then it asks now and then whether the wait is over.
    pub(super) async fn park<T, F>(
        &self,
        busy: Busy<'_>,
        wait: Wait,
        ask: impl Fn() -> F,
    ) -> Result<T, JobError>
    where
        F: Future<Output = Result<Option<T>, Error>>,
    {
        let waiting = Waiting(busy.0, Arc::new(wait));
        lock(&busy.0.state).waits.push(Arc::clone(&waiting.1));
        drop(busy);
        let over = async {
            let mut pause = FIRST_PAUSE;
            loop {
                let left = waiting
                    .1
                    .ends
                    .map(|end| end.saturating_duration_since(Instant::now()));
                tokio::time::sleep(left.map_or(pause, |left| left.clamp(FIRST_PAUSE, pause))).await;
                if let Some(answer) = ask().await? {
                    return Ok(answer);
                }
                pause = LONGEST_PAUSE.min(pause * 2);
            }
        };
        tokio::select! {
            biased;
            error = self.park_when_quiet(&waiting) => Err(error),
            over = over => over,
        }
    }

    async fn park_when_quiet(&self, Waiting(workflow, wait): &Waiting<'_>) -> JobError {
        let mut activity = workflow.activity.subscribe();
        loop {
            let quiet = activity
                .wait_for(|now| now.under_way == 0)
                .await
                .map(|now| *now)
                .ok();
            // A branch of a `join!` whose step has just ended must have the chance to begin its next.
            tokio::task::yield_now().await;
            if Some(*activity.borrow()) == quiet {
                break;
            }
        }
        if let Err(error) = self.check_no_transaction(&wait.name) {
            return error;
        }
        {
            let mut state = lock(&workflow.state);
            // Every wait gets here, and the first speaks for all.
            if state.parked_on.is_empty() {
                state.parked_on = state.waits.clone();
            }
        }
        self.inner.park();
        // The handler is dropped here. Only a task that it has spawned gets further.
        tokio::task::yield_now().await;
        Error::AttemptEnded.into()
    }
}

impl Workflow {
    /// What the job was waiting for when it parked.
    pub fn parked_on(&self) -> Vec<Arc<Wait>> {
        lock(&self.state).parked_on.clone()
    }

    /// Completes the report of an attempt that has parked.
    pub fn describe_waits(&self, report: &mut Report) {
        let waits = self.parked_on();
        let first_end = waits.iter().filter_map(|wait| wait.ends).min();
        report.delay = first_end.map(|end| end.saturating_duration_since(Instant::now()));
        report.detail = serde_json::to_string(&Vec::from_iter(waits.iter().map(Arc::as_ref))).ok();
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        // Once it has parked they are all dropped, and the list no longer matters.
        if state.parked_on.is_empty() {
            state.waits.retain(|wait| !Arc::ptr_eq(wait, &self.1));
        }
    }
}
