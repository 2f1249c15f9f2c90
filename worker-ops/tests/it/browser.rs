//! Sets the scene for `browser/dashboard.test.js`, and runs it.

use std::process::Command;

use anyhow::Result;
use worker_core::{JobRequest, JobState, Schedule, Source};
use worker_ops::Dashboard;
use worker_pg::sqlx;

use crate::support::{LOOPBACK, Running, Site, Task, eventually};

/// An hour of made-up history with a burst in it, for the charts.
const HISTORY: &str = "
    insert into worker.history
    select queue, date_trunc('minute', now()) - ago * interval '1 minute', backlog, done,
           done - failed, failed, done * seconds, done * backlog / rate * 60
    from (values ('reports', 320, 18, 24.0), ('mail', 90, 41, 0.4)) queues (queue, rate, peak, seconds),
         generate_series(1, 59) ago,
         lateral (select exp((ago - peak) ^ 2 / -49) as burst, 1 + 0.12 * sin(ago * 1.7) as noise) shape,
         lateral (select (rate * (0.15 + 3 * burst) * noise)::int as backlog, (rate * (1 + burst) * noise)::int as done,
                         (rate * 0.15 * burst ^ 6)::int as failed) counts";

#[tokio::test]
#[ignore = "needs Chromium and Node.js: run `browser-check`"]
async fn the_dashboard_works_in_chromium() -> Result<()> {
    let site = Site::new().await?;
    sqlx::query(HISTORY).execute(site.ledger.pool()).await?;
    for (queue, kind, jobs) in [
        ("reports", "render_report", 52),
        ("mail", "send_receipt", 14),
    ] {
        let job = |n| {
            JobRequest::from_json(kind, format!(r#"{{"order":{n}}}"#))
                .queue(queue)
                .key(format!("order-{n}"))
        };
        site.client.enqueue_many((0..jobs).map(job)).await?;
    }
    let leap_day = Schedule::cron("30 3 29 2 *", "Europe/Berlin")?;
    site.client
        .schedule("leap-day", leap_day, Task::Succeed)
        .await?;
    let payload = r#"{"big":[9007199254740993,18446744073709551615],"note":"</pre><img src=x onerror=alert(1)>"}"#;
    site.client
        .enqueue(
            JobRequest::from_json("send_receipt", payload)
                .queue("mail")
                .key("<b>odd</b>"),
        )
        .await?;
    let worker = site.worker().queue("webhooks", Source::postgres());
    let _worker = Running::worker(worker).await?;
    let failing = site
        .client
        .enqueue(JobRequest::new(Task::Fail).queue("webhooks"))
        .await?
        .id;
    eventually(
        async || site.state_of(failing).await,
        |state| *state == Some(JobState::Failed),
    )
    .await?;

    let listener = tokio::net::TcpListener::bind(LOOPBACK).await?;
    let url = format!("http://{}/admin/jobs", listener.local_addr()?);
    let dashboard = Dashboard::with_token(site.ledger.clone(), "s3cret").router();
    tokio::spawn(
        axum::serve(listener, axum::Router::new().nest("/admin/jobs", dashboard)).into_future(),
    );

    let mut node = Command::new("node");
    node.args(["--test-reporter=spec", "browser/dashboard.test.js"])
        .env("DASHBOARD", url);
    assert!(
        tokio::task::spawn_blocking(move || node.status())
            .await??
            .success()
    );
    Ok(())
}
