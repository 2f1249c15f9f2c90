//! One job, as a file gives it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use worker_core::ledger::NewJob;
use worker_core::{Error, parse_duration};

use crate::enqueue::{Flow, Settings};

/// A misspelt `key` is refused, for without it the job could run twice.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fields<'a> {
    kind: String,
    #[serde(borrow)]
    payload: &'a RawValue,
    key: Option<String>,
    queue: Option<String>,
    job_version: Option<u32>,
    priority: Option<i32>,
    limit: Option<String>,
    limit_key: Option<String>,
    also_limits: Option<Vec<(String, String)>>,
    tenant: Option<String>,
    frees_key: Option<bool>,
    meta: Option<BTreeMap<String, String>>,
    debounce: Option<String>,
    quiet: Option<String>,
    max_wait: Option<String>,
    start_within: Option<String>,
    after: Option<Texts>,
    however_they_end: Option<bool>,
    #[serde(alias = "tag")]
    tags: Option<Texts>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or an array of strings")]
enum Texts {
    One(String),
    Many(Vec<String>),
}

fn listed(texts: Option<Texts>) -> Vec<String> {
    match texts {
        Some(Texts::One(text)) => vec![text],
        Some(Texts::Many(texts)) => texts,
        None => Vec::new(),
    }
}

impl Fields<'_> {
    pub fn job(self, settings: &Settings) -> Result<NewJob, Error> {
        let duration = |field, text: Option<String>| {
            let parsed = text.as_deref().map(parse_duration).transpose();
            parsed.map_err(|error| Error::invalid(field, error.to_string()))
        };
        let after = listed(self.after);
        let after = after.iter().flat_map(|ids| ids.split(',')).map(str::parse);
        let flow = Flow {
            priority: self.priority,
            limit: self.limit,
            limit_key: self.limit_key,
            also_limit: self.also_limits.unwrap_or_default(),
            tenant: self.tenant,
            frees_key: self.frees_key.unwrap_or_default(),
            meta: self.meta.into_iter().flatten().collect(),
            debounce: self.debounce,
            quiet: duration("quiet", self.quiet)?,
            max_wait: duration("max_wait", self.max_wait)?,
            start_within: duration("start_within", self.start_within)?,
            after: after.collect::<Result<_, _>>()?,
            however_they_end: self.however_they_end.unwrap_or_default(),
            tag: listed(self.tags),
        };
        let payload = self.payload.get();
        settings.job(
            self.kind,
            payload,
            self.key,
            self.queue,
            self.job_version,
            flow,
        )
    }
}
