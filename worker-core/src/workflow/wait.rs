//! Sleeps, timeouts and signals.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::de::DeserializeOwned;

use super::arrivals::Arrival;
use super::fatal::{Fatal, check_name, decode, mistake};
use crate::ledger::{Act, Wait, millis};
use crate::{Context, JobError, StepKind, StepOutcome, limits, lock};

#[derive(Clone, Copy)]
enum Until {
    Ever,
    After(Duration),
    /// Since 1970.
    At(Duration),
}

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
        let slept = self.wait::<()>(name.as_ref(), StepKind::Sleep, Until::After(time));
        self.unless_fatal(slept.await.map(|_| Ok(()))).await
    }

    /// Like [`sleep`](Self::sleep), until `time` by the ledger's clock.
    pub async fn sleep_until(
        &self,
        name: impl AsRef<str>,
        time: SystemTime,
    ) -> Result<(), JobError> {
        let time = Until::At(time.duration_since(UNIX_EPOCH).unwrap_or_default());
        let slept = self.wait::<()>(name.as_ref(), StepKind::Sleep, time);
        self.unless_fatal(slept.await.map(|_| Ok(()))).await
    }

    /// The ledger's time when the job first got here. It is recorded as the step `name`.
    pub async fn now(&self, name: impl AsRef<str>) -> Result<SystemTime, JobError> {
        let now = || async { Ok(self.inner.ask((), |journal, _, ()| journal.now()).await?) };
        self.step(name, now).await
    }

    /// Gives the result of `work`, or drops it and gives `None` once `time` has passed.
    ///
    /// `work` is made of steps, waits and joins. Unlike tokio's timers, this one is a [sleep](Self::sleep)
    /// of that `name`, and so goes on while the job is parked.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # async fn run(ctx: worker_core::Context) -> Result<(), worker_core::JobError> {
    /// let both = async { tokio::try_join!(ctx.signal::<()>("buyer"), ctx.signal::<()>("seller")) };
    /// let is_signed = ctx.timeout("signing", Duration::from_hours(48), both).await?.is_some();
    /// # Ok(()) }
    /// ```
    pub async fn timeout<T>(
        &self,
        name: impl AsRef<str>,
        time: Duration,
        work: impl Future<Output = Result<T, JobError>>,
    ) -> Result<Option<T>, JobError> {
        tokio::select! {
            biased;
            result = work => result.map(Some),
            slept = self.sleep(name, time) => slept.map(|()| None),
        }
    }

    /// Waits, as [`sleep`](Self::sleep) does, for the next [signal](crate::Client::signal) of this
    /// `name`, and returns its payload. Signals are kept in the order that they came, so it can stand in a loop.
    ///
    /// A payload that is not a `T` is set aside, where operators see it, and the wait goes on.
    pub async fn signal<T: DeserializeOwned>(&self, name: impl AsRef<str>) -> Result<T, JobError> {
        let name = name.as_ref();
        let payload = self.wait::<T>(name, StepKind::Signal, Until::Ever).await;
        let timed_out = || mistake(name, "it timed out under an earlier deploy");
        let payload = payload.and_then(|payload| payload.ok_or_else(timed_out));
        self.decoded(name, payload).await
    }

    /// Like [`signal`](Self::signal), but gives `None` if none came within `timeout`.
    pub async fn signal_within<T: DeserializeOwned>(
        &self,
        name: impl AsRef<str>,
        timeout: Duration,
    ) -> Result<Option<T>, JobError> {
        let name = name.as_ref();
        let payload = self.wait::<T>(name, StepKind::Signal, Until::After(timeout));
        match payload.await.transpose() {
            Some(payload) => self.decoded(name, payload).await.map(Some),
            None => Ok(None),
        }
    }

    /// Returns the payload of a signal that is a `T`, or `None` once the time has run out.
    async fn wait<T: DeserializeOwned>(
        &self,
        name: &str,
        on: StepKind,
        until: Until,
    ) -> Fatal<Option<String>> {
        check_name(name)?;
        if let Until::After(time) | Until::At(time) = until {
            limits::check_delay("time", time).map_err(|error| mistake(name, error))?;
        }
        let mut op = self.reach(name, on, false).await?;
        if let Some(step) = op.replay().await? {
            return Ok(step.value);
        }
        let mut wait = Wait::new(on, &op.key);
        match until {
            Until::Ever => {}
            Until::After(time) => wait.delay_ms = Some(millis(time)),
            Until::At(time) => wait.at_ms = Some(millis(time)),
        }
        loop {
            let Some(Arrival { at: sent, value }) = op.wait(wait.clone()).await? else {
                let (outcome, value) = (StepOutcome::Done, None);
                op.write(|place| Act::End {
                    place,
                    outcome,
                    value,
                })
                .await?;
                return Ok(None);
            };
            // Read before it is recorded, or a crash could leave a record that no run can read.
            let payload = decode(name, value.clone(), self.inner.coding())?;
            if let Some(problem) = crate::json::read::<T>(&payload).err() {
                let value = format!("it is not a `{}`: {problem}", std::any::type_name::<T>());
                tracing::warn!(signal = name, problem = value, "set a signal aside");
                let value = crate::error::storable(&value);
                op.note(Act::SetAside { sent, value });
                continue;
            }
            lock(&self.inner.workflow().past).count_result(name, &value)?;
            if op.write(|place| Act::Take { place, sent }).await? {
                return Ok(Some(value));
            }
        }
    }
}
