//! `ctx.tx()`, used well and badly.

use crate::support::*;

#[apply(on_both)]
async fn writes_are_seen_by_the_handler_at_once_and_by_others_at_the_success(rig: &Rig) -> Result {
    let (seen, gate) = (Log::new(), Gate::new());
    rig.workers(1, move |job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        let count = sqlx::query_scalar::<_, i64>("select count(*) from effect");
        seen.push(count.fetch_one(&mut *ctx.tx().await?).await?);
        gate.pass().await;
        Ok(0)
    })
    .await?;
    let id = rig.enqueue(Task(1)).await?;

    assert_eq!(seen.has(1).await?, [1]);
    assert!(rig.effects().await?.is_empty());
    gate.open();
    rig.succeeds(id).await?;
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_second_guard_is_an_error_and_not_a_deadlock(rig: &Rig) -> Result {
    rig.workers(1, |job, ctx| async move {
        let first = ctx.tx().await?;
        assert!(matches!(ctx.tx().await, Err(Error::TransactionInUse)));
        drop(first);
        write_effect(job, ctx).await
    })
    .await?;
    rig.succeeds(rig.enqueue(Task(1)).await?).await?;
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_context_that_outlives_its_attempt_can_write_nothing(rig: &Rig) -> Result {
    let leaked = Log::new();
    rig.workers(1, move |job, ctx| async move {
        leaked.push(ctx.clone());
        if job.0 == 1 {
            write_effect(job, ctx).await
        } else {
            Ok(0)
        }
    })
    .await?;
    rig.enqueue_all([Task(1), Task(2)]).await?;
    rig.succeeded(2).await?;

    for ctx in leaked.all() {
        assert!(matches!(ctx.tx().await, Err(Error::AttemptEnded)));
        assert!(matches!(ctx.checkpoint(&1).await, Err(Error::AttemptEnded)));
        assert!(matches!(ctx.follow_up(Task(3)), Err(Error::AttemptEnded)));
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_guard_that_outlives_its_handler_commits_nothing(rig: &Rig) -> Result {
    let gate = Gate::new();
    let careless = handler(move |job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        let guard = ctx.tx().await?;
        tokio::spawn(async move {
            gate.pass().await;
            drop(guard);
        });
        Ok(0)
    });
    rig.fleet(1, |worker| worker.handle(careless)).await?;
    rig.fails(rig.enqueue(task(1).retry_policy(attempts(1))).await?)
        .await?;

    gate.open();
    // The lock is granted once the guard's transaction has ended.
    soon(rig.execute("begin; lock table effect; commit")).await??;
    assert!(rig.effects().await?.is_empty());
    Ok(())
}

#[apply(on_both)]
async fn a_swallowed_sql_error_fails_the_attempt(rig: &Rig) -> Result {
    rig.workers(1, |job, ctx| async move {
        write_effect(Task(ctx.attempt() as i32), ctx.clone()).await?;
        if ctx.attempt() == 1 {
            let _ = sqlx::query("select 1 / 0")
                .execute(&mut *ctx.tx().await?)
                .await;
        }
        Ok(job.0)
    })
    .await?;
    let job = rig.succeeds(rig.enqueue(Task(0)).await?).await?;
    assert_eq!(
        (job.attempt, job.errors.len(), rig.effects().await?),
        (2, 1, vec![2])
    );
    Ok(())
}

#[apply(on_both)]
async fn a_constraint_that_fails_at_commit_fails_the_attempt_by_name(rig: &Rig) -> Result {
    let constrain = "alter table effect add constraint once unique (n) initially deferred";
    sqlx::query(constrain).execute(&rig.pool).await?;
    rig.workers(1, |job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        write_effect(job, ctx).await
    })
    .await?;

    let job = rig.fails(rig.enqueue(Task(1)).await?).await?;
    assert_eq!(job.attempt, 3);
    assert!(
        messages(&job)
            .iter()
            .all(|message| message.contains("\"once\"")),
        "{job:?}"
    );
    assert!(rig.effects().await?.is_empty());
    Ok(())
}

#[apply(on_postgres)]
async fn a_handler_that_rolls_back_by_hand_is_not_recorded_as_a_success(rig: &Rig) -> Result {
    rig.workers(1, |job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        sqlx::query("rollback")
            .execute(&mut *ctx.tx().await?)
            .await?;
        Ok(0)
    })
    .await?;
    rig.fails(rig.enqueue(task(1).retry_policy(attempts(1))).await?)
        .await?;
    assert!(rig.effects().await?.is_empty());
    Ok(())
}

#[apply(on_both)]
async fn a_timeout_ends_a_running_query_and_frees_its_locks(rig: &Rig) -> Result {
    let locked = Log::new();
    rig.workers(1, move |job, ctx| async move {
        sqlx::query("lock table effect")
            .execute(&mut *ctx.tx().await?)
            .await?;
        if locked.push(()) == 1 {
            sqlx::query("select pg_sleep(600)")
                .execute(&mut *ctx.tx().await?)
                .await?;
        }
        write_effect(job, ctx).await
    })
    .await?;
    let job = rig
        .succeeds(rig.enqueue(task(1).timeout(secs(2))).await?)
        .await?;
    assert_eq!(messages(&job)[0], "timed out after 2s");
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_connection_has_its_own_name_again_after_a_commit_or_a_rollback(rig: &Rig) -> Result {
    let ledger = rig.ledger_with_pool_of(1).await?;
    let name = sqlx::query("set application_name = 'mine'");
    name.execute(ledger.pool()).await?;
    let run = handler(|Task(n), ctx| async move {
        ctx.tx().await?;
        if n == 0 {
            Err(JobError::permanent("no"))
        } else {
            Ok(n)
        }
    });
    let worker = Worker::new(ledger.clone()).queue("default", rig.source());
    rig.start(worker.handle(run)).await?;
    for (n, state) in [(0, JobState::Failed), (1, JobState::Succeeded)] {
        rig.reaches(rig.enqueue(Task(n)).await?, state).await?;
        let name = sqlx::query_scalar::<_, String>("show application_name");
        assert_eq!(name.fetch_one(ledger.pool()).await?, "mine");
    }
    Ok(())
}
