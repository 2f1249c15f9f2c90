//! Sorts Postgres's errors by what can be done about them.

use std::time::Duration;

use worker_core::LedgerError;
use worker_core::ledger::{ErrorKind, unless_stalled};

/// How long a call on the caller's behalf may take.
pub(crate) const CALLER_WAIT: Duration = Duration::from_secs(30);

pub(crate) fn classify(error: sqlx::Error) -> LedgerError {
    let code = error.as_database_error().and_then(|error| error.code());
    let kind = match code.as_deref() {
        // A lock timeout, a serialization failure, a deadlock.
        Some("55P03" | "40001" | "40P01") => ErrorKind::Contended,
        // Bad data, a broken constraint, a size limit.
        Some(code)
            if ["22", "23", "54"]
                .iter()
                .any(|class| code.starts_with(class)) =>
        {
            ErrorKind::Rejected
        }
        _ => ErrorKind::Unreachable,
    };
    LedgerError::new(kind, error)
}

/// Whether Postgres answered with one of these SQLSTATEs.
pub(crate) fn has_code(error: &sqlx::Error, codes: &[&str]) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| codes.contains(&&*code))
}

/// A server can take a call and never answer.
pub(crate) async fn within<T>(
    limit: Duration,
    call: impl Future<Output = sqlx::Result<T>>,
) -> Result<T, LedgerError> {
    match unless_stalled(limit, call).await {
        Some(answer) => answer.map_err(classify),
        None => Err(LedgerError::new(
            ErrorKind::Unreachable,
            format!("no answer from Postgres within {limit:?}"),
        )),
    }
}
