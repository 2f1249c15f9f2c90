//! Transactions that are stricter than READ COMMITTED, and cannot see what has happened since they began.

use sqlx::{Postgres, Transaction};

use crate::children::Parent;
use crate::support::*;

async fn old_snapshot(rig: &Rig) -> Result<Transaction<'static, Postgres>> {
    let begin = "begin isolation level repeatable read; select from effect";
    Ok(rig.pool.begin_with(begin).await?)
}

async fn cancel(tx: &mut Transaction<'_, Postgres>, id: JobId) -> sqlx::Result<()> {
    let cancel = sqlx::query("select worker.cancel_job($1)").bind(id);
    cancel.execute(&mut **tx).await.map(drop)
}

#[apply(on_postgres)]
async fn a_job_is_not_ended_by_one_that_cannot_see_a_new_waiter(rig: &Rig) -> Result {
    let first = task(1).group(Group::new("g", 1)).delay(HOUR);
    let first = rig.enqueue(first).await?;
    let mut tx = old_snapshot(rig).await?;
    rig.enqueue(task(2).after([first])).await?;
    rig.execute("select worker.advance('default', null, null)")
        .await?;
    let error = cancel(&mut tx, first).await.unwrap_err();
    assert!(error.to_string().contains("could not serialize"), "{error}");
    Ok(())
}

#[apply(on_postgres)]
async fn a_cancel_reaches_the_children_that_it_could_not_see(rig: &Rig) -> Result {
    let (spawn, started) = (Gate::new(), Log::new());
    let parent = move |_: Parent, ctx: Context| async move {
        started.push(());
        spawn.pass().await;
        ctx.spawn("parts", [task(1).delay(HOUR)]).await?;
        hang().await
    };
    rig.fleet(1, |worker| worker.handle(parent)).await?;
    let id = rig.enqueue(Parent(1)).await?;
    started.has(1).await?;
    let mut tx = old_snapshot(rig).await?;
    spawn.open();
    rig.count_reaches("kind = 'task'", 1).await?;
    cancel(&mut tx, id).await?;
    tx.commit().await?;
    rig.count_reaches("kind = 'task' and state = 'cancelled'", 1)
        .await
}
