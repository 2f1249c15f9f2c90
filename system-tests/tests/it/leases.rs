//! A healthy job keeps its lease (G5).

use std::collections::HashSet;
use std::time::Instant;

use anyhow::Result;
use system_tests::Action;
use system_tests::script::Step;
use system_tests::script::Step::{Block, HoldConnection, Retry, Sleep, Write};
use test_harness::{PgProxy, Trap};
use tokio::time::sleep;
use worker_core::JobState;

use crate::rig::*;

#[apply(on_both)]
#[apply(slow)]
async fn a_job_that_lasts_five_leases_starts_once(rig: &Rig) -> Result<()> {
    tokio::try_join!(
        rig.worker("a", &[SHORT_LEASE]),
        rig.worker("b", &[SHORT_LEASE])
    )?;
    let job = rig.enqueue([Sleep(LEASE * 5), Write]).await?;

    rig.run_once(&[job]).await?;
    rig.take_effect_once(&[job]).await?;
    if rig.via() == Via::Sqs {
        // Unless LocalStack was so slow that no worker could have kept it hidden.
        let calls = [Action::Send, Action::Receive, Action::Hide, Action::Delete];
        let mut calls = calls.into_iter().flat_map(|action| rig.sqs().calls(action));
        let was_slow = calls.any(|call| call.delay() > LEASE / 3);
        assert!(
            rig.deliveries().len() == 1 || was_slow,
            "its message came back"
        );
    }
    Ok(())
}

#[apply(on_both)]
async fn jobs_that_wait_longer_than_a_lease_for_a_slot_are_received_once(rig: &Rig) -> Result<()> {
    let flags = [MORTAL, "--slots=1"];
    let (a, b) = tokio::try_join!(rig.worker("a", &flags), rig.worker("b", &flags))?;
    let jobs = rig.enqueue_many(10, [gate("go")]).await?;
    until("both are full", async || {
        Ok(rig.all_starts().await?.len() == 2)
    })
    .await?;

    for _ in 0..2 {
        tokio::try_join!(a.pass(), b.pass())?;
        rig.advance(MORTAL_LEASE * 3 / 5).await?;
    }
    if rig.via() == Via::Sqs {
        rig.queue_holds(10).await?;
        // SQS's clock has not moved. But a message that no worker has cannot come back.
        assert_eq!(rig.deliveries().len(), 2);
    }
    rig.open("go")?;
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

#[apply(on_both)]
#[apply(slow)]
async fn handlers_that_block_the_runtime_keep_their_leases_and_probes_answer(
    rig: &Rig,
) -> Result<()> {
    let blocked = rig.worker("a", &[SHORT_LEASE, "--slots=2"]).await?;
    let jobs = rig
        .enqueue_many(2, [gate("block"), Block("go".into()), Write])
        .await?;
    rig.all_started(&jobs).await?;
    rig.worker("b", &[]).await?;
    rig.open("block")?;

    for _ in 0..3 {
        sleep(LEASE).await;
        in_time(secs(1), async || {
            let asked = Instant::now();
            assert!(blocked.probe("/healthz").await?);
            blocked.clone().ready().await?;
            Ok(asked.elapsed())
        })
        .await?;
    }
    rig.open("go")?;
    rig.run_once(&jobs).await?;
    rig.take_effect_once(&jobs).await
}

#[apply(on_both)]
#[apply(slow)]
async fn renewals_and_outcomes_go_on_while_handlers_hold_every_connection(rig: &Rig) -> Result<()> {
    rig.worker("a", &[SHORT_LEASE, "--pool=2"]).await?;
    let holders = rig.enqueue_many(2, [HoldConnection("go".into())]).await?;
    for job in &holders {
        rig.event(*job, "holding", 1).await?;
    }

    let meanwhile = rig.enqueue([Sleep(LEASE * 3)]).await?;
    rig.run_once(&[meanwhile]).await?;
    rig.open("go")?;
    rig.run_once(&holders).await
}

#[apply(on_postgres)]
async fn a_renewal_that_arrives_after_a_job_ends_changes_nothing(rig: &Rig) -> Result<()> {
    end_a_job_during_a_renewal(rig, PgProxy::hold_request).await
}

#[apply(on_postgres)]
async fn a_renewal_that_is_answered_after_a_job_ends_changes_nothing(rig: &Rig) -> Result<()> {
    end_a_job_during_a_renewal(rig, PgProxy::hold_answer).await
}

async fn end_a_job_during_a_renewal(rig: &Rig, hold: fn(&PgProxy, &str) -> Trap) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
    let delay = minutes(10);
    let neighbour = rig.enqueue([gate("last")]).await?;
    rig.all_started(&[neighbour]).await?;
    let job = rig
        .enqueue([Step::AtFirst(vec![gate("fail"), Retry(delay)])])
        .await?;
    rig.all_started(&[job]).await?;

    // After this, no renewal from before the claim is on its way.
    worker.pass().await?;
    let renewal = hold(&rig.postgres, statement::RENEW);
    let (failed, ()) = tokio::try_join!(
        async {
            renewal.springs().await?;
            rig.open("fail")?;
            let failed = rig.awaits_retry(job).await;
            renewal.release();
            failed
        },
        worker.pass()
    )?;
    assert_eq!(rig.status(job).await?, failed, "the renewal changed it");

    rig.advance(delay).await?;
    assert_eq!(rig.ends(job, JobState::Succeeded).await?.attempt, 2);
    rig.open("last")?;
    rig.run_once(&[neighbour]).await?;
    assert!(
        !worker.output().contains("ERROR"),
        "it reported a lost lease"
    );
    Ok(())
}
