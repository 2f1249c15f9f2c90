//! How a test and its handlers talk. Each is leaked to be `Copy`, so closures need no clones.

use std::fmt::Debug;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use tokio_util::sync::CancellationToken;

use super::*;

/// What handlers have seen, in order.
pub struct Log<T: 'static>(&'static Mutex<Vec<T>>);

impl<T> Copy for Log<T> {}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Clone + Debug> Log<T> {
    pub fn new() -> Self {
        Self(Box::leak(Box::default()))
    }

    /// Returns how many entries there now are.
    pub fn push(self, entry: T) -> usize {
        let mut entries = self.0.lock().unwrap();
        entries.push(entry);
        entries.len()
    }

    pub fn all(self) -> Vec<T> {
        self.0.lock().unwrap().clone()
    }

    pub fn sorted(self) -> Vec<T>
    where
        T: Ord,
    {
        let mut entries = self.all();
        entries.sort();
        entries
    }

    /// Waits for at least `count` entries.
    pub async fn has(self, count: usize) -> Result<Vec<T>> {
        eventually(async || Ok(self.all()), |entries| entries.len() >= count).await
    }
}

/// Holds handlers back until the test opens it.
#[derive(Clone, Copy)]
pub struct Gate(&'static CancellationToken);

impl Gate {
    pub fn new() -> Self {
        Self(Box::leak(Box::default()))
    }

    pub fn open(self) {
        self.0.cancel();
    }

    pub async fn pass(self) {
        self.0.cancelled().await;
    }

    /// Waits without yielding to any runtime.
    pub fn block(self) {
        let began = std::time::Instant::now();
        while !self.0.is_cancelled() && began.elapsed() < test_harness::PATIENCE {
            std::thread::sleep(millis(10));
        }
    }
}

/// Counts the handlers that are inside it, and the most that ever were.
#[derive(Clone, Copy, Debug)]
pub struct Room(&'static (AtomicUsize, AtomicUsize));

impl Room {
    pub fn new() -> Self {
        Self(Box::leak(Box::default()))
    }

    pub fn enter(self) -> Inside {
        let (now, peak) = self.0;
        peak.fetch_max(now.fetch_add(1, SeqCst) + 1, SeqCst);
        Inside(now)
    }

    pub fn peak(self) -> usize {
        self.0.1.load(SeqCst)
    }

    pub async fn holds(self, count: usize) -> Result {
        eventually(async || Ok(self.0.0.load(SeqCst)), |now| *now == count)
            .await
            .map(drop)
    }
}

pub struct Inside(&'static AtomicUsize);

impl Drop for Inside {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}
