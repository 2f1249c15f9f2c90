//! Checkpoints, failure jobs, groups, schedules and cancellation, through real kills.

use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use sqlx::types::Uuid;
use system_tests::Signal;
use system_tests::script::Step::{AtFirst, CountTo, Sleep, Write};
use worker_core::{Cancellation, Group, JobId, JobState, RetryPolicy, Schedule};

use crate::rig::{LONG_LEASE, NEVER, Rig, gate, on, script, until, until_some};

crate::tests! {
    a_schedule_makes_one_job_a_tick_across_processes_and_a_kill: Sqs and Postgres,
    on_failure_runs_once_crashes_have_used_up_the_attempts: Sqs and Postgres,
    a_checkpoint_survives_sigkill: Sqs and Postgres,
    a_checkpoint_survives_sigterm: Sqs and Postgres,
    a_group_of_one_keeps_its_order_through_a_kill: Sqs and Postgres,
    a_cancelled_job_whose_worker_is_killed_ends_cancelled: Sqs and Postgres,
}

async fn a_checkpoint_survives_sigkill(rig: &Rig) -> Result<()> {
    resume_from_a_checkpoint(rig, Signal::KILL, &[], 2).await
}

async fn a_checkpoint_survives_sigterm(rig: &Rig) -> Result<()> {
    resume_from_a_checkpoint(rig, Signal::TERM, &[LONG_LEASE, "--grace=0s"], 1).await
}

async fn resume_from_a_checkpoint(
    rig: &Rig,
    signal: Signal,
    flags: &[&str],
    attempts: u32,
) -> Result<()> {
    let worker = rig.worker("a", flags).await?;
    let job = rig
        .enqueue([on("a", [CountTo(3), gate(NEVER)]), CountTo(5), Write])
        .await?;
    until("the third step is saved", async || {
        Ok(rig
            .client
            .record(job)
            .await?
            .and_then(|record| record.checkpoint)
            .as_deref()
            == Some("3"))
    })
    .await?;

    worker.signal(signal)?;
    worker.exit().await?;
    rig.worker("b", &[]).await?;
    rig.take_effect_once(&[job]).await?;
    let counted = rig
        .journal()
        .await?
        .into_iter()
        .filter(|event| event.what.parse::<u32>().is_ok());
    let counted: Vec<_> = counted.map(|event| event.worker + &event.what).collect();
    assert_eq!(counted, ["a1", "a2", "a3", "b4", "b5"]);
    assert_eq!(rig.status(job).await?.attempt, attempts);
    Ok(())
}

async fn on_failure_runs_once_crashes_have_used_up_the_attempts(rig: &Rig) -> Result<()> {
    let request = script([gate(NEVER)])
        .retry_policy(RetryPolicy::attempts(2))
        .on_failure(script([Write]));
    let job = rig.client.enqueue(request).await?.id;
    for attempt in 1..=2 {
        let worker = rig.worker("doomed", &[]).await?;
        assert_eq!(
            rig.event(job, "started", attempt).await?.attempt as usize,
            attempt
        );
        assert_eq!(all_jobs(rig).await?, [job]);
        worker.kill()?;
    }

    tokio::try_join!(rig.worker("a", &[]), rig.worker("b", &[]))?;
    rig.ends(job, JobState::Failed).await?;
    let [_, apology] = all_jobs(rig).await?[..] else {
        panic!("there should be one more job")
    };
    rig.take_effect_once(&[apology]).await?;
    assert_eq!(
        (rig.status(apology).await?.parent, rig.starts(job).await?),
        (Some(job), 2)
    );
    Ok(())
}

async fn a_group_of_one_keeps_its_order_through_a_kill(rig: &Rig) -> Result<()> {
    let workers = <[_; 2]>::from(tokio::try_join!(
        rig.worker("a", &[]),
        rig.worker("b", &[])
    )?);
    let mut jobs = Vec::new();
    for nth in 0..5 {
        let step = if nth == 2 {
            AtFirst(vec![gate(NEVER)])
        } else {
            Sleep(Duration::from_millis(200))
        };
        jobs.push(
            rig.client
                .enqueue(script([step]).group(Group::new("account", 1)))
                .await?
                .id,
        );
    }

    let victim = rig.event(jobs[2], "started", 1).await?.worker;
    workers
        .iter()
        .find(|worker| worker.name() == victim)
        .expect("one of the two")
        .kill()?;
    rig.ends(jobs[4], JobState::Succeeded).await?;
    let place = |job| {
        jobs.iter()
            .position(|other| *other == job)
            .expect("one of the five")
    };
    let story: Vec<_> = rig
        .journal()
        .await?
        .iter()
        .map(|it| format!("{} {}", place(it.job), it.what))
        .collect();
    let expected = "0 started, 0 returned, 1 started, 1 returned, 2 started, \
                    2 started, 2 returned, 3 started, 3 returned, 4 started, 4 returned";
    assert_eq!(story.join(", "), expected);
    Ok(())
}

async fn a_schedule_makes_one_job_a_tick_across_processes_and_a_kill(rig: &Rig) -> Result<()> {
    let (first, ..) = tokio::try_join!(
        rig.worker("a", &[]),
        rig.worker("b", &[]),
        rig.worker("relay", &["--relay"])
    )?;
    rig.client
        .schedule(
            "beat",
            Schedule::cron("*/3 * * * * *", "UTC")?,
            script([Write]),
        )
        .await?;
    let ticked = async |times| Ok(Some(all_jobs(rig).await?).filter(|jobs| jobs.len() >= times));

    until_some("it has ticked twice", async || ticked(2).await).await?;
    first.kill()?;
    rig.worker("a", &[]).await?;
    let jobs = until_some("it has ticked five times", async || ticked(5).await).await?;

    rig.take_effect_once(&jobs).await?;
    let mut ticks = Vec::new();
    for job in jobs {
        ticks.push(
            rig.status(job)
                .await?
                .created_at
                .duration_since(UNIX_EPOCH)?
                .as_secs()
                / 3,
        );
    }
    assert!(
        ticks.is_sorted_by(|tick, next| tick + 1 == *next),
        "{ticks:?}"
    );
    Ok(())
}

async fn a_cancelled_job_whose_worker_is_killed_ends_cancelled(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
    let job = rig.enqueue([Write, on("a", [gate(NEVER)])]).await?;
    rig.all_started(&[job]).await?;

    // Frozen first, so that it dies without hearing of the cancellation.
    worker.signal(Signal::STOP)?;
    assert_eq!(rig.client.cancel(job).await?, Cancellation::Stopping);
    worker.kill()?;
    rig.worker("b", &[]).await?;
    rig.ends(job, JobState::Cancelled).await?;
    assert_eq!(
        (rig.starts(job).await?, rig.effects(job).await?.len()),
        (1, 0)
    );
    Ok(())
}

/// Every job in the ledger, oldest first.
async fn all_jobs(rig: &Rig) -> Result<Vec<JobId>> {
    let ids = sqlx::query_scalar::<_, Uuid>("select id from worker.jobs order by created_at");
    Ok(ids
        .fetch_all(&rig.pool)
        .await?
        .into_iter()
        .map(JobId::from)
        .collect())
}
