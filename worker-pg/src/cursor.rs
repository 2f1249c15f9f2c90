//! Where in each queue to look for due jobs.
//!
//! Claimed jobs leave dead entries at the head of the index until vacuum removes them, which an open
//! snapshot can put off for ever. So a scan starts near where the last one ended, and only now and
//! then from the head, for jobs that committed late or were handed back.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::lock;

const FROM_HEAD_EVERY: Duration = Duration::from_millis(250);
/// Once a queue is drained, how far back to look for enqueues that had not yet committed.
const OVERLAP_SECONDS: f64 = 0.1;

#[derive(Default)]
pub(crate) struct Cursors(Mutex<HashMap<String, Cursor>>);

struct Cursor {
    /// A due time, in seconds of the ledger's clock.
    at: f64,
    left_head: Instant,
}

impl Cursors {
    /// Where to start, or `None` for the head.
    pub fn start(&self, queue: &str) -> Option<f64> {
        let mut cursors = lock(&self.0);
        cursors.retain(|_, cursor| cursor.left_head.elapsed() < FROM_HEAD_EVERY);
        cursors.get(queue).map(|cursor| cursor.at)
    }

    /// Notes a scan from `start` that found jobs due up to `last`, and `all` that it asked for.
    pub fn advance(&self, queue: &str, start: Option<f64>, last: Option<f64>, all: bool) {
        let Some(last) = last else { return };
        // Less a microsecond or two that the float may have gained.
        let at = last - if all { 2e-6 } else { OVERLAP_SECONDS };
        let mut cursors = lock(&self.0);
        match (start, cursors.get_mut(queue)) {
            (None, _) => drop(cursors.insert(
                queue.to_owned(),
                Cursor {
                    at,
                    left_head: Instant::now(),
                },
            )),
            (Some(_), Some(cursor)) => cursor.at = at,
            (Some(_), None) => {}
        }
    }

    /// Has the next scans start from the head.
    pub fn rewind(&self) {
        lock(&self.0).clear();
    }
}
