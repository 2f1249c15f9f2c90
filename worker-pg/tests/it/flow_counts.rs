//! Counting jobs that have a priority or a limit, or are blocked, and the workers that they need.

use std::num::NonZeroU32;

use serde_json::json;
use worker_core::Backlog;
use worker_pg::admin::Admin;

use crate::counts::{add_lines, assert_near, count, run};
use crate::support::*;

/// Adds what a count reads of `jobs` jobs that are due under a limit, spread over `keys` keys.
async fn add_limited(rig: &Rig, limit: &str, jobs: u32, keys: u32) -> Result {
    let lane = format!("worker.lane_name('{limit}', 'default', 0, (n % {keys})::text)");
    let lines = format!(
        "select 'default', 'slow', 'l', 0, '{limit}', {lane}, now() - interval '1 hour' from generate_series(1, {jobs}) n"
    );
    add_lines(rig, &lines).await?;
    let lanes = format!(
        "insert into worker.lane select '2020-01-01', at, at, null, {lane}, '{limit} default 0'
         from generate_series(0, {keys} - 1) n, (select now() - interval '1 hour' as at) t on conflict do nothing"
    );
    run(rig, &lanes).await
}

/// The queue's jobs have taken a second each, but those of the kind `slow` 30.
async fn add_durations(rig: &Rig) -> Result {
    let sql = "insert into worker.kind_duration values ('default', 'slow', now(), 1, 30);
               insert into worker.history (queue, minute, attempts, run_seconds) values ('default', now() - interval '1 hour', 1, 1)";
    run(rig, sql).await
}

async fn backlog(rig: &Rig) -> Result<Backlog> {
    let sql =
        "select worker.count_queue('default', '-infinity', 60000, 300000) || '{\"paused\": false}'";
    let sqlx::types::Json(counts) = sqlx::query_scalar(sql).fetch_one(&rig.pool).await?;
    Ok(Backlog::from_counts(counts))
}

async fn workers(rig: &Rig) -> Result<u64> {
    Ok(backlog(rig)
        .await?
        .desired_workers(NonZeroU32::MIN, secs(120)))
}

#[apply(on_postgres)]
async fn jobs_with_only_a_priority_are_counted_as_any_others_but_have_no_message(
    rig: &Rig,
) -> Result {
    rig.enqueue_all([
        task(1).priority(5),
        task(2).priority(-1),
        task(3).priority(2).delay(secs(60)),
    ])
    .await?;
    let (counts, _) = count(rig, "default").await?;
    assert_eq!(
        ["waiting", "scheduled", "held", "sent"].map(|name| &counts[name]),
        [2, 1, 0, 0]
    );
    assert_near(&counts, "arrivals_per_second", 2.0 / 600.0);
    assert_near(&counts["work"]["waiting"][0], "jobs", 2.0);
    assert!(counts["oldest_wait_seconds"].as_f64() > Some(0.0));

    let many = "select 'default', 'k', 's', 1, '', null, now() - interval '1 day' from generate_series(1, 60000)";
    add_lines(rig, many).await?;
    let (counts, read) = count(rig, "default").await?;
    assert_near(&counts, "waiting", 60_000.0);
    assert_near(&counts, "oldest_wait_seconds", 86_400.0);
    // Up to the cap, and then 200 pages.
    assert!(read < 31_000, "{read} rows");
    Ok(())
}

#[apply(on_postgres)]
async fn any_number_of_jobs_behind_a_rate_need_what_it_needs_and_cost_the_same_to_count(
    rig: &Rig,
) -> Result {
    add_durations(rig).await?;
    let limit = Limit::new().rate(1, secs(1)).per_key_at_once(1);
    rig.client.set_limit("mail", limit).await?;
    for (more, all) in [(30_000, 30_000.0), (60_000, 90_000.0)] {
        add_limited(rig, "mail", more, more).await?;
        let (counts, read) = count(rig, "default").await?;
        // Jobs and keys up to the cap, and then 200 pages of each.
        assert!(read < 66_000, "{read} rows");
        assert_near(&counts, "held", all);
        assert_eq!(counts["estimated"], json!(["held"]));
        assert_eq!((backlog(rig).await?.total(), workers(rig).await?), (1, 30));
    }

    // Other kinds' arrivals need slots of their own: here, one job of 10 s each second.
    let others = "insert into worker.tally select at, at, 10, 10, 0, 100, 0, 'default', 'other'
                  from generate_series(0, 5) n, lateral (select now() - n * interval '10 s' - interval '1 ms' as at) t";
    run(rig, others).await?;
    assert_eq!(workers(rig).await?, 40);
    Ok(())
}

#[apply(on_postgres)]
async fn jobs_behind_a_limit_need_only_the_workers_that_it_can_keep_busy(rig: &Rig) -> Result {
    add_durations(rig).await?;
    add_limited(rig, "mail", 2_000, 4).await?;
    let undefined = backlog(rig).await?;
    assert_eq!(
        (undefined.total(), undefined.held, workers(rig).await?),
        (0, 2_000, 0)
    );

    let new = Limit::new;
    for (limit, waiting, expected) in [
        (new().at_once(5), 5, 5),
        (new().per_key_at_once(2), 8, 8),
        (new().per_key_rate(1, secs(2)), 4, 60),
        (new().per_key_rate(1, secs(2)).at_once(7), 4, 7),
        // As many as with no limit.
        (new().rate(1_000, secs(1)), 50, 500),
    ] {
        rig.client.set_limit("mail", limit).await?;
        let backlog = backlog(rig).await?;
        let found = (backlog.waiting, backlog.held, workers(rig).await?);
        assert_eq!(found, (waiting, 2_000 - waiting, expected), "{limit}");
    }

    let limit = new().per_key_rate(1, secs(1));
    rig.client.set_limit("mail", limit).await?;
    let throttle = |key, time| {
        format!(
            "select worker.throttle(array[worker.bucket_name('mail', {key})], array[now() + '{time}'])"
        )
    };
    for (sql, waiting, expected) in [
        (throttle("'0'", "1 hour"), 3, 90),
        (throttle("null", "30 s"), 0, 90),
        (throttle("null", "1 hour"), 0, 0),
    ] {
        run(rig, &sql).await?;
        let found = (backlog(rig).await?.waiting, workers(rig).await?);
        assert_eq!(found, (waiting, expected), "{sql}");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn parked_jobs_need_no_worker_until_a_timer_ends(rig: &Rig) -> Result {
    let nap = async |Task(n), ctx: Context| {
        ctx.sleep("nap", HOUR * if n == 0 { 1 } else { 3 }).await?;
        Ok(n)
    };
    let first = rig.enqueue(task(1)).await?;
    rig.enqueue(task(2).after([first])).await?;
    let worker = rig.fleet(1, |worker| worker.handle(nap)).await?;
    rig.parks_on(first, "sleep nap").await?;
    let parked = backlog(rig).await?;
    assert_eq!((parked.blocked, parked.total(), parked.held), (2, 0, 0));

    rig.parks_on(rig.enqueue(task(0)).await?, "sleep nap")
        .await?;
    worker.stop().await?;
    rig.advance(HOUR + MINUTE).await?;
    // No process runs, so the count itself must resume it.
    let admin = Admin::new(rig.ledger.clone());
    let read = async || Ok(admin.queues().await?.pop().map(|queue| queue.waiting));
    eventually(read, |waiting| *waiting == Some(1)).await?;
    assert_eq!(backlog(rig).await?.blocked, 2);
    Ok(())
}

#[apply(on_postgres)]
async fn a_queue_with_only_ranked_or_blocked_jobs_is_known_and_kept(rig: &Rig) -> Result {
    let first = rig.enqueue(task(1).queue("limited").limit("mail")).await?;
    rig.enqueue(task(2).queue("blocked").after([first])).await?;
    run(
        rig,
        "select worker.advance('limited', null, null), worker.advance('blocked', null, null)",
    )
    .await?;
    rig.is_empty(&["wake", "queue"]).await?;
    let admin = Admin::new(rig.ledger.clone());
    assert_eq!(admin.queue_names().await?, ["blocked", "limited"]);

    admin.queues().await?;
    let forget = "select worker.forget_idle('{blocked,limited}', now() + '1 hour')";
    let kept: Vec<String> = sqlx::query_scalar(forget).fetch_one(&rig.pool).await?;
    assert_eq!(kept, ["blocked", "limited"]);
    Ok(())
}
