//! Judges what `test-app`'s processes did, from the `jobs` view, their journal and their logs.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, ensure};
use sqlx::AssertSqlSafe;

use crate::rig::{Rig, Worker, until};

/// What must not be so, and a query for the jobs of which it is.
const VIOLATIONS: [(&str, &str); 6] = [
    (
        "accepted, and not done at the first attempt",
        "select job from event left join worker.jobs on id = job
         where what = 'enqueued' and (state, jobs.attempt) is distinct from ('succeeded', 1)",
    ),
    (
        "not one effect for a success, and none otherwise",
        r#"select coalesce(id, job) from worker.jobs full join effect on id = job group by 1, state, payload
           having count(job) <> case when state = 'succeeded' and payload <> '"Idle"' then 1 else 0 end"#,
    ),
    (
        "one attempt started twice",
        r#"select job from event join worker.jobs on id = job where what = 'started' and payload <> '"Snoozing"'
           group by job, event.attempt having count(*) > 1"#,
    ),
    (
        "not one follow-up, or one job for its failure",
        r#"select job.id from worker.jobs job left join worker.jobs heir on heir.parent = job.id
           where job.payload in ('"Parent"', '"Doomed"') group by 1 having count(heir.id) <> 1"#,
    ),
    (
        "failed, and not as planned",
        r#"select id from worker.jobs where state = 'failed' and payload <> '"Doomed"'"#,
    ),
    (
        "one key for two jobs",
        "select a.id from worker.jobs a join worker.jobs b on a.key = b.key and a.id < b.id",
    ),
];

pub async fn count(rig: &Rig, rows: &str) -> Result<i64> {
    let sql = AssertSqlSafe(format!("select count(*) from {rows}"));
    Ok(sqlx::query_scalar(sql).fetch_one(&rig.pool).await?)
}

pub async fn until_exists(rig: &Rig, rows: &str) -> Result<()> {
    let awaited = format!("there is a row in {rows}");
    until(&awaited, async || Ok(count(rig, rows).await? > 0)).await
}

/// Waits for every job to finish.
pub async fn nothing_is_lost_or_doubled(rig: &Rig) -> Result<()> {
    until("every job has finished", async || {
        Ok(count(rig, "worker.jobs where finished_at is null").await? == 0)
    })
    .await?;
    for (violation, sql) in VIOLATIONS {
        let jobs = sqlx::query_scalar::<_, sqlx::types::Uuid>(sql);
        let jobs = jobs.fetch_all(&rig.pool).await?;
        ensure!(jobs.is_empty(), "{violation}: {jobs:?}");
    }
    Ok(())
}

/// The longest time within `period` in which nobody recorded the event `what`.
pub async fn longest_gap(rig: &Rig, what: &str, period: &Range<Duration>) -> Result<Duration> {
    let events = rig.journal().await?.into_iter();
    let within = events.filter(|event| event.what == what && period.contains(&event.at));
    let (mut last, mut longest) = (period.start, Duration::ZERO);
    for at in within.map(|event| event.at).chain([period.end]) {
        (last, longest) = (at, longest.max(at - last));
    }
    Ok(longest)
}

/// An engine logs a call that fails and goes on, so only its log shows a function that has gone.
/// A call that gave way to `migrate`'s locks is made again.
pub fn no_call_failed(log: &str) -> Result<()> {
    let mut lines = log.lines();
    let complaint = lines.find(|line| {
        let has = |texts: [&str; 2]| texts.iter().any(|text| line.contains(text));
        has([" WARN ", " ERROR "])
            && !has(["as planned", "lock timeout"])
            && !line.contains("slow ")
    });
    ensure!(complaint.is_none(), "a call failed: {complaint:?}");
    Ok(())
}

pub async fn stop_without_complaint(workers: &[Worker]) -> Result<()> {
    for worker in workers {
        worker.stop().await?;
        no_call_failed(&worker.output())?;
    }
    Ok(())
}
