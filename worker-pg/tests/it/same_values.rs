//! What a job stores comes back as it was, or is refused at once.

use crate::support::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Mean(Option<f64>);

impl Job for Mean {
    const KIND: &'static str = "mean";
    type Output = f64;
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Patch {
    name: Option<Option<String>>,
}

impl Job for Patch {
    const KIND: &'static str = "patch";
    type Output = ();
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    assert!(
        matches!(&result, Err(error @ Error::Json { .. }) if error.to_string().contains(cause)),
        "{result:?}"
    );
}

#[apply(on_postgres)]
async fn a_job_that_returns_nan_fails_and_its_parent_hears_of_that(rig: &Rig) -> Result {
    let parent = handler(|_, ctx| async move { Ok(ctx.call("mean", Mean(None)).await? as i32) });
    let mean = async |_: Mean, _: Context| Ok(f64::NAN);
    rig.fleet(1, |worker| worker.handle(parent).handle(mean))
        .await?;
    let parent = rig.enqueue(Task(0)).await?;
    rig.count_reaches("kind = 'mean' and state not in ('queued', 'running')", 1)
        .await?;
    assert_eq!(
        rig.count("kind = 'mean' and state = 'failed' and attempt = 1")
            .await?,
        1
    );
    assert!(
        messages(&rig.fails(parent).await?)[0]
            .contains("the output does not convert to or from JSON: it has a NaN")
    );
    Ok(())
}

#[apply(on_postgres)]
async fn no_payload_signal_checkpoint_or_step_turns_into_null(rig: &Rig) -> Result {
    assert_refused(
        rig.client.enqueue(Mean(Some(f64::INFINITY))).await,
        "an infinity",
    );
    assert_refused(
        rig.client.enqueue(Patch { name: Some(None) }).await,
        "would come back as `None`",
    );
    rig.enqueue(JobRequest::new(Patch { name: None }).queue("unserved"))
        .await?;

    let id = rig.enqueue(Task(0)).await?;
    assert_refused(rig.client.signal(id, "mean", &[f32::NAN]).await, "a NaN");
    rig.workers(1, |_, ctx| async move {
        assert_refused(ctx.checkpoint(&Some(f64::NAN)).await, "a NaN");
        ctx.step("mean", async || Ok(Some(f64::NAN))).await?;
        Ok(0)
    })
    .await?;
    let job = rig.fails(id).await?;
    assert!(
        messages(&job)[0].starts_with(r#"step "mean": the result does not convert"#),
        "{job:#?}"
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_handler_that_commits_and_then_fails_in_a_new_transaction_fails_for_good(
    rig: &Rig,
) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        write_effect(Task(n), ctx.clone()).await?;
        in_tx(&ctx, "commit; begin").await?;
        let failed = in_tx(&ctx, "select 1 / 0").await;
        // One returns that error, and the other swallows it.
        if n == 0 { failed.map(|_| n) } else { Ok(n) }
    })
    .await?;
    for id in rig.enqueue_all([Task(0), Task(1)]).await? {
        let job = rig.fails(id).await?;
        assert!(
            messages(&job)[0].starts_with("the handler ended `ctx.tx()` itself"),
            "{job:#?}"
        );
    }
    assert_eq!(rig.effects().await?, [0, 1]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_dated_schedule_that_has_passed_fails_no_start_and_loses_no_tick(rig: &Rig) -> Result {
    let soon_there =
        "select to_char((now() + '30 minutes') at time zone 'UTC', 'SS MI HH24 DD MM \"*\" YYYY')";
    let dated: String = sqlx::query_scalar(soon_there).fetch_one(&rig.pool).await?;
    let start = async || {
        rig.client
            .schedule("launch", Schedule::cron(&dated, "UTC")?, Task(1))
            .await?;
        rig.client
            .schedule("past", Schedule::cron("0 0 9 1 1 * 2020", "UTC")?, Task(2))
            .await
    };
    start().await?;
    rig.client
        .schedule("changed", Schedule::every(MINUTE)?, Task(3))
        .await?;
    rig.advance(HOUR).await?;
    start().await?;
    rig.client
        .schedule("changed", Schedule::every(DAY)?, Task(3))
        .await?;
    rig.workers(1, write_effect).await?;
    rig.succeeded(2).await?;
    start().await?;
    rig.count_stays("true", 2).await?;
    assert_eq!(rig.effects().await?, [1, 3]);
    Ok(())
}
