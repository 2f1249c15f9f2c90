//! G6 under a limit: a crashed worker's job goes first, once its limit has room.

use crate::support::*;

const ORPHAN: i32 = 0;
/// The first of the urgent jobs, which keeps its slot until the gate opens.
const SLOW: i32 = 1;

/// Crashes a worker that runs [`ORPHAN`] under the limit `mail`, while many urgent jobs wait.
async fn crash_behind(rig: &Rig, urgent: fn(i32) -> JobRequest) -> Result {
    let doomed = rig
        .doomed(|worker| worker.concurrency(1).handle(handler(|_, _| hang())))
        .await?;
    let id = rig.enqueue(task(ORPHAN).limit("mail").limit_key("a"));
    let id = id.await?;
    rig.reaches(id, JobState::Running).await?;
    rig.cut_off(doomed).await?;
    rig.enqueue_all((SLOW..200).map(|n| urgent(n).priority(5)))
        .await?;
    // A relay frees the job, so that no claim comes before that.
    let relay = rig.relay().await?;
    rig.advance(MINUTE * 11).await?;
    rig.reaches(id, JobState::Queued).await?;
    relay.stop().await
}

/// Starts a worker with one slot, so that starts have an order.
async fn one_slot(rig: &Rig, gate: Gate) -> Result<Log<i32>> {
    let starts = Log::new();
    let run = handler(move |Task(n), _| async move {
        starts.push(n);
        if n == SLOW {
            gate.pass().await;
        }
        Ok(n)
    });
    rig.fleet(1, |worker| worker.concurrency(1).handle(run))
        .await?;
    Ok(starts)
}

async fn goes_first(rig: &Rig, urgent: fn(i32) -> JobRequest) -> Result {
    rig.client
        .set_limit("mail", Limit::new().at_once(1))
        .await?;
    crash_behind(rig, urgent).await?;
    let starts = one_slot(rig, Gate::new()).await?;
    assert_eq!(starts.has(1).await?[0], ORPHAN);
    Ok(())
}

#[apply(on_both_orderly)]
async fn an_orphan_with_a_limit_goes_ahead_of_higher_priorities(rig: &Rig) -> Result {
    goes_first(rig, task).await
}

#[apply(on_both_orderly)]
async fn an_orphan_goes_ahead_of_higher_priorities_under_its_own_limit(rig: &Rig) -> Result {
    goes_first(rig, |n| task(n).limit("mail").limit_key("b")).await
}

#[apply(on_both_orderly)]
async fn an_orphan_waits_for_a_token_and_then_takes_the_next_slot(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().rate(1, MINUTE * 30))
        .await?;
    crash_behind(rig, task).await?;
    let gate = Gate::new();
    let starts = one_slot(rig, gate).await?;
    assert_eq!(starts.has(1).await?, [SLOW]);

    rig.advance(MINUTE * 30).await?;
    gate.open();
    assert_eq!(starts.has(2).await?[..2], [SLOW, ORPHAN]);
    Ok(())
}

#[apply(on_postgres)]
async fn an_orphan_that_is_claimed_with_its_own_message_keeps_that_message(rig: &Rig) -> Result {
    rig.enqueue(Task(ORPHAN)).await?;
    let orphan = "select from worker.take_jobs(1, 1, 60000, 'default', null, true, 1);
        select worker.end_runs(array[job], array[fence], '{lapsed}', null, null) from worker.run";
    rig.execute(orphan).await?;
    let claim = "select from worker.claim_jobs(1, 2, 60000, 'default', null, true, array(select id from worker.job), '{again}', false)";
    rig.execute(claim).await?;
    let held = "select message_id from worker.run where outcome is null";
    let held: Option<String> = sqlx::query_scalar(held).fetch_one(&rig.pool).await?;
    assert_eq!(held.as_deref(), Some("again"));
    Ok(())
}
