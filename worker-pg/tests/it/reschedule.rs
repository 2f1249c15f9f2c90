//! Moving a job that has not started, and expiring one that did not start in time.

use futures_util::future::try_join_all;

use crate::support::*;

const NOW: SystemTime = SystemTime::UNIX_EPOCH;

#[apply(on_both)]
async fn a_job_of_any_sort_can_be_brought_forward_by_id_or_key(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().at_once(1))
        .await?;
    rig.workers(2, write_effect).await?;
    let jobs = [
        task(1),
        task(2).priority(4),
        task(3).limit("mail"),
        task(4).group(Group::new("g", 1)),
        task(5).debounce(Debounce::new("d", HOUR)),
    ];
    for id in rig.enqueue_all(jobs.map(|job| job.delay(HOUR))).await? {
        let later = SystemTime::now() + 2 * HOUR;
        rig.client.reschedule(id, later).await?;
        let run_at = rig.status(id).await?.run_at.unwrap();
        assert!(later.duration_since(run_at)? < millis(1));
        rig.client.reschedule(id, NOW).await?;
    }
    rig.enqueue(task(6).key("six").delay(HOUR)).await?;
    rig.client
        .reschedule(JobRef::key::<Task>("six"), NOW)
        .await?;
    rig.succeeded(6).await?;
    assert_eq!(rig.effects().await?, numbers(1..7));

    let unknown = rig.client.reschedule(JobRef::key::<Echo>("six"), NOW).await;
    assert!(matches!(unknown, Err(Error::KeyNotFound(_))), "{unknown:?}");
    let finished = rig.client.reschedule(JobRef::key::<Task>("six"), NOW).await;
    assert!(matches!(
        finished,
        Err(Error::WrongState {
            state: JobState::Succeeded,
            ..
        })
    ));
    Ok(())
}

#[apply(on_both_orderly)]
async fn a_message_that_was_already_sent_does_not_start_the_job_early(rig: &Rig) -> Result {
    rig.relay().await?;
    let id = rig.enqueue(Task(1)).await?;
    rig.messages_wait(1).await?;
    let at = SystemTime::now() + HOUR;
    rig.client.reschedule(id, at).await?;
    rig.workers(1, write_effect).await?;
    rig.no_message_is_left().await?;
    rig.do_not_start(&[id]).await?;

    rig.advance(HOUR).await?;
    assert!(rig.succeeds(id).await?.started_at.unwrap() >= at - millis(1));
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}

#[apply(on_both)]
async fn against_a_claim_the_job_is_moved_or_said_to_have_started(rig: &Rig) -> Result {
    let starts = Log::new();
    rig.workers(
        2,
        move |Task(n), _| async move { Ok(starts.push(n) as i32) },
    )
    .await?;
    let race = async |n: i32| {
        let job = match n % 3 {
            0 => task(n),
            1 => task(n).priority(1),
            _ => task(n).group(Group::new(n.to_string(), 1)),
        };
        let id = rig.enqueue(job).await?;
        dawdle(n as u64 * n as u64 % 150).await;
        match rig.client.reschedule(id, SystemTime::now() + HOUR).await {
            Ok(()) => Ok(None),
            Err(Error::WrongState { .. }) => Ok(Some(n)),
            Err(error) => Err(anyhow::Error::from(error)),
        }
    };
    let mut started = Vec::new();
    for round in 0..5 {
        let answers = try_join_all((round * 30..round * 30 + 30).map(race)).await?;
        started.extend(answers.into_iter().flatten());
    }
    starts.has(started.len()).await?;
    rig.no_message_is_left().await?;
    let moved = 150 - started.len() as i64;
    rig.count_stays("state = 'queued'", moved).await?;
    assert_eq!(starts.sorted(), started);
    Ok(())
}

#[apply(on_both_orderly)]
async fn a_move_in_a_transaction_counts_only_if_that_commits_and_holds_up_no_other_job(
    rig: &Rig,
) -> Result {
    rig.relay().await?;
    let ids = rig.enqueue_all((0..5).map(Task)).await?;
    rig.messages_wait(5).await?;
    let mut tx = rig.pool.begin().await?;
    rig.client
        .reschedule_in(&mut tx, ids[0], SystemTime::now() + HOUR)
        .await?;
    rig.workers(1, write_effect).await?;
    rig.succeeded(4).await?;
    tx.rollback().await?;
    rig.hurry(secs(1), rig.succeeded(5)).await?;

    let id = rig.enqueue(task(9).delay(HOUR)).await?;
    let mut tx = rig.pool.begin().await?;
    rig.client.reschedule_in(&mut tx, id, NOW).await?;
    tx.commit().await?;
    rig.succeeds(id).await.map(drop)
}

#[apply(on_both)]
async fn a_retry_can_be_run_now_and_keeps_its_place_in_its_group(rig: &Rig) -> Result {
    let starts = Log::new();
    rig.workers(1, move |Task(n), _| async move {
        match starts.push(n) {
            1 => Err(JobError::retry_after(HOUR, "later")),
            _ => Ok(n),
        }
    })
    .await?;
    let ids = rig
        .enqueue_all([1, 2].map(|n| task(n).group(Group::new("g", 1))))
        .await?;
    rig.status_where(ids[0], |job| job.errors.len() == 1)
        .await?;
    rig.client.reschedule(ids[0], NOW).await?;
    assert_eq!(starts.has(3).await?, [1, 1, 2]);
    Ok(())
}

#[apply(on_both)]
async fn a_job_that_has_not_started_in_time_expires_whatever_it_waits_for(rig: &Rig) -> Result {
    let far_off = rig.enqueue(task(0).delay(HOUR)).await?;
    let jobs = [
        task(1),
        task(2).priority(1),
        task(3).limit("none"),
        task(4).after([far_off]),
    ];
    let jobs = jobs.map(|job| job.start_within(millis(300)).on_failure(Task(-1)));
    let ids = rig.enqueue_all(jobs).await?;
    rig.advance(secs(1)).await?;
    rig.workers(2, write_effect).await?;
    for id in ids {
        assert_eq!(
            messages(&rig.fails(id).await?),
            ["expired: it had not started within 0.3 s"]
        );
    }
    rig.succeeded(4).await?;
    assert_eq!(rig.effects().await?, [-1; 4]);
    Ok(())
}

#[apply(on_both)]
async fn the_time_to_start_counts_from_the_due_time_and_only_for_the_first_attempt(
    rig: &Rig,
) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        match ctx.attempt() {
            1 => Err(JobError::retry_after(HOUR, "later")),
            _ => Ok(n),
        }
    })
    .await?;
    let id = rig
        .enqueue(task(1).delay(2 * HOUR).start_within(HOUR))
        .await?;
    let job = rig.status(id).await?;
    assert!(job.start_by.unwrap() > job.created_at + 3 * HOUR - secs(1));
    rig.client
        .reschedule(id, SystemTime::now() + 5 * HOUR)
        .await?;
    assert!(rig.status(id).await?.start_by.unwrap() > job.created_at + 6 * HOUR - secs(1));

    rig.client.reschedule(id, NOW).await?;
    assert_eq!(
        rig.status_where(id, |job| job.errors.len() == 1)
            .await?
            .start_by,
        None
    );
    Ok(())
}

#[apply(on_both)]
async fn a_job_expires_while_every_slot_is_busy(rig: &Rig) -> Result {
    rig.fleet(1, |worker| {
        worker.concurrency(1).handle(handler(|_, _| hang()))
    })
    .await?;
    rig.reaches(rig.enqueue(Task(1)).await?, JobState::Running)
        .await?;
    let id = rig.enqueue(task(2).start_within(MINUTE * 10)).await?;
    rig.do_not_start(&[id]).await?;
    rig.advance(MINUTE * 10).await?;
    assert_eq!(rig.fails(id).await?.attempt, 0);
    Ok(())
}

#[apply(on_postgres)]
async fn a_time_of_day_holds_after_the_clock_is_set_back(rig: &Rig) -> Result {
    let at = SystemTime::now() + MINUTE;
    let member = |n| task(n).group(Group::new("g", 1));
    let timed = [task(1).at(at).start_within(MINUTE), member(2).at(at)];
    rig.enqueue_all(timed).await?;
    // As if ten minutes had passed, and the clock had then been set back by as much.
    rig.execute("select setval('worker.time_lost', 600000)")
        .await?;
    let now = rig.enqueue(member(0)).await?;
    rig.workers(1, write_effect).await?;
    rig.succeeds(now).await?;
    rig.count_stays("state = 'queued'", 2).await?;
    rig.advance(MINUTE).await?;
    rig.succeeded(3).await
}
