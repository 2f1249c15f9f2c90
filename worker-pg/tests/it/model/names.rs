//! What a sequence's jobs, queues, keys and limits are called in the ledger.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context as _, Result};
use worker_core::{Debounce, Group, JobId, JobRequest, RetryPolicy};

use super::ops::*;

pub const OLD_KIND: &str = "old";

/// An `on_failure` job's number is its parent's, plus a multiple of this.
const ON_FAILURE: u32 = 1000;

/// No two sequences share a name.
#[derive(Default)]
pub struct Names {
    sequence: u32,
    jobs: BTreeMap<JobId, Job>,
    ids: BTreeMap<Job, JobId>,
}

pub fn duration(minutes: Minutes) -> Duration {
    Duration::from_secs(u64::from(minutes) * 60)
}

impl Names {
    pub fn of_next_sequence(&self) -> Self {
        Self {
            sequence: self.sequence + 1,
            ..Self::default()
        }
    }

    pub fn add(&mut self, id: JobId, job: Job) {
        self.jobs.insert(id, job);
        self.ids.insert(job, id);
    }

    /// Numbers a job that the ledger has made by itself.
    pub fn add_unasked(&mut self, id: JobId, parent: Option<Job>) -> Job {
        let mut job = Job(parent.map_or(0, |parent| parent.0) + ON_FAILURE);
        while self.ids.contains_key(&job) {
            job.0 += ON_FAILURE;
        }
        self.add(id, job);
        job
    }

    pub fn id(&self, job: Job) -> JobId {
        self.ids[&job]
    }

    pub fn job(&self, id: JobId) -> Result<Job> {
        let job = self.jobs.get(&id).copied();
        job.context("the ledger named a job that its view has never shown")
    }

    pub fn queue(&self, queue: Queue) -> String {
        format!("{queue:?}-{}", self.sequence)
    }

    pub fn limit(&self, limit: Limit) -> String {
        format!("{limit:?}-{}", self.sequence)
    }

    pub fn request(&self, request: &Request) -> JobRequest {
        let kind = if request.has(Opt::NewKind) {
            "new"
        } else {
            OLD_KIND
        };
        let plain =
            JobRequest::from_json(kind, request.payload()).queue(self.queue(request.queue()));
        (request.options.iter()).fold(plain, |job, option| match *option {
            Opt::OnBroker | Opt::NewKind | Opt::OtherPayload => job,
            Opt::Key(key) => job.key(format!("{key}-{}", self.sequence)),
            Opt::OrExisting => job.or_existing(),
            Opt::Delay(delay) => job.delay(duration(delay)),
            Opt::Priority(priority) => job.priority(priority),
            Opt::Limit(limit, key) => job.limit(self.limit(limit)).limit_key(key.to_string()),
            Opt::Group(limit) => job.group(Group::new(limit.to_string(), limit)),
            Opt::Debounce(key) => {
                let debounce = Debounce::new(key.to_string(), duration(DEBOUNCE_QUIET));
                job.debounce(debounce.max_wait(duration(DEBOUNCE_MAX_WAIT)))
            }
            Opt::After(other) => job.after([self.id(other)]),
            Opt::HoweverTheyEnd => job.however_they_end(),
            Opt::StartWithin(time) => job.start_within(duration(time)),
            Opt::Attempts(attempts) => job.retry_policy(RetryPolicy::attempts(attempts)),
            Opt::OnFailure => job.on_failure(
                JobRequest::from_json(OLD_KIND, "null").queue(self.queue(Queue::Ledger)),
            ),
        })
    }
}

impl From<Limit> for worker_core::Limit {
    fn from(limit: Limit) -> Self {
        let ([all, each], mut rule) = (limit.caps(), Self::new());
        if let Some(most) = all.at_once {
            rule = rule.at_once(most);
        }
        if let Some(most) = each.at_once {
            rule = rule.per_key_at_once(most);
        }
        if let Some((burst, every)) = all.rate {
            rule = rule.rate(1, duration(every)).burst(burst);
        }
        if let Some((burst, every)) = each.rate {
            rule = rule.per_key_rate(1, duration(every)).per_key_burst(burst);
        }
        rule
    }
}
