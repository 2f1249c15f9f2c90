//! When a part looks for work: when it is woken, soon after finding some, and after a failure.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

/// Tells one task that it may have work. A wake that comes while the task is busy is kept for its
/// next wait, and many count as one.
#[derive(Default)]
pub(super) struct Wake {
    notify: Notify,
    wakes: AtomicU64,
    served: AtomicU64,
}

/// A task's look for work, which answers the wakes that came before it began.
#[derive(Clone, Copy)]
pub(super) struct Look<'a>(&'a Wake, u64);

impl Look<'_> {
    /// The task has done all that it can for now.
    pub fn end(self) {
        self.0.served.store(self.1, SeqCst);
    }
}

impl Wake {
    pub fn wake(&self) {
        self.wakes.fetch_add(1, SeqCst);
        self.notify.notify_one();
    }

    pub async fn wait(&self) {
        self.notify.notified().await;
    }

    /// Waits for a wake, but no longer than this.
    pub async fn wait_at_most(&self, time: Duration) {
        let _ = timeout(time, self.wait()).await;
    }

    pub fn look(&self) -> Look<'_> {
        Look(self, self.wakes.load(SeqCst))
    }

    /// Waits until a look has answered the wakes so far. Only tests do, so it polls and the task tells no one.
    pub fn served(&self) -> impl Future<Output = ()> {
        let wakes = self.wakes.load(SeqCst);
        async move {
            while self.served.load(SeqCst) < wakes {
                sleep(Duration::from_millis(2)).await;
            }
        }
    }

    pub async fn wake_and_wait(&self) {
        self.wake();
        self.served().await;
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
