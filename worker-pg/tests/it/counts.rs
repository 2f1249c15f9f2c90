//! Counting a queue: exactly while it is short, and by a sample when it is long.

use serde_json::{Value, json};
use sqlx::AssertSqlSafe;
use sqlx::types::Json;

use crate::support::*;

/// Adds rows to `line`, which are all that a count reads of jobs. `rows` is a query for their
/// queue, kind, stage, priority, limit, lane and time.
pub async fn add_lines(rig: &Rig, rows: &str) -> Result {
    let sql = format!(
        "insert into worker.line (job, n, attempt, bytes, tied, seated, is_last_attempt, queue, kind, stage, priority, limit_name, lane, at)
         select gen_random_uuid(), 1, 0, 0, false, false, false, queue, kind, stage::\"char\", priority, limit_name, lane, at
         from ({rows}) rows (queue, kind, stage, priority, limit_name, lane, at)"
    );
    run(rig, &sql).await
}

/// `at` is an interval from now.
async fn add_due(rig: &Rig, queue: &str, rows: i32, at: &str, is_sent: bool) -> Result {
    let stage = if is_sent { 'm' } else { 's' };
    let rows = format!(
        "select '{queue}', 'k', '{stage}', 0, '', null, now() + '{at}' from generate_series(1, {rows})"
    );
    add_lines(rig, &rows).await
}

pub async fn run(rig: &Rig, sql: &str) -> Result {
    let sql = AssertSqlSafe(sql.to_owned());
    sqlx::raw_sql(sql).execute(&rig.pool).await?;
    Ok(())
}

/// A queue's counts, with arrivals over ten minutes, and how many rows and index entries they read.
pub async fn count(rig: &Rig, queue: &str) -> Result<(Value, i64)> {
    let read = "select sum(pg_stat_get_xact_tuples_returned(oid))::bigint from pg_class
                where relnamespace = 'worker'::regnamespace";
    let mut tx = rig.pool.begin().await?;
    let before: i64 = sqlx::query_scalar(read).fetch_one(&mut *tx).await?;
    let count = sqlx::query_scalar("select worker.count_queue($1, '-infinity', 600000, 600000)")
        .bind(queue);
    let Json(counts) = count.fetch_one(&mut *tx).await?;
    let after: i64 = sqlx::query_scalar(read).fetch_one(&mut *tx).await?;
    Ok((counts, after - before))
}

#[track_caller]
pub fn assert_near(counts: &Value, field: &str, truth: f64) {
    let found = counts[field].as_f64().unwrap_or_default();
    assert!((found / truth - 1.0).abs() < 0.05, "{field}: {counts}");
}

#[apply(on_postgres)]
async fn a_long_queue_is_estimated_from_a_bounded_number_of_rows(rig: &Rig) -> Result {
    // The planner is left believing that the table is all but empty.
    add_due(rig, "default", 1, "-1 day", true).await?;
    let freeze = "alter table worker.line set (autovacuum_enabled = off); analyze worker.line";
    run(rig, freeze).await?;
    add_due(rig, "default", 60_000, "-1 hour", true).await?;
    add_due(rig, "default", 60_000, "-1 second", false).await?;
    add_due(rig, "default", 60_000, "1 year", false).await?;

    let (counts, read) = count(rig, "default").await?;
    assert!((40_000..70_000).contains(&read), "{read} rows");
    assert_near(&counts, "waiting", 120_000.0);
    assert_near(&counts, "sent", 60_000.0);
    assert_near(&counts, "scheduled", 60_000.0);
    assert_near(&counts, "arrivals_per_second", 100.0);
    // The oldest job's message was the last to be sent.
    assert_near(&counts, "oldest_wait_seconds", 86_400.0);
    assert_eq!(
        counts["estimated"],
        json!(["waiting", "scheduled", "arrivals_per_second"])
    );

    // Another queue in the same table is exact up to the cap, and never below it afterwards.
    add_due(rig, "other", 10_000, "-1 hour", false).await?;
    let (counts, read) = count(rig, "other").await?;
    assert_eq!(counts["waiting"], 10_000);
    assert_eq!(counts["estimated"], json!([]));
    assert!(read < 10_100, "{read} rows");
    add_due(rig, "other", 1, "-1 hour", false).await?;
    let no_page = "create or replace function worker.sample_pages(p_table regclass)
                   returns table (first tid, next tid, weight float8)
                   language sql as 'select null::tid, null::tid, 1::float8 where false'";
    run(rig, no_page).await?;
    let (counts, _) = count(rig, "other").await?;
    assert_eq!(counts["waiting"], 10_001);
    assert_eq!(counts["estimated"], json!(["waiting"]));
    Ok(())
}

#[apply(on_postgres)]
async fn a_few_jobs_are_counted_exactly_among_many_due_next_year(rig: &Rig) -> Result {
    add_due(rig, "default", 60_000, "1 year", false).await?;
    let members = "select 'default', 'k', 'g', 0, '', worker.group_lane('default', n::text),
                          now() + case when n > 30000 then interval '0' else '1 year' end from generate_series(1, 30005) n";
    add_lines(rig, members).await?;
    rig.enqueue_all((0..3).map(Task)).await?;

    let (counts, read) = count(rig, "default").await?;
    assert!(read < 70_000, "{read} rows");
    assert_eq!([&counts["waiting"], &counts["held"]], [3, 5]);
    assert_near(&counts, "scheduled", 90_000.0);
    assert_eq!(counts["estimated"], json!(["scheduled"]));
    Ok(())
}

#[apply(on_postgres)]
async fn many_held_and_failed_jobs_are_estimated_and_the_backlog_says_so(rig: &Rig) -> Result {
    let held =
        "select 'default', 'k', 'g', 0, '', ' default 0 g', now() from generate_series(1, 40000)";
    add_lines(rig, held).await?;
    let fill = "
        insert into worker.run (job, n, attempt, ended_at, stands, tied, queue, outcome, ended_badly)
        select gen_random_uuid(), 1, 1, now(), true, false, 'default', outcome, nullif(outcome, 'succeeded')
        from generate_series(1, 40000) n, lateral (select case when n % 4 = 0 then 'succeeded' else 'failed' end as outcome) ended";
    run(rig, fill).await?;
    let (counts, _) = count(rig, "default").await?;
    assert_near(&counts, "held", 40_000.0);
    assert_near(&counts, "failed", 30_000.0);

    let backlog = rig.relay().await?.backlog_where(|_| true).await?;
    assert_eq!(backlog.estimated, ["held", "failed"]);
    assert_eq!(counts["failed"], backlog.failed);
    Ok(())
}

/// The engine adds the broker's messages less `sent`, so an error in `sent` must be in `waiting` too.
#[apply(on_postgres)]
async fn an_error_in_the_estimate_of_sent_jobs_adds_no_other_producers_messages(
    rig: &Rig,
) -> Result {
    add_due(rig, "default", 40_000, "-1 hour", true).await?;
    add_due(rig, "default", 7, "-1 hour", false).await?;
    let (counts, _) = count(rig, "default").await?;
    assert_eq!(counts["estimated"], json!(["waiting"]));
    let figure = |name: &str| counts[name].as_i64().unwrap_or_default();
    assert_eq!(figure("waiting") - figure("sent"), 7, "{counts}");
    Ok(())
}

/// The sum of `field` over the slices of a count's work that end in this range.
fn in_slices(counts: &Value, ends: std::ops::RangeInclusive<i64>, field: &str) -> Value {
    let slices = counts["work"]["slices"].as_array().into_iter().flatten();
    let within = slices.filter(|slice| slice["ends"].as_i64().is_some_and(|n| ends.contains(&n)));
    json!({ field: within.filter_map(|slice| slice["amount"][field].as_f64()).sum::<f64>() })
}

#[apply(on_postgres)]
async fn the_work_of_a_long_queue_has_the_kinds_that_are_past_the_cap(rig: &Rig) -> Result {
    let fill = "
        insert into worker.kind_duration values ('default', 'quick', now(), 1, 1), ('default', 'slow', now(), 1, 30)";
    let lines = "
        select 'default', case when n % 20000 < 15000 then 'quick' else 'slow' end, 's', 0, '', null,
               now() + case when n < 20000 then interval '-1 minute' else '10 minutes' end + n * interval '1 microsecond'
        from generate_series(0, 39999) n";
    add_lines(rig, lines).await?;
    run(rig, fill).await?;
    let (counts, _) = count(rig, "default").await?;
    let waiting = counts["work"]["waiting"].as_array().into_iter().flatten();
    let seconds: f64 = waiting.filter_map(|kind| kind["seconds"].as_f64()).sum();
    let work = 15_000.0 + 5_000.0 * 30.0;
    assert_near(&json!({ "seconds": seconds }), "seconds", work);
    assert_near(&in_slices(&counts, 0..=0, "seconds"), "seconds", work);
    assert_near(&in_slices(&counts, 6..=7, "seconds"), "seconds", work);
    Ok(())
}

#[apply(on_postgres)]
async fn a_kinds_duration_follows_its_recent_attempts_and_is_dropped_with_its_queue(
    rig: &Rig,
) -> Result {
    for (age, seconds) in [("1 year", 1000), ("4 minutes", 40), ("2 minutes", 10)] {
        let ended = format!(
            "insert into worker.tally select at, at, 1, 1, 0, {seconds}, 0, 'q', 'k' from (select now() - interval '{age}') t (at);
             select worker.fold_tallies(now())"
        );
        run(rig, &ended).await?;
    }
    add_due(rig, "q", 1, "0", false).await?;
    // The 40 s weighs half as much as the 10 s.
    assert_near(
        &count(rig, "q").await?.0["work"]["waiting"][0],
        "seconds",
        20.0,
    );

    run(rig, "select worker.forget_idle('{q}', now() + '1 hour')").await?;
    let left = sqlx::query_scalar::<_, i64>("select count(*) from worker.kind_duration");
    assert_eq!(left.fetch_one(&rig.pool).await?, 0);
    Ok(())
}

#[apply(on_postgres)]
async fn the_total_of_failures_is_exact_and_nothing_lowers_it(rig: &Rig) -> Result {
    let total = async || anyhow::Ok(count(rig, "default").await?.0["failed_total"].clone());
    let expiring = (0..11_000).map(|n| task(n).start_within(secs(1)));
    let ids = rig.enqueue_all(expiring).await?;
    rig.advance(secs(2)).await?;
    let expire =
        "do $$ begin while (worker.advance('default', null, null)).more loop end loop; end $$";
    run(rig, expire).await?;
    assert_eq!(total().await?, 11_000);

    rig.client.delete(ids[0]).await?;
    rig.client.retry(ids[1]).await?;
    let refuse = async |_: Task, _| Err(JobError::permanent("no"));
    let worker = rig.fleet(1, |worker| worker.handle(refuse)).await?;
    rig.fails(ids[1]).await?;
    worker.stop().await?;
    assert_eq!(total().await?, 11_001);

    rig.advance(DAY * 31).await?;
    run(
        rig,
        "do $$ begin while worker.prune(60000) loop end loop; end $$",
    )
    .await?;
    rig.is_empty(&["job", "tally"]).await?;
    assert_eq!(total().await?, 11_001);
    Ok(())
}
