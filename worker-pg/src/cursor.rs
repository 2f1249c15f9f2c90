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
/// Once a scan has reached the end, how far back to look for enqueues that had not yet committed.
const OVERLAP_SECONDS: f64 = 0.1;

#[derive(Default)]
pub(crate) struct Cursors(Mutex<State>);

#[derive(Default)]
struct State {
    queues: HashMap<String, Cursor>,
    rewinds: u64,
}

struct Cursor {
    /// A due time, in seconds of the ledger's clock.
    at: f64,
    left_head: Instant,
}

pub(crate) struct Scan {
    /// Where to start, or `None` for the head.
    pub from: Option<f64>,
    rewinds: u64,
}

impl Cursors {
    pub fn start(&self, queue: &str) -> Scan {
        let mut state = lock(&self.0);
        state
            .queues
            .retain(|_, cursor| cursor.left_head.elapsed() < FROM_HEAD_EVERY);
        Scan {
            from: state.queues.get(queue).map(|cursor| cursor.at),
            rewinds: state.rewinds,
        }
    }

    /// Notes a scan that found jobs due up to `last`, and `all` that it asked for.
    pub fn advance(&self, queue: &str, scan: Scan, last: Option<f64>, all: bool) {
        let mut state = lock(&self.0);
        // A scan that was on the wire during a rewind has not seen what that was for.
        let Some(last) = last.filter(|_| scan.rewinds == state.rewinds) else {
            return;
        };
        // Less a microsecond or two that the float may have gained.
        let at = last - if all { 2e-6 } else { OVERLAP_SECONDS };
        if scan.from.is_none() {
            state.queues.insert(
                queue.to_owned(),
                Cursor {
                    at,
                    left_head: Instant::now(),
                },
            );
        } else if let Some(cursor) = state.queues.get_mut(queue) {
            cursor.at = at;
        }
    }

    /// Has the next scans start from the head.
    pub fn rewind(&self) {
        let mut state = lock(&self.0);
        state.queues.clear();
        state.rewinds += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scan_that_overlaps_a_rewind_does_not_move_past_the_jobs_handed_back() {
        let cursors = Cursors::default();
        let scan = cursors.start("q");
        cursors.rewind();
        cursors.advance("q", scan, Some(100.0), true);
        assert_eq!(cursors.start("q").from, None);
    }
}
