//! Recurring jobs. The calendar's rules are tested beside `Schedule`.

use std::num::NonZeroU32;

use crate::support::*;

#[apply(on_both)]
async fn each_tick_makes_one_job_however_many_processes_run(rig: &Rig) -> Result {
    for _ in 0..3 {
        rig.client
            .schedule("tick", Schedule::every(HOUR)?, task(1).key("unused"))
            .await?;
    }
    rig.workers(4, write_effect).await?;
    for ticks in 1..=4 {
        rig.advance(HOUR).await?;
        rig.succeeded(ticks).await?;
        rig.count_stays("true", ticks).await?;
    }

    assert!(rig.client.unschedule("tick").await?);
    rig.advance(HOUR).await?;
    rig.count_stays("true", 4).await?;
    assert!(!rig.client.unschedule("tick").await?);
    Ok(())
}

#[apply(on_both)]
async fn a_cron_schedule_ticks_by_the_clock_of_its_time_zone(rig: &Rig) -> Result {
    // Kathmandu is 5 h 45 min ahead of UTC, so neither the hour nor the minute would match there.
    let soon_there =
        "select to_char((now() + '30 minutes') at time zone 'Asia/Kathmandu', 'SS MI HH24')";
    rig.workers(2, write_effect).await?;

    let time: String = sqlx::query_scalar(soon_there).fetch_one(&rig.pool).await?;
    let daily = Schedule::cron(&format!("{time} * * *"), "Asia/Kathmandu")?;
    rig.client.schedule("daily", daily, Task(1)).await?;

    rig.advance(MINUTE * 25).await?;
    rig.count_stays("true", 0).await?;
    rig.advance(MINUTE * 5).await?;
    rig.succeeded(1).await?;
    rig.advance(HOUR).await?;
    rig.count_stays("true", 1).await
}

#[apply(on_both_and_lossy)]
async fn missed_ticks_become_one_job_and_a_restart_does_not_put_it_off(rig: &Rig) -> Result {
    let hourly = async |job| {
        rig.client
            .schedule("hourly", Schedule::every(HOUR)?, job)
            .await
    };
    hourly(Task(1)).await?;
    rig.advance(DAY + MINUTE * 30).await?;

    hourly(Task(2)).await?;
    rig.workers(3, write_effect).await?;
    rig.succeeded(1).await?;
    rig.stop_workers().await?;
    hourly(Task(2)).await?;
    rig.workers(1, write_effect).await?;
    rig.count_stays("true", 1).await?;
    assert_eq!(rig.effects().await?, [2]);
    Ok(())
}

#[apply(on_both)]
async fn a_due_tick_wakes_a_fleet_from_zero(rig: &Rig) -> Result {
    let desired = |backlog: &Backlog| backlog.desired_workers(NonZeroU32::MIN, secs(60));
    let relay = rig.relay().await?;
    rig.client
        .schedule("report", Schedule::every(HOUR)?, Task(1))
        .await?;
    assert_eq!(desired(&relay.backlog_where(|_| true).await?), 0);

    rig.client
        .schedule("report", Schedule::every(MINUTE * 10)?, Task(1))
        .await?;
    rig.advance(MINUTE * 10).await?;
    relay
        .backlog_where(|backlog| backlog.waiting >= 1 && desired(backlog) >= 1)
        .await
        .map(drop)
}

#[apply(on_postgres)]
async fn a_bad_schedule_is_refused_by_name(rig: &Rig) -> Result {
    assert_invalid(Schedule::cron("every day", "UTC"), "cron expression");
    let schedule = async |name, job| rig.client.schedule(name, Schedule::every(HOUR)?, job).await;
    assert_invalid(schedule("", task(1)).await, "schedule name");
    assert_invalid(schedule("report", task(1).queue("")).await, "queue");
    assert!(!rig.client.unschedule("report").await?);
    Ok(())
}

#[apply(on_both)]
async fn catching_up_makes_the_latest_missed_ticks_in_order_each_with_its_time(
    rig: &Rig,
) -> Result {
    let nightly = |most| Schedule::cron("0 2 * * *", "UTC")?.catch_up(most);
    let in_order = |n: i32| task(n).group(Group::new(n.to_string(), 1));
    rig.client
        .schedule("all", nightly(30)?, in_order(30))
        .await?;
    rig.client
        .schedule("some", nightly(3)?, in_order(3))
        .await?;
    rig.client
        .schedule(
            "often",
            Schedule::every(secs(1))?.catch_up(600)?,
            task(600).queue("unserved"),
        )
        .await?;
    assert_invalid(nightly(0), "catch-up");
    rig.advance(DAY * 10).await?;
    let ticks = Log::new();
    rig.workers(2, move |Task(n), ctx| async move {
        let since = ctx
            .tick_at()
            .unwrap()
            .duration_since(SystemTime::UNIX_EPOCH)?;
        Ok(ticks.push((n, since.as_secs())) as i32)
    })
    .await?;
    rig.succeeded(13).await?;
    rig.count_stays("queue = 'default'", 13).await?;
    let of = |n| {
        Vec::from_iter(
            ticks
                .all()
                .iter()
                .filter(|tick| tick.0 == n)
                .map(|tick| tick.1),
        )
    };
    let first = of(30)[0];
    assert_eq!(first % DAY.as_secs(), 2 * HOUR.as_secs());
    assert_eq!(
        of(30),
        Vec::from_iter((0..10).map(|night| first + night * DAY.as_secs()))
    );
    assert_eq!(of(3), of(30)[7..]);
    // It has gone on ticking since.
    assert!((600..900).contains(&rig.count("queue = 'unserved'").await?));
    Ok(())
}
