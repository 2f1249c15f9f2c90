//! The model-based test: seeded sequences of operations on a real ledger, with no engine and no waiting.
//!
//! `generate` draws a seed's operations, and `driver` makes the calls. After each one `observe` reads
//! the two views, and `invariants` judges the `history` so far. At the end `run` brings every job to
//! finish. What fails is cut down by `shrink`, and printed with its seed:
//!
//! ```text
//! job #6 breaks "a job whose handler has not begun by its deadline expires"
//!      0 min  Enqueue([#6 NewKind StartWithin(10)]) -> Entered([New]); #6 queued
//!      1 min  Upkeep
//!      1 min  Claim(Ledger, Old, 4) -> Jobs([#6]); #6 running
//!      1 min  Act(#6, Defer(1)) -> State(Queued); #6 queued
//!     11 min  MoveClock(10)
//!     12 min  Upkeep
//! ```
//!
//! `MODEL_SEEDS` names other seeds to run, as in `7` or `0..500`. Keep a run within the ten minutes
//! after which the harness takes a test to have hung.
//!
//! ```sh
//! MODEL_SEEDS=0..500 cargo test --workspace --test ledger -- model::random
//! ```
//!
//! A seed gives the same sequence each time, unless the ledger has to break a tie, as between two keys
//! whose jobs were enqueued together. The calls come one at a time, so races between transactions are
//! left to the other tests and the soak.
//!
//! To cover a new feature, add it to `ops`, `generate` and `driver`, and state its rule in
//! `invariants` as a question about the history. `known` lists the faults that are expected.

mod driver;
mod generate;
mod history;
mod invariants;
mod known;
mod names;
mod observe;
mod ops;
mod run;
mod shrink;

use std::ops::Range;

use anyhow::{Context as _, Result, bail};
use test_harness::{apply, case};

use self::driver::Driver;
use self::known::Fault;
use self::run::Run;
use self::shrink::{Failure, shrink};

const SEEDS: Range<u64> = 0..28;

/// How many seeds may pass before a known fault counts as mended.
const SEARCH: usize = 200;

/// The most operations that a known fault may take, once shrunk.
const SHORT: usize = 12;

#[apply(case)]
async fn random_sequences_keep_the_guarantees() -> Result<()> {
    let mut driver = Driver::new().await?;
    for seed in seeds()? {
        try_seed(&mut driver, seed, None).await?;
    }
    Ok(())
}

#[apply(case)]
async fn the_search_still_finds_and_shrinks_each_known_fault() -> Result<()> {
    let mut driver = Driver::new().await?;
    'faults: for fault in known::FAULTS {
        for seed in generate::seeds_like(fault.seed).take(SEARCH) {
            if let Some(failure) = try_seed(&mut driver, seed, Some(fault)).await?
                && shrink(&mut driver, failure).await?.ops.len() <= SHORT
            {
                continue 'faults;
            }
        }
        let name = fault.name;
        bail!("no seed shrinks to show that {name}; if that is mended, take it out of known.rs");
    }
    Ok(())
}

#[apply(case)]
async fn a_job_does_not_inherit_the_rank_of_one_that_was_cancelled() -> Result<()> {
    use self::ops::{Job, Op, Opt, Queue, Request, Worker};

    let enqueue = |job, priority| {
        let (job, options) = (Job(job), vec![Opt::Priority(priority)]);
        Op::Enqueue(vec![Request { job, options }])
    };
    let ops = [
        enqueue(1, -1),
        Op::MoveClock(70),
        enqueue(2, -1),
        enqueue(3, 0),
        Op::Cancel(Job(1)),
        Op::Claim(Queue::Ledger, Worker::Steady, 1),
    ];
    let mut driver = Driver::new().await?;
    let history = Run::of_ops(&mut driver, &ops).await?.history;
    let started = Vec::from_iter(history.events.iter().flat_map(|event| event.started()));
    assert_eq!(started, [&Job(3)], "\n{history}");
    Ok(())
}

/// Returns how the seed meets the `wanted` fault, if it does. A violation that is not known is an error.
async fn try_seed(
    driver: &mut Driver,
    seed: u64,
    wanted: Option<&Fault>,
) -> Result<Option<Failure>> {
    let tried = async {
        let run = Run::of_seed(driver, seed).await?;
        if let Some(failure) = Failure::of(&run, |found| found.known.is_none()) {
            bail!("{}", shrink(driver, failure).await?);
        }
        let name = wanted.map(|fault| fault.name);
        Ok(Failure::of(&run, |found| {
            found.known.map(|fault| fault.name) == name
        }))
    };
    tried.await.with_context(|| format!("MODEL_SEEDS={seed}"))
}

fn seeds() -> Result<Range<u64>> {
    let Ok(text) = std::env::var("MODEL_SEEDS") else {
        return Ok(SEEDS);
    };
    let seeds = match text.split_once("..") {
        Some((from, to)) => from.parse().ok().zip(to.parse().ok()),
        None => text
            .parse()
            .ok()
            .map(|seed: u64| (seed, seed.saturating_add(1))),
    };
    let seeds = seeds
        .map(|(from, to)| from..to)
        .filter(|seeds| !seeds.is_empty());
    seeds.with_context(|| {
        format!("MODEL_SEEDS is {text:?}; use a seed such as 7, or a range such as 0..500")
    })
}
