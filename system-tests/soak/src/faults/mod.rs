//! The faults, drawn from a seed. Workers, Postgres and SQS each take theirs in turn, so faults of
//! different sorts overlap.

mod fleet;
mod servers;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use tokio::time::Instant;

pub use self::fleet::Fleet;
pub use self::servers::{crash_postgres, disturb_sqs};
use crate::options::{Options, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Kill,
    Terminate,
    Freeze,
    Crash,
    Outage,
    Purge,
    Duplicate,
    LoseSends,
    LoseDeletes,
}

impl Sort {
    fn name(self) -> &'static str {
        match self {
            Self::Kill => "SIGKILL",
            Self::Terminate => "SIGTERM",
            Self::Freeze => "SIGSTOP",
            Self::Crash => "Postgres crash",
            Self::Outage => "SQS outage",
            Self::Purge => "SQS purge",
            Self::Duplicate => "SQS duplicates",
            Self::LoseSends => "SQS loses sends",
            Self::LoseDeletes => "SQS loses deletes",
        }
    }
}

/// Each sort, and its cards in a deck of twenty: with SQS, and without.
const DECK: [(Sort, usize, usize); 9] = [
    (Sort::Kill, 5, 8),
    (Sort::Terminate, 3, 5),
    (Sort::Freeze, 4, 6),
    (Sort::Crash, 1, 1),
    (Sort::Outage, 2, 0),
    (Sort::Purge, 1, 0),
    (Sort::Duplicate, 2, 0),
    (Sort::LoseSends, 1, 0),
    (Sort::LoseDeletes, 1, 0),
];

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    sort: Sort,
    due: Instant,
    lasts: Duration,
    /// Picks the worker.
    lot: usize,
}

pub struct Faults {
    planned: Vec<Fault>,
    injected: RefCell<BTreeMap<&'static str, usize>>,
}

impl Faults {
    /// Deals from shuffled decks, so that even a short soak meets every sort.
    pub fn plan(options: &Options, start: Instant) -> Self {
        let mut rng = Rng::with_seed(options.seed).fork();
        let mut sorts = Vec::new();
        while sorts.len() < options.faults as usize {
            let dealt = sorts.len();
            for (sort, with_sqs, without) in DECK {
                let cards = if options.source == Source::Sqs {
                    with_sqs
                } else {
                    without
                };
                sorts.extend(std::iter::repeat_n(sort, cards));
            }
            rng.shuffle(&mut sorts[dealt..]);
        }
        let gap = options.duration() / (options.faults + 1);
        let planned = (1..=options.faults).zip(sorts).map(|(place, sort)| {
            // Most freezes outlast the lease, and some crashes do.
            let leases = match (sort, rng.u32(..4)) {
                (Sort::Freeze, 1..) | (Sort::Crash, 0) => 1.2 + rng.f64() * 0.5,
                (Sort::Crash, _) => rng.f64() * 0.1,
                _ => 0.1 + rng.f64() * 0.5,
            };
            Fault {
                sort,
                due: start + gap.mul_f64(f64::from(place) + rng.f64()),
                lasts: options.lease().mul_f64(leases),
                lot: rng.usize(..),
            }
        });
        Self {
            planned: planned.collect(),
            injected: RefCell::default(),
        }
    }

    fn of(&self, sorts: &[Sort]) -> impl Iterator<Item = Fault> {
        self.planned
            .iter()
            .copied()
            .filter(|fault| sorts.contains(&fault.sort))
    }

    fn count(&self, fault: Fault) {
        *self
            .injected
            .borrow_mut()
            .entry(fault.sort.name())
            .or_default() += 1;
    }

    pub fn injected(&self) -> BTreeMap<&'static str, usize> {
        self.injected.borrow().clone()
    }
}
