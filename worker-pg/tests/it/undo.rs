//! Undos run once their workflow has failed or been cancelled, and all below it has stopped.

use crate::races::effect;
use crate::support::*;

/// Logs its number as it begins, and the negative as it ends.
#[derive(Clone, Serialize, Deserialize)]
struct Undo(i32);

impl Job for Undo {
    const KIND: &'static str = "undo";
    type Output = ();
}

#[derive(Serialize, Deserialize)]
struct Charge;

impl Job for Charge {
    const KIND: &'static str = "charge";
    type Output = ();
}

fn undoing(log: Log<i32>) -> impl Handler<Undo> + Clone {
    move |Undo(n), _: Context| async move {
        log.push(n);
        dawdle(30).await;
        log.push(-n);
        match n {
            2 => Err(JobError::permanent("it cannot be undone")),
            _ => Ok(()),
        }
    }
}

fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    assert!(
        matches!(&result, Err(error @ Error::WrongState { .. }) if error.to_string().contains(words)),
        "{result:?}"
    );
}

#[apply(on_both_and_lossy)]
async fn after_a_failure_they_run_newest_first_and_one_at_a_time(rig: &Rig) -> Result {
    let log = Log::new();
    let run = handler(|Task(fails), ctx| async move {
        for n in 1..=3 {
            ctx.undo(format!("undo {n}"), Undo(n)).await?;
            ctx.sleep(format!("nap {n}"), millis(10)).await?;
        }
        match fails {
            0 => Ok(0),
            _ => Err(JobError::permanent("no")),
        }
    });
    rig.fleet(2, |worker| worker.handle(run).handle(undoing(log)))
        .await?;
    rig.succeeds(rig.enqueue(Task(0)).await?).await?;
    let id = rig.enqueue(Task(1)).await?;
    let ended = rig.count_reaches("kind = 'undo' and finished_at is not null", 3);
    rig.hurry(secs(1), ended).await?;
    assert_eq!(log.all(), [3, -3, 2, -2, 1, -1]);
    assert_refused(rig.client.retry(id).await, "has been undone");
    assert_refused(rig.client.retry_from(id, "undo 1").await, "has been undone");
    Ok(())
}

#[apply(on_both)]
async fn after_a_cancel_they_wait_for_a_child_that_is_charging_and_for_its_own(
    rig: &Rig,
) -> Result {
    let (log, gate) = (Log::new(), Gate::new());
    let run = handler(|_, ctx| async move {
        ctx.undo("release", Undo(1)).await?;
        ctx.call("charge", Charge).await.map(|()| 0)
    });
    let charge = move |_: Charge, ctx: Context| async move {
        ctx.undo("refund", Undo(5)).await?;
        ctx.step("charge", || async {
            log.push(100);
            let reserve = ctx.blocking(move |_| {
                gate.block();
                log.push(-100);
            });
            Ok(reserve.await?)
        })
        .await
    };
    rig.fleet(1, |worker| {
        worker.handle(run).handle(charge).handle(undoing(log))
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    log.has(1).await?;
    rig.parks_on(id, "children charge").await?;
    assert_refused(rig.client.delete(id).await, "undos still to run");
    rig.client.cancel(id).await?;
    rig.count_stays("kind = 'undo' and waiting_on = 'jobs'", 1)
        .await?;
    assert_refused(rig.client.delete(id).await, "undos still to run");

    gate.open();
    rig.count_reaches("kind = 'undo' and state = 'succeeded'", 2)
        .await?;
    assert_eq!(log.all(), [100, -100, 5, -5, 1, -1]);
    Ok(rig.client.delete(id).await?)
}

#[apply(on_postgres)]
async fn a_cancel_during_a_step_undoes_it_by_its_key(rig: &Rig) -> Result {
    let keys = Log::new();
    let run = handler(move |_, ctx| async move {
        ctx.undo("release", Echo(ctx.step_key("reserve").into()))
            .await?;
        ctx.step("reserve", || async {
            keys.push(ctx.stable_key());
            hang().await
        })
        .await
    });
    rig.fleet(1, |worker| worker.handle(run).handle(echo))
        .await?;
    let id = rig.enqueue(Task(0)).await?;
    keys.has(1).await?;
    rig.client.cancel(id).await?;
    rig.pass().await?;
    rig.count_reaches("kind = 'echo' and state = 'succeeded'", 1)
        .await?;
    assert_eq!(
        rig.records("kind = 'echo'").await?[0].job::<Echo>()?.0,
        keys.all()[0]
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_workflow_that_a_later_job_has_cleaned_up_is_retried_only_from_a_step(
    rig: &Rig,
) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        effect(&ctx, n).await?;
        if n > 0 {
            ctx.signal::<()>("ship").await?;
        }
        Ok(n)
    })
    .await?;
    let id = rig.enqueue(Task(1)).await?;
    let clean_up = rig.enqueue(task(-1).after([id]).however_they_end()).await?;
    rig.parks_on(id, "signal ship").await?;
    rig.client.cancel(id).await?;
    rig.succeeds(clean_up).await?;
    assert_refused(rig.client.retry(id).await, "may have cleaned up");

    assert_eq!(
        rig.client.retry_from(id, "write 1").await?,
        ["write 1", "ship"]
    );
    rig.client.signal(id, "ship", &()).await?;
    rig.succeeds(id).await?;
    assert_eq!(rig.effects().await?, [-1, 1, 1]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_child_is_not_retried_once_its_parent_has_been_undone(rig: &Rig) -> Result {
    let run = handler(|_, ctx| async move {
        ctx.undo("refund", Undo(2)).await?;
        ctx.call("charge", Charge).await.map(|()| 0)
    });
    let charge = |_: Charge, _: Context| async { Err(JobError::permanent("no")) };
    rig.fleet(1, |worker| {
        worker
            .handle(run)
            .handle(charge)
            .handle(undoing(Log::new()))
    })
    .await?;
    rig.enqueue(Task(0)).await?;
    rig.count_reaches("state = 'failed'", 3).await?;
    let id_of = async |kind| anyhow::Ok(rig.records(kind).await?[0].status.id);
    assert_refused(
        rig.client.retry(id_of("kind = 'charge'").await?).await,
        "has been undone",
    );
    Ok(rig.client.retry(id_of("kind = 'undo'").await?).await?)
}

#[apply(on_postgres)]
async fn cancelling_an_undo_does_not_let_the_next_start_early(rig: &Rig) -> Result {
    let gate = Gate::new();
    let run = handler(|_, ctx| async move {
        for n in 1..=3 {
            ctx.undo(n.to_string(), Undo(n)).await?;
        }
        Err(JobError::permanent("no"))
    });
    let undo = move |_: Undo, _: Context| async move {
        gate.pass().await;
        Ok(())
    };
    rig.fleet(1, |worker| worker.handle(run).handle(undo))
        .await?;
    rig.enqueue(Task(0)).await?;
    rig.count_reaches("kind = 'undo' and state = 'running'", 1)
        .await?;
    let id_of = async |payload| anyhow::Ok(rig.records(payload).await?[0].status.id);
    rig.client.cancel(id_of("payload = '2'").await?).await?;
    let last = id_of("payload = '1'").await?;
    rig.do_not_start(&[last]).await?;
    gate.open();
    rig.succeeds(last).await.map(drop)
}
