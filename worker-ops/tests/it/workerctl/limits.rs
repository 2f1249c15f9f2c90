//! `limit`, and what `doctor` says of limits.

use anyhow::Result;
use serde_json::json;
use test_harness::{apply, case, eventually};
use worker_core::{JobRequest, JobState, Limit};

use crate::support::{Site, Task};

#[apply(case)]
async fn an_operators_limit_overrides_codes_until_it_is_deleted(site: &Site) -> Result<()> {
    site.client
        .declare_limit("mail", Limit::new().at_once(2))
        .await?;
    let set = "limit set mail --rate 100/1m --burst 10 --at-once 5 --per-key-rate 10/min --per-key-burst 3 --per-key-at-once 1";
    let rule = "100/1m (burst 10), 5 at once, 10/1m (burst 3) per key, 1 at once per key";
    site.run_ctl(set).await?.says(0, rule);
    site.run_ctl("limit list")
        .await?
        .says(0, &format!("{rule}  operator"));
    let listed = site.ask_ctl("limit list").await?;
    assert_eq!(listed[0]["overrides"]["all"], json!({ "at_once": 2 }));

    site.run_ctl("limit delete mail")
        .await?
        .says(0, "Code's is in force: 2 at once");
    assert_eq!(site.ask_ctl("limit list").await?[0]["set_by"], "code");
    site.run_ctl("limit delete mail")
        .await?
        .says(0, "Deleted mail.");
    site.run_ctl("limit delete mail")
        .await?
        .says(1, "there is no limit");
    Ok(())
}

#[apply(case)]
async fn a_limit_that_jobs_wait_for_is_named_until_it_is_set_and_then_shows_its_use(
    site: &Site,
) -> Result<()> {
    let mail = |task| JobRequest::new(task).limit("mail");
    let hanging = site.client.enqueue(mail(Task::Hang)).await?.id;
    site.client
        .enqueue_many([Task::Throttle, Task::Succeed].map(mail))
        .await?;
    site.run_ctl("limit list")
        .await?
        .says(0, "mail   not defined");
    site.run_ctl("doctor")
        .await?
        .says(1, "the limit mail, which is not defined; 3 due");

    site.run_ctl("limit set mail --at-once 2")
        .await?
        .says(0, "2 at once");
    site.run_ctl("doctor")
        .await?
        .says(0, "no job waits for a limit");
    let worker = site
        .worker()
        .concurrency(2)
        .queue("default", worker_core::Source::postgres());
    let _worker = crate::support::Running::worker(worker).await?;
    let listed = async || Ok(site.ask_ctl("limit list").await?.remove(0));
    let limit = eventually(listed, |limit| limit["throttled_until"].is_string()).await?;
    assert_eq!([&limit["running"], &limit["waiting"]], [1, 1]);
    assert_eq!(
        site.listed("--limit-name mail --state running").await?,
        [hanging]
    );
    assert_eq!(site.state_of(hanging).await?, Some(JobState::Running));
    Ok(())
}

#[apply(case)]
async fn bad_limits_and_options_are_refused_by_name_and_nothing_is_stored(
    site: &Site,
) -> Result<()> {
    for (arguments, code, words) in [
        ("limit set mail --rate 0/1m", 1, "invalid rate: 0"),
        ("limit set mail --rate 0", 2, "--rate"),
        (
            "limit set mail --per-key-rate 5/0s",
            1,
            "invalid per-key rate",
        ),
        ("limit set mail --at-once 0", 1, "invalid at-once"),
        ("limit set mail --at-once -1", 2, "--at-once"),
        ("limit set mail --burst 5", 1, "invalid burst"),
        ("limit set mail", 1, "it limits nothing"),
        ("enqueue k 1 --priority 100", 1, "invalid priority"),
        (
            "enqueue k 1 --debounce d --quiet 5s --max-wait 1s",
            1,
            "invalid max wait",
        ),
        ("enqueue k 1 --debounce d", 1, "needs a quiet time"),
        ("enqueue k 1 --quiet 5s", 1, "needs a debounce key"),
        ("enqueue k 1 --limit-key t", 1, "names no limit"),
        ("enqueue k 1 --start-within 0s", 1, "invalid start-within"),
        (
            "enqueue k 1 --however-they-end",
            1,
            "needs jobs to run after",
        ),
        (
            "enqueue k 1 --after 01b9752c-8134-7965-af10-12ef2bdfb6eb",
            1,
            "01b9752c-8134",
        ),
        ("priority-step 0s", 1, "invalid priority step"),
    ] {
        site.run_ctl(arguments).await?.says(code, words);
    }
    assert!(site.ask_ctl("limit list").await?.is_empty());
    assert_eq!(site.listed("").await?, []);
    site.run_ctl("priority-step").await?.says(0, "1h");
    site.run_ctl("priority-step 10m").await?.says(0, "10m");
    Ok(())
}
