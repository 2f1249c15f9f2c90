//! SQS FIFO queues.

use crate::support::*;

#[apply(on_fifo)]
async fn a_message_group_keeps_its_order_through_a_failure_while_others_go_on(rig: &Rig) -> Result {
    for n in 0..15 {
        rig.sqs().send_in_line("stalled", envelope(n)).await?;
        rig.sqs().send_in_line("healthy", envelope(100 + n)).await?;
    }
    let (done, mended) = (Log::new(), Gate::new());
    rig.workers(3, move |Task(n), ctx| async move {
        if n == 1 && ctx.attempt() == 1 {
            return Err("once".into());
        }
        if n == 1 {
            mended.pass().await;
        }
        Ok(done.push(n) as i32)
    })
    .await?;

    let of = |group: i32| Vec::from_iter(done.all().into_iter().filter(|n| n / 100 == group));
    done.has(16).await?;
    assert_eq!((of(0), of(1)), (vec![0], numbers(100..115)));
    mended.open();
    rig.succeeded(30).await?;
    assert_eq!(of(0), numbers(0..15));
    rig.no_message_is_left().await
}

#[apply(on_fifo)]
async fn an_unreadable_message_does_not_block_its_group(rig: &Rig) -> Result {
    rig.sqs().send_in_line("line", "not JSON").await?;
    rig.sqs().send_in_line("line", envelope(1)).await?;
    rig.workers(2, write_effect).await?;
    rig.succeeded(1).await?;
    rig.count_reaches("state = 'failed'", 1).await
}

#[apply(on_fifo)]
async fn a_clients_jobs_run_side_by_side_and_their_retries_are_not_deduplicated(
    rig: &Rig,
) -> Result {
    let (room, gate) = (Room::new(), Gate::new());
    rig.workers(2, move |job, ctx| async move {
        let _inside = room.enter();
        gate.pass().await;
        if ctx.attempt() < 3 {
            Err("again".into())
        } else {
            write_effect(job, ctx).await
        }
    })
    .await?;
    rig.enqueue_all((0..5).map(Task)).await?;

    room.holds(5).await?;
    gate.open();
    rig.succeeded(5).await?;
    assert_eq!(rig.effects().await?, numbers(0..5));
    Ok(())
}
