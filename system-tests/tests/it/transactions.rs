//! `ctx.tx()` when its connection goes silent or its pool is small.

use anyhow::Result;
use system_tests::script::Step::{Note, Query, Sleep, Write};
use system_tests::script::now;

use crate::rig::*;

#[apply(on_postgres)]
#[apply(slow)]
async fn a_statement_on_a_session_that_the_server_has_lost_is_given_up(rig: &Rig) -> Result<()> {
    rig.worker("a", &[SHORT_LEASE]).await?;
    in_time(LEASE + secs(5), async || {
        let statement = rig.postgres.hold_answer("insert into effect");
        let job = rig.enqueue([Write]).await?;
        statement.springs().await?;

        statement.silence();
        // As the server's keepalives would, if the proxy's kernel did not answer them.
        let end = "select count(pg_terminate_backend(pid)) from pg_stat_activity
               where datname = current_database() and state = 'idle in transaction'";
        let ended: i64 = sqlx::query_scalar(end).fetch_one(&rig.pool).await?;
        assert_eq!(ended, 1);
        let lost = now();

        let took = rig.event(job, "started", 2).await?.at - lost;
        rig.take_effect_once(&[job]).await?;
        Ok(took)
    })
    .await
}

#[apply(on_postgres)]
#[apply(slow)]
async fn a_connection_that_goes_silent_between_statements_is_given_up(rig: &Rig) -> Result<()> {
    rig.worker("a", &[SHORT_LEASE]).await?;
    // By the end of this sleep the connection is due for a check.
    let idle = Sleep(LEASE / 2);
    let job = rig
        .enqueue([Write, gate("go"), idle, Note("second".into())])
        .await?;
    rig.event(job, "wrote", 1).await?;

    assert!(rig.postgres.silence("insert into effect"));
    rig.open("go")?;
    rig.take_effect_once(&[job]).await?;
    assert_eq!(
        (rig.starts(job).await?, rig.status(job).await?.attempt),
        (2, 1)
    );
    Ok(())
}

#[apply(on_postgres)]
#[apply(slow)]
async fn a_commit_that_gets_no_answer_is_given_up(rig: &Rig) -> Result<()> {
    rig.worker("a", &[SHORT_LEASE]).await?;
    let job = rig.enqueue([Write, gate("go")]).await?;
    rig.event(job, "wrote", 1).await?;

    assert!(rig.postgres.silence("insert into effect"));
    rig.open("go")?;
    rig.take_effect_once(&[job]).await
}

#[apply(on_postgres)]
#[apply(slow)]
async fn a_statement_that_outlasts_leases_is_left_to_run(rig: &Rig) -> Result<()> {
    rig.worker("a", &[SHORT_LEASE]).await?;
    let slow = Query(format!("select pg_sleep({})", LEASE.as_secs() * 2));
    rig.run_once(&[rig.enqueue([slow]).await?]).await
}

#[apply(on_postgres)]
async fn a_pool_that_is_smaller_than_the_slots_is_named_at_start(rig: &Rig) -> Result<()> {
    let warning = "the pool is smaller than the worker's slots";
    let small = rig.worker("a", &["--pool=2", "--slots=3"]).await?;
    assert!(small.output().contains(warning));
    assert!(!rig.worker("b", &[]).await?.output().contains(warning));

    let jobs = rig.enqueue_many(6, [Write]).await?;
    rig.run_once(&jobs).await
}
