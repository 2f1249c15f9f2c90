//! `failures`, and acting on one cause.

use anyhow::Result;
use serde_json::{Value, json};
use test_harness::{apply, case, eventually};
use worker_core::JobRequest;

use crate::support::{Site, Task};

const DECLINED: &str = "format('charge %s: HTTP 503 after %s ms', gen_random_uuid(), n / 7.0)";

async fn causes(site: &Site, options: &str) -> Result<Value> {
    let causes = site.run_ctl(&format!("failures --json {options}")).await?;
    let causes = causes.json(0).into_iter();
    Ok(causes
        .map(|it| json!([it["jobs"], it["kind"], it["cause"]]))
        .collect())
}

#[apply(case)]
async fn five_thousand_failures_are_three_causes_and_each_is_acted_on_alone(
    site: &Site,
) -> Result<()> {
    site.fail("pay", 3_000, DECLINED).await?;
    site.fail("pay", 1_500, "'upstream timed out'").await?;
    site.fail("pay", 500, "'timed out'").await?;
    let declined = "charge #: HTTP # after # ms";
    let all = json!([
        [3_000, "pay", declined],
        [1_500, "pay", "upstream timed out"],
        [500, "pay", "timed out"]
    ]);
    assert_eq!(causes(site, "").await?, all);
    let table = site.run_ctl("failures -n 1").await?;
    table.says(0, "3,000  pay   2020-01-01T00:00:01Z  2020-01-01T00:50:00Z");
    table.says(0, "--limit 3");
    let first = &site.run_ctl("failures --json").await?.json(0)[0];
    let sample = format!("show {}", first["sample_id"].as_str().unwrap());
    let error = first["sample_error"].as_str().unwrap();
    assert!(error.contains("HTTP 503 after 428.57"), "{error}");
    site.run_ctl(&sample).await?.says(0, error);

    for (arguments, text, says) in [
        (
            "delete --dry-run --error",
            "timed out",
            "Would delete 2,000 jobs.",
        ),
        (
            "delete --dry-run --error",
            "HTTP 503",
            "Would delete 3,000 jobs.",
        ),
        (
            "delete --dry-run --error",
            "after # ms",
            "Would delete 3,000 jobs.",
        ),
        ("delete --dry-run --error", "%", "Would delete 0 jobs."),
        ("delete --dry-run --error", "up#out", "Would delete 0 jobs."),
        ("delete --cause", "timed out", "Deleted 500 jobs."),
        ("retry --cause", declined, "Retried 3,000 jobs."),
        ("cancel --error", "503", "Cancelled 3,000 jobs."),
    ] {
        site.run_ctl_on(arguments, text).await?.says(0, says);
    }
    site.run_ctl("delete --error=")
        .await?
        .says(1, "it is empty");
    assert_eq!(causes(site, "").await?, json!([all[1]]));
    Ok(())
}

#[apply(case)]
async fn ids_and_numbers_are_masked_and_every_cause_finds_its_jobs(site: &Site) -> Result<()> {
    let long = format!("{} 7", "語".repeat(2_000));
    for (error, cause) in [
        (
            "no user 42 (req-9f8e) at 10.0.0.1:5432",
            "no user # (#) at #",
        ),
        ("took 1.5µs, at 2030-01-31T09:00:00+01:00", "took #, at #"),
        ("ann.lee+x@example.com bounced", "# bounced"),
        (
            "no customer cus_NffrFeUf: ThrottlingException",
            "no customer #: ThrottlingException",
        ),
        (
            "relation \"user_roles\" is missing",
            "relation \"user_roles\" is missing",
        ),
        (
            "key \"a \\\"b\" already belongs to job 7",
            "key # already belongs to job #",
        ),
        (" panicked:\r\n\tC:\\a_b 100%\n", "panicked: C:\\a_b #%"),
        ("", "#"),
        (&long, &long[..900]),
    ] {
        site.fail("any", 1, &format!("$e${error}$e$::text")).await?;
        assert_eq!(causes(site, "").await?, json!([[1, "any", cause]]));
        let deleted = site.run_ctl_on("delete --cause", cause).await?;
        deleted.says(0, "Deleted 1 job.");
    }
    Ok(())
}

#[apply(case)]
async fn very_many_failures_are_estimated_unless_all_are_asked_for(site: &Site) -> Result<()> {
    let error = "case when n % 4 = 0 then 'no row ' || n else 'refused' end";
    site.fail("pay", 24_000, error).await?;
    let quick = site.run_ctl("failures --json").await?;
    quick.says(0, "--exact");
    for (cause, jobs) in quick.json(0).iter().zip([18_000, 6_000]) {
        let error = cause["jobs"].as_i64().unwrap() - jobs;
        assert!(cause["estimated"] == true && error.abs() < 600, "{cause}");
    }
    let exact = json!([[18_000, "pay", "refused"], [6_000, "pay", "no row #"]]);
    assert_eq!(causes(site, "--exact").await?, exact);
    let counted = site.run_ctl("retry --dry-run --cause refused").await?;
    counted.says(0, "Would retry up to 18,000 jobs.");
    Ok(())
}

#[apply(case)]
async fn jobs_that_will_run_again_are_grouped_too(site: &Site) -> Result<()> {
    let _worker = site.start_worker().await?;
    let later = Task::RetryAfter(std::time::Duration::from_secs(3_600));
    site.client.enqueue_many(vec![later; 2]).await?;
    let idle = JobRequest::new(Task::Succeed).queue("idle");
    site.client.enqueue(idle).await?;
    let retrying = async || causes(site, "--state retrying").await;
    eventually(retrying, |it| *it == json!([[2, "task", "as asked"]])).await?;
    assert_eq!(causes(site, "").await?, json!([]));
    Ok(())
}
