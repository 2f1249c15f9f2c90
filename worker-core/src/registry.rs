//! Handlers by kind, with their job types erased.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde_json::Value;

use crate::hooks::{AroundHook, FailureHook};
use crate::ledger::{Outcome, Report};
use crate::{Context, Error, FailureCause, Handler, Job, JobError, JobRequest, limits};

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

    /// A request for another producer's payload, which is kept as it came, with the options that
    /// its type gives if this worker can read it.
    pub fn request(&self, kind: &str, payload: &str) -> JobRequest {
        // A payload that panics its type fails in its attempt, where that is recorded.
        let typed = || self.handlers.get(kind)?.request(payload);
        let typed = std::panic::catch_unwind(AssertUnwindSafe(typed));
        typed.ok().flatten().unwrap_or_else(|| {
            let payload = payload.to_owned();
            JobRequest::untyped(kind.to_owned(), || Ok(payload))
        })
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

    /// A future that decodes the payload and runs its handler, or `None` for a kind that has none.
    pub fn handler(&self, payload: String, ctx: Context) -> Option<BoxFuture<'static, Report>> {
        let handler = Arc::clone(self.handlers.get(ctx.kind())?);
        Some(handler.run(payload, ctx))
    }
}

trait AnyHandler: Send + Sync {
    fn run(self: Arc<Self>, payload: String, ctx: Context) -> BoxFuture<'static, Report>;
    fn request(&self, payload: &str) -> Option<JobRequest>;
    fn json_taken_for_text(&self, payload: &str) -> Option<serde_json::Error>;
}

struct Typed<J, H>(H, PhantomData<fn(J)>);

impl<J: Job, H: Handler<J>> AnyHandler for Typed<J, H> {
    fn run(self: Arc<Self>, payload: String, ctx: Context) -> BoxFuture<'static, Report> {
        Box::pin(async move {
            let foreign = ctx.inner.job.foreign;
            let job = match decode::<J>(&payload, foreign) {
                Ok(job) => job,
                Err(error) => {
                    // A `Client` checked that its own build could read it, so such a worker is on its way.
                    let outcome = match foreign {
                        true => Outcome::Failed,
                        false => Outcome::Deferred,
                    };
                    let error = format!("the payload is not a {:?}: {error}", J::KIND);
                    return Report::error(outcome, FailureCause::Decode, error);
                }
            };
            drop(payload);
            report::<J>(self.0.run(job, ctx).await)
        })
    }

    fn request(&self, payload: &str) -> Option<JobRequest> {
        let (job, payload) = (decode::<J>(payload, true).ok()?, payload.to_owned());
        Some(JobRequest::typed(job, |_| Ok(payload)))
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

fn report<J: Job>(result: Result<J::Output, JobError>) -> Report {
    match result.map(|output| limits::to_json("output", &output)) {
        Ok(Ok(output)) => Report {
            detail: Some(output),
            ..Report::new(Outcome::Succeeded)
        },
        Ok(Err(error)) => Report::error(Outcome::Failed, FailureCause::Commit, error),
        Err(error) => *error.0,
    }
}
