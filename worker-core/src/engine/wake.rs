//! When a part looks for work: when it is woken, soon after finding some, and after a failure.

use std::time::{Duration, Instant};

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

/// When to look again after a look that did not fill its batch.
///
/// Producers announce only the first enqueue of a burst, so one more look follows any sign of work.
/// While work keeps coming, the looks come sooner and die away more slowly.
#[derive(Default)]
pub(super) struct Pace {
    pause: Option<Duration>,
    last_found: Option<Instant>,
    busy: bool,
}

impl Pace {
    const WHEN_QUIET: Duration = Duration::from_millis(12);
    const WHEN_BUSY: Duration = Duration::from_millis(2);
    const LONGEST: Duration = Duration::from_millis(200);
    /// Finds that are closer together than this are a stream of work.
    const STREAM: Duration = Duration::from_millis(40);

    pub async fn wait(&mut self, found_work: bool, wake: &Wake) {
        if found_work {
            let before = self.last_found.replace(Instant::now());
            self.busy = before.is_some_and(|at| at.elapsed() < Self::STREAM);
            self.pause = Some(self.first_pause());
        }
        self.pause = tokio::select! {
            () = wake.wait() => Some(self.first_pause()),
            () = sleep(self.pause.unwrap_or_default()), if self.pause.is_some() => {
                let next = self.pause.map(|pause| pause * 4).filter(|next| self.busy && *next <= Self::LONGEST);
                self.busy &= next.is_some();
                next
            }
        };
    }

    fn first_pause(&self) -> Duration {
        if self.busy {
            Self::WHEN_BUSY
        } else {
            Self::WHEN_QUIET
        }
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
