//! How many workers a queue needs.
//!
//! By Little's law, keeping up with arrivals takes `rate × duration` slots, and clearing a backlog
//! in a given time takes `waiting × duration ÷ drain` more. An autoscaler given their sum needs no
//! target to be guessed: it runs that many workers.

use std::num::NonZeroU32;
use std::time::Duration;

/// The time over which arrivals are counted.
pub const ARRIVAL_WINDOW: Duration = Duration::from_secs(60);

/// The time over which attempts' durations are averaged. When no job has finished that recently,
/// the latest finished jobs stand in.
pub const DURATION_WINDOW: Duration = Duration::from_secs(300);

/// The time allowed to clear the waiting jobs, unless another is asked for.
///
/// A shorter one buys shorter waits with more workers: `docs/autoscaling.md` has the figures.
pub const DEFAULT_DRAIN: Duration = Duration::from_secs(120);

/// What one queue asks of its workers at a moment.
///
/// ```
/// use std::{num::NonZeroU32, time::Duration};
/// use worker_core::scaling::Load;
///
/// let mut load = Load::default();
/// load.arrivals_per_second = 10.0;
/// load.mean_duration = Some(Duration::from_secs(30));
/// assert_eq!(load.desired_workers(NonZeroU32::MIN, Duration::from_secs(300)), 300);
/// ```
#[non_exhaustive]
#[derive(Default, Clone, Copy, Debug, PartialEq)]
pub struct Load {
    /// Jobs that are due and not yet running.
    pub waiting: u64,
    /// Jobs that hold a slot now.
    pub running: u64,
    /// New jobs a second, over [`ARRIVAL_WINDOW`].
    pub arrivals_per_second: f64,
    /// The mean length of an attempt, over [`DURATION_WINDOW`]; `None` before any job has finished.
    pub mean_duration: Option<Duration>,
}

impl Load {
    /// The workers of `slots` slots each that keep up with arrivals and clear the waiting jobs
    /// within `drain`.
    ///
    /// The answer is never too few for the running jobs, at least 1 while a job waits, and 0 when
    /// nothing waits, runs or has lately arrived. Before any job has finished, every waiting job is
    /// given a slot, as it is when `drain` is zero.
    pub fn desired_workers(&self, slots: NonZeroU32, drain: Duration) -> u64 {
        let needed = match self.mean_duration {
            Some(duration) => self.slots_needed(duration, drain),
            None => self.waiting.saturating_add(self.running),
        };
        needed
            .max(self.running)
            .max(u64::from(self.waiting > 0))
            .div_ceil(u64::from(slots.get()))
    }

    fn slots_needed(&self, duration: Duration, drain: Duration) -> u64 {
        // `max` also turns NaN into 0.
        let to_keep_up = (self.arrivals_per_second * duration.as_secs_f64()).max(0.0);
        let slots_per_waiting_job = if drain.is_zero() {
            1.0
        } else {
            duration.div_duration_f64(drain)
        };
        round_up(to_keep_up + self.waiting as f64 * slots_per_waiting_job)
    }
}

/// Rounds up, saturating, but not for an excess that is only the error of a few float operations:
/// 0.07 × 100 is 7.000000000000001, and needs 7 slots.
fn round_up(value: f64) -> u64 {
    let whole = value.floor();
    let has_fraction = value - whole > value * 8.0 * f64::EPSILON;
    (whole as u64).saturating_add(u64::from(has_fraction))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(waiting: u64, running: u64, per_minute: u64, seconds: u64) -> Load {
        Load {
            waiting,
            running,
            arrivals_per_second: per_minute as f64 / 60.0,
            mean_duration: Some(Duration::from_secs(seconds)),
        }
    }

    fn workers(load: Load, slots: u32, drain: u64) -> u64 {
        load.desired_workers(NonZeroU32::new(slots).unwrap(), Duration::from_secs(drain))
    }

    #[test]
    fn arrivals_and_backlog_each_need_300_workers_and_together_600() {
        assert_eq!(workers(load(0, 0, 600, 30), 1, 300), 300);
        assert_eq!(workers(load(3000, 0, 0, 30), 1, 300), 300);
        assert_eq!(workers(load(3000, 0, 600, 30), 1, 300), 600);
    }

    #[test]
    fn only_an_idle_queue_needs_no_worker() {
        assert_eq!(workers(Load::default(), 8, 300), 0);
        assert_eq!(workers(load(0, 0, 0, 30), 8, 300), 0);
        assert_eq!(workers(load(1, 0, 0, 0), 8, 300), 1);
        assert_eq!(workers(load(0, 1, 0, 0), 8, 300), 1);
        assert_eq!(workers(load(0, 0, 1, 1), 8, 300), 1);
    }

    #[test]
    fn running_jobs_keep_their_workers() {
        assert_eq!(workers(load(0, 17, 0, 30), 8, 300), 3);
    }

    #[test]
    fn every_job_gets_a_slot_until_one_has_finished() {
        let unmeasured = Load {
            mean_duration: None,
            ..load(30, 3, 600, 0)
        };
        assert_eq!(workers(unmeasured, 8, 300), 5);
    }

    #[test]
    fn a_zero_drain_gives_every_waiting_job_a_slot() {
        assert_eq!(workers(load(40, 0, 60, 30), 1, 0), 70);
    }

    #[test]
    fn the_answer_matches_exact_integer_arithmetic() {
        for per_minute in 0..200 {
            for seconds in 1..100 {
                for (waiting, drain, slots) in [(0, 300, 1), (70, 100, 1), (3000, 45, 7)] {
                    let work = seconds * (per_minute * drain + waiting * 60);
                    let exact = u64::div_ceil(work, 60 * drain * u64::from(slots));
                    let load = load(waiting, 0, per_minute, seconds);
                    assert_eq!(workers(load, slots, drain), exact, "{load:?}");
                }
            }
        }
    }

    #[test]
    fn extreme_loads_saturate_and_nonsense_rates_count_as_none() {
        let max = u64::MAX;
        assert_eq!(workers(load(max, 0, max, max), 1, 1), max);
        for (arrivals_per_second, expected) in [(f64::NAN, 300), (-1.0, 300), (f64::INFINITY, max)]
        {
            let load = Load {
                arrivals_per_second,
                ..load(3000, 0, 0, 30)
            };
            assert_eq!(workers(load, 1, 300), expected);
        }
    }
}
