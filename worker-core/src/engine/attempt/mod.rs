//! Runs the user's code, on the user's runtime: a handler, the end of its transaction, and hooks.

mod batch;
mod batch_end;
mod decide;
mod running;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::runtime::Handle;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

pub(crate) use self::batch::{BatchRun, Batcher};
pub(super) use self::decide::Stop;
pub(super) use self::running::{Deadline, Host, Link, Reported, Slot};
pub(crate) use self::running::{FollowUps, Running, Transactions};
use super::unknown::Deferrals;
use crate::ledger::{Claimed, Outcome, Record, Report};
use crate::registry::Registry;
use crate::{Attempt, Context, Failure, FailureCause};

pub(super) struct Runner {
    pub registry: Registry,
    pub deferrals: Deferrals,
    pub host: Arc<Host>,
    pub runtime: Handle,
    pub live_failure_hooks: TaskTracker,
}

impl Runner {
    pub fn prepare(&self, job: Claimed, deadline: Deadline, slot: &Arc<Slot>) -> Arc<Running> {
        let (host, slot) = (Arc::clone(&self.host), Arc::downgrade(slot));
        Arc::new(Running::new(job, host, deadline, slot))
    }

    pub fn spawn(self: &Arc<Self>, running: Arc<Running>, payload: String, slot: Arc<Slot>) {
        let job = &running.job;
        // At the highest level, so that no filter leaves a handler's log line without these.
        let span = tracing::error_span!(parent: None, "job", id = %job.id, kind = job.kind, attempt = job.attempt);
        if let Some(trace) = &job.trace {
            crate::trace::resume(&span, trace);
        }
        let (runner, live) = (Arc::clone(self), self.host.live_handlers.token());
        let task = async move {
            let ctx = Context::new(running);
            let report = run(&runner.registry, &ctx, payload).await;
            drop(live);
            if ctx.inner.in_company.load(SeqCst) {
                // Its transaction may be its batch's, which the batch must be the one to end.
                ctx.inner.threads_returned().await;
            }
            let report = conclude(&ctx, report).await;
            // Until its threads have stopped, the job and its group's next must not start elsewhere.
            ctx.inner.threads_returned().await;
            // Its lease still has the slot, which is then free as soon as the outcome is stored.
            drop(slot);
            ctx.inner.report(report);
        };
        self.runtime.spawn(task.instrument(span));
    }

    /// Logs a failure that has been recorded, and tells the `on_failure` hooks.
    pub fn announce(self: &Arc<Self>, failure: Failure, error: &str) {
        let Failure {
            id,
            kind,
            attempt,
            cause,
            will_retry,
            ..
        } = &failure;
        if !(*cause == FailureCause::Decode && *will_retry) {
            tracing::warn!(%id, kind, attempt, ?cause, will_retry, error, "attempt failed");
        } else if let Some(jobs) = self.deferrals.count(Instant::now()) {
            tracing::warn!(jobs, last = %id, kind, error, "left jobs for a worker that can run them");
        }
        if self.registry.on_failure.is_empty() {
            return;
        }
        let runner = Arc::clone(self);
        let hooks = async move {
            for hook in &runner.registry.on_failure {
                // The panic has been printed, and the other hooks must still run.
                let _ = catch_unwind(AssertUnwindSafe(|| hook(&failure)));
            }
        };
        self.live_failure_hooks.spawn_on(hooks, &self.runtime);
    }
}

/// Runs the job's handler and its hooks.
pub(crate) async fn run(registry: &Registry, ctx: &Context, payload: String) -> Report {
    let has_hooks = !registry.around_attempt.is_empty();
    let for_hooks = has_hooks.then(|| Arc::from(payload.as_str()));
    match (registry.handler(payload, ctx.clone()), for_hooks) {
        (Ok(handler), None) => until_stopped(ctx, handler).await,
        (Ok(handler), Some(payload)) => in_hooks(registry, ctx, payload, handler).boxed().await,
        (Err(why), _) => Report::error(Outcome::Deferred, FailureCause::Decode, why),
    }
}

/// Runs an attempt inside the `around_attempt` hooks.
async fn in_hooks(
    registry: &Registry,
    ctx: &Context,
    payload: Arc<str>,
    handler: impl Future<Output = Report> + Send + 'static,
) -> Report {
    let running = &ctx.inner;
    let begun = Arc::new(AtomicBool::new(false));
    let mut hooked = {
        let (ctx, begun) = (ctx.clone(), Arc::clone(&begun));
        async move {
            begun.store(true, SeqCst);
            let report = until_stopped(&ctx, handler).await;
            match ctx.inner.transaction.get() {
                Some(tx) if report.outcome == Outcome::Succeeded => tx.check(report).await,
                _ => report,
            }
        }
        .boxed()
    };
    let hooked = async {
        for hook in registry.around_attempt.iter().rev() {
            let attempt = Attempt {
                run: hooked,
                payload: Arc::clone(&payload),
                running: Arc::clone(running),
            };
            hooked = hook(ctx.clone(), attempt).map(|ended| ended.0).boxed();
        }
        drop(payload);
        hooked.await
    };
    // A stopped attempt ends by itself, and the hooks then see that. They are dropped only if
    // they had not begun it, or once the watchdog has given up on them.
    let give_up = async {
        running.over.cancelled().await;
        while begun.load(SeqCst) && !running.is_reported() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    let ended = unless_panicked(async {
        tokio::select! {
            biased;
            report = hooked => Some(report),
            () = give_up => None,
        }
    });
    unless_stopped(running, ended.await.unwrap_or_else(Some))
}

async fn until_stopped(ctx: &Context, handler: impl Future<Output = Report>) -> Report {
    // Dropping a stopped handler runs its destructors, and they can panic too.
    let ended = unless_panicked(async {
        tokio::select! {
            biased;
            () = ctx.inner.over.cancelled() => None,
            report = handler => Some(report),
        }
    });
    unless_stopped(&ctx.inner, ended.await.unwrap_or_else(Some))
}

/// What code returns once it has been told to stop may be cut short, so the stop is what counts.
fn unless_stopped(running: &Running, report: Option<Report>) -> Report {
    // Its error may be only that `ctx.tx()` found the lease gone.
    if report.as_ref().is_some_and(|report| report.error.is_some()) {
        running.check_lease();
    }
    match (running.stopped(), report) {
        (None, Some(report)) => report,
        (stopped, _) => stopped
            .map_or(Stop::Shutdown, |(why, _)| why)
            .report(&running.job),
    }
}

async fn unless_panicked<T>(work: impl Future<Output = T>) -> Result<T, Report> {
    let caught = AssertUnwindSafe(work).catch_unwind().await;
    caught.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        let error = format!("panicked: {}", text.unwrap_or("(no message)"));
        Report::error(Outcome::Retried, FailureCause::Panic, error)
    })
}

/// Marks the attempt as over, and commits or rolls back its transaction.
pub(crate) async fn conclude(ctx: &Context, mut report: Report) -> Report {
    let running = &ctx.inner;
    running.over.cancel();
    let tx = running.transaction.get();
    if report.outcome == Outcome::Continued {
        running.fill_in(&mut report);
    }
    if report.outcome != Outcome::Succeeded {
        return match tx {
            Some(tx) => tx.roll_back(ctx, report).await,
            None => report,
        };
    }
    running.fill_in(&mut report);
    if let Some(tx) = tx.filter(|_| !report.committed) {
        match tx
            .commit(ctx, Record::Successes(&[(&running.job, &report)]))
            .await
        {
            Ok(committed) => report.committed = committed,
            Err(failure) => return failure,
        }
    }
    report
}
