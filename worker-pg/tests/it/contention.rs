//! Features that reach for the same rows or the same job at once.

use futures_util::future::try_join_all;

use crate::support::*;

#[apply(on_both)]
async fn cancelling_the_jobs_of_a_moving_group_never_deadlocks(rig: &Rig) -> Result {
    let grouped = |n| task(n).group(Group::new("tenant", 4));
    let ids = rig.enqueue_all((0..160).map(grouped)).await?;
    rig.workers(2, write_effect).await?;

    // From the head of the line, which is where the group lets jobs out.
    let cancel_every_fourth = async |first| {
        let mut too_late = Vec::new();
        for (n, id) in (0..).zip(&ids).skip(first).step_by(4) {
            if let Cancellation::TooLate(_) = rig.client.cancel(*id).await? {
                too_late.push(n);
            }
        }
        anyhow::Ok(too_late)
    };
    let mut too_late = try_join_all((0..4).map(cancel_every_fourth))
        .await?
        .concat();
    too_late.sort();

    rig.count_reaches("finished_at is null", 0).await?;
    assert_eq!(rig.effects().await?, too_late);
    Ok(())
}

#[apply(on_both)]
async fn a_success_waits_for_a_follow_ups_key_and_keeps_its_work(rig: &Rig) -> Result {
    let shared = || task(0).key("shared").delay(HOUR);
    let mut holder = rig.pool.begin().await?;
    let follow_up = rig.client.enqueue_in(&mut holder, shared()).await?.id;
    let returned = Log::new();
    rig.workers(1, move |job, ctx: Context| async move {
        ctx.follow_up(shared())?;
        let output = write_effect(job, ctx).await;
        returned.push(job.0);
        output
    })
    .await?;

    let id = rig.enqueue(task(1)).await?;
    returned.has(1).await?;
    eventually(async || rig.lock_waits().await, |waits| !waits.is_empty()).await?;
    // The engine's other calls give up on a lock after a second.
    outlast(secs(2)).await;
    assert_eq!(rig.status(id).await?.state, JobState::Running);
    holder.commit().await?;

    assert_eq!(rig.succeeds(id).await?.attempt, 1);
    assert_eq!((returned.all(), rig.effects().await?), (vec![1], vec![1]));
    let keyed = rig.records("key = 'shared'").await?;
    assert_eq!(keyed.len(), 1);
    assert_eq!(keyed[0].status.id, follow_up);
    Ok(())
}

#[apply(on_postgres)]
async fn one_tenants_many_single_enqueues_do_not_stand_in_front_of_another(rig: &Rig) -> Result {
    let mut tx = rig.pool.begin().await?;
    for n in 1..=3_000 {
        let job = task(n).group(Group::new("busy", 1));
        rig.client.enqueue_in(&mut tx, job).await?;
    }
    tx.commit().await?;
    rig.enqueue(task(0).group(Group::new("quiet", 1))).await?;

    let starts = Log::new();
    rig.workers(1, move |Task(n), _| async move {
        starts.push(n);
        Ok(n)
    })
    .await?;
    let first = &starts.has(4).await?[..4];
    assert!(first.contains(&0), "{first:?}");
    Ok(())
}

#[apply(on_both)]
async fn a_retry_waits_for_the_last_attempts_thread_to_return(rig: &Rig) -> Result {
    let (room, told, gate) = (Room::new(), Gate::new(), Gate::new());
    rig.workers(2, move |Task(n), ctx: Context| async move {
        let work = move |ctx: &Context| {
            let _inside = room.enter();
            if ctx.attempt() == 1 {
                while !ctx.is_cancelled() {
                    std::thread::sleep(millis(10));
                }
                told.open();
                gate.block();
            }
        };
        ctx.blocking(work).await?;
        Ok(n)
    })
    .await?;

    let id = rig.enqueue(task(1).timeout(secs(3))).await?;
    soon(told.pass()).await?;
    rig.advance(secs(1)).await?;
    rig.count_stays("state = 'running' and attempt = 1", 1)
        .await?;
    gate.open();
    assert_eq!(rig.succeeds(id).await?.attempt, 2);
    assert_eq!(room.peak(), 1);
    Ok(())
}

#[apply(on_sqs)]
async fn a_message_on_another_queue_does_not_start_a_paused_job(rig: &Rig) -> Result {
    rig.client.pause("paused").await?;
    let id = rig.enqueue(task(1).queue("paused").key("same")).await?;
    let mut message = envelope(1);
    message["key"] = "same".into();
    rig.sqs().send(message).await?;

    rig.workers(1, write_effect).await?;
    rig.no_message_is_left().await?;
    assert_eq!(rig.status(id).await?.state, JobState::Queued);
    Ok(())
}

#[apply(on_both)]
async fn an_outcome_that_keeps_failing_holds_up_no_other(rig: &Rig) -> Result {
    // An error of the sort that an outage gives too, for this one job.
    let poison = "
        create function poison() returns trigger language plpgsql as $$ begin raise out_of_memory; end $$;
        create trigger poison before update on worker.run
        for each row when (new.output = '0') execute function poison()";
    sqlx::raw_sql(poison).execute(&rig.pool).await?;
    let poisoned = rig.enqueue_all((0..30).map(Task)).await?[0];
    rig.workers(1, |Task(n), _| async move { Ok(n) }).await?;
    rig.succeeded(29).await?;

    let cure = sqlx::query("drop function poison cascade");
    cure.execute(&rig.pool).await?;
    assert_eq!(rig.succeeds(poisoned).await?.attempt, 1);
    Ok(())
}

#[apply(on_both)]
#[apply(slow)]
async fn tables_that_are_locked_for_less_than_a_lease_cost_no_attempt_and_few_sessions(
    rig: &Rig,
) -> Result {
    let (room, locked) = (Room::new(), Gate::new());
    let work = handler(move |job, ctx| async move {
        let _inside = room.enter();
        locked.pass().await;
        if job.0 % 2 == 0 {
            ctx.checkpoint(&1).await?;
        }
        write_effect(job, ctx).await
    });
    let ids = rig.enqueue_all((0..4).map(task)).await?;
    // At this lease the engine gives up on a call after five seconds.
    rig.start(rig.worker().await?.lease(secs(15)).handle(work))
        .await?;
    room.holds(4).await?;

    let mut vacuum = rig.pool.begin().await?;
    let lock = "lock table worker.line, worker.run in access exclusive mode";
    sqlx::raw_sql(lock).execute(&mut *vacuum).await?;
    locked.open();
    // The server ends each of the engine's waits, so that no session is left behind in one.
    let engine_waits = async || {
        let mut waits = rig.lock_waits().await?;
        waits.retain(|wait| !wait.starts_with("job "));
        Ok(waits)
    };
    let each_ends = async {
        for _ in 0..2 {
            let before = eventually(engine_waits, |waits| !waits.is_empty()).await?;
            let ended = |now: &Vec<String>| !before.iter().any(|wait| now.contains(wait));
            eventually(engine_waits, ended).await?;
        }
        anyhow::Ok(())
    };
    tokio::join!(each_ends, outlast(secs(7))).0?;
    vacuum.commit().await?;

    for id in ids {
        let job = rig.succeeds(id).await?;
        assert_eq!((job.attempt, messages(&job)), (1, vec![]));
    }
    assert_eq!(rig.effects().await?, numbers(0..4));
    Ok(())
}
