//! The ledger grants a claim, and its worker never hears of it.

use anyhow::Result;
use system_tests::Signal;
use system_tests::script::Step::Write;
use worker_core::JobState;

use crate::rig::*;

#[apply(on_both)]
async fn a_claim_whose_answer_is_lost_is_handed_back(rig: &Rig) -> Result<()> {
    let job = rig.enqueue([Write]).await?;
    let lost = rig.postgres.swallow_answer(match rig.via() {
        Via::Sqs => statement::CLAIM,
        Via::Postgres => statement::TAKE,
    });
    rig.worker("a", &[]).await?;
    lost.springs().await?;
    rig.run_once(&[job]).await
}

#[apply(on_postgres)]
#[apply(slow)]
async fn a_claim_that_arrives_after_its_worker_gave_up_is_handed_back(rig: &Rig) -> Result<()> {
    let late = rig.postgres.hold_request(statement::TAKE);
    let worker = rig.worker("a", &[]).await?;
    worker.logs("cannot claim jobs", 1).await?;
    // Meanwhile it looks for that claim in the ledger, and finds none.
    for _ in 0..2 {
        rig.sees(statement::REPAIR).await?;
    }
    assert!(worker.probe("/ready").await?);

    worker.signal(Signal::STOP)?;
    let job = rig.enqueue([Write]).await?;
    late.release();
    until("the late claim takes the job", async || {
        Ok(rig.status(job).await?.state == JobState::Running)
    })
    .await?;
    worker.signal(Signal::CONT)?;
    rig.run_once(&[job]).await
}

/// The answer is more than the sockets hold, so the statement can neither end nor commit.
#[apply(on_postgres)]
#[apply(slow)]
async fn a_worker_that_freezes_while_reading_a_claim_does_not_hold_its_jobs(
    rig: &Rig,
) -> Result<()> {
    let padding = on("nobody", [gate(&"x".repeat(3 << 20))]);
    let jobs = rig.enqueue_many(8, [padding, Write]).await?;
    let unread = rig.postgres.hold_answer(statement::TAKE);
    let frozen = rig.spawn("a", rig.command().args([SHORT_LEASE, "--slots=8"]))?;
    unread.springs().await?;
    frozen.signal(Signal::STOP)?;

    rig.worker("b", &[&rig.bypass()]).await?;
    rig.take_effect_once(&jobs).await
}
