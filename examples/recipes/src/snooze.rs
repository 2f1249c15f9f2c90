//! Two ways to say "later". `snooze` is for "not ready yet", and spends no attempt. `retry_after`
//! is a failure that knows its own delay, as from a `Retry-After` header.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Context, Handler, Job, JobError, RetryPolicy, async_trait};

use crate::support::{Stack, beside};

const DELAY: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
struct FetchVideo;

impl Job for FetchVideo {
    const KIND: &'static str = "fetch_video";
    type Output = ();

    // Neither delay below comes from this backoff, or the recipe would take an hour.
    fn retry_policy(&self) -> RetryPolicy {
        let hour = Duration::from_secs(3600);
        RetryPolicy::attempts(2).backoff(hour, hour)
    }
}

/// Calls a service that is busy twice, then limits us, then answers.
#[derive(Default)]
struct Fetcher {
    calls: AtomicUsize,
}

#[async_trait]
impl Handler<FetchVideo> for Fetcher {
    async fn run(&self, _: FetchVideo, _: Context) -> Result<(), JobError> {
        match [202, 202, 429].get(self.calls.fetch_add(1, Ordering::Relaxed)) {
            Some(202) => Err(JobError::snooze(DELAY)),
            Some(429) => Err(JobError::retry_after(DELAY, "rate limited")),
            _ => Ok(()),
        }
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    beside(stack.worker().handle(Fetcher::default()), async {
        let began = Instant::now();
        let job = stack.client.enqueue(FetchVideo).await?;
        stack.client.output::<FetchVideo>(job.id).await?;
        assert!(began.elapsed() >= 3 * DELAY);

        let status = stack.status(job.id).await?;
        let errors = Vec::from_iter(status.errors.iter().map(|error| &error.message));
        assert_eq!(errors, ["rate limited"]);
        assert_eq!(status.attempt, 2);
        println!("four calls spent two attempts, and kept one error: {errors:?}");
        Ok(())
    })
    .await
}
