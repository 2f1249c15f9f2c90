use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use test_harness::{apply, case, eventually};
use worker_core::{JobId, JobRequest, JobState, Schedule};

use crate::support::{HOUR, Site, Task};

pub async fn listed(site: &Site, filter: &str) -> Result<Vec<JobId>> {
    let jobs = site
        .run_ctl(&format!("list --json {filter}"))
        .await?
        .json(0);
    jobs.iter()
        .map(|job| Ok(serde_json::from_value(job["id"].clone())?))
        .collect()
}

#[apply(case)]
async fn list_finds_jobs_by_each_filter_newest_first(site: &Site) -> Result<()> {
    let _worker = site.start_worker().await?;
    let succeeded = site.bring(Task::Succeed, JobState::Succeeded).await?;
    let failed = site.bring(Task::Fail, JobState::Failed).await?;
    let running = site.bring(Task::Hang, JobState::Running).await?;
    let mail = || JobRequest::from_json("mail", "1").queue("slow");
    let queued = site.client.enqueue(mail().key("it's")).await?.id;
    let cancelled = site.client.enqueue(mail()).await?.id;
    site.client.cancel(cancelled).await?;

    for (filter, expected) in [
        ("", vec![cancelled, queued, running, failed, succeeded]),
        ("--state queued", vec![queued]),
        ("--state running", vec![running]),
        ("--state succeeded", vec![succeeded]),
        ("--state failed,cancelled", vec![cancelled, failed]),
        ("--state failed,succeeded", vec![failed, succeeded]),
        ("--kind mail", vec![cancelled, queued]),
        ("--queue default -n 2", vec![running, failed]),
        ("--key it's", vec![queued]),
        ("--older-than 1h", vec![]),
        (
            &format!("--older-than 1ms --before {failed}"),
            vec![succeeded],
        ),
    ] {
        assert_eq!(listed(site, filter).await?, expected, "{filter}");
    }
    site.run_ctl("list -n 1")
        .await?
        .says(0, &format!("--before {cancelled}"));
    site.run_ctl("list --state dead")
        .await?
        .says(2, "use one of queued");
    Ok(())
}

#[apply(case)]
async fn list_goes_through_many_pages_without_a_gap(site: &Site) -> Result<()> {
    let enqueued = site.client.enqueue_many(vec![Task::Succeed; 2_001]).await?;
    let mut ids: Vec<_> = enqueued.into_iter().map(|job| job.unwrap().id).collect();
    ids.sort_by(|a, b| b.cmp(a));
    assert_eq!(listed(site, "--all").await?, ids);
    assert_eq!(listed(site, "-n 1001").await?, ids[..1_001]);
    Ok(())
}

#[apply(case)]
async fn show_keeps_every_digit_and_lets_no_escape_through(site: &Site) -> Result<()> {
    let payload =
        "{\"a\":9007199254740993,\r\n\"b\":18446744073709551615,\"c\":\"\u{9b}2J\u{202e}\"}";
    let key = "\u{1b}]0;title\u{7}\n";
    let error = "\u{1b}[31mred\r\nstate  succeeded";
    let id = site.fail_odd(payload, key, error).await?;

    for arguments in [
        &format!("show {id}"),
        &format!("show {id} --json"),
        "list",
        "list --json",
    ] {
        let ran = site.run_ctl(arguments).await?;
        ran.says(0, r"\u001b[31mred");
        let plain = |c: char| c == '\n' || (' '..='~').contains(&c);
        assert!(
            ran.stdout.chars().all(plain) && !ran.stdout.contains("\nstate  succ"),
            "{ran:#?}"
        );
    }
    let text = site.run_ctl(&format!("show {id}")).await?;
    text.says(
        0,
        "\"a\": 9007199254740993,\n    \"b\": 18446744073709551615,",
    );
    let shown = &site.run_ctl(&format!("show {id} --json")).await?.json(0)[0];
    let exact = json!({ "a": (1u64 << 53) + 1, "b": u64::MAX, "c": "\u{9b}2J\u{202e}" });
    assert_eq!((&shown["payload"], &shown["key"]), (&exact, &json!(key)));

    site.client.delete(id).await?;
    site.run_ctl(&format!("show {id}"))
        .await?
        .says(1, "no job has the id");
    Ok(())
}

#[apply(case)]
async fn stats_counts_a_queue_and_follows_its_pause(site: &Site) -> Result<()> {
    site.client.enqueue_many(vec![Task::Succeed; 3]).await?;
    site.run_ctl("enqueue task 1 --delay 1h")
        .await?
        .says(0, "-");
    site.run_ctl("pause default")
        .await?
        .says(0, "Paused default.");
    let stats = async || Ok(site.run_ctl("stats --json").await?.json(0).remove(0));
    let queue = stats().await?;
    assert_eq!(
        json!([
            queue["queue"],
            queue["waiting"],
            queue["scheduled"],
            queue["paused"]
        ]),
        json!(["default", 3, 1, true])
    );

    site.run_ctl("resume defualt")
        .await?
        .says(1, r#"queues are ["default"]"#);
    site.run_ctl("pause defualt").await?.says(0, "warning");
    site.run_ctl("resume default")
        .await?
        .says(0, "Resumed default.");
    eventually(stats, |queue| queue["paused"] == false).await?;
    Ok(())
}

#[apply(case)]
async fn schedules_are_listed_with_their_kind(site: &Site) -> Result<()> {
    let hourly = Schedule::every(Duration::from_secs(3_600))?;
    site.client.schedule("sweep", hourly, Task::Succeed).await?;
    site.run_ctl("schedules")
        .await?
        .says(0, "sweep  every 1 hour  task  default  -");
    let listed = site.run_ctl("schedules --json").await?.json(0);
    assert_eq!(listed[0]["timing"], "every 3600s");
    Ok(())
}

#[apply(case)]
async fn a_schedule_is_overdue_with_no_worker_and_then_shows_when_it_ran_and_how_that_ended(
    site: &Site,
) -> Result<()> {
    let weekly = Schedule::every(Duration::from_secs(604_800))?;
    site.client.schedule("sweep", weekly, Task::Fail).await?;
    let missed = site.ask_ctl("schedules").await?[0]["next_at"].to_string();
    let day_missed = &missed[1..11];
    site.advance_clock(10 * 24 * HOUR).await?;
    site.run_ctl("schedules").await?.says(0, "overdue");

    let _worker = site.start_worker().await?;
    let listed = async || Ok(site.run_ctl("schedules --json").await?.json(0).remove(0));
    let ran = eventually(listed, |it| it["last_run"]["state"] == "failed").await?;
    assert_eq!(ran["last_run"]["error"], "as asked");
    let table = site.run_ctl("schedules").await?;
    table.says(0, "every 7 days");
    table.says(0, "Z  failed");
    assert!(
        !table.stdout.contains(day_missed) && table.stderr.is_empty(),
        "{table:?}"
    );
    Ok(())
}

#[apply(case)]
async fn a_schedule_is_listed_with_its_next_ticks_by_its_own_clock(site: &Site) -> Result<()> {
    let mondays = Schedule::cron("0 0 9 ? * MON 2100", "Europe/Berlin")?;
    site.client.schedule("week", mondays, Task::Succeed).await?;
    site.run_ctl("schedules").await?.says(
        0,
        "Mon 2100-01-04 09:00:00 CET, Mon 2100-01-11 09:00:00 CET, Mon 2100-01-18 09:00:00 CET",
    );
    let listed = site.run_ctl("schedules --json").await?.json(0);
    assert_eq!(listed[0]["name"], "week");
    assert_eq!(listed[0]["next_ticks"][2], "2100-01-18T09:00:00+01:00");
    Ok(())
}

#[apply(case)]
async fn stats_marks_an_estimate(site: &Site) -> Result<()> {
    site.make_12_000_wait().await?;
    site.run_ctl("stats").await?.says(0, "~12,000");
    let queues = site.run_ctl("stats --json").await?.json(0);
    assert_eq!(queues[0]["estimated"], json!(["waiting"]));
    Ok(())
}
