//! Priorities, debounce, tags and moving a job.

use anyhow::Result;
use serde_json::json;
use test_harness::{apply, case, eventually};
use worker_core::{JobId, JobState};

use crate::support::{HOUR, Site};

#[apply(case)]
async fn each_option_is_a_flag_and_a_field_of_a_files_jobs(site: &Site) -> Result<()> {
    let first = site.enqueue_with("").await?;
    let second = site.enqueue_with("").await?;
    let flags = format!(
        "--priority -1 --limit mail --limit-key t7 --start-within 1h --after {first},{second} --however-they-end --tag a --tag b"
    );
    let by_flags = site.enqueue_with(&flags).await?;
    let debounced = site
        .enqueue_with("--debounce d --quiet 1h --max-wait 2h")
        .await?;

    let lines = [
        json!({ "kind": "task", "payload": 1, "priority": -1, "limit": "mail", "limit_key": "t7", "start_within": "1h",
                "after": [first, second], "however_they_end": true, "tag": "a" }),
        json!({ "kind": "task", "payload": 2, "debounce": "d", "max_wait": "2h" }),
        json!({ "kind": "task", "payload": 3, "priority": 100 }),
        json!({ "kind": "task", "payload": 4, "start_within": "soon" }),
        json!({ "kind": "task", "payload": 5, "after": "01b9752c-8134-7965-af10-12ef2bdfb6eb" }),
    ];
    let file = lines.map(|line| line.to_string()).join("\n");
    let answers = site
        .feed_ctl("enqueue --json --file - --quiet 1h --tag b", file)
        .await?
        .json(1);
    for (answer, words) in answers[2..]
        .iter()
        .zip(["priority", "start_within", "01b9752c-8134"])
    {
        assert!(answer["error"].to_string().contains(words), "{answer}");
    }
    assert_eq!(answers[1]["id"], json!(debounced));
    assert_eq!(
        site.ask_ctl(&format!("show {debounced}")).await?[0]["payload"],
        2
    );

    let by_file: JobId = serde_json::from_value(answers[0]["id"].clone())?;
    for id in [by_flags, by_file] {
        let job = site.ask_ctl(&format!("show {id}")).await?.remove(0);
        let found = [
            "priority",
            "limit",
            "limit_key",
            "after",
            "tags",
            "waiting_on",
            "detail",
        ]
        .map(|name| &job[name]);
        assert_eq!(
            json!(found),
            json!([
                -1,
                "mail",
                "t7",
                [first, second],
                ["a", "b"],
                "jobs",
                "blocked"
            ])
        );
        site.run_ctl(&format!("show {id}"))
            .await?
            .says(0, "start by");
    }
    site.client.cancel(first).await?;
    site.run_ctl("limit set mail --at-once 1")
        .await?
        .says(0, "Set");
    let _worker = site.start_worker().await?;
    eventually(
        async || site.state_of(by_flags).await,
        |state| *state == Some(JobState::Succeeded),
    )
    .await?;
    Ok(())
}

#[apply(case)]
async fn each_count_of_ranked_and_blocked_jobs_agrees_with_its_list(site: &Site) -> Result<()> {
    site.run_ctl("limit set mail --at-once 1")
        .await?
        .says(0, "Set");
    let urgent = site.enqueue_with("--priority 5").await?;
    let after = format!("--after {urgent}");
    for options in [
        "--limit mail",
        "--limit mail",
        "--limit other",
        "--limit mail --delay 1h",
        "--priority 1 --delay 1h",
        &after,
    ] {
        site.enqueue_with(options).await?;
    }
    let stats = site.ask_ctl("stats").await?;
    for (state, jobs) in [
        ("waiting", 1),
        ("held", 3),
        ("scheduled", 2),
        ("blocked", 1),
    ] {
        let list = site.ask_ctl(&format!("list --state {state}")).await?;
        let details = Vec::from_iter(list.iter().map(|job| &job["detail"]));
        assert_eq!(
            json!([stats[0][state], details]),
            json!([jobs, vec![state; jobs]])
        );
    }
    site.run_ctl("list --state held")
        .await?
        .says(0, "limit other (not defined)");
    Ok(())
}

#[apply(case)]
async fn jobs_are_listed_cancelled_retried_and_deleted_by_tag(site: &Site) -> Result<()> {
    let tagged = [
        site.enqueue_with("--tag customer:42").await?,
        site.enqueue_with("--tag x --tag customer:42").await?,
    ];
    let other = site.enqueue_with("--tag customer:421").await?;
    assert_eq!(site.listed("--tag customer:42").await?, tagged);
    for verb in ["cancel", "retry", "delete"] {
        site.run_ctl(&format!("{verb} --tag customer:42"))
            .await?
            .says(0, " 2 jobs.");
    }
    site.run_ctl_on("delete --tag", "")
        .await?
        .says(1, "invalid tag");
    assert_eq!(site.listed("--state queued").await?, [other]);
    Ok(())
}

#[apply(case)]
async fn a_job_is_moved_or_run_now_until_it_has_finished(site: &Site) -> Result<()> {
    let id = site.enqueue_with("--delay 1h").await?;
    let _worker = site.start_worker().await?;
    let reschedule = async |to| site.run_ctl(&format!("reschedule {id} {to}")).await;
    reschedule("--at 2100-01-31T09:00:00+01:00")
        .await?
        .says(0, "2100-01-31T08:00:00Z");
    assert_eq!(
        site.ask_ctl(&format!("show {id}")).await?[0]["run_at"],
        "2100-01-31T08:00:00Z"
    );
    reschedule("").await?.says(2, "--at");
    reschedule("--now").await?.says(0, "is due now");
    eventually(
        async || site.state_of(id).await,
        |state| *state == Some(JobState::Succeeded),
    )
    .await?;
    reschedule("--now")
        .await?
        .says(1, "a finished job cannot be moved");
    Ok(())
}

#[apply(case)]
async fn a_retry_by_filter_takes_expired_jobs(site: &Site) -> Result<()> {
    let id = site.enqueue_with("--start-within 1m").await?;
    site.advance_clock(HOUR).await?;
    let _relay = site.start_relay().await?;
    eventually(
        async || site.state_of(id).await,
        |state| *state == Some(JobState::Failed),
    )
    .await?;
    site.run_ctl("retry --state failed")
        .await?
        .says(0, "Retried 1 job.");
    Ok(())
}
