//! How many jobs of a queue this worker may have. A slot is taken before a job is claimed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use crate::engine::queue::Queue;

/// Unlike a semaphore it gives "as many as there are", and lets a poll count on free slots without
/// taking them, so that an orphan need not wait for the poll to end.
pub(in crate::engine) struct Slots {
    pub(super) total: usize,
    free: AtomicUsize,
    queue: Arc<Queue>,
}

/// Some slots, given back when it is dropped.
pub(super) struct Permit {
    slots: Arc<Slots>,
    count: usize,
}

impl Slots {
    pub(super) fn new(total: usize, queue: Arc<Queue>) -> Arc<Self> {
        Arc::new(Self {
            total,
            free: AtomicUsize::new(total),
            queue,
        })
    }

    pub fn free(&self) -> usize {
        self.free.load(SeqCst)
    }

    pub fn update_gauges(&self) {
        let busy = self.total - self.free();
        self.queue.meters.show_slots(self.total, busy);
    }

    /// Takes as many as are free, up to `most`.
    pub(super) fn take(self: &Arc<Self>, most: usize) -> Permit {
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
            self.slots.queue.changed.wake();
        }
    }
}
