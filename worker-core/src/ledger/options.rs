//! A job's options, as one value from the builder to the ledger.

use std::time::Duration;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use super::{NewJob, millis};
use crate::job::DEFAULT_TIMEOUT;
use crate::limits::{self, MAX_AFTER, MAX_PRIORITY, MAX_TAGS};
use crate::{DEFAULT_QUEUE, Debounce, Error, Group, Job, JobId, RetryPolicy};

/// All of a job but its id, payload and key, and so what the jobs of a batch often have in common.
///
/// The ledger stores its JSON, which leaves out the defaults. So a field may be added but never
/// renamed, and no default may change.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Options {
    pub kind: String,
    #[serde(skip_serializing_if = "is_first")]
    pub version: u32,
    /// The kind's other names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<&'static str>,
    pub queue: String,
    #[serde(flatten, with = "StoredRetryPolicy")]
    pub retry: RetryPolicy,
    #[serde(rename = "timeout_ms", serialize_with = "in_millis")]
    #[serde(skip_serializing_if = "is_default_timeout")]
    pub timeout: Duration,
    #[serde(flatten, serialize_with = "stored_group")]
    pub group: Option<Group>,
    #[serde(skip_serializing_if = "is_default")]
    pub priority: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit_key: Option<String>,
    #[serde(flatten, serialize_with = "stored_debounce")]
    pub debounce: Option<Debounce>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_within_ms: Option<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<JobId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_failure: Option<Box<NewJob>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<String>,
    /// Set for another producer's job, whose message is already in the broker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message_body: Option<String>,
    /// Set with `message_body`: whether the payload may be plain text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raw_body: Option<bool>,

    // The rest are not stored: they tell `enqueue` what to do.
    #[serde(rename = "delay_ms", serialize_with = "in_millis")]
    #[serde(skip_serializing_if = "Duration::is_zero")]
    pub delay: Duration,
    /// The earliest start, counted from 1970.
    #[serde(rename = "at_ms", serialize_with = "in_millis")]
    #[serde(skip_serializing_if = "Duration::is_zero")]
    pub at: Duration,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub or_existing: bool,
    /// It runs however the jobs in `after` end.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub after_any_end: bool,
    /// Stores the job as failed, for this reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
}

impl Options {
    /// The defaults, for a job whose type is not at hand.
    pub(crate) fn for_kind(kind: String) -> Self {
        Self {
            kind,
            version: 1,
            queue: DEFAULT_QUEUE.to_owned(),
            timeout: DEFAULT_TIMEOUT,
            ..Self::default()
        }
    }

    pub(crate) fn of<J: Job>(job: &J) -> Self {
        Self {
            kind: J::KIND.to_owned(),
            version: J::VERSION,
            aliases: J::ALIASES.to_vec(),
            queue: job.queue().to_owned(),
            retry: job.retry_policy(),
            timeout: job.timeout(),
            group: job.group(),
            priority: job.priority(),
            limit_name: job.limit().map(Into::into),
            limit_key: job.limit_key(),
            debounce: job.debounce(),
            start_within_ms: job.start_within().map(millis),
            tags: job.tags(),
            ..Self::default()
        }
    }

    pub fn debounce_key(&self) -> Option<&str> {
        self.debounce.as_ref().map(|debounce| debounce.key.as_str())
    }

    /// What the ledger stores of them, if the job waits for nothing but a delay and has no rows but its own.
    pub fn if_plain(&self) -> Option<Map<String, Value>> {
        const PLAIN: [&str; 8] = [
            "version",
            "aliases",
            "max_attempts",
            "first_backoff_ms",
            "longest_backoff_ms",
            "timeout_ms",
            "priority",
            "trace",
        ];
        // First, since these can be large.
        if self.on_failure.is_some() || self.message_body.is_some() {
            return None;
        }
        let Ok(Value::Object(mut stored)) = serde_json::to_value(self) else {
            return None;
        };
        stored.retain(|name, _| !matches!(name.as_str(), "kind" | "queue" | "delay_ms"));
        let is_plain = stored.keys().all(|name| PLAIN.contains(&name.as_str()));
        is_plain.then_some(stored)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_kind(&self.kind, self.version, &self.aliases)?;
        limits::check_name("queue", &self.queue)?;
        if let Some(Group { name, limit }) = &self.group {
            limits::check_count("group limit", *limit)?;
            limits::check_key("group name", name)?;
        }
        self.check_flow()?;
        self.retry.check()?;
        limits::check_delay("delay", self.delay.max(self.at))?;
        if self.timeout.is_zero() {
            let problem = "zero would stop every attempt; allow some time";
            return Err(Error::invalid("timeout", problem));
        }
        for (what, count, most) in [
            ("after", self.after.len(), MAX_AFTER),
            ("tags", self.tags.len(), MAX_TAGS),
        ] {
            if count > most {
                return Err(Error::invalid(what, format!("{count}; use at most {most}")));
            }
        }
        (self.tags.iter()).try_for_each(|tag| limits::check_key("tag", tag))?;
        limits::check_delay("timeout", self.timeout)
    }

    fn check_flow(&self) -> Result<(), Error> {
        if !(-MAX_PRIORITY..=MAX_PRIORITY).contains(&self.priority) {
            let problem = format!("{}; use -{MAX_PRIORITY} to {MAX_PRIORITY}", self.priority);
            return Err(Error::invalid("priority", problem));
        }
        if let Some(name) = &self.limit_name {
            limits::check_name("limit", name)?;
        }
        if let Some(key) = &self.limit_key {
            limits::check_key("limit key", key)?;
            if self.limit_name.is_none() {
                return Err(Error::invalid("limit key", "the job names no limit"));
            }
        }
        if self.start_within_ms == Some(0) {
            let problem = "zero would expire the job at once; allow some time";
            return Err(Error::invalid("start-within", problem));
        }
        match &self.debounce {
            Some(_) if self.group.is_some() || !self.after.is_empty() => {
                let problem = "a debounced job cannot be in a group, or run after other jobs";
                Err(Error::invalid("debounce", problem))
            }
            Some(debounce) => debounce.check(),
            None => Ok(()),
        }
    }
}

pub(crate) fn check_kind(kind: &str, version: u32, aliases: &[&str]) -> Result<(), Error> {
    const MAX_VERSION: u32 = 999_999_999;
    limits::check_name("kind", kind)?;
    if !(1..=MAX_VERSION).contains(&version) {
        let problem = format!("{version}; use 1 to {MAX_VERSION}");
        return Err(Error::invalid("version", problem));
    }
    (aliases.iter()).try_for_each(|alias| limits::check_name("alias", alias))
}

/// The options that a worker reads back as it claims a job.
#[derive(Deserialize)]
#[serde(default)]
pub struct StoredOptions {
    pub version: u32,
    pub max_attempts: u32,
    first_backoff_ms: u64,
    longest_backoff_ms: u64,
    pub timeout_ms: u64,
    pub limit_name: Option<IgnoredAny>,
    pub trace: Option<String>,
    pub raw_body: Option<bool>,
    /// When its schedule's tick was due, in microseconds since 1970.
    pub tick_at: Option<i64>,
    pub life: u32,
}

impl Default for StoredOptions {
    fn default() -> Self {
        let retry = RetryPolicy::default();
        Self {
            version: 1,
            max_attempts: retry.attempts,
            first_backoff_ms: retry.first.as_millis() as u64,
            longest_backoff_ms: retry.longest.as_millis() as u64,
            timeout_ms: DEFAULT_TIMEOUT.as_millis() as u64,
            limit_name: None,
            trace: None,
            raw_body: None,
            tick_at: None,
            life: 0,
        }
    }
}

impl StoredOptions {
    pub fn retry(&self) -> RetryPolicy {
        RetryPolicy::attempts(self.max_attempts).backoff(
            Duration::from_millis(self.first_backoff_ms),
            Duration::from_millis(self.longest_backoff_ms),
        )
    }
}

// These keep the stored form out of the public types.

#[derive(Serialize)]
#[serde(remote = "RetryPolicy")]
struct StoredRetryPolicy {
    #[serde(rename = "max_attempts", skip_serializing_if = "is_default_attempts")]
    attempts: u32,
    #[serde(rename = "first_backoff_ms", serialize_with = "in_millis")]
    #[serde(skip_serializing_if = "is_default_first")]
    first: Duration,
    #[serde(rename = "longest_backoff_ms", serialize_with = "in_millis")]
    #[serde(skip_serializing_if = "is_default_longest")]
    longest: Duration,
}

fn stored_group<S: Serializer>(group: &Option<Group>, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Stored<'a> {
        group_name: &'a str,
        group_limit: u32,
    }
    let stored = group.as_ref().map(|group| Stored {
        group_name: &group.name,
        group_limit: group.limit,
    });
    stored.serialize(to)
}

fn stored_debounce<S: Serializer>(debounce: &Option<Debounce>, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Stored<'a> {
        debounce: &'a str,
        quiet_ms: i64,
        max_wait_ms: Option<i64>,
    }
    let stored = debounce.as_ref().map(|debounce| Stored {
        debounce: &debounce.key,
        quiet_ms: millis(debounce.quiet),
        max_wait_ms: debounce.max_wait.map(millis),
    });
    stored.serialize(to)
}

fn is_default(priority: &i32) -> bool {
    *priority == 0
}

fn is_default_attempts(attempts: &u32) -> bool {
    *attempts == RetryPolicy::default().attempts
}

fn is_default_first(backoff: &Duration) -> bool {
    *backoff == RetryPolicy::default().first
}

fn is_default_longest(backoff: &Duration) -> bool {
    *backoff == RetryPolicy::default().longest
}

fn is_default_timeout(timeout: &Duration) -> bool {
    *timeout == DEFAULT_TIMEOUT
}

fn in_millis<S: Serializer>(duration: &Duration, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_i64(millis(*duration))
}

fn is_first(version: &u32) -> bool {
    *version == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_that_stored_jobs_rely_on_have_not_changed() {
        let stored = StoredOptions::default();
        let backoffs = (stored.first_backoff_ms, stored.longest_backoff_ms);
        assert_eq!(
            (stored.max_attempts, backoffs, stored.timeout_ms),
            (10, (2_000, 3_600_000), 3_600_000)
        );
        assert_eq!(Options::for_kind("k".into()).if_plain(), Some(Map::new()));
    }
}
