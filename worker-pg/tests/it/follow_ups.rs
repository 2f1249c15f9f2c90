//! Jobs that come of another's success or failure.

use crate::support::*;

#[apply(on_both_and_lossy)]
async fn a_follow_up_exists_if_and_only_if_its_job_succeeds(rig: &Rig) -> Result {
    rig.workers(2, |Task(n), ctx| async move {
        if ctx.parent().is_some() {
            return write_effect(Task(n), ctx).await;
        }
        ctx.follow_up(Task(n * 10 + ctx.attempt() as i32))?;
        match (n, ctx.attempt()) {
            (_, 1) | (3, _) => Err("not this time".into()),
            (1, _) => write_effect(Task(n), ctx).await,
            _ => Ok(n),
        }
    })
    .await?;
    let ids = rig.enqueue_all([1, 2, 3].map(Task)).await?;

    rig.fails(ids[2]).await?;
    rig.succeeded(4).await?;
    assert_eq!(rig.effects().await?, [1, 12, 22]);
    let jobs = rig.records("true").await?;
    let mut parents = Vec::from_iter(jobs.iter().filter_map(|job| job.status.parent));
    parents.sort();
    assert_eq!(parents, ids[..2]);
    Ok(())
}

#[apply(on_both)]
async fn a_follow_ups_key_is_honoured_and_a_conflict_is_kept_as_failed(rig: &Rig) -> Result {
    rig.enqueue_all([
        task(1).key("same").delay(HOUR),
        task(2).key("other").delay(HOUR),
    ])
    .await?;
    rig.workers(2, |Task(n), ctx| async move {
        ctx.follow_up(task(1).key("same"))?;
        ctx.follow_up(task(3).key("other"))?;
        Ok(n)
    })
    .await?;
    rig.succeeds(rig.enqueue(Task(0)).await?).await?;

    let failed = rig.records("state = 'failed'").await?;
    assert_eq!((rig.count("true").await?, failed.len()), (4, 1));
    assert_eq!(failed[0].job::<Task>()?, Task(3));
    assert!(
        messages(&failed[0].status)[0].contains("other"),
        "{failed:?}"
    );
    Ok(())
}

#[apply(on_both)]
async fn the_on_failure_job_runs_once_after_the_last_attempt_only(rig: &Rig) -> Result {
    let told = Log::new();
    rig.workers(2, move |Task(n), ctx| async move {
        match (n, ctx.attempt()) {
            (0, _) => _ = told.push(ctx.parent()),
            (1, _) | (2, 1) => return Err("no".into()),
            _ => {}
        }
        Ok(n)
    })
    .await?;
    let ids = rig
        .enqueue_all([1, 2].map(|n| task(n).on_failure(Task(0))))
        .await?;

    rig.fails(ids[0]).await?;
    rig.succeeded(2).await?;
    assert_eq!(
        (told.all(), rig.count("true").await?),
        (vec![Some(ids[0])], 3)
    );
    Ok(())
}

#[apply(on_both)]
async fn the_on_failure_job_runs_after_a_crash_too(rig: &Rig) -> Result {
    let doomed = rig
        .doomed(|worker| worker.handle(handler(|_, _| hang())))
        .await?;
    let id = rig
        .enqueue(task(1).retry_policy(attempts(1)).on_failure(Task(2)))
        .await?;
    rig.reaches(id, JobState::Running).await?;
    rig.crash(doomed).await?;

    rig.workers(2, write_effect).await?;
    assert!(messages(&rig.fails(id).await?)[0].contains("lease"));
    rig.succeeded(1).await?;
    assert_eq!(rig.effects().await?, [2]);
    Ok(())
}
