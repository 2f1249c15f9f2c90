//! Batch handlers with no transaction. Nothing undoes what they do, so nothing is repeated for free.

use crate::support::*;

type Results = Result<Vec<Result<i32, JobError>>, JobError>;

async fn start_eight<F>(
    rig: &Rig,
    job: impl Fn(i32) -> JobRequest,
    work: impl Fn(Batch<Task>) -> F + Send + Sync + 'static,
) -> Result<Vec<JobId>>
where
    F: Future<Output = Results> + Send,
{
    let patient = RetryPolicy::attempts(10).backoff(HOUR, HOUR);
    let ids = rig
        .enqueue_all((0..8).map(|n| job(n).retry_policy(patient)))
        .await?;
    rig.start(rig.worker().await?.handle_batch(work, 8, HOUR))
        .await?;
    Ok(ids)
}

#[apply(on_both)]
async fn a_batch_that_fails_part_way_is_not_run_again_before_a_backoff(rig: &Rig) -> Result {
    let mails = Log::new();
    start_eight(rig, task, move |batch| async move {
        let mail = |(Task(n), _): &(Task, Context)| match n {
            7 => Err(JobError::permanent("no such address")),
            _ => Ok(Ok(mails.push(*n) as i32)),
        };
        batch.iter().map(mail).collect()
    })
    .await?;
    rig.count_reaches("state = 'queued' and attempt = 1", 8)
        .await?;
    let mut once = mails.sorted();
    once.dedup();
    assert_eq!(mails.sorted(), once);
    Ok(())
}

#[apply(on_both)]
async fn a_provider_that_is_down_is_called_once_for_the_tokens_that_were_taken(
    rig: &Rig,
) -> Result {
    let calls = Log::new();
    rig.client
        .declare_limit("mail", Limit::new().rate(8, DAY).burst(8))
        .await?;
    start_eight(
        rig,
        |n| task(n).limit("mail"),
        move |batch| async move {
            calls.push(batch.len());
            Err("the provider is down".into())
        },
    )
    .await?;
    rig.count_reaches("state = 'queued' and attempt = 1", 8)
        .await?;
    assert_eq!(calls.all(), [8]);
    Ok(())
}

#[apply(on_both)]
async fn batches_halve_with_each_attempt_until_the_job_that_fails_them_is_alone(
    rig: &Rig,
) -> Result {
    let quick = RetryPolicy::attempts(5).backoff(millis(1), millis(1));
    let ids = rig
        .enqueue_all((0..8).map(|n| task(n).retry_policy(quick)))
        .await?;
    let work = async |batch: Batch<Task>| match batch.iter().any(|(Task(n), _)| *n == 5) {
        true => Err(JobError::permanent("no such address")),
        false => Ok(batch.iter().map(|_| Ok(0)).collect()),
    };
    rig.start(rig.worker().await?.handle_batch(work, 8, millis(100)))
        .await?;
    assert!(rig.fails(ids[5]).await?.attempt <= 4);
    rig.succeeded(7).await
}

#[apply(on_both)]
async fn a_cancel_neither_repeats_nor_fails_the_other_jobs_work(rig: &Rig) -> Result {
    let (calls, gate) = (Log::new(), Gate::new());
    let ids = start_eight(rig, task, move |batch| async move {
        calls.push(batch.len());
        gate.pass().await;
        for (_, ctx) in batch.iter() {
            ctx.checkpoint(&"mailed").await?;
            ctx.follow_up(JobRequest::new(Echo(0.into())).delay(DAY))?;
        }
        Ok(batch.iter().map(|_| Ok(0)).collect())
    })
    .await?;
    calls.has(1).await?;
    rig.client.cancel(ids[0]).await?;
    rig.pass().await?;
    gate.open();
    rig.reaches(ids[0], JobState::Cancelled).await?;
    rig.succeeded(7).await?;
    assert_eq!(
        (calls.all(), rig.count("kind = 'echo'").await?),
        (vec![8], 7)
    );
    Ok(())
}

#[apply(on_both)]
async fn a_timeout_costs_each_job_an_attempt(rig: &Rig) -> Result {
    let calls = Log::new();
    start_eight(
        rig,
        |n| task(n).timeout(secs(3)),
        move |batch| async move {
            calls.push(batch.len());
            hang().await
        },
    )
    .await?;
    rig.count_reaches("state = 'queued' and attempt = 1", 8)
        .await?;
    assert_eq!(calls.all(), [8]);
    Ok(())
}
