//! A caller's open transaction holds up only the jobs that it has touched.

use anyhow::Context as _;
use sqlx::{Postgres, Transaction};

use crate::children::{Parent, same, sum};
use crate::support::*;

const SLOTS: usize = 3;
const CHILDREN: i32 = 2 * SLOTS as i32;

/// Cancels a parent whose children fill a worker, in a transaction that it leaves open. The children
/// then end with `finish`, and it checks that other jobs get every slot.
async fn others_run_beside_a_cancel<F>(
    rig: &Rig,
    finish: fn(Task, Context) -> F,
) -> Result<(JobId, Transaction<'static, Postgres>)>
where
    F: Future<Output = Result<i32, JobError>> + Send + 'static,
{
    let (children, children_end) = (Room::new(), Gate::new());
    let child = handler(move |task, ctx| async move {
        let _inside = children.enter();
        children_end.pass().await;
        finish(task, ctx).await
    });
    let (others, others_end) = (Room::new(), Gate::new());
    let other = move |job: Echo, ctx: Context| async move {
        let _inside = others.enter();
        others_end.pass().await;
        echo(job, ctx).await
    };
    rig.fleet(1, |worker| {
        let worker = worker.concurrency(SLOTS);
        worker.handle(sum).handle(child).handle(other)
    })
    .await?;
    let parent = rig.enqueue(Parent(CHILDREN)).await?;
    rig.parks_on(parent, "children parts").await?;
    children.holds(SLOTS).await?;

    let mut tx = rig.pool.begin().await?;
    let cancel = sqlx::query("select worker.cancel_job($1)").bind(parent);
    cancel.execute(&mut *tx).await?;
    children_end.open();
    let ids = rig.enqueue_all((0..SLOTS).map(|n| Echo(n.into()))).await?;
    let filled = others.holds(SLOTS).await;
    filled.context("other jobs did not get the children's slots")?;
    others_end.open();
    for id in ids {
        rig.succeeds(id).await?;
    }
    Ok((parent, tx))
}

#[apply(on_postgres)]
async fn the_children_of_a_parent_that_is_being_cancelled_keep_no_slot(rig: &Rig) -> Result {
    let (parent, tx) = others_run_beside_a_cancel(rig, same).await?;
    tx.commit().await?;
    rig.reaches(parent, JobState::Cancelled).await?;
    rig.pass().await?;
    rig.count_reaches("state not in ('succeeded', 'cancelled')", 0)
        .await
}

#[apply(on_postgres)]
async fn children_that_commit_keep_no_slot_and_lose_nothing_to_a_cancel_that_rolls_back(
    rig: &Rig,
) -> Result {
    let (parent, tx) = others_run_beside_a_cancel(rig, write_effect).await?;
    tx.rollback().await?;
    let total = soon(rig.client.output::<Parent>(parent)).await??;
    assert_eq!(total, (0..CHILDREN).sum::<i32>());
    assert_eq!(rig.effects().await?, numbers(0..CHILDREN));
    Ok(())
}

#[apply(on_postgres)]
async fn a_debounce_key_that_is_held_puts_off_only_its_own_schedule(rig: &Rig) -> Result {
    let edit = |n, key: &str, quiet| task(n).debounce(Debounce::new(key, quiet));
    let jobs = [
        task(0),
        edit(1, "new", Duration::ZERO),
        edit(2, "free", Duration::ZERO),
        edit(3, "queued", Duration::ZERO),
        task(4),
    ];
    for (n, job) in jobs.into_iter().enumerate() {
        let hourly = Schedule::every(HOUR)?;
        rig.client.schedule(&n.to_string(), hourly, job).await?;
    }
    // The transaction makes one key's job, and folds into the other's.
    rig.enqueue(edit(-1, "queued", DAY)).await?;
    let mut tx = rig.pool.begin().await?;
    for key in ["new", "queued"] {
        rig.client.enqueue_in(&mut tx, edit(-2, key, DAY)).await?;
    }

    rig.advance(HOUR).await?;
    rig.workers(1, write_effect).await?;
    rig.count_stays("payload in ('0', '2', '4')", 3).await?;
    rig.succeeded(3).await?;

    // The ticks that had to wait are still owed.
    tx.commit().await?;
    rig.pass().await?;
    rig.succeeded(5).await?;
    assert_eq!(rig.effects().await?, numbers(0..5));
    Ok(())
}
