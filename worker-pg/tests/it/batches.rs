//! Batch handlers: many jobs in one call and one transaction, and none harmed by another.

use worker_core::testing::{TestAttempt, TestOutcome};

use crate::support::*;

type Results = Result<Vec<Result<i32, JobError>>, JobError>;

/// Far longer than a test, so that only a full batch starts.
const UNTIL_FULL: Duration = HOUR;

fn numbers_in(batch: &Batch<Task>) -> Vec<i32> {
    batch.iter().map(|(Task(n), _)| *n).collect()
}

async fn write_effects(batch: Batch<Task>) -> Results {
    let insert = sqlx::query("insert into effect select unnest($1)").bind(numbers_in(&batch));
    insert.execute(&mut *batch.tx().await?).await?;
    Ok(numbers_in(&batch).into_iter().map(Ok).collect())
}

/// After a stop the other jobs may be handed back, and then too few return to fill a batch.
const UNTIL_ALL_ARE_CLAIMED: Duration = secs(20);

/// Runs tasks 0 to 7, of one attempt each, in one batch.
async fn run_eight<F>(
    rig: &Rig,
    work: impl Fn(Batch<Task>) -> F + Send + Sync + 'static,
) -> Result<Vec<JobId>>
where
    F: Future<Output = Results> + Send,
{
    run_eight_within(rig, UNTIL_FULL, work).await
}

async fn run_eight_within<F>(
    rig: &Rig,
    longest_wait: Duration,
    work: impl Fn(Batch<Task>) -> F + Send + Sync + 'static,
) -> Result<Vec<JobId>>
where
    F: Future<Output = Results> + Send,
{
    let ids = rig
        .enqueue_all((0..8).map(|n| task(n).retry_policy(attempts(1))))
        .await?;
    let worker = rig.worker().await?.handle(echo);
    rig.start(worker.handle_batch(work, 8, longest_wait))
        .await?;
    Ok(ids)
}

/// Checks that only task 5 ends in `state`, and that the rest take effect once, in their one attempt.
async fn all_but_five_succeed(rig: &Rig, ids: &[JobId], state: JobState) -> Result<JobStatus> {
    let five = rig.reaches(ids[5], state).await?;
    rig.count_reaches(
        "kind = 'task' and state = 'succeeded' and attempt = 1 and errors = '[]'",
        7,
    )
    .await?;
    assert_eq!(rig.effects().await?, [0, 1, 2, 3, 4, 6, 7]);
    Ok(five)
}

#[apply(on_both_and_lossy)]
async fn a_full_batch_commits_once_and_each_job_keeps_its_output_and_follow_ups(
    rig: &Rig,
) -> Result {
    let ids = run_eight(rig, |batch| async move {
        for (Task(n), ctx) in batch.iter() {
            ctx.follow_up(Echo((*n).into()))?;
        }
        write_effects(batch).await
    })
    .await?;
    rig.succeeded(16).await?;

    for (n, id) in (0..).zip(&ids) {
        assert_eq!(rig.client.output::<Task>(*id).await?, n);
    }
    for child in rig.records("kind = 'echo'").await? {
        assert_eq!(
            child.status.parent,
            Some(ids[child.payload.parse::<usize>()?])
        );
    }
    let commits = "select count(distinct xmin::text) from (
        select xmin from effect union all select run.xmin from worker.run join worker.job on id = job where kind = 'task') rows";
    assert_eq!(
        sqlx::query_scalar::<_, i64>(commits)
            .fetch_one(&rig.pool)
            .await?,
        1
    );
    rig.no_message_is_left().await
}

#[apply(on_both)]
async fn a_batch_that_does_not_fill_starts_after_its_longest_wait(rig: &Rig) -> Result {
    rig.enqueue_all((0..3).map(task)).await?;
    rig.start(
        rig.worker()
            .await?
            .handle_batch(write_effects, 10, millis(100)),
    )
    .await?;
    rig.succeeded(3).await?;
    assert_eq!(rig.effects().await?, [0, 1, 2]);
    Ok(())
}

#[apply(on_both)]
async fn a_job_that_the_handler_fails_undoes_the_batch_and_the_rest_run_again(rig: &Rig) -> Result {
    let sizes = Log::new();
    let ids = run_eight(rig, move |batch| async move {
        sizes.push(batch.len());
        for (_, ctx) in batch.iter() {
            ctx.follow_up(Echo(0.into()))?;
        }
        let not_five = |result: Result<i32, JobError>| match result? {
            5 => Err("not five".into()),
            n => Ok(n),
        };
        Ok(write_effects(batch)
            .await?
            .into_iter()
            .map(not_five)
            .collect())
    })
    .await?;
    let five = all_but_five_succeed(rig, &ids, JobState::Failed).await?;
    assert_eq!(
        (messages(&five), sizes.all()),
        (vec!["not five"], vec![8, 7])
    );
    assert_eq!(rig.count("kind = 'echo'").await?, 7);
    Ok(())
}

#[apply(on_postgres)]
async fn with_no_transaction_a_failed_job_makes_no_other_run_again(rig: &Rig) -> Result {
    let sizes = Log::new();
    let ids = run_eight(rig, move |batch| async move {
        sizes.push(batch.len());
        let result = |n| {
            if n == 5 {
                Err("not five".into())
            } else {
                Ok(n)
            }
        };
        Ok(numbers_in(&batch).into_iter().map(result).collect())
    })
    .await?;
    rig.fails(ids[5]).await?;
    rig.succeeded(7).await?;
    assert_eq!(sizes.all(), [8]);
    Ok(())
}

#[apply(on_both)]
async fn a_commit_that_fails_is_halved_until_its_cause_is_alone(rig: &Rig) -> Result {
    let only_others = "create table allowed (n integer primary key);
        insert into allowed values (0), (1), (2), (3), (4), (6), (7);
        alter table effect add foreign key (n) references allowed deferrable initially deferred";
    sqlx::raw_sql(only_others).execute(&rig.pool).await?;
    let sizes = Log::new();
    let ids = run_eight(rig, move |batch| {
        sizes.push(batch.len());
        write_effects(batch)
    })
    .await?;
    let five = all_but_five_succeed(rig, &ids, JobState::Failed).await?;
    assert!(messages(&five)[0].contains("foreign key"), "{five:?}");
    assert_eq!(sizes.sorted(), [1, 1, 2, 2, 4, 4, 8]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_panic_fails_only_the_job_that_causes_it(rig: &Rig) -> Result {
    let ids = run_eight(rig, |batch| async move {
        let has_five = numbers_in(&batch).contains(&5);
        let results = write_effects(batch).await;
        assert!(!has_five, "{DELIBERATE}");
        results
    })
    .await?;
    let five = all_but_five_succeed(rig, &ids, JobState::Failed).await?;
    assert!(messages(&five)[0].contains("panicked"), "{five:?}");
    Ok(())
}

/// Task 5 is cancelled after the batch has written. The handler then waits to be stopped, or returns.
async fn cancel_five(rig: &Rig, returns: bool) -> Result {
    let (written, cancelled) = (Log::new(), Gate::new());
    let ids = run_eight_within(rig, UNTIL_ALL_ARE_CLAIMED, move |batch| async move {
        let has_five = numbers_in(&batch).contains(&5);
        let results = write_effects(batch).await;
        written.push(());
        cancelled.pass().await;
        if has_five && !returns {
            hang().await
        } else {
            results
        }
    })
    .await?;
    written.has(1).await?;
    rig.client.cancel(ids[5]).await?;
    if !returns {
        rig.pass().await?;
    }
    cancelled.open();
    all_but_five_succeed(rig, &ids, JobState::Cancelled)
        .await
        .map(drop)
}

#[apply(on_both)]
async fn a_cancelled_job_stops_the_handler_and_the_rest_run_again(rig: &Rig) -> Result {
    cancel_five(rig, false).await
}

#[apply(on_postgres)]
async fn cancelling_the_job_whose_transaction_the_batch_uses_loses_no_write(rig: &Rig) -> Result {
    let firsts = Log::new();
    run_eight_within(rig, UNTIL_ALL_ARE_CLAIMED, move |batch| async move {
        let (first, jobs) = (batch[0].1.id(), batch.len());
        let results = write_effects(batch).await;
        firsts.push(first);
        if jobs == 8 { hang().await } else { results }
    })
    .await?;
    rig.client.cancel(firsts.has(1).await?[0]).await?;
    rig.pass().await?;
    rig.succeeded(7).await?;
    assert_eq!(rig.effects().await?.len(), 7);
    Ok(())
}

#[apply(on_postgres)]
async fn a_job_that_is_cancelled_just_before_the_commit_commits_nothing(rig: &Rig) -> Result {
    cancel_five(rig, true).await
}

#[apply(on_postgres)]
async fn a_snooze_is_for_every_job_and_halves_nothing(rig: &Rig) -> Result {
    let sizes = Log::new();
    run_eight(rig, move |batch| async move {
        sizes.push(batch.len());
        write_effects(batch).await?;
        Err(JobError::snooze(HOUR))
    })
    .await?;
    rig.count_reaches("state = 'queued' and attempt = 0 and run_at > now()", 8)
        .await?;
    assert_eq!((sizes.all(), rig.effects().await?), (vec![8], vec![]));
    Ok(())
}

#[apply(on_both)]
async fn a_crashed_workers_batch_takes_effect_once(rig: &Rig) -> Result {
    rig.enqueue_all((0..8).map(task)).await?;
    let written = Log::new();
    let write_and_hang = move |batch| async move {
        write_effects(batch).await?;
        written.push(());
        hang().await
    };
    let doomed = rig
        .doomed(|worker| worker.handle_batch(write_and_hang, 8, UNTIL_FULL))
        .await?;
    written.has(1).await?;
    rig.crash(doomed).await?;
    rig.start(
        rig.worker()
            .await?
            .handle_batch(write_effects, 8, millis(50)),
    )
    .await?;
    rig.succeeded(8).await?;
    assert_eq!(rig.effects().await?, numbers(0..8));
    Ok(())
}

#[apply(on_postgres)]
async fn a_batch_size_that_the_slots_cannot_fill_is_refused(rig: &Rig) -> Result {
    for size in [0, 11] {
        let worker = rig
            .worker()
            .await?
            .handle_batch(write_effects, size, millis(1));
        assert_invalid(worker.run_until(hang::<()>()).await, "batch size");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn the_test_kit_runs_a_batch_in_the_first_attempts_transaction(rig: &Rig) -> Result {
    let attempts = [TestAttempt::new(Task(1))?, TestAttempt::new(Task(2))?];
    worker_pg::testing::give_transaction(&attempts[0], rig.pool.begin().await?)?;
    let outcomes = TestAttempt::run_batch(&attempts, &write_effects).await;
    assert_eq!(outcomes, [1, 2].map(TestOutcome::Succeeded));
    let sum = sqlx::query_scalar::<_, i64>("select sum(n) from effect");
    assert_eq!(
        sum.fetch_one(&mut *attempts[0].context().tx().await?)
            .await?,
        3
    );

    let one_short = async |_: Batch<Task>| Ok(vec![Ok(1)]);
    let error = TestOutcome::Retried("the handler returned 1 results for 2 jobs".into());
    assert_eq!(
        TestAttempt::run_batch(&attempts, &one_short).await,
        [error.clone(), error]
    );
    Ok(())
}

#[apply(on_both)]
async fn a_job_that_hangs_its_batch_costs_no_other_its_only_attempt(rig: &Rig) -> Result {
    let job = |n| task(n).retry_policy(attempts(1)).timeout(secs(3));
    let ids = rig.enqueue_all((0..8).map(job)).await?;
    let work = |batch: Batch<Task>| async move {
        drop(batch.tx().await?);
        match numbers_in(&batch).contains(&5) {
            true => hang().await,
            false => write_effects(batch).await,
        }
    };
    rig.start(rig.worker().await?.handle_batch(work, 8, secs(1)))
        .await?;
    rig.fails(ids[5]).await?;
    rig.succeeded(7).await?;
    assert_eq!(rig.effects().await?, [0, 1, 2, 3, 4, 6, 7]);
    Ok(())
}

#[apply(on_postgres)]
async fn the_one_job_left_of_a_batch_that_hung_keeps_its_only_attempt(rig: &Rig) -> Result {
    let job = |n, timeout| task(n).retry_policy(attempts(1)).timeout(timeout);
    let ids = rig.enqueue_all([job(5, secs(3)), job(1, secs(5))]).await?;
    let starts = Log::new();
    let work = move |batch: Batch<Task>| async move {
        drop(batch.tx().await?);
        // Task 1 needs more time than the batch has left it, and so a fresh start.
        if numbers_in(&batch).contains(&5) || starts.all().len() <= 2 {
            hang::<()>().await;
        }
        Ok(vec![Ok(1)])
    };
    let worker = rig.worker().await?.handle_batch(work, 2, UNTIL_FULL);
    rig.start(worker.around_attempt(move |_, attempt| {
        starts.push(());
        attempt
    }))
    .await?;
    rig.fails(ids[0]).await?;
    assert_eq!(rig.succeeds(ids[1]).await?.attempt, 1);
    Ok(())
}

#[apply(on_postgres)]
async fn a_slow_rollback_after_a_failed_job_hands_no_other_back(rig: &Rig) -> Result {
    let ids = run_eight(rig, |batch| async move {
        let numbers = numbers_in(&batch);
        if !numbers.contains(&5) {
            return write_effects(batch).await;
        }
        // The rollback must wait for this statement, which the handler gives up on.
        let mut tx = batch.tx().await?;
        let slow = sqlx::raw_sql("select pg_sleep(1)").execute(&mut *tx);
        let _ = tokio::time::timeout(millis(50), slow).await;
        let not_five = |n| (n != 5).then_some(n).ok_or("not five".into());
        Ok(numbers.into_iter().map(not_five).collect())
    })
    .await?;
    all_but_five_succeed(rig, &ids, JobState::Failed)
        .await
        .map(drop)
}

#[apply(on_postgres)]
async fn a_statement_that_fails_does_not_fail_the_jobs_after_it(rig: &Rig) -> Result {
    sqlx::raw_sql("alter table effect add check (n <> 5)")
        .execute(&rig.pool)
        .await?;
    let ids = run_eight(rig, |batch| async move {
        let mut results = Vec::new();
        for (job, ctx) in batch {
            results.push(write_effect(job, ctx).await);
        }
        Ok(results)
    })
    .await?;
    all_but_five_succeed(rig, &ids, JobState::Failed)
        .await
        .map(drop)
}

#[apply(on_postgres)]
async fn a_hooks_follow_up_outlasts_a_neighbours_failure(rig: &Rig) -> Result {
    rig.enqueue_all((0..4).map(|n| task(n).retry_policy(attempts(1))))
        .await?;
    let work = |batch| async move {
        match numbers_in(&batch).contains(&0) {
            true => Err("not zero".into()),
            false => write_effects(batch).await,
        }
    };
    let worker = rig.worker().await?.handle_batch(work, 4, UNTIL_FULL);
    rig.start(worker.around_attempt(|ctx, attempt| {
        let _ = ctx.follow_up(JobRequest::new(Echo(0.into())).queue("elsewhere"));
        attempt
    }))
    .await?;
    rig.succeeded(3).await?;
    assert_eq!(rig.count("kind = 'echo'").await?, 3);
    Ok(())
}

#[apply(on_both)]
async fn a_batch_that_runs_again_after_a_rollback_and_then_hangs_costs_no_attempt(
    rig: &Rig,
) -> Result {
    let job = |n| task(n).retry_policy(attempts(1)).timeout(secs(4));
    rig.enqueue_all((0..3).map(job)).await?;
    let work = async |batch: Batch<Task>| {
        drop(batch.tx().await?);
        match batch.len() {
            3 => Ok(vec![Ok(0), Ok(0), Err(JobError::permanent("no"))]),
            2 => hang().await,
            _ => write_effects(batch).await,
        }
    };
    rig.start(rig.worker().await?.handle_batch(work, 3, UNTIL_FULL))
        .await?;
    rig.succeeded(2).await
}
