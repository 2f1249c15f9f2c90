//! A graceful stop costs no attempt, and leaves no message hidden (G7).
//!
//! Most of these have a lease of ten minutes, so that nothing passes by waiting for one to lapse.

use std::time::{Duration, Instant};

use anyhow::Result;
use system_tests::script::Step::{self, Block, Render, Sleep, Write};
use system_tests::script::now;
use system_tests::{Action, Fault, Signal};
use worker_core::{JobState, RetryPolicy};

use crate::rig::{LEASE, LONG_LEASE, NEVER, Rig, Via, gate, holds_for, on, script, secs, until};

crate::tests! {
    five_graceful_interruptions_spend_no_attempt_and_no_receive: Sqs and Postgres,
    a_message_that_arrives_during_the_last_poll_is_handed_back: Sqs,
    a_stop_just_after_jobs_finish_leaves_the_queue_empty: Sqs,
    a_job_keeps_its_lease_through_the_grace_and_finishes: Sqs and Postgres,
    a_handler_that_blocks_the_runtime_does_not_delay_the_exit: Sqs and Postgres,
    a_thread_that_ignores_cancellation_does_not_delay_the_exit: Sqs and Postgres,
    a_second_signal_ends_the_grace: Sqs and Postgres,
}

async fn five_graceful_interruptions_spend_no_attempt_and_no_receive(rig: &Rig) -> Result<()> {
    let dead_letters = match rig.via() {
        Via::Sqs => Some(rig.redrive_after(3).await?),
        Via::Postgres => None,
    };
    let request =
        script([Write, on("interrupted", [gate(NEVER)])]).retry_policy(RetryPolicy::attempts(2));
    let job = rig.client.enqueue(request).await?.id;
    for nth in 1..=5 {
        let worker = rig
            .worker("interrupted", &[LONG_LEASE, "--grace=0s"])
            .await?;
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

async fn a_message_that_arrives_during_the_last_poll_is_handed_back(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[LONG_LEASE, "--long-poll=20s"]).await?;
    until("a poll is open", async || {
        Ok(rig.sqs().count(Action::Receive) > 0)
    })
    .await?;
    worker.begin_shutdown().await?;
    let job = rig.enqueue([Write]).await?;
    worker.exits_cleanly().await?;
    assert_eq!((rig.deliveries().len(), rig.starts(job).await?), (1, 0));

    rig.worker("b", &[]).await?;
    let ready = now();
    let started = rig.event(job, "started", 1).await?;
    assert!(
        started.at < ready + secs(5),
        "it started after {:?}",
        started.at - ready
    );
    rig.run_once(&[job]).await
}

async fn a_stop_just_after_jobs_finish_leaves_the_queue_empty(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[LONG_LEASE, "--slots=25"]).await?;
    let jobs = rig.enqueue_many(25, [gate("go")]).await?;
    rig.all_started(&jobs).await?;
    // A delete whose caller has gone by then is never passed on.
    rig.sqs()
        .inject(Fault::Delay(Duration::from_millis(400)).on(Action::Delete));

    rig.open("go")?;
    worker.stop().await?;
    assert_eq!(rig.messages_in(rig.queue()).await?, 0);
    rig.run_once(&jobs).await
}

async fn a_job_keeps_its_lease_through_the_grace_and_finishes(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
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

async fn a_handler_that_blocks_the_runtime_does_not_delay_the_exit(rig: &Rig) -> Result<()> {
    ignore_cancellation(rig, Block(NEVER.into())).await
}

async fn a_thread_that_ignores_cancellation_does_not_delay_the_exit(rig: &Rig) -> Result<()> {
    ignore_cancellation(rig, Render(NEVER.into())).await
}

async fn ignore_cancellation(rig: &Rig, stubborn: Step) -> Result<()> {
    let worker = rig.worker("a", &[LONG_LEASE, "--grace=1s"]).await?;
    let job = rig
        .enqueue([Step::Increment, Write, on("a", [stubborn])])
        .await?;
    rig.event(job, "wrote", 1).await?;

    let signalled = Instant::now();
    worker.stop().await?;
    // The default grace leaves five of Kubernetes' thirty seconds.
    assert!(
        signalled.elapsed() < secs(1 + 5),
        "it exited after {:?}",
        signalled.elapsed()
    );
    rig.worker("b", &[]).await?;
    assert_eq!(rig.ends(job, JobState::Succeeded).await?.attempt, 1);
    assert_eq!(rig.effects(job).await?, ["b"]);
    Ok(())
}

async fn a_second_signal_ends_the_grace(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[LONG_LEASE, "--grace=10m"]).await?;
    let job = rig.enqueue([gate(NEVER)]).await?;
    rig.all_started(&[job]).await?;
    worker.begin_shutdown().await?;
    holds_for(secs(2), "it waits for its job", async || {
        worker.is_running()
    })
    .await?;

    let signalled = Instant::now();
    worker.signal(Signal::INT)?;
    worker.exits_cleanly().await?;
    assert!(
        signalled.elapsed() < secs(5),
        "it exited after {:?}",
        signalled.elapsed()
    );
    let status = rig.status(job).await?;
    assert_eq!((status.state, status.attempt), (JobState::Queued, 0));
    Ok(())
}
