//! Waiting for something to happen, and watching that it does not.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tokio::time::sleep;

/// Only a failing test waits this long. Those that promise a time measure it themselves.
pub const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(100);

pub async fn until_some<T>(
    what: &str,
    mut look: impl AsyncFnMut() -> Result<Option<T>>,
) -> Result<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look().await? {
            return Ok(found);
        }
        ensure!(Instant::now() < deadline, "gave up waiting until {what}");
        sleep(POLL).await;
    }
}

pub async fn until(what: &str, mut is_so: impl AsyncFnMut() -> Result<bool>) -> Result<()> {
    until_some(what, async || Ok(is_so().await?.then_some(()))).await
}

/// Fails as soon as something stops being so, within `time`.
pub async fn holds_for(
    time: Duration,
    what: &str,
    mut is_so: impl AsyncFnMut() -> Result<bool>,
) -> Result<()> {
    let began = Instant::now();
    loop {
        ensure!(
            is_so().await?,
            "after {:?} it was no longer so that {what}",
            began.elapsed()
        );
        if began.elapsed() >= time {
            return Ok(());
        }
        sleep(POLL * 2).await;
    }
}
