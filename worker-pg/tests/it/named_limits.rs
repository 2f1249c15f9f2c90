//! G9: rates and numbers at once that hold across workers, with turns among keys.

use crate::priorities::PATIENT_CLAIMS;
use crate::support::*;

fn mail(n: i32) -> JobRequest {
    task(n).limit("mail")
}

fn mail_of(n: i32, key: impl ToString) -> JobRequest {
    mail(n).limit_key(key.to_string())
}

async fn succeed(Task(n): Task, _: Context) -> Result<i32, JobError> {
    Ok(n)
}

/// The most by which the starts of any window, among jobs with the same `scope`, exceed `rate` a second.
async fn largest_burst(rig: &Rig, scope: &str, rate: f64) -> Result<f64> {
    // Ten microseconds allow for the rounding of a time to a float.
    let sql = format!(
        "with starts as (
             select {scope} as scope, date_part('epoch', started_at) as at, row_number() over (partition by {scope} order by started_at) as n
             from worker.jobs where limit_name = 'mail' and started_at is not null)
         select max(b.n - a.n + 1 - $1 * (b.at - a.at + 1e-5)) from starts a join starts b on a.scope = b.scope and a.n <= b.n"
    );
    let burst = sqlx::query_scalar(sqlx::AssertSqlSafe(sql)).bind(rate);
    Ok(burst.fetch_one(&rig.pool).await?)
}

#[apply(on_both)]
async fn no_window_of_starts_passes_the_rate_and_its_burst(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().rate(40, secs(1)).burst(5))
        .await?;
    rig.enqueue_all((0..80).map(|n| mail_of(n, n % 7))).await?;
    // Tokens must not pile up while no worker runs.
    rig.advance(HOUR).await?;
    rig.workers(4, succeed).await?;
    rig.succeeded(80).await?;
    let burst = largest_burst(rig, "limit_name", 40.0).await?;
    assert!(burst <= 5.0, "{burst}");
    rig.no_message_is_left().await?;
    rig.is_empty(&["line"]).await
}

#[apply(on_both)]
async fn each_key_has_its_own_rate(rig: &Rig) -> Result {
    let limit = Limit::new().per_key_rate(1, HOUR).per_key_burst(2);
    rig.client.set_limit("mail", limit).await?;
    rig.workers(3, succeed).await?;
    rig.enqueue_all((0..24).map(|n| mail_of(n, n % 6))).await?;
    for started in [12, 18, 24] {
        rig.succeeded(started).await?;
        rig.count_stays("state <> 'queued'", started).await?;
        rig.advance(HOUR).await?;
    }
    let hourly = 1.0 / 3600.0;
    assert!(largest_burst(rig, "limit_key", hourly).await? <= 2.0);
    assert!(
        largest_burst(rig, "limit_name", hourly).await? > 10.0,
        "the keys shared one rate"
    );
    Ok(())
}

#[apply(on_both)]
async fn no_more_run_at_once_than_the_limit_or_a_key_allows(rig: &Rig) -> Result {
    let (all, keys, gate) = (Room::new(), [(); 3].map(|()| Room::new()), Gate::new());
    rig.client
        .set_limit("mail", Limit::new().at_once(5).per_key_at_once(2))
        .await?;
    rig.workers(3, move |Task(n), ctx| async move {
        let _inside = (all.enter(), keys[n as usize % 3].enter());
        gate.pass().await;
        dawdle(15).await;
        match (n % 4, ctx.attempt()) {
            (0, 1) => Err("once more".into()),
            _ => write_effect(Task(n), ctx).await,
        }
    })
    .await?;
    let ids = rig.enqueue_all((0..45).map(|n| mail_of(n, n % 3))).await?;
    all.holds(5).await?;
    assert_eq!(
        rig.status(ids[44]).await?.waiting_on.as_deref(),
        Some("limit mail")
    );

    gate.open();
    rig.succeeded(45).await?;
    assert_eq!((all.peak(), keys.map(Room::peak)), (5, [2; 3]));
    rig.is_empty(&["line"]).await
}

#[apply(on_both)]
async fn a_crashed_workers_job_gives_up_its_place_and_needs_a_new_token(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().rate(1, HOUR).at_once(1))
        .await?;
    let doomed = rig
        .doomed(|worker| worker.handle(handler(|_, _| hang())))
        .await?;
    let id = rig.enqueue(mail(1)).await?;
    rig.reaches(id, JobState::Running).await?;
    rig.crash(doomed).await?;
    rig.workers(1, succeed).await?;
    rig.status_where(id, |job| job.waiting_on.as_deref() == Some("limit mail"))
        .await?;
    rig.count_stays("attempt = 1 and state = 'queued'", 1)
        .await?;

    rig.client
        .set_limit("mail", Limit::new().at_once(1))
        .await?;
    assert_eq!(rig.succeeds(id).await?.attempt, 2);
    Ok(())
}

#[apply(on_both)]
async fn a_key_with_one_job_does_not_wait_for_a_key_with_thousands(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().rate(5, secs(1)))
        .await?;
    rig.enqueue_all((1..3_000).map(|n| mail_of(n, "large")))
        .await?;
    rig.workers(2, succeed).await?;
    let started = async || rig.count("attempt > 0").await;
    eventually(started, |jobs| *jobs >= 2).await?;

    let small = rig.enqueue(mail_of(0, "small")).await?;
    let before = started().await?;
    rig.succeeds(small).await?;
    // By the ledger's times, since one worker can be slower than the other to reach a handler.
    let ahead = "started_at < (select started_at from worker.jobs where limit_key = 'small')";
    let ahead = rig.count(ahead).await?;
    assert!(ahead <= before + 2, "{ahead} after {before}");
    Ok(())
}

#[apply(on_both)]
async fn under_a_limit_a_priority_goes_ahead_of_other_keys_turns(rig: &Rig) -> Result {
    let starts = Log::new();
    rig.client
        .set_limit("mail", Limit::new().at_once(1))
        .await?;
    rig.enqueue_all((1..30).map(|n| mail_of(n, n))).await?;
    rig.enqueue(mail_of(0, "urgent").priority(5)).await?;
    rig.workers(
        1,
        move |Task(n), _| async move { Ok(starts.push(n) as i32) },
    )
    .await?;
    assert_eq!(starts.has(30).await?[0], 0);
    Ok(())
}

#[apply(on_both)]
async fn jobs_behind_a_limit_hold_up_no_other_job(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().rate(1, HOUR))
        .await?;
    rig.enqueue_all((0..2_000).map(|n| mail_of(n, n).priority(9)))
        .await?;
    rig.enqueue_all((0..50).map(|n| task(n).priority(n % 3 - 1)))
        .await?;
    rig.workers(1, succeed).await?;
    rig.succeeded(51).await?;
    rig.no_message_is_left().await?;
    rig.count_stays("state <> 'queued'", 51).await
}

#[apply(on_both)]
async fn a_limit_that_is_changed_deleted_or_undefined_is_in_force_at_once(rig: &Rig) -> Result {
    let still_wait = |jobs| rig.count_stays("state = 'queued'", jobs);
    rig.workers(2, succeed).await?;
    let ids = rig.enqueue_all((0..6).map(|n| mail_of(n, "k"))).await?;
    still_wait(6).await?;
    assert_eq!(
        rig.status(ids[0]).await?.waiting_on.as_deref(),
        Some("limit mail (not defined)")
    );

    // The operator's setting stands, though code declares its default again at each start.
    rig.client
        .set_limit("mail", Limit::new().per_key_rate(1, HOUR))
        .await?;
    rig.client
        .declare_limit("mail", Limit::new().at_once(9))
        .await?;
    rig.succeeded(1).await?;
    still_wait(5).await?;

    assert!(rig.client.delete_limit("mail").await?);
    rig.succeeded(6).await?;
    assert!(rig.client.delete_limit("mail").await?);
    assert!(!rig.client.delete_limit("mail").await?);
    rig.enqueue(mail(7)).await?;
    still_wait(1).await
}

#[apply(on_both)]
async fn throttled_holds_the_limit_or_the_key_and_spends_no_attempt(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().at_once(1))
        .await?;
    let seen = Log::new();
    rig.workers(2, move |Task(n), _| async move {
        let is_first = !seen.all().contains(&n);
        seen.push(n);
        match n {
            1 if is_first => Err(JobError::key_throttled(HOUR)),
            4 if is_first => Err(JobError::throttled(MINUTE * 10)),
            _ => Ok(n),
        }
    })
    .await?;
    let held = rig.enqueue_all([mail_of(1, "a"), mail_of(2, "a")]).await?;
    seen.has(1).await?;
    rig.succeeds(rig.enqueue(mail_of(3, "b")).await?).await?;

    let throttled = rig.enqueue(mail_of(4, "b")).await?;
    seen.has(3).await?;
    let other = rig.enqueue(mail_of(5, "c")).await?;
    rig.count_reaches("state = 'running'", 0).await?;
    rig.count_stays("state = 'queued'", 4).await?;

    rig.advance(MINUTE * 10).await?;
    let other = rig.succeeds(other).await?;
    let throttled = rig.succeeds(throttled).await?;
    assert!(other.started_at.unwrap() >= throttled.created_at + MINUTE * 10);
    assert_eq!((throttled.attempt, throttled.errors.len()), (1, 0));
    for id in held {
        let job = rig.status(id).await?;
        assert_eq!((job.state, job.attempt), (JobState::Queued, 0));
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_busy_queue_leaves_a_shared_limit_some_room_for_another(rig: &Rig) -> Result {
    let room = Room::new();
    let run = handler(move |Task(n), _| async move {
        let _inside = room.enter();
        dawdle(10).await;
        Ok(n)
    });
    rig.client
        .set_limit("mail", Limit::new().at_once(1))
        .await?;
    rig.enqueue_all((0..5_000).map(mail)).await?;
    rig.workers(1, run).await?;
    let other = Worker::new(rig.another_ledger().await?).queue("other", Source::postgres());
    rig.start(other.handle(run)).await?;

    rig.enqueue_all((0..5).map(|n| mail(n).queue("other")))
        .await?;
    rig.count_reaches("queue = 'other' and state = 'succeeded'", 5)
        .await?;
    assert!(rig.count("state = 'queued'").await? > 4_000);
    assert_eq!(room.peak(), 1);
    Ok(())
}

#[apply(on_postgres)]
async fn the_test_kit_lifts_rates_and_names_a_limit_that_is_missing(rig: &Rig) -> Result {
    let drain = async || {
        Ok::<_, anyhow::Error>(
            soon(worker_pg::testing::drain(
                &rig.ledger,
                rig.worker().await?.handle(succeed),
            ))
            .await??,
        )
    };
    rig.enqueue_all((0..4).map(|n| mail_of(n, n % 2))).await?;
    let error = drain().await.unwrap_err().to_string();
    assert!(error.contains("limit mail is not defined"), "{error}");
    rig.client
        .set_limit("mail", Limit::new().rate(1, HOUR).per_key_rate(1, HOUR))
        .await?;
    rig.enqueue(task(9).priority(1).delay(HOUR)).await?;
    assert_eq!(drain().await?.len(), 5);
    Ok(())
}

#[apply(on_postgres)]
async fn a_new_key_does_not_put_another_keys_old_jobs_behind_younger_plain_ones(
    rig: &Rig,
) -> Result {
    let starts = Log::new();
    rig.client
        .set_limit("mail", Limit::new().at_once(5))
        .await?;
    rig.enqueue_all((0..10).map(|n| mail_of(n, "old"))).await?;
    rig.enqueue_all((100..110).map(Task)).await?;
    rig.enqueue(mail_of(10, "new")).await?;
    rig.execute(PATIENT_CLAIMS).await?;
    let run = handler(move |Task(n), _| async move { Ok(starts.push(n) as i32) });
    rig.fleet(1, |worker| worker.concurrency(1).handle(run))
        .await?;
    assert_eq!(starts.has(21).await?[11..], numbers(100..110));
    Ok(())
}

#[apply(on_postgres)]
async fn three_queues_that_share_a_limit_take_turns(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().at_once(1))
        .await?;
    for queue in ["x", "y", "z"] {
        rig.enqueue_all((0..200).map(|n| mail(n).queue(queue)))
            .await?;
    }
    // As workers would, but z asks a tenth as often as the others. It gets far more than a tenth as many.
    let take = "select coalesce(cardinality(ids), 0)::bigint from worker.advance($2, null, null),
        worker.take_jobs(1, $1, 60000, $2, null, acted is not null, 1)";
    let mut starts = [0_i64; 3];
    for fence in 0_i64.. {
        let queue = if fence % 20 == 0 {
            2
        } else {
            fence as usize % 2
        };
        let taken = sqlx::query_scalar::<_, i64>(take)
            .bind(fence)
            .bind(["x", "y", "z"][queue]);
        starts[queue] += taken.fetch_one(&rig.pool).await?;
        // The job that has the place ends now and then.
        if fence % 7 == 3 {
            let end = "select worker.settle(array_agg(job), array_agg(fence), null, null, null, null, null, null)
                       from worker.run where outcome is null";
            rig.execute(end).await?;
        }
        if starts.iter().sum::<i64>() == 45 {
            break;
        }
    }
    assert!(starts.iter().all(|starts| *starts >= 10), "{starts:?}");
    Ok(())
}

#[apply(on_postgres)]
async fn one_claim_counts_the_seats_that_it_has_taken_at_another_priority(rig: &Rig) -> Result {
    let limit = Limit::new().at_once(3).per_key_at_once(2);
    rig.client.set_limit("mail", limit).await?;
    let jobs = (0..12).map(|n| mail_of(n, n % 2).priority(n % 3));
    rig.enqueue_all(jobs).await?;
    let take = "select from worker.advance('default', null, null),
        worker.take_jobs(1, 1, 60000, 'default', null, acted, 100)";
    rig.execute(take).await?;
    assert_eq!(rig.count("state = 'running'").await?, 3);
    Ok(())
}

#[apply(on_postgres)]
async fn a_job_that_runs_again_takes_one_of_its_keys_seats(rig: &Rig) -> Result {
    let limit = Limit::new().per_key_at_once(2);
    rig.client.set_limit("mail", limit).await?;
    rig.enqueue_all((0..2).map(|n| mail_of(n, "a"))).await?;
    let take = "select worker.advance('default', null, null);
        select worker.take_jobs(1, (random() * 1e15)::bigint, 60000, 'default', null, true, 1)";
    let hand_back = "select worker.end_runs(array[job], array[fence], '{interrupted}', null, null) from worker.run";
    for statement in [take, hand_back, take, take] {
        rig.execute(statement).await?;
    }
    assert_eq!(rig.count("state = 'running'").await?, 2);
    Ok(())
}

#[apply(on_postgres)]
async fn keys_and_groups_that_are_done_with_leave_no_rows(rig: &Rig) -> Result {
    let limit = Limit::new().per_key_rate(1, secs(1)).per_key_at_once(1);
    rig.client.set_limit("mail", limit).await?;
    let jobs = (0..20).map(|n| mail_of(n, n).group(Group::new(n.to_string(), 1)));
    rig.enqueue_all(jobs).await?;
    rig.workers(1, succeed).await?;
    rig.succeeded(20).await?;
    let gone = rig.is_empty(&["lane", "bucket where name <> 'mail'"]);
    rig.hurry(MINUTE, gone).await
}

#[apply(on_postgres)]
async fn a_claim_that_another_queues_overtakes_gives_a_key_no_extra_starts(rig: &Rig) -> Result {
    let limit = Limit::new().per_key_rate(1, HOUR).per_key_burst(3);
    rig.client.set_limit("mail", limit).await?;
    for queue in ["slow", "quick"] {
        rig.enqueue_all((0..9).map(|n| mail_of(n, "k").queue(queue)))
            .await?;
    }
    let set_up = "alter function worker.take_jobs reset lock_timeout;
        select worker.advance('slow', null, null), worker.advance('quick', null, null)";
    rig.execute(set_up).await?;
    let take = |fence: i64, queue: &'static str, most: i32| {
        let take = "select from worker.take_jobs(1, $1, 60000, $2, null, true, $3)";
        sqlx::query(take).bind(fence).bind(queue).bind(most)
    };
    take(1, "quick", 9).execute(&rig.pool).await?;
    assert_eq!(rig.count("state = 'running'").await?, 3);

    // The slow claim reads the time and then waits here, while the key earns two tokens and spends one.
    let lock = "begin; lock table worker.named_limit in exclusive mode";
    let mut quick = rig.pool.begin_with(lock).await?;
    let overtake = async {
        holds_up_another(rig, &mut quick).await?;
        rig.advance(HOUR * 2).await?;
        take(3, "quick", 1).execute(&mut *quick).await?;
        anyhow::Ok(quick.commit().await?)
    };
    let slow = async { Ok(take(2, "slow", 9).execute(&rig.pool).await?) };
    tokio::try_join!(slow, overtake)?;

    take(4, "slow", 9).execute(&rig.pool).await?;
    take(5, "quick", 9).execute(&rig.pool).await?;
    assert_eq!(rig.count("state = 'running'").await?, 5);
    Ok(())
}
