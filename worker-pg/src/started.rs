//! Reads the SQL type `started`: a job, as a claim returns it.

use std::time::{Duration, UNIX_EPOCH};

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;
use worker_core::ledger::{Claimed, Fence};
use worker_core::{JobId, RetryPolicy};

use crate::client::from_micros;

/// A statement that calls a function which returns `started`, for [`read`].
/// Usual values are sent as nulls, which cost Postgres far less.
macro_rules! select {
    ($call:literal) => {
        concat!(
            "select id, kind, payload, key, parent, attempt, max_attempts, first_backoff_ms,
                longest_backoff_ms, timeout_ms, due_at, started_at, deferred_since, nullif(lapses, 0),
                nullif(is_foreign, false), nullif(grouped, false), checkpoint, trace, nullif(last_attempt, false),
                bytes, version, raw_body, nullif(ranked, false), ran_before, queue, created_at,
                {schema}.micros(tick_at) from {schema}.",
            $call
        )
    };
}
pub(crate) use select;

/// A row that a claim returns.
#[expect(clippy::large_enum_variant, reason = "nearly every row is a job")]
pub(crate) enum Started {
    /// With its due time.
    Job(f64, Claimed),
    LookAgain(Duration),
}

/// Columns are read by position, and their types are not checked, since this runs for every job.
pub(crate) fn read(row: &PgRow, fence: Fence) -> sqlx::Result<Started> {
    let number = |index| {
        Ok::<_, sqlx::Error>(
            row.try_get_unchecked::<Option<i32>, _>(index)?
                .map(i32::unsigned_abs),
        )
    };
    let count = |index| number(index).map(Option::unwrap_or_default);
    let answer = |index| row.try_get_unchecked::<Option<bool>, _>(index);
    let flag = |index| answer(index).map(Option::unwrap_or_default);
    let span = |index| {
        row.try_get_unchecked::<i64, _>(index)
            .map(|ms| Duration::from_millis(ms.unsigned_abs()))
    };
    let (due, started) = (
        epoch(row, 10)?.unwrap_or_default(),
        epoch(row, 11)?.unwrap_or_default(),
    );
    let Some(id) = row.try_get_unchecked::<Option<Uuid>, _>(0)? else {
        return Ok(Started::LookAgain(seconds(Some(due - started))));
    };
    let job = Claimed {
        id: id.into(),
        fence,
        kind: row.try_get_unchecked(1)?,
        payload: row.try_get_unchecked(2)?,
        key: row.try_get_unchecked(3)?,
        parent: row
            .try_get_unchecked::<Option<Uuid>, _>(4)?
            .map(JobId::from),
        attempt: count(5)?,
        retry: RetryPolicy::attempts(count(6)?).backoff(span(7)?, span(8)?),
        timeout: span(9)?,
        waited: seconds(Some(started - due)),
        deferred_for: seconds(epoch(row, 12)?.map(|since| started - since)),
        orphan: count(13)? > 0,
        suspect: count(13)? > 1,
        foreign: flag(14)?,
        holds_up_others: flag(15)?,
        checkpoint: row.try_get_unchecked(16)?,
        trace: row.try_get_unchecked(17)?,
        last_attempt: flag(18)?,
        bytes: count(19)? as usize,
        version: number(20)?.unwrap_or(1),
        raw_body: answer(21)?.unwrap_or(flag(14)?),
        ranked: flag(22)?,
        ran_before: flag(23)?,
        queue: row.try_get_unchecked(24)?,
        created_at: UNIX_EPOCH + seconds(epoch(row, 25)?),
        tick_at: row
            .try_get_unchecked::<Option<i64>, _>(26)?
            .map(from_micros),
    };
    Ok(Started::Job(due, job))
}

/// A `timestamptz` in seconds since 1970. On the wire it is microseconds since 2000.
fn epoch(row: &PgRow, index: usize) -> sqlx::Result<Option<f64>> {
    let micros: Option<i64> = row.try_get_unchecked(index)?;
    Ok(micros.map(|micros| micros as f64 / 1e6 + 946_684_800.0))
}

pub(crate) fn seconds(seconds: Option<f64>) -> Duration {
    Duration::try_from_secs_f64(seconds.unwrap_or_default()).unwrap_or_default()
}
