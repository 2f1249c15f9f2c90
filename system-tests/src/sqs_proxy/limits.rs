//! The limits that AWS enforces and LocalStack does not.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::Action;
use super::call::{entries, items};

const MAX_BYTES: usize = 1024 * 1024;

/// An error's code and message.
pub(super) type Refusal = (&'static str, &'static str);

#[derive(Debug)]
pub(super) struct Limits {
    pub visibility_cap: Duration,
    pub passed: usize,
    /// When each receipt handle was given out.
    received: HashMap<String, Instant>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            visibility_cap: Duration::from_secs(12 * 60 * 60),
            passed: 0,
            received: HashMap::new(),
        }
    }
}

impl Limits {
    /// Checks a call as a whole.
    pub fn check_call(&mut self, request: &Value) -> Option<Refusal> {
        let entries = entries(request);
        let ids: HashSet<_> = entries.iter().map(|entry| entry["Id"].as_str()).collect();
        let bodies = entries
            .iter()
            .filter_map(|entry| entry["MessageBody"].as_str());
        let asked = request["MaxNumberOfMessages"].as_i64().unwrap_or(1);
        self.first_of([
            (
                entries.is_empty(),
                ("EmptyBatchRequest", "the batch is empty"),
            ),
            (
                entries.len() > 10,
                ("TooManyEntriesInBatchRequest", "more than 10 entries"),
            ),
            (
                ids.len() < entries.len(),
                ("BatchEntryIdsNotDistinct", "two entries share an id"),
            ),
            (
                bodies.map(str::len).sum::<usize>() > MAX_BYTES,
                ("BatchRequestTooLong", "more than 1 MiB"),
            ),
            (
                !(1..=10).contains(&asked),
                invalid("MaxNumberOfMessages is not from 1 to 10"),
            ),
            (
                seconds(request, "WaitTimeSeconds") > 20,
                invalid("WaitTimeSeconds is over 20"),
            ),
        ])
    }

    /// Checks one entry of a batch, or a call that is not a batch.
    pub fn check_entry(&mut self, entry: &Value) -> Option<Refusal> {
        let attributes: Vec<_> = entry["MessageAttributes"]
            .as_object()
            .into_iter()
            .flatten()
            .collect();
        let received = entry["ReceiptHandle"]
            .as_str()
            .and_then(|receipt| self.received.get(receipt));
        let hide_for = Duration::from_secs(seconds(entry, "VisibilityTimeout"));
        let hidden = received
            .map_or(Duration::ZERO, Instant::elapsed)
            .saturating_add(hide_for);
        self.first_of([
            (
                seconds(entry, "DelaySeconds") > 900,
                invalid("DelaySeconds is over 900"),
            ),
            (attributes.len() > 10, invalid("more than 10 attributes")),
            (
                attributes.iter().any(|(_, it)| it["StringValue"] == ""),
                invalid("an attribute is empty"),
            ),
            (
                !hide_for.is_zero() && hidden > self.visibility_cap,
                invalid("the total VisibilityTimeout for the message is beyond the limit"),
            ),
        ])
    }

    /// Follows receipt handles from their receive to their delete.
    pub fn observe(&mut self, action: Action, request: &Value, answer: &Value) {
        let receipt = |item: &Value| item["ReceiptHandle"].as_str().map(str::to_owned);
        for receipt in items(&answer["Messages"]).iter().filter_map(receipt) {
            self.received.insert(receipt, Instant::now());
        }
        if action == Action::Delete {
            for receipt in entries(request).iter().filter_map(receipt) {
                self.received.remove(&receipt);
            }
        }
    }

    fn first_of<const N: usize>(&mut self, checks: [(bool, Refusal); N]) -> Option<Refusal> {
        let refusal = checks
            .into_iter()
            .find_map(|(passed, refusal)| passed.then_some(refusal));
        self.passed += usize::from(refusal.is_some());
        refusal
    }
}

fn invalid(message: &'static str) -> Refusal {
    ("InvalidParameterValue", message)
}

fn seconds(request: &Value, field: &str) -> u64 {
    request[field].as_u64().unwrap_or(0)
}
