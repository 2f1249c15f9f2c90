//! A healthy job keeps its lease (G5).

use std::collections::HashSet;
use std::time::Instant;

use anyhow::Result;
use system_tests::script::Step;
use system_tests::script::Step::{Block, HoldConnection, Retry, Sleep, Write};
use test_harness::{PgProxy, Trap};
use worker_core::JobState;

use crate::rig::{LEASE, Rig, Via, gate, holds_for, secs, statement, until, until_some};

crate::tests! {
    a_job_that_lasts_five_leases_starts_once: Sqs and Postgres,
    jobs_that_wait_longer_than_a_lease_for_a_slot_are_received_once: Sqs and Postgres,
    handlers_that_block_the_runtime_keep_their_leases_and_probes_answer: Sqs and Postgres,
    renewals_and_outcomes_go_on_while_handlers_hold_every_connection: Sqs and Postgres,
    a_renewal_that_arrives_after_a_job_ends_changes_nothing: Sqs and Postgres,
    a_renewal_that_is_answered_after_a_job_ends_changes_nothing: Sqs and Postgres,
}

async fn a_job_that_lasts_five_leases_starts_once(rig: &Rig) -> Result<()> {
    tokio::try_join!(rig.worker("a", &[]), rig.worker("b", &[]))?;
    let job = rig.enqueue([Sleep(LEASE * 5), Write]).await?;

    rig.run_once(&[job]).await?;
    rig.take_effect_once(&[job]).await?;
    if rig.via() == Via::Sqs {
        assert_eq!(rig.deliveries().len(), 1, "its message stays hidden");
    }
    Ok(())
}

async fn jobs_that_wait_longer_than_a_lease_for_a_slot_are_received_once(rig: &Rig) -> Result<()> {
    tokio::try_join!(
        rig.worker("a", &["--slots=1"]),
        rig.worker("b", &["--slots=1"])
    )?;
    let jobs = rig.enqueue_many(10, [Sleep(LEASE * 3 / 4)]).await?;

    rig.run_once(&jobs).await?;
    if rig.via() == Via::Sqs {
        let deliveries = rig.deliveries();
        assert_eq!(
            (
                deliveries.len(),
                deliveries.iter().collect::<HashSet<_>>().len()
            ),
            (10, 10)
        );
    }
    Ok(())
}

async fn handlers_that_block_the_runtime_keep_their_leases_and_probes_answer(
    rig: &Rig,
) -> Result<()> {
    let blocked = rig.worker("a", &["--slots=2"]).await?;
    let jobs = rig
        .enqueue_many(2, [gate("block"), Block("go".into()), Write])
        .await?;
    rig.all_started(&jobs).await?;
    rig.worker("b", &[]).await?;
    rig.open("block")?;

    holds_for(LEASE * 3, "both probes pass within a second", async || {
        let asked = Instant::now();
        let passed = tokio::try_join!(blocked.probe("/healthz"), blocked.probe("/ready"))?;
        Ok(passed == (true, true) && asked.elapsed() < secs(1))
    })
    .await?;
    rig.open("go")?;
    rig.run_once(&jobs).await?;
    rig.take_effect_once(&jobs).await
}

async fn renewals_and_outcomes_go_on_while_handlers_hold_every_connection(rig: &Rig) -> Result<()> {
    rig.worker("a", &["--pool=2"]).await?;
    let holders = rig.enqueue_many(2, [HoldConnection("go".into())]).await?;
    for job in &holders {
        rig.event(*job, "holding", 1).await?;
    }

    let meanwhile = rig.enqueue([Sleep(LEASE * 3)]).await?;
    rig.run_once(&[meanwhile]).await?;
    rig.open("go")?;
    rig.run_once(&holders).await
}

async fn a_renewal_that_arrives_after_a_job_ends_changes_nothing(rig: &Rig) -> Result<()> {
    end_a_job_during_a_renewal(rig, PgProxy::hold_request).await
}

async fn a_renewal_that_is_answered_after_a_job_ends_changes_nothing(rig: &Rig) -> Result<()> {
    end_a_job_during_a_renewal(rig, PgProxy::hold_answer).await
}

async fn end_a_job_during_a_renewal(rig: &Rig, hold: fn(&PgProxy, &str) -> Trap) -> Result<()> {
    // Long, so that the worker waits for the renewal that is held.
    let worker = rig.worker("a", &["--lease=12s"]).await?;
    let (delay, margin) = (secs(5), secs(4));
    let neighbour = rig.enqueue([gate("last")]).await?;
    rig.all_started(&[neighbour]).await?;
    let job = rig
        .enqueue([Step::AtFirst(vec![gate("fail"), Retry(delay)])])
        .await?;
    rig.all_started(&[job]).await?;

    // The first may have been on its way before the job was claimed.
    let earlier = rig.postgres.hold_request(statement::RENEW);
    earlier.release();
    rig.sprung(&earlier).await?;
    let renewal = hold(&rig.postgres, statement::RENEW);
    rig.sprung(&renewal).await?;
    rig.open("fail")?;
    let queued =
        async || Ok(Some(rig.status(job).await?).filter(|it| it.state == JobState::Queued));
    let due = until_some("the failure is recorded", queued).await?.run_at;
    renewal.release();

    until("the retry starts", async || {
        let status = rig.status(job).await?;
        assert!(
            status.state != JobState::Queued || status.run_at == due,
            "the delay changed: {status:?}"
        );
        Ok(status.attempt == 2)
    })
    .await?;
    let waited = rig.event(job, "started", 2).await?.at - rig.event(job, "returned", 1).await?.at;
    assert!(
        (delay..delay + margin).contains(&waited),
        "the retry waited {waited:?}"
    );
    rig.open("last")?;
    rig.run_once(&[neighbour]).await?;
    assert!(
        !worker.output().contains("ERROR"),
        "it reported a lost lease"
    );
    Ok(())
}
