//! Enqueueing, and following a job to its output.

use crate::support::*;

#[apply(on_both)]
async fn a_job_goes_from_queued_through_running_to_its_typed_output(rig: &Rig) -> Result {
    let enqueued = rig.client.enqueue(Task(21)).await?;
    let id = enqueued.id;
    let queued = rig.status(id).await?;
    assert!(!enqueued.duplicate);
    assert_eq!(
        (queued.state, queued.attempt, queued.max_attempts),
        (JobState::Queued, 0, 3)
    );
    assert_eq!(
        (queued.kind.as_str(), queued.queue.as_str()),
        ("task", "default")
    );
    assert_eq!((queued.started_at, queued.finished_at), (None, None));

    let gate = Gate::new();
    rig.workers(1, move |Task(n), _| async move {
        gate.pass().await;
        Ok(n * 2)
    })
    .await?;
    let running = rig.reaches(id, JobState::Running).await?;
    assert_eq!((running.attempt, running.finished_at), (1, None));

    gate.open();
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 42);
    let done = rig.status(id).await?;
    assert_eq!(
        (done.state, done.attempt, done.errors),
        (JobState::Succeeded, 1, vec![])
    );
    assert!(Some(done.created_at) <= done.started_at && done.started_at <= done.finished_at);
    rig.no_message_is_left().await
}

#[apply(on_both_and_lossy)]
async fn many_jobs_each_run_once_across_workers(rig: &Rig) -> Result {
    let starts = Log::new();
    rig.workers(3, move |Task(n), _| async move {
        starts.push(n);
        Ok(n)
    })
    .await?;
    let ids = rig.enqueue_all((0..150).map(Task)).await?;

    rig.succeeded(150).await?;
    assert_eq!(starts.sorted(), numbers(0..150));
    for n in [0, 77, 149] {
        assert_eq!(rig.client.output::<Task>(ids[n as usize]).await?, n);
    }
    rig.no_message_is_left().await
}

#[apply(on_postgres)]
async fn concurrent_enqueues_each_get_their_own_answer(rig: &Rig) -> Result {
    let enqueues = (0..100).map(|n| rig.enqueue(Task(n)));
    for (n, id) in (0..).zip(futures_util::future::try_join_all(enqueues).await?) {
        assert_eq!(rig.record(id).await?.job::<Task>()?, Task(n));
    }
    assert!(
        rig.client
            .enqueue_many(Vec::<Task>::new())
            .await?
            .is_empty()
    );
    Ok(())
}

#[apply(on_both)]
async fn a_delayed_job_starts_no_sooner_than_asked(rig: &Rig) -> Result {
    let worker = rig.workers(1, write_effect).await?;
    let time = SystemTime::now() + HOUR * 2;
    let year = HOUR * 24 * 365;
    let delayed = rig.enqueue(task(1).delay(HOUR * 2)).await?;
    let timed = rig.enqueue(task(2).at(time)).await?;
    let overdue = rig.enqueue(task(3).at(SystemTime::UNIX_EPOCH)).await?;
    let distant = rig.enqueue(task(4).delay(year)).await?;

    rig.succeeds(overdue).await?;
    rig.advance(HOUR * 2 - MINUTE * 5).await?;
    rig.do_not_start(&[delayed, timed]).await?;

    rig.advance(MINUTE * 5).await?;
    assert!(rig.succeeds(delayed).await?.started_at >= Some(time));
    assert!(rig.succeeds(timed).await?.started_at >= Some(time));
    let distant = rig.status(distant).await?;
    assert_eq!(distant.state, JobState::Queued);
    assert!(distant.run_at > Some(time + year - HOUR * 3));
    worker
        .backlog_where(|backlog| (backlog.total(), backlog.scheduled) == (0, 1))
        .await?;
    rig.no_message_is_left().await
}

#[apply(on_postgres)]
async fn jobs_that_share_their_options_each_get_their_own_place_and_size(rig: &Rig) -> Result {
    let time = SystemTime::now() + HOUR;
    let delayed = |n| task(n).delay(HOUR).start_within(MINUTE).queue("delayed");
    let timed = |n| task(n).at(time).start_within(MINUTE).queue("timed");
    for batch in [[1, 20, 300].map(delayed), [1, 20, 300].map(timed)] {
        rig.client.enqueue_many(batch).await?;
    }
    // Each job's size, and how many microseconds its place is behind its batch's first.
    let lines: Vec<(i32, i32)> = sqlx::query_as(
        "select bytes, extract(microseconds from at - min(at) over (partition by queue))::integer
         from worker.line where start_by = at + interval '1 minute' order by queue, job",
    )
    .fetch_all(&rig.pool)
    .await?;
    assert_eq!(lines, [(1, 0), (2, 1), (3, 2), (1, 0), (2, 0), (3, 0)]);
    Ok(())
}

#[apply(on_both)]
async fn a_batch_in_a_transaction_commits_with_the_callers_writes(rig: &Rig) -> Result {
    rig.workers(1, write_effect).await?;
    let mut tx = rig.pool.begin().await?;
    rig.client
        .enqueue_many_in(&mut tx, [Task(8), Task(9)])
        .await?;
    tx.rollback().await?;

    let mut tx = rig.pool.begin().await?;
    let jobs = [task(1).key("k"), task(7).key("k"), task(2)];
    let answers = rig.client.enqueue_many_in(&mut tx, jobs).await?;
    assert!(
        matches!(answers[..], [Ok(_), Err(Error::KeyConflict { .. }), Ok(_)]),
        "{answers:?}"
    );
    // A conflict leaves the transaction usable.
    sqlx::query("insert into effect values (0)")
        .execute(&mut *tx)
        .await?;
    tx.commit().await?;

    rig.succeeded(2).await?;
    assert_eq!(
        (rig.count("true").await?, rig.effects().await?),
        (2, vec![0, 1, 2])
    );
    Ok(())
}

#[apply(on_postgres)]
async fn an_unknown_id_or_the_wrong_type_is_an_error_at_once(rig: &Rig) -> Result {
    let unknown: JobId = "01890000-0000-7000-8000-000000000000".parse()?;
    let client = &rig.client;
    assert_eq!(
        (client.status(unknown).await?, client.record(unknown).await?),
        (None, None)
    );
    assert!(matches!(
        client.output::<Task>(unknown).await,
        Err(Error::NotFound(_))
    ));
    assert!(matches!(
        client.cancel(unknown).await,
        Err(Error::NotFound(_))
    ));
    assert!(matches!(
        client.retry(unknown).await,
        Err(Error::NotFound(_))
    ));
    assert!(matches!(
        client.delete(unknown).await,
        Err(Error::NotFound(_))
    ));
    assert_invalid(
        soon(client.output::<Echo>(rig.enqueue(Task(1)).await?)).await?,
        "kind",
    );
    Ok(())
}
