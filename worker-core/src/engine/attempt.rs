//! Runs one handler and ends its transaction. This is the one stage on the user's runtime.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::timeout;
use tracing::Instrument;

use super::outcome::{self, Ending, Retry};
use super::running::{Running, Stop};
use super::settle::Report;
use super::slots::Slot;
use super::{Engine, watchdog};
use crate::ledger::{Commit, Outcome, Settlement, unless_stalled};
use crate::{Context, FailureCause, lock};

/// A rollback that takes longer is behind a query, and the engine ends its session instead.
const ROLLBACK_WAIT: Duration = Duration::from_millis(500);

pub(super) fn spawn(engine: &Arc<Engine>, running: Arc<Running>, payload: String, slot: Arc<Slot>) {
    let job = &running.job;
    // At the highest level, so that no filter leaves a handler's log line without these.
    let span = tracing::error_span!(parent: None, "job", id = %job.id, kind = job.kind, attempt = job.attempt);
    if let Some(trace) = &job.trace {
        crate::trace::resume(&span, trace);
    }
    let (task_engine, live) = (Arc::clone(engine), engine.live_handlers.token());
    let attempt = async move {
        let engine = task_engine;
        let ending = run(&engine, &running, payload).await;
        drop(live);
        let report = conclude(&engine, &running, ending).await;
        // Its lease still holds the slot, which is then free as soon as the outcome is stored.
        drop(slot);
        report.send(&engine, &running);
    };
    engine.handlers_runtime.spawn(attempt.instrument(span));
}

async fn run(engine: &Engine, running: &Arc<Running>, payload: String) -> Ending {
    let handler = engine.registry.run(
        payload,
        Context {
            inner: Arc::clone(running),
        },
    );
    let handler = async {
        tokio::select! {
            biased;
            () = running.over.cancelled() => None,
            ending = handler => Some(ending),
        }
    };
    // Dropping a stopped handler runs its destructors, and they can panic too.
    let ending = AssertUnwindSafe(handler)
        .catch_unwind()
        .await
        .ok()
        .flatten();
    running.over.cancel();
    match (running.stopped(), ending) {
        // What a handler returns once it has been told to stop may be cut short.
        (Some((why, _)), _) => Ending::Stopped(why),
        (None, ending) => ending.unwrap_or(Ending::Stopped(Stop::Shutdown)),
    }
}

async fn conclude(engine: &Engine, running: &Running, ending: Ending) -> Report {
    let mut report = decide(running, ending);
    if let Some(transaction) = running.transaction.get() {
        if matches!(report.settlement.outcome, Outcome::Succeeded { .. }) {
            let commit = unless_stalled(engine.lease, transaction.commit(&report.settlement)).await;
            match commit.unwrap_or_else(|| Err("no answer within a lease".into())) {
                Ok(Commit::Unused) => {}
                Ok(Commit::Done) => report.committed = true,
                Ok(Commit::Refused) => report.settlement.outcome = Outcome::Interrupted,
                // It may have committed. If so the fence is gone, and this failure is not recorded.
                Err(error) => {
                    report = decide(
                        running,
                        Ending::failed(FailureCause::Commit, error, Retry::ByPolicy),
                    )
                }
            }
        }
        unless_stalled(ROLLBACK_WAIT, transaction.rollback()).await;
    }
    // The lease keeps the job, and its group's next, from other workers until its code has stopped.
    let _ = timeout(watchdog::patience(engine), running.threads_returned()).await;
    report
}

/// The report of an attempt that ended so.
pub(super) fn decide(running: &Running, ending: Ending) -> Report {
    let follow_ups = std::mem::take(&mut *lock(&running.follow_ups)).jobs;
    // Describing an error runs its `Display`, which is the user's code.
    let decided = catch_unwind(AssertUnwindSafe(|| {
        outcome::decide(&running.job, ending, follow_ups)
    }));
    let (outcome, fault) = decided.unwrap_or_else(|_| {
        let ending = Ending::failed(
            FailureCause::Panic,
            "the error panicked as it was printed",
            Retry::ByPolicy,
        );
        outcome::decide(&running.job, ending, Vec::new())
    });
    let settlement = Settlement {
        job: running.job.id,
        fence: running.fence,
        outcome,
        end_transaction: false,
    };
    Report {
        settlement,
        fault,
        committed: false,
        ran_for: running.started.elapsed(),
    }
}
