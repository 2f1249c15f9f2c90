//! The drain rate of jobs that use one feature, as shares of plain jobs'.

use anyhow::Result;
use worker_core::{Client, Job, JobRequest, Limit};
use worker_localstack::Postgres;

use crate::{Figures, Nothing, connect, drain, median};

const ROUNDS: usize = 5;

/// Gives the `n`th job its options.
type Options = fn(JobRequest, u64) -> JobRequest;

/// The first is what the others are held against.
const SORTS: [(&str, Options); 6] = [
    ("plain jobs", |job, _| job),
    ("jobs with a priority", |job, _| job.priority(1)),
    ("jobs with a limit", |job, _| job.limit("wide")),
    ("jobs with a limit and 1,000 keys", |job, n| {
        job.limit("wide").limit_key((n % 1_000).to_string())
    }),
    ("jobs with two limits", |job, n| {
        job.limit("wide").also_limit("other", (n % 10).to_string())
    }),
    ("jobs that are admitted first", |_, n| {
        JobRequest::from_json(Nothing::KIND, format!(r#"{{"n":{n}}}"#))
    }),
];

pub async fn run(postgres: &Postgres, figures: &mut Figures, jobs: u64) -> Result<()> {
    let mut rounds = [[0.0; SORTS.len()]; ROUNDS];
    for (round, rates) in rounds.iter_mut().enumerate() {
        // The machine's speed drifts, so each round has every sort, and begins with another.
        for turn in 0..SORTS.len() {
            let sort = (round + turn) % SORTS.len();
            rates[sort] = rate(postgres, jobs, SORTS[sort].1).await?;
        }
        eprintln!("round {}: {rates:.0?} jobs a second", round + 1);
    }
    for (sort, (name, _)) in SORTS.iter().enumerate() {
        let rate = median(rounds.map(|rates| rates[sort]).into());
        figures.add(format!("Drain {name}"), rate / 1e3, "k/s");
        if sort > 0 {
            let share = median(rounds.map(|rates| rates[sort] / rates[0]).into());
            figures.add(format!("Drain {name}, against plain"), 100.0 * share, "%");
        }
    }
    Ok(())
}

async fn rate(postgres: &Postgres, jobs: u64, options: Options) -> Result<f64> {
    let database = postgres.database().await?;
    let (ledger, mut n) = (connect(database.url()).await?, 0);
    let client = Client::new(ledger.clone());
    for name in ["wide", "other"] {
        client.set_limit(name, Limit::new().at_once(1_000)).await?;
    }
    let numbered = |job| {
        n += 1;
        options(job, n)
    };
    drain::fill(&ledger, jobs, numbered).await?;
    drain::drain_all(&ledger, jobs).await
}
