//! Schedules, each with its last run.

use serde::{Deserialize, Serialize};
use worker_core::{Error, JobId, JobState};

use super::Admin;

/// Times are in RFC 3339.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScheduleStatus {
    pub name: String,
    pub timing: String,
    pub kind: String,
    pub queue: String,
    pub next_at: String,
    /// Whether `next_at` is well past, as it is only while no worker or relay runs.
    pub overdue: bool,
    /// When the last tick was due. After an outage that is long before its job was enqueued.
    pub last_at: Option<String>,
    /// The last tick's job, while the ledger keeps it.
    pub last_run: Option<LastRun>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LastRun {
    pub id: JobId,
    pub state: JobState,
    /// When its latest attempt started, or else when it was enqueued.
    pub at: String,
    /// Its last error, unless it has since succeeded.
    pub error: Option<String>,
}

impl Admin {
    pub async fn schedules(&self) -> Result<Vec<ScheduleStatus>, Error> {
        let sql = "
            select json_build_object(
                'name', name, 'timing', timing, 'kind', job -> 'kind', 'queue', job -> 'queue',
                'next_at', next_at, 'overdue', next_at < {schema}.clock() - interval '30 seconds', 'last_at', last_at,
                'last_run', (
                    select json_build_object('id', id, 'state', state, 'at', coalesce(started_at, created_at),
                        'error', case when state <> 'succeeded' then errors -> -1 -> 'message' end)
                    from {schema}.jobs where id = last_job))
            from {schema}.schedule order by name";
        self.rows(self.call(sql)).await
    }
}
