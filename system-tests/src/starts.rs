//! Every start of a job with a limit or a priority, and whether a rate held over them (G9).

use anyhow::Result;
use serde::Deserialize;
use sqlx::types::Json;
use sqlx::{PgExecutor, PgPool};
use worker_core::JobId;

use crate::internals;

/// One claim of one job.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Start {
    /// The job.
    pub job: JobId,
    /// Its attempt.
    pub attempt: u32,
    /// The same for all the jobs of one claim.
    pub fence: i64,
    /// Unix time.
    pub at: f64,
    /// The claim began at `at`, and had locked the job by this time.
    pub taken_by: f64,
    /// The key under its limit.
    pub key: Option<String>,
    /// 0 for none.
    pub priority: i32,
}

impl Start {
    /// Has the ledger log starts. On a server whose clock is stepped, create its
    /// [`true_time`](test_harness::ServerClock::true_time_sql) first.
    pub async fn log(database: &PgPool) -> Result<()> {
        let table = "
            create table start (job uuid, attempt int, fence bigint, at float8, taken_by float8, key text, priority int);
            do $$ begin
                if to_regproc('public.true_time') is null then
                    create function public.true_time(at timestamptz) returns float8 return date_part('epoch', at);
                end if;
            end $$";
        for sql in [table, internals::LOG_STARTS] {
            sqlx::raw_sql(sql).execute(database).await?;
        }
        Ok(())
    }

    /// The starts since a Unix time, in order.
    pub async fn read_since(database: impl PgExecutor<'_>, since: f64) -> Result<Vec<Self>> {
        let rows =
            sqlx::query_scalar("select to_json(start) from start where at >= $1 order by at");
        let rows: Vec<Json<Self>> = rows.bind(since).fetch_all(database).await?;
        Ok(rows.into_iter().map(|Json(start)| start).collect())
    }
}

/// At most `burst + per_second × t` starts in any `t` seconds.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// The steady rate.
    pub per_second: u32,
    /// How many may start together.
    pub burst: u32,
}

impl Rate {
    /// For each of these ordered times, describes a window that ends with it and holds too many starts, if one does.
    pub fn excesses(self, times: &[f64]) -> impl Iterator<Item = Option<String>> {
        // Unix times in an `f64` are rounded to a fraction of a microsecond.
        const ROUNDING: f64 = 0.001;
        let earned = move |seconds: f64| f64::from(self.per_second) * seconds;
        let mut first = 0;
        times.iter().enumerate().map(move |(last, at)| {
            // Once the bucket is full again, a window gains nothing by beginning earlier.
            if earned(at - times[first]) >= (last - first) as f64 {
                first = last;
            }
            let (starts, seconds) = (last - first + 1, at - times[first]);
            let allowed = f64::from(self.burst) + earned(seconds);
            (starts as f64 > allowed + ROUNDING)
                .then(|| format!("{starts} starts in {seconds:.3} s, where {allowed:.1} may be"))
        })
    }
}
