//! Shutdown by a future. Signals need a process of their own, and are in `system-tests`.

use crate::support::*;

#[apply(on_both)]
async fn running_jobs_finish_within_the_grace_and_no_more_start(rig: &Rig) -> Result {
    let (room, gate) = (Room::new(), Gate::new());
    let patient = handler(move |job, ctx| async move {
        let _inside = room.enter();
        ctx.shutting_down().await;
        gate.pass().await;
        write_effect(job, ctx).await
    });
    let worker = rig
        .fleet(1, |worker| worker.shutdown_grace(HOUR).handle(patient))
        .await?;
    rig.enqueue_all([Task(1), Task(2)]).await?;
    room.holds(2).await?;
    worker.monitor.ready()?;

    worker.begin_shutdown();
    eventually(async || Ok(worker.monitor.ready()), Result::is_err)
        .await?
        .unwrap_err();
    if !rig.has_broker() {
        // A claim that is on the wire is not called off. An open poll is, and is left for this to test.
        rig.pass().await?;
    }
    let late = rig.enqueue(Task(3)).await?;
    rig.do_not_start(&[late]).await?;
    assert!(worker.monitor.is_live());
    gate.open();
    worker.stop().await?;
    assert_eq!(
        (rig.effects().await?, rig.hidden_messages().await?),
        (vec![1, 2], 0)
    );
    Ok(())
}

#[apply(on_both_orderly)]
async fn a_job_keeps_its_lease_through_a_grace_longer_than_the_lease(rig: &Rig) -> Result {
    let gate = Gate::new();
    let slow = handler(move |job, ctx| async move {
        ctx.shutting_down().await;
        gate.pass().await;
        write_effect(job, ctx).await
    });
    let build = |worker: Worker| worker.shutdown_grace(HOUR).handle(slow);
    let worker = rig.fleet(1, build).await?;
    let id = rig.enqueue(Task(1)).await?;
    rig.reaches(id, JobState::Running).await?;
    rig.relay().await?;

    worker.begin_shutdown();
    until("the grace has begun", async || {
        Ok(worker.monitor.ready().is_err())
    })
    .await?;
    for _ in 0..3 {
        rig.advance(LEASE * 2 / 3).await?;
    }
    gate.open();
    worker.stop().await?;
    let job = rig.status(id).await?;
    assert_eq!((job.state, job.attempt), (JobState::Succeeded, 1));
    rig.no_message_is_left().await
}

#[apply(on_both)]
async fn dropping_the_workers_future_hands_its_jobs_back(rig: &Rig) -> Result {
    let stuck = handler(|_, _| hang());
    let build = |worker: Worker| worker.shutdown_grace(HOUR).handle(stuck);
    let worker = rig.fleet(1, build).await?;
    let id = rig.enqueue(Task(1)).await?;
    rig.reaches(id, JobState::Running).await?;

    worker.abort();
    assert_eq!(rig.reaches(id, JobState::Queued).await?.attempt, 0);
    Ok(())
}

#[apply(on_both)]
async fn a_shutdown_that_has_already_come_runs_no_job(rig: &Rig) -> Result {
    let id = rig.enqueue(Task(1)).await?;
    soon(rig.worker().await?.handle(write_effect).run_until(async {})).await??;
    assert_eq!(rig.status(id).await?.state, JobState::Queued);
    Ok(())
}

#[apply(on_both_orderly)]
#[apply(slow)]
async fn a_worker_stops_when_idle_but_not_while_a_job_runs(rig: &Rig) -> Result {
    const IDLE: Duration = secs(5);
    let slow = |job, ctx| async move {
        outlast(IDLE + secs(1)).await;
        write_effect(job, ctx).await
    };
    let id = rig.enqueue(Task(1)).await?;
    // Sending the message must not use up the worker's idle time.
    let relay = rig.relay().await?;
    rig.messages_wait(1).await?;
    relay.stop().await?;
    let worker = rig
        .worker()
        .await?
        .stop_when_idle(IDLE)
        .handle(handler(slow));

    soon(worker.run_until(hang::<()>())).await??;
    // It has no grace, so stopping any sooner would have handed the job back.
    let job = rig.status(id).await?;
    assert_eq!(job.state, JobState::Succeeded);
    assert!(rig.now().await? >= job.finished_at.unwrap() + IDLE);
    Ok(())
}
