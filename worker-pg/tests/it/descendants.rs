//! What a cancel or a retry of a workflow does to the jobs below it.

use crate::children::{Parent, same, sum};
use crate::support::*;

#[apply(on_both)]
async fn retrying_a_parent_runs_again_only_the_child_that_failed(rig: &Rig) -> Result {
    let starts = Log::new();
    let child = handler(move |Task(n), _| async move {
        let is_first = !starts.all().contains(&n);
        starts.push(n);
        match n {
            17 if is_first => Err(JobError::permanent("no ink")),
            _ => Ok(n),
        }
    });
    rig.fleet(2, |worker| worker.handle(sum).handle(child))
        .await?;
    let id = rig.enqueue(Parent(240)).await?;
    let failed = rig.fails(id).await?;
    assert!(
        matches!(messages(&failed)[..], [error] if error.ends_with("failed: no ink")),
        "{failed:#?}"
    );

    rig.client.retry(id).await?;
    assert_eq!(soon(rig.client.output::<Parent>(id)).await??, 239 * 120);
    assert_eq!(starts.all()[240..], [17]);
    Ok(())
}

#[apply(on_both)]
async fn one_cancel_ends_every_descendant_and_one_retry_brings_them_back(rig: &Rig) -> Result {
    let gate = Gate::new();
    let tree = |Parent(depth), ctx: Context| async move {
        match depth {
            0 => sum(Parent(4), ctx).await,
            _ => {
                let children = ctx.spawn("branches", [depth - 1; 3].map(Parent)).await?;
                Ok(ctx.try_join::<Parent>(&children).await?.iter().sum())
            }
        }
    };
    let leaf = handler(move |Task(n), _| async move {
        gate.pass().await;
        Ok(n)
    });
    rig.fleet(1, |worker| worker.concurrency(50).handle(tree).handle(leaf))
        .await?;
    let root = rig.enqueue(Parent(2)).await?;
    rig.count_reaches("kind = 'task' and state = 'running'", 36)
        .await?;
    rig.client.cancel(root).await?;
    rig.pass().await?;
    rig.count_reaches("state = 'cancelled'", 49).await?;

    gate.open();
    rig.client.retry(root).await?;
    assert_eq!(soon(rig.client.output::<Parent>(root)).await??, 54);
    assert_eq!(rig.count("true").await?, 49);
    Ok(())
}

#[apply(on_postgres)]
async fn a_descendant_that_is_locked_during_the_cancel_ends_afterwards(rig: &Rig) -> Result {
    let parent = |_: Parent, ctx: Context| async move {
        let children = ctx
            .spawn(
                "parts",
                [1, 2].map(|n| task(n).key(n.to_string()).delay(HOUR)),
            )
            .await?;
        ctx.join::<Task>(&children).await.map(|_| 0)
    };
    rig.fleet(1, |worker| worker.handle(parent)).await?;
    let root = rig.enqueue(Parent(0)).await?;
    rig.parks_on(root, "children parts").await?;
    let mut tx = rig.pool.begin().await?;
    rig.client
        .reschedule_in(&mut tx, JobRef::key::<Task>("1"), SystemTime::now() + HOUR)
        .await?;
    soon(rig.client.delete(root)).await??;
    assert_eq!(rig.count("state = 'cancelled'").await?, 1);
    tx.commit().await?;
    rig.count_reaches("state = 'cancelled'", 2).await
}

#[apply(on_postgres)]
async fn a_retry_just_after_a_cancel_keeps_the_children_that_are_still_stopping(
    rig: &Rig,
) -> Result {
    let gate = Gate::new();
    let child = handler(move |Task(n), _| async move {
        gate.pass().await;
        Ok(n)
    });
    rig.fleet(1, |worker| worker.handle(sum).handle(child))
        .await?;
    let id = rig.enqueue(Parent(4)).await?;
    rig.count_reaches("kind = 'task' and state = 'running'", 4)
        .await?;
    rig.parks_on(id, "children parts").await?;
    rig.client.cancel(id).await?;
    rig.client.retry(id).await?;
    gate.open();
    assert_eq!(soon(rig.client.output::<Parent>(id)).await??, 6);
    Ok(())
}

#[apply(on_postgres)]
async fn a_tree_is_retried_whole_even_together_with_some_of_its_children(rig: &Rig) -> Result {
    let parent = |Parent(count), ctx: Context| async move {
        let large = |n| JobRequest::new(Echo(format!("{n:600}").into())).limit("gate");
        let children = ctx.spawn("parts", (0..count).map(large)).await?;
        Ok::<_, JobError>(ctx.try_join::<Echo>(&children).await?.len() as i32)
    };
    rig.fleet(1, |worker| worker.handle(parent).handle(echo))
        .await?;
    let id = rig.enqueue(Parent(400)).await?;
    rig.parks_on(id, "children parts").await?;
    rig.client.cancel(id).await?;
    rig.count_reaches("state = 'cancelled'", 401).await?;
    rig.is_empty(&["line"]).await?;

    let retry = "select worker.retry_jobs(array(select id from worker.jobs order by id limit 20))";
    rig.execute(retry).await?;
    assert_eq!(rig.count("state = 'cancelled'").await?, 0);
    rig.client
        .set_limit("gate", Limit::new().at_once(10))
        .await?;
    assert_eq!(soon(rig.client.output::<Parent>(id)).await??, 400);
    Ok(())
}

#[apply(on_postgres)]
async fn a_retry_does_not_run_a_child_that_was_refused_its_key(rig: &Rig) -> Result {
    let parent = |_: Parent, ctx: Context| async move {
        let child = ctx.spawn("one", [task(2).key("taken")]).await?;
        ctx.try_join::<Task>(&child).await.map(|_| 0)
    };
    rig.fleet(1, |worker| worker.handle(parent).handle(write_effect))
        .await?;
    rig.succeeds(rig.enqueue(task(1).key("taken")).await?)
        .await?;
    let id = rig.enqueue(Parent(0)).await?;
    rig.fails(id).await?;
    rig.client.retry(id).await?;
    rig.fails(id).await?;
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}

/// A root that calls a child, which calls a leaf. Both have parked, and no worker runs.
async fn line_of_three(rig: &Rig) -> Result<[JobId; 3]> {
    let root = rig.enqueue(Parent(1)).await?;
    let worker = rig.fleet(1, |worker| worker.handle(call_next)).await?;
    rig.count_reaches("waiting_on = 'children next'", 2).await?;
    worker.stop().await?;
    let child = rig
        .records("kind = 'parent' and parent is not null")
        .await?[0]
        .status
        .id;
    Ok([
        root,
        child,
        rig.records("kind = 'task'").await?[0].status.id,
    ])
}

async fn call_next(Parent(depth): Parent, ctx: Context) -> Result<i32, JobError> {
    if depth > 0 {
        return ctx.call("next", Parent(depth - 1)).await;
    }
    let leaf = ctx.spawn("next", [task(7).limit("gate")]).await?;
    Ok(ctx.try_join::<Task>(&leaf).await?[0])
}

async fn resume(rig: &Rig) -> Result {
    rig.client
        .set_limit("gate", Limit::new().at_once(1))
        .await?;
    rig.fleet(1, |worker| worker.handle(call_next).handle(same))
        .await
        .map(drop)
}

async fn cancel_and_retry(rig: &Rig, root: JobId) -> Result {
    rig.client.cancel(root).await?;
    Ok(rig.client.retry(root).await?)
}

#[apply(on_postgres)]
async fn a_parent_does_not_wait_for_a_child_whose_retry_was_cancelled(rig: &Rig) -> Result {
    let [root, child, _] = line_of_three(rig).await?;
    cancel_and_retry(rig, root).await?;
    rig.client.cancel(root).await?;
    rig.client.delete(child).await?;
    rig.client.retry(root).await?;
    resume(rig).await?;
    rig.fails(root).await.map(drop)
}

#[apply(on_postgres)]
async fn a_parent_does_not_wait_for_a_child_that_was_deleted_after_its_retry(rig: &Rig) -> Result {
    let [root, _, leaf] = line_of_three(rig).await?;
    cancel_and_retry(rig, root).await?;
    rig.client.delete(leaf).await?;
    resume(rig).await?;
    rig.fails(root).await.map(drop)
}

#[apply(on_postgres)]
async fn a_retry_reaches_past_a_child_that_the_cancel_found_locked(rig: &Rig) -> Result {
    let [root, child, leaf] = line_of_three(rig).await?;
    let mut tx = rig.pool.begin().await?;
    let lock = sqlx::query("select from worker.line where job = $1 for share");
    lock.bind(child).execute(&mut *tx).await?;
    rig.client.cancel(root).await?;
    tx.rollback().await?;
    rig.reaches(leaf, JobState::Cancelled).await?;

    rig.client.retry(root).await?;
    resume(rig).await?;
    assert_eq!(soon(rig.client.output::<Parent>(root)).await??, 7);
    Ok(())
}

#[apply(on_postgres)]
async fn a_parent_that_a_cancel_finds_busy_does_not_act_on_its_childrens_cancellation(
    rig: &Rig,
) -> Result {
    let (room, gate, spawned, told) = (Room::new(), Gate::new(), Log::new(), Log::new());
    let tree = move |Parent(depth), ctx: Context| async move {
        if depth > 0 {
            return ctx.call("branch", Parent(0)).await;
        }
        let _inside = room.enter();
        let leaf = ctx.spawn("leaf", [task(1).delay(HOUR)]).await?;
        spawned.push(ctx.id());
        gate.pass().await;
        Ok(told.push(ctx.try_join::<Task>(&leaf).await.is_ok()) as i32)
    };
    rig.fleet(1, |worker| worker.handle(tree)).await?;
    let root = rig.enqueue(Parent(1)).await?;
    let branch = spawned.has(1).await?[0];
    rig.parks_on(root, "children branch").await?;

    // As it is for a moment whenever it records a step.
    let mut busy = rig.pool.begin().await?;
    let lock = sqlx::query("select from worker.run where job = $1 for share").bind(branch);
    lock.execute(&mut *busy).await?;
    rig.client.cancel(root).await?;
    gate.open();
    room.holds(0).await?;
    busy.rollback().await?;
    rig.count_reaches("state = 'cancelled'", 3).await?;
    assert_eq!(told.all(), [true; 0]);
    Ok(())
}
