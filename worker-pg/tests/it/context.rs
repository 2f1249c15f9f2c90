//! What a handler learns from its `Context`, and what a hook can do with an attempt.

use worker_pg::admin::Admin;

use crate::support::*;

#[apply(on_both)]
async fn a_handler_has_its_queue_its_age_and_a_client(rig: &Rig) -> Result {
    let seen = Log::new();
    let handler = handler(move |Task(n), ctx| async move {
        seen.push((ctx.queue().to_owned(), ctx.created_at(), ctx.tick_at()));
        ctx.client()?.enqueue(Echo(n.into())).await?;
        Err(JobError::permanent("too late to undo that"))
    });
    let worker = Worker::new(rig.ledger.clone()).queue("mail", rig.source());
    rig.start(worker.handle(handler)).await?;
    let id = rig.enqueue(task(1).queue("mail").delay(millis(50))).await?;

    let enqueued = rig.fails(id).await?.created_at;
    let (queue, created_at, tick_at) = seen.all().remove(0);
    let error = created_at
        .max(enqueued)
        .duration_since(created_at.min(enqueued))?;
    assert!(error <= Duration::from_micros(1), "{error:?}");
    assert_eq!((&*queue, tick_at), ("mail", None));
    assert_eq!(rig.count("kind = 'echo'").await?, 1);
    Ok(())
}

#[apply(on_both)]
async fn a_late_tick_keeps_its_time_through_retries(rig: &Rig) -> Result {
    let (seen, job) = (Log::new(), task(1).retry_policy(attempts(2)));
    let yearly = Schedule::every(HOUR * 24 * 365)?;
    rig.client.schedule("report", yearly, job).await?;
    let due = Admin::new(rig.ledger.clone())
        .schedules()
        .await?
        .remove(0)
        .next_at;
    let due =
        sqlx::query_scalar("select (extract(epoch from $1::timestamptz) * 1e6)::bigint").bind(due);
    let due: i64 = due.fetch_one(&rig.pool).await?;
    rig.advance(DAY * 400).await?;
    rig.workers(1, move |_, ctx| async move {
        seen.push((ctx.id(), ctx.tick_at()));
        Err("no".into())
    })
    .await?;

    let id = seen.has(1).await?[0].0;
    rig.fails(id).await?;
    rig.client.retry(id).await?;
    let tick = SystemTime::UNIX_EPOCH + Duration::from_micros(due as u64);
    assert_eq!(seen.has(4).await?, [(id, Some(tick)); 4]);
    Ok(())
}

#[apply(on_postgres)]
async fn sqlx_binds_and_decodes_a_job_id(rig: &Rig) -> Result {
    let ids = rig.enqueue_all([task(1), task(2)]).await?;
    let sql = "select id, parent, array[id] from worker.jobs where id = any($1) and id <> $2";
    let found = sqlx::query_as::<_, (JobId, Option<JobId>, Vec<JobId>)>(sql);
    let found = found.bind(&ids).bind(ids[0]).fetch_all(&rig.pool).await?;
    assert_eq!(found, [(ids[1], None, vec![ids[1]])]);
    Ok(())
}

#[apply(on_both)]
async fn a_hook_reads_the_payload_and_ends_an_attempt_with_no_handler(rig: &Rig) -> Result {
    let (inner, failures) = (Log::new(), Log::new());
    let worker = rig.worker().await?.handle(write_effect).handle(echo);
    let worker = worker
        .around_attempt(|ctx, attempt| async move {
            match attempt.job() {
                Some(Task(1)) => {
                    in_tx(&ctx, "insert into effect values (9)").await.unwrap();
                    attempt.skip("not\0wanted")
                }
                Some(Task(2)) => attempt.end_with(JobError::snooze(HOUR)),
                _ => attempt.await,
            }
        })
        .around_attempt(move |_, attempt| async move {
            inner.push(attempt.payload().to_owned());
            attempt.await
        })
        .on_failure(move |failure| {
            failures.push(failure.id);
        });
    rig.start(worker).await?;
    let grouped = |n| task(n).group(Group::new("g", 1));
    let skipped = grouped(1).on_failure(Task(4));
    let jobs = [skipped, task(2), grouped(3), Echo(1.into()).into()];
    let ids = rig.enqueue_all(jobs).await?;

    let skipped = rig.reaches(ids[0], JobState::Cancelled).await?;
    assert!(matches!(messages(&skipped)[..], [why] if why.ends_with("wanted")));
    let snoozed = "attempt = 0 and run_at > now() + '50 minutes'";
    rig.count_reaches(snoozed, 1).await?;
    rig.succeeded(2).await?;
    assert_eq!(inner.sorted(), ["1", "3"]);
    assert_eq!((rig.effects().await?, failures.all()), (vec![3], vec![]));
    assert_eq!(rig.count("true").await?, 4);
    rig.no_message_is_left().await
}
