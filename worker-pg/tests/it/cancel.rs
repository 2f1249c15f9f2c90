//! Cancelling by id.

use crate::support::*;

#[apply(on_both_orderly)]
async fn a_cancelled_waiting_job_never_starts_until_it_is_retried(rig: &Rig) -> Result {
    rig.relay().await?;
    let ids = rig.enqueue_all([task(1), task(2).delay(HOUR)]).await?;
    rig.messages_wait(1).await?;
    for &id in ids.iter().chain(&ids) {
        assert_eq!(rig.client.cancel(id).await?, Cancellation::Cancelled);
        assert!(matches!(
            rig.client.output::<Task>(id).await,
            Err(Error::Cancelled(_))
        ));
    }

    rig.workers(2, write_effect).await?;
    rig.succeeds(rig.enqueue(Task(3)).await?).await?;
    rig.no_message_is_left().await?;
    assert_eq!(rig.effects().await?, [3]);

    rig.client.retry(ids[0]).await?;
    rig.succeeds(ids[0]).await?;
    assert_eq!(
        rig.client.cancel(ids[0]).await?,
        Cancellation::TooLate(JobState::Succeeded)
    );
    Ok(())
}

#[apply(on_both)]
async fn a_running_job_is_stopped_with_no_wait_for_a_renewal_and_commits_nothing(
    rig: &Rig,
) -> Result {
    let contexts = Log::new();
    let stuck = handler(move |job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        ctx.follow_up(Task(2))?;
        contexts.push(ctx);
        hang().await
    });
    rig.fleet(2, |worker| worker.handle(stuck)).await?;
    let id = rig.enqueue(task(1).on_failure(Task(3))).await?;
    let ctx = contexts.has(1).await?.remove(0);

    assert_eq!(rig.client.cancel(id).await?, Cancellation::Stopping);
    soon(ctx.cancelled()).await?;
    assert!(ctx.is_cancelled());
    assert_eq!(rig.reaches(id, JobState::Cancelled).await?.attempt, 1);
    assert_eq!(
        (rig.count("true").await?, rig.effects().await?),
        (1, vec![])
    );
    rig.no_message_is_left().await
}

#[apply(on_both)]
async fn its_status_says_stopping_until_its_handler_has_stopped(rig: &Rig) -> Result {
    let doomed = rig
        .doomed(|worker| worker.handle(handler(|_, _| hang())))
        .await?;
    let id = rig.enqueue(Task(1)).await?;
    assert!(!rig.reaches(id, JobState::Running).await?.stopping);
    rig.cut_off(doomed).await?;
    rig.client.cancel(id).await?;
    let status = rig.status(id).await?;
    assert_eq!((status.state, status.stopping), (JobState::Running, true));

    rig.relay().await?;
    rig.advance(HOUR).await?;
    assert!(!rig.reaches(id, JobState::Cancelled).await?.stopping);
    Ok(())
}

#[apply(on_both)]
async fn a_job_that_ends_before_it_hears_of_its_cancellation_is_cancelled(rig: &Rig) -> Result {
    let (room, gate) = (Room::new(), Gate::new());
    let unaware = handler(move |job, ctx| async move {
        let _inside = room.enter();
        gate.pass().await;
        match job.0 {
            0 => write_effect(job, ctx).await,
            1 => Ok(ctx.follow_up(Task(9)).map(|()| 1)?),
            2 => Err("to be retried".into()),
            3 => Err(JobError::permanent("for good")),
            _ => Err(JobError::snooze(Duration::ZERO)),
        }
    });
    rig.fleet(2, |worker| worker.handle(unaware)).await?;
    let ids = rig.enqueue_all((0..5).map(Task)).await?;
    room.holds(5).await?;
    for &id in &ids {
        assert_eq!(rig.client.cancel(id).await?, Cancellation::Stopping);
    }

    gate.open();
    rig.count_reaches("state = 'cancelled'", 5).await?;
    assert_eq!(
        (rig.count("true").await?, rig.effects().await?),
        (5, vec![])
    );
    Ok(())
}

#[apply(on_both)]
async fn against_a_finishing_job_one_side_wins_and_the_caller_is_told_which(rig: &Rig) -> Result {
    const JOBS: i32 = 60;
    let gates: &[Gate] = Vec::leak((0..JOBS).map(|_| Gate::new()).collect());
    let racer = handler(move |job, ctx| async move {
        gates[job.0 as usize].pass().await;
        // Half commit in their own transaction, and half in the engine's batch.
        if job.0 % 2 == 0 {
            write_effect(job, ctx).await
        } else {
            Ok(job.0)
        }
    });
    rig.fleet(3, |worker| worker.concurrency(20).handle(racer))
        .await?;
    let ids = rig.enqueue_all((0..JOBS).map(Task)).await?;
    rig.count_reaches("state = 'running'", JOBS.into()).await?;

    // The head start grows after a cancellation wins and shrinks after a success, so it stays close.
    let (mut head_start, mut committed) = (0, Vec::new());
    for (n, id) in (0..).zip(ids) {
        gates[n as usize].open();
        dawdle(head_start).await;
        match rig.client.cancel(id).await? {
            Cancellation::Stopping => {
                rig.reaches(id, JobState::Cancelled).await?;
                head_start += 2;
            }
            answer => {
                assert_eq!(answer, Cancellation::TooLate(JobState::Succeeded));
                assert_eq!(rig.status(id).await?.state, JobState::Succeeded);
                committed.extend((n % 2 == 0).then_some(n));
                head_start = head_start.saturating_sub(2);
            }
        }
    }
    assert_eq!(rig.effects().await?, committed);
    Ok(())
}

#[apply(on_both)]
async fn a_cancelled_job_whose_worker_crashed_does_not_restart(rig: &Rig) -> Result {
    let doomed = rig
        .doomed(|worker| worker.handle(handler(|_, _| hang())))
        .await?;
    let id = rig.enqueue(Task(1)).await?;
    rig.reaches(id, JobState::Running).await?;
    rig.crash(doomed).await?;
    assert_eq!(rig.client.cancel(id).await?, Cancellation::Stopping);

    rig.workers(1, write_effect).await?;
    assert_eq!(rig.reaches(id, JobState::Cancelled).await?.attempt, 1);
    Ok(())
}
