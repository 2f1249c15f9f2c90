use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::value::RawValue;

use crate::fingerprint::fingerprint;
use crate::job::DEFAULT_TIMEOUT;
use crate::ledger::{NewJob, millis};
use crate::limits::{self, MAX_COUNT};
use crate::{DEFAULT_QUEUE, Error, Group, Job, JobId, RetryPolicy};

/// How many `on_failure` jobs may hang from one another. A type that names itself would never end.
const MAX_FAILURE_CHAIN: usize = 4;

/// A job to enqueue, with any of its [`Job`] settings overridden.
///
/// Whatever takes a request also takes a bare job.
///
/// ```
/// # use std::time::Duration;
/// # use worker_core::{Client, Error, JobRequest};
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Remind;
/// # impl worker_core::Job for Remind { const KIND: &'static str = "remind"; type Output = (); }
/// # async fn run(client: Client) -> Result<(), Error> {
/// let tomorrow = Duration::from_secs(24 * 60 * 60);
/// client.enqueue(JobRequest::new(Remind).delay(tomorrow).key("invoice-7")).await?;
/// # Ok(()) }
/// ```
#[must_use = "a request does nothing until it is enqueued"]
pub struct JobRequest {
    // Put off until the enqueue, which can return an error, and can bound the `on_failure` chain.
    encode: Box<dyn FnOnce() -> Result<Encoded, Error> + Send>,
    settings: Settings,
    delay: Duration,
    at: Option<SystemTime>,
    or_existing: bool,
}

struct Encoded {
    kind: String,
    payload: String,
    settings: Settings,
}

#[derive(Default)]
pub(crate) struct Settings {
    pub key: Option<String>,
    pub queue: Option<String>,
    pub retry: Option<RetryPolicy>,
    pub timeout: Option<Duration>,
    pub group: Option<Group>,
    pub on_failure: Option<Box<JobRequest>>,
}

impl Settings {
    pub(crate) fn of(job: &impl Job) -> Self {
        Self {
            key: job.idempotency_key(),
            queue: Some(job.queue().to_owned()),
            retry: Some(job.retry_policy()),
            timeout: Some(job.timeout()),
            group: job.group(),
            on_failure: job.on_failure().map(Box::new),
        }
    }
}

impl JobRequest {
    /// A request for `job`, with the settings that its type gives.
    pub fn new<J: Job>(job: J) -> Self {
        Self::lazy(move || {
            let payload = limits::to_json("payload", &job)?;
            // A NaN, say, is written as `null`: better refused now than undecodable for a day.
            serde_json::from_str::<J>(&payload).map_err(Error::json("payload"))?;
            Ok(Encoded {
                kind: J::KIND.to_owned(),
                payload,
                settings: Settings::of(&job),
            })
        })
    }

    /// A request for a job whose type is not at hand, with the default settings.
    pub fn from_json(kind: impl Into<String>, payload: impl Into<String>) -> Self {
        let (kind, payload) = (kind.into(), payload.into());
        Self::lazy(move || {
            limits::check_size("payload", &payload)?;
            serde_json::from_str::<&RawValue>(&payload).map_err(Error::json("payload"))?;
            Ok(Encoded {
                kind,
                payload,
                settings: Settings::default(),
            })
        })
    }

    /// A request whose payload is kept as it came, even if it is not JSON.
    pub(crate) fn verbatim(kind: String, payload: String, settings: Settings) -> Self {
        Self::lazy(move || {
            Ok(Encoded {
                kind,
                payload,
                settings,
            })
        })
    }

    fn lazy(encode: impl FnOnce() -> Result<Encoded, Error> + Send + 'static) -> Self {
        Self {
            encode: Box::new(encode),
            settings: Settings::default(),
            delay: Duration::ZERO,
            at: None,
            or_existing: false,
        }
    }

    /// Starts the job no sooner than `delay` from the enqueue, by the ledger's clock.
    pub fn delay(mut self, delay: Duration) -> Self {
        self.delay = delay;
        self
    }

    /// Starts the job no sooner than `time`, by the ledger's clock.
    pub fn at(mut self, time: SystemTime) -> Self {
        self.at = Some(time);
        self
    }

    /// Overrides [`Job::idempotency_key`].
    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.settings.key = Some(key.into());
        self
    }

    /// Where the key belongs to a job with another payload, answers with that job, not a conflict.
    pub fn or_existing(mut self) -> Self {
        self.or_existing = true;
        self
    }

    /// Overrides [`Job::queue`].
    pub fn queue(mut self, queue: impl Into<String>) -> Self {
        self.settings.queue = Some(queue.into());
        self
    }

    /// Overrides [`Job::retry_policy`].
    pub fn retry_policy(mut self, policy: RetryPolicy) -> Self {
        self.settings.retry = Some(policy);
        self
    }

    /// Overrides [`Job::timeout`].
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = Some(timeout);
        self
    }

    /// Overrides [`Job::group`].
    pub fn group(mut self, group: Group) -> Self {
        self.settings.group = Some(group);
        self
    }

    /// Overrides [`Job::on_failure`].
    pub fn on_failure(mut self, job: impl Into<JobRequest>) -> Self {
        self.settings.on_failure = Some(Box::new(job.into()));
        self
    }

    /// Checks the request, and gives it an id and the current trace.
    #[doc(hidden)]
    pub fn prepare(self) -> Result<NewJob, Error> {
        let job = self.template(0)?;
        Ok(NewJob {
            id: Some(JobId::generate()),
            trace: crate::trace::current(),
            ..job
        })
    }

    /// Checks the request, and leaves the ledger to give an id to each job made from it.
    pub(crate) fn template(self, depth: usize) -> Result<NewJob, Error> {
        if depth > MAX_FAILURE_CHAIN {
            let problem =
                format!("a chain of more than {MAX_FAILURE_CHAIN}; let the last name none");
            return Err(Error::invalid("on_failure", problem));
        }
        let Encoded {
            kind,
            payload,
            settings: own,
        } = (self.encode)()?;
        let asked = self.settings;
        let key = asked.key.or(own.key);
        let queue = asked
            .queue
            .or(own.queue)
            .unwrap_or_else(|| DEFAULT_QUEUE.to_owned());
        let retry = asked.retry.or(own.retry).unwrap_or_default();
        let timeout = asked.timeout.or(own.timeout).unwrap_or(DEFAULT_TIMEOUT);
        let group = asked.group.or(own.group);
        let on_failure = asked.on_failure.or(own.on_failure);
        let at = self
            .at
            .and_then(|time| time.duration_since(UNIX_EPOCH).ok());

        limits::check_name("kind", &kind)?;
        limits::check_name("queue", &queue)?;
        key.as_deref()
            .map_or(Ok(()), |key| limits::check_key("key", key))?;
        group.as_ref().map_or(Ok(()), check_group)?;
        retry.check()?;
        limits::check_delay("delay", self.delay.max(at.unwrap_or_default()))?;
        limits::check_delay("timeout", timeout)?;
        if timeout.is_zero() {
            return Err(Error::invalid(
                "timeout",
                "zero would stop every attempt; allow some time",
            ));
        }

        Ok(NewJob {
            fingerprint: key.is_some().then(|| fingerprint(&payload)),
            or_existing: self.or_existing.then_some(true),
            delay_ms: (!self.delay.is_zero()).then(|| millis(self.delay)),
            at_ms: at.map(millis),
            max_attempts: retry.attempts,
            first_backoff_ms: millis(retry.first),
            longest_backoff_ms: millis(retry.longest),
            timeout_ms: millis(timeout),
            group_limit: group.as_ref().map(|group| group.limit),
            group_name: group.map(|group| group.name),
            on_failure: on_failure
                .map(|job| job.template(depth + 1))
                .transpose()?
                .map(Box::new),
            queue,
            kind,
            key,
            payload,
            ..NewJob::default()
        })
    }
}

fn check_group(group: &Group) -> Result<(), Error> {
    if !(1..=MAX_COUNT).contains(&group.limit) {
        let problem = format!("{}; use 1 to {MAX_COUNT}", group.limit);
        return Err(Error::invalid("group limit", problem));
    }
    limits::check_key("group name", &group.name)
}

impl<J: Job> From<J> for JobRequest {
    fn from(job: J) -> Self {
        Self::new(job)
    }
}

impl fmt::Debug for JobRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JobRequest").finish_non_exhaustive()
    }
}
