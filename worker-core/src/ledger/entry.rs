//! Jobs on their way into the ledger.

use serde::Serialize;

use crate::{Enqueued, Error, JobId, JobRequest};

/// A checked job. Its JSON is the ledger's `new_job` type, and is stored in schedules and
/// `on_failure`, so fields may be added but never renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct NewJob {
    /// `None` in a template, from which the ledger may make many jobs.
    pub id: Option<JobId>,
    pub queue: String,
    pub kind: String,
    pub payload: String,
    pub max_attempts: u32,
    pub first_backoff_ms: i64,
    pub longest_backoff_ms: i64,
    pub timeout_ms: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub or_existing: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delay_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_limit: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_failure: Option<Box<NewJob>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<String>,
    /// Set for another producer's job, whose message is already in the broker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message_body: Option<String>,
    /// Stores the job as failed, for this reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
}

impl NewJob {
    /// The job without its id, payload and key, and so what a batch's jobs often have in common.
    pub fn settings(&self) -> Self {
        Self {
            id: None,
            payload: String::new(),
            key: None,
            fingerprint: None,
            queue: self.queue.clone(),
            kind: self.kind.clone(),
            group_name: self.group_name.clone(),
            on_failure: self.on_failure.clone(),
            trace: self.trace.clone(),
            message_body: self.message_body.clone(),
            refusal: self.refusal.clone(),
            ..*self
        }
    }
}

/// What the ledger made of a [`NewJob`], with the id of the job that now stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    New(JobId),
    Duplicate(JobId),
    Conflict(JobId),
}

/// Many requests, of which those that pass their checks go to the ledger.
pub struct Batch {
    jobs: Vec<NewJob>,
    refusals: Vec<Option<Error>>,
}

impl Batch {
    pub fn prepare(requests: impl IntoIterator<Item = impl Into<JobRequest>>) -> Self {
        let mut jobs = Vec::new();
        let prepared = requests.into_iter().map(|request| request.into().prepare());
        let refusals = prepared
            .map(|job| job.map(|job| jobs.push(job)).err())
            .collect();
        Self { jobs, refusals }
    }

    pub fn jobs(&self) -> &[NewJob] {
        &self.jobs
    }

    /// An answer for each request, given an entry for each of [`Self::jobs`].
    pub fn answers(self, entries: Vec<Entry>) -> Vec<Result<Enqueued, Error>> {
        let mut stored = entries
            .into_iter()
            .zip(self.jobs)
            .map(|(entry, job)| entry.answer(job.key));
        self.refusals
            .into_iter()
            .filter_map(|refusal| refusal.map(Err).or_else(|| stored.next()))
            .collect()
    }
}
