//! `pg_stat_statements` has room for a few thousand entries, and they are the application's.

use std::ops::Range;

use sqlx::PgPool;
use worker_localstack::Postgres;

use crate::support::*;

/// Ends `ctx.tx()` in each way that there is: with a success, with a step, and by a rollback.
async fn use_tx(Task(n): Task, ctx: Context) -> Result<i32, JobError> {
    let write = async || write_effect(Task(n), ctx.clone()).await;
    match n % 3 {
        0 => write().await,
        1 => ctx.step(&format!("step {n}"), write).await,
        _ => {
            write().await?;
            Err(JobError::permanent(format!("no. {n}")))
        }
    }
}

#[apply(on_postgres)]
async fn jobs_that_use_ctx_tx_add_no_entries_to_pg_stat_statements(rig: &Rig) -> Result {
    let server = Postgres::builder()
        .setting("shared_preload_libraries", "pg_stat_statements")
        .setting("fsync", "off");
    let server = server.start().await?;
    let database = server.database().await?;
    let pool = PgPool::connect(database.url()).await?;
    let set_up = "create extension pg_stat_statements; create table effect (n integer not null)";
    sqlx::raw_sql(set_up).execute(&pool).await?;
    let ledger = PgLedger::builder().migrate(true).with_pool(pool.clone());
    let ledger = ledger.await?;
    let client = Client::new(ledger.clone());
    let worker = rig.start(rig.worker_of(ledger).handle(use_tx)).await?;

    let entries_after = async |jobs: Range<i32>| {
        client.enqueue_many(jobs.clone().map(Task)).await?;
        let ended = "select count(finished_at)::integer from worker.jobs";
        let ended = async || Ok(sqlx::query_scalar(ended).fetch_one(&pool).await?);
        eventually(ended, |ended: &i32| *ended == jobs.end).await?;
        rig.pass().await?;
        let entries = sqlx::query_scalar::<_, String>("select query from pg_stat_statements");
        anyhow::Ok(entries.fetch_all(&pool).await?)
    };
    let before = entries_after(0..15).await?;
    let after = entries_after(15..105).await?;
    worker.stop().await?;

    let effects = sqlx::query_scalar::<_, i64>("select count(*) from effect");
    assert_eq!(effects.fetch_one(&pool).await?, 70);
    // Upkeep may have sent a few statements for the first time. Thirty jobs ended in each way.
    let added = after.len() - before.len();
    let new = after.iter().filter(|entry| !before.contains(entry));
    let some = Vec::from_iter(new.take(5));
    assert!(added < 15, "90 jobs added {added}, such as {some:#?}");
    Ok(())
}
