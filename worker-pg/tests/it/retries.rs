//! The ways that an attempt can fail, and what happens next.

use crate::support::*;

#[apply(on_both)]
async fn an_error_is_retried_after_a_growing_backoff_and_kept(rig: &Rig) -> Result {
    rig.workers(2, move |Task(n), ctx| async move {
        match ctx.attempt() {
            3 => Ok(n),
            attempt => Err(anyhow::anyhow!("cause {attempt}")
                .context("cannot render")
                .into()),
        }
    })
    .await?;
    let policy = RetryPolicy::attempts(3).backoff(HOUR, DAY);
    let id = rig.enqueue(task(1).retry_policy(policy)).await?;
    for (errors, backoff) in [(1, HOUR), (2, HOUR * 2)] {
        let job = rig
            .status_where(id, |job| job.errors.len() == errors)
            .await?;
        // Jitter takes off up to half.
        assert!(job.run_at >= Some(job.started_at.unwrap() + backoff / 2));
        rig.advance(backoff / 2 - MINUTE * 5).await?;
        assert_eq!(rig.status(id).await?, job);

        let left = job.run_at.unwrap().duration_since(rig.now().await?)?;
        assert!(left <= backoff / 2 + MINUTE * 5, "{left:?}");
        rig.advance(left).await?;
    }

    let job = rig.succeeds(id).await?;

    assert_eq!(
        messages(&job),
        ["cannot render: cause 1", "cannot render: cause 2"]
    );
    assert_eq!(
        job.errors
            .iter()
            .map(|error| error.attempt)
            .collect::<Vec<_>>(),
        [1, 2]
    );

    rig.no_message_is_left().await
}

#[apply(on_both_and_lossy)]
async fn a_job_fails_when_its_attempts_run_out(rig: &Rig) -> Result {
    rig.workers(2, |_, ctx| async move {
        Err(format!("try {}", ctx.attempt()).into())
    })
    .await?;
    let id = rig.enqueue(Task(1)).await?;

    let output = soon(rig.client.output::<Task>(id)).await?;
    assert!(matches!(output, Err(Error::Failed { message, .. }) if message == "try 3"));
    assert_eq!(
        messages(&rig.status(id).await?),
        ["try 1", "try 2", "try 3"]
    );
    rig.no_message_is_left().await
}

#[apply(on_both)]
async fn a_permanent_error_is_not_retried(rig: &Rig) -> Result {
    rig.workers(1, |_, _| async {
        Err(JobError::permanent("no such customer"))
    })
    .await?;
    let job = rig.fails(rig.enqueue(Task(1)).await?).await?;
    assert_eq!((job.attempt, messages(&job)), (1, vec!["no such customer"]));
    Ok(())
}

#[apply(on_both)]
async fn a_panic_is_retried_and_its_text_kept(rig: &Rig) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        assert!(ctx.attempt() > 1, "{DELIBERATE}");
        Ok(n)
    })
    .await?;
    let job = rig.succeeds(rig.enqueue(Task(1)).await?).await?;
    assert_eq!(messages(&job), ["panicked: on purpose"]);
    Ok(())
}

#[apply(on_both)]
async fn a_timeout_stops_the_handler_and_spends_the_attempt(rig: &Rig) -> Result {
    let room = Room::new();
    rig.workers(2, move |_, _| async move {
        let _inside = room.enter();
        hang().await
    })
    .await?;
    let job = rig
        .fails(rig.enqueue(task(1).timeout(millis(300))).await?)
        .await?;
    assert_eq!(messages(&job), ["timed out after 300ms"; 3]);
    assert_eq!(room.peak(), 1);
    room.holds(0).await
}

#[apply(on_both)]
async fn an_error_can_name_its_own_delay(rig: &Rig) -> Result {
    rig.workers(2, |Task(n), ctx| async move {
        let delay = if ctx.attempt() == 1 {
            millis(100)
        } else {
            HOUR * 24
        };
        Err(JobError::retry_after(delay, format!("rate limited {n}")))
    })
    .await?;
    let id = rig
        .enqueue(task(1).retry_policy(RetryPolicy::attempts(3).backoff(HOUR, HOUR)))
        .await?;

    let job = rig.status_where(id, |job| job.errors.len() == 2).await?;
    assert_eq!((job.state, job.attempt), (JobState::Queued, 2));
    assert!(job.run_at > Some(SystemTime::now() + HOUR * 23));
    rig.no_message_is_left().await
}

#[apply(on_both)]
async fn a_snooze_waits_and_spends_no_attempt(rig: &Rig) -> Result {
    let starts = Log::new();
    rig.workers(2, move |Task(n), ctx| async move {
        match starts.push(ctx.attempt()) {
            1 | 2 => Err(JobError::snooze(HOUR)),
            _ => Ok(n),
        }
    })
    .await?;
    let id = rig.enqueue(task(1).retry_policy(attempts(1))).await?;
    for runs in 1..=2 {
        starts.has(runs).await?;
        let snoozed = rig.reaches(id, JobState::Queued).await?;
        rig.advance(MINUTE * 55).await?;
        assert_eq!(rig.status(id).await?, snoozed);
        rig.advance(MINUTE * 5).await?;
    }

    let job = rig.succeeds(id).await?;

    assert_eq!((job.attempt, job.errors), (1, vec![]));
    assert_eq!(starts.all(), [1; 3]);
    Ok(())
}

#[apply(on_both_and_lossy)]
async fn a_failed_job_retried_by_id_has_all_its_attempts_and_its_errors(rig: &Rig) -> Result {
    let runs = Log::new();
    rig.workers(2, move |job, ctx| async move {
        match runs.push(ctx.stable_key()) {
            run @ ..4 => Err(format!("run {run}").into()),
            _ => write_effect(job, ctx).await,
        }
    })
    .await?;
    let id = rig
        .enqueue(task(1).key("k").retry_policy(attempts(2)))
        .await?;
    rig.fails(id).await?;

    rig.client.retry(id).await?;
    assert_eq!(
        messages(&rig.succeeds(id).await?),
        ["run 1", "run 2", "run 3"]
    );
    assert_eq!(runs.all(), vec![id.to_string(); 4]);
    assert_eq!(rig.enqueue(task(1).key("k")).await?, id);
    let again = rig.client.retry(id).await;
    assert!(matches!(
        again,
        Err(Error::WrongState {
            state: JobState::Succeeded,
            ..
        })
    ));
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}

#[apply(on_postgres)]
async fn the_last_hundred_errors_are_kept_and_a_late_backoff_does_not_overflow(
    rig: &Rig,
) -> Result {
    rig.workers(
        1,
        |_, ctx| async move { Err(ctx.attempt().to_string().into()) },
    )
    .await?;
    let policy = RetryPolicy::attempts(105).backoff(millis(1), millis(1));
    let job = rig
        .fails(rig.enqueue(task(1).retry_policy(policy)).await?)
        .await?;
    assert_eq!(
        messages(&job),
        (6..=105).map(|n| n.to_string()).collect::<Vec<_>>()
    );
    Ok(())
}
