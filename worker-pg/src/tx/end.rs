//! Ends an attempt's transaction, and decides what that makes of the attempt.

use std::error::Error as StdError;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use sqlx::error::DatabaseError;
use worker_core::ledger::{Outcome, Record, Report, Transaction, TxTrouble, unless_stalled};
use worker_core::{BoxError, Context, FailureCause};

use super::session::Session;
use super::{AttemptTx, Open};
use crate::lock;
use crate::settle::FENCE_LOST;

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

    async fn commit(&self, ctx: &Context, record: Record<'_>) -> Result<bool, Report> {
        let failure =
            |outcome, error: BoxError| Report::error(outcome, FailureCause::Commit, error);
        let mut session = match self.open.try_lock().map(|mut open| open.take()) {
            Ok(Some(Open::Begun(session))) => session,
            // The test kit keeps the record itself.
            #[cfg(feature = "testing")]
            Ok(Some(Open::Given(tx))) => {
                self.may_be_open.store(false, SeqCst);
                let committed = commit_lent(tx).await.map(|()| false);
                return committed.map_err(|error| failure(Outcome::Retried, error.into()));
            }
            Ok(_) => return Ok(false),
            Err(_) => {
                let error = "the handler returned while `ctx.tx()` was still held";
                return Err(failure(Outcome::Retried, error.into()));
            }
        };
        let Err(error) = session.commit(record).await else {
            self.may_be_open.store(false, SeqCst);
            session.release(ctx);
            return Ok(true);
        };
        // With no answer it may have committed. If so the fence is gone, and the ledger does not record this.
        let mut report = failure(Outcome::Retried, error);
        if has_cause(&report, &[FENCE_LOST]) {
            report.outcome = Outcome::Interrupted;
        } else if has_cause(&report, &["2D000"]) {
            report = ended_by_handler();
        }
        let wait = session.patience();
        Err(self.undo(ctx, session, wait, report).await)
    }

    async fn roll_back(&self, ctx: &Context, report: Report) -> Report {
        let mut session = match self.open.try_lock().map(|mut open| open.take()) {
            Ok(Some(Open::Begun(session))) => session,
            #[cfg(feature = "testing")]
            Ok(Some(Open::Given(tx))) => {
                self.may_be_open.store(false, SeqCst);
                let _ = tx.rollback().await;
                return report;
            }
            _ => return report,
        };
        let wait = match (report.outcome, &report.error) {
            (Outcome::Interrupted, _) | (_, Some((FailureCause::Timeout, _))) => STOPPED_WAIT,
            _ => session.patience(),
        };
        match unless_stalled(wait, session.was_ended()).await {
            Some(Ok(false)) => self.undo(ctx, session, wait, report).await,
            Some(Ok(true)) => self.undo(ctx, session, wait, ended_by_handler()).await,
            _ => report,
        }
    }

    fn trouble_in(&self, report: &Report) -> Option<TxTrouble> {
        if has_cause(report, &["40001", "40P01", "25006"]) {
            return Some(TxTrouble::Conflict);
        }
        has_cause(report, &["25P02"]).then_some(TxTrouble::EarlierFailure)
    }

    fn may_be_open(&self) -> bool {
        self.may_be_open.load(SeqCst)
    }

    fn in_use_since(&self) -> Option<Instant> {
        *lock(&self.in_use_since)
    }
}

impl AttemptTx {
    async fn undo(
        &self,
        ctx: &Context,
        mut session: Session,
        wait: Duration,
        mut report: Report,
    ) -> Report {
        let rollback = async {
            session.rollback().await?;
            self.may_be_open.store(false, SeqCst);
            session.is_read_only().await
        };
        let read_only = unless_stalled(wait, rollback).await.and_then(Result::ok);
        if read_only == Some(false) {
            session.release(ctx);
        }
        // The job is to blame for neither, and another try is likely to pass.
        let conflicted = has_cause(&report, &["40001", "40P01"]) || read_only == Some(true);
        if conflicted && report.outcome == Outcome::Retried && report.delay.is_none() {
            report.outcome = Outcome::Conflicted;
        }
        report
    }
}

/// Postgres answers the commit of a transaction in which a statement has failed with no error, so this asks first.
#[cfg(feature = "testing")]
async fn commit_lent(mut tx: sqlx::Transaction<'static, sqlx::Postgres>) -> sqlx::Result<()> {
    sqlx::query("select").execute(&mut *tx).await?;
    tx.commit().await
}

/// What it wrote may have been committed, so another attempt could write it twice.
fn ended_by_handler() -> Report {
    let error = "the handler ended `ctx.tx()` itself, so its writes cannot commit with its success; remove its COMMIT or ROLLBACK";
    Report::error(Outcome::Failed, FailureCause::Commit, error)
}

/// Whether Postgres gave one of these SQLSTATEs for the report's error, or for a cause of it.
fn has_cause(report: &Report, codes: &[&str]) -> bool {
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
