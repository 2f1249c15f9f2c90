use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use tokio::time::sleep;

/// Pauses that grow while a call keeps failing.
pub struct Backoff {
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

    pub fn pause(&mut self) -> Duration {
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
        sleep(self.pause()).await;
    }

    pub fn reset(&mut self) {
        self.pauses = None;
    }
}
