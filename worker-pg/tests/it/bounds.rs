//! No call is too large, and cost is linear in the work. These count rows and bytes, never time.

use sqlx::PgConnection;
use worker_pg::admin::{Action, Admin, Filter};

use crate::support::*;

const MIB: usize = 1024 * 1024;

async fn number(rig: &Rig, sql: &'static str) -> Result<i64> {
    Ok(sqlx::query_scalar(sql).fetch_one(&rig.pool).await?)
}

async fn run(rig: &Rig, sql: &'static str) -> Result {
    sqlx::raw_sql(sql).execute(&rig.pool).await?;
    Ok(())
}

/// Twelve jobs of a little over 1 MiB, of which eight fill a call.
async fn large_jobs(rig: &Rig, set_up: impl Fn(JobRequest) -> JobRequest) -> Result {
    let large = |n| set_up(task(n).on_failure(Echo("x".repeat(MIB).into())));
    rig.enqueue_all((0..12).map(large)).await.map(drop)
}

const TAKE: &str =
    "select cardinality(ids)::bigint from worker.take_jobs(1, 1, 0, 'default', null, true, 100)";

#[apply(on_postgres)]
async fn a_claim_takes_only_a_calls_worth_of_large_jobs(rig: &Rig) -> Result {
    large_jobs(rig, |job| job).await?;
    assert_eq!(number(rig, TAKE).await?, 8);
    Ok(())
}

#[apply(on_postgres)]
async fn a_lapsed_claim_of_large_jobs_is_repaired_a_calls_worth_at_a_time(rig: &Rig) -> Result {
    large_jobs(rig, |job| job.retry_policy(attempts(1))).await?;
    // In one claim, as jobs that grow while they run can be, and at the lapse that fails them.
    let claim = "update worker.line set lapses = 4, bytes = 0;
        select from worker.take_jobs(1, 1, 0, 'default', null, true, 100)";
    run(rig, claim).await?;
    for (failed, more) in [(8, 1), (12, 0)] {
        let repair = "select worker.repair('{}', null)::integer::bigint";
        assert_eq!(number(rig, repair).await?, more);
        assert_eq!(rig.count("state = 'failed'").await?, failed);
        assert_eq!(rig.count("kind = 'echo'").await?, failed);
    }
    Ok(())
}

#[apply(on_postgres)]
async fn large_jobs_that_end_together_are_settled_a_calls_worth_at_a_time(rig: &Rig) -> Result {
    // Outcomes gather while a batch is being written.
    let slow = "create function slow() returns trigger language plpgsql
            as 'begin perform pg_sleep(0.3); return null; end';
        create trigger slow before update on worker.run execute function slow()";
    run(rig, slow).await?;
    for _ in 0..2 {
        large_jobs(rig, |job| job).await?;
    }
    let (gate, room) = (Gate::new(), Room::new());
    let together = handler(move |Task(n), _| async move {
        let _inside = room.enter();
        gate.pass().await;
        Ok(n)
    });
    rig.fleet(1, |worker| worker.concurrency(24).handle(together))
        .await?;
    room.holds(24).await?;
    gate.open();
    rig.succeeded(24).await?;
    let most = "select max(count) from (select count(*) from worker.run group by xmin::text) calls";
    let most = number(rig, most).await?;
    assert!(most <= 8, "{most}");
    Ok(())
}

#[apply(on_postgres)]
async fn large_values_are_compressed_by_the_fast_method(rig: &Rig) -> Result {
    rig.fleet(1, |worker| worker.handle(echo)).await?;
    rig.enqueue(Echo("x".repeat(100_000).into())).await?;
    rig.succeeded(1).await?;
    let fast = "select count(*) from worker.job, worker.run
                where pg_column_compression(payload) = 'lz4' and pg_column_compression(output) = 'lz4'";
    assert_eq!(number(rig, fast).await?, 1);
    Ok(())
}

#[apply(on_postgres)]
async fn large_jobs_are_cancelled_retried_and_deleted_a_calls_worth_at_a_time(rig: &Rig) -> Result {
    large_jobs(rig, |job| job).await?;
    let admin = Admin::new(rig.ledger.clone());
    for action in [Action::Cancel, Action::Retry, Action::Delete] {
        let (mut rest, mut batches) = (Some(Filter::default()), Vec::new());
        while let Some(filter) = rest {
            let batch = admin.apply(action, &filter).await?;
            batches.push(batch.changed);
            rest = batch.rest;
        }
        assert_eq!(batches, [8, 4], "{action:?}");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn large_jobs_are_pruned_a_calls_worth_at_a_time(rig: &Rig) -> Result {
    large_jobs(rig, |job| job).await?;
    let admin = Admin::new(rig.ledger.clone());
    let mut rest = Some(Filter::default());
    while let Some(filter) = rest {
        rest = admin.apply(Action::Cancel, &filter).await?.rest;
    }
    rig.advance(DAY * 365).await?;
    for (left, more) in [(4, 1), (0, 0)] {
        let prune = "select worker.prune(60000)::integer::bigint";
        assert_eq!(number(rig, prune).await?, more);
        assert_eq!(rig.count("true").await?, left);
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_group_lets_out_large_jobs_without_reading_them(rig: &Rig) -> Result {
    large_jobs(rig, |job| job.group(Group::new("g", 100))).await?;
    let read = "select pg_stat_get_xact_blocks_fetched(reltoastrelid) from pg_class where oid = 'worker.job'::regclass";
    let mut tx = rig.pool.begin().await?;
    let before: i64 = sqlx::query_scalar(read).fetch_one(&mut *tx).await?;
    let advance = sqlx::query("select worker.advance('default', null, null)");
    advance.execute(&mut *tx).await?;
    let after: i64 = sqlx::query_scalar(read).fetch_one(&mut *tx).await?;
    tx.commit().await?;
    let seated = "select count(*) from worker.line where seated";
    assert_eq!((number(rig, seated).await?, after), (12, before));
    Ok(())
}

#[apply(on_postgres)]
async fn large_children_are_spawned_a_calls_worth_at_a_time(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx: Context| async move {
        let large = |n| task(n).on_failure(Echo("x".repeat(MIB).into()));
        let children = (0..12).map(move |n| large(n).delay(HOUR));
        ctx.spawn("parts", children).await?;
        ctx.signal("never").await
    })
    .await?;
    rig.parks_on(rig.enqueue(Task(0)).await?, "signal never")
        .await?;
    let calls = "select count(*) from worker.edge group by xmin::text order by min(n)";
    let calls: Vec<i64> = sqlx::query_scalar(calls).fetch_all(&rig.pool).await?;
    assert_eq!(calls, [8, 4]);
    Ok(())
}

#[apply(on_postgres)]
async fn follow_ups_are_limited_with_their_on_failure_jobs(rig: &Rig) -> Result {
    let accepted = Log::new();
    rig.workers(1, move |_, ctx: Context| async move {
        let payload = format!("\"{}\"", "x".repeat(MIB));
        let large = || task(1).on_failure(JobRequest::from_json("echo", payload.clone()));
        let count = (0..70).take_while(|_| ctx.follow_up(large()).is_ok());
        accepted.push(count.count());
        Err(JobError::permanent("only counting"))
    })
    .await?;
    rig.enqueue(Task(0)).await?;
    assert_eq!(accepted.has(1).await?, [63]);
    Ok(())
}

#[apply(on_postgres)]
async fn every_schedule_that_is_due_ticks_at_once_past_those_that_cannot(rig: &Rig) -> Result {
    let yearly = Schedule::every(HOUR * 24 * 365)?;
    rig.client.schedule("first", yearly, Task(1)).await?;
    let copy = "
        insert into worker.schedule (name, timing, next_at, job)
        select 'good' || n, timing, now(), job from worker.schedule, generate_series(1, 1200) n
        union all
        select 'unknown' || n, 'at dawn', now() - interval '1h', job from worker.schedule, generate_series(1, 600) n
        union all
        select 'broken', timing, now() - interval '2h', job - 'payload' from worker.schedule";
    run(rig, copy).await?;
    rig.relay().await?;
    rig.count_reaches("true", 1200).await?;
    let left = "select count(*) from worker.schedule where next_at <= now()";
    assert_eq!(number(rig, left).await?, 601);
    let calls = "select count(distinct xmin::text) from worker.job";
    assert!(number(rig, calls).await? <= 3);
    Ok(())
}

#[apply(on_postgres)]
async fn large_ticks_are_made_a_calls_worth_at_a_time(rig: &Rig) -> Result {
    for n in 0..12 {
        let (name, job) = (n.to_string(), Echo("x".repeat(MIB).into()));
        let hourly = Schedule::every(HOUR)?;
        rig.client.schedule(&name, hourly, job).await?;
    }
    rig.advance(HOUR).await?;
    rig.relay().await?;
    rig.count_reaches("true", 12).await?;
    let calls = "select count(distinct xmin::text) from worker.job";
    assert_eq!(number(rig, calls).await?, 2);
    Ok(())
}

/// Lets out a group's next job and ends it, going on from the last call as a worker does. The first job of all is left unfinished.
async fn step(session: &mut PgConnection) -> Result {
    let step = "
        create temp table if not exists cursor as select null::timestamptz as next_from, null::pg_snapshot as seen;
        update cursor set (next_from, seen) = (select a.next_from, a.seen from worker.advance('default', cursor.next_from, cursor.seen) a);
        select worker.cancel_jobs(array(select job from worker.line where seated order by job offset 1))";
    sqlx::raw_sql(step).execute(session).await?;
    Ok(())
}

#[apply(on_postgres)]
async fn a_job_that_commits_late_keeps_its_place_in_a_long_group(rig: &Rig) -> Result {
    let member = |n| task(n).group(Group::new("g", 2));
    rig.enqueue(member(0)).await?;
    let mut slow = rig.pool.begin().await?;
    let late = rig.client.enqueue_in(&mut slow, member(1)).await?.id;
    rig.enqueue_all((2..20).map(member)).await?;
    let mut session = rig.pool.acquire().await?;
    for _ in 0..5 {
        rig.advance(secs(1)).await?;
        step(&mut session).await?;
    }
    slow.commit().await?;
    step(&mut session).await?;
    assert_eq!(rig.status(late).await?.state, JobState::Cancelled);
    Ok(())
}

#[apply(on_postgres)]
async fn an_error_costs_no_more_for_those_before_and_goes_with_its_job(rig: &Rig) -> Result {
    let id = rig.enqueue(task(1).retry_policy(attempts(1000))).await?;
    // 8 KB that cannot be compressed.
    let fail = "explain (analyze, wal, format json)
        select from worker.settle(array[$1], '{1}', '{retried}',
            array[$2 || (select string_agg(md5(random()::text), '') from generate_series(1, 250))],
            null, null, null, '{1}')";
    let mut written = Vec::new();
    for n in 1..=120 {
        assert_eq!(number(rig, TAKE).await?, 1);
        let fail = sqlx::query_scalar(fail).bind(id.as_uuid());
        let plan: serde_json::Value = fail.bind(format!("{n:03}")).fetch_one(&rig.pool).await?;
        written.extend(plan[0]["Plan"]["WAL Bytes"].as_u64());
    }
    // The least, since with `full_page_writes` the first change to a page after a checkpoint writes all of it.
    let least = *written[110..].iter().min().unwrap();
    assert!((8_000..40_000).contains(&least), "{written:?}");

    rig.client.cancel(id).await?;
    for retried in [false, true] {
        if retried {
            rig.client.retry(id).await?;
        }
        let status = rig.status(id).await?;
        let kept = messages(&status).into_iter().map(|text| text[..3].parse());
        assert_eq!(kept.collect::<Result<Vec<i32>, _>>()?, numbers(21..121));
    }
    let rows = "select count(*) from worker.run where error is not null";
    assert_eq!(number(rig, rows).await?, 100);
    rig.client.delete(id).await?;
    assert_eq!(number(rig, rows).await?, 0);
    Ok(())
}

#[apply(on_postgres)]
async fn tidying_reaches_every_queue_however_many_there_are(rig: &Rig) -> Result {
    rig.enqueue_all((0..120).map(|n| task(n).queue(format!("q{n}"))))
        .await?;
    rig.relay().await?;
    let sampled = "select count(distinct queue) from worker.history where backlog = 1";
    let all = eventually(async || number(rig, sampled).await, |count| *count == 120);
    rig.hurry(secs(20), all).await?;
    let names = Admin::new(rig.ledger.clone()).queue_names().await?;
    assert_eq!(names.len(), 120);
    Ok(())
}

#[apply(on_postgres)]
async fn a_queue_that_has_been_idle_for_a_week_is_forgotten(rig: &Rig) -> Result {
    rig.client.pause("paused").await?;
    rig.enqueue(task(1).queue("delayed").delay(DAY * 30))
        .await?;
    let worked = "
        insert into worker.queue (name) values ('idle'), ('recent');
        insert into worker.history (queue, minute, attempts, run_seconds)
        values ('idle', now(), 1, 1), ('recent', now() + interval '2 days', 1, 1)";
    run(rig, worked).await?;
    let admin = Admin::new(rig.ledger.clone());
    assert_eq!(admin.queues().await?.len(), 4);
    rig.advance(DAY * 8).await?;

    rig.relay().await?;
    rig.pass().await?;
    let names = async || Ok(admin.queue_names().await?);
    eventually(names, |names| names == &["delayed", "paused", "recent"]).await?;
    let history = "select count(*) from worker.history where queue = 'idle'";
    assert_eq!(number(rig, history).await?, 0);
    Ok(())
}
