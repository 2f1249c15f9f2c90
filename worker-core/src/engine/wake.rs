//! When a part looks for work: when it is woken, soon after finding some, and after a failure.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use tokio::sync::Notify;
use tokio::time::sleep;

/// Tells one task that it may have work. A wake that comes while the task is busy is kept for its
/// next wait, and many count as one.
#[derive(Default)]
pub(super) struct Wake(Notify);

impl Wake {
    pub fn wake(&self) {
        self.0.notify_one();
    }

    pub async fn wait(&self) {
        self.0.notified().await;
    }
}

/// Looks again a few times after any sign of work, ever less often, and then waits to be woken.
///
/// Producers announce only the first enqueue of a burst. The later looks find the rest.
#[derive(Default)]
pub(super) struct Pace(Option<Duration>);

impl Pace {
    const FIRST: Duration = Duration::from_millis(2);
    const LAST: Duration = Duration::from_millis(200);

    pub async fn wait(&mut self, found_work: bool, wake: &Wake) {
        let pause = if found_work {
            Some(Self::FIRST)
        } else {
            self.0
        };
        self.0 = tokio::select! {
            () = wake.wait() => Some(Self::FIRST),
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
