//! The end of `ctx.tx()`: commits that fail, roles, a handler's own COMMIT, and what hooks see.

use sqlx::AssertSqlSafe;

use crate::support::*;

/// An effect must be in `known` by the time that it commits.
const DEFERRED_KEY: &str = "create table known (n integer primary key);
    alter table effect add constraint is_known foreign key (n) references known initially deferred";

#[apply(on_postgres)]
async fn commits_that_fail_end_no_session_of_the_pool(rig: &Rig) -> Result {
    rig.execute(DEFERRED_KEY).await?;
    rig.execute("insert into known values (0)").await?;
    let ledger = rig.ledger_with_pool_of(4).await?;
    rig.start(rig.worker_of(ledger.clone()).handle(write_effect))
        .await?;

    // The server reports a failed commit a moment before it leaves the transaction. It takes many
    // for the worker to act within that moment.
    rig.enqueue_all((0..150).map(|n| Task(n % 3))).await?;
    let sessions = Log::new();
    let application = async || {
        let query = sqlx::query_scalar::<_, i32>("select pg_backend_pid() from pg_sleep(0.05)");
        sessions.push(query.fetch_one(ledger.pool()).await?);
        rig.count("state in ('succeeded', 'failed')").await
    };
    eventually(application, |finished| *finished == 150).await?;

    assert_eq!(rig.count("state = 'succeeded' and attempt = 1").await?, 50);
    for job in rig.records("state = 'failed'").await? {
        let errors = messages(&job.status);
        assert!(
            errors.iter().all(|it| it.contains("is_known")),
            "{errors:?}"
        );
    }
    let mut sessions = sessions.sorted();
    sessions.dedup();
    assert!(sessions.len() <= 4, "the pool has had {sessions:?}");
    Ok(())
}

#[apply(on_postgres)]
async fn a_session_that_has_gone_back_to_the_pool_is_not_looked_for(rig: &Rig) -> Result {
    rig.execute(DEFERRED_KEY).await?;
    // Between finding a session and ending it, the pool could give it to its next user.
    rig.execute(
        "create table looked_for (job uuid);
         create or replace function worker.end_transactions(p_ids uuid[], p_fences bigint[])
         returns void language sql as 'insert into public.looked_for select unnest(p_ids)'",
    )
    .await?;
    rig.workers(1, write_effect).await?;
    rig.fails(rig.enqueue(Task(1)).await?).await?;

    let count = sqlx::query_scalar::<_, i64>("select count(*) from looked_for");
    assert_eq!(count.fetch_one(&rig.pool).await?, 0);
    Ok(())
}

/// Runs a job as a role that has these grants, besides those for its own table.
async fn run_as_role(rig: &Rig, grants: &str) -> Result {
    // Roles belong to the server, which other tests share.
    let role = &*format!("tenant_{}", uuid::Uuid::new_v4().simple()).leak();
    let setup = format!(
        "create role {role}; grant insert on effect to {role}; grant {grants} to {role};
         grant usage on schema worker to {role};
         alter table effect enable row level security;
         create policy small on effect with check (n < 10);
         create function check_role() returns trigger language plpgsql as $$ begin
             assert current_user = '{role}', 'the commit has another role';
             return null;
         end $$;
         create constraint trigger at_commit after insert on effect initially deferred
             for each row execute function check_role()"
    );
    rig.execute(AssertSqlSafe(setup)).await?;
    rig.workers(1, move |job, ctx| async move {
        in_tx(&ctx, AssertSqlSafe(format!("set local role {role}"))).await?;
        if job.0 == 1 {
            ctx.follow_up(Task(2))?;
        }
        write_effect(job, ctx).await
    })
    .await?;

    rig.succeeds(rig.enqueue(Task(1)).await?).await?;
    let refused = rig.fails(rig.enqueue(Task(10)).await?).await?;
    assert!(messages(&refused)[0].contains("row-level security"));
    rig.succeeded(2).await?;
    assert_eq!(rig.effects().await?, [1, 2]);
    rig.execute(AssertSqlSafe(format!(
        "drop owned by {role}; drop role {role}"
    )))
    .await
}

#[apply(on_postgres)]
async fn a_handler_can_take_a_role_that_may_only_use_the_schema(rig: &Rig) -> Result {
    run_as_role(rig, "usage on schema worker").await
}

#[apply(on_postgres)]
async fn a_handler_can_take_a_role_that_may_enqueue_but_not_finish_jobs(rig: &Rig) -> Result {
    run_as_role(rig, "select, insert on all tables in schema worker").await
}

#[apply(on_postgres)]
async fn a_handlers_own_commit_fails_its_job_for_good_and_by_name(rig: &Rig) -> Result {
    rig.workers(1, |job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        in_tx(&ctx, "commit").await?;
        match job.0 {
            0 => {}
            1 => in_tx(&ctx, "begin").await?,
            2 => return Err("and then an error".into()),
            3 => panic!("{DELIBERATE}"),
            _ => return Err(JobError::snooze(millis(1))),
        }
        Ok(0)
    })
    .await?;

    for id in rig.enqueue_all((0..5).map(Task)).await? {
        let job = rig.fails(id).await?;
        assert_eq!(job.attempt, 1, "{job:?}");
        assert!(messages(&job)[0].contains("COMMIT"), "{job:?}");
    }
    assert_eq!(rig.effects().await?, numbers(0..5));
    Ok(())
}

/// Starts a worker whose hook logs the error of each attempt.
async fn watched(rig: &Rig, worker: Worker) -> Result<(Started, Log<Option<String>>)> {
    let seen = Log::new();
    let worker = worker.around_attempt(move |_, attempt| async move {
        let ended = attempt.await;
        seen.push(ended.error().map(ToString::to_string));
        assert_eq!(ended.succeeded(), ended.error().is_none());
        ended
    });
    Ok((rig.start(worker).await?, seen))
}

#[apply(on_postgres)]
async fn a_hook_sees_that_the_transaction_cannot_commit(rig: &Rig) -> Result {
    rig.execute(DEFERRED_KEY).await?;
    let work = handler(|job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        match job.0 {
            0 => {}
            1 => drop(in_tx(&ctx, "select 1 / 0").await),
            _ => in_tx(&ctx, "rollback").await?,
        }
        Ok(0)
    });
    let (_, seen) = watched(rig, rig.worker().await?.handle(work)).await?;

    for (n, cause) in ["is_known", "aborted", "ROLLBACK"].into_iter().enumerate() {
        let job = task(n as i32).retry_policy(attempts(1));
        rig.fails(rig.enqueue(job).await?).await?;
        let error = seen.all()[n].clone().unwrap_or_default();
        assert!(error.contains(cause), "{cause} is not in {error:?}");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_hook_sees_a_timeout_a_cancel_and_a_shutdown(rig: &Rig) -> Result {
    let starts = Log::new();
    let work = handler(move |Task(n), _| async move {
        starts.push(n);
        hang().await
    });
    let worker = rig.worker().await?.handle(work);
    let (worker, seen) = watched(rig, worker).await?;

    let brief = task(0).timeout(millis(500)).retry_policy(attempts(1));
    rig.fails(rig.enqueue(brief).await?).await?;
    let ids = rig.enqueue_all([Task(1), Task(2)]).await?;
    // Task 0 may have timed out before its handler began.
    eventually(async || Ok(starts.sorted()), |all| all.ends_with(&[1, 2])).await?;
    rig.client.cancel(ids[0]).await?;
    rig.pass().await?;
    rig.reaches(ids[0], JobState::Cancelled).await?;
    worker.stop().await?;

    let expected = [
        "timed out after 500ms",
        "the job was cancelled",
        "the worker is shutting down",
    ];
    assert_eq!(seen.all(), expected.map(|error| Some(error.to_owned())));
    Ok(())
}

#[apply(on_postgres)]
async fn constraints_stay_deferred_for_what_a_hook_writes(rig: &Rig) -> Result {
    rig.execute(DEFERRED_KEY).await?;
    const WRITE: &str = "insert into effect values (2); insert into known values (2)";
    let work = handler(|job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        in_tx(&ctx, "insert into known values (1)").await?;
        Ok(0)
    });
    let worker = rig.worker().await?.handle(work);
    rig.start(worker.around_attempt(|ctx, attempt| async move {
        let ended = attempt.await;
        in_tx(&ctx, WRITE).await.unwrap();
        ended
    }))
    .await?;

    rig.succeeds(rig.enqueue(Task(1)).await?).await?;
    assert_eq!(rig.effects().await?, [1, 2]);
    Ok(())
}
