//! The faults, drawn from a seed. Workers, producers, Postgres and SQS each take theirs in turn, so
//! faults of different sorts overlap.

mod clock;
mod failover;
mod fleet;
mod member;
mod postgres;
mod refusals;
mod silence;
mod snapshot;
mod sort;
mod sqs;

use std::cell::{Cell, RefCell};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use fastrand::Rng;
use tokio::time::sleep;

pub use self::fleet::Fleet;
pub use self::postgres::disturb_postgres;
pub use self::snapshot::hold_snapshots;
pub use self::sort::Sort;
pub use self::sqs::disturb_sqs;
use crate::evidence::{Injection, now};
use crate::options::Options;
use crate::pace::Pace;

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    sort: Sort,
    /// The share of the soak at which it strikes.
    due: f64,
    lasts: Duration,
    /// Picks the worker, the connection, the table or the step.
    lot: usize,
}

pub struct Faults<'a> {
    pace: &'a Pace,
    /// It strikes before the rest, so that some restart has no other fault to excuse it.
    first_kill: Option<Fault>,
    planned: Vec<Fault>,
    injected: RefCell<Vec<Injection>>,
    spoiling: Cell<bool>,
}

impl<'a> Faults<'a> {
    /// Deals from shuffled decks, so that even a short soak meets every sort.
    pub fn plan(options: &Options, pace: &'a Pace) -> Result<Self> {
        for sort in &options.only {
            ensure!(
                sort.cards(options.source) > 0,
                "the fault {} needs --source sqs",
                sort.name()
            );
        }
        let wanted = |sort: &&Sort| options.only.is_empty() || options.only.contains(sort);
        let mut rng = Rng::with_seed(options.seed).fork();
        let mut sorts = Vec::new();
        while sorts.len() < options.faults as usize {
            let dealt = sorts.len();
            for &sort in Sort::value_variants().iter().filter(wanted) {
                sorts.extend(std::iter::repeat_n(sort, sort.cards(options.source)));
            }
            rng.shuffle(&mut sorts[dealt..]);
        }
        let planned = (1..=options.faults).zip(sorts).map(|(place, sort)| Fault {
            sort,
            due: (f64::from(place) + rng.f64()) / f64::from(options.faults + 1),
            lasts: options.lease().mul_f64(sort.leases(&mut rng)),
            lot: rng.usize(..),
        });
        let mut planned = Vec::from_iter(planned);
        let first_kill = planned.iter().position(|fault| fault.sort == Sort::Kill);
        Ok(Self {
            pace,
            first_kill: first_kill.map(|place| planned.remove(place)),
            planned,
            injected: RefCell::default(),
            spoiling: Cell::new(false),
        })
    }

    pub fn opens_with_a_kill(&self) -> bool {
        self.first_kill.is_some()
    }

    fn of(&self, sorts: &[Sort]) -> impl Iterator<Item = Fault> {
        self.planned
            .iter()
            .copied()
            .filter(|fault| sorts.contains(&fault.sort))
    }

    /// Notes that a fault strikes now.
    fn note(&self, fault: Fault, detail: String) {
        self.injected.borrow_mut().push(Injection {
            sort: fault.sort,
            at: now(),
            detail,
        });
    }

    /// Notes that a fault strikes now, for as long as it was planned to.
    fn note_spell(&self, fault: Fault) {
        self.note(fault, format!("for {:.1?}", fault.lasts));
    }

    /// Runs the spells of bad commits.
    pub async fn spoil_commits(&self) -> Result<()> {
        for fault in self.of(&[Sort::BadCommits]) {
            self.pace.reach(fault.due).await;
            self.note_spell(fault);
            self.spoiling.set(true);
            sleep(fault.lasts).await;
            self.spoiling.set(false);
        }
        Ok(())
    }

    /// Whether producers are to ask for jobs whose commits fail.
    pub fn is_spoiling(&self) -> bool {
        self.spoiling.get()
    }

    pub fn injected(&self) -> Vec<Injection> {
        self.injected.borrow().clone()
    }
}
