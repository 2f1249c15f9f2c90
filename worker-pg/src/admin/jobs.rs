//! Finds jobs, newest first, with only the indexes that the engine needs anyway.

use std::time::Duration;

use serde::de::DeserializeOwned;
use worker_core::ledger::millis;
use worker_core::{Error, JobId, JobState, JobStatus, limits};

use super::{Admin, Call};
use crate::client::status_json;

/// Matches the jobs that meet every condition that is given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Any of these, or any state at all if there are none.
    pub states: Vec<JobState>,
    pub queue: Option<String>,
    pub kind: Option<String>,
    pub key: Option<String>,
    /// Enqueued at least this long ago.
    pub older_than: Option<Duration>,
    /// With a lower id than this: the last of the page before.
    pub before: Option<JobId>,
    /// Leaves out jobs that failed as they were entered, for a key's conflict or an unreadable message.
    pub skip_refused: bool,
}

/// SQL for the ids that a filter matches: a branch for each way in which a state is indexed.
macro_rules! matching {
    ($tail:literal) => {
        concat!(
            matching!("job where 'queued' = any($1) and fence is null", $tail),
            " union all ",
            matching!(
                "job where 'running' = any($1) and fence is not null
                 and id = any(array(select unnest(jobs) from {schema}.claim))",
                $tail
            ),
            " union all ",
            matching!("finished where 'succeeded' = any($1) and state = any($1)", $tail),
            " union all ",
            matching!(
                "finished where 'succeeded' <> all($1) and 'failed' = any($1) and state = 'failed'
                 and not ($7 and attempt = 0)",
                $tail
            ),
            " union all ",
            matching!(
                "finished where 'succeeded' <> all($1) and 'cancelled' = any($1) and state = 'cancelled'",
                $tail
            ),
        )
    };
    ($rows:literal, $tail:literal) => {
        concat!(
            "(select id from {schema}.", $rows, "
              and ($2::text is null or queue = $2) and ($3::text is null or kind = $3)
              and ($4::text is null or id = any(array(select job_id from {schema}.job_key where key = $4)))
              and ($5::bigint is null or created_at <= now() - $5 * interval '1 millisecond')
              and ($6::uuid is null or id < $6) ",
            $tail, ")"
        )
    };
}

macro_rules! page {
    () => {
        concat!(
            "select id from (",
            matching!("order by id desc limit $8"),
            ") found order by id desc limit $8"
        )
    };
}

impl Admin {
    /// The newest `limit` jobs that match.
    pub async fn jobs(&self, filter: &Filter, limit: u32) -> Result<Vec<JobStatus>, Error> {
        let sql = concat!(
            "select ",
            status_json!(),
            " from {schema}.jobs where id = any(array(",
            page!(),
            ")) order by id desc"
        );
        self.rows(self.filtered(sql, filter)?.bind(i64::from(limit)))
            .await
    }

    pub(super) async fn ids(&self, filter: &Filter, limit: u32) -> Result<Vec<JobId>, Error> {
        let sql = concat!(
            "select to_json(id) from (",
            page!(),
            ") page order by id desc"
        );
        self.rows(self.filtered(sql, filter)?.bind(i64::from(limit)))
            .await
    }

    pub(super) async fn count(&self, filter: &Filter) -> Result<u64, Error> {
        let sql = concat!("select to_json(count(*)) from (", matching!(""), ") found");
        self.row(self.filtered(sql, filter)?).await
    }

    fn filtered<'q, T>(&self, sql: &'static str, filter: &Filter) -> Result<Call<'q, T>, Error>
    where
        T: DeserializeOwned + Send + Unpin + 'static,
    {
        for (what, name) in [("queue", &filter.queue), ("kind", &filter.kind)] {
            if let Some(name) = name {
                limits::check_name(what, name)?;
            }
        }
        if filter.key.as_ref().is_some_and(|key| key.contains('\0')) {
            return Err(Error::invalid("key", "no key holds a NUL character"));
        }
        let states: Vec<_> = filter.states().map(JobState::as_str).collect();
        Ok(self
            .call(sql)
            .bind(states)
            .bind(filter.queue.clone())
            .bind(filter.kind.clone())
            .bind(filter.key.clone())
            .bind(filter.older_than.map(millis))
            .bind(filter.before.map(JobId::as_uuid))
            .bind(filter.skip_refused))
    }
}

impl Filter {
    /// The states that it matches, in the order of a job's life.
    pub fn states(&self) -> impl Iterator<Item = JobState> {
        use JobState::{Cancelled, Failed, Queued, Running, Succeeded};
        [Queued, Running, Succeeded, Failed, Cancelled]
            .into_iter()
            .filter(|state| self.states.is_empty() || self.states.contains(state))
    }
}
