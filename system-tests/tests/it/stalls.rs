//! Nothing stalls in silence: work resumes, or the process says what is wrong.

use anyhow::Result;
use system_tests::script::Step::{Increment, Write};
use system_tests::{Action, Fault};
use tokio::time::sleep;

use crate::rig::*;

#[apply(on_sqs)]
#[apply(slow)]
async fn work_resumes_after_sqs_accepts_calls_and_never_answers(rig: &Rig) -> Result<()> {
    let actions = [Action::Send, Action::Receive, Action::Hide, Action::Delete];
    let hangs = actions.map(|action| rig.sqs().inject(Fault::Hang.on(action).times(1)));
    let job = rig.enqueue([gate("go"), Write]).await?;
    rig.spawn("a", rig.command().arg(SHORT_LEASE))?;

    until("a renewal hangs", async || Ok(hangs[2].hits() == 1)).await?;
    rig.open("go")?;
    rig.run_once(&[job]).await?;
    rig.queue_holds(0).await?;
    assert_eq!(hangs.map(|hang| hang.hits()), [1; 4]);
    Ok(())
}

#[apply(on_both)]
#[apply(slow)]
async fn work_resumes_after_postgres_accepts_calls_and_never_answers(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[SHORT_LEASE]).await?;
    // One job holds a connection in a transaction, and the next leaves one idle in the pool.
    let running = rig.enqueue([Increment, gate("go"), Write]).await?;
    rig.event(running, "locked", 1).await?;
    rig.take_effect_once(&[rig.enqueue([Write]).await?]).await?;

    rig.postgres.blackhole();
    let waiting = rig.enqueue([Write]).await?;
    rig.event(running, "stopped", 1).await?;
    worker.becomes_unready().await?;
    assert!(worker.probe("/healthz").await?);

    rig.open("go")?;
    rig.postgres.restore();
    rig.take_effect_once(&[running, waiting]).await?;
    worker.ready().await.map(drop)
}

#[apply(on_sqs)]
async fn a_missing_queue_is_named_at_start(rig: &Rig) -> Result<()> {
    let missing = format!("{}-missing", rig.queue().url());
    let worker = rig.spawn("a", rig.command().args(["--queue-url", &missing]))?;

    assert_eq!(worker.exit().await?.code(), Some(1));
    let output = worker.output();
    assert!(
        output.contains(&missing) && output.contains("exist"),
        "the cause is not named"
    );
    Ok(())
}

#[apply(on_sqs)]
async fn denied_access_is_named_at_start(rig: &Rig) -> Result<()> {
    rig.sqs().inject(Fault::Deny);
    let worker = rig.spawn("a", &mut rig.command())?;

    assert_eq!(worker.exit().await?.code(), Some(1));
    let output = worker.output();
    assert!(
        output.contains(rig.queue().url()) && output.contains("denied"),
        "the cause is not named"
    );
    Ok(())
}

#[apply(on_sqs)]
#[apply(slow)]
async fn a_worker_whose_queue_goes_missing_backs_off_and_recovers(rig: &Rig) -> Result<()> {
    back_off_and_recover(rig, Fault::MissingQueue).await
}

#[apply(on_sqs)]
#[apply(slow)]
async fn a_worker_that_is_denied_access_backs_off_and_recovers(rig: &Rig) -> Result<()> {
    back_off_and_recover(rig, Fault::Deny).await
}

async fn back_off_and_recover(rig: &Rig, fault: Fault) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
    let refusals = rig.sqs().inject(fault);
    let job = rig.enqueue([Write]).await?;

    worker.becomes_unready().await?;
    for _ in 0..4 {
        sleep(secs(2)).await;
        assert!(worker.probe("/healthz").await? && !worker.probe("/ready").await?);
    }
    assert!(
        refusals.hits() < 50,
        "{} calls is no backoff",
        refusals.hits()
    );

    rig.sqs().restore();
    rig.run_once(&[job]).await?;
    worker.ready().await.map(drop)
}

#[apply(on_postgres)]
async fn the_process_exits_when_an_engine_task_dies(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &["--panic-at=bug"]).await?;
    rig.open("bug")?;

    assert_eq!(worker.exit().await?.code(), Some(1));
    assert!(worker.output().contains("the engine has failed"));
    Ok(())
}
