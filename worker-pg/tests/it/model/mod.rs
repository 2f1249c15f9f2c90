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
//! `invariants` as a question about the history.

mod driver;
mod generate;
mod history;
mod invariants;
mod names;
mod observe;
mod ops;
mod run;
mod shrink;

use std::ops::Range;

use anyhow::{Context as _, Result, bail};
use test_harness::{apply, case};

use self::driver::Driver;
use self::run::Run;
use self::shrink::{Failure, shrink};

const SEEDS: Range<u64> = 0..28;

#[apply(case)]
async fn random_sequences_keep_the_guarantees() -> Result<()> {
    let mut driver = Driver::new().await?;
    for seed in seeds()? {
        try_seed(&mut driver, seed).await?;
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

async fn try_seed(driver: &mut Driver, seed: u64) -> Result<()> {
    let tried = async {
        match Failure::of(&Run::of_seed(driver, seed).await?, |_| true) {
            Some(failure) => bail!("{}", shrink(driver, failure).await?),
            None => Ok(()),
        }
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
