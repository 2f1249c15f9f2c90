//! `desired_workers`, from a real ledger with no worker running.
//!
//! The jobs are real. Only the record of those that have run is forged: how long they took, and when.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use test_harness::{Rig, apply, case, eventually};
use worker_core::{JobRequest, Schedule};
use worker_pg::sqlx;

use crate::support::{HOUR, LOOPBACK, Site, Task, get, get_counted};

const WORKED_CASE: &str = "/backlog?slots=1&drain_seconds=300";

/// A ledger in which jobs take 30 s, `arrived` came and went in the last minute, and `waiting`
/// have waited since before that.
async fn site_with(arrived: usize, waiting: usize) -> Result<Site> {
    let site = Site::new(()).await?;
    let pool = site.ledger.pool();
    let worker = site.start_worker().await?;
    let ran = site
        .client
        .enqueue_many(vec![Task::Succeed; arrived.max(1)])
        .await?
        .len();
    let finished = "select count(*) from worker.jobs where state = 'succeeded'";
    eventually(
        async || Ok(sqlx::query_scalar(finished).fetch_one(pool).await?),
        |&n: &i64| n == ran as i64,
    )
    .await?;
    worker.stop().await?;
    site.client
        .enqueue_many(vec![Task::Succeed; waiting])
        .await?;

    site.advance_clock(Duration::from_secs(120)).await?;
    let stretch = "update worker.tally
                   set run_seconds = 30 * attempts, at = worker.clock(), due_at = worker.clock() - $1";
    let age = Duration::from_secs(if arrived > 0 { 0 } else { 120 });
    sqlx::query(stretch).bind(age).execute(pool).await?;
    Ok(site)
}

#[apply(case)]
async fn six_hundred_jobs_a_minute_need_three_hundred_workers() -> Result<()> {
    let site = site_with(600, 0).await?;
    site.start_relay()
        .await?
        .shows(WORKED_CASE, json!({ "backlog": 0, "desired_workers": 300 }))
        .await?;
    Ok(())
}

#[apply(case)]
async fn three_thousand_waiting_jobs_need_three_hundred_workers() -> Result<()> {
    let site = site_with(0, 3000).await?;
    site.start_relay()
        .await?
        .shows(
            WORKED_CASE,
            json!({ "backlog": 3000, "desired_workers": 300 }),
        )
        .await?;
    Ok(())
}

#[apply(case)]
async fn both_at_once_need_six_hundred_workers() -> Result<()> {
    let site = site_with(600, 3000).await?;
    site.start_relay()
        .await?
        .shows(
            WORKED_CASE,
            json!({ "backlog": 3000, "desired_workers": 600 }),
        )
        .await?;
    Ok(())
}

#[apply(case)]
async fn a_requests_slots_and_drain_override_the_servers() -> Result<()> {
    let site = site_with(0, 120).await?;
    let relay = site.start_relay().await?;
    relay
        .shows("/backlog", json!({ "desired_workers": 30 }))
        .await?;

    let server = relay
        .ops()
        .slots(NonZeroU32::new(4).unwrap())
        .drain(Duration::from_secs(60))
        .serve(LOOPBACK)?;
    for (query, workers) in [
        ("", 15),
        ("slots=10", 6),
        ("drain_seconds=300", 3),
        ("slots=1&drain_seconds=0", 120),
    ] {
        let body: Value = get_counted(&server, &format!("/backlog?{query}"), None)
            .await?
            .json()?;
        assert_eq!(body["desired_workers"], workers, "{query}");
    }
    Ok(())
}

#[apply(case)]
async fn a_burst_that_has_just_come_counts_once() -> Result<()> {
    let site = site_with(0, 0).await?;
    site.client.enqueue_many(vec![Task::Succeed; 3000]).await?;
    let relay = site.start_relay().await?;
    let seen = relay.shows(WORKED_CASE, json!({ "backlog": 3000 })).await?;
    assert_eq!(seen["desired_workers"], 300);
    Ok(())
}

#[apply(case)]
async fn a_mix_of_kinds_is_sized_by_each_ones_duration_after_a_lull_too() -> Result<()> {
    let site = site_with(0, 100).await?;
    // Nearly all the jobs that have run took 50 ms, so the queue's mean is far below a task's 30 s.
    let history = "insert into worker.tally select at, due_at, 9999, 9999, 0, 9999 * 0.05, 0, queue, 'quick' from worker.tally";
    sqlx::query(history).execute(site.ledger.pool()).await?;
    let quick = (0..3000).map(|_| JobRequest::from_json("quick", "1"));
    site.client.enqueue_many(quick).await?;
    site.advance_clock(24 * HOUR).await?;
    let relay = site.start_relay().await?;
    relay.monitor.one_more_pass().await?;
    // Or the count could be one from before the pass.
    site.advance_clock(Duration::from_secs(10)).await?;
    let seen = relay.shows(WORKED_CASE, json!({ "backlog": 3100 })).await?;
    // 100 × 30 s and 3,000 × 50 ms, in 300 s.
    assert_eq!(seen["desired_workers"], 11);
    Ok(())
}

#[apply(case)]
async fn jobs_and_ticks_that_come_due_within_the_start_up_ask_for_workers() -> Result<()> {
    let site = site_with(0, 0).await?;
    let delayed = |seconds| JobRequest::new(Task::Succeed).delay(Duration::from_secs(seconds));
    let jobs = (0..200).map(|n| delayed(if n < 100 { 280 } else { 3600 }));
    site.client.enqueue_many(jobs).await?;
    let soon = Schedule::every(Duration::from_secs(280))?;
    site.client.schedule("soon", soon, Task::Succeed).await?;

    let relay = site.start_relay().await?;
    let server = relay
        .ops()
        .start_up(Duration::from_secs(300))
        .serve(LOOPBACK)?;
    for (query, workers) in [("", 11), ("&start_up_seconds=60", 0)] {
        let body = get_counted(&server, &format!("{WORKED_CASE}{query}"), None)
            .await?
            .json()?;
        assert_eq!(
            [
                &body["desired_workers"],
                &body["backlog"],
                &body["scheduled"]
            ],
            [workers, 0, 200]
        );
    }
    let by_default = relay.answers(WORKED_CASE, 200).await?;
    assert_eq!(by_default.json()?["desired_workers"], 0);
    Ok(())
}

#[apply(case)]
async fn a_pods_deletion_cost_is_the_jobs_that_it_runs_itself(site: &Site) -> Result<()> {
    let busy = site.start_worker().await?;
    site.client.enqueue_many(vec![Task::Hang; 2]).await?;
    let cost = async || Ok(busy.get("/pod-deletion-cost").await?.body);
    eventually(cost, |cost| cost == "2\n").await?;

    let idle = site.start_worker().await?;
    let guarded = idle.ops().token("s3cret").serve(LOOPBACK)?;
    assert_eq!(get(&guarded, "/pod-deletion-cost", None).await?.body, "0\n");
    Ok(())
}

#[apply(case)]
async fn waiting_jobs_get_slots_beside_long_ones_that_are_running() -> Result<()> {
    let site = site_with(0, 0).await?;
    let worker = site.start_worker().await?;
    site.client.enqueue_many(vec![Task::Hang; 13]).await?;
    worker.shows("/backlog", json!({ "running": 10 })).await?;
    // To a drain of 30 s, a job of 30 s is long.
    let expected = json!({ "waiting": 3, "desired_workers": 13 });
    worker.shows("/backlog?drain_seconds=30", expected).await?;
    Ok(())
}
