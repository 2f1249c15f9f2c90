//! How many jobs of a queue this worker may hold. A slot is taken before a job is claimed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use tokio::sync::Notify;

use super::suspects::Turn;

/// Unlike a semaphore it gives "as many as there are", and lets a poll wait for room without
/// holding it, so that an orphan need not wait for the poll to end.
pub(super) struct Slots {
    pub total: usize,
    free: AtomicUsize,
    /// For the queue's one intake stage.
    pub freed: Notify,
}

/// Some slots, given back when it is dropped.
pub(super) struct Permit {
    slots: Arc<Slots>,
    count: usize,
}

/// What one job occupies until its outcome is stored and all its code has returned.
pub(crate) struct Slot {
    // Dropped first, so that whoever the permit wakes finds the turn free.
    pub(super) _suspect: Option<Turn>,
    pub(super) _permit: Permit,
}

impl Slots {
    pub fn new(total: usize) -> Arc<Self> {
        Arc::new(Self {
            total,
            free: AtomicUsize::new(total),
            freed: Notify::new(),
        })
    }

    pub fn free(&self) -> usize {
        self.free.load(SeqCst)
    }

    /// Takes as many as are free, up to `most`.
    pub fn take(self: &Arc<Self>, most: usize) -> Permit {
        let before = self
            .free
            .fetch_update(SeqCst, SeqCst, |free| Some(free.saturating_sub(most)));
        Permit {
            slots: Arc::clone(self),
            count: before.unwrap_or_default().min(most),
        }
    }
}

impl Permit {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn split_one(&mut self) -> Option<Self> {
        self.count = self.count.checked_sub(1)?;
        Some(Self {
            slots: Arc::clone(&self.slots),
            count: 1,
        })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        if self.count > 0 {
            self.slots.free.fetch_add(self.count, SeqCst);
            self.slots.freed.notify_one();
        }
    }
}
