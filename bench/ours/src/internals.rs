//! All that the benchmarks know of the ledger's private tables and functions.

use anyhow::Result;
use worker_pg::sqlx::{self, PgPool};

/// The functions of which a claim calls exactly one.
pub const CLAIM_FUNCTIONS: &[&str] = &["take_jobs"];

/// Counts queued and running jobs. A timed drain ends on this, so the `jobs` view would be too slow.
pub async fn count_unfinished(pool: &PgPool) -> Result<u64> {
    let sql = "select (select count(*) from worker.line) + (select count(*) from worker.lease l, worker.runs_under(l))";
    let count: i64 = sqlx::query_scalar(sql).fetch_one(pool).await?;
    Ok(count.try_into()?)
}

/// Gives the queue `default` so many jobs that are due, and so many that are due next year.
///
/// It writes only the rows that a count reads. Their ids and times rise, as enqueued jobs' do.
pub async fn insert_queued(pool: &PgPool, due: i32, next_year: i32) -> Result<()> {
    let sql = "
        insert into worker.line (job, n, attempt, bytes, priority, stage, tied, seated, is_last_attempt, queue, limit_name, kind, at)
        select lpad(to_hex(n), 32, '0')::uuid, 1, 0, 0, 0, 's', false, false, false, 'default', '', 'noop',
               now() + n * interval '1 microsecond' + case when n <= $1 then interval '-1 hour' else '1 year' end
        from generate_series(1, $1 + $2) n";
    sqlx::query(sql)
        .bind(due)
        .bind(next_year)
        .execute(pool)
        .await?;
    Ok(())
}
