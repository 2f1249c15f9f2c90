//! The form in which a job's options are stored.

use std::time::Duration;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};

use crate::duration::millis;
use crate::meta::Meta;
use crate::{Debounce, Group, RetryPolicy};

pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60 * 60);

/// The options that a worker reads back as it claims a job.
#[derive(Deserialize)]
#[serde(default)]
pub struct StoredOptions {
    pub version: u32,
    pub max_attempts: u32,
    at_most_once: bool,
    pub(super) first_backoff_ms: u64,
    pub(super) longest_backoff_ms: u64,
    pub timeout_ms: u64,
    pub limit_name: Option<IgnoredAny>,
    pub trace: Option<String>,
    pub raw_body: Option<bool>,
    /// When its schedule's tick was due, in microseconds since 1970.
    pub tick_at: Option<i64>,
    pub life: u32,
    pub meta: Meta,
    pub given: Option<IgnoredAny>,
}

impl Default for StoredOptions {
    fn default() -> Self {
        let retry = RetryPolicy::default();
        Self {
            version: 1,
            max_attempts: retry.attempts,
            at_most_once: false,
            first_backoff_ms: retry.first.as_millis() as u64,
            longest_backoff_ms: retry.longest.as_millis() as u64,
            timeout_ms: DEFAULT_TIMEOUT.as_millis() as u64,
            limit_name: None,
            trace: None,
            raw_body: None,
            tick_at: None,
            life: 0,
            meta: Meta::new(),
            given: None,
        }
    }
}

impl StoredOptions {
    pub fn retry(&self) -> RetryPolicy {
        RetryPolicy {
            attempts: self.max_attempts,
            at_most_once: self.at_most_once,
            first: Duration::from_millis(self.first_backoff_ms),
            longest: Duration::from_millis(self.longest_backoff_ms),
        }
    }
}

// These keep the stored form out of the public types.

#[derive(Serialize)]
#[serde(remote = "RetryPolicy")]
pub(super) struct StoredRetryPolicy {
    #[serde(rename = "max_attempts", skip_serializing_if = "is_default_attempts")]
    attempts: u32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    at_most_once: bool,
    #[serde(rename = "first_backoff_ms", serialize_with = "in_millis")]
    #[serde(skip_serializing_if = "is_default_first")]
    first: Duration,
    #[serde(rename = "longest_backoff_ms", serialize_with = "in_millis")]
    #[serde(skip_serializing_if = "is_default_longest")]
    longest: Duration,
}

pub(super) fn stored_group<S: Serializer>(group: &Option<Group>, to: S) -> Result<S::Ok, S::Error> {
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

pub(super) fn stored_debounce<S: Serializer>(
    debounce: &Option<Debounce>,
    to: S,
) -> Result<S::Ok, S::Error> {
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

pub(super) fn is_default(priority: &i32) -> bool {
    *priority == 0
}

pub(super) fn is_default_attempts(attempts: &u32) -> bool {
    *attempts == RetryPolicy::default().attempts
}

pub(super) fn is_default_first(backoff: &Duration) -> bool {
    *backoff == RetryPolicy::default().first
}

pub(super) fn is_default_longest(backoff: &Duration) -> bool {
    *backoff == RetryPolicy::default().longest
}

pub(super) fn is_default_timeout(timeout: &Duration) -> bool {
    *timeout == DEFAULT_TIMEOUT
}

pub(super) fn in_millis<S: Serializer>(duration: &Duration, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_i64(millis(*duration))
}

pub(super) fn is_first(version: &u32) -> bool {
    *version == 1
}
