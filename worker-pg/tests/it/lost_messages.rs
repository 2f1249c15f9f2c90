//! What the search for lost messages finds, and what it leaves.

use worker_core::broker::{Broker, Content};

use crate::support::*;

#[apply(on_orderly)]
async fn a_loss_is_found_although_the_broker_is_never_empty(rig: &Rig) -> Result {
    let broker = rig.memory().clone().count_lag(secs(30));
    let relay = rig.relay().await?;
    let lost = rig.enqueue(Task(0)).await?;
    rig.messages_wait(1).await?;
    relay.stop().await?;
    broker.purge();
    // It stands for whichever message of the traffic the broker holds at the moment of a count.
    broker.put("x", Content::Nothing);
    let standing = broker.receive(1, HOUR * 12).await;
    assert!(standing.is_ok_and(|received| received.len() == 1));
    let worker = rig.worker_on(broker).await?;
    rig.start(worker.handle(write_effect)).await?;
    let with_traffic = async || {
        let traffic = rig.enqueue_all((1..=10).map(Task)).await?;
        rig.succeeds(traffic[9]).await?;
        rig.advance(secs(11)).await?;
        rig.status(lost).await
    };
    eventually(with_traffic, |job| job.state == JobState::Succeeded).await?;
    Ok(())
}

#[apply(on_orderly)]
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
