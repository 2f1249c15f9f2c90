//! An upgrade beside whatever else uses the ledger.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use worker_localstack::Postgres;

use crate::releases::{ENQUEUE, releases, restore, upgrade};
use crate::support::*;

async fn version(rig: &Rig) -> Result<i32> {
    let version = sqlx::query_scalar("select max(version) from worker.migration").persistent(false);
    Ok(version.fetch_one(&rig.pool).await?)
}

#[apply(on_postgres)]
async fn an_upgrade_is_refused_until_the_old_workers_have_gone(rig: &Rig) -> Result {
    for (format, table) in [(1, "claim"), (2, "claim"), (2, "registration")] {
        restore(rig, &format!("{format:04}")).await?;
        let lease_ends = async |at: &str| {
            let sql = format!("update worker.{table} set expires_at = {at}");
            rig.execute(AssertSqlSafe(sql)).await
        };
        lease_ends("now() + '1 hour'").await?;
        let refusal = upgrade(rig).await.unwrap_err();
        assert!(
            matches!(refusal.downcast_ref(), Some(Error::Schema(why)) if why.contains("stop the workers")),
            "{refusal:?}"
        );
        assert_eq!(version(rig).await?, format);

        lease_ends("now()").await?;
        upgrade(rig).await?;
        assert!(version(rig).await? > format);
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_program_that_starts_during_an_upgrade_sees_the_new_version(rig: &Rig) -> Result {
    restore(rig, "0002").await?;
    let mut upgrading = PgConnection::connect(rig.database.url()).await?;
    let script = format!("begin; {}", PgLedger::builder().migration_sql()?);
    let script = sqlx::raw_sql(AssertSqlSafe(script));
    script.execute(&mut upgrading).await?;
    let commit = async {
        eventually(async || rig.lock_waits().await, |waits| !waits.is_empty()).await?;
        Ok(sqlx::raw_sql("commit").execute(&mut upgrading).await?)
    };
    let (seen, _) = tokio::try_join!(version(rig), commit)?;
    assert!(seen > 2);
    Ok(())
}

/// One that was frozen or cut off during the upgrade could not record the outcome of a job that it took.
#[apply(on_postgres)]
async fn an_old_program_cannot_start_on_an_upgraded_ledger_or_claim_from_it(rig: &Rig) -> Result {
    let claims_by_format = [
        [
            "take(1, 1, 'default', 1, null, false, false, false)",
            "claim(2, 1, '{}', '{}')",
        ],
        [
            "take_jobs(1, 1, 1, 'default', 1, null, 'all', 'none', null, null, null::bigint)",
            "claim_jobs(1, 2, 1, '{}', '{}', worker.call_bytes(), 'default', false)",
        ],
    ];
    for (format, claims) in (1..).zip(claims_by_format) {
        restore(rig, &format!("{format:04}")).await?;
        let claim = async |call| {
            let sql = format!("select from worker.{call}");
            rig.execute(AssertSqlSafe(sql)).await
        };
        for call in claims {
            claim(call).await?;
        }
        rig.execute("update worker.claim set expires_at = now()")
            .await?;
        upgrade(rig).await?;
        for call in claims {
            let error = claim(call).await.unwrap_err().to_string();
            assert!(error.contains("does not exist"), "{error}");
        }
        // What those programs ask before they say "too new for this program".
        let too_new = sqlx::query_scalar("select max(oldest_reader) > $1 from worker.migration");
        let too_new: bool = too_new.bind(format).fetch_one(&rig.pool).await?;
        assert!(too_new);
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_producer_that_goes_on_through_an_upgrade_loses_no_job(rig: &Rig) -> Result {
    restore(rig, "0002").await?;
    let (accepted, upgraded) = (AtomicI64::new(0), AtomicBool::new(false));
    let produce = async {
        let mut connection = PgConnection::connect(rig.database.url()).await?;
        // The call that is under way as the tables are replaced fails, and stores nothing.
        let mut refused = Vec::new();
        while !upgraded.load(Relaxed) {
            match sqlx::query(ENQUEUE).execute(&mut connection).await {
                Ok(_) => _ = accepted.fetch_add(1, Relaxed),
                Err(error) => refused.push(error),
            }
        }
        assert!(refused.len() <= 1, "{refused:?}");
        sqlx::query(ENQUEUE).execute(&mut connection).await?;
        accepted.fetch_add(1, Relaxed);
        anyhow::Ok(())
    };
    tokio::try_join!(produce, async {
        eventually(async || Ok(accepted.load(Relaxed)), |jobs| *jobs > 0).await?;
        upgrade(rig).await?;
        upgraded.store(true, Relaxed);
        Ok(())
    })?;
    let due = rig.count("queue = 'busy' and run_at is not null").await?;
    assert_eq!(due, accepted.into_inner());
    Ok(())
}

#[apply(on_postgres)]
async fn an_upgrade_does_not_wait_for_a_long_autovacuum(_: &Rig) -> Result {
    let server = Postgres::builder().setting("autovacuum_naptime", "1");
    let server = server.setting("fsync", "off").start().await?;
    let database = server.database().await?;
    // At a tenth of a second or more for each of 2,000 pages, it outlasts the upgrade's minute.
    let slow_vacuum = "
        alter table worker.finished set (autovacuum_vacuum_cost_limit = 1, autovacuum_vacuum_cost_delay = 100);
        insert into worker.finished (id, state, finished_at, created_at, queue, kind, payload,
                                     max_attempts, timeout_ms, first_backoff_ms, longest_backoff_ms)
        select worker.new_id(), 'succeeded', now(), now(), 'default', 'task', repeat('1', 1500), 1, 1, 1, 1
        from generate_series(1, 10000)";
    let setup = sqlx::raw_sql(AssertSqlSafe(releases()?[0].dump()? + slow_vacuum));
    let mut connection = PgConnection::connect(database.url()).await?;
    setup.execute(&mut connection).await?;
    // Autovacuum learns of the new rows when their session ends.
    connection.close().await?;

    let pool = sqlx::PgPool::connect(database.url()).await?;
    let vacuums =
        "select count(*) from pg_stat_progress_vacuum where relid = 'worker.finished'::regclass";
    let vacuums = async || Ok(sqlx::query_scalar(vacuums).fetch_one(&pool).await?);
    eventually(vacuums, |vacuums: &i64| *vacuums == 1).await?;

    let ledger = PgLedger::builder().migrate(true).connect(database.url());
    let client = Client::new(ledger.await?);
    let id = client.enqueue(task(1).priority(1)).await?.id;
    assert!(client.status(id).await?.is_some());
    Ok(())
}
