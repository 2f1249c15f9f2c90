//! Checkpoints, failure jobs, groups, schedules and cancellation, through real kills.

use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use sqlx::types::Uuid;
use system_tests::Signal;
use system_tests::script::Step::{AtFirst, CountTo, Sleep, Write};
use worker_core::{Cancellation, Group, JobId, JobState, RetryPolicy, Schedule};

use crate::rig::*;

#[apply(on_postgres)]
async fn a_checkpoint_survives_sigkill(rig: &Rig) -> Result<()> {
    resume_from_a_checkpoint(rig, Signal::KILL, &[MORTAL], 2).await
}

#[apply(on_postgres)]
async fn a_checkpoint_survives_sigterm(rig: &Rig) -> Result<()> {
    resume_from_a_checkpoint(rig, Signal::TERM, &["--grace=0s"], 1).await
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
    // Too little to end the hour's lease of a worker that should have handed its job back.
    rig.lapse(&worker).await?;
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

#[apply(on_postgres)]
async fn on_failure_runs_once_crashes_have_used_up_the_attempts(rig: &Rig) -> Result<()> {
    let request = script([gate(NEVER)])
        .retry_policy(RetryPolicy::attempts(2))
        .on_failure(script([Write]));
    let job = rig.client.enqueue(request).await?.id;
    for attempt in 1..=2 {
        let worker = rig.worker("doomed", &[MORTAL]).await?;
        assert_eq!(
            rig.event(job, "started", attempt).await?.attempt as usize,
            attempt
        );
        assert_eq!(all_jobs(rig).await?, [job]);
        rig.crash(&worker).await?;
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

#[apply(on_postgres)]
async fn a_group_of_one_keeps_its_order_through_a_kill(rig: &Rig) -> Result<()> {
    let workers = <[_; 2]>::from(tokio::try_join!(
        rig.worker("a", &[MORTAL]),
        rig.worker("b", &[MORTAL])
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
    let victim = workers.iter().find(|worker| worker.name() == victim);
    rig.crash(victim.expect("one of the two")).await?;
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

#[apply(on_postgres)]
async fn a_schedule_makes_one_job_a_tick_across_processes_and_a_kill(rig: &Rig) -> Result<()> {
    const HOUR: u64 = 3_600;
    // To just past an hour, so that the time which really passes brings no tick.
    let now = sqlx::query_scalar(internals::NOW);
    let now: i64 = now.fetch_one(&rig.pool).await?;
    rig.advance(secs(HOUR + 60 - now.cast_unsigned() % HOUR))
        .await?;
    let (mut a, b, relay) = tokio::try_join!(
        rig.worker("a", &[MORTAL]),
        rig.worker("b", &[]),
        rig.worker("relay", &["--relay"])
    )?;
    let hourly = Schedule::cron("0 * * * *", "UTC")?;
    rig.client.schedule("beat", hourly, script([Write])).await?;

    let mut hours = Vec::new();
    for tick in 1..=5 {
        rig.advance(secs(HOUR)).await?;
        if tick == 3 {
            // As it begins to look, so that it may die with the tick half made.
            a.signal(Signal::USR1)?;
            rig.crash(&a).await?;
            a = rig.worker("a", &[MORTAL]).await?;
        }
        tokio::try_join!(a.pass(), b.pass(), relay.pass())?;
        let jobs = all_jobs(rig).await?;
        assert_eq!(jobs.len(), tick);
        rig.take_effect_once(&jobs).await?;
        let made = rig.status(jobs[tick - 1]).await?.created_at;
        hours.push(made.duration_since(UNIX_EPOCH)?.as_secs() / HOUR);
    }
    assert!(
        hours.is_sorted_by(|hour, next| hour + 1 == *next),
        "{hours:?}"
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_cancelled_job_whose_worker_is_killed_ends_cancelled(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[MORTAL]).await?;
    let job = rig.enqueue([Write, on("a", [gate(NEVER)])]).await?;
    rig.all_started(&[job]).await?;

    // Frozen first, so that it dies without hearing of the cancellation.
    worker.signal(Signal::STOP)?;
    assert_eq!(rig.client.cancel(job).await?, Cancellation::Stopping);
    rig.crash(&worker).await?;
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
