//! Workers die with no warning (G1, G6, G8).

use std::time::Duration;

use anyhow::Result;
use system_tests::script::Step::{Abort, AtFirst, Retry, Sleep, Write};
use system_tests::script::now;
use system_tests::{Action, Fault};
use worker_core::{JobId, JobState, RetryPolicy};

use crate::rig::*;

#[apply(on_both)]
async fn a_job_that_aborts_its_process_fails_and_its_neighbours_finish(rig: &Rig) -> Result<()> {
    // The neighbours are running at every crash that they share, and have no attempt to spare.
    let enqueue = async |steps| {
        rig.client
            .enqueue(script(steps).retry_policy(RetryPolicy::attempts(3)))
            .await
    };
    let (a, b) = (on("a", [gate("a")]), on("b", [gate("b")]));
    let poison = enqueue(vec![a, b, Sleep(secs(1)), Abort]).await?.id;
    let mut neighbours = Vec::new();
    for _ in 0..2 {
        let (a, b) = (on("a", [gate(NEVER)]), on("b", [gate(NEVER)]));
        neighbours.push(enqueue(vec![a, b, Sleep(secs(2)), Write]).await?.id);
    }
    crash_after(rig, "a", 3).await?;
    crash_after(rig, "b", 6).await?;

    restart_until_finished(rig, &[&neighbours[..], &[poison]].concat()).await?;

    let status = rig.ends(poison, JobState::Failed).await?;
    assert_eq!(
        (
            status.attempt,
            status.errors.len(),
            rig.starts(poison).await?
        ),
        (3, 5, 5),
        "the first two crashes, which any of the three may have caused, are free"
    );
    rig.take_effect_once(&neighbours).await
}

#[apply(on_both)]
async fn a_killed_workers_job_restarts_ahead_of_a_deep_backlog(rig: &Rig) -> Result<()> {
    let killed = rig.worker("a", &[MORTAL, "--slots=1"]).await?;
    let job = start_a_job_that_hangs_once(rig).await?;
    // All of it is older than the job's return to the queue.
    rig.enqueue_many(100, [gate("go"), Sleep(secs(1))]).await?;
    if rig.via() == Via::Sqs {
        rig.queue_holds(101).await?;
    }
    let busy = rig.worker("b", &["--slots=1"]).await?;
    let starts = async |count| {
        let enough = async || Ok(Some(rig.all_starts().await?).filter(|all| all.len() >= count));
        until_some("another job starts", enough).await
    };
    starts(2).await?;

    rig.crash(&killed).await?;
    busy.pass().await?;
    rig.open("go")?;
    assert_eq!(starts(3).await?[2].job, job, "it takes the next free slot");
    rig.take_effect_once(&[job]).await
}

#[apply(on_both)]
async fn a_killed_workers_job_restarts_on_an_idle_worker_within_its_lease_and_five_seconds(
    rig: &Rig,
) -> Result<()> {
    in_time(secs(5), async || {
        let killed = rig.worker("a", &[MORTAL]).await?;
        let job = start_a_job_that_hangs_once(rig).await?;
        // Its long poll is SQS's longest, and must not be what it waits for.
        let idle = rig.worker("b", &["--long-poll=20s"]).await?;

        // Only in the ledger, for the job's message would end that poll.
        killed.kill()?;
        let lapsed = now();
        rig.advance(MORTAL_LEASE).await?;
        let took = rig.event(job, "started", 2).await?.at - lapsed;
        rig.take_effect_once(&[job]).await?;

        rig.lapse(&killed).await?;
        rig.crash(&idle).await?;
        Ok(took)
    })
    .await
}

async fn start_a_job_that_hangs_once(rig: &Rig) -> Result<JobId> {
    let job = rig.enqueue([Write, AtFirst(vec![gate(NEVER)])]).await?;
    rig.all_started(&[job]).await?;
    Ok(job)
}

#[apply(on_sqs)]
async fn a_kill_between_commit_and_send_loses_nothing(rig: &Rig) -> Result<()> {
    let send = rig.sqs().inject(Fault::Hang.on(Action::Send));
    let relay = rig.worker("relay", &["--relay"]).await?;
    let job = rig.enqueue([Write]).await?;
    until("the relay is sending", async || Ok(send.hits() > 0)).await?;

    rig.crash(&relay).await?;
    rig.sqs().restore();
    rig.worker("a", &[]).await?;
    rig.run_once(&[job]).await?;
    rig.take_effect_once(&[job]).await
}

#[apply(on_sqs)]
async fn a_kill_between_send_and_marking_it_sent_repeats_nothing(rig: &Rig) -> Result<()> {
    let mark = rig.postgres.hold_request(statement::MARK_SENT);
    let relay = rig.worker("relay", &["--relay"]).await?;
    let job = rig.enqueue([Write]).await?;
    mark.springs().await?;

    relay.kill()?;
    mark.cut();
    rig.lapse(&relay).await?;
    rig.worker("relay", &["--relay"]).await?;
    rig.queue_holds(2).await?;
    rig.worker("a", &[]).await?;
    rig.queue_holds(0).await?;
    rig.run_once(&[job]).await?;
    rig.take_effect_once(&[job]).await
}

#[apply(on_both)]
async fn a_kill_between_commit_and_delete_repeats_nothing(rig: &Rig) -> Result<()> {
    let killed = rig.worker("a", &[MORTAL]).await?;
    let commit = rig.postgres.hold_answer(statement::COMMIT);
    let job = rig.enqueue([Write]).await?;
    commit.springs().await?;

    rig.crash(&killed).await?;
    let next = rig.worker("b", &[]).await?;
    if rig.via() == Via::Sqs {
        until("its message comes back", async || {
            Ok(!rig.deliveries_to(&next).is_empty())
        })
        .await?;
        rig.queue_holds(0).await?;
        assert_eq!(rig.deliveries_to(&next).len(), 1);
    }
    next.pass().await?;
    rig.run_once(&[job]).await?;
    rig.take_effect_once(&[job]).await
}

#[apply(on_both)]
async fn a_crash_takes_no_neighbours_last_attempt(rig: &Rig) -> Result<()> {
    let three = |steps: Vec<_>| script(steps).retry_policy(RetryPolicy::attempts(3));
    let (a, b) = (on("a", [gate(NEVER)]), on("b", [gate(NEVER)]));
    let neighbour = vec![AtFirst(vec![Retry(Duration::ZERO)]), a, b, Write];
    let neighbours = (0..50).map(|_| three(neighbour.clone()));
    let neighbours = rig.client.enqueue_many(neighbours).await?.into_iter();
    let neighbours: Vec<_> = neighbours.map(|job| Ok(job?.id)).collect::<Result<_>>()?;
    let poison = three(vec![on("a", [gate("a")]), on("b", [gate("b")]), Abort]);
    let poison = rig.client.enqueue(poison).await?.id;

    // The neighbours have failed once, so the second crash is in their last attempt.
    crash_after(rig, "a", 101).await?;
    crash_after(rig, "b", 152).await?;

    restart_until_finished(rig, &[poison]).await?;
    rig.ends(poison, JobState::Failed).await?;
    rig.take_effect_once(&neighbours).await
}

/// Starts a worker. Once there have been so many starts in all, opens the gate of its name, behind which a job aborts it.
async fn crash_after(rig: &Rig, name: &str, starts: usize) -> Result<()> {
    let worker = rig.worker(name, &[MORTAL, "--slots=51"]).await?;
    until("every job is running", async || {
        Ok(rig.all_starts().await?.len() == starts)
    })
    .await?;
    rig.open(name)?;
    worker.exit().await?;
    rig.lapse(&worker).await
}

/// Starts a worker again each time that it dies, and leaves the last one running.
async fn restart_until_finished(rig: &Rig, jobs: &[JobId]) -> Result<()> {
    let start = || rig.spawn("c", rig.command().arg(MORTAL));
    let mut worker = start()?;
    until("every job has finished", async || {
        if !worker.is_running()? {
            rig.lapse(&worker).await?;
            worker = start()?;
        }
        let mut finished = true;
        for job in jobs {
            finished &= rig.status(*job).await?.state.is_finished();
        }
        Ok(finished)
    })
    .await
}
