//! A worker that has lost its lease is stopped, and commits nothing (G4, G6).

use anyhow::Result;
use system_tests::Signal;
use system_tests::script::Script;
use system_tests::script::Step::{self, Fail, Increment, Write};
use worker_core::JobState;

use crate::rig::*;

#[apply(on_both)]
#[apply(slow)]
async fn a_worker_frozen_past_its_lease_records_no_success_failure_or_write(
    rig: &Rig,
) -> Result<()> {
    let frozen = rig.worker("a", &[SHORT_LEASE]).await?;
    let succeeds = rig.enqueue([on("a", [gate("thaw")])]).await?;
    let fails = rig.enqueue([on("a", [gate("thaw"), Fail])]).await?;
    let writes = rig.enqueue([on("a", [gate("thaw")]), Write]).await?;
    let jobs = [succeeds, fails, writes];
    rig.all_started(&jobs).await?;

    frozen.signal(Signal::STOP)?;
    rig.worker("b", &[]).await?;
    let mut records = Vec::new();
    for job in jobs {
        rig.ends(job, JobState::Succeeded).await?;
        records.push(rig.client.record(job).await?);
    }
    rig.open("thaw")?;
    frozen.signal(Signal::CONT)?;
    frozen.stop().await?;

    for (job, record) in jobs.into_iter().zip(records) {
        assert_eq!(rig.client.record(job).await?, record);
        assert_eq!(rig.client.output::<Script>(job).await?, "b");
    }
    assert_eq!(rig.effects(writes).await?, ["b"]);
    Ok(())
}

#[apply(on_both)]
async fn a_success_that_arrives_after_the_lease_has_passed_on_is_refused(rig: &Rig) -> Result<()> {
    deliver_late(rig, statement::SETTLE, Vec::new()).await
}

#[apply(on_both)]
async fn a_failure_that_arrives_after_the_lease_has_passed_on_is_refused(rig: &Rig) -> Result<()> {
    deliver_late(rig, statement::SETTLE, vec![Fail]).await
}

#[apply(on_both)]
async fn a_transaction_that_begins_after_the_lease_has_passed_on_commits_nothing(
    rig: &Rig,
) -> Result<()> {
    deliver_late(rig, statement::BEGIN, vec![Write]).await
}

/// Has a statement of worker A's reach the ledger while worker B is running the job. A worker that
/// thaws soon sees that its lease is over; with a statement already sent, only the fence is left.
async fn deliver_late(rig: &Rig, statement: &str, ending: Vec<Step>) -> Result<()> {
    let frozen = rig.worker("a", &[MORTAL]).await?;
    let job = rig
        .enqueue([
            on("a", [gate("end")]),
            on("a", ending),
            on("b", [gate("go"), Write]),
        ])
        .await?;
    rig.all_started(&[job]).await?;
    let late = rig.postgres.hold_request(statement);
    rig.open("end")?;
    late.springs().await?;
    frozen.signal(Signal::STOP)?;
    rig.lapse(&frozen).await?;
    rig.worker("b", &[&rig.bypass()]).await?;
    rig.event(job, "started", 2).await?;

    late.release();
    frozen.signal(Signal::CONT)?;
    frozen.stop().await?;

    assert_eq!(rig.status(job).await?.state, JobState::Running);
    rig.open("go")?;
    rig.take_effect_once(&[job]).await?;
    assert_eq!(
        (rig.effects(job).await?, rig.starts(job).await?),
        (vec!["b".to_owned()], 2)
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_frozen_workers_row_locks_do_not_hold_up_the_next(rig: &Rig) -> Result<()> {
    let frozen = rig.worker("a", &[MORTAL]).await?;
    let job = rig
        .enqueue([Increment, on("a", [gate("thaw")]), Write])
        .await?;
    rig.event(job, "locked", 1).await?;

    frozen.signal(Signal::STOP)?;
    rig.lapse(&frozen).await?;
    rig.worker("b", &[]).await?;
    rig.ends(job, JobState::Succeeded).await?;
    rig.open("thaw")?;
    frozen.signal(Signal::CONT)?;
    frozen.stop().await?;

    let counter: i32 = sqlx::query_scalar("select value from counter")
        .fetch_one(&rig.pool)
        .await?;
    assert_eq!(
        (counter, rig.effects(job).await?),
        (1, vec!["b".to_owned()])
    );
    Ok(())
}

#[apply(on_both)]
#[apply(slow)]
async fn a_handler_that_is_cut_off_stops_before_the_next_one_starts(rig: &Rig) -> Result<()> {
    rig.worker("a", &[SHORT_LEASE]).await?;
    let job = rig.enqueue([on("a", [gate(NEVER)]), Write]).await?;
    rig.all_started(&[job]).await?;
    rig.worker("b", &[&rig.bypass()]).await?;

    rig.postgres.blackhole();
    rig.take_effect_once(&[job]).await?;
    let (stopped, restarted) = (
        rig.event(job, "stopped", 1).await?,
        rig.event(job, "started", 2).await?,
    );
    assert!(
        stopped.at < restarted.at,
        "{stopped:?} came after {restarted:?}"
    );
    Ok(())
}
