//! What the engine needs of the ledger.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use serde::Deserialize;

use super::{Entry, Journal, NewJob, Outcome, Presence, Report, SlotsRequest, StoredPayload};
use crate::{JobId, LedgerError, RetryPolicy};

/// Names one claim. Whatever is written for a running job must carry its fence.
pub type Fence = i64;

pub type Answer<T> = Result<T, LedgerError>;

/// Every statement is a transaction, so a frozen engine holds no lock, and gives up well inside a lease.
#[async_trait]
pub trait Store: Journal {
    /// Says, cheaply, what needs doing in each queue and in the ledger as a whole.
    async fn pulse(&self, queues: &[String], peers: &str) -> Answer<Pulse>;

    /// Listens for new jobs until the connection is lost. Returns true if it has left that to a
    /// peer, and false if listening is turned off or cannot work.
    async fn listen(&self, listen: Listen<'_>) -> Answer<bool>;

    async fn stop_listening(&self) -> Answer<()>;

    /// Wakes all the queue's listeners, if it has due jobs.
    async fn pass_on(&self, queue: &str) -> Answer<()>;

    /// Enters other producers' jobs, giving up at once if a caller's transaction holds a key.
    async fn admit(&self, jobs: &[NewJob]) -> Answer<Vec<Entry>>;

    /// The payload of a job, unless it is gone.
    async fn payload(&self, job: JobId) -> Answer<Option<StoredPayload>>;

    /// Claims jobs straight from the ledger: orphans, then the others by priority and time.
    async fn take(&self, fence: Fence, take: Take<'_>) -> Answer<Taken>;

    /// Claims those of the jobs that are due. If they are large, it claims only some. Jobs of a
    /// higher priority may come in the place of others.
    async fn claim(&self, fence: Fence, claim: Delivered<'_>) -> Answer<Taken>;

    /// Acts on some of what may let a queue's waiting jobs go on. Returns whether there is more.
    async fn advance(&self, queue: &str) -> Answer<bool>;

    /// The leases of those of these jobs that are running.
    async fn holders(&self, jobs: &[JobId]) -> Answer<Vec<Holder>>;

    /// Extends those of the `claims` that have not lapsed, and drops the `settled` ones.
    /// It also lists the worker as alive, if it can without waiting.
    async fn renew(
        &self,
        claims: &[Fence],
        settled: &[Fence],
        presence: &Presence<'_>,
    ) -> Answer<Renewal>;

    /// Lists the worker as stopped.
    async fn check_out(&self) -> Answer<()>;

    /// Those of these attempts whose transaction, begun over `age` ago, the server no longer has.
    async fn lost_transactions(&self, attempts: &[&Claimed], age: Duration) -> Answer<Vec<JobId>>;

    async fn report_progress(&self, progress: &[(JobId, Fence, f32)]) -> Answer<()>;

    /// Offers outcomes under their fences, returns those that were recorded, and drops the `settled`
    /// claims. It is safe to repeat.
    async fn settle(
        &self,
        reports: &[(&Claimed, &Report)],
        settled: &[Fence],
    ) -> Answer<Vec<Outcome>>;

    /// Adds an attempt to the queue's statistics, which a later call stores.
    fn count(&self, job: &Claimed, recorded: Outcome, took: Duration);

    /// Sets aside due jobs that have no message, for long enough to send one.
    async fn reserve(
        &self,
        queue: &str,
        token: i64,
        most: usize,
        only: Option<&Known>,
    ) -> Answer<Reserved>;

    /// Ends a reservation, of whose jobs the `unsent` got no message.
    async fn end_sending(&self, token: i64, unsent: &[JobId]) -> Answer<()>;

    /// Frees the jobs of lapsed claims, and hands back those of `unanswered` ones.
    /// Returns whether there may be more.
    async fn repair(&self, unanswered: &[Fence]) -> Answer<bool>;

    /// One process looks for lost messages `every` so often. If this is the one, returns the ledger's time.
    async fn begin_audit(&self, queue: &str, every: Duration) -> Answer<Option<SystemTime>>;

    /// Has lost messages sent again, and returns how many. `depth` must have been read after `began`.
    async fn resend_lost(
        &self,
        queue: &str,
        began: SystemTime,
        depth: &crate::broker::Depth,
    ) -> Answer<u64>;

    /// The `most` schedules that have been due longest, but for those with these names.
    async fn due_schedules(&self, except: &[String], most: usize) -> Answer<Vec<DueSchedule>>;

    /// Enqueues each schedule's job and moves it on to its next time, unless another process just did.
    /// If the jobs are large it does only the first ones. Returns how many it did.
    async fn tick(&self, ticks: &[(DueSchedule, Option<SystemTime>)]) -> Answer<usize>;

    /// Unless a process has tidied lately, returns the next queues to measure.
    async fn begin_tidy(&self) -> Answer<Option<Vec<String>>>;

    /// Checks the next batch of jobs for any that nothing would ever move. Returns how many it
    /// repaired, and whether there are more to check.
    async fn repair_stuck(&self) -> Answer<(u32, bool)>;

    /// Deletes some old finished jobs. Returns whether there may be more.
    async fn prune(&self) -> Answer<bool>;

    /// Counts a queue, or returns what another process counted a moment ago.
    async fn measure(&self, queue: &str) -> Answer<Counts>;

    async fn close(&self);
}

#[derive(Clone, Copy)]
pub struct Listen<'a> {
    /// The same for all processes that can do the same work. A notification wakes only one of them.
    pub peers: &'a str,
    /// Whether to stop if a peer is listening too.
    pub one_is_enough: bool,
    pub began: &'a (dyn Fn() + Sync),
    /// Gets the name of a queue that has new jobs.
    pub heard: &'a (dyn Fn(&str, Woken) + Sync),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Woken {
    /// No peer was, so this process must take the jobs or [pass them on](Store::pass_on).
    Picked,
    WithAll,
}

#[derive(Debug, Default)]
pub struct Pulse {
    /// This process or one of its peers is listening.
    pub has_listener: bool,
    pub queues: Vec<QueuePulse>,
    /// A lease has run out. The clock may have jumped, so it may be one of this process's own.
    pub expired: bool,
    /// Its worker has had time to renew it, and has not.
    pub lapsed: bool,
    pub schedules: bool,
    pub untidy: bool,
}

#[derive(Debug, Default)]
pub struct QueuePulse {
    pub paused: bool,
    /// Jobs are due that have no message.
    pub unsent: bool,
    /// Jobs are due that have one.
    pub sent: bool,
    /// Orphans or ranked jobs are due, and neither gets one.
    pub orphans: bool,
    /// Waiting jobs may be able to go on, and no claim has come by to see to it.
    pub overdue: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Take<'a> {
    pub queue: &'a str,
    pub most: usize,
    pub jobs: Jobs,
    pub suspect: Suspect,
    /// Goes past other jobs, unless they are orphans.
    pub only: Option<&'a Known>,
}

/// Jobs of a queue, each with the message that named it at the same index.
#[derive(Clone, Copy, Debug)]
pub struct Delivered<'a> {
    pub queue: &'a str,
    pub jobs: &'a [JobId],
    pub messages: &'a [&'a str],
    /// Goes past jobs that another transaction has locked, rather than wait for them.
    pub skip_locked: bool,
}

#[derive(Debug, Default)]
pub struct Taken {
    pub jobs: Vec<Claimed>,
    /// When a ranked job, one with a priority or a limit, may next be able to start.
    pub look_again: Option<Duration>,
}

#[derive(Debug, Default)]
pub struct Reserved {
    /// Each with its kind.
    pub jobs: Vec<(JobId, String)>,
    /// Ranked jobs are due too, which get no message.
    pub ranked: bool,
}

/// The kinds that a worker can run, and the latest version that it has of each.
#[derive(Debug, Default)]
pub struct Known {
    pub kinds: Vec<&'static str>,
    pub versions: Vec<u32>,
}

/// Which jobs to take. Suspects are asked for separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jobs {
    All,
    /// Orphans and ranked jobs, while the others come by the queue's broker.
    Unsent(BrokerState),
}

/// What ranked jobs must be ahead of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrokerState {
    /// Its next message may have waited this long.
    Busy(Duration),
    /// A poll has brought nothing yet, so only the jobs that the ledger knows of count.
    Quiet,
    /// A poll has come back empty.
    Empty,
}

/// What sort of [suspect](Claimed::suspect) may be among the jobs. There is at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspect {
    None,
    /// One with an attempt to spare, since it would run beside other suspects.
    NotLast,
    Any,
}

#[derive(Debug)]
pub struct Claimed {
    pub id: JobId,
    pub fence: Fence,
    pub kind: String,
    pub version: u32,
    pub payload: String,
    pub key: Option<String>,
    pub parent: Option<JobId>,
    pub attempt: u32,
    pub last_attempt: bool,
    pub retry: RetryPolicy,
    pub timeout: Duration,
    /// By the ledger's steady clock.
    pub due_at: SystemTime,
    pub waited: Duration,
    /// For how long its attempts have been deferred or conflicted, one after another.
    pub deferred_for: Duration,
    /// Its last lease lapsed.
    pub orphan: bool,
    /// Its lease has lapsed twice running, so it may be what kills its process.
    pub suspect: bool,
    /// Another producer wrote the payload.
    pub foreign: bool,
    /// The payload may be plain text.
    pub raw_body: bool,
    /// Others may be waiting for it: in its group, under its limit, or for it to finish.
    pub holds_up_others: bool,
    pub has_steps: bool,
    /// How often it has continued as another payload.
    pub life: u32,
    pub queue: String,
    pub created_at: SystemTime,
    pub tick_at: Option<SystemTime>,
    pub checkpoint: Option<String>,
    pub trace: Option<String>,
    /// About how much the ledger must copy to finish it.
    pub bytes: usize,
    /// Where the ledger put its run.
    pub row: [u8; 6],
}

impl Claimed {
    /// A first attempt that no ledger knows of, for tests.
    pub(crate) fn example(kind: &str) -> Self {
        Self {
            id: JobId::generate(),
            fence: 0,
            kind: kind.to_owned(),
            version: 1,
            payload: String::new(),
            key: None,
            parent: None,
            attempt: 1,
            last_attempt: false,
            retry: RetryPolicy::default(),
            timeout: crate::job::DEFAULT_TIMEOUT,
            due_at: SystemTime::now(),
            waited: Duration::ZERO,
            deferred_for: Duration::ZERO,
            orphan: false,
            suspect: false,
            foreign: false,
            raw_body: false,
            holds_up_others: false,
            has_steps: false,
            life: 0,
            queue: crate::DEFAULT_QUEUE.to_owned(),
            created_at: SystemTime::now(),
            tick_at: None,
            checkpoint: None,
            trace: None,
            bytes: 0,
            row: [0; 6],
        }
    }
}

#[derive(Debug)]
pub struct Holder {
    pub job: JobId,
    pub message: Option<String>,
    pub lease_left: Duration,
}

#[derive(Debug, Default)]
pub struct Renewal {
    pub renewed: Vec<Fence>,
    pub cancelled: Vec<(Fence, JobId)>,
    /// By queue.
    pub requests: BTreeMap<String, SlotsRequest>,
}

#[derive(Debug)]
pub struct DueSchedule {
    pub name: String,
    pub timing: String,
    pub due_at: SystemTime,
    pub now: SystemTime,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Counts {
    pub paused: bool,
    pub waiting: u64,
    pub running: u64,
    pub scheduled: u64,
    pub held: u64,
    pub failed: u64,
    pub failed_total: u64,
    /// Waiting jobs that have, or are being sent, a message.
    pub sent: u64,
    pub oldest_wait_seconds: f64,
    pub arrivals_per_second: f64,
    pub mean_duration_seconds: Option<f64>,
    pub estimated: Vec<String>,
    /// Waiting jobs whose lease lapsed. They are not among `sent`, though their old messages may remain.
    pub orphans: u64,
    pub work: Option<crate::scaling::work::Work>,
    /// See [`Load::limited_ready`](crate::scaling::Load::limited_ready).
    pub limited_ready: u64,
    /// See [`Load::limited_per_second`](crate::scaling::Load::limited_per_second).
    pub limited_per_second: f64,
    pub blocked: u64,
    pub stalled_groups: u64,
    pub limits: Vec<crate::backlog::BehindLimit>,
}
