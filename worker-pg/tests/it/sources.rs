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

#[apply(on_sqs)]
async fn workers_on_both_sources_overlap_and_no_job_starts_twice(rig: &Rig) -> Result {
    let starts = Log::new();
    let record = handler(move |Task(n), _| async move {
        starts.push(n);
        sleep(millis(50)).await;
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

const LISTENERS: &str = "select pid from pg_stat_activity
    where datname = current_database() and query ilike 'listen%' and state = 'idle'";

async fn listeners(rig: &Rig) -> Result<Vec<i32>> {
    Ok(sqlx::query_scalar(LISTENERS).fetch_all(&rig.pool).await?)
}

/// Enqueues for an idle worker until five jobs running start within 150 ms of their commit.
///
/// A poll comes every 900 ms, and each job is enqueued 400 ms after the last one started. So a
/// worker that only polls makes each wait over 300 ms, however lucky or busy the machine is.
async fn jobs_start_sooner_than_a_poll(rig: &Rig, starts: Log<Instant>) -> Result {
    let prompt = std::cell::Cell::new(0);
    let try_one = async || {
        let earlier = starts.all().len();
        rig.enqueue(Task(0)).await?;
        let committed = Instant::now();
        let started = starts.has(earlier + 1).await?[earlier];
        prompt.set(if started - committed < millis(150) {
            prompt.get() + 1
        } else {
            0
        });
        tokio::time::sleep_until((started + millis(400)).into()).await;
        Ok(prompt.get())
    };
    eventually(try_one, |prompt| *prompt == 5).await.map(drop)
}

#[apply(on_postgres)]
async fn listen_wakes_an_idle_worker_and_returns_after_its_connection_is_lost(rig: &Rig) -> Result {
    let starts = Log::new();
    rig.workers(1, move |_, _| async move {
        Ok(starts.push(Instant::now()) as i32)
    })
    .await?;
    let lost = eventually(async || listeners(rig).await, |pids| pids.len() == 1).await?;
    jobs_start_sooner_than_a_poll(rig, starts).await?;

    sqlx::query("select pg_terminate_backend($1)")
        .bind(lost[0])
        .execute(&rig.pool)
        .await?;
    let earlier = starts.all().len();
    rig.enqueue(Task(1)).await?;
    starts.has(earlier + 1).await?;
    eventually(
        async || listeners(rig).await,
        |pids| pids.len() == 1 && *pids != lost,
    )
    .await?;
    jobs_start_sooner_than_a_poll(rig, starts).await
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
    stays(async || listeners(rig).await, vec![]).await?;
    rig.succeeds(rig.enqueue(Task(1)).await?).await.map(drop)
}
