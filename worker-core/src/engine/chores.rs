//! What any process does for the whole fleet: repair, schedules' ticks, pruning, lost messages.
//!
//! The ledger lets one process do each piece. One that fails is called again by the next pulse.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::sleep;

use super::Engine;
use super::queue::Queue;
use crate::broker::Broker;
use crate::error::describe;
use crate::ledger::Answer;
use crate::{BoxError, Schedule};

#[derive(Default)]
pub(super) struct Calls {
    pub repair: Notify,
    pub tick: Notify,
    pub tidy: Notify,
}

pub(super) async fn run(engine: Arc<Engine>) {
    let calls = &engine.chores;
    tokio::join!(
        on_call(&calls.repair, "free crashed workers' jobs", || repair(
            &engine
        )),
        on_call(&calls.tick, "enqueue scheduled jobs", || tick(&engine)),
        on_call(&calls.tidy, "prune history", || tidy(&engine)),
    );
}

async fn on_call<F: Future<Output = Answer<()>>>(call: &Notify, what: &str, chore: impl Fn() -> F) {
    loop {
        call.notified().await;
        if let Err(error) = chore().await {
            tracing::warn!(%error, "cannot {what}");
        }
    }
}

async fn repair(engine: &Engine) -> Answer<()> {
    loop {
        let more = engine.store.repair(&engine.leases.abandoned()).await?;
        engine.wake_for_orphans();
        if !more {
            return Ok(());
        }
    }
}

async fn tick(engine: &Engine) -> Answer<()> {
    for due in engine.store.due_schedules().await? {
        match Schedule::parse(&due.timing) {
            Ok(schedule) => {
                engine
                    .store
                    .tick(&due, schedule.next(due.due_at, due.now).ok())
                    .await?
            }
            Err(error) => {
                tracing::error!(schedule = due.name, %error, "left a schedule to another process")
            }
        }
    }
    engine.wake_all();
    Ok(())
}

async fn tidy(engine: &Engine) -> Answer<()> {
    // History is pruned even if the queues could not be measured in time.
    let measured = engine.store.tidy(false).await;
    if !matches!(measured, Ok(false)) {
        while engine.store.tidy(true).await? {}
    }
    measured.map(drop)
}

/// Makes up for messages that the broker has purged, expired or redriven.
pub(super) async fn resend_lost(engine: Arc<Engine>, queue: Arc<Queue>, broker: Arc<dyn Broker>) {
    // The broker's first answer says how often it is worth asking.
    let mut every = Duration::from_secs(1);
    loop {
        sleep(every).await;
        if queue.awaits_messages.get()
            && let Err(error) = audit(&engine, &queue, broker.as_ref(), &mut every).await
        {
            tracing::warn!(
                queue = queue.name,
                error = describe(error.as_ref()),
                "cannot look for lost messages"
            );
        }
    }
}

async fn audit(
    engine: &Engine,
    queue: &Queue,
    broker: &dyn Broker,
    every: &mut Duration,
) -> Result<(), BoxError> {
    let Some(turn) = engine.store.audit_turn(&queue.name, *every).await? else {
        return Ok(());
    };
    // The broker is counted first. Jobs claimed in between then lower the ledger's count alone.
    let depth = broker.depth().await?;
    *every = (depth.lag / 3).max(Duration::from_secs(1));
    let resent = engine.store.resend_lost(&queue.name, turn, &depth).await?;
    queue.meters.count_resent(resent);
    if resent > 0 {
        tracing::warn!(
            queue = queue.name,
            messages = resent,
            "messages are missing, and will be sent again"
        );
        queue.due.notify_one();
    }
    Ok(())
}
