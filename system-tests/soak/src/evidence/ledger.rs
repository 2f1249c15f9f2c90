//! What the ledger says of its jobs.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use sqlx::types::Json;
use sqlx::{AssertSqlSafe, PgExecutor, PgPool};
use system_tests::internals::{KEPT_TABLES, LIVE_TABLES, RUNNING};
use worker_core::JobId;

use super::Time;
use crate::task::Name;

/// One job's row. Its times are by Postgres's clock.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Record {
    pub job: JobId,
    pub name: Name,
    pub state: String,
    pub attempt: u32,
    /// 0 for none.
    pub checkpoint: u32,
    /// Also true of a running job that has been told to stop.
    pub cancelled: bool,
    pub run_at: Option<Time>,
    pub leased_until: Option<Time>,
    pub finished_at: Option<Time>,
    pub errors: Vec<AttemptError>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct AttemptError {
    pub attempt: u32,
    pub message: String,
}

impl Record {
    /// Every job that may have changed since a time. Drafts are deleted whatever their age.
    pub async fn read_since(database: impl PgExecutor<'_>, since: Time) -> Result<Vec<Self>> {
        let rows: Vec<Json<Self>> = sqlx::query_scalar(AssertSqlSafe(format!(
            "select json_build_object(
                 'job', v.id, 'name', v.payload::json -> 'name', 'state', v.state, 'attempt', v.attempt,
                 'checkpoint', coalesce(v.checkpoint::integer, 0), 'errors', v.errors,
                 'cancelled', v.state = 'cancelled' or r.stopping is true,
                 'run_at', date_part('epoch', v.run_at),
                 'leased_until', date_part('epoch', r.leased_until),
                 'finished_at', date_part('epoch', v.finished_at))
             from worker.jobs v left join ({RUNNING}) r on r.id = v.id
             where v.finished_at is null or v.finished_at >= to_timestamp($1) or v.payload like '%Draft%'",
        )))
        .bind(since)
        .fetch_all(database)
        .await?;
        Ok(rows.into_iter().map(|Json(record)| record).collect())
    }
}

/// How many rows each table holds that should go when its job ends.
pub async fn live_rows(pool: &PgPool) -> Result<BTreeMap<&'static str, i64>> {
    // One statement, since a job that ends can add a row to a table that was already counted.
    let count = |table| format!("(select count(*) from worker.{table})");
    let counts = Vec::from_iter(LIVE_TABLES.iter().map(count));
    let counts = AssertSqlSafe(format!("select array[{}]", counts.join(", ")));
    let counts: Vec<i64> = sqlx::query_scalar(counts).fetch_one(pool).await?;
    Ok(LIVE_TABLES.iter().copied().zip(counts).collect())
}

/// How many rows name a job that does not exist. Such a key swallows every enqueue under it.
pub async fn dangling_rows(pool: &PgPool) -> Result<BTreeMap<&'static str, i64>> {
    let mut counts = BTreeMap::new();
    for &(place, table, job) in KEPT_TABLES {
        let count = sqlx::query_scalar(AssertSqlSafe(format!(
            "select count(*) from worker.{table} t where t.{job} is not null and not exists (select from worker.jobs j where j.id = t.{job})"
        )));
        counts.insert(place, count.fetch_one(pool).await?);
    }
    Ok(counts)
}
