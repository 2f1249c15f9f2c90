//! "One more pass", on which every test that says "nothing happens" rests.

use crate::support::*;

#[apply(on_both)]
async fn a_pass_returns_only_when_free_slots_are_filled(rig: &Rig) -> Result {
    let hangs = handler(|_, _| hang());
    let worker = rig.worker().await?.concurrency(25).handle(hangs);
    let worker = rig.start(worker).await?;

    for (n, running) in [(1, 1), (12, 13), (0, 13), (20, 25), (1, 25)] {
        rig.enqueue_all((0..n).map(Task)).await?;
        worker.monitor.one_more_pass().await?;
        assert_eq!(worker.monitor.running_here(), running);
    }
    worker.stop().await?;
    assert!(worker.monitor.one_more_pass().await.is_err());

    Ok(())
}

#[apply(on_both)]
async fn a_pass_has_repaired_ticked_and_pruned_when_it_returns(rig: &Rig) -> Result {
    rig.ledger.set_retention(HOUR, HOUR).await?;
    let old = rig.enqueue(task(0).delay(DAY)).await?;
    rig.client.cancel(old).await?;
    let build = |worker: Worker| worker.handle(handler(|_, _| hang()));
    // With no broker, or it could be holding the tick's message during the pass.
    let doomed = rig.doomed_on(Source::postgres(), build).await?;
    let orphan = rig.enqueue(Task(1)).await?;
    rig.reaches(orphan, JobState::Running).await?;
    rig.cut_off(doomed).await?;
    let hourly = Schedule::every(HOUR)?;
    rig.client.schedule("hourly", hourly, Task(2)).await?;
    let worker = rig.fleet(1, build).await?;

    // Through a handle that does not wake the worker.
    worker_pg::testing::advance_clock(&rig.ledger, HOUR + MINUTE).await?;
    worker.monitor.one_more_pass().await?;
    assert_eq!(rig.client.status(old).await?, None);
    assert_eq!(rig.status(orphan).await?.attempt, 2);
    assert_eq!(worker.monitor.running_here(), 2);
    Ok(())
}
