//! Connections that stop answering, or lead to a server that has become read-only, are replaced.

use anyhow::Result;
use worker_core::Client;
use worker_pg::PgLedger;
use worker_pg::admin::{Action, Admin, Filter};

use crate::rig::*;

/// Each listening session, and if its last statement was the listener's check, when that began.
async fn listeners(rig: &Rig) -> Result<Vec<(i32, Option<f64>)>> {
    let sql =
        "select pid, case when state = 'idle' and query like '%place_among%' then date_part('epoch', query_start) end
               from pg_locks join pg_stat_activity using (pid)
               where datname = current_database() and locktype = 'advisory' and mode = 'ShareLock'";
    Ok(sqlx::query_as(sql).fetch_all(&rig.pool).await?)
}

async fn first_listener(rig: &Rig) -> Result<i32> {
    let look = async || Ok(listeners(rig).await?.pop().map(|(pid, _)| pid));
    until_some("the worker listens", look).await
}

#[apply(on_postgres)]
#[apply(slow)]
async fn a_silent_listen_connection_is_reported_closed_and_replaced(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
    let silent = first_listener(rig).await?;
    assert!(rig.postgres.silence("join_peers"));
    until("another session listens", async || {
        Ok(listeners(rig).await?.iter().any(|(pid, _)| *pid != silent))
    })
    .await?;
    until("the loss and its end are logged", async || {
        Ok(worker.output().matches("not listening").count() == 2)
    })
    .await?;
    until("the silent connection is closed", async || {
        Ok(rig.postgres.connections() <= 2)
    })
    .await
}

#[apply(on_postgres)]
#[apply(slow)]
async fn an_idle_listen_connection_is_kept_and_asked_once_in_five_seconds(rig: &Rig) -> Result<()> {
    rig.worker("a", &[]).await?;
    let pid = first_listener(rig).await?;
    let mut checks = Vec::new();
    let is_long = |pair: &[f64]| pair[1] - pair[0] > 4.9;
    // Those that follow its own joining come sooner.
    let next_two = until_some("it has settled down", async || {
        for (listener, checked) in listeners(rig).await? {
            assert_eq!(listener, pid, "it was replaced");
            checks.extend(checked);
        }
        checks.dedup();
        let mut threes = checks.windows(3);
        Ok(threes
            .find(|three| is_long(three))
            .map(|three| three[1..].to_vec()))
    });
    assert!(is_long(&next_two.await?), "{checks:?}");
    Ok(())
}

#[apply(on_postgres)]
async fn a_call_passes_over_a_pooled_connection_that_went_silent(rig: &Rig) -> Result<()> {
    let id = rig.enqueue([]).await?;
    let ledger = PgLedger::connect(rig.postgres.url()).await?;
    let client = Client::new(ledger.clone());
    client.status(id).await?;
    until("it is idle", async || Ok(ledger.pool().num_idle() == 1)).await?;
    assert!(rig.postgres.silence("json_build_object"));
    // One that was in use a moment ago is not tested.
    tokio::time::sleep(secs(1) / 5).await;
    assert!(client.status(id).await?.is_some());
    Ok(())
}

#[apply(on_postgres)]
async fn a_call_that_is_dropped_on_a_silent_connection_frees_its_place_in_the_pool(
    rig: &Rig,
) -> Result<()> {
    let id = rig.enqueue([]).await?;
    let ledger = PgLedger::connect(rig.postgres.url()).await?;
    let (client, admin) = (Client::new(ledger.clone()), Admin::new(ledger.clone()));
    let traps = ["json_build_object", "json_build_array"].map(|it| rig.postgres.hold_request(it));
    traps.iter().for_each(|trap| trap.silence());
    let sprung = until("both are silenced", async || {
        Ok(traps.iter().all(|trap| trap.is_sprung()))
    });
    tokio::select! {
        answers = async { tokio::join!(client.status(id), admin.settings()) } => panic!("{answers:?}"),
        sprung = sprung => sprung?,
    }
    until("the pool is empty", async || Ok(ledger.pool().size() == 0)).await
}

#[apply(on_postgres)]
async fn an_operators_call_leaves_a_read_only_connection_behind(rig: &Rig) -> Result<()> {
    rig.enqueue([]).await?;
    let pool = sqlx::postgres::PgPoolOptions::new().max_connections(1);
    let pool = pool.connect(rig.database.url()).await?;
    let admin = Admin::new(PgLedger::builder().with_pool(pool.clone()).await?);
    let demote = sqlx::query("set default_transaction_read_only = on");
    demote.execute(&pool).await?;

    let all = Filter::default();
    let cancel = async || admin.apply(Action::Cancel, &all).await;
    let refused = cancel().await.expect_err("it is read-only");
    assert!(refused.to_string().contains("read-only"), "{refused}");
    soon(cancel()).await??;
    Ok(())
}
