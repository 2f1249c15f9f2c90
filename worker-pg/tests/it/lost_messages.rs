//! What the search for lost messages finds, and what it leaves.

use crate::support::*;

#[apply(on_sqs)]
async fn a_loss_is_found_although_the_broker_is_never_empty(rig: &Rig) -> Result {
    let sqs = rig.sqs();
    let relay = rig.relay().await?;
    let lost = rig.enqueue(Task(0)).await?;
    sqs.holds(1).await?;
    relay.stop().await?;
    let purge = sqs.api.purge_queue().queue_url(sqs.queue.url());
    purge.send().await?;
    // It stands for whichever message of the traffic SQS holds at the moment of a count.
    let standing = sqs.api.send_message().queue_url(sqs.queue.url());
    standing.message_body("x").delay_seconds(900).send().await?;

    let worker = rig.worker_on(sqs.broker().count_lag(secs(5))).await?;
    rig.start(worker.handle(write_effect)).await?;
    let with_traffic = async || {
        let traffic = rig.enqueue_all((1..=10).map(Task)).await?;
        rig.succeeds(traffic[9]).await?;
        rig.status(lost).await
    };
    eventually(with_traffic, |job| job.state == JobState::Succeeded).await?;
    Ok(())
}

#[apply(on_sqs)]
async fn what_was_sent_since_the_broker_was_counted_is_not_lost(rig: &Rig) -> Result {
    let turn = sqlx::query_scalar("select worker.audit_turn('default', 0)");
    let turn: i64 = turn.fetch_one(&rig.pool).await?;
    let relay = rig.relay().await?;
    rig.enqueue(Task(0)).await?;
    rig.messages_wait(1).await?;
    relay.stop().await?;

    // The broker held nothing at that turn, and its count has been long on the way.
    let resend = sqlx::query_scalar("select worker.resend_lost('default', $1, 0, 0, 0, null)");
    let resent: i64 = resend.bind(turn).fetch_one(&rig.pool).await?;
    assert_eq!(resent, 0);
    Ok(())
}
