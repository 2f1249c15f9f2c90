//! A graceful stop costs no attempt, and leaves no message hidden (G7).

use std::time::{Duration, Instant};

use anyhow::Result;
use system_tests::script::Step::{self, Block, Render, Sleep, Write};
use system_tests::{Action, Fault, Signal};
use worker_core::{JobState, RetryPolicy};

use crate::rig::*;

#[apply(on_both)]
async fn five_graceful_interruptions_spend_no_attempt_and_no_receive(rig: &Rig) -> Result<()> {
    let dead_letters = match rig.via() {
        Via::Sqs => Some(rig.redrive_after(3).await?),
        Via::Postgres => None,
    };
    let request =
        script([Write, on("interrupted", [gate(NEVER)])]).retry_policy(RetryPolicy::attempts(2));
    let job = rig.client.enqueue(request).await?.id;
    for nth in 1..=5 {
        let worker = rig.worker("interrupted", &["--grace=0s"]).await?;
        rig.event(job, "started", nth).await?;
        worker.stop().await?;
    }

    rig.worker("last", &[]).await?;
    let status = rig.ends(job, JobState::Succeeded).await?;
    assert_eq!((status.attempt, status.errors.len()), (1, 0));
    assert_eq!(rig.effects(job).await?, ["last"]);
    if let Some(dead_letters) = dead_letters {
        assert_eq!(rig.messages_in(&dead_letters).await?, 0);
    }
    Ok(())
}

#[apply(on_sqs)]
async fn a_message_that_arrives_during_the_last_poll_is_handed_back(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &["--long-poll=20s"]).await?;
    until("a poll is open", async || {
        Ok(rig.sqs().count(Action::Receive) > 0)
    })
    .await?;
    worker.begin_shutdown().await?;
    let job = rig.enqueue([Write]).await?;
    worker.exits_cleanly().await?;
    assert_eq!((rig.deliveries().len(), rig.starts(job).await?), (1, 0));

    // Left hidden, the message would be away for the hour of a lease.
    rig.worker("b", &[]).await?;
    rig.run_once(&[job]).await
}

#[apply(on_sqs)]
async fn a_stop_just_after_jobs_finish_leaves_the_queue_empty(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &["--slots=25"]).await?;
    let jobs = rig.enqueue_many(25, [gate("go")]).await?;
    rig.all_started(&jobs).await?;
    // A delete whose caller has gone by then is never passed on.
    rig.sqs()
        .inject(Fault::Delay(Duration::from_millis(400)).on(Action::Delete));

    rig.open("go")?;
    worker.stop().await?;
    rig.queue_holds(0).await?;
    rig.run_once(&jobs).await
}

#[apply(on_both)]
#[apply(slow)]
async fn a_job_keeps_its_lease_through_the_grace_and_finishes(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[SHORT_LEASE]).await?;
    let job = rig.enqueue([gate("go"), Sleep(LEASE * 2), Write]).await?;
    rig.all_started(&[job]).await?;
    rig.worker("b", &[]).await?;

    worker.begin_shutdown().await?;
    assert_eq!(
        (
            worker.probe("/ready").await?,
            worker.probe("/healthz").await?
        ),
        (false, true)
    );
    rig.open("go")?;
    worker.exits_cleanly().await?;
    rig.run_once(&[job]).await?;
    assert_eq!(rig.effects(job).await?, ["a"]);
    Ok(())
}

#[apply(on_both)]
async fn a_handler_that_blocks_the_runtime_does_not_delay_the_exit(rig: &Rig) -> Result<()> {
    ignore_cancellation(rig, Block(NEVER.into())).await
}

#[apply(on_both)]
async fn a_thread_that_ignores_cancellation_does_not_delay_the_exit(rig: &Rig) -> Result<()> {
    ignore_cancellation(rig, Render(NEVER.into())).await
}

async fn ignore_cancellation(rig: &Rig, stubborn: Step) -> Result<()> {
    // The default grace leaves five of Kubernetes' thirty seconds.
    in_time(secs(1 + 5), async || {
        let worker = rig.worker("a", &["--grace=1s"]).await?;
        let steps = [Step::Increment, Write, on("a", [stubborn.clone()])];
        let job = rig.enqueue(steps).await?;
        rig.event(job, "wrote", 1).await?;

        let signalled = Instant::now();
        worker.stop().await?;
        let took = signalled.elapsed();
        let next = rig.worker("b", &[]).await?;
        assert_eq!(rig.ends(job, JobState::Succeeded).await?.attempt, 1);
        assert_eq!(rig.effects(job).await?, ["b"]);
        next.stop().await?;
        Ok(took)
    })
    .await
}

#[apply(on_both)]
async fn a_second_signal_ends_the_grace(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &["--grace=10m"]).await?;
    let job = rig.enqueue([gate(NEVER)]).await?;
    rig.all_started(&[job]).await?;
    worker.begin_shutdown().await?;
    for _ in 0..2 {
        rig.sees(statement::PULSE).await?;
    }
    assert_eq!(rig.status(job).await?.state, JobState::Running);

    worker.signal(Signal::INT)?;
    worker.exits_cleanly().await?;
    let status = rig.status(job).await?;
    assert_eq!((status.state, status.attempt), (JobState::Queued, 0));
    Ok(())
}
