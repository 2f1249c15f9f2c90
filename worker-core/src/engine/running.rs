//! One attempt, as its handler and the engine both see it.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Instant;

use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::slots::Slot;
use crate::ledger::{Claimed, Fence, Ledger, NewJob, Store, Transaction};
use crate::{Error, JobId};

pub(crate) struct Running {
    pub job: Claimed,
    pub fence: Fence,
    pub host: Arc<Host>,
    pub started: Instant,
    /// Cancelled when the attempt is stopped or has ended.
    pub over: CancellationToken,
    pub progress: Mutex<Option<f32>>,
    pub checkpoint: Mutex<Option<String>>,
    pub follow_ups: Mutex<FollowUps>,
    pub transaction: OnceLock<Arc<dyn Transaction>>,
    stopped: OnceLock<(Stop, Instant)>,
    reported: AtomicBool,
    // Weak, so that a context that the handler leaks holds no slot.
    slot: Weak<Slot>,
    threads: OnceLock<TaskTracker>,
}

#[derive(Default)]
pub(crate) struct FollowUps {
    pub jobs: Vec<NewJob>,
    /// Of their payloads.
    pub bytes: usize,
}

/// Why the engine stopped an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Timeout,
    Cancelled,
    LeaseLost,
    Shutdown,
}

/// The worker that attempts run in. In a test it has no link.
#[derive(Default)]
pub(crate) struct Host {
    pub draining: CancellationToken,
    pub link: Option<Link>,
}

pub(crate) struct Link {
    pub ledger: Arc<dyn Ledger>,
    pub(super) store: Arc<dyn Store>,
    pub(super) runtime: Handle,
}

impl Running {
    pub fn new(mut job: Claimed, fence: Fence, host: Arc<Host>, slot: Weak<Slot>) -> Self {
        Self {
            checkpoint: Mutex::new(job.checkpoint.take()),
            job,
            fence,
            host,
            started: Instant::now(),
            over: CancellationToken::new(),
            progress: Mutex::default(),
            follow_ups: Mutex::default(),
            transaction: OnceLock::new(),
            stopped: OnceLock::new(),
            reported: AtomicBool::new(false),
            slot,
            threads: OnceLock::new(),
        }
    }

    /// Stops the handler. The first reason stands.
    pub fn stop(&self, why: Stop) {
        self.stopped.get_or_init(|| (why, Instant::now()));
        self.over.cancel();
    }

    pub fn stopped(&self) -> Option<(Stop, Instant)> {
        self.stopped.get().copied()
    }

    /// True for the first caller alone: the handler's task and the watchdog may both have an outcome.
    pub fn begin_report(&self) -> bool {
        !self.reported.swap(true, SeqCst)
    }

    pub fn is_reported(&self) -> bool {
        self.reported.load(SeqCst)
    }

    /// A guard for a thread of the handler's to hold while it works.
    pub fn occupy(&self) -> impl Send + use<> {
        (
            self.slot.upgrade(),
            self.threads.get_or_init(TaskTracker::new).token(),
        )
    }

    pub async fn threads_returned(&self) {
        if let Some(threads) = self.threads.get() {
            threads.close();
            threads.wait().await;
        }
    }
}

impl Link {
    /// Writes through the engine's connections, for handlers may hold all of the pool's.
    pub async fn checkpoint(&self, job: JobId, fence: Fence, state: String) -> Result<(), Error> {
        let store = Arc::clone(&self.store);
        let write = self
            .runtime
            .spawn(async move { store.checkpoint(job, fence, &state).await });
        let held = write.await.map_err(|_| Error::AttemptEnded)??;
        if held {
            Ok(())
        } else {
            Err(Error::AttemptEnded)
        }
    }
}
