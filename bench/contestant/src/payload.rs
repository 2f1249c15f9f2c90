//! What a job carries.

use std::{borrow::Cow, sync::OnceLock};

use serde::{Deserialize, Serialize};

use crate::handle;

/// The items of the process's [`Spec`](crate::Spec).
pub(crate) static ITEMS: OnceLock<Vec<Item>> = OnceLock::new();

/// A job's payload.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Payload {
    /// The job's number.
    pub n: u32,
    /// Borrowed by a producer, so that making payloads is not part of its time.
    #[serde(default, skip_serializing_if = "<[Item]>::is_empty")]
    items: Cow<'static, [Item]>,
}

/// One record of a large payload.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    /// 32 hexadecimal digits.
    pub id: String,
    /// An amount.
    pub cents: u32,
    /// Some words.
    pub note: String,
}

impl Payload {
    /// The payload of job `n`.
    pub fn new(n: u32) -> Self {
        let items = Cow::Borrowed(items());
        Self { n, items }
    }

    /// Does the job's work.
    pub async fn handle(&self) {
        if self.items.len() != items().len() {
            // A queue would catch a panic, and try again until the trial's time is up.
            eprintln!("job {} has {} items", self.n, self.items.len());
            std::process::exit(1);
        }
        handle(self.n).await;
    }
}

fn items() -> &'static [Item] {
    ITEMS.get().map_or(&[], Vec::as_slice)
}
