//! The handler that every contestant runs, and its record of what ran.

use std::{
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicU32, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use tokio::sync::Notify;

use crate::{Action, Span, Spec};

/// A static, because each library has its own way to hand state to a handler, at its own cost.
static TALLY: OnceLock<Tally> = OnceLock::new();

/// Does the work of job `n`.
///
/// # Panics
///
/// Outside [`Contestant::work`](crate::Contestant::work), or for a job that was never enqueued.
pub async fn handle(n: u32) {
    TALLY.get().expect("a worker is running").run(n).await;
}

pub(crate) struct Tally {
    action: Action,
    epoch: Instant,
    first_start: OnceLock<f64>,
    runs: Box<[AtomicU32]>,
    /// Counts a job once, however often it runs.
    finished: AtomicU32,
    awaited: AtomicU32,
    reached: Notify,
    spans: Mutex<Vec<Span>>,
}

impl Tally {
    /// Makes the tally that [`handle`] writes to.
    pub(crate) fn install(spec: &Spec) -> &'static Self {
        TALLY.get_or_init(|| Self::new(spec.action, spec.jobs))
    }

    fn new(action: Action, jobs: u32) -> Self {
        Self {
            action,
            epoch: Instant::now(),
            first_start: OnceLock::new(),
            runs: (0..jobs).map(|_| AtomicU32::new(0)).collect(),
            finished: AtomicU32::new(0),
            awaited: AtomicU32::new(0),
            reached: Notify::new(),
            spans: Mutex::default(),
        }
    }

    async fn run(&self, n: u32) {
        self.first_start.get_or_init(|| self.now());
        // A drain keeps no spans, which would count toward the worker's memory.
        if matches!(self.action, Action::Sleep | Action::Latency) {
            let start = self.now();
            if self.action == Action::Sleep {
                tokio::time::sleep(duration_of(n)).await;
            }
            self.spans.lock().unwrap().push(Span(start, self.now()));
        }
        if self.runs[n as usize].fetch_add(1, SeqCst) == 0
            && self.finished.fetch_add(1, SeqCst) + 1 == self.awaited.load(SeqCst)
        {
            self.reached.notify_one();
        }
    }

    /// Waits until `count` different jobs have run.
    pub(crate) async fn finished(&self, count: u32) {
        self.awaited.store(count, SeqCst);
        while self.finished.load(SeqCst) < count {
            self.reached.notified().await;
        }
    }

    pub(crate) fn now(&self) -> f64 {
        self.epoch.elapsed().as_secs_f64()
    }

    pub(crate) fn first_start(&self) -> f64 {
        self.first_start.get().copied().unwrap_or_default()
    }

    pub(crate) fn ran_once(&self) -> u64 {
        let once = self.runs.iter().filter(|runs| runs.load(SeqCst) == 1);
        once.count() as u64
    }

    /// When each handler ran, in the order that they returned.
    pub(crate) fn spans(&self) -> Vec<Span> {
        self.spans.lock().unwrap().clone()
    }
}

/// Scatters jobs over 1–2 s, in the same way for every contestant.
fn duration_of(n: u32) -> Duration {
    let k = u64::from(n % 997);
    Duration::from_millis(1000 + k * k * 389 % 997)
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_repeated_job_does_not_stand_in_for_a_missing_one() {
        let tally = Tally::new(Action::Drain, 3);
        for n in [0, 1, 1] {
            tally.run(n).await;
        }
        assert_eq!(tally.ran_once(), 1);
        assert!(tally.finished(3).now_or_never().is_none());

        tally.run(2).await;
        assert_eq!(tally.ran_once(), 2);
        assert!(tally.finished(3).now_or_never().is_some());
    }
}
