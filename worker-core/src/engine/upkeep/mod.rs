//! Upkeep: what any process does for the whole fleet, and the pulse that says when.
//!
//! The ledger lets one process do each piece. One that fails is asked for again by the next pulse.

mod pulse;

use std::sync::Arc;

use tokio::sync::watch;

use super::health::Health;
use super::lease::Leases;
use super::queue::Queues;
use super::wake::Wake;
use crate::Schedule;
use crate::ledger::{Answer, Store};

pub(super) struct Upkeep {
    store: Arc<dyn Store>,
    ledger_health: Arc<Health>,
    leases: Arc<Leases>,
    queues: Queues,
    needs_repair: Wake,
    needs_tick: Wake,
    needs_tidy: Wake,
}

impl Upkeep {
    pub fn new(
        store: Arc<dyn Store>,
        ledger_health: Arc<Health>,
        leases: Arc<Leases>,
        queues: Queues,
    ) -> Self {
        Self {
            store,
            ledger_health,
            leases,
            queues,
            needs_repair: Wake::default(),
            needs_tick: Wake::default(),
            needs_tidy: Wake::default(),
        }
    }

    /// `enqueued` changes when this process enqueues. With `listen`, it hears of other processes' too.
    pub async fn run(self, enqueued: watch::Receiver<()>, listen: bool) {
        tokio::join!(
            self.keep_pulse(),
            self.follow_enqueues(enqueued),
            self.listen(listen),
            when_woken(&self.needs_repair, "free crashed workers' jobs", || self
                .repair()),
            when_woken(&self.needs_tick, "enqueue scheduled jobs", || self.tick()),
            when_woken(&self.needs_tidy, "prune finished jobs", || self.tidy()),
        );
    }

    async fn repair(&self) -> Answer<()> {
        loop {
            let more = self.store.repair(&self.leases.unanswered()).await?;
            self.queues.hint(|queue| &queue.orphans);
            if !more {
                return Ok(());
            }
        }
    }

    async fn tick(&self) -> Answer<()> {
        for due in self.store.due_schedules().await? {
            match Schedule::parse(&due.timing) {
                Ok(schedule) => {
                    let next = schedule.next(due.due_at, due.now).ok();
                    self.store.tick(&due, next).await?
                }
                Err(error) => {
                    tracing::error!(schedule = due.name, %error, "left a schedule to another process")
                }
            }
        }
        self.queues.wake();
        Ok(())
    }

    async fn tidy(&self) -> Answer<()> {
        // Old jobs are pruned even if the queues could not be measured in time.
        let measured = self.store.tidy(false).await;
        if !matches!(measured, Ok(false)) {
            while self.store.tidy(true).await? {}
        }
        measured.map(drop)
    }
}

async fn when_woken<F: Future<Output = Answer<()>>>(wake: &Wake, what: &str, work: impl Fn() -> F) {
    loop {
        wake.wait().await;
        if let Err(error) = work().await {
            tracing::warn!(%error, "cannot {what}");
        }
    }
}
