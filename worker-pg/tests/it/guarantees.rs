//! G1 to G8, one test or more each.

use crate::support::*;

#[apply(on_all)]
async fn g1_accepted_jobs_finish_though_their_worker_dies(rig: &Rig) -> Result {
    let room = Room::new();
    let stuck = handler(move |job, ctx| async move {
        write_effect(job, ctx).await?;
        let _inside = room.enter();
        hang().await
    });
    let doomed = rig
        .doomed(|worker| worker.concurrency(3).handle(stuck))
        .await?;
    rig.enqueue_all((0..20).map(Task)).await?;
    room.holds(3).await?;
    rig.crash(doomed).await?;

    rig.workers(2, write_effect).await?;
    rig.succeeded(20).await?;
    assert_eq!(rig.effects().await?, numbers(0..20));
    Ok(())
}

#[apply(on_sqs)]
async fn g1_accepted_jobs_finish_though_sqs_drops_every_message(rig: &Rig) -> Result {
    let sqs = rig.sqs();
    let relay = rig.relay().await?;
    rig.enqueue_all((0..20).map(Task)).await?;
    rig.messages_wait(20).await?;
    relay.stop().await?;
    sqs.purge().await?;
    rig.no_message_is_left().await?;

    rig.start(
        rig.worker_on(sqs.broker().count_lag(secs(1)))
            .await?
            .handle(write_effect),
    )
    .await?;
    rig.succeeded(20).await?;
    assert_eq!(rig.effects().await?, numbers(0..20));
    Ok(())
}

#[apply(on_all)]
async fn g2_a_job_runs_if_its_transaction_commits_and_never_otherwise(rig: &Rig) -> Result {
    rig.workers(2, write_effect).await?;
    let (mut kept, mut undone) = (rig.pool.begin().await?, rig.pool.begin().await?);
    let committed = rig.client.enqueue_in(&mut kept, Task(1)).await?.id;
    let rolled_back = rig.client.enqueue_in(&mut undone, Task(2)).await?.id;
    rig.count_stays("true", 0).await?;
    assert!(rig.effects().await?.is_empty());

    undone.rollback().await?;
    kept.commit().await?;
    rig.succeeds(committed).await?;
    assert_eq!(rig.client.status(rolled_back).await?, None);
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}

#[apply(on_all)]
async fn g3_one_key_is_one_job_while_it_waits_runs_and_is_remembered(rig: &Rig) -> Result {
    let id = rig.enqueue(task(1).key("k")).await?;
    let is_still_one_job = async || -> Result {
        let again = rig.client.enqueue(task(1).key("k")).await?;
        assert_eq!((again.id, again.duplicate), (id, true));
        let other = rig.client.enqueue(task(2).key("k")).await;
        assert!(matches!(other, Err(Error::KeyConflict { existing, .. }) if existing == id));
        Ok(())
    };
    is_still_one_job().await?;

    let gate = Gate::new();
    rig.workers(2, move |job, ctx| async move {
        gate.pass().await;
        write_effect(job, ctx).await
    })
    .await?;
    rig.reaches(id, JobState::Running).await?;
    is_still_one_job().await?;

    gate.open();
    rig.succeeds(id).await?;
    is_still_one_job().await?;
    assert_eq!(
        (rig.count("true").await?, rig.effects().await?),
        (1, vec![1])
    );
    Ok(())
}

#[apply(on_all)]
async fn g4_writes_commit_with_the_success_and_with_no_other_ending(rig: &Rig) -> Result {
    let runs = Log::new();
    rig.workers(2, move |_, ctx| async move {
        let run = runs.push(()) as i32;
        write_effect(Task(run), ctx).await?;
        match run {
            1 => Err("an error".into()),
            2 => panic!("{DELIBERATE}"),
            3 => Err(JobError::snooze(Duration::ZERO)),
            4 => hang().await,
            _ => Ok(run),
        }
    })
    .await?;
    let id = rig
        .enqueue(task(0).retry_policy(attempts(9)).timeout(secs(3)))
        .await?;
    let output = soon(rig.client.output::<Task>(id)).await??;
    assert!(output >= 5);
    assert_eq!(rig.effects().await?, [output]);
    Ok(())
}

#[apply(on_sqs_and_postgres)]
#[apply(slow)]
async fn g5_a_job_keeps_its_lease_while_handlers_hold_every_thread_and_connection(
    rig: &Rig,
) -> Result {
    let (starts, both_connected) = (Log::new(), Gate::new());
    let pool = sqlx::postgres::PgPoolOptions::new().max_connections(2);
    let ledger = PgLedger::builder()
        .with_pool(pool.connect(rig.database.url()).await?)
        .await?;
    let hog = handler(move |job, ctx| async move {
        write_effect(job, ctx).await?;
        if starts.push(job.0) == 2 {
            both_connected.open();
        }
        both_connected.pass().await;
        // Only the heartbeat's own timer can renew it, since nothing else has a thread to run on.
        std::thread::sleep(REAL_LEASE + secs(2));
        Ok(job.0)
    });
    let worker = Worker::new(ledger)
        .queue("default", rig.source())
        .lease(REAL_LEASE);
    // Its engine has a thread of its own too, and would free the jobs if their leases lapsed.
    rig.relay().await?;
    rig.start(worker.handle(hog)).await?;

    for id in rig.enqueue_all([Task(1), Task(2)]).await? {
        assert_eq!(rig.succeeds(id).await?.attempt, 1);
    }
    assert_eq!(
        (starts.sorted(), rig.effects().await?),
        (vec![1, 2], vec![1, 2])
    );
    Ok(())
}

#[apply(on_sqs_and_postgres)]
#[apply(slow)]
async fn g6_a_handler_stops_before_its_job_restarts_ahead_of_the_backlog(rig: &Rig) -> Result {
    let (room, starts, gate) = (Room::new(), Log::new(), Gate::new());
    let stuck = handler(move |_, _| async move {
        let _inside = room.enter();
        hang().await
    });
    // No move of the ledger's clock would tell the worker that its time is up.
    let build = |worker: Worker| worker.lease(REAL_LEASE).concurrency(1).handle(stuck);
    let doomed = rig.doomed(build).await?;
    let orphan = rig.enqueue(Task(0)).await?;
    room.holds(1).await?;

    rig.enqueue_all((1..=20).map(Task)).await?;
    let rescuer = handler(move |Task(n), _| async move {
        if n == 0 {
            drop(room.enter());
        }
        starts.push(n);
        gate.pass().await;
        Ok(n)
    });
    rig.fleet(1, |worker| worker.concurrency(1).handle(rescuer))
        .await?;
    starts.has(1).await?;
    rig.cut_off(doomed).await?;
    rig.reaches(orphan, JobState::Queued).await?;
    rig.pass().await?;
    gate.open();

    assert_eq!(rig.succeeds(orphan).await?.attempt, 2);
    assert_eq!(room.peak(), 1, "both attempts ran at once");
    assert_eq!(starts.all()[1], 0, "it did not get the very next slot");
    Ok(())
}

#[apply(on_all)]
async fn g7_a_graceful_stop_costs_no_attempt_and_hides_no_message(rig: &Rig) -> Result {
    let room = Room::new();
    let ids = rig
        .enqueue_all((0..5).map(|n| task(n).retry_policy(attempts(1))))
        .await?;
    for _ in 0..2 {
        let worker = rig.workers(1, move |job, ctx| async move {
            let _inside = room.enter();
            write_effect(job, ctx).await?;
            hang().await
        });
        let worker = worker.await?;
        room.holds(5).await?;
        worker.stop().await?;
        assert_eq!(rig.hidden_messages().await?, 0);
        for &id in &ids {
            let job = rig.status(id).await?;
            assert_eq!(
                (job.state, job.attempt, job.errors),
                (JobState::Queued, 0, vec![])
            );
        }
        room.holds(0).await?;
    }

    rig.workers(1, write_effect).await?;
    rig.succeeded(5).await?;
    assert_eq!(rig.effects().await?, numbers(0..5));
    Ok(())
}

#[apply(on_all)]
async fn g8_bad_jobs_stop_no_other_and_are_kept_intact(rig: &Rig) -> Result {
    let ids = rig
        .enqueue_all((-3..10).map(|n| task(n).retry_policy(attempts(1))))
        .await?;
    let picky = handler(|job, ctx| async move {
        match job.0 {
            -3 => panic!("{DELIBERATE}"),
            -2 => Err("a\0b".into()),
            -1 => {
                sqlx::query("select 1 / 0")
                    .execute(&mut *ctx.tx().await?)
                    .await?;
                Ok(0)
            }
            _ => write_effect(job, ctx).await,
        }
    });
    rig.workers(1, picky).await?;

    rig.succeeded(10).await?;
    for (n, id) in (-3..0).zip(ids) {
        assert_eq!(rig.fails(id).await?.errors.len(), 1);
        assert_eq!(rig.record(id).await?.job::<Task>()?, Task(n));
    }
    assert_eq!(rig.effects().await?, numbers(0..10));
    rig.no_message_is_left().await
}
