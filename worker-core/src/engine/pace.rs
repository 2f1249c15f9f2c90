//! When a stage tries again: after finding nothing, and after a failure.

use std::fmt::Display;
use std::sync::Mutex;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use tokio::sync::Notify;
use tokio::time::sleep;

use crate::lock;

/// Looks again a few times after any sign of work, ever less often, and then waits to be woken.
///
/// Producers announce only the first enqueue of a burst, and announce one in a caller's transaction
/// before it commits. The later looks find those.
#[derive(Default)]
pub(super) struct Pace(Option<Duration>);

impl Pace {
    const FIRST: Duration = Duration::from_millis(2);
    const LAST: Duration = Duration::from_millis(200);

    pub async fn wait(&mut self, found_work: bool, woken: &Notify) {
        let pause = if found_work {
            Some(Self::FIRST)
        } else {
            self.0
        };
        self.0 = tokio::select! {
            () = woken.notified() => Some(Self::FIRST),
            () = sleep(pause.unwrap_or_default()), if pause.is_some() => {
                pause.map(|pause| pause * 4).filter(|pause| *pause <= Self::LAST)
            }
        };
    }
}

/// Pauses that grow while a call keeps failing.
pub(super) struct Backoff {
    longest: Duration,
    pauses: Option<ExponentialBackoff>,
}

impl Backoff {
    pub fn up_to(longest: Duration) -> Self {
        Self {
            longest,
            pauses: None,
        }
    }

    pub fn next(&mut self) -> Duration {
        // Jitter adds up to as much again.
        let builder = ExponentialBuilder::new().with_min_delay(Duration::from_millis(20));
        let builder = builder
            .with_max_delay(self.longest / 2)
            .with_jitter()
            .without_max_times();
        self.pauses
            .get_or_insert_with(|| builder.build())
            .next()
            .unwrap_or(self.longest)
    }

    pub async fn wait(&mut self) {
        sleep(self.next()).await;
    }

    pub fn reset(&mut self) {
        self.pauses = None;
    }
}

/// Whether the last call of one sort worked. An outage is logged as it begins and ends.
pub(super) struct Health {
    subject: String,
    error: Mutex<Option<String>>,
}

impl Health {
    pub fn new(subject: String) -> Self {
        Self {
            subject,
            error: Mutex::new(None),
        }
    }

    pub fn worked(&self) {
        if lock(&self.error).take().is_some() {
            tracing::info!("no longer true: {}", self.subject);
        }
    }

    pub fn failed(&self, error: impl Display) {
        let error = error.to_string();
        if lock(&self.error).replace(error.clone()).is_none() {
            tracing::error!(error, "{}", self.subject);
        }
    }

    pub fn is_good(&self) -> bool {
        lock(&self.error).is_none()
    }

    pub fn problem(&self) -> Option<String> {
        lock(&self.error)
            .as_ref()
            .map(|error| format!("{}: {error}", self.subject))
    }
}
