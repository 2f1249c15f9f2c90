//! Resuming from saved progress.

use crate::support::*;

/// Does steps 0 to 39, and saves each. The worker that starts it gets no further than step 29.
async fn forty_steps(ctx: Context, done: Log<u32>) -> Result<i32, JobError> {
    let first = ctx.last_checkpoint()?.unwrap_or(0);
    for step in first..40 {
        if first == 0 && step == 30 {
            hang::<()>().await;
        }
        ctx.checkpoint(&(step + 1)).await?;
        done.push(step);
    }
    Ok(0)
}

#[apply(on_both)]
async fn a_job_interrupted_by_a_scale_in_does_only_what_was_left(rig: &Rig) -> Result {
    let done = Log::new();
    let leaving = rig.workers(1, move |_, ctx| forty_steps(ctx, done)).await?;
    let id = rig.enqueue(task(1).retry_policy(attempts(1))).await?;
    done.has(30).await?;
    rig.workers(1, move |_, ctx| forty_steps(ctx, done)).await?;

    leaving.stop().await?;
    rig.succeeds(id).await?;
    assert_eq!(done.all(), Vec::from_iter(0..40));
    Ok(())
}

#[apply(on_both_and_lossy)]
async fn a_job_resumes_from_its_checkpoint_after_a_crash(rig: &Rig) -> Result {
    let done = Log::new();
    let steps = handler(move |_, ctx| forty_steps(ctx, done));
    let doomed = rig.doomed(|worker| worker.handle(steps)).await?;
    let id = rig.enqueue(Task(1)).await?;
    done.has(30).await?;
    rig.crash(doomed).await?;

    rig.workers(2, steps).await?;
    assert_eq!(rig.succeeds(id).await?.attempt, 2);
    assert_eq!(done.all(), Vec::from_iter(0..40));
    Ok(())
}

#[apply(on_both)]
async fn a_checkpoint_that_would_outlive_the_writes_before_it_is_refused(rig: &Rig) -> Result {
    rig.workers(2, |Task(n), ctx| async move {
        let import = async || {
            write_effect(Task(n), ctx.clone()).await?;
            ctx.checkpoint(&7).await.ok();
            Ok(n)
        };
        match n {
            0 => import().await,
            _ => ctx.step("import", import).await,
        }
    })
    .await?;
    for id in rig.enqueue_all([Task(0), Task(1)]).await? {
        let job = rig.fails(id).await?;
        assert!(
            matches!(messages(&job)[..], [error] if error.starts_with("invalid checkpoint: `ctx.tx()` is open")),
            "{job:#?}"
        );
        assert_eq!(rig.record(id).await?.checkpoint, None);
    }
    assert!(rig.effects().await?.is_empty());
    Ok(())
}

#[apply(on_both)]
async fn a_handler_that_sees_shutdown_can_save_and_move_at_once(rig: &Rig) -> Result {
    let mover = handler(|_, ctx| async move {
        if let Some(saved) = ctx.last_checkpoint()? {
            return Ok(saved);
        }
        ctx.shutting_down().await;
        ctx.checkpoint(&7).await?;
        Err(JobError::snooze(Duration::ZERO))
    });
    let leaving = rig
        .fleet(1, |worker| worker.shutdown_grace(HOUR).handle(mover))
        .await?;
    let id = rig.enqueue(task(1).retry_policy(attempts(1))).await?;
    rig.reaches(id, JobState::Running).await?;
    rig.workers(1, mover).await?;

    leaving.stop().await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 7);
    Ok(())
}
