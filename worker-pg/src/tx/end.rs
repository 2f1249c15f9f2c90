//! Ends an attempt's transaction, and decides what that makes of the attempt.

use std::error::Error as StdError;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use sqlx::error::DatabaseError;
use worker_core::ledger::{Outcome, Report, Transaction, unless_stalled};
use worker_core::{Context, FailureCause};

use super::session::Session;
use super::{AttemptTx, Open};
use crate::lock;

/// A stopped handler may have left a query running. After this long the engine ends its session instead.
const STOPPED_WAIT: Duration = Duration::from_millis(500);

#[async_trait]
impl Transaction for AttemptTx {
    async fn check(&self, success: Report) -> Report {
        // A hook may have the connection in hand.
        let Ok(mut open) = self.open.try_lock() else {
            return success;
        };
        let Some(Open::Begun(session)) = open.as_mut() else {
            return success;
        };
        match session.check_constraints().await {
            Ok(true) => success,
            Ok(false) => ended_by_handler(),
            Err(error) => Report::error(Outcome::Retried, FailureCause::Commit, error),
        }
    }

    async fn end(&self, ctx: &Context, mut report: Report) -> Report {
        let succeeded = report.outcome == Outcome::Succeeded;
        let open = self.open.try_lock().map(|mut open| open.take());
        let mut session = match open {
            Ok(Some(Open::Begun(session))) => session,
            Err(_) if succeeded => {
                let error = "the handler returned while `ctx.tx()` was still held";
                return Report::error(Outcome::Retried, FailureCause::Commit, error);
            }
            _ => return report,
        };
        let returned = match &report.error {
            Some((FailureCause::Timeout | FailureCause::Commit, _)) => false,
            _ => report.outcome != Outcome::Interrupted,
        };
        let wait = if returned {
            session.patience()
        } else {
            STOPPED_WAIT
        };

        if succeeded {
            report = commit(&mut session, report).await;
        } else {
            match unless_stalled(wait, session.was_ended()).await {
                Some(Ok(false)) => {}
                Some(Ok(true)) => report = ended_by_handler(),
                _ => return report,
            }
        }
        if report.committed {
            self.may_be_open.store(false, SeqCst);
            session.release(ctx);
            return report;
        }

        let rollback = async {
            session.rollback().await?;
            self.may_be_open.store(false, SeqCst);
            session.is_read_only().await
        };
        let read_only = unless_stalled(wait, rollback).await.and_then(Result::ok);
        if read_only == Some(false) {
            session.release(ctx);
        }
        // Neither is the job's fault, and another try is likely to pass.
        let conflicted = has_code(&report, &["40001", "40P01"]) || read_only == Some(true);
        if conflicted && report.outcome == Outcome::Retried && report.delay.is_none() {
            report.outcome = Outcome::Conflicted;
        }
        report
    }

    fn may_be_open(&self) -> bool {
        self.may_be_open.load(SeqCst)
    }

    fn in_use_since(&self) -> Option<Instant> {
        *lock(&self.in_use_since)
    }
}

async fn commit(session: &mut Session, mut success: Report) -> Report {
    let failure = match session.commit(&success).await {
        Ok(true) => {
            success.committed = true;
            return success;
        }
        Ok(false) => {
            let error = "the job was cancelled, or has passed to another worker";
            return Report::error(Outcome::Interrupted, FailureCause::Commit, error);
        }
        // It may have committed. If so the fence is gone, and the ledger does not record this.
        Err(error) => Report::error(Outcome::Retried, FailureCause::Commit, error),
    };
    match has_code(&failure, &["2D000"]) {
        true => ended_by_handler(),
        false => failure,
    }
}

/// What it wrote may have been committed, so another attempt could write it twice.
fn ended_by_handler() -> Report {
    let error = "the handler ended `ctx.tx()` itself, so its writes cannot commit with its success; remove its COMMIT or ROLLBACK";
    Report::error(Outcome::Failed, FailureCause::Commit, error)
}

/// Whether Postgres gave one of these SQLSTATEs for the report's error, or for a cause of it.
fn has_code(report: &Report, codes: &[&str]) -> bool {
    let first = report
        .error
        .as_ref()
        .map(|(_, error)| error.as_ref() as &dyn StdError);
    // Bounded, since a chain of causes can be a cycle.
    let mut causes = std::iter::successors(first, |&error| error.source()).take(16);
    causes.any(|cause| {
        let error = match cause.downcast_ref::<sqlx::Error>() {
            Some(error) => error.as_database_error(),
            // `anyhow` hides the error that it wraps, but not that error's cause.
            None => cause
                .downcast_ref::<Box<dyn DatabaseError>>()
                .map(AsRef::as_ref),
        };
        error
            .and_then(DatabaseError::code)
            .is_some_and(|code| codes.contains(&&*code))
    })
}
