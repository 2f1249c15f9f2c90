//! All that the checks may read: what producers were told, what handlers wrote, and when faults
//! struck. No success is taken on the ledger's own word.

mod clock;
mod failover;
mod ledger;
mod workflow;

use std::collections::BTreeMap;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;
use sqlx::types::Json;
use system_tests::Start;
use uuid::Uuid;
use worker_core::JobId;

pub use self::clock::{Clock, Skew};
pub use self::failover::{Failover, Snapshot, Undone};
pub use self::ledger::{Record, dangling_rows, live_rows};
pub use self::workflow::{Mark, Park};
use crate::faults::Sort;
use crate::journal::Ending;
use crate::plan::Route;
use crate::task::{Name, Task};

/// Seconds by the machine's clock, which every process shares. Postgres's own is stepped, so SQL
/// that writes evidence asks `true_time`.
pub type Time = f64;

pub fn now() -> Time {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

#[derive(Default)]
pub struct Evidence {
    pub lease: Duration,
    pub receipts: Vec<Receipt>,
    pub effects: Vec<Effect>,
    /// In order of their start.
    pub runs: Vec<Run>,
    pub marks: Vec<Mark>,
    /// The ledger's commits that started a job with a limit or a priority, and that parked one. In order of time.
    pub starts: Vec<Start>,
    pub parks: Vec<Park>,
    pub processes: Vec<Life>,
    pub server: Server,
    /// From each pause's answer to the call that resumed.
    pub pauses: Vec<Span>,
    /// Just before the schedule was set.
    pub scheduled_at: Time,
    /// Every job in the ledger, once work had ended or stalled. Each `finished_at` is put back on the
    /// machine's clock, as early as it can have been.
    pub records: Vec<Record>,
    /// How much was left then, in each place that should be empty.
    pub left: BTreeMap<&'static str, i64>,
    /// In order of time.
    pub faults: Vec<Injection>,
}

/// What befell Postgres.
#[derive(Default)]
pub struct Server {
    /// When it took no writes.
    pub outages: Vec<Span>,
    /// From each change of password until no worker had the old one.
    pub rotations: Vec<Span>,
    /// When it had no connection to spare.
    pub full: Vec<Span>,
    /// When one of the ledger's tables was locked.
    pub locks: Vec<Span>,
    /// When its default isolation level was serializable.
    pub serializable: Vec<Span>,
    pub failovers: Vec<Failover>,
    pub clock: Clock,
}

#[derive(Clone, Debug)]
pub struct Injection {
    pub sort: Sort,
    pub at: Time,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub from: Time,
    pub to: Time,
}

impl Span {
    pub fn has(self, at: Time) -> bool {
        (self.from..=self.to).contains(&at)
    }

    pub fn meets(self, other: Self) -> bool {
        self.from <= other.to && other.from <= self.to
    }
}

/// What a producer was told about a task.
#[derive(Clone, Copy, Debug)]
pub struct Receipt {
    pub task: Task,
    pub route: Route,
    /// The number of the first task of its order, which names its group if it has one.
    pub order: u32,
    pub told: Told,
    /// The job that it was told of, if it may have asked more than once.
    pub job: Option<JobId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Told {
    Accepted,
    /// An error, with no key to ask again by.
    Unknown,
    RolledBack,
    /// Its key belongs to another payload.
    Conflict,
    Cancelled,
    /// Accepted, and finished before it could be cancelled.
    TooLateToCancel,
    /// Accepted, once its draft was deleted. If that was `in_time`, the draft was not yet due.
    Replaced {
        in_time: bool,
    },
    /// Accepted, and told `at` that it was rescheduled `to`.
    Moved {
        at: Time,
        to: Time,
    },
    /// Accepted, though a later payload may replace it.
    Debounced,
    /// Accepted, after a job that will fail.
    Blocked,
    /// The job that it was to follow was not found.
    AfterUnknown,
}

impl Told {
    /// Whether the producer may count on the job being run.
    pub fn is_promise(self) -> bool {
        matches!(
            self,
            Self::Accepted | Self::TooLateToCancel | Self::Replaced { .. } | Self::Moved { .. }
        )
    }
}

/// A row that a handler wrote through `ctx.tx()`, and that was committed.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub name: Name,
    pub job: JobId,
    pub attempt: u32,
    pub at: Time,
    /// When its transaction began. In a batch, that can be before its own run did.
    pub began: Time,
    pub serializable: bool,
}

impl Effect {
    /// No constraint, so that nothing but the framework stands in the way of a second row.
    pub const TABLE: &str = "create table effect (name jsonb, job uuid, attempt bigint,
        at float8 default true_time(clock_timestamp()), began float8 default true_time(now()),
        serializable boolean default current_setting('transaction_isolation') = 'serializable')";
    pub const INSERT: &str = "insert into effect (name, job, attempt) values ($1, $2, $3)";

    pub async fn read_since(database: impl PgExecutor<'_>, since: Time) -> Result<Vec<Self>> {
        let rows: Vec<(Json<Name>, Uuid, i64, Time, Time, bool)> = sqlx::query_as(
            "select name, job, attempt, at, began, serializable from effect where at >= $1",
        )
        .bind(since)
        .fetch_all(database)
        .await?;
        let effects =
            rows.into_iter()
                .map(|(Json(name), job, attempt, at, began, serializable)| {
                    Ok(Self {
                        name,
                        job: job.into(),
                        attempt: attempt.try_into()?,
                        at,
                        began,
                        serializable,
                    })
                });
        effects.collect()
    }
}

/// One run of a handler.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub name: Name,
    pub job: JobId,
    /// Its place in [`Evidence::processes`].
    pub process: usize,
    pub attempt: u32,
    pub span: Span,
    /// The checkpoint that it began with, and the last that it saved; 0 for none.
    pub resumed: u32,
    pub saved: u32,
    /// `None` if its process died under it.
    pub ending: Option<Ending>,
}

/// What befell one worker process.
#[derive(Clone, Debug, Default)]
pub struct Life {
    pub freezes: Vec<Span>,
    /// When one of its connections was silenced.
    pub silences: Vec<Time>,
    /// When it was told to end, or was found to have ended.
    pub ending_from: Time,
    pub ended: Time,
    pub exit: Exit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    #[default]
    Terminated,
    Killed,
    Unasked,
    /// It obeyed SIGTERM, but its exit status was not 0.
    Failed,
    /// It ignored SIGTERM, and had to be killed.
    Stuck,
}
