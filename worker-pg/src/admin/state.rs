//! The states that an operator can look for: a job's five, and the narrower ones within them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use worker_core::{Error, JobState};

/// A new one needs a line in `ALL` and in `about`, and one in `detail_sql` if lists are to show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Queued,
    Waiting,
    Scheduled,
    Held,
    /// Held in a group whose jobs under way are all failing.
    Stalled,
    /// Parked, or waiting to run after other jobs.
    Blocked,
    /// Put off by a worker that could not run it. It is waiting or scheduled too.
    Deferred,
    /// Queued after an error. It is in one of the states above too.
    Retrying,
    Running,
    /// Cancelled, but its handler has not stopped yet.
    Stopping,
    Succeeded,
    Failed,
    Cancelled,
}

/// SQL for whether a queued row of `job` is deferred. A conflict in `ctx.tx()` sets `deferred_since`
/// too, but leaves no error from the attempt that it gave back.
macro_rules! is_deferred {
    () => {
        "deferred_since is not null and (errors -> -1 -> 'attempt')::integer > attempt"
    };
}
pub(super) use is_deferred;

/// SQL for the narrowest state of a row of the `jobs` view, or null if there is none but its own.
macro_rules! detail_sql {
    () => {
        concat!(
            "(select case when fence is not null then case when cancelled then 'stopping' end
                          when ", $crate::admin::state::is_deferred!(), " then 'deferred'
                          when waits is not null then 'blocked'
                          when jobs.run_at > {schema}.ledger_time(now()) then 'scheduled'
                          when (select not let_out from {schema}.member where member.id = job.id) then
                              case when {schema}.stalled_by(job.queue, job.group_name) is null then 'held' else 'stalled' end
                          when jobs.run_at is not null and job.limit_name is not null then 'held'
                          when jobs.run_at is not null then 'waiting' end
              from {schema}.job where job.id = jobs.id)"
        )
    };
}
pub(super) use detail_sql;

impl State {
    /// In the order of a job's life, each narrow state after the one that it is part of.
    pub const ALL: [Self; 13] = [
        Self::Queued,
        Self::Waiting,
        Self::Scheduled,
        Self::Held,
        Self::Stalled,
        Self::Blocked,
        Self::Deferred,
        Self::Retrying,
        Self::Running,
        Self::Stopping,
        Self::Succeeded,
        Self::Failed,
        Self::Cancelled,
    ];

    /// Its name, the state that it is part of, and the conditions, any of which picks its jobs from that one's.
    /// Each is searched by itself: across a union of tables, the planner could not stop at the newest few.
    ///
    /// `count_queue` counts by the same conditions, so that a count agrees with its list.
    fn about(self) -> (&'static str, JobState, &'static [&'static str]) {
        use JobState::{Cancelled, Failed, Queued, Running, Succeeded};
        match self {
            Self::Queued => ("queued", Queued, &["true"]),
            Self::Waiting => (
                "waiting",
                Queued,
                &["id in (select id from {schema}.due where at <= {schema}.ledger_time(now()))", "id in (select id from {schema}.ranked where limit_name = '' and at <= {schema}.ledger_time(now()))"],
            ),
            Self::Scheduled => (
                "scheduled",
                Queued,
                &["id in (select id from {schema}.due where at > {schema}.ledger_time(now()))", "id in (select id from {schema}.ranked where at > {schema}.ledger_time(now()))", "id in (select id from {schema}.member where not let_out and at > {schema}.ledger_time(now()))"],
            ),
            Self::Held => (
                "held",
                Queued,
                &["id in (select id from {schema}.member where not let_out and at <= {schema}.ledger_time(now()))", "id in (select id from {schema}.ranked where limit_name <> '' and at <= {schema}.ledger_time(now()))"],
            ),
            Self::Stalled => (
                "stalled",
                Queued,
                &["id in (select id from {schema}.member where not let_out and at <= {schema}.ledger_time(now()) and (queue, name) in (
                            select m.queue, m.name from {schema}.member m join {schema}.job j using (id) where m.let_out
                            group by 1, 2 having bool_and({schema}.is_failing(j.errors, j.attempt, j.fence))))"],
            ),
            Self::Blocked => ("blocked", Queued, &["waits is not null"]),
            Self::Deferred => ("deferred", Queued, &[is_deferred!()]),
            Self::Retrying => ("retrying", Queued, &["errors is not null"]),
            Self::Running => ("running", Running, &["true"]),
            Self::Stopping => ("stopping", Running, &["cancelled"]),
            Self::Succeeded => ("succeeded", Succeeded, &["true"]),
            Self::Failed => ("failed", Failed, &["true"]),
            Self::Cancelled => ("cancelled", Cancelled, &["true"]),
        }
    }

    pub fn as_str(self) -> &'static str {
        self.about().0
    }

    pub fn job_state(self) -> JobState {
        self.about().1
    }

    pub(super) fn conditions(self) -> &'static [&'static str] {
        self.about().2
    }

    /// Whether it is only a part of a job's state.
    pub fn is_narrow(self) -> bool {
        self.as_str() != self.job_state().as_str()
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for State {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|state| state.as_str() == text);
        found.ok_or_else(|| {
            let names = Self::ALL.map(Self::as_str).join(", ");
            Error::invalid("state", format!("{text:?}; use one of {names}"))
        })
    }
}
