//! Crossings between async and blocking code.

use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use crate::error::{Context, Result};

/// How long a `Drop` waits for a server that is not ours to remove a database or a queue.
pub(crate) const CLEANUP_WAIT: Duration = Duration::from_secs(5);

/// Runs blocking work off the runtime.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_err(io::Error::other).context("finish a task")?
}

/// Runs `work` from a `Drop`, and waits for it for at most `wait`.
///
/// It gets a thread and a runtime of its own, because the caller's is often about to end.
pub(crate) fn clean_up(wait: Duration, work: impl Future<Output = ()> + Send + 'static) {
    let (running, finished) = mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        if let Ok(runtime) = builder.enable_all().build() {
            runtime.block_on(work);
        }
        drop(running);
    });
    let _ = finished.recv_timeout(wait);
}
