//! What the parts tell one another about each queue.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tokio::sync::mpsc;

use super::health::Health;
use super::meters::Meters;
use super::unknown::Unknown;
use super::wake::Wake;
use crate::broker::Broker;
use crate::{Error, Source};

/// Past this many pending deletes the broker is down, and more would only use up memory.
const MAX_PENDING_DELETES: usize = 50_000;

pub(super) struct Queue {
    pub name: String,
    pub broker: Option<Arc<dyn Broker>>,
    /// The ledger may have due jobs: for the outbox to send, or with no broker, for intake to claim.
    pub due: Wake,
    /// For intake: a slot is free, or a hint below or the ledger's health has changed.
    pub changed: Wake,
    /// For the outbox: a test wants it to look for lost messages.
    pub audit_now: Wake,
    pub paused: Hint,
    /// A notification has woken this process alone, so no other knows of the new jobs.
    pub picked: Hint,
    /// Jobs that get no message wait in the ledger: crashed workers', or those with a priority or a limit.
    pub orphans: Hint,
    /// Some of those may be suspects that this process now has room for.
    pub suspects: Hint,
    /// Some waiting jobs depend on a message, which could be lost.
    pub awaits_messages: Hint,
    /// For upkeep: waiting jobs may be able to go on, and no claim has come by to see to it.
    pub overdue: Hint,
    pub unknown: Unknown,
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
            due: Wake::default(),
            changed: Wake::default(),
            audit_now: Wake::default(),
            paused: Hint::default(),
            picked: Hint::default(),
            orphans: Hint::default(),
            suspects: Hint::default(),
            awaits_messages: Hint::default(),
            overdue: Hint::default(),
            unknown: Unknown::default(),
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

/// All of an engine's queues.
#[derive(Clone)]
pub(super) struct Queues(Arc<[Arc<Queue>]>);

impl Queues {
    pub fn new(queues: Vec<Arc<Queue>>) -> Self {
        Self(queues.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Queue>> {
        self.0.iter()
    }

    pub fn names(&self) -> Vec<String> {
        self.iter().map(|queue| queue.name.clone()).collect()
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Queue>> {
        self.iter().find(|queue| queue.name == name)
    }

    /// Has every queue look for due jobs now.
    pub fn wake(&self) {
        self.iter().for_each(|queue| queue.due.wake());
    }

    pub fn wake_named(&self, name: &str) {
        if let Some(queue) = self.named(name) {
            queue.due.wake();
        }
    }

    /// Sets a hint in every queue, and has its intake act on it now.
    pub fn hint(&self, hint: fn(&Queue) -> &Hint) {
        for queue in self.iter() {
            hint(queue).set(true);
            queue.changed.wake();
            queue.due.wake();
        }
    }
}

/// What the ledger last said. It may be stale, so it only decides when to ask the ledger.
#[derive(Default)]
pub(super) struct Hint(AtomicBool);

impl Hint {
    pub fn get(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn take(&self) -> bool {
        self.0.swap(false, Relaxed)
    }

    pub fn set(&self, value: bool) {
        self.0.store(value, Relaxed);
    }
}
