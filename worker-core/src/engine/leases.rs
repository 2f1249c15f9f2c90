//! The claims that this engine holds, from the ledger's grant until each job's outcome is stored.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::meters::{self, KindMeters};
use super::queue::Queue;
use super::running::{Running, Stop};
use super::slots::Slot;
use crate::ledger::{Fence, Renewal};
use crate::{JobId, lock};

const ABANDONED_FOR: Duration = Duration::from_secs(120);

pub(super) struct Leases {
    /// A lease, less the time that it takes to notice its end and stop the handlers.
    safe_for: Duration,
    table: Mutex<Table>,
    emptied: Notify,
}

#[derive(Default)]
struct Table {
    claims: HashMap<Fence, Claim>,
    /// Claims whose jobs are all settled. One that is never dropped just lapses.
    spent: Vec<Fence>,
    /// Claims that were asked for and not answered, so the ledger may have granted them.
    abandoned: Vec<(Fence, Instant)>,
}

struct Claim {
    /// Counted from before the last good renewal was sent, so it ends before the ledger's lease.
    /// `None` once it has.
    safe_until: Option<Instant>,
    jobs: HashMap<JobId, Held>,
}

pub(super) struct Held {
    pub running: Arc<Running>,
    pub queue: Arc<Queue>,
    pub meters: Arc<KindMeters>,
    pub receipt: Option<String>,
    pub _slot: Arc<Slot>,
}

impl Leases {
    pub fn new(lease: Duration) -> Self {
        Self {
            safe_for: lease * 5 / 6,
            table: Mutex::default(),
            emptied: Notify::new(),
        }
    }

    /// Holds the jobs of a claim that was asked for at `sent`.
    pub fn grant(&self, fence: Fence, sent: Instant, jobs: Vec<Held>) {
        if jobs.is_empty() {
            return;
        }
        let jobs = jobs
            .into_iter()
            .map(|held| (held.running.job.id, held))
            .collect();
        let mut claim = Claim {
            safe_until: Some(sent + self.safe_for),
            jobs,
        };
        // The answer itself may have taken too long.
        claim.expire(Instant::now());
        lock(&self.table).claims.insert(fence, claim);
    }

    pub fn release(&self, fence: Fence, job: JobId) -> Option<Held> {
        let mut table = lock(&self.table);
        let claim = table.claims.get_mut(&fence)?;
        let held = claim.jobs.remove(&job);
        if claim.jobs.is_empty() {
            table.claims.remove(&fence);
            table.spent.push(fence);
        }
        if table.claims.is_empty() {
            self.emptied.notify_waiters();
        }
        held
    }

    /// The claims to renew, and how many jobs they hold. A claim that was given up here is renewed
    /// too while the ledger allows it: that keeps its jobs from others until they have stopped.
    pub fn to_renew(&self) -> (Vec<Fence>, usize) {
        let fences = lock(&self.table).claims.keys().copied().collect();
        (fences, self.len())
    }

    /// Applies the ledger's answer to a renewal of `asked` that was sent at `sent`.
    pub fn renewed(&self, asked: &[Fence], sent: Instant, mut renewal: Renewal) {
        renewal.renewed.sort_unstable();
        let mut table = lock(&self.table);
        for fence in asked {
            // It is gone if its jobs ended while the renewal was on the wire.
            let Some(claim) = table.claims.get_mut(fence) else {
                continue;
            };
            match renewal.renewed.binary_search(fence) {
                Ok(_) => claim.safe_until = claim.safe_until.map(|_| sent + self.safe_for),
                Err(_) => claim.lose(),
            }
        }
        for (fence, job) in renewal.cancelled {
            if let Some(held) = table
                .claims
                .get(&fence)
                .and_then(|claim| claim.jobs.get(&job))
            {
                held.running.stop(Stop::Cancelled);
            }
        }
    }

    /// Stops the handlers of claims that were not renewed in time.
    pub fn expire(&self, now: Instant) {
        lock(&self.table)
            .claims
            .values_mut()
            .for_each(|claim| claim.expire(now));
    }

    pub fn each(&self, visit: impl FnMut(&Held)) {
        lock(&self.table)
            .claims
            .values()
            .flat_map(|claim| claim.jobs.values())
            .for_each(visit);
    }

    pub fn len(&self) -> usize {
        lock(&self.table)
            .claims
            .values()
            .map(|claim| claim.jobs.len())
            .sum()
    }

    pub async fn emptied(&self) {
        loop {
            let emptied = self.emptied.notified();
            if self.len() == 0 {
                return;
            }
            emptied.await;
        }
    }

    pub fn take_spent(&self) -> Vec<Fence> {
        std::mem::take(&mut lock(&self.table).spent)
    }

    pub fn abandon(&self, fence: Fence) {
        lock(&self.table).abandoned.push((fence, Instant::now()));
    }

    /// Each is given for a good while, since its statement may yet be running, and commit.
    pub fn abandoned(&self) -> Vec<Fence> {
        let abandoned = &mut lock(&self.table).abandoned;
        abandoned.retain(|(_, since)| since.elapsed() < ABANDONED_FOR);
        abandoned.iter().map(|(fence, _)| *fence).collect()
    }
}

impl Claim {
    fn expire(&mut self, now: Instant) {
        if self.safe_until.is_some_and(|deadline| deadline <= now) {
            self.lose();
        }
    }

    fn lose(&mut self) {
        self.safe_until = None;
        let mut stopped = 0;
        for held in self
            .jobs
            .values()
            .filter(|held| !held.running.over.is_cancelled())
        {
            held.running.stop(Stop::LeaseLost);
            stopped += 1;
        }
        if stopped > 0 {
            meters::count_lost_leases(stopped);
            tracing::error!(
                jobs = stopped,
                "a lease could not be renewed, so its handlers were stopped"
            );
        }
    }
}
