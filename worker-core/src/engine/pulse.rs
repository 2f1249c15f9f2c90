//! Tells the stages when the ledger has work for them: by a steady poll, and sooner by notice.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::sleep;

use super::Engine;
use super::pace::Backoff;
use crate::LedgerError;

/// A job that nothing announced must start within a second. Any faster only makes idle workers dearer.
const EVERY: Duration = Duration::from_millis(900);

pub(super) async fn run(engine: Arc<Engine>) {
    let mut backoff = Backoff::up_to(EVERY);
    let mut pause = EVERY;
    loop {
        sleep(pause).await;
        pause = match beat(&engine).await {
            Ok(()) => {
                backoff.reset();
                EVERY
            }
            Err(error) => {
                engine.ledger_health.failed(error);
                backoff.next()
            }
        };
    }
}

pub(super) async fn beat(engine: &Engine) -> Result<(), LedgerError> {
    let pulse = engine.store.pulse(&engine.queue_names()).await?;
    engine.ledger_health.worked();
    for (queue, state) in engine.queues.iter().zip(pulse.queues) {
        queue.paused.set(state.paused);
        queue.orphans.set(state.orphans);
        queue.awaits_messages.set(state.sent);
        queue.changed.notify_one();
        let takes_all = queue.broker.is_none();
        if !state.paused && (state.unsent || takes_all && (state.sent || state.orphans)) {
            queue.due.notify_one();
        }
    }
    let calls = &engine.chores;
    let repair = pulse.lapsed || !engine.leases.abandoned().is_empty();
    for (needed, call) in [
        (repair, &calls.repair),
        (pulse.schedules, &calls.tick),
        (pulse.untidy, &calls.tidy),
    ] {
        if needed {
            call.notify_one();
        }
    }
    Ok(())
}

/// Passes on this process's own enqueues.
pub(super) async fn follow_enqueues(engine: Arc<Engine>, mut enqueued: watch::Receiver<()>) {
    while enqueued.changed().await.is_ok() {
        engine.wake_all();
    }
}

/// Passes on other processes' enqueues, to the queues that have no broker to do so.
pub(super) async fn listen(engine: Arc<Engine>) {
    let wake = |name: &str| {
        let queues = engine.queues.iter().filter(|queue| queue.name == name);
        queues.for_each(|queue| queue.due.notify_one());
    };
    while let Err(error) = engine.store.listen(&wake).await {
        tracing::debug!(%error, "not listening for new jobs; polling covers for it");
        sleep(Duration::from_secs(2)).await;
    }
}
