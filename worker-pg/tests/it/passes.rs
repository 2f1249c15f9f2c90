//! "One more pass", on which every test that says "nothing happens" rests.

use worker_core::testing::MemoryBroker;

use crate::support::*;

#[apply(on_postgres)]
async fn a_pass_returns_only_when_free_slots_are_filled(rig: &Rig) -> Result {
    for source in [Source::postgres(), MemoryBroker::new().into()] {
        let hangs = handler(|_, _| hang());
        let worker = rig.worker_on(source).await?.concurrency(25).handle(hangs);
        let worker = rig.start(worker).await?;
        let mut ids = Vec::new();
        for (n, running) in [(1, 1), (12, 13), (0, 13), (20, 25), (1, 25)] {
            ids.extend(rig.enqueue_all((0..n).map(Task)).await?);
            worker.monitor.one_more_pass().await?;
            assert_eq!(worker.monitor.running_here(), running);
        }
        worker.stop().await?;
        assert!(worker.monitor.one_more_pass().await.is_err());
        for id in ids {
            rig.client.cancel(id).await?;
        }
    }
    Ok(())
}
