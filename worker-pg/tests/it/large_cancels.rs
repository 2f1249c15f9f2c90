//! A cancel is in force when it returns, however many jobs it has to reach.

use crate::children::Parent;
use crate::support::*;

/// Too many for one call to end them all.
const CHILDREN: i32 = 21_000;
const GRANDCHILDREN: i32 = 1_000;

/// Spawns its tasks into a queue of their own. The root has one more child, which does the same.
async fn branch(Parent(count): Parent, ctx: Context) -> Result<i32, JobError> {
    let parts = (0..count).map(|n| task(n).queue("parts"));
    ctx.spawn("parts", parts).await?;
    if count == CHILDREN {
        ctx.spawn("branch", [Parent(GRANDCHILDREN)]).await?;
    }
    ctx.signal("never").await
}

#[apply(on_postgres)]
async fn no_descendant_of_a_very_large_parent_begins_once_its_cancel_has_returned(
    rig: &Rig,
) -> Result {
    rig.fleet(1, |worker| worker.handle(branch)).await?;
    let root = rig.enqueue(Parent(CHILDREN)).await?;
    rig.parks_on(root, "signal never").await?;
    rig.count_reaches("kind = 'parent' and waiting_on = 'signal never'", 2)
        .await?;
    rig.client.cancel(root).await?;

    // The tasks had no worker until now, so any start is one after the cancel.
    let starts = Log::new();
    let run = handler(move |Task(n), _| async move { Ok(starts.push(n) as i32) });
    let worker = Worker::new(rig.another_ledger().await?).queue("parts", Source::postgres());
    rig.start(worker.lease(LEASE).concurrency(100).handle(run))
        .await?;
    rig.pass().await?;
    rig.count_reaches("finished_at is null", 0).await?;
    assert_eq!(starts.all().len(), 0, "descendants began after the cancel");
    let all = i64::from(CHILDREN + GRANDCHILDREN) + 2;
    assert_eq!(rig.count("state = 'cancelled'").await?, all);
    Ok(())
}
