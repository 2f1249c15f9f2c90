//! The ledger as a `Client` uses it, through the caller's pool.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use serde::de::DeserializeOwned;
use sqlx::types::Json;
use tokio::sync::broadcast;
use uuid::Uuid;
use worker_core::ledger::{Acted, Change, Ending, Entry, Found, IsKind, Ledger, NewJob, Store};
use worker_core::{Error, JobId, JobRecord, JobRef, JobStatus, Limit, StepStatus};

use crate::error::past_deadlocks;
use crate::store::PgStore;
use crate::time::{from_micros, to_micros};
use crate::{PgLedger, announce, change, coalesce, enqueue, outputs, repeats};

/// SQL for a row of the `jobs` view as the JSON of a `JobStatus`.
macro_rules! status_json {
    () => {
        "json_build_object('id', id, 'kind', kind, 'version', version, 'queue', queue, 'key', key, 'group', group_name,
            'parent', parent, 'state', state, 'attempt', attempt, 'max_attempts', max_attempts,
            'progress', progress, 'errors', errors, 'created_at', created_at, 'run_at', run_at,
            'started_at', started_at, 'finished_at', finished_at, 'waiting_on', waiting_on, 'priority', priority,
            'limit', limit_name, 'limit_key', limit_key, 'debounce', debounce, 'start_by', start_by, 'after', after, 'tags', tags,
            'worker', worker)"
    };
}
pub(crate) use status_json;

/// SQL for the `StepStatus` of a row of the `steps` view.
macro_rules! step_json {
    () => {
        "json_build_object('name', name, 'what', what, 'began_at', began_at, 'ended_at', ended_at, 'until', until,
            'result', case when what <> 'children' then left(result, 1000) end, 'children', children, 'outcome', outcome,
            'attempts', attempts, 'errors', errors, 'undo_kind', undo_kind)"
    };
}
pub(crate) use step_json;

#[async_trait]
impl Ledger for PgLedger {
    async fn open(&self) -> Result<Uuid, Error> {
        self.open_within(crate::open::CONNECT_WAIT).await
    }

    fn waits_out(&self, error: &Error) -> bool {
        self.0.wait_for_postgres && crate::error::is_outage(error)
    }

    fn store(&self, lease: Duration) -> Arc<dyn Store> {
        Arc::new(PgStore::new(self.clone(), lease))
    }

    fn check_slots(&self, slots: usize) {
        let connections = self.0.pool.size();
        if slots > connections as usize {
            tracing::warn!(
                slots,
                connections,
                "the pool is smaller than the worker's slots, so handlers that use `ctx.tx()` will wait for one another; if they do use it, pass `with_pool` a larger pool"
            );
        }
    }

    fn enqueued(&self) -> broadcast::Receiver<Option<String>> {
        self.0.enqueued.subscribe()
    }

    async fn now(&self) -> Result<SystemTime, Error> {
        self.usable().await?;
        let now = sqlx::query_scalar(
            self.0
                .schema
                .sql("select {schema}.micros({schema}.clock())"),
        );
        let now = self
            .0
            .pool
            .call(async |connection| now.fetch_one(connection).await);
        Ok(from_micros(now.await?))
    }

    async fn enqueue(&self, job: NewJob) -> Result<Entry, Error> {
        self.usable().await?;
        let keyed = job.key.is_some().then(|| job.clone());
        let mut entry = [coalesce::enqueue(self, job).await?];
        repeats::find(self, keyed.as_slice(), &mut entry).await?;
        Ok(entry[0])
    }

    async fn enqueue_many(&self, jobs: &[NewJob]) -> Result<Vec<Entry>, Error> {
        self.usable().await?;
        let mut entries = enqueue::commit(self, jobs).await?;
        repeats::find(self, jobs, &mut entries).await?;
        Ok(entries)
    }

    async fn status(&self, id: JobId) -> Result<Option<JobStatus>, Error> {
        self.ask(
            concat!(
                "select ",
                status_json!(),
                " from {schema}.jobs where id = $1"
            ),
            id,
        )
        .await
    }

    async fn record(&self, id: JobId) -> Result<Option<JobRecord>, Error> {
        let sql = concat!(
            "select json_build_object('status', ",
            status_json!(),
            ", 'payload', payload, 'output', output, 'checkpoint', checkpoint, 'message_body', message_body,
                'raw_body', raw_body)
             from {schema}.jobs where id = $1"
        );
        self.ask(sql, id).await
    }

    async fn steps(&self, id: JobId) -> Result<Vec<StepStatus>, Error> {
        let sql = concat!(
            "select json_agg(",
            step_json!(),
            " order by began_at, name, n) from {schema}.steps where job = $1 having count(*) > 0"
        );
        Ok(self.ask(sql, id).await?.unwrap_or_default())
    }

    async fn ending(&self, id: JobId, is_kind: IsKind) -> Result<Option<Ending>, Error> {
        self.usable().await?;
        outputs::wait(self, id, is_kind).await
    }

    async fn cancel(&self, id: JobId) -> Result<Option<Acted>, Error> {
        let sql = "select to_json(acted) from {schema}.cancel_jobs(array[$1]) acted";
        self.act(sql, id, None).await
    }

    async fn retry(&self, id: JobId, from_step: Option<&str>) -> Result<Option<Acted>, Error> {
        let sql = match from_step {
            None => "select to_json(acted) from {schema}.retry_jobs(array[$1]) acted",
            Some(_) => {
                "select to_json(acted) from {schema}.retry_from($1, $2) acted where state is not null"
            }
        };
        self.act(sql, id, from_step).await
    }

    async fn delete(&self, id: JobId) -> Result<Option<Acted>, Error> {
        let sql = "select to_json(acted) from {schema}.delete_jobs(array[$1]) acted";
        self.act(sql, id, None).await
    }

    async fn change(&self, job: &JobRef, change: &Change) -> Result<Option<Found>, Error> {
        self.usable().await?;
        let write = async |connection: &mut _| change::write(self, connection, job, change).await;
        let Some((found, transaction)) = past_deadlocks(|| self.0.pool.call(write)).await? else {
            return Ok(None);
        };
        if let Some(transaction) = transaction {
            self.wake([&found.queue]);
            announce::on_commit(self, transaction, [&found.queue]);
        }
        Ok(Some(found))
    }

    async fn set_limit(
        &self,
        name: &str,
        limit: Option<Limit>,
        by_operator: bool,
    ) -> Result<bool, Error> {
        let call = sqlx::query(
            self.0
                .schema
                .sql("select where {schema}.set_limit($1, $2, $3)"),
        );
        let existed = self
            .execute(call.bind(name).bind(limit.map(Json)).bind(by_operator))
            .await?
            > 0;
        self.wake_all();
        Ok(existed)
    }

    async fn set_paused(&self, queue: &str, paused: bool) -> Result<(), Error> {
        let call = sqlx::query(self.0.schema.sql("select {schema}.set_paused($1, $2)"))
            .bind(queue)
            .bind(paused);
        self.execute(call).await?;
        Ok(())
    }

    async fn schedule(
        &self,
        name: &str,
        timing: &str,
        first: SystemTime,
        job: &NewJob,
    ) -> Result<(), Error> {
        let call = sqlx::query(
            self.0
                .schema
                .sql("select {schema}.set_schedule($1, $2, $3, $4)"),
        );
        let call = call
            .bind(name)
            .bind(timing)
            .bind(to_micros(first))
            .bind(Json(job));
        self.execute(call).await?;
        Ok(())
    }

    async fn unschedule(&self, name: &str) -> Result<bool, Error> {
        let call = sqlx::query(
            self.0
                .schema
                .sql("delete from {schema}.schedule where name = $1"),
        )
        .bind(name);
        Ok(self.execute(call).await? > 0)
    }
}

impl PgLedger {
    /// Runs a statement about one job that answers in JSON.
    pub(crate) async fn ask<T>(&self, sql: &'static str, id: JobId) -> Result<Option<T>, Error>
    where
        T: DeserializeOwned + Send + Unpin + 'static,
    {
        self.ask_with(sql, id, None).await
    }

    async fn ask_with<T>(
        &self,
        sql: &'static str,
        id: JobId,
        text: Option<&str>,
    ) -> Result<Option<T>, Error>
    where
        T: DeserializeOwned + Send + Unpin + 'static,
    {
        self.usable().await?;
        let rows = past_deadlocks(|| {
            let call = sqlx::query_scalar::<_, Json<T>>(self.0.schema.sql(sql)).bind(id.as_uuid());
            let call = text.into_iter().fold(call, |call, text| call.bind(text));
            // Not `fetch_optional`, which can return before the statement has committed.
            self.0
                .pool
                .call(async |connection| call.fetch_all(connection).await)
        });
        Ok(rows.await?.pop().map(|json| json.0))
    }

    async fn act(
        &self,
        sql: &'static str,
        id: JobId,
        step: Option<&str>,
    ) -> Result<Option<Acted>, Error> {
        let found = self.ask_with(sql, id, step).await?;
        // It may have made a job due, itself or the next of its group.
        self.wake_all();
        Ok(found)
    }
}
