//! Moving a queue between SQS and Postgres, and how idle workers on Postgres are woken.

use crate::support::*;

#[apply(on_sqs)]
async fn a_queue_moves_to_postgres_and_back_with_no_job_stranded(rig: &Rig) -> Result {
    let relay = rig.relay().await?;
    rig.enqueue_all((0..20).map(Task)).await?;
    rig.messages_wait(20).await?;
    relay.stop().await?;

    // It finishes half, whose messages go stale, and is stopped in the middle of the rest.
    let room = Room::new();
    let half = handler(move |job, ctx| async move {
        if job.0 % 2 == 0 {
            return write_effect(job, ctx).await;
        }
        let _inside = room.enter();
        hang().await
    });
    let worker = rig
        .worker_on(Source::postgres())
        .await?
        .concurrency(30)
        .handle(half);
    let on_postgres = rig.start(worker).await?;
    rig.enqueue_all((20..30).map(Task)).await?;
    rig.succeeded(15).await?;
    room.holds(15).await?;
    on_postgres.stop().await?;
    rig.enqueue_all((30..40).map(Task)).await?;

    rig.workers(1, write_effect).await?;
    rig.succeeded(40).await?;
    assert_eq!(rig.effects().await?, numbers(0..40));
    rig.no_message_is_left().await
}

#[apply(on_unruly)]
async fn workers_on_both_sources_overlap_and_no_job_starts_twice(rig: &Rig) -> Result {
    let starts = Log::new();
    let record = handler(move |Task(n), _| async move {
        starts.push(n);
        dawdle(50).await;
        Ok(n)
    });
    rig.workers(1, record).await?;
    rig.start(
        rig.worker_on(Source::postgres())
            .await?
            .concurrency(2)
            .handle(record),
    )
    .await?;
    rig.enqueue_all((0..100).map(Task)).await?;

    rig.succeeded(100).await?;
    rig.no_message_is_left().await?;
    assert_eq!(starts.sorted(), numbers(0..100));
    Ok(())
}

const LISTENERS: &str = "select pid from pg_locks join pg_stat_activity using (pid)
    where datname = current_database() and locktype = 'advisory' and mode = 'ShareLock' and state = 'idle'";

async fn listeners(rig: &Rig) -> Result<Vec<i32>> {
    Ok(sqlx::query_scalar(LISTENERS).fetch_all(&rig.pool).await?)
}

async fn until_listening(rig: &Rig, count: usize) -> Result<Vec<i32>> {
    eventually(async || listeners(rig).await, |pids| pids.len() == count).await
}

/// Makes every pulse say that no job is due, so that only a notification can start one.
async fn blind_the_pulse(rig: &Rig) -> Result {
    let blind = r#"alter function worker.pulse rename to real_pulse;
        create function worker.pulse(queues text[], since timestamptz[], out now timestamptz, out fronts timestamptz[],
            out server_time timestamptz, out paused boolean[], out has_lapsed boolean, out has_restarted boolean,
            out read_only boolean, out schedules boolean, out untidy boolean, out has_pass boolean) language plpgsql as $$
        begin
            select * into now, fronts, server_time, paused, has_lapsed, has_restarted, read_only, schedules, untidy, has_pass
            from worker.real_pulse(queues, since);
            for i in 1 .. cardinality(queues) loop
                fronts[i * 24 - 14] := null;
            end loop;
        end $$"#;
    Ok(sqlx::raw_sql(blind).execute(&rig.pool).await.map(drop)?)
}

/// Starts a fleet, and waits until each worker listens and knows how many peers it has.
async fn listening_fleet(rig: &Rig, count: usize, build: impl Fn(Worker) -> Worker) -> Result {
    let note = "create table told (pid integer, peers bigint);
        alter function worker.place_among_peers rename to real_place;
        create function worker.place_among_peers(p_peers text, out place bigint, out peers bigint) language plpgsql as $$ begin
            select * into place, peers from worker.real_place(p_peers);
            insert into public.told values (pg_backend_pid(), peers);
        end $$";
    rig.execute(note).await?;
    rig.fleet(count, build).await?;
    let know = "select count(distinct pid) = $1 from told where peers = $1";
    let know = || sqlx::query_scalar(know).bind(count as i64);
    until("all know", async || Ok(know().fetch_one(&rig.pool).await?)).await?;
    rig.pass().await
}

/// For so long after a job, producers announce no other, and workers look for one by themselves.
const BURST: Duration = millis(60);

/// Counts the calls that claim from the ledger.
async fn count_claims(rig: &Rig) -> Result<impl AsyncFn() -> Result<i64>> {
    let count = "create sequence worker.claims; select nextval('worker.claims');
        alter function worker.end_claim rename to real_end_claim;
        create function worker.end_claim(worker.taking, text, bigint, timestamptz[]) returns worker.claimed language sql
        as $$ select nextval('worker.claims'); select worker.real_end_claim($1, $2, $3, $4) $$";
    sqlx::raw_sql(count).execute(&rig.pool).await?;
    let so_far = || sqlx::query_scalar("select last_value from worker.claims");
    Ok(async move || Ok(so_far().fetch_one(&rig.pool).await?))
}

#[apply(on_both)]
async fn listen_wakes_an_idle_worker_and_returns_after_its_connection_is_lost(rig: &Rig) -> Result {
    blind_the_pulse(rig).await?;
    rig.workers(1, write_effect).await?;
    let lost = until_listening(rig, 1).await?;
    rig.succeeds(rig.enqueue(Task(0)).await?).await?;

    let end = sqlx::query("select pg_terminate_backend($1)").bind(lost[0]);
    end.execute(&rig.pool).await?;
    rig.succeeds(rig.enqueue(Task(1)).await?).await?;
    assert_ne!(until_listening(rig, 1).await?, lost);
    rig.succeeds(rig.enqueue(Task(2)).await?).await.map(drop)
}

#[apply(on_postgres)]
async fn a_job_wakes_one_idle_worker_and_not_the_fleet(rig: &Rig) -> Result {
    blind_the_pulse(rig).await?;
    let claims = count_claims(rig).await?;
    listening_fleet(rig, 8, |worker| worker.handle(write_effect)).await?;
    let before = claims().await?;
    assert!(before < 100, "{before} claim calls while idle");
    for n in 0..20 {
        rig.succeeds(rig.enqueue(Task(n)).await?).await?;
        outlast(BURST).await;
    }
    let calls = claims().await? - before;
    assert!((20..=3 * 20).contains(&calls), "{calls} claim calls");
    Ok(())
}

#[apply(on_postgres)]
async fn a_worker_that_is_picked_and_full_wakes_the_others(rig: &Rig) -> Result {
    blind_the_pulse(rig).await?;
    let room = Room::new();
    let occupy = handler(move |_, _| async move {
        let _inside = room.enter();
        hang().await
    });
    listening_fleet(rig, 6, |worker| worker.concurrency(1).handle(occupy)).await?;
    // Two jobs under one notification, and then one at a time for ever fewer free workers.
    rig.enqueue_all([task(0), task(1)]).await?;
    for running in 2..6 {
        room.holds(running).await?;
        outlast(BURST).await;
        rig.enqueue(Task(0)).await?;
    }
    room.holds(6).await
}

#[apply(on_unruly)]
async fn with_a_broker_one_worker_listens_and_another_takes_over(rig: &Rig) -> Result {
    blind_the_pulse(rig).await?;
    let first = rig.workers(1, write_effect).await?;
    let listener = until_listening(rig, 1).await?;
    rig.workers(3, write_effect).await?;
    rig.pass().await?;
    assert!(listeners(rig).await?.len() < 2);

    first.stop().await?;
    eventually(
        async || listeners(rig).await,
        |pids| pids.len() == 1 && *pids != listener,
    )
    .await?;
    rig.succeeds(rig.enqueue(Task(1)).await?).await.map(drop)
}

#[apply(on_unruly)]
async fn with_a_broker_the_listener_leaves_no_job_to_peers_that_joined_with_it(
    rig: &Rig,
) -> Result {
    blind_the_pulse(rig).await?;
    let crowded = "create or replace function worker.place_among_peers(p_peers text, out place bigint, out peers bigint)
                   language sql as 'select 0::bigint, 1000::bigint'";
    rig.execute(crowded).await?;
    rig.workers(1, write_effect).await?;
    until_listening(rig, 1).await?;
    // The pauses outlast the looks that a worker takes by itself.
    for n in 0..3 {
        outlast(millis(300)).await;
        rig.succeeds(rig.enqueue(Task(n)).await?).await?;
    }
    Ok(())
}

#[apply(on_unruly)]
async fn with_a_broker_a_worker_that_takes_over_sends_what_nobody_heard_of(rig: &Rig) -> Result {
    blind_the_pulse(rig).await?;
    let has_listener = async |answer: bool| {
        let sql = format!(
            "create or replace function worker.has_listener(p_peers text) returns boolean language sql as 'select {answer}'"
        );
        rig.execute(sqlx::AssertSqlSafe(sql)).await
    };
    has_listener(true).await?;
    rig.workers(1, write_effect).await?;
    rig.pass().await?;
    assert!(listeners(rig).await?.is_empty());
    let id = rig.enqueue(Task(1)).await?;
    has_listener(false).await?;
    rig.succeeds(id).await.map(drop)
}

#[apply(on_postgres)]
async fn an_enqueue_wakes_only_its_own_queue(rig: &Rig) -> Result {
    let claims = count_claims(rig).await?;
    let worker = Worker::new(rig.ledger.clone()).handle(write_effect);
    rig.start((0..50).fold(worker, |worker, n| {
        worker.queue(format!("q{n}"), Source::postgres())
    }))
    .await?;
    eventually(&claims, |calls| *calls > 50).await?;
    rig.pass().await?;
    let before = claims().await?;
    for n in 0..10 {
        rig.succeeds(rig.enqueue(task(n).queue(format!("q{n}"))).await?)
            .await?;
    }
    let calls = claims().await? - before;
    assert!(calls <= 6 * 10, "{calls} claim calls");
    Ok(())
}

#[apply(on_postgres)]
async fn polling_finds_jobs_with_no_listener_at_all(rig: &Rig) -> Result {
    let deaf = PgLedger::builder()
        .listen(false)
        .with_pool(rig.pool.clone())
        .await?;
    rig.start(
        Worker::new(deaf)
            .queue("default", Source::postgres())
            .handle(write_effect),
    )
    .await?;
    rig.pass().await?;
    assert!(listeners(rig).await?.is_empty());
    rig.succeeds(rig.enqueue(Task(1)).await?).await.map(drop)
}
