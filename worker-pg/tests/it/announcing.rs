//! `enqueue_in` sends nothing from the caller's transaction, and workers hear of its jobs when it commits.

use anyhow::Context as _;
use sqlx::postgres::{PgListener, PgPoolOptions};
use sqlx::{Connection, PgConnection};
use worker_localstack::Postgres;
use worker_pg::store::PgStore;

use crate::support::*;

async fn listener(url: &str) -> Result<PgListener> {
    let mut listener = PgListener::connect(url).await?;
    listener.listen("worker").await?;
    Ok(listener)
}

async fn next_queue(listener: &mut PgListener) -> Result<String> {
    // A number follows the name, to pick a worker.
    let heard = soon(listener.recv()).await??;
    let (queue, _) = heard.payload().split_once(' ').context("no number")?;
    Ok(queue.to_owned())
}

#[apply(case)]
async fn a_transaction_that_enqueued_can_be_prepared_and_is_announced_on_commit() -> Result {
    let server = Postgres::builder().setting("max_prepared_transactions", "1");
    let server = server.setting("fsync", "off").start().await?;
    let database = server.database().await?;
    let ledger = PgLedger::builder().migrate(true).connect(database.url());
    let client = Client::new(ledger.await?);
    let mut heard = listener(database.url()).await?;

    let mut tx = PgConnection::connect(database.url()).await?;
    sqlx::raw_sql("begin").execute(&mut tx).await?;
    let id = client.enqueue_in(&mut tx, task(1).queue("two-phase"));
    let id = id.await?.id;
    let prepare = sqlx::raw_sql("prepare transaction 'order'");
    prepare.execute(&mut tx).await?;
    client.enqueue(task(2).queue("plain")).await?;
    assert_eq!(next_queue(&mut heard).await?, "plain");

    let commit = sqlx::raw_sql("commit prepared 'order'");
    commit.execute(&mut tx).await?;
    assert_eq!(next_queue(&mut heard).await?, "two-phase");
    assert!(client.status(id).await?.is_some());
    Ok(())
}

#[apply(on_postgres)]
async fn a_slow_commit_wakes_this_processs_relay_and_a_rollback_wakes_nobody(rig: &Rig) -> Result {
    let mut heard = listener(rig.database.url()).await?;
    let mut undone = rig.pool.begin().await?;
    let job = task(1).queue("undone");
    rig.client.enqueue_in(&mut undone, job).await?;
    undone.rollback().await?;

    let mut tx = rig.pool.begin().await?;
    let mut savepoint = tx.begin().await?;
    let job = task(2).queue("kept");
    rig.client.enqueue_in(&mut savepoint, job).await?;
    savepoint.commit().await?;
    let mut relay = PgStore::detached(&rig.ledger, HOUR).enqueued();
    // Whoever sees that these have committed has looked at the open one too.
    for _ in 0..2 {
        let mut other = rig.pool.begin().await?;
        let job = task(3).queue("other");
        rig.client.enqueue_in(&mut other, job).await?;
        other.commit().await?;
        assert_eq!(next_queue(&mut heard).await?, "other");
        assert_eq!(soon(relay.recv()).await??.as_deref(), Some("other"));
    }

    tx.commit().await?;
    assert_eq!(next_queue(&mut heard).await?, "kept");
    assert_eq!(soon(relay.recv()).await??.as_deref(), Some("kept"));
    Ok(())
}

#[apply(on_postgres)]
async fn a_caller_who_keeps_the_pools_only_connection_is_announced(rig: &Rig) -> Result {
    let mut heard = listener(rig.database.url()).await?;
    let pool = PgPoolOptions::new().max_connections(1);
    let pool = pool.connect(rig.database.url()).await?;
    let client = Client::new(PgLedger::builder().with_pool(pool.clone()).await?);
    let mut connection = pool.acquire().await?;

    let mut tx = connection.begin().await?;
    client.enqueue_in(&mut tx, task(1).queue("in")).await?;
    tx.commit().await?;
    assert_eq!(next_queue(&mut heard).await?, "in");

    // In no transaction at all.
    let job = task(2).queue("out");
    client.enqueue_in(&mut connection, job).await?;
    assert_eq!(next_queue(&mut heard).await?, "out");
    Ok(())
}

#[apply(on_postgres)]
async fn commits_are_still_announced_after_a_callers_runtime_has_gone(rig: &Rig) -> Result {
    let mut heard = listener(rig.database.url()).await?;
    let (client, url) = (rig.client.clone(), rig.database.url().to_owned());
    let on_its_own_runtime = move || {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().build()?.block_on(async {
            let mut connection = PgConnection::connect(&url).await?;
            let mut tx = connection.begin().await?;
            client.enqueue_in(&mut tx, task(1).queue("never")).await?;
            anyhow::Ok(())
        })
    };
    tokio::task::spawn_blocking(on_its_own_runtime).await??;

    let mut tx = rig.pool.begin().await?;
    let job = task(2).queue("later");
    rig.client.enqueue_in(&mut tx, job).await?;
    tx.commit().await?;
    assert_eq!(next_queue(&mut heard).await?, "later");
    Ok(())
}
