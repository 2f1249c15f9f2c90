//! The released `workerctl`, on a ledger that has been upgraded.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sqlx::AssertSqlSafe;
use worker_core::{JobRequest, JobState, Schedule};

use super::audit;
use super::programs::{App, Release, upgrade};
use crate::rig::{Rig, secs, until};

pub async fn the_released_migrate_changes_nothing_afterwards(
    rig: &Rig,
    old: &Release<'_>,
) -> Result<()> {
    old.enqueue(r#""Plain" --key k"#).await?;
    upgrade(rig).await?;
    let before = rig.dump().await?;

    old.ctl("migrate").await?;
    let printed = old.ctl("migrate --sql").await?;
    let sql = printed[0]["sql"].as_str().context("it printed no SQL")?;
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&rig.pool).await?;

    let after = rig.dump().await?;
    let change = before.lines().zip(after.lines()).find(|(a, b)| a != b);
    ensure!(before == after, "the ledger has changed: {change:?}");
    Ok(())
}

pub async fn the_released_commands_work_on_the_upgraded_ledger(
    rig: &Rig,
    old: &Release<'_>,
) -> Result<()> {
    let keyed = old.enqueue(r#""Plain" --key k"#).await?;
    upgrade(rig).await?;
    let one = async |arguments: &str| {
        let mut lines = old.ctl(arguments).await?;
        ensure!(lines.len() == 1, "workerctl {arguments}: {lines:?}");
        Ok(lines.remove(0))
    };

    assert_eq!(old.enqueue(r#""Plain" --key k"#).await?, keyed);
    let doomed = old.enqueue(r#""Doomed" --attempts 4 --timeout 1m"#).await?;
    let later = old.enqueue(r#""Plain" --delay 1h"#).await?;
    let file = rig.file("jobs.jsonl");
    std::fs::write(&file, r#"{"kind": "other", "payload": 1, "queue": "q"}"#)?;
    one(&format!("enqueue --file {}", file.display())).await?;

    one("pause default").await?;
    let stats = old.ctl("stats").await?;
    let figures = ["queue", "paused", "scheduled"].map(|name| &stats[0][name]);
    assert_eq!(json!(figures), json!(["default", true, 1]));
    assert_eq!(stats[1]["waiting"], 1);
    one("resume default").await?;

    assert_eq!(one(&format!("cancel {later}")).await?["jobs"], 1);
    assert_eq!(one("cancel --queue q").await?["jobs"], 1);
    assert_eq!(one(&format!("retry {later}")).await?["jobs"], 1);
    let worker = App::todays(rig).worker("new").await?;
    rig.take_effect_once(&[keyed, later]).await?;
    rig.ends(doomed, JobState::Failed).await?;
    worker.stop().await?;

    let shown = one(&format!("show {keyed}")).await?;
    let facts = ["state", "key", "payload", "output"].map(|name| &shown[name]);
    assert_eq!(json!(facts), json!(["succeeded", "k", "Plain", "new"]));
    assert_eq!(old.ctl("list").await?.len(), 4);
    let failed = one("list --state failed --kind task").await?;
    assert_eq!(failed["max_attempts"], 4);
    assert_eq!(failed["errors"][0]["message"], "as planned");
    assert_eq!(one("retry --state failed --dry-run").await?["jobs"], 1);
    assert_eq!(one("retry --state failed").await?["jobs"], 1);
    assert_eq!(one("list --state queued").await?["id"], json!(doomed));
    assert_eq!(one(&format!("delete {keyed}")).await?["jobs"], 1);
    assert_eq!(one("delete --all").await?["jobs"], 3);
    assert_eq!(old.ctl("list").await?.len(), 0);

    let (hourly, job) = (
        Schedule::every(secs(3600))?,
        JobRequest::from_json("k", "1"),
    );
    rig.client.schedule("hourly", hourly, job).await?;
    let schedule = one("schedules").await?;
    let facts = ["name", "kind", "queue"].map(|name| &schedule[name]);
    assert_eq!(json!(facts), json!(["hourly", "k", "default"]));
    let kept = one("retention --history 1h --failed 2h").await?;
    assert_eq!(
        kept,
        json!({ "history_seconds": 3600, "failed_seconds": 7200 })
    );
    let findings = old.ctl("doctor").await?;
    let schema = ["check", "status"].map(|name| &findings[0][name]);
    assert_eq!(json!(schema), json!(["schema", "ok"]));
    Ok(())
}

pub async fn the_released_dashboard_and_signal_work_on_the_upgraded_ledger(
    rig: &Rig,
    old: &Release<'_>,
) -> Result<()> {
    let (server, url) = old.serve().await?;
    let http = reqwest::Client::builder().no_proxy().build()?;
    let get = async |path: &str| {
        let answer = http.get(format!("{url}{path}")).send().await?;
        let (status, text) = (answer.status(), answer.text().await?);
        ensure!(status.is_success(), "{path} gave {status}: {text}");
        Ok(text)
    };
    // Before the upgrade too, so that its connections hold statements prepared on the old schema.
    for backlog in [1, 2] {
        let job = old.enqueue(r#""Plain""#).await?;
        until("the job is counted", async || {
            let signal: Value = serde_json::from_str(&get("/backlog").await?)?;
            Ok(signal["backlog"] == backlog)
        })
        .await?;
        for (path, text) in [
            ("/", "default"),
            ("/metrics", "default"),
            ("/?page=jobs", &job.to_string()),
            (&format!("/?page=jobs&id={job}"), "Plain"),
        ] {
            let page = get(path).await?;
            ensure!(page.contains(text), "{path} lacks {text}: {page}");
        }
        upgrade(rig).await?;
    }
    old.ctl(&format!("doctor {}", old.queue_flag())).await?;
    audit::no_call_failed(&server.output()?)
}
