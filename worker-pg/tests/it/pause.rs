//! Pausing a queue for the whole fleet.

use std::num::NonZeroU32;

use aws_sdk_sqs::types::MessageSystemAttributeName::ApproximateReceiveCount;

use crate::support::*;

#[apply(on_both_orderly)]
async fn a_paused_queue_finishes_what_runs_and_asks_for_no_more_workers(rig: &Rig) -> Result {
    let gate = Gate::new();
    let worker = rig.workers(3, move |job, ctx| async move {
        gate.pass().await;
        write_effect(job, ctx).await
    });
    let worker = worker.await?;
    let running = rig.enqueue(Task(0)).await?;
    rig.reaches(running, JobState::Running).await?;

    rig.client.pause("default").await?;
    // A claim that began before the pause could still see new jobs.
    rig.count_stays("state = 'running'", 1).await?;
    rig.enqueue_all((1..20).map(Task)).await?;
    let desired = |backlog: Backlog| backlog.desired_workers(NonZeroU32::MIN, secs(1));
    let backlog = worker
        .backlog_where(|backlog| backlog.paused && backlog.waiting == 19)
        .await?;
    assert_eq!((backlog.total(), desired(backlog)), (1, 1));
    gate.open();
    rig.succeeds(running).await?;
    rig.count_stays("state = 'queued'", 19).await?;
    assert_eq!(rig.effects().await?, [0]);
    assert_eq!(
        desired(worker.backlog_where(|backlog| backlog.total() == 0).await?),
        0
    );

    rig.client.resume("default").await?;
    rig.succeeded(20).await?;
    assert_eq!(rig.count("attempt = 1").await?, 20);
    Ok(())
}

#[apply(on_both_orderly)]
async fn a_pause_holds_for_workers_that_start_later_and_for_that_queue_alone(rig: &Rig) -> Result {
    rig.relay().await?;
    let held = rig.enqueue(Task(1)).await?;
    rig.messages_wait(1).await?;
    rig.client.pause("default").await?;
    rig.fleet(2, |worker| {
        worker
            .queue("other", Source::postgres())
            .handle(write_effect)
    })
    .await?;

    rig.succeeds(rig.enqueue(task(2).queue("other")).await?)
        .await?;
    rig.do_not_start(&[held]).await?;
    rig.client.resume("default").await?;
    rig.succeeds(held).await.map(drop)
}

#[apply(on_sqs)]
async fn messages_gather_no_receives_while_their_queue_is_paused(rig: &Rig) -> Result {
    let sqs = rig.sqs();
    rig.client.pause("default").await?;
    rig.workers(2, write_effect).await?;
    sqs.send(envelope(1)).await?;
    rig.count_stays("true", 0).await?;
    rig.messages_wait(1).await?;

    let receive = sqs.api.receive_message().queue_url(sqs.queue.url());
    let received = receive
        .message_system_attribute_names(ApproximateReceiveCount)
        .send()
        .await?;
    assert_eq!(
        received.messages()[0].attributes().unwrap()[&ApproximateReceiveCount],
        "1"
    );
    Ok(())
}
