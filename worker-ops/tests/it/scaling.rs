//! `desired_workers`, from a real ledger with no worker running.
//!
//! The jobs are real. Only time is forged: how long they ran, and when they came due.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use worker_pg::sqlx;

use crate::support::{LOOPBACK, Site, Task, eventually, get};

const WORKED_CASE: &str = "/backlog?slots=1&drain_seconds=300";

/// A ledger in which jobs take 30 s, `arrived` came and went in the last minute, and `waiting`
/// have waited since before that.
async fn site_with(arrived: usize, waiting: usize) -> Result<Site> {
    let site = Site::new().await?;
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

    sqlx::query("update worker.due set at = at - interval '2 minutes'")
        .execute(pool)
        .await?;
    let stretch =
        "update worker.tally set run_seconds = 30 * attempts, at = now(), due_at = now() - $1";
    let age = Duration::from_secs(if arrived > 0 { 0 } else { 120 });
    sqlx::query(stretch).bind(age).execute(pool).await?;
    Ok(site)
}

#[tokio::test]
async fn six_hundred_jobs_a_minute_need_three_hundred_workers() -> Result<()> {
    let site = site_with(600, 0).await?;
    site.start_relay()
        .await?
        .shows(WORKED_CASE, json!({ "backlog": 0, "desired_workers": 300 }))
        .await?;
    Ok(())
}

#[tokio::test]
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

#[tokio::test]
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

#[tokio::test]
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
        let body: Value = get(&server, &format!("/backlog?{query}"), None)
            .await?
            .json()?;
        assert_eq!(body["desired_workers"], workers, "{query}");
    }
    Ok(())
}
