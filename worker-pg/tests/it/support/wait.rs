//! Waiting, always with a deadline.

use std::fmt::Debug;

use anyhow::{Context as _, ensure};

use super::*;

/// Far longer than anything takes, so that a loaded machine fails no test.
pub const PATIENCE: Duration = secs(60);

/// Long enough for every engine to have looked at the ledger twice.
pub const A_WHILE: Duration = secs(2);

pub const HOUR: Duration = secs(3600);

pub const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub const fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub async fn soon<T>(future: impl Future<Output = T>) -> Result<T> {
    tokio::time::timeout(PATIENCE, future)
        .await
        .context("gave up waiting")
}

/// Reads a value until it passes `test`.
pub async fn eventually<T: Debug>(
    read: impl AsyncFn() -> Result<T>,
    test: impl Fn(&T) -> bool,
) -> Result<T> {
    let (began, mut pause) = (Instant::now(), millis(10));
    loop {
        let value = read().await?;
        if test(&value) {
            return Ok(value);
        }
        ensure!(began.elapsed() < PATIENCE, "gave up waiting, at {value:#?}");
        sleep(pause).await;
        pause = (pause * 3 / 2).min(millis(200));
    }
}

/// Checks that a value stays as `expected` for [`A_WHILE`].
pub async fn stays<T: Debug + PartialEq>(read: impl AsyncFn() -> Result<T>, expected: T) -> Result {
    let began = Instant::now();
    loop {
        let last = began.elapsed() > A_WHILE;
        let value = read().await?;
        ensure!(
            value == expected,
            "expected it to stay {expected:?}, found {value:?}"
        );
        if last {
            return Ok(());
        }
        sleep(millis(200)).await;
    }
}
