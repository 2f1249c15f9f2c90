//! `Client::watch`, and finding jobs by key or by filter.

use futures_util::TryStreamExt;
use futures_util::future::try_join_all;
use worker_pg::{JobFilter, ListState};

use crate::support::JobState::{Cancelled, Failed, Queued, Running, Succeeded};
use crate::support::*;

/// A watch that has given the job's first status, and a future of all that it gives.
async fn watching(
    rig: &Rig,
    id: JobId,
) -> Result<impl Future<Output = Result<Vec<JobStatus>>> + use<>> {
    let mut watch = rig.client.watch(id);
    let first = watch.next().await.unwrap()?;
    Ok(async move { Ok([vec![first], soon(watch.try_collect()).await??].concat()) })
}

fn states(seen: &[JobStatus]) -> Vec<(JobState, u32)> {
    let mut states = Vec::from_iter(seen.iter().map(|job| (job.state, job.attempt)));
    states.dedup();
    states
}

#[apply(on_both)]
async fn a_thousand_watchers_each_see_every_state_and_the_last_progress(rig: &Rig) -> Result {
    let ids = rig.enqueue_all((0..1_000).map(Task)).await?;
    let watches = try_join_all(ids.iter().map(|id| watching(rig, *id))).await?;
    let work = handler(|Task(n), ctx| async move {
        (0..=n % 10).try_for_each(|row| ctx.progress_with(0.5, &[n, row]))?;
        Ok(n)
    });
    rig.fleet(1, |worker| worker.handle(work).concurrency(200))
        .await?;
    for (n, seen) in (0..).zip(try_join_all(watches).await?) {
        assert_eq!(states(&seen), [(Queued, 0), (Running, 1), (Succeeded, 1)]);
        let last = seen.last().unwrap();
        assert_eq!(
            (last.progress, &last.progress_detail),
            (Some(1.0), &Some(format!("[{n},{}]", n % 10)))
        );
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_reader_that_is_slow_misses_no_attempt(rig: &Rig) -> Result {
    let id = rig.enqueue(Task(0)).await?;
    let seen = watching(rig, id).await?;
    rig.workers(1, |_, ctx| async move {
        ctx.progress(0.25);
        Err(JobError::retry_after(Duration::ZERO, "not yet"))
    })
    .await?;
    rig.fails(id).await?;
    let seen = seen.await?;
    let all = [
        (Queued, 0),
        (Running, 1),
        (Queued, 1),
        (Running, 2),
        (Queued, 2),
        (Running, 3),
        (Failed, 3),
    ];
    assert_eq!(states(&seen), all);
    assert_eq!(
        Vec::from_iter(seen.iter().map(|job| job.errors.len())),
        [0, 0, 1, 1, 2, 2, 3]
    );
    assert_eq!(seen[6].progress, Some(0.25));
    Ok(())
}

#[apply(on_postgres)]
async fn it_tells_of_progress_and_a_cancel_as_they_come_and_ends_at_an_error(rig: &Rig) -> Result {
    let (id, waiting) = (
        rig.enqueue(Task(0)).await?,
        rig.enqueue(task(1).delay(DAY)).await?,
    );
    rig.workers(1, |_, ctx| async move {
        ctx.progress(0.5);
        hang().await
    })
    .await?;
    let mut watch = rig.client.watch(id);
    while soon(watch.next()).await?.unwrap()?.progress != Some(0.5) {}
    rig.client.cancel(id).await?;
    assert_eq!(
        soon(watch.try_collect::<Vec<_>>())
            .await??
            .pop()
            .unwrap()
            .state,
        Cancelled
    );

    let seen = watching(rig, waiting).await?;
    rig.client.cancel(waiting).await?;
    assert_eq!(states(&seen.await?), [(Queued, 0), (Cancelled, 0)]);
    rig.client.delete(waiting).await?;
    let mut gone = rig.client.watch(waiting);
    assert!(matches!(gone.next().await, Some(Err(Error::NotFound(_)))));
    assert!(gone.next().await.is_none());
    Ok(())
}

#[apply(on_postgres)]
async fn every_call_that_takes_an_id_takes_a_key(rig: &Rig) -> Result {
    let (client, job) = (&rig.client, &JobRef::key::<Task>("mine"));
    assert_eq!(
        (client.status(job).await?, client.record(job).await?),
        (None, None)
    );
    assert!(matches!(
        client.cancel(job).await,
        Err(Error::KeyNotFound(_))
    ));
    let id = rig.enqueue(task(7).key("mine")).await?;
    assert_eq!(client.cancel(job).await?, Cancellation::Cancelled);
    assert_eq!(client.watch(job).next().await.unwrap()?.id, id);
    client.retry(job).await?;
    rig.workers(1, |Task(n), ctx| async move {
        ctx.step("one", async || Ok(n)).await
    })
    .await?;
    assert_eq!(soon(client.output::<Task>(job)).await??, 7);
    assert_eq!(client.steps(job).await?.len(), 1);
    client.delete(job).await?;
    assert_eq!(client.status(id).await?, None);
    Ok(())
}

#[apply(on_postgres)]
async fn a_list_comes_in_pages_newest_first(rig: &Rig) -> Result {
    let mine = rig
        .enqueue_all((0..7).map(|n| task(n).tag("mine").delay(HOUR * (n as u32 % 2))))
        .await?;
    rig.enqueue(Task(9)).await?;
    let (mut next, mut pages) = (
        Some(JobFilter::new().tag("mine").state(Queued).page_size(3)),
        Vec::new(),
    );
    while let Some(filter) = next {
        let page = rig.client.list(filter).await?;
        pages.push(Vec::from_iter(page.jobs.iter().map(|job| job.id)));
        next = page.next;
    }
    assert_eq!(
        pages,
        Vec::from_iter(
            mine.rchunks(3)
                .map(|ids| Vec::from_iter(ids.iter().rev().copied()))
        )
    );
    assert_eq!(
        rig.client
            .list(JobFilter::new().state(ListState::Scheduled))
            .await?
            .jobs
            .len(),
        3
    );
    assert_invalid(rig.client.list(JobFilter::new().tag("")).await, "tag");
    Ok(())
}

#[apply(on_postgres)]
async fn a_job_that_ends_in_line_is_never_said_to_have_run(rig: &Rig) -> Result {
    let id = rig.enqueue(Task(0)).await?;
    let seen = watching(rig, id).await?;
    rig.client.cancel(id).await?;
    rig.client.retry(id).await?;
    rig.workers(1, |_, _| async {
        Err(JobError::retry_after(HOUR, "not yet"))
    })
    .await?;
    rig.count_reaches("state = 'queued' and attempt = 1", 1)
        .await?;
    rig.client.cancel(id).await?;
    assert_eq!(
        states(&seen.await?),
        [(Queued, 0), (Running, 1), (Queued, 1), (Cancelled, 1)]
    );
    Ok(())
}
