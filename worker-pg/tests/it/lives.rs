//! Workflows that last: `continue_as`, patches, and the keys of steps.

use std::collections::HashSet;

use crate::children::{Parent, same};
use crate::races::{effect, replays};
use crate::support::*;

#[apply(on_both)]
async fn a_workflow_continues_under_its_id_and_key_with_its_unread_signals(rig: &Rig) -> Result {
    let keys = Log::new();
    let bill = handler(move |Task(first), ctx| async move {
        for month in first..first + 3 {
            let (name, key) = (
                format!("bill {}", month - first),
                ctx.step_key(format!("bill {}", month - first)),
            );
            ctx.step(name, || {
                (keys.push(key), write_effect(Task(month), ctx.clone())).1
            })
            .await?;
        }
        replays(&ctx, 1).await?;
        ctx.follow_up(Echo(first.into()))?;
        match first {
            6 => ctx.signal("end").await,
            _ => ctx.continue_as(Task(first + 3)).await,
        }
    });
    let id = rig.enqueue(task(0).key("k")).await?;
    rig.client.signal(id, "end", &77).await?;
    rig.fleet(2, |worker| worker.handle(bill).handle(echo))
        .await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 77);
    assert_eq!(rig.effects().await?, numbers(0..9));
    assert_eq!(HashSet::<_>::from_iter(keys.all()).len(), 9);
    assert_eq!(
        (
            rig.client.steps(id).await?.len(),
            rig.count("kind = 'echo'").await?
        ),
        (5, 3)
    );
    assert_eq!(rig.client.enqueue(task(0).key("k")).await?.id, id);
    Ok(())
}

#[apply(on_postgres)]
async fn a_follow_up_under_a_workflows_own_key_is_refused_by_name(rig: &Rig) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        replays(&ctx, 1).await?;
        ctx.follow_up(task(n + 1).key("k")).ok();
        Ok(n)
    })
    .await?;
    let job = rig.fails(rig.enqueue(task(0).key("k")).await?).await?;
    assert!(
        matches!(messages(&job)[..], [error] if error.contains("use `ctx.continue_as`")),
        "{job:#?}"
    );
    assert_eq!(rig.count("true").await?, 1);
    Ok(())
}

#[apply(on_postgres)]
async fn a_child_of_an_earlier_life_is_cancelled_with_the_workflow(rig: &Rig) -> Result {
    let run = |Parent(life), ctx: Context| async move {
        ctx.spawn("child", [task(life).delay(HOUR)]).await?;
        match life {
            2 => ctx.signal("never").await,
            _ => ctx.continue_as(Parent(life + 1)).await,
        }
    };
    rig.fleet(1, |worker| worker.handle(run).handle(same))
        .await?;
    let id = rig.enqueue(Parent(0)).await?;
    rig.parks_on(id, "signal never").await?;
    rig.client.cancel(id).await?;
    assert_eq!(rig.count("state = 'cancelled'").await?, 4);
    Ok(())
}

#[apply(on_postgres)]
async fn a_job_cannot_continue_as_another_kind(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move { ctx.continue_as(Parent(1)).await })
        .await?;
    let job = rig.fails(rig.enqueue(Task(0)).await?).await?;
    assert!(
        messages(&job)[0].contains(r#"cannot become a "parent""#),
        "{job:#?}"
    );
    Ok(())
}

#[apply(on_both)]
async fn a_patch_is_false_only_for_a_job_that_had_passed_it(rig: &Rig) -> Result {
    async fn flow(ctx: Context, n: i32, has_patch: bool) -> Result<i32, JobError> {
        ctx.signal::<()>("a").await?;
        let is_new = has_patch && ctx.patched("tax").await?;
        if is_new {
            effect(&ctx, n).await?;
        }
        ctx.signal::<()>("b").await?;
        replays(&ctx, 1).await?;
        assert_eq!(has_patch && ctx.patched("tax").await?, is_new);
        Ok(n)
    }
    let old = rig.workers(1, |Task(n), ctx| flow(ctx, n, false)).await?;
    let mut ids = rig.enqueue_all([Task(1), Task(2)]).await?;
    rig.client.signal(ids[0], "a", &()).await?;
    rig.parks_on(ids[0], "signal b").await?;
    rig.parks_on(ids[1], "signal a").await?;
    old.stop().await?;

    rig.workers(1, |Task(n), ctx| flow(ctx, n, true)).await?;
    ids.push(rig.enqueue(Task(3)).await?);
    for id in ids {
        rig.client.signal(id, "a", &()).await?;
        rig.client.signal(id, "b", &()).await?;
    }
    rig.succeeded(3).await?;
    assert_eq!(rig.effects().await?, [2, 3]);
    Ok(())
}
