//! Trouble that is not a job's own costs it no attempt.

use sqlx::AssertSqlSafe;
use test_harness::PgProxy;
use url::Url;

use crate::support::*;

fn once(n: i32) -> JobRequest {
    task(n).retry_policy(attempts(1))
}

/// A ledger that connects as a role of its own, which has the database's name.
async fn as_own_role(rig: &Rig) -> Result<PgLedger> {
    let role = rig.database.name();
    let create = format!(
        "create role {role} login password 'old' in role pg_read_all_data, pg_write_all_data"
    );
    rig.execute(AssertSqlSafe(create)).await?;
    let mut url = Url::parse(rig.database.url())?;
    (url.set_username(role).and(url.set_password(Some("old")))).expect("it has a host");
    Ok(PgLedger::connect(url.as_str()).await?)
}

async fn alter_role(rig: &Rig, change: &str) -> Result {
    let alter = format!("alter role {} {change}", rig.database.name());
    rig.execute(AssertSqlSafe(alter)).await
}

async fn is_unready(monitor: &Monitor, cause: &str) -> Result {
    let problem = async || Ok(monitor.ready().err().map(|error| error.to_string()));
    eventually(problem, |it| {
        it.as_ref().is_some_and(|it| it.contains(cause))
    })
    .await
    .map(drop)
}

#[apply(on_both)]
#[apply(slow)]
async fn a_rotated_password_fails_no_job_and_ends_the_worker_which_says_why(rig: &Rig) -> Result {
    let worker = Worker::new(as_own_role(rig).await?).queue("default", rig.source());
    let worker = worker
        .lease(secs(6))
        .shutdown_grace(Duration::ZERO)
        .handle(write_effect);
    let (monitor, run) = (
        worker.monitor(),
        tokio::spawn(worker.run_until(hang::<()>())),
    );
    monitor.started().await?;

    alter_role(rig, "password 'new'").await?;
    rig.relay().await?;
    rig.enqueue_all((0..5).map(once)).await?;
    is_unready(&monitor, "password authentication failed").await?;
    let ended = soon(run).await??.unwrap_err().to_string();
    assert!(ended.contains("password authentication failed"), "{ended}");

    rig.workers(1, write_effect).await?;
    rig.hurry(MINUTE, rig.succeeded(5)).await?;
    assert_eq!(rig.effects().await?, numbers(0..5));
    Ok(())
}

#[apply(on_both)]
async fn a_worker_that_is_refused_connections_claims_nothing_until_there_is_room(
    rig: &Rig,
) -> Result {
    let worker = Worker::new(as_own_role(rig).await?).queue("default", rig.source());
    let worker = rig.start(worker.lease(LEASE).handle(write_effect)).await?;
    // It is refused with the same error as by a full `max_connections`, and the server is shared.
    alter_role(rig, "connection limit 1").await?;
    rig.enqueue_all((0..3).map(once)).await?;
    is_unready(&worker.monitor, "too many connections").await?;
    rig.do_not_start(&[rig.enqueue(once(3)).await?]).await?;

    alter_role(rig, "connection limit -1").await?;
    rig.count_reaches("state = 'succeeded' and errors = '[]'", 4)
        .await?;
    Ok(worker.monitor.ready()?)
}

#[apply(on_both)]
async fn a_transaction_whose_session_is_ended_costs_no_attempt(rig: &Rig) -> Result {
    let runs = Log::new();
    rig.workers(1, move |job, ctx| async move {
        if runs.push(()) == 1 {
            in_tx(&ctx, "select pg_terminate_backend(pg_backend_pid())").await?;
        }
        write_effect(job, ctx).await
    })
    .await?;
    assert_eq!(rig.succeeds(rig.enqueue(once(1)).await?).await?.attempt, 1);
    Ok(())
}

#[apply(on_both)]
async fn a_job_that_always_ends_its_session_does_fail(rig: &Rig) -> Result {
    rig.workers(1, |job, ctx| async move {
        in_tx(&ctx, "select pg_terminate_backend(pg_backend_pid())").await?;
        write_effect(job, ctx).await
    })
    .await?;
    assert_eq!(
        rig.fails(rig.enqueue(once(1)).await?).await?.errors.len(),
        5
    );
    Ok(())
}

/// Starts a worker that reaches Postgres by a proxy, and runs until the test ends.
async fn behind_a_proxy(
    rig: &Rig,
    lease: Duration,
    build: impl FnOnce(Worker) -> Worker,
) -> Result<PgProxy> {
    let proxy = PgProxy::start(rig.database.url()).await?;
    let worker = build(
        rig.worker_of(PgLedger::connect(proxy.url()).await?)
            .lease(lease),
    );
    let monitor = worker.monitor();
    tokio::spawn(worker.run_until(hang::<()>()));
    monitor.started().await?;
    Ok(proxy)
}

#[apply(on_postgres)]
#[apply(slow)]
async fn after_an_outage_a_worker_that_is_slow_to_come_back_still_records_what_it_had_done(
    rig: &Rig,
) -> Result {
    let (starts, gate, lease) = (Log::new(), Gate::new(), secs(9));
    let work = handler(move |Task(n), _| async move {
        starts.push(n);
        gate.pass().await;
        Ok(n)
    });
    let slow = behind_a_proxy(rig, lease, |worker| worker.handle(work)).await?;
    rig.enqueue_all((0..6).map(once)).await?;
    starts.has(6).await?;
    let quick = behind_a_proxy(rig, lease, |worker| worker.handle(work)).await?;

    slow.refuse();
    quick.refuse();
    gate.open();
    outlast(lease).await;
    quick.restore();
    outlast(secs(4)).await;
    slow.restore();
    rig.succeeded(6).await?;
    assert_eq!(starts.sorted(), numbers(0..6));
    Ok(())
}

#[apply(on_postgres)]
#[apply(slow)]
async fn a_job_whose_worker_does_not_outlive_an_outage_keeps_its_attempt(rig: &Rig) -> Result {
    let (starts, lease) = (Log::new(), secs(4));
    let stuck = handler(move |_, _| async move {
        starts.push(());
        hang().await
    });
    let gone = behind_a_proxy(rig, lease, |worker| worker.handle(stuck)).await?;
    let id = rig.enqueue(once(1)).await?;
    starts.has(1).await?;
    let back = behind_a_proxy(rig, lease, |worker| worker.handle(write_effect)).await?;

    gone.refuse();
    back.refuse();
    outlast(lease).await;
    back.restore();
    assert_eq!(rig.succeeds(id).await?.attempt, 1);
    Ok(())
}

/// Has a worker that lacks its kind pass over the only job, for the `nth` time.
async fn pass_over(rig: &Rig, nth: usize) -> Result {
    let passed_over = Log::new();
    let note = move |failure: &Failure| {
        passed_over.push(failure.will_retry);
    };
    let worker = rig
        .fleet(1, |worker| worker.handle(echo).on_failure(note))
        .await?;
    assert!(passed_over.has(1).await?[0], "it failed at try {nth}");
    worker.stop().await
}

#[apply(on_both)]
async fn time_with_no_worker_does_not_count_against_a_job_that_waits_for_its_kind(
    rig: &Rig,
) -> Result {
    let id = rig.enqueue(once(1)).await?;
    pass_over(rig, 1).await?;
    rig.advance(25 * HOUR).await?;
    pass_over(rig, 2).await?;
    rig.client
        .reschedule(id, rig.now().await? + 2 * DAY)
        .await?;
    rig.advance(2 * DAY).await?;
    pass_over(rig, 3).await?;

    rig.workers(1, write_effect).await?;
    rig.hurry(MINUTE, rig.succeeds(id)).await.map(drop)
}

#[apply(on_both)]
async fn a_job_that_has_long_been_deferred_still_gets_a_free_rerun_after_a_conflict(
    rig: &Rig,
) -> Result {
    let id = rig.enqueue(once(1)).await?;
    // By then each of its waits is over ten seconds.
    for nth in 1..=10 {
        pass_over(rig, nth).await?;
        rig.advance(10 * MINUTE).await?;
    }
    let runs = Log::new();
    rig.workers(1, move |job, ctx| async move {
        if runs.push(()) == 1 {
            in_tx(&ctx, "do $$ begin raise serialization_failure; end $$").await?;
        }
        write_effect(job, ctx).await
    })
    .await?;
    assert_eq!(rig.succeeds(id).await?.attempt, 1);
    Ok(())
}
