//! A call to SQS, as the proxy sees it.

use std::time::{Duration, Instant};

use serde_json::Value;

/// What a call does. A batch call and its single form are the same action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// `SendMessage`.
    Send,
    /// `ReceiveMessage`.
    Receive,
    /// `ChangeMessageVisibility`.
    Hide,
    /// `DeleteMessage`.
    Delete,
    /// Any other, such as `GetQueueAttributes`.
    Other,
}

impl Action {
    pub(super) fn of(target: &str) -> Self {
        match target
            .trim_start_matches("AmazonSQS.")
            .trim_end_matches("Batch")
        {
            "SendMessage" => Self::Send,
            "ReceiveMessage" => Self::Receive,
            "ChangeMessageVisibility" => Self::Hide,
            "DeleteMessage" => Self::Delete,
            _ => Self::Other,
        }
    }
}

/// One recorded call.
#[derive(Clone, Debug)]
pub struct Call {
    /// What it does.
    pub action: Action,
    /// The path of the endpoint that it came to, without its slashes.
    pub caller: String,
    /// When it arrived.
    pub at: Instant,
    /// Its body.
    pub request: Value,
    /// The body of its answer, once it has one.
    pub answer: Option<Value>,
    /// When it got that answer.
    pub answered_at: Option<Instant>,
}

impl Call {
    /// The entries of a batch call; or the request itself, for its single form.
    pub fn entries(&self) -> &[Value] {
        entries(&self.request)
    }

    /// How long SQS has kept its caller waiting, beyond the wait that it asked for.
    pub fn delay(&self) -> Duration {
        let asked = Duration::from_secs(self.request["WaitTimeSeconds"].as_u64().unwrap_or(0));
        (self.answered_at.unwrap_or_else(Instant::now) - self.at).saturating_sub(asked)
    }

    /// One of the answer's lists: `Messages`, `Successful` or `Failed`.
    pub fn answered(&self, list: &str) -> &[Value] {
        self.answer
            .as_ref()
            .map_or(&[], |answer| items(&answer[list]))
    }
}

pub(super) fn entries(request: &Value) -> &[Value] {
    request["Entries"]
        .as_array()
        .map_or(std::slice::from_ref(request), Vec::as_slice)
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
