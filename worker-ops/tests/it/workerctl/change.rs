use anyhow::Result;
use test_harness::{apply, case, eventually};
use worker_core::JobRequest;
use worker_core::JobState::{Cancelled, Failed, Queued, Running, Succeeded};
use worker_pg::sqlx;

use crate::support::{Site, Task};

async fn census(site: &Site) -> Result<String> {
    let sql = "select string_agg(line, ', ' order by line)
        from (select concat_ws(' ', kind, state, count(*)) as line from worker.jobs group by kind, state) lines";
    Ok(sqlx::query_scalar(sql)
        .fetch_one(site.ledger.pool())
        .await?)
}

#[apply(case)]
async fn a_filter_changes_every_match_and_a_dry_run_none(site: &Site) -> Result<()> {
    let kinds = std::iter::repeat_n("mail", 2_000).chain(["other"]);
    site.client
        .enqueue_many(kinds.map(|kind| JobRequest::from_json(kind, "1")))
        .await?;
    for (arguments, says, after) in [
        (
            "cancel --kind mail --dry-run",
            "Would cancel 2,000 jobs.",
            "mail queued 2000, other queued 1",
        ),
        (
            "cancel --kind mail",
            "Cancelled 2,000 jobs.",
            "mail cancelled 2000, other queued 1",
        ),
        (
            "retry --state failed",
            "Retried 0 jobs.",
            "mail cancelled 2000, other queued 1",
        ),
        (
            "retry --all",
            "Retried 2,000 jobs.",
            "mail queued 2000, other queued 1",
        ),
        (
            "delete --all --dry-run",
            "Would delete 2,001 jobs.",
            "mail queued 2000, other queued 1",
        ),
        (
            "delete --kind mail",
            "Deleted 2,000 jobs.",
            "other queued 1",
        ),
    ] {
        site.run_ctl(arguments).await?.says(0, says);
        assert_eq!(census(site).await?, after, "{arguments}");
    }
    site.run_ctl("delete").await?.says(2, "required");
    site.run_ctl("delete --kind=")
        .await?
        .says(1, "invalid kind");
    site.run_ctl("retry --state queued")
        .await?
        .says(1, "only a failed or cancelled job");
    assert_eq!(census(site).await?, "other queued 1");
    Ok(())
}

#[apply(case)]
async fn a_refused_id_fails_the_command_but_not_the_other_ids(site: &Site) -> Result<()> {
    let _worker = site.start_worker().await?;
    let done = site.bring(Task::Succeed, Succeeded).await?;
    let failed = site.bring(Task::Fail, Failed).await?;
    let running = site.bring(Task::Hang, Running).await?;
    let idle = site
        .client
        .enqueue(JobRequest::new(Task::Succeed).queue("idle"))
        .await?
        .id;

    site.run_ctl(&format!("cancel {idle} --dry-run"))
        .await?
        .says(0, "Would cancel 1 job.");
    assert_eq!(site.state_of(idle).await?, Some(Queued));
    site.run_ctl(&format!("cancel {done} {idle}"))
        .await?
        .says(1, &format!("{done} is succeeded"));
    assert_eq!(site.state_of(idle).await?, Some(Cancelled));
    site.run_ctl(&format!("retry {idle}"))
        .await?
        .says(0, "Retried 1 job.");
    assert_eq!(site.state_of(idle).await?, Some(Queued));
    site.run_ctl(&format!("delete {failed} {running}"))
        .await?
        .says(1, "Deleted 1 job.");
    site.run_ctl("delete --all")
        .await?
        .says(0, "Deleted 2 jobs.");
    assert_eq!(census(site).await?, "task running 1");
    Ok(())
}

#[apply(case)]
async fn a_job_that_leaves_the_filter_during_the_sweep_is_spared(site: &Site) -> Result<()> {
    site.client.enqueue(Task::Succeed).await?;
    let starting = site.client.enqueue(Task::Succeed).await?.id;
    // As a claim does, but committed only once the sweep waits for the row.
    let mut claim = site.ledger.pool().begin().await?;
    let start = sqlx::query(
        "with taken as (delete from worker.line where job = $1 returning *)
         insert into worker.run (job, n, attempt, fence, stands, tied, queue) select job, n, 1, 1, true, false, queue from taken",
    );
    start.bind(starting.as_uuid()).execute(&mut *claim).await?;
    let commit = async {
        let sql = "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
        let blocked = async || {
            Ok(sqlx::query_scalar::<_, i64>(sql)
                .fetch_one(site.ledger.pool())
                .await?)
        };
        eventually(blocked, |&sessions| sessions > 0).await?;
        Ok(claim.commit().await?)
    };
    let (ran, ()) = tokio::try_join!(site.run_ctl("cancel --state queued"), commit)?;

    ran.says(0, "Cancelled 1 job.");
    let marked =
        sqlx::query_scalar::<_, bool>("select cancelled from worker.run where outcome is null");
    assert_eq!(marked.fetch_all(site.ledger.pool()).await?, [false]);
    Ok(())
}

#[apply(case)]
async fn a_retry_by_filter_leaves_out_a_job_that_lost_its_key(site: &Site) -> Result<()> {
    let keyed = |task| JobRequest::new(task).key("one");
    site.client.enqueue(keyed(Task::Succeed)).await?;
    let leads = JobRequest::new(Task::Fail).on_failure(keyed(Task::Hang));
    site.client.enqueue(leads).await?;
    let worker = site.start_worker().await?;
    let refused = "task failed 2, task succeeded 1";
    eventually(async || census(site).await, |census| census == refused).await?;
    worker.stop().await?;

    let retried = site.run_ctl("retry --state failed").await?;
    retried.says(0, "1 job");
    let after = "task failed 1, task queued 1, task succeeded 1";
    assert_eq!(census(site).await?, after);
    Ok(())
}
