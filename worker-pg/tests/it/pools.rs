//! The connections of the user's pool: too few of them, and those to a server that is read-only.

use futures_util::future::try_join_all;
use sqlx::postgres::PgPoolOptions;
use sqlx::{AssertSqlSafe, PgConnection};

use crate::support::*;

#[apply(on_postgres)]
async fn handlers_that_have_the_whole_pool_can_still_use_the_client(rig: &Rig) -> Result {
    let ledger = PgLedger::connect(rig.database.url()).await?;
    let client = &*Box::leak(Box::new(Client::new(ledger.clone())));
    let (room, gate) = (Room::new(), Gate::new());
    let work = handler(move |job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        let _inside = room.enter();
        gate.pass().await;
        client.status(ctx.id()).await?;
        client.enqueue(task(0).delay(HOUR)).await?;
        Ok(0)
    });
    rig.start(rig.worker_of(ledger).handle(work)).await?;
    let ids = rig.enqueue_all((0..10).map(Task)).await?;

    room.holds(10).await?;
    gate.open();
    for id in ids {
        let job = rig.status_where(id, |job| job.state != JobState::Running);
        let job = job.await?;
        assert_eq!((job.state, job.attempt), (JobState::Succeeded, 1));
    }
    Ok(())
}

/// Sessions keep the setting that they began with, as connections keep their server in a failover.
async fn new_sessions_are_read_only(admin: &mut PgConnection, read_only: bool) -> Result {
    let alter = format!(
        "do $$ begin execute format(
            'alter database %I set default_transaction_read_only = {read_only}', current_database()); end $$"
    );
    sqlx::raw_sql(AssertSqlSafe(alter)).execute(admin).await?;
    Ok(())
}

#[apply(on_both_orderly)]
async fn a_read_only_server_stops_a_worker_until_a_new_connection_can_write(rig: &Rig) -> Result {
    let mut admin = rig.pool.acquire().await?;
    let ledger = rig.ledger_with_pool_of(2).await?;
    let worker = rig.worker_of(ledger).handle(write_effect);
    let monitor = rig.start(worker).await?.monitor;
    let read_only = async || {
        Ok(monitor
            .ready()
            .is_err_and(|error| error.to_string().contains("read-only")))
    };

    new_sessions_are_read_only(&mut admin, true).await?;
    let end = "select pg_terminate_backend(pid) from pg_stat_activity
               where datname = current_database() and pid <> pg_backend_pid()";
    sqlx::query(end).execute(&mut *admin).await?;
    eventually(read_only, |named| *named).await?;
    let stays_stopped = async || {
        assert!(soon(monitor.one_more_pass()).await?.is_err());
        assert!(monitor.ready().is_err());
        anyhow::Ok(())
    };
    stays_stopped().await?;
    if rig.has_broker() {
        rig.memory().put("1", asks_for(1));
        // A poll that was open may still take it. Once that has ended, none must.
        until("the message is left alone", async || {
            rig.memory().advance_clock(LEASE);
            stays_stopped().await?;
            Ok(rig.hidden_messages().await? == 0)
        })
        .await?;
    }

    new_sessions_are_read_only(&mut admin, false).await?;
    eventually(async || Ok(monitor.ready()), Result::is_ok).await??;
    if !rig.has_broker() {
        rig.enqueue(Task(1)).await?;
    }
    rig.count_reaches("state = 'succeeded' and attempt = 1", 1)
        .await
}

#[apply(on_postgres)]
async fn read_only_connections_leave_the_pool_at_no_cost_of_an_attempt(rig: &Rig) -> Result {
    let mut admin = rig.pool.acquire().await?;
    let ledger = rig.ledger_with_pool_of(3).await?;
    new_sessions_are_read_only(&mut admin, true).await?;
    drop(try_join_all((0..3).map(|_| ledger.pool().acquire())).await?);
    new_sessions_are_read_only(&mut admin, false).await?;

    rig.start(rig.worker_of(ledger).handle(write_effect))
        .await?;
    let job = rig.succeeds(rig.enqueue(Task(1)).await?).await?;
    assert_eq!((job.attempt, rig.effects().await?), (1, vec![1]));
    Ok(())
}

#[apply(on_postgres)]
async fn read_only_connections_leave_the_pool_when_a_client_meets_them(rig: &Rig) -> Result {
    let mut admin = rig.pool.acquire().await?;
    let ledger = rig.ledger_with_pool_of(1).await?;
    new_sessions_are_read_only(&mut admin, true).await?;
    drop(ledger.pool().acquire().await?);
    let client = Client::new(ledger);
    assert!(client.enqueue(Task(1)).await.is_err());

    new_sessions_are_read_only(&mut admin, false).await?;
    eventually(async || Ok(client.enqueue(Task(1)).await), Result::is_ok).await??;
    Ok(())
}

#[apply(on_postgres)]
async fn a_pools_hooks_run_between_one_attempt_and_the_next(rig: &Rig) -> Result {
    let pool = PgPoolOptions::new().max_connections(1);
    let pool = pool.after_release(|connection, _| {
        Box::pin(async move {
            let reset = sqlx::query("select set_config('app.tenant', '', false)");
            reset.execute(connection).await.map(|_| true)
        })
    });
    let pool = pool.connect_lazy(rig.database.url())?;
    let ledger = PgLedger::builder().with_pool(pool).await?;
    let found = Log::new();
    let work = handler(move |Task(n), ctx| async move {
        let swap = "select coalesce(current_setting('app.tenant', true), ''), set_config('app.tenant', 'mine', false)";
        let swap = sqlx::query_scalar::<_, String>(swap);
        found.push(swap.fetch_one(&mut *ctx.tx().await?).await?);
        Ok(n)
    });
    rig.enqueue_all((0..30).map(Task)).await?;
    let worker = rig.worker_of(ledger).concurrency(30);
    rig.start(worker.handle(work)).await?;
    assert_eq!(found.has(30).await?, [""; 30]);
    Ok(())
}
