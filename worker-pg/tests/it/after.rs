//! Jobs that are enqueued to run after others.

use futures_util::future::try_join_all;

use crate::support::*;

async fn fail_below_zero(Task(n): Task, ctx: Context) -> Result<i32, JobError> {
    match n {
        ..0 => Err(JobError::permanent("no ink")),
        _ => write_effect(Task(n), ctx).await,
    }
}

#[apply(on_both)]
async fn a_job_starts_only_when_all_that_it_follows_have_succeeded(rig: &Rig) -> Result {
    rig.workers(2, write_effect).await?;
    let done = rig.enqueue(Task(1)).await?;
    rig.succeeds(done).await?;
    let later = rig.enqueue(task(2).delay(HOUR)).await?;
    let last = rig
        .enqueue(
            task(3)
                .after([done, later, later])
                .group(Group::new("g", 1)),
        )
        .await?;
    assert_eq!(
        rig.parks_on(last, "jobs").await?.after,
        [done, later, later]
    );

    // It joins its group only when it is free to run.
    rig.succeeds(rig.enqueue(task(4).group(Group::new("g", 1))).await?)
        .await?;
    rig.do_not_start(&[last]).await?;
    assert_eq!(rig.effects().await?, [1, 4]);
    rig.client.reschedule(later, SystemTime::now()).await?;
    rig.succeeds(last).await?;
    rig.is_empty(&["edge where state <> 'succeeded'", "line"])
        .await
}

#[apply(on_both_and_lossy)]
async fn a_failure_cancels_the_chain_with_its_cause_unless_told_otherwise(rig: &Rig) -> Result {
    let failing = rig.enqueue(Task(-1)).await?;
    let second = rig.enqueue(task(2).after([failing])).await?;
    let third = rig.enqueue(task(3).after([second])).await?;
    let anyway = rig
        .enqueue(task(4).after([failing, third]).however_they_end())
        .await?;
    rig.workers(2, fail_below_zero).await?;
    rig.succeeds(anyway).await?;
    for (id, cause) in [
        (
            second,
            format!("job {failing}, which it was to run after, failed"),
        ),
        (
            third,
            format!("job {second}, which it was to run after, was cancelled"),
        ),
    ] {
        assert_eq!(
            messages(&rig.reaches(id, JobState::Cancelled).await?),
            [cause]
        );
    }
    assert_eq!(rig.effects().await?, [4]);
    Ok(())
}

#[apply(on_both)]
async fn a_retried_job_waits_again_for_what_it_follows(rig: &Rig) -> Result {
    rig.workers(1, write_effect).await?;
    let first = rig.enqueue(task(1).limit("gate")).await?;
    let second = rig.enqueue(task(2).after([first])).await?;
    rig.client.cancel(first).await?;
    rig.reaches(second, JobState::Cancelled).await?;
    rig.client.retry(first).await?;
    rig.client.retry(second).await?;
    rig.count_stays("state = 'queued'", 2).await?;
    rig.client
        .set_limit("gate", Limit::new().at_once(1))
        .await?;
    rig.succeeded(2).await
}

#[apply(on_postgres)]
async fn an_unknown_id_is_refused_and_holds_back_no_other_job(rig: &Rig) -> Result {
    let unknown: JobId = "01900000-0000-7000-8000-000000000000".parse()?;
    let jobs = [task(1).key("k").after([unknown]), task(2).key("k")];
    let answers = rig.client.enqueue_many(jobs).await?;
    assert!(
        matches!(answers[..], [Err(Error::NotFound(id)), Ok(_)] if id == unknown),
        "{answers:?}"
    );
    let alike = [3, 4].map(|n| task(n).after([unknown]));
    assert!(
        rig.client
            .enqueue_many(alike)
            .await?
            .iter()
            .all(Result::is_err)
    );
    assert_eq!(rig.count("true").await?, 1);
    assert_invalid(
        rig.client
            .enqueue(task(5).on_failure(task(6).after([unknown])))
            .await,
        "after",
    );
    Ok(())
}

#[apply(on_both)]
async fn a_dependency_that_is_added_as_the_job_finishes_is_not_missed(rig: &Rig) -> Result {
    rig.workers(3, |Task(n), ctx| async move {
        // Under this level, a look for dependencies would not see those added since the transaction began.
        if n % 2 == 0 {
            let strict = sqlx::raw_sql("set transaction isolation level repeatable read");
            strict.execute(&mut *ctx.tx().await?).await?;
        }
        write_effect(Task(n), ctx).await?;
        dawdle(10).await;
        Ok(n)
    })
    .await?;
    let race = async |n: i32| {
        let first = rig.enqueue(Task(n)).await?;
        dawdle(n as u64 * n as u64 % 120).await;
        rig.enqueue(task(n + 60).after([first])).await
    };
    for round in 0..6 {
        try_join_all((round * 10..round * 10 + 10).map(race)).await?;
    }
    rig.succeeded(120).await?;
    assert_eq!(rig.effects().await?, numbers(0..120));
    let early = "exists (select from worker.jobs first where first.id = any(jobs.after) and first.finished_at > jobs.started_at)";
    assert_eq!(rig.count(early).await?, 0);
    Ok(())
}

#[apply(on_both)]
async fn an_open_transaction_that_adds_a_dependency_does_not_hold_up_the_job(rig: &Rig) -> Result {
    let first = rig.enqueue(Task(1)).await?;
    let mut tx = rig.pool.begin().await?;
    rig.client
        .enqueue_in(&mut tx, task(2).after([first]))
        .await?;
    rig.workers(1, write_effect).await?;
    rig.succeeds(first).await?;
    tx.commit().await?;
    rig.succeeded(2).await
}
