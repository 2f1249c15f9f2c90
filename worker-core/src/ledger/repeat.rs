//! Tells a repeat from a conflict by the job's type, where the ledger found two different payloads.

use std::panic::catch_unwind;

use super::NewJob;
use crate::Job;
use crate::fingerprint::is_same_written;
use crate::registry::decode;

/// The payload of the job that has a key.
#[derive(Debug)]
pub struct StoredPayload {
    pub payload: String,
    pub raw_body: bool,
    pub version: u32,
}

/// A job's type, as far as comparing its payloads needs it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PayloadType {
    version: u32,
    /// Reads a payload, given whether it may be plain text, and writes it again.
    rewrite: fn(&str, bool) -> Option<String>,
}

impl PayloadType {
    pub fn of<J: Job>() -> Self {
        Self {
            version: J::VERSION,
            rewrite: |payload, raw| serde_json::to_string(&decode::<J>(payload, raw).ok()?).ok(),
        }
    }
}

// Always equal: the type is not stored, so it must not make two jobs differ.
impl PartialEq for PayloadType {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl NewJob {
    /// Whether [`Self::repeats`] can ever say yes.
    pub fn is_typed(&self) -> bool {
        self.payload_type.is_some()
    }

    /// Whether the two payloads are equal as this job's type. It runs the user's code.
    pub fn repeats(&self, stored: &StoredPayload) -> bool {
        // An older type drops the fields that a newer version added, so it would find two different jobs equal.
        let newest = stored.version.max(self.options.version);
        let Some(PayloadType { rewrite, .. }) = self.payload_type.filter(|it| it.version >= newest)
        else {
            return false;
        };
        let ours = (self.payload.as_str(), self.options.raw_body == Some(true));
        let compare = || {
            let theirs = rewrite(&stored.payload, stored.raw_body)?;
            Some(is_same_written(&rewrite(ours.0, ours.1)?, &theirs))
        };
        matches!(catch_unwind(compare), Ok(Some(true)))
    }
}
