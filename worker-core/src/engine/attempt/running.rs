//! One attempt, as its handler and the engine both see it.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::decide::{self, Stop};
use crate::engine::shutdown::{Phase, Shutdown};
use crate::engine::wake::Backoff;
use crate::ledger::{
    Claimed, ErrorKind, Lease, Ledger, NewJob, Outcome, Report, Store, Transaction,
};
use crate::{Error, FailureCause, lock};

/// Whatever a job occupies until its outcome is stored and all its code has returned.
pub(in crate::engine) type Slot = dyn Send + Sync;

pub(crate) struct Running {
    pub job: Claimed,
    pub host: Arc<Host>,
    pub started: Instant,
    /// Cancelled when the attempt is stopped or has ended.
    pub over: CancellationToken,
    pub progress: Mutex<Option<f32>>,
    pub checkpoint: Mutex<Option<String>>,
    pub follow_ups: Mutex<FollowUps>,
    pub transaction: OnceLock<Arc<dyn Transaction>>,
    /// It shares a batch with other jobs.
    pub in_company: AtomicBool,
    deadline: Deadline,
    stopped: OnceLock<(Stop, Instant)>,
    reported: AtomicBool,
    // Weak, so that a context that the handler leaks keeps no slot.
    slot: Weak<Slot>,
    threads: OnceLock<TaskTracker>,
}

#[derive(Default)]
pub(crate) struct FollowUps {
    pub jobs: Vec<NewJob>,
    /// Of their payloads.
    pub bytes: usize,
    /// The same, with those of their `on_failure` jobs.
    pub all_bytes: usize,
}

/// The worker that attempts run in. In the test kit it has no link.
#[derive(Default)]
pub(crate) struct Host {
    pub shutdown: Shutdown,
    /// The tasks that are inside the user's handlers.
    pub live_handlers: TaskTracker,
    pub(in crate::engine) link: Option<Link>,
}

/// What an attempt uses of the engine.
pub(in crate::engine) struct Link {
    pub ledger: Arc<dyn Ledger>,
    pub store: Arc<dyn Store>,
    pub runtime: Handle,
    pub lease: Duration,
    pub reports: mpsc::UnboundedSender<Reported>,
}

/// An attempt that has ended, on its way to the ledger.
pub(in crate::engine) struct Reported {
    pub running: Arc<Running>,
    pub report: Report,
    pub ran_for: Duration,
}

/// Until when a claim is surely still this worker's, by the worker's own clock. `None` once it has
/// been given up, which no later renewal undoes.
#[derive(Clone, Default)]
pub(in crate::engine) struct Deadline(Arc<Mutex<Option<Instant>>>);

impl Deadline {
    pub fn at(time: Instant) -> Self {
        Self(Arc::new(Mutex::new(Some(time))))
    }

    pub fn has_passed(&self, now: Instant) -> bool {
        lock(&self.0).is_none_or(|deadline| deadline <= now)
    }

    pub fn extend(&self, to: Instant) {
        if let Some(deadline) = &mut *lock(&self.0) {
            *deadline = to;
        }
    }

    /// Returns whether this call was the one to give it up.
    pub fn give_up(&self) -> bool {
        lock(&self.0).take().is_some()
    }
}

impl Running {
    pub(super) fn new(
        mut job: Claimed,
        host: Arc<Host>,
        deadline: Deadline,
        slot: Weak<Slot>,
    ) -> Self {
        Self {
            checkpoint: Mutex::new(job.checkpoint.take()),
            job,
            host,
            started: Instant::now(),
            over: CancellationToken::new(),
            progress: Mutex::default(),
            follow_ups: Mutex::default(),
            transaction: OnceLock::new(),
            in_company: AtomicBool::new(false),
            deadline,
            stopped: OnceLock::new(),
            reported: AtomicBool::new(false),
            slot,
            threads: OnceLock::new(),
        }
    }

    /// An attempt outside any worker, for the test kit.
    pub fn detached(job: Claimed) -> Self {
        Self::new(job, Arc::default(), Deadline::default(), Weak::<()>::new())
    }

    pub fn lease(&self) -> Option<Lease<'_>> {
        self.host.link.as_ref().map(|link| Lease {
            ledger: link.ledger.as_ref(),
            job: self.job.id,
            fence: self.job.fence,
            length: link.lease,
            is_safe: !self.is_reported() && !self.deadline.has_passed(Instant::now()),
        })
    }

    /// Stops the handler. The first reason stands.
    pub(in crate::engine) fn stop(&self, why: Stop) {
        self.stopped.get_or_init(|| (why, Instant::now()));
        self.over.cancel();
    }

    /// Stops the attempt if its lease has run out, without waiting for the watchdog to notice.
    pub(super) fn check_lease(&self) {
        if self.deadline.has_passed(Instant::now()) {
            self.stop(Stop::LeaseLost);
        }
    }

    pub(in crate::engine) fn stopped(&self) -> Option<(Stop, Instant)> {
        self.stopped.get().copied()
    }

    /// How long a stopped handler's code has to return before its job is settled without it.
    pub fn patience(&self) -> Duration {
        let stopping = self.host.shutdown.has_reached(Phase::Stopping);
        let longest = Duration::from_secs(if stopping { 1 } else { 5 });
        let link = self.host.link.as_ref();
        link.map_or(longest, |link| longest.min(link.lease / 3))
    }

    /// Passes the report on to be recorded. Only the first counts, since the handler's task and the
    /// watchdog may both have one.
    pub fn report(self: &Arc<Self>, mut report: Report) {
        if let Some(link) = &self.host.link
            && !self.reported.swap(true, SeqCst)
        {
            let timed_out = matches!(report.error, Some((FailureCause::Timeout, _)));
            if timed_out && self.in_company.load(SeqCst) {
                report.outcome = Outcome::Spared;
            }
            let mut report = decide::complete(&self.job, report);
            report.end_transaction = self.transaction.get().is_some_and(|tx| tx.may_be_open());
            let _ = link.reports.send(Reported {
                running: Arc::clone(self),
                report,
                ran_for: self.started.elapsed(),
            });
        }
    }

    /// Moves into a success what is to be stored with it.
    pub fn fill_in(&self, success: &mut Report) {
        success.follow_ups.extend(self.take_follow_ups());
        success.has_saved = lock(&self.progress).is_some() || lock(&self.checkpoint).is_some();
    }

    pub fn take_follow_ups(&self) -> Vec<NewJob> {
        std::mem::take(&mut *lock(&self.follow_ups)).jobs
    }

    pub fn is_reported(&self) -> bool {
        self.reported.load(SeqCst)
    }

    /// Writes through the engine's connections, since handlers may be using all of the pool's.
    pub async fn save_checkpoint(&self, state: String) -> Result<(), Error> {
        if let Some(link) = &self.host.link {
            let mut backoff = Backoff::up_to(Duration::from_secs(1));
            loop {
                let (store, state) = (Arc::clone(&link.store), state.clone());
                let (id, fence) = (self.job.id, self.job.fence);
                let write = async move { store.checkpoint(id, fence, &state).await };
                match link.runtime.spawn(write).await {
                    Ok(Ok(true)) => break,
                    Ok(Err(error)) if error.kind == ErrorKind::Rejected => return Err(error.into()),
                    // An error would cost the attempt, though its lease may outlast the trouble.
                    Ok(Err(error)) if !self.over.is_cancelled() => {
                        tracing::warn!(%error, "cannot save a checkpoint yet");
                        backoff.wait().await;
                    }
                    _ => return Err(Error::AttemptEnded),
                }
            }
        }
        *lock(&self.checkpoint) = Some(state);
        Ok(())
    }

    /// A guard for a thread of the handler's to keep while it works.
    pub fn occupy(&self) -> impl Send + use<> {
        let threads = self.threads.get_or_init(TaskTracker::new);
        (self.slot.upgrade(), threads.token())
    }

    /// Waits, for a while, for the handler's threads to return.
    pub(super) async fn threads_returned(&self) {
        if let Some(threads) = self.threads.get() {
            threads.close();
            let _ = tokio::time::timeout(self.patience(), threads.wait()).await;
        }
    }
}
