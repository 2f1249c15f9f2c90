//! Postgres goes away, and comes back.

use anyhow::Result;
use sqlx::AssertSqlSafe;
use system_tests::script::Step::Write;
use system_tests::script::now;
use tokio::time::sleep;
use url::Url;
use worker_core::JobState;

use crate::rig::*;

#[apply(on_both)]
#[apply(slow)]
async fn an_outage_of_four_leases_stops_handlers_and_then_every_job_finishes_once(
    rig: &Rig,
) -> Result<()> {
    let workers = tokio::try_join!(
        rig.worker("a", &[SHORT_LEASE, "--slots=2"]),
        rig.worker("b", &[SHORT_LEASE, "--slots=2"])
    )?;
    let running = rig.enqueue_many(4, [Write, gate("go")]).await?;
    for job in &running {
        rig.event(*job, "wrote", 1).await?;
    }
    let waiting = rig.enqueue_many(4, [Write]).await?;

    rig.postgres.refuse();
    let went_away = now();
    for _ in 0..4 {
        sleep(LEASE).await;
        assert!(workers.0.probe("/healthz").await? && workers.1.probe("/healthz").await?);
    }
    assert!(
        !workers.0.probe("/ready").await?,
        "it is ready with no ledger"
    );
    for job in &running {
        let stopped = rig.event(*job, "stopped", 1).await?;
        assert!(
            stopped.at < went_away + LEASE,
            "stopped {:?} into the outage",
            stopped.at - went_away
        );
    }

    rig.open("go")?;
    rig.postgres.restore();
    rig.take_effect_once(&[running, waiting].concat()).await?;
    tokio::try_join!(workers.0.ready(), workers.1.ready()).map(drop)
}

#[apply(on_postgres)]
async fn a_success_waits_out_an_outage_shorter_than_the_lease(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
    let job = rig.enqueue([gate("go")]).await?;
    rig.all_started(&[job]).await?;

    rig.postgres.refuse();
    rig.open("go")?;
    rig.event(job, "returned", 1).await?;
    worker.logs("cannot record outcomes yet", 8).await?;
    assert_eq!(rig.status(job).await?.state, JobState::Running);
    rig.postgres.restore();
    rig.run_once(&[job]).await
}

#[apply(on_both)]
async fn a_commit_whose_answer_is_lost_is_not_run_again(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
    let lost = rig.postgres.swallow_answer(statement::COMMIT);
    let job = rig.enqueue([Write]).await?;

    lost.springs().await?;
    worker.stop().await?;
    rig.run_once(&[job]).await?;
    rig.take_effect_once(&[job]).await
}

#[apply(on_postgres)]
async fn a_success_whose_answer_is_lost_is_not_run_again(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
    let lost = rig.postgres.swallow_answer(statement::SETTLE);
    let job = rig.enqueue([]).await?;

    lost.springs().await?;
    worker.stop().await?;
    rig.run_once(&[job]).await
}

#[apply(on_both)]
#[apply(slow)]
async fn a_commit_that_never_arrives_is_run_again_and_takes_effect_once(rig: &Rig) -> Result<()> {
    rig.worker("a", &[SHORT_LEASE]).await?;
    let lost = rig.postgres.hold_request(statement::COMMIT);
    let job = rig.enqueue([Write]).await?;

    lost.springs().await?;
    rig.take_effect_once(&[job]).await?;
    assert_eq!(rig.starts(job).await?, 2);
    Ok(())
}

#[apply(on_postgres)]
async fn the_engine_reconnects_with_a_rotated_password(rig: &Rig) -> Result<()> {
    let role = rig.database.name();
    let execute = async |sql: String| sqlx::raw_sql(AssertSqlSafe(sql)).execute(&rig.pool).await;
    execute(format!(
        "create role {role} login password 'old-{role}' in role pg_read_all_data, pg_write_all_data"
    ))
    .await?;
    let mut url = Url::parse(rig.postgres.url())?;
    url.set_username(role)
        .and(url.set_password(Some(&format!("old-{role}"))))
        .expect("it has a host");
    let (database, file) = (format!("--database={url}"), rig.file("password"));
    let worker = rig
        .worker(
            "a",
            &[&database, &format!("--password-file={}", file.display())],
        )
        .await?;

    execute(format!("alter role {role} password 'new-{role}'")).await?;
    rig.postgres.cut();
    worker.becomes_unready().await?;
    std::fs::write(file, format!("new-{role}"))?;

    let job = rig.enqueue([gate("go"), Write]).await?;
    rig.all_started(&[job]).await?;
    // Renewals have a connection of their own.
    tokio::try_join!(rig.sees(statement::RENEW), worker.pass())?;
    rig.open("go")?;
    rig.run_once(&[job]).await?;
    rig.take_effect_once(&[job]).await?;
    assert!(
        !worker.output().contains(&format!("-{role}")),
        "a password is in the log"
    );
    Ok(())
}
