use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;

use crate::FailureCause;
use crate::ledger::{Outcome, Report};

pub(super) async fn unless_panicked<T>(work: impl Future<Output = T>) -> Result<T, Report> {
    let caught = AssertUnwindSafe(work).catch_unwind().await;
    caught.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        let error = format!("panicked: {}", text.unwrap_or("(no message)"));
        Report::error(Outcome::Retried, FailureCause::Panic, error)
    })
}
