//! Upkeep: what any process does for the whole fleet, and the pulse that says when.
//!
//! The ledger lets one process do each piece. One that fails is asked for again by the next pulse.

mod listen;
mod pulse;
mod schedules;

use std::collections::BTreeSet;
use std::sync::Arc;

use tokio::sync::broadcast;

use super::health::Health;
use super::lease::Leases;
use super::queue::Queues;
use super::shutdown::Shutdown;
use super::wake::Wake;
use crate::ledger::{Answer, Known, Store};

/// How many batches of jobs each tidying checks. This bounds what a ledger full of delayed jobs costs while idle.
const STUCK_BATCHES: usize = 10;

pub(super) struct Upkeep {
    store: Arc<dyn Store>,
    ledger_health: Arc<Health>,
    leases: Arc<Leases>,
    queues: Queues,
    peers: String,
    claims_from_ledger: bool,
    pulse_now: Wake,
    needs_listener: Wake,
    needs_repair: Wake,
    needs_advance: Wake,
    needs_tick: Wake,
    needs_tidy: Wake,
    needs_prune: Wake,
}

impl Upkeep {
    pub fn new(
        store: Arc<dyn Store>,
        ledger_health: Arc<Health>,
        leases: Arc<Leases>,
        queues: Queues,
        known: Known,
    ) -> Self {
        // Processes with the same queues and handlers are peers.
        let names = queues
            .iter()
            .map(|queue| (&queue.name, queue.broker.is_some()));
        let handlers = BTreeSet::from_iter(known.kinds.iter().zip(&known.versions));
        Self {
            peers: format!("{:?} {handlers:?}", BTreeSet::from_iter(names)),
            claims_from_ledger: !handlers.is_empty()
                && queues.iter().any(|queue| queue.broker.is_none()),
            pulse_now: Wake::default(),
            needs_listener: Wake::default(),
            store,
            ledger_health,
            leases,
            queues,
            needs_repair: Wake::default(),
            needs_advance: Wake::default(),
            needs_tick: Wake::default(),
            needs_tidy: Wake::default(),
            needs_prune: Wake::default(),
        }
    }

    pub async fn run(
        self: Arc<Self>,
        enqueued: broadcast::Receiver<Option<String>>,
        shutdown: Shutdown,
    ) {
        tokio::join!(
            self.keep_pulse(),
            self.follow_enqueues(enqueued),
            self.listen_until_shutdown(&shutdown),
            when_woken(&self.needs_repair, "free crashed workers' jobs", || self
                .repair()),
            when_woken(&self.needs_advance, "let waiting jobs go on", || self
                .advance()),
            when_woken(&self.needs_tick, "enqueue scheduled jobs", || self.tick()),
            when_woken(&self.needs_tidy, "check the jobs and queues", || self
                .tidy()),
            when_woken(&self.needs_prune, "prune finished jobs", || self.prune()),
        );
    }

    /// Takes the pulse now, and waits for the upkeep that it asks for.
    pub async fn pass(&self) {
        self.pulse_now.wake_and_wait().await;
        self.needs_repair.served().await;
        self.needs_advance.served().await;
        self.needs_tick.served().await;
        self.needs_tidy.served().await;
        self.needs_prune.served().await;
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

    /// Claims do this as they go, but there are none while every slot is busy, and too few for a long list.
    async fn advance(&self) -> Answer<()> {
        // A call for each queue in turn, so that one with much to do holds up no other.
        while self.queues.iter().any(|queue| queue.overdue.get()) {
            for queue in self.queues.iter().filter(|queue| queue.overdue.take()) {
                queue.overdue.set(self.store.advance(&queue.name).await?);
                queue.due.wake();
            }
        }
        Ok(())
    }

    async fn tidy(&self) -> Answer<()> {
        let Some(queues) = self.store.begin_tidy().await? else {
            return Ok(());
        };
        let checked = self.repair_stuck().await;
        // In a loop of its own, since a long backlog of pruning must not put off the rest.
        self.needs_prune.wake();
        for queue in &queues {
            self.store.measure(queue).await?;
        }
        checked
    }

    async fn repair_stuck(&self) -> Answer<()> {
        for _ in 0..STUCK_BATCHES {
            let (jobs, more) = self.store.repair_stuck().await?;
            if jobs > 0 {
                tracing::warn!(jobs, "repaired stuck jobs; has the database lost commits?");
            }
            if !more {
                break;
            }
        }
        Ok(())
    }

    async fn prune(&self) -> Answer<()> {
        while self.store.prune().await? {}
        Ok(())
    }
}

async fn when_woken<F: Future<Output = Answer<()>>>(wake: &Wake, what: &str, work: impl Fn() -> F) {
    loop {
        wake.wait().await;
        let look = wake.look();
        if let Err(error) = work().await {
            tracing::warn!(%error, "cannot {what}");
        }
        look.end();
    }
}
