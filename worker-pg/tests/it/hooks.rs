//! `around_attempt` and `on_failure`.

use crate::support::*;

#[apply(on_both)]
async fn hooks_wrap_every_attempt_the_first_outermost(rig: &Rig) -> Result {
    let events = Log::new();
    let mut worker = rig
        .worker()
        .await?
        .handle(handler(move |Task(n), ctx| async move {
            events.push("handler".to_owned());
            if ctx.attempt() == 1 {
                Err("no".into())
            } else {
                Ok(n)
            }
        }));
    for name in ["outer", "inner"] {
        worker = worker.around_attempt(move |ctx, attempt| async move {
            events.push(format!("{name} {}", ctx.attempt()));
            let ended = attempt.await;
            events.push(format!(
                "{name} {}",
                ended.error().map_or("ok".into(), |e| e.to_string())
            ));
            ended
        });
    }
    rig.start(worker).await?;

    rig.succeeds(rig.enqueue(Task(1)).await?).await?;
    let first = ["outer 1", "inner 1", "handler", "inner no", "outer no"];
    let second = ["outer 2", "inner 2", "handler", "inner ok", "outer ok"];
    assert_eq!(events.all(), [first, second].concat());
    Ok(())
}

#[apply(on_both)]
async fn the_failure_hook_hears_each_cause_and_whether_it_is_retried(rig: &Rig) -> Result {
    let heard = Log::new();
    let worker = rig.worker().await?.handle(handler(|Task(n), _| async move {
        match n {
            0 => Err(std::io::Error::other("disk").into()),
            1 => panic!("{DELIBERATE}"),
            2 => hang().await,
            _ => Ok(n),
        }
    }));
    let worker = worker.on_failure(move |failure| {
        let is_io = failure.error.is::<std::io::Error>();
        heard.push((
            failure.id,
            failure.attempt,
            failure.cause,
            failure.will_retry,
            is_io,
        ));
    });
    rig.start(worker).await?;
    let jobs = (0..4).map(|n| task(n).retry_policy(attempts(2)));
    let jobs = jobs
        .zip([HOUR, HOUR, millis(200), HOUR])
        .map(|(job, limit)| job.timeout(limit));
    let ids = rig.enqueue_all(jobs).await?;

    rig.succeeds(ids[3]).await?;
    let mut all = heard.has(6).await?;
    all.sort_by_key(|failure| (failure.0, failure.1));
    let causes = [
        FailureCause::Error,
        FailureCause::Panic,
        FailureCause::Timeout,
    ];
    let expected = ids.iter().zip(causes).flat_map(|(&id, cause)| {
        [1, 2].map(|attempt| {
            (
                id,
                attempt,
                cause,
                attempt == 1,
                cause == FailureCause::Error,
            )
        })
    });
    assert_eq!(all, expected.collect::<Vec<_>>());

    let unreadable = rig
        .enqueue(JobRequest::from_json("task", r#""text""#))
        .await?;
    assert_eq!(
        heard.has(7).await?[6],
        (unreadable, 1, FailureCause::Decode, true, false)
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_hook_that_panics_stops_neither_the_worker_nor_other_hooks(rig: &Rig) -> Result {
    let heard = Log::new();
    let worker =
        rig.worker()
            .await?
            .handle(write_effect)
            .around_attempt(|ctx, attempt| async move {
                let ended = attempt.await;
                assert!(ctx.attempt() > 1, "{DELIBERATE}");
                ended
            });
    let worker = worker
        .on_failure(|_| panic!("{DELIBERATE}"))
        .on_failure(move |failure| {
            heard.push(failure.cause);
        });
    rig.start(worker).await?;

    assert_eq!(rig.succeeds(rig.enqueue(Task(1)).await?).await?.attempt, 2);
    assert_eq!(
        (heard.has(1).await?, rig.effects().await?),
        (vec![FailureCause::Panic], vec![1])
    );
    Ok(())
}
