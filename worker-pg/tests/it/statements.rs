//! Statements for other drivers, here run by sqlx. `drivers/` runs them on the real crates.

use sqlx::{PgConnection, PgPool};
use worker_pg::{CommitExt, Statement};

use crate::support::*;

async fn run(tx: &mut PgConnection, statement: Statement) -> sqlx::Result<String> {
    let sql = sqlx::AssertSqlSafe(statement.sql().to_owned());
    sqlx::query_scalar(sql)
        .bind(statement.parameter())
        .fetch_one(tx)
        .await
}

/// Writes an effect and runs the statement, in a transaction that is left open.
async fn write(
    pool: &PgPool,
    n: i32,
    statement: Statement,
) -> sqlx::Result<sqlx::Transaction<'static, sqlx::Postgres>> {
    let mut tx = pool.begin().await?;
    sqlx::query("insert into effect values ($1)")
        .bind(n)
        .execute(&mut *tx)
        .await?;
    run(&mut tx, statement).await?;
    Ok(tx)
}

fn leaked_pool(rig: &Rig) -> &'static PgPool {
    Box::leak(Box::new(rig.pool.clone()))
}

#[apply(on_postgres)]
async fn a_client_enqueues_signals_and_cancels_and_each_refusal_is_an_error(rig: &Rig) -> Result {
    let (client, mut db) = (&rig.client, rig.pool.acquire().await?);
    let id: JobId = run(&mut db, client.enqueue_statement(task(1).key("one"))?)
        .await?
        .parse()?;
    let by_key = || JobRef::key::<Task>("one");
    assert_eq!(
        run(&mut db, client.enqueue_statement(task(1).key("one"))?).await?,
        id.to_string()
    );
    for is_first in ["true", "false"] {
        assert_eq!(
            run(
                &mut db,
                client.signal_once_statement(by_key(), "go", "once", &1)?
            )
            .await?,
            is_first
        );
    }
    assert_eq!(
        run(&mut db, client.cancel_statement(by_key())?).await?,
        "cancelled"
    );
    for (statement, code) in [
        (client.enqueue_statement(task(2).key("one"))?, "WK002"),
        (
            client.enqueue_statement(task(2).after([uuid::Uuid::nil().into()]))?,
            "WK003",
        ),
        (
            client.cancel_statement(JobRef::key::<Task>("none"))?,
            "WK003",
        ),
        (client.signal_statement(id, "go", &1)?, "WK004"),
    ] {
        let error = run(&mut db, statement).await.unwrap_err();
        assert_eq!(error.as_database_error().unwrap().code().unwrap(), code);
    }
    rig.count_stays("true", 1).await
}

#[apply(on_both)]
async fn only_the_commit_of_a_success_counts_whatever_the_handler_returns(rig: &Rig) -> Result {
    let pool = leaked_pool(rig);
    rig.workers(1, move |Task(n), ctx| async move {
        if n > 9 {
            return write_effect(Task(n), ctx).await;
        }
        ctx.follow_up(Task(n + 10))?;
        let tx = write(pool, n, ctx.success_statement::<Task>(&n)?).await?;
        match (n, ctx.attempt()) {
            (0, 1) => drop(tx),
            _ => tx.commit().await?,
        }
        if n == 1 {
            Err(JobError::permanent("after the commit"))
        } else {
            Ok(-1)
        }
    })
    .await?;
    let ids = rig.enqueue_all([Task(0), Task(1)]).await?;
    rig.succeeded(4).await?;
    assert_eq!(rig.effects().await?, [0, 1, 10, 11]);
    assert_eq!(rig.client.output::<Task>(ids[1]).await?, 1);
    let forgot =
        "the handler returned `Ok`, but the transaction with its statement was not committed";
    assert_eq!(messages(&rig.status(ids[0]).await?), [forgot]);
    rig.no_message_is_left().await
}

#[apply(on_both)]
async fn a_step_that_has_committed_never_runs_again_though_its_worker_crashed_or_it_returned_an_error(
    rig: &Rig,
) -> Result {
    let pool = leaked_pool(rig);
    let workflow = move |crashes: bool| {
        handler(move |_, ctx| async move {
            let step = async |n: i32| {
                let work = || async {
                    let tx = write(pool, n, ctx.step_statement(&n)?).await?;
                    if n == 3 && ctx.attempt() == 1 {
                        return Ok(n);
                    }
                    tx.commit().await?;
                    if crashes {
                        hang().await
                    } else {
                        Err(JobError::permanent("after the commit"))
                    }
                };
                ctx.step(n.to_string(), work).await
            };
            Ok(step(1).await? + step(2).await? + step(3).await?)
        })
    };
    let id = rig.enqueue(Task(0)).await?;
    let doomed = rig.doomed(|worker| worker.handle(workflow(true))).await?;
    eventually(async || rig.effects().await, |effects| effects == &[1]).await?;
    rig.crash(doomed).await?;
    rig.client.cancel(id).await?;
    rig.fleet(1, |worker| worker.handle(workflow(false)))
        .await?;
    rig.reaches(id, JobState::Cancelled).await?;
    rig.client.retry(id).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 6);
    assert_eq!(rig.effects().await?, [1, 2, 3]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_follow_up_that_comes_too_late_for_the_statement_fails_the_job(rig: &Rig) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        let _statement = ctx.success_statement::<Task>(&n)?;
        assert_invalid(ctx.tx().await, "`ctx.tx()`");
        assert_invalid(ctx.follow_up(Task(1)), "follow-up");
        Ok(n)
    })
    .await?;
    let job = rig.fails(rig.enqueue(Task(0)).await?).await?;
    assert!(
        messages(&job)[0].starts_with("invalid follow-up: the statement"),
        "{job:#?}"
    );
    Ok(())
}

#[apply(on_postgres)]
async fn the_last_progress_commits_with_the_success(rig: &Rig) -> Result {
    let pool = leaked_pool(rig);
    rig.workers(1, move |Task(n), ctx| async move {
        ctx.progress_with(0.1, &"first")?;
        outlast(millis(5)).await;
        ctx.progress_with(0.9, &"last")?;
        let tx = write(pool, n, ctx.success_statement::<Task>(&n)?).await?;
        tx.commit().await?;
        Ok(n)
    })
    .await?;
    let job = rig.succeeds(rig.enqueue(Task(0)).await?).await?;
    assert_eq!(job.progress_detail.as_deref(), Some(r#""last""#));
    Ok(())
}

#[apply(on_postgres)]
async fn a_step_that_committed_and_then_lost_a_race_does_not_run_again_after_a_retry(
    rig: &Rig,
) -> Result {
    let (pool, gate) = (leaked_pool(rig), Gate::new());
    let fixed = Log::new();
    rig.workers(1, move |_, ctx| async move {
        let fails = ctx.step("fails", async || {
            fixed
                .all()
                .pop()
                .ok_or_else(|| JobError::permanent("not yet"))
        });
        let commits = ctx.step("commits", || async {
            write(pool, 1, ctx.step_statement(&1)?)
                .await?
                .commit()
                .await?;
            gate.pass().await;
            Ok(1)
        });
        let slow = ctx.step("slow", async || {
            gate.pass().await;
            Ok(0)
        });
        let (fails, _, slow) = tokio::join!(fails, ctx.timeout("timer", secs(1), commits), slow);
        Ok(fails? + slow?)
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    eventually(async || rig.effects().await, |effects| effects == &[1]).await?;
    rig.count_reaches(
        "id in (select job from worker.steps where outcome = 'dropped')",
        1,
    )
    .await?;
    gate.open();
    rig.fails(id).await?;
    fixed.push(1);
    rig.client.retry(id).await?;
    rig.succeeds(id).await?;
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}
