//! Workflows, and groups that are stalled.

use anyhow::Result;
use serde_json::json;
use test_harness::{apply, case, eventually};
use worker_core::JobState;

use crate::support::{Site, Task};

#[apply(case)]
async fn a_workflow_shows_its_steps_and_children_and_takes_signals(site: &Site) -> Result<()> {
    let worker = site.start_worker().await?;
    site.bring(Task::Fail, JobState::Failed).await?;
    let id = site.park_a_workflow("default").await?;
    worker.stop().await?;
    let shown = site.run_ctl(&format!("show {id}")).await?;
    for words in [
        "waiting on  signal <go>",
        "<b>planned</b>",
        "2 succeeded, 1 failed",
    ] {
        shown.says(0, words);
    }
    assert_eq!(site.listed("--state blocked").await?, [id]);
    for (filter, jobs) in [
        ("", 3),
        ("--state failed", 1),
        ("--step parts", 3),
        ("--step plan", 0),
    ] {
        let children = site.listed(&format!("--parent {id} {filter}")).await?;
        assert_eq!(children.len(), jobs, "{filter}");
    }

    let signal = async |payload| site.run_ctl(&format!("signal {id} <go> {payload}")).await;
    signal("yes").await?.says(1, "not JSON");
    signal("[18446744073709551616,1.10]").await?.says(0, "Sent");
    signal("-1").await?.says(0, "not the first");
    signal("2 --key k").await?.says(0, "Sent");
    signal("3 --key k").await?.says(0, "changed nothing");
    let _worker = site.start_worker().await?;
    eventually(
        async || site.state_of(id).await,
        |state| *state == Some(JobState::Succeeded),
    )
    .await?;
    let job = site.ask_ctl(&format!("show {id}")).await?.remove(0);
    assert_eq!(job["steps"][2]["result"], "[18446744073709551616,1.10]");
    assert_eq!(job["unread_signals"], 2);
    signal("").await?.says(1, "a finished job takes no signal");
    Ok(())
}

#[apply(case)]
async fn a_workflow_shows_its_troubles_and_is_woken_and_retried_from_a_step(
    site: &Site,
) -> Result<()> {
    let worker = site.start_worker().await?;
    let undoable = site.park_a_troubled_workflow(true).await?;
    let id = site.park_a_troubled_workflow(false).await?;
    worker.stop().await?;
    let shown = site.run_ctl(&format!("show {undoable}")).await?;
    for words in [
        "undo by task",
        "pending",
        "step, 2 attempts",
        "error of step <b>charge, attempt 2",
        "<i>other",
        "set aside: it is not a `i32`",
    ] {
        shown.says(0, words);
    }

    let ctl = async |command: String| site.run_ctl(&command).await;
    ctl("reschedule --now --state blocked --dry-run".into())
        .await?
        .says(0, "Would wake 2 jobs");
    ctl("reschedule --at 2100-01-01T00:00:00Z --state blocked".into())
        .await?
        .says(2, "cannot be used with");
    ctl("reschedule --now".into()).await?.says(2, "required");
    ctl("reschedule --now --kind task --state blocked".into())
        .await?
        .says(0, "Woke 2 jobs");
    assert_eq!(site.listed("--state waiting").await?, [undoable, id]);

    ctl(format!("retry {id} --from-step number"))
        .await?
        .says(1, "only a failed or cancelled job");
    ctl(format!("cancel {id} {undoable}"))
        .await?
        .says(0, "Cancelled 2 jobs");
    ctl(format!("retry {id} {undoable} --from-step number"))
        .await?
        .says(1, "one job's id");
    ctl(format!("retry {id} --from-step nothing"))
        .await?
        .says(1, "no step of that name");
    ctl(format!("retry {id} --from-step <b>charge"))
        .await?
        .says(0, "forgot these steps:\n  <b>charge\n  number");
    ctl(format!("retry {undoable}"))
        .await?
        .says(1, "has been undone");
    ctl("retry --state cancelled".into())
        .await?
        .says(0, "left 1 job: undone");
    Ok(())
}

#[apply(case)]
async fn a_group_behind_a_failing_job_is_stalled_and_one_behind_a_slow_job_is_not(
    site: &Site,
) -> Result<()> {
    let _worker = site.start_worker().await?;
    let [head, behind] = site.stall_a_group().await?;
    let slow =
        || worker_core::JobRequest::new(Task::Hang).group(worker_core::Group::new("slow", 1));
    site.client.enqueue_many([slow(), slow()]).await?;

    let stats = async || Ok(site.ask_ctl("stats").await?.remove(0));
    let stats = eventually(stats, |queue| queue["running"] == 1 && queue["held"] == 2).await?;
    assert_eq!(stats["stalled_groups"], 1);
    assert_eq!(site.listed("--state stalled").await?, [behind]);
    let job = site.ask_ctl(&format!("show {behind}")).await?.remove(0);
    assert_eq!(
        json!([job["detail"], job["stalled_by"]]),
        json!(["stalled", head])
    );
    Ok(())
}
