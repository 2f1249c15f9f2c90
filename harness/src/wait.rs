//! Waiting for something to happen, always with a deadline.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// Only a failing test waits this long, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Awaits a future that should not take long.
pub async fn soon<T>(future: impl Future<Output = T>) -> Result<T> {
    let outcome = tokio::time::timeout(PATIENCE, future).await;
    outcome.context("gave up waiting")
}

/// Reads a value until it passes `test`. A failure shows the last one.
pub async fn eventually<T: Debug>(
    mut read: impl AsyncFnMut() -> Result<T>,
    test: impl Fn(&T) -> bool,
) -> Result<T> {
    let mut pace = Pace::new();
    loop {
        let value = read().await?;
        if test(&value) {
            return Ok(value);
        }
        ensure!(pace.pause().await, "gave up waiting, at {value:#?}");
    }
}

/// Looks until it finds something. `what` follows "gave up waiting until".
pub async fn until_some<T>(
    what: &str,
    mut look: impl AsyncFnMut() -> Result<Option<T>>,
) -> Result<T> {
    let mut pace = Pace::new();
    loop {
        if let Some(found) = look().await? {
            return Ok(found);
        }
        ensure!(pace.pause().await, "gave up waiting until {what}");
    }
}

/// Asks until the answer is yes. `what` follows "gave up waiting until".
pub async fn until(what: &str, mut is_so: impl AsyncFnMut() -> Result<bool>) -> Result<()> {
    until_some(what, async || Ok(is_so().await?.then_some(()))).await
}

/// Looks often at first, and then seldom enough to leave the cores to what is awaited.
struct Pace(Instant);

impl Pace {
    fn new() -> Self {
        Self(Instant::now())
    }

    /// Returns false once it is time to give up.
    async fn pause(&mut self) -> bool {
        let waited = self.0.elapsed();
        let pause = (waited / 3).clamp(Duration::from_millis(10), Duration::from_millis(200));
        tokio::time::sleep(pause).await;
        waited < PATIENCE
    }
}
