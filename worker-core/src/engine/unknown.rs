//! Keeps jobs that this worker cannot run, for their kind or version, from holding up those that it can.
//!
//! Once it has met one, it takes and sends only the jobs that it can run. The others keep their
//! places for newer workers. Now and then it claims some all the same, for only a job that is claimed
//! records why it waits, and fails in the end.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::ledger::Known;
use crate::lock;

/// Less than the time between two pulses, so that an idle worker claims some at each.
const RETRY_EVERY: Duration = Duration::from_millis(500);
const FORGET_AFTER: Duration = Duration::from_secs(10);
const WARN_EVERY: Duration = Duration::from_secs(10);

/// Whether one queue has lately had such jobs.
#[derive(Default)]
pub(super) struct Unknown(Mutex<Option<Met>>);

struct Met {
    known: Arc<Known>,
    last_met: Instant,
    last_tried: Instant,
}

/// What to ask the ledger for.
pub(super) enum Wanted {
    Any,
    /// Any, but those that are first in line are probably unknown.
    Unknown,
    Only(Arc<Known>),
}

impl Wanted {
    pub fn only(&self) -> Option<&Known> {
        match self {
            Self::Only(known) => Some(known),
            Self::Any | Self::Unknown => None,
        }
    }
}

impl Unknown {
    pub fn met(&self, now: Instant, known: impl FnOnce() -> Known) {
        let first = || Met {
            known: Arc::new(known()),
            last_met: now,
            last_tried: now,
        };
        lock(&self.0).get_or_insert_with(first).last_met = now;
    }

    pub fn wanted(&self, now: Instant) -> Wanted {
        let mut met = lock(&self.0);
        met.take_if(|met| now - met.last_met > FORGET_AFTER);
        match &mut *met {
            None => Wanted::Any,
            Some(met) if now - met.last_tried >= RETRY_EVERY => {
                met.last_tried = now;
                Wanted::Unknown
            }
            Some(met) => Wanted::Only(Arc::clone(&met.known)),
        }
    }
}

/// Sums up deferrals, which would otherwise fill the log during a deploy.
#[derive(Default)]
pub(super) struct Deferrals(Mutex<(u64, Option<Instant>)>);

impl Deferrals {
    /// Counts one. If it is time to warn, returns how many there have been since the last warning.
    pub fn count(&self, now: Instant) -> Option<u64> {
        let (count, warned) = &mut *lock(&self.0);
        *count += 1;
        warned.is_none_or(|at| now - at >= WARN_EVERY).then(|| {
            *warned = Some(now);
            std::mem::take(count)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_jobs_get_one_turn_in_a_while_and_are_then_forgotten() {
        let (unknown, now) = (Unknown::default(), Instant::now());
        assert!(matches!(unknown.wanted(now), Wanted::Any));
        unknown.met(now, Known::default);
        assert!(matches!(unknown.wanted(now), Wanted::Only(_)));
        assert!(matches!(unknown.wanted(now + RETRY_EVERY), Wanted::Unknown));
        assert!(matches!(unknown.wanted(now + RETRY_EVERY), Wanted::Only(_)));
        assert!(matches!(
            unknown.wanted(now + 2 * FORGET_AFTER),
            Wanted::Any
        ));
    }

    #[test]
    fn the_first_deferral_is_reported_at_once_and_the_rest_together() {
        let (deferrals, now) = (Deferrals::default(), Instant::now());
        let warnings = Vec::from_iter((0..50_000).filter_map(|_| deferrals.count(now)));
        assert_eq!(warnings, [1]);
        assert_eq!(deferrals.count(now + WARN_EVERY), Some(50_000));
    }
}
