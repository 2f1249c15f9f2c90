//! Handlers by kind, with their job types erased.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::Value;

use crate::engine::outcome::{Ending, Retry};
use crate::hooks::{AroundHook, FailureHook};
use crate::job_error::Next;
use crate::request::Settings;
use crate::{Attempt, Context, Error, FailureCause, Handler, Job, JobError, limits};

#[derive(Default)]
pub(crate) struct Registry {
    handlers: HashMap<&'static str, Arc<dyn AnyHandler>>,
    pub around_attempt: Vec<AroundHook>,
    pub on_failure: Vec<FailureHook>,
}

impl Registry {
    pub fn add<J: Job>(&mut self, handler: impl Handler<J>) -> Result<(), Error> {
        limits::check_name("kind", J::KIND)?;
        match self
            .handlers
            .insert(J::KIND, Arc::new(Typed(handler, PhantomData)))
        {
            None => Ok(()),
            Some(_) => Err(Error::invalid(
                "handler",
                format!("kind {:?} has two; keep one", J::KIND),
            )),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.handlers.is_empty()
    }

    /// The kind as a metric's label, of which other producers must not be able to mint more.
    pub fn label(&self, kind: &str) -> &'static str {
        self.handlers
            .get_key_value(kind)
            .map_or("unknown", |(kind, _)| kind)
    }

    /// The settings that another producer's payload would have had from a `Client`.
    pub fn settings(&self, kind: &str, payload: &str) -> Settings {
        // A payload that panics its type fails in its attempt, where that is recorded.
        let read = || self.handlers.get(kind)?.settings(payload);
        std::panic::catch_unwind(AssertUnwindSafe(read))
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    /// Refuses JSON that is not its kind's type, where [`decode`] would take it for text and hand
    /// a `String` the word `null`. Any other misfit fails in its attempt.
    pub fn check_not_text(&self, kind: &str, payload: &str) -> Result<(), Error> {
        let read = || self.handlers.get(kind)?.json_taken_for_text(payload);
        match std::panic::catch_unwind(AssertUnwindSafe(read)) {
            Ok(Some(error)) => Err(Error::invalid(
                "payload",
                format!("it is not a {kind:?}: {error}"),
            )),
            _ => Ok(()),
        }
    }

    /// Decodes the payload and runs its handler inside the hooks. A panic in any is a failure.
    pub async fn run(&self, payload: String, ctx: Context) -> Ending {
        let Some(handler) = self.handlers.get(ctx.kind()) else {
            let error = format!("this worker has no handler for kind {:?}", ctx.kind());
            return Ending::failed(FailureCause::Decode, error, Retry::OnAnotherWorker);
        };
        let hooked = async {
            let mut attempt = Arc::clone(handler).run(payload, ctx.clone());
            for hook in self.around_attempt.iter().rev() {
                attempt = hook(ctx.clone(), Attempt(attempt))
                    .map(|ended| ended.0)
                    .boxed();
            }
            attempt.await
        };
        unless_panicked(hooked).await
    }
}

trait AnyHandler: Send + Sync {
    fn run(self: Arc<Self>, payload: String, ctx: Context) -> BoxFuture<'static, Ending>;
    fn settings(&self, payload: &str) -> Option<Settings>;
    fn json_taken_for_text(&self, payload: &str) -> Option<serde_json::Error>;
}

struct Typed<J, H>(H, PhantomData<fn(J)>);

impl<J: Job, H: Handler<J>> AnyHandler for Typed<J, H> {
    fn run(self: Arc<Self>, payload: String, ctx: Context) -> BoxFuture<'static, Ending> {
        Box::pin(unless_panicked(async move {
            let foreign = ctx.inner.job.foreign;
            let job = match decode::<J>(&payload, foreign) {
                Ok(job) => job,
                Err(error) => {
                    // A `Client` checked that its own version could read it, so that one is coming.
                    let retry = if foreign {
                        Retry::Never
                    } else {
                        Retry::OnAnotherWorker
                    };
                    let error = format!("the payload is not a {:?}: {error}", J::KIND);
                    return Ending::failed(FailureCause::Decode, error, retry);
                }
            };
            drop(payload);
            ending::<J>(self.0.run(job, ctx).await)
        }))
    }

    fn settings(&self, payload: &str) -> Option<Settings> {
        decode::<J>(payload, true)
            .ok()
            .map(|job| Settings::of(&job))
    }

    fn json_taken_for_text(&self, payload: &str) -> Option<serde_json::Error> {
        let error = serde_json::from_str::<J>(payload).err()?;
        serde_json::from_str::<serde::de::IgnoredAny>(payload).ok()?;
        decode::<J>(payload, true).ok().map(|_| error)
    }
}

/// Reads a payload. Another producer's may be plain text, for a job type that is a string.
pub(crate) fn decode<J: Job>(payload: &str, foreign: bool) -> serde_json::Result<J> {
    serde_json::from_str(payload).or_else(|error| match foreign {
        true => serde_json::from_value(Value::from(payload)).map_err(|_| error),
        false => Err(error),
    })
}

fn ending<J: Job>(result: Result<J::Output, JobError>) -> Ending {
    match result.map_err(|error| error.0) {
        Ok(output) => match limits::to_json("output", &output) {
            Ok(output) => Ending::Returned(output),
            Err(error) => Ending::failed(FailureCause::Commit, error, Retry::Never),
        },
        Err(Next::Retry(error, None)) => {
            Ending::failed(FailureCause::Error, error, Retry::ByPolicy)
        }
        Err(Next::Retry(error, Some(delay))) => {
            Ending::failed(FailureCause::Error, error, Retry::After(delay))
        }
        Err(Next::Fail(error)) => Ending::failed(FailureCause::Error, error, Retry::Never),
        Err(Next::Snooze(delay)) => Ending::Snoozed(delay),
    }
}

pub(crate) async fn unless_panicked(attempt: impl Future<Output = Ending>) -> Ending {
    AssertUnwindSafe(attempt)
        .catch_unwind()
        .await
        .unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text
                .or_else(|| panic.downcast_ref::<&str>().copied())
                .unwrap_or("(no message)");
            Ending::failed(
                FailureCause::Panic,
                format!("panicked: {text}"),
                Retry::ByPolicy,
            )
        })
}
