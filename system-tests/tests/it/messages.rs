//! SQS loses, repeats and refuses messages, and no job is lost or run twice (G1).

use std::collections::HashMap;

use anyhow::Result;
use system_tests::script::Step::{AtFirst, Retry, Sleep, Write};
use system_tests::{Action, Fault, Signal};
use worker_core::JobState;

use crate::rig::*;

const FIND_LOSSES_SOON: &str = "--count-lag=2s";

#[apply(on_sqs)]
#[apply(slow)]
async fn a_job_finishes_once_while_sqs_refuses_every_renewal(rig: &Rig) -> Result<()> {
    let refusals = rig.sqs().inject(Fault::Outage.on(Action::Hide));
    outlast_the_message(rig).await?;
    assert!(refusals.hits() > 0);
    Ok(())
}

#[apply(on_sqs)]
#[apply(slow)]
async fn a_job_finishes_once_past_the_cap_on_visibility(rig: &Rig) -> Result<()> {
    rig.expect_refusals();
    rig.sqs().cap_visibility(LEASE + secs(1));
    outlast_the_message(rig).await?;
    assert!(rig.sqs().limits_passed() > 0);
    Ok(())
}

async fn outlast_the_message(rig: &Rig) -> Result<()> {
    tokio::try_join!(
        rig.worker("a", &[SHORT_LEASE]),
        rig.worker("b", &[SHORT_LEASE])
    )?;
    let job = rig.enqueue([gate("go"), Write]).await?;
    until("its message has come back twice", async || {
        Ok(rig.deliveries().len() >= 3)
    })
    .await?;
    rig.open("go")?;
    rig.run_once(&[job]).await?;
    rig.take_effect_once(&[job]).await?;
    rig.queue_holds(0).await
}

#[apply(on_sqs)]
async fn only_the_failed_entry_of_a_send_is_retried(rig: &Rig) -> Result<()> {
    fail_one_entry(rig, Action::Send, &[]).await?;
    assert_eq!(
        times_asked(rig, Action::Send, "MessageBody"),
        [1, 1, 1, 1, 2]
    );
    Ok(())
}

#[apply(on_sqs)]
#[apply(slow)]
async fn only_the_failed_entry_of_a_renewal_is_retried(rig: &Rig) -> Result<()> {
    // A third of this passes before the first renewal.
    fail_one_entry(rig, Action::Hide, &["--lease=45s"]).await?;
    let calls = rig.sqs().calls(Action::Hide);
    let failed = calls
        .iter()
        .position(|call| call.entries().len() > 1)
        .expect("a batch failed");
    let [failed, retry, ..] = &calls[failed..] else {
        panic!("it was not retried")
    };
    let retried: Vec<_> = retry
        .entries()
        .iter()
        .map(|entry| &entry["ReceiptHandle"])
        .collect();
    assert_eq!(retried, [&failed.entries()[0]["ReceiptHandle"]]);
    Ok(())
}

#[apply(on_sqs)]
async fn only_the_failed_entry_of_a_delete_is_retried(rig: &Rig) -> Result<()> {
    fail_one_entry(rig, Action::Delete, &[]).await?;
    assert_eq!(
        times_asked(rig, Action::Delete, "ReceiptHandle"),
        [1, 1, 1, 1, 2]
    );
    Ok(())
}

/// Runs five jobs that end together, and fails one entry of one batch.
async fn fail_one_entry(rig: &Rig, action: Action, flags: &[&str]) -> Result<()> {
    let failure = rig
        .sqs()
        .inject(Fault::FailEntry.on(action).in_batches_of(2).times(1));
    let jobs = rig.enqueue_many(5, [gate("go")]).await?;
    rig.worker("a", flags).await?;
    rig.all_started(&jobs).await?;
    if action == Action::Hide {
        until("a renewal fails", async || Ok(failure.hits() == 1)).await?;
        let failed = rig
            .sqs()
            .calls(action)
            .iter()
            .position(|call| call.entries().len() > 1);
        let next = failed.expect("a batch failed") + 1;
        until("another follows", async || {
            Ok(rig.sqs().count(action) > next)
        })
        .await?;
    }
    // Outcomes gather behind one that is held, so their messages share a delete.
    let first_outcome = rig.postgres.hold_request(statement::SETTLE);
    rig.open("go")?;
    for job in &jobs {
        rig.event(*job, "returned", 1).await?;
    }
    first_outcome.release();
    rig.run_once(&jobs).await?;
    rig.queue_holds(0).await?;
    assert_eq!((failure.hits(), rig.deliveries().len()), (1, 5));
    Ok(())
}

/// How often each value of a field was in an entry, in rising order.
fn times_asked(rig: &Rig, action: Action, field: &str) -> Vec<usize> {
    let mut times = HashMap::new();
    for entry in rig
        .sqs()
        .calls(action)
        .iter()
        .flat_map(|call| call.entries())
    {
        *times.entry(entry[field].to_string()).or_default() += 1;
    }
    let mut times: Vec<_> = times.into_values().collect();
    times.sort_unstable();
    times
}

#[apply(on_sqs)]
async fn a_job_that_fails_before_it_is_marked_sent_is_retried_on_time(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[&rig.bypass()]).await?;
    let relay = rig.worker("relay", &["--relay"]).await?;
    // The worker is held still, so that it is the relay that sends.
    worker.signal(Signal::STOP)?;
    let mark = rig.postgres.hold_request(statement::MARK_SENT);
    let delay = minutes(10);
    let job = rig.enqueue([AtFirst(vec![Retry(delay)])]).await?;
    mark.springs().await?;
    worker.signal(Signal::CONT)?;

    let failed = rig.awaits_retry(job).await?;
    mark.release();
    relay.pass().await?;
    assert_eq!(rig.status(job).await?, failed);

    // If the retry had been marked as sent, it would wait a day to be missed.
    rig.advance(delay).await?;
    rig.ends(job, JobState::Succeeded).await.map(drop)
}

#[apply(on_sqs)]
async fn every_job_finishes_after_a_purge(rig: &Rig) -> Result<()> {
    let jobs = send_with_no_worker(rig).await?;
    rig.queue()
        .client()
        .purge_queue()
        .queue_url(rig.queue().url())
        .send()
        .await?;
    rig.queue_holds(0).await?;

    rig.worker("a", &[FIND_LOSSES_SOON]).await?;
    rig.take_effect_once(&jobs).await
}

#[apply(on_sqs)]
async fn every_job_finishes_after_its_message_is_redriven(rig: &Rig) -> Result<()> {
    let dead_letters = rig.redrive_after(1).await?;
    let jobs = send_with_no_worker(rig).await?;
    let receive = rig
        .queue()
        .client()
        .receive_message()
        .queue_url(rig.queue().url());
    let receive = receive.max_number_of_messages(10).visibility_timeout(0);
    until("every message is a dead letter", async || {
        receive.clone().send().await?;
        Ok(rig.messages_in(&dead_letters).await? as usize == jobs.len())
    })
    .await?;

    rig.worker("a", &[FIND_LOSSES_SOON]).await?;
    rig.take_effect_once(&jobs).await
}

async fn send_with_no_worker(rig: &Rig) -> Result<Vec<worker_core::JobId>> {
    let jobs = rig.enqueue_many(15, [Write]).await?;
    let relay = rig.worker("relay", &["--relay"]).await?;
    rig.queue_holds(15).await?;
    relay.stop().await?;
    Ok(jobs)
}

#[apply(on_sqs)]
async fn every_job_finishes_when_sqs_drops_what_it_accepted(rig: &Rig) -> Result<()> {
    let dropped = rig.sqs().inject(Fault::Swallow.on(Action::Send).times(1));
    let jobs = rig.enqueue_many(15, [Write]).await?;
    rig.worker("a", &[FIND_LOSSES_SOON]).await?;

    rig.take_effect_once(&jobs).await?;
    assert_eq!(dropped.hits(), 1);
    Ok(())
}

#[apply(on_sqs)]
async fn every_job_runs_once_when_each_message_comes_twice(rig: &Rig) -> Result<()> {
    rig.sqs().inject(Fault::Duplicate.on(Action::Send));
    tokio::try_join!(rig.worker("a", &[]), rig.worker("b", &[]))?;
    let jobs = rig.enqueue_many(15, [Sleep(secs(1)), Write]).await?;

    until("both copies have come", async || {
        Ok(rig.deliveries().len() >= 30)
    })
    .await?;
    rig.queue_holds(0).await?;
    rig.run_once(&jobs).await?;
    rig.take_effect_once(&jobs).await
}
