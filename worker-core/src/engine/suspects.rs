//! How many [suspects](Claimed::suspect) this process runs together.
//!
//! Most are innocent: two outages in a row make suspects of every running job. So it starts with one,
//! and allows one more for each that it survives. A suspect on its last attempt runs with no other,
//! so that the guilty one cannot make it fail.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::ledger::Claimed;
use crate::lock;

/// After this long with none, the next suspects are of another incident.
const FORGET_AFTER: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Suspects(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    turns: usize,
    /// The turns that got a job.
    running: usize,
    exclusive: bool,
    survived: usize,
    last_survived: Option<Instant>,
}

/// The right to claim one suspect and run it.
pub(super) struct Turn {
    state: Arc<Mutex<State>>,
    /// No other turn is out, and none is given meanwhile.
    pub alone: bool,
    used: bool,
}

impl Suspects {
    pub fn turn(&self, now: Instant) -> Option<Turn> {
        let mut state = lock(&self.0);
        let alone = state.turns == 0;
        // Or two queues' empty claims could overlap for ever, and no last attempt would be taken.
        let joins = state.running > 0 && !state.exclusive && state.turns <= state.survived;
        if !alone && !joins {
            return None;
        }
        if alone
            && state
                .last_survived
                .is_some_and(|at| now - at > FORGET_AFTER)
        {
            state.survived = 0;
        }
        state.turns += 1;
        state.exclusive = alone;
        Some(Turn {
            state: Arc::clone(&self.0),
            alone,
            used: false,
        })
    }
}

impl Turn {
    pub fn used_by(mut self, job: &Claimed) -> Self {
        self.used = true;
        let mut state = lock(&self.state);
        state.running += 1;
        if self.alone && job.attempt < job.retry.attempts {
            (self.alone, state.exclusive) = (false, false);
        }
        drop(state);
        self
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut state = lock(&self.state);
        state.turns -= 1;
        state.exclusive &= !self.alone;
        if self.used {
            state.running -= 1;
            state.survived += 1;
            state.last_survived = Some(Instant::now());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RetryPolicy;

    /// Takes every turn that is given, each for a job on this attempt of ten.
    fn round(suspects: &Suspects, now: Instant, attempt: u32) -> Vec<Turn> {
        let job = Claimed {
            attempt,
            retry: RetryPolicy::attempts(10),
            ..Claimed::imagined("task")
        };
        std::iter::from_fn(|| Some(suspects.turn(now)?.used_by(&job))).collect()
    }

    #[test]
    fn the_number_doubles_each_round_and_starts_again_after_a_lull() {
        let (suspects, now) = (Suspects::default(), Instant::now());
        let rounds = [(); 4].map(|()| round(&suspects, now, 3).len());
        assert_eq!(rounds, [1, 2, 4, 8]);
        let later = Instant::now() + 2 * FORGET_AFTER;
        assert_eq!(round(&suspects, later, 3).len(), 1);
    }

    #[test]
    fn a_last_attempt_and_a_claim_that_may_bring_one_have_no_company() {
        let (suspects, now) = (Suspects::default(), Instant::now());
        drop(round(&suspects, now, 3));
        assert_eq!(round(&suspects, now, 10).len(), 1);

        let unanswered = suspects.turn(now).unwrap();
        assert!(unanswered.alone && suspects.turn(now).is_none());
        drop(unanswered);
        let together = round(&suspects, now, 9);
        assert_eq!(together.len(), 3, "an unused turn proves nothing");
        assert!(together.iter().all(|turn| !turn.alone));
    }

    #[test]
    fn empty_claims_cannot_keep_a_last_attempt_waiting() {
        let (suspects, now) = (Suspects::default(), Instant::now());
        drop(round(&suspects, now, 3));
        let mut running = round(&suspects, now, 3);
        running.pop();
        let empty = suspects.turn(now).unwrap();
        drop(running);
        assert!(suspects.turn(now).is_none());
        drop(empty);
        assert!(suspects.turn(now).unwrap().alone);
    }
}
