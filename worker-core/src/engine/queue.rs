//! One queue's state, shared by the stages that serve it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tokio::sync::{Notify, mpsc};

use super::meters::Meters;
use super::pace::Health;
use super::slots::Slots;
use crate::broker::Broker;
use crate::{Error, Source};

/// Past this many pending deletes the broker is down, and more would only use up memory.
const MAX_PENDING_DELETES: usize = 50_000;

pub(super) struct Queue {
    pub name: String,
    pub broker: Option<Arc<dyn Broker>>,
    pub slots: Arc<Slots>,
    /// The ledger may have due jobs, to take or to relay.
    pub due: Notify,
    /// A flag below, or the ledger's health, has changed.
    pub changed: Notify,
    pub paused: Flag,
    /// Crashed workers' jobs wait in the ledger.
    pub orphans: Flag,
    /// Some waiting jobs depend on a message, which could be lost.
    pub awaits_messages: Flag,
    pub receiving: Health,
    pub sending: Health,
    pub meters: Meters,
    deletes: mpsc::Sender<String>,
}

impl Queue {
    /// Returns the queue, and the receipts that are passed to [`Self::delete`].
    pub async fn open(
        name: String,
        source: Source,
        slots: usize,
    ) -> Result<(Self, mpsc::Receiver<String>), Error> {
        let broker = match source.0 {
            Some(broker) => Some(
                broker
                    .open()
                    .await
                    .map_err(|error| Error::broker(&name, error))?,
            ),
            None => None,
        };
        let (deletes, to_delete) = mpsc::channel(MAX_PENDING_DELETES);
        let queue = Self {
            broker,
            slots: Slots::new(slots),
            due: Notify::new(),
            changed: Notify::new(),
            paused: Flag::default(),
            orphans: Flag::default(),
            awaits_messages: Flag::default(),
            receiving: Health::new(format!("queue {name} cannot receive")),
            sending: Health::new(format!("queue {name} cannot send")),
            meters: Meters::new(&name),
            deletes,
            name,
        };
        Ok((queue, to_delete))
    }

    /// Deletes a message soon. If that fails it comes back, and the ledger has it deleted again.
    pub fn delete(&self, receipt: String) {
        let _ = self.deletes.try_send(receipt);
    }
}

/// A hint: whatever acts on it asks the ledger again.
#[derive(Default)]
pub(super) struct Flag(AtomicBool);

impl Flag {
    pub fn get(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn set(&self, value: bool) {
        self.0.store(value, Relaxed);
    }
}
