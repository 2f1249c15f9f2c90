//! Limits and order within a group, across workers.

use std::num::NonZeroU32;

use crate::support::*;

fn in_group(n: i32, limit: u32) -> JobRequest {
    task(n).group(Group::new("tenant", limit))
}

#[apply(on_both_orderly)]
async fn the_first_jobs_run_up_to_the_limit_and_the_rest_cost_nothing(rig: &Rig) -> Result {
    let (room, starts, gate) = (Room::new(), Log::new(), Gate::new());
    let worker = rig.workers(3, move |Task(n), _| async move {
        let _inside = room.enter();
        starts.push(n);
        gate.pass().await;
        dawdle(20).await;
        Ok(n)
    });
    let worker = worker.await?;
    rig.enqueue_all((0..24).map(|n| in_group(n, 3))).await?;

    room.holds(3).await?;
    let backlog = worker
        .backlog_where(|b| (b.waiting, b.running, b.held) == (0, 3, 21))
        .await?;
    assert_eq!(
        backlog.desired_workers(NonZeroU32::new(10).unwrap(), secs(1)),
        1
    );
    assert_eq!(starts.sorted(), [0, 1, 2]);
    rig.pass().await?;
    rig.messages_wait_beside(0, 3).await?;

    gate.open();
    rig.succeeded(24).await?;
    assert_eq!((room.peak(), starts.sorted()), (3, numbers(0..24)));
    Ok(())
}

#[apply(on_both)]
async fn a_limit_of_one_keeps_order_through_retries_and_goes_on_after_a_failure(
    rig: &Rig,
) -> Result {
    let starts = Log::new();
    rig.workers(3, move |Task(n), ctx| async move {
        match (starts.push(n), n, ctx.attempt()) {
            (_, 1, 1) => Err(JobError::retry_after(MINUTE * 30, "later")),
            (4, ..) => Err(JobError::snooze(MINUTE * 30)),
            (_, 3, _) => Err("never".into()),
            _ => write_effect(Task(n), ctx).await,
        }
    })
    .await?;
    for n in 0..6 {
        rig.enqueue(in_group(n, 1)).await?;
    }
    for succeeded in [1, 2] {
        rig.succeeded(succeeded).await?;
        rig.count_reaches("run_at > worker.clock()", 1).await?;
        rig.count_stays("state = 'queued'", 6 - succeeded).await?;
        rig.advance(MINUTE * 30).await?;
    }
    rig.succeeded(5).await?;
    assert_eq!(starts.all(), [0, 1, 1, 2, 2, 3, 3, 3, 4, 5]);
    Ok(())
}

#[apply(on_both_and_lossy)]
async fn a_job_keeps_its_place_through_a_crash(rig: &Rig) -> Result {
    let starts = Log::new();
    let doomed = rig
        .doomed(|worker| worker.handle(handler(|_, _| hang())))
        .await?;
    let ids = rig.enqueue_all((0..3).map(|n| in_group(n, 1))).await?;
    rig.reaches(ids[0], JobState::Running).await?;
    rig.crash(doomed).await?;

    rig.workers(
        2,
        move |Task(n), _| async move { Ok(starts.push(n) as i32) },
    )
    .await?;
    rig.succeeded(3).await?;
    assert_eq!(starts.all(), [0, 1, 2]);
    Ok(())
}

#[apply(on_both)]
async fn a_cancelled_deleted_or_delayed_job_holds_up_no_other(rig: &Rig) -> Result {
    let jobs = (0..6).map(|n| in_group(n, 1).delay(if n == 0 { HOUR } else { Duration::ZERO }));
    let ids = rig.enqueue_all(jobs).await?;
    rig.client.cancel(ids[1]).await?;
    rig.client.delete(ids[2]).await?;
    rig.client.cancel(ids[4]).await?;
    rig.enqueue(in_group(6, 1).delay(MINUTE * 10)).await?;

    rig.workers(2, write_effect).await?;
    rig.succeeded(2).await?;
    rig.advance(MINUTE * 10).await?;
    rig.succeeded(3).await?;
    assert_eq!(rig.effects().await?, [3, 5, 6]);
    rig.client.retry(ids[4]).await?;
    rig.succeeds(ids[4]).await.map(drop)
}

#[apply(on_both)]
async fn jobs_enqueued_as_others_finish_are_never_stranded_or_over_the_limit(rig: &Rig) -> Result {
    let rooms = [(); 4].map(|()| Room::new());
    rig.workers(3, move |job, ctx| async move {
        let _inside = rooms[job.0 as usize % 4].enter();
        if job.0 % 3 == 0 {
            write_effect(job, ctx).await
        } else {
            Ok(job.0)
        }
    })
    .await?;
    let producers = (0..8).map(async |producer| {
        for n in (producer..80).step_by(8) {
            let job = task(n).group(Group::new((n % 4).to_string(), 1));
            let mut tx = rig.pool.begin().await?;
            rig.client.enqueue_in(&mut tx, job).await?;
            tx.commit().await?;
        }
        anyhow::Ok(())
    });
    futures_util::future::try_join_all(producers).await?;

    rig.succeeded(80).await?;
    assert_eq!(rooms.map(Room::peak), [1; 4]);
    Ok(())
}

#[apply(on_both)]
async fn an_open_transaction_that_joins_a_group_does_not_stall_it(rig: &Rig) -> Result {
    rig.enqueue_all((0..3).map(|n| in_group(n, 1))).await?;
    let mut tx = rig.pool.begin().await?;
    rig.client.enqueue_in(&mut tx, in_group(3, 1)).await?;
    rig.workers(2, write_effect).await?;

    rig.succeeded(3).await?;
    tx.commit().await?;
    rig.succeeded(4).await
}

#[apply(on_both)]
async fn a_tenant_with_thousands_of_waiting_jobs_does_not_delay_another(rig: &Rig) -> Result {
    beside_a_busy_tenant(rig, 2).await
}

#[apply(on_both)]
#[ignore = "slow"]
async fn a_tenant_with_100_000_waiting_jobs_does_not_delay_another(rig: &Rig) -> Result {
    beside_a_busy_tenant(rig, 100).await
}

async fn beside_a_busy_tenant(rig: &Rig, thousands: i32) -> Result {
    for batch in 0..thousands {
        rig.enqueue_all((1..=1_000).map(|n| in_group(batch * 1_000 + n, 2)))
            .await?;
    }
    let starts = Log::new();
    let busy = handler(move |Task(n), _| async move {
        starts.push(n);
        dawdle(100).await;
        Ok(n)
    });
    rig.fleet(2, |worker| worker.concurrency(2).handle(busy))
        .await?;
    starts.has(4).await?;

    let id = rig.enqueue(task(0).group(Group::new("another", 1))).await?;
    let before = starts.all().len();
    rig.succeeds(id).await?;
    // Counted in the busy tenant's starts, which slow down with the machine as this one does.
    let overtaken_by = starts
        .all()
        .iter()
        .skip(before)
        .take_while(|n| **n != 0)
        .count();
    assert!(overtaken_by < 50, "{overtaken_by} jobs started first");
    Ok(())
}

#[apply(on_postgres)]
async fn a_batch_that_waits_on_a_key_stays_behind_the_job_that_it_repeats(rig: &Rig) -> Result {
    let keyed = |n: i32| in_group(n, 1).key(n.to_string());
    let (mut blocker, mut batch) = (rig.pool.begin().await?, rig.pool.begin().await?);
    rig.client
        .enqueue_in(&mut blocker, task(0).key("0"))
        .await?;
    let jobs = [task(0).key("0"), keyed(1), keyed(2)];
    let overtake = async {
        let waiting = "select count(*) from pg_stat_activity
                       where datname = current_database() and wait_event = 'transactionid'";
        let waiting = async || {
            Ok(sqlx::query_scalar::<_, i64>(waiting)
                .fetch_one(&rig.pool)
                .await?)
        };
        eventually(waiting, |count| *count == 1).await?;
        rig.enqueue(keyed(1)).await?;
        anyhow::Ok(blocker.rollback().await?)
    };
    let (stored, overtaken) = tokio::join!(rig.client.enqueue_many_in(&mut batch, jobs), overtake);
    stored?;
    overtaken?;
    batch.commit().await?;

    let starts = Log::new();
    rig.workers(1, move |Task(n), _| async move {
        if n > 0 {
            starts.push(n);
        }
        Ok(n)
    })
    .await?;
    assert_eq!(starts.has(2).await?, [1, 2]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_first_job_that_leaves_as_it_is_being_seated_gives_way_to_the_next_alone(
    rig: &Rig,
) -> Result {
    rig.execute("alter function worker.advance reset lock_timeout")
        .await?;
    for leave in [
        "select worker.delete_jobs(array[$1])",
        "select worker.cancel_job($1)",
        "select worker.reschedule($1, null, null, now() + interval '1 hour')",
    ] {
        let ids = rig.enqueue_all((0..4).map(|n| in_group(n, 1))).await?;
        // This stops `advance` once it has found the first job, and before it reads that job's limit.
        let mut tx = rig.pool.begin_with("begin; lock table worker.job").await?;
        let leaves = async {
            holds_up_another(rig, &mut tx).await?;
            sqlx::query(leave).bind(ids[0]).execute(&mut *tx).await?;
            Ok(tx.commit().await?)
        };
        let advance = || rig.execute("select worker.advance('default', null, null)");
        tokio::try_join!(advance(), leaves)?;

        for next in &ids[1..] {
            advance().await?;
            let seated = sqlx::query_scalar::<_, JobId>("select job from worker.line where seated");
            assert_eq!(seated.fetch_all(&rig.pool).await?, [*next], "{leave}");
            rig.client.cancel(*next).await?;
        }
    }
    Ok(())
}
