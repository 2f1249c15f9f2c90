//! Whether the ledger and the brokers are answering.

use std::fmt::Display;
use std::sync::Mutex;

use crate::lock;

/// Whether the last call of one sort worked. An outage is logged as it begins and ends.
pub(super) struct Health {
    subject: String,
    error: Mutex<Option<String>>,
}

impl Health {
    pub fn new(subject: String) -> Self {
        Self {
            subject,
            error: Mutex::new(None),
        }
    }

    pub fn worked(&self) {
        if lock(&self.error).take().is_some() {
            tracing::info!("no longer true: {}", self.subject);
        }
    }

    pub fn failed(&self, error: impl Display) {
        let error = error.to_string();
        if lock(&self.error).replace(error.clone()).is_none() {
            tracing::error!(error, "{}", self.subject);
        }
    }

    pub fn is_good(&self) -> bool {
        lock(&self.error).is_none()
    }

    pub fn problem(&self) -> Option<String> {
        lock(&self.error)
            .as_ref()
            .map(|error| format!("{}: {error}", self.subject))
    }
}
