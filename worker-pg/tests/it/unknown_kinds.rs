//! A long line of jobs that a worker cannot run.

use crate::deploys::{NewRefund, OldRefund};
use crate::support::*;

/// Half are of a kind that [`old_worker`] lacks, and half of a newer version.
async fn enqueue_unknown(rig: &Rig, count: u32) -> Result {
    let echoes = (0..count / 2).map(|n| Echo(n.into()));
    rig.enqueue_all(echoes).await?;
    let refunds = (0..count / 2).map(|order| NewRefund { order, cents: None });
    rig.enqueue_all(refunds).await.map(drop)
}

async fn old_worker(rig: &Rig, passed_over: Log<bool>) -> Result<Started> {
    rig.fleet(1, |worker| {
        worker
            .handle(write_effect)
            .handle(OldRefund::run)
            .on_failure(move |failure| {
                passed_over.push(failure.will_retry);
            })
    })
    .await
}

#[apply(on_both)]
async fn jobs_that_a_worker_cannot_run_do_not_hold_up_those_behind_them(rig: &Rig) -> Result {
    const UNKNOWN: u32 = 4_000;
    enqueue_unknown(rig, UNKNOWN).await?;
    let passed_over = Log::new();
    let first = rig.enqueue(Task(1)).await?;
    old_worker(rig, passed_over).await?;
    rig.succeeds(first).await?;

    // As if all had been passed over before, and were due again.
    let again = "update worker.line set deferred_since = now() - interval '1 hour'";
    sqlx::query(again).execute(&rig.pool).await?;
    rig.succeeds(rig.enqueue(Task(2)).await?).await?;

    let count = passed_over.has(1).await?.len();
    assert!(count < UNKNOWN as usize / 2, "{count} went first");
    Ok(())
}

#[apply(on_both)]
async fn a_newer_worker_gets_the_jobs_that_an_older_one_goes_past(rig: &Rig) -> Result {
    enqueue_unknown(rig, 100).await?;
    let passed_over = Log::new();
    old_worker(rig, passed_over).await?;
    passed_over.has(1).await?;
    let refund = async |_: NewRefund, _: Context| Ok::<_, JobError>(Some(1));
    rig.fleet(1, |worker| worker.handle(echo).handle(refund))
        .await?;
    // The broker gives each message to either worker, and a job that keeps meeting the older one backs off for minutes.
    rig.hurry(secs(30), rig.succeeded(100)).await?;
    assert_eq!(rig.count("kind = 'refund' and output = '1'").await?, 50);
    Ok(())
}

#[apply(on_both)]
async fn jobs_that_a_worker_goes_past_still_fail_after_a_day(rig: &Rig) -> Result {
    enqueue_unknown(rig, 30).await?;
    let first = old_worker(rig, Log::new()).await?;
    rig.count_reaches("errors <> '[]'", 30).await?;
    first.stop().await?;
    // As if workers had gone on passing them over all day.
    rig.execute("update worker.line set deferred_since = deferred_since - interval '1 day'")
        .await?;
    rig.advance(MINUTE).await?;
    let passed_over = Log::new();
    old_worker(rig, passed_over).await?;
    rig.count_reaches("state = 'failed'", 30).await?;
    assert_eq!(passed_over.has(30).await?, [false; 30]);
    Ok(())
}
