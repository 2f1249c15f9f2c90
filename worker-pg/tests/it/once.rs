//! `RetryPolicy::at_most_once`, and `ctx.ran_before`.

use crate::support::*;

fn at_most_once(n: i32) -> JobRequest {
    task(n).retry_policy(RetryPolicy::at_most_once())
}

#[apply(on_both)]
async fn a_stop_fails_a_job_that_may_start_only_once_and_tells_another_that_it_ran_before(
    rig: &Rig,
) -> Result {
    let starts = Log::new();
    let work = handler(move |Task(n), ctx| async move {
        starts.push((n, ctx.attempt(), ctx.ran_before()));
        if ctx.ran_before() {
            Ok(n)
        } else {
            hang().await
        }
    });
    let ids = rig.enqueue_all([at_most_once(0), task(1)]).await?;
    let first = rig.workers(1, work).await?;
    starts.has(2).await?;
    first.stop().await?;

    rig.workers(1, work).await?;
    let cause = "it was cut short, and may start only once: the worker is shutting down";
    assert_eq!(messages(&rig.fails(ids[0]).await?), [cause]);
    rig.succeeds(ids[1]).await?;
    assert_eq!(
        starts.sorted(),
        [(0, 1, false), (1, 1, false), (1, 1, true)]
    );

    rig.client.retry(ids[0]).await?;
    rig.succeeds(ids[0]).await.map(drop)
}

#[apply(on_both)]
async fn a_crash_beside_other_jobs_does_not_start_it_again_however_it_was_enqueued(
    rig: &Rig,
) -> Result {
    let starts = Log::new();
    let stuck = handler(move |_, _| async move {
        starts.push(());
        hang().await
    });
    rig.enqueue_all([at_most_once(0), task(1).retry_policy(attempts(1))])
        .await?;
    rig.execute(r#"select worker.add_job('task', '2', options => '{"at_most_once": true}')"#)
        .await?;
    let doomed = rig.doomed(|worker| worker.handle(stuck)).await?;
    starts.has(3).await?;
    rig.crash(doomed).await?;

    rig.workers(1, write_effect).await?;
    rig.pass().await?;
    rig.count_reaches("state = 'failed'", 2).await?;
    rig.succeeded(1).await?;
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}

#[apply(on_both)]
async fn a_conflict_does_not_start_it_again(rig: &Rig) -> Result {
    let starts = Log::new();
    rig.workers(1, move |_, ctx| async move {
        starts.push(());
        in_tx(&ctx, "do $$ begin raise serialization_failure; end $$").await?;
        Ok(0)
    })
    .await?;
    rig.fails(rig.enqueue(at_most_once(0)).await?).await?;
    assert_eq!(starts.all().len(), 1);
    Ok(())
}

#[apply(on_both)]
async fn a_worker_that_lacks_its_kind_has_not_started_it(rig: &Rig) -> Result {
    let id = rig.enqueue(at_most_once(0)).await?;
    let old = rig.fleet(1, |worker| worker.handle(echo)).await?;
    rig.count_reaches("errors <> '[]'", 1).await?;
    old.stop().await?;
    rig.workers(1, |_, ctx| async move { Ok(ctx.ran_before().into()) })
        .await?;
    rig.hurry(MINUTE, rig.succeeds(id)).await?;
    assert_eq!(rig.client.output::<Task>(id).await?, 0);
    Ok(())
}

#[apply(on_both)]
async fn a_step_that_may_start_only_once_fails_alone_if_it_is_cut_short(rig: &Rig) -> Result {
    let starts = Log::new();
    let work = handler(move |_, ctx| async move {
        let pay = || async move {
            starts.push(());
            hang::<Result<i32, JobError>>().await
        };
        let paid = ctx.step_with("pay", RetryPolicy::at_most_once(), pay).await;
        Ok(paid.unwrap_or(-1))
    });
    let id = rig.enqueue(Task(0)).await?;
    let first = rig.workers(1, work).await?;
    starts.has(1).await?;
    first.stop().await?;
    rig.workers(1, work).await?;
    rig.succeeds(id).await?;
    assert_eq!(
        (rig.client.output::<Task>(id).await?, starts.all().len()),
        (-1, 1)
    );
    Ok(())
}

#[apply(on_postgres)]
async fn sql_refuses_it_together_with_more_attempts(rig: &Rig) -> Result {
    let both = r#"select worker.add_job('task', '0', options => '{"at_most_once": true, "max_attempts": 3}')"#;
    let error = rig.execute(both).await.unwrap_err().to_string();
    assert!(
        error.contains("invalid at_most_once: such a job has one attempt"),
        "{error}"
    );
    Ok(())
}
