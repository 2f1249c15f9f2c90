//! What a soak is asked to do.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};

use crate::faults::Sort;

#[derive(Args)]
pub struct Options {
    /// Where workers learn of jobs.
    #[arg(long, value_enum, default_value_t = Source::Sqs)]
    pub source: Source,
    /// Producers go on until this many jobs are accepted.
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..=5_000_000))]
    pub jobs: u32,
    /// How many faults to inject.
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u32).range(..=100_000))]
    pub faults: u32,
    /// Injects only these sorts of fault, as in `--only read-only,lock`.
    #[arg(long, value_enum, value_delimiter = ',', value_name = "SORTS")]
    pub only: Vec<Sort>,
    /// Decides the jobs and the faults. Timing still differs between runs.
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Spreads the jobs and faults over this long, or longer if workers fall behind [default: 400 jobs or 1.25 faults a second]
    #[arg(long, value_parser = value_parser!(u32).range(1..=86_400))]
    seconds: Option<u32>,
    /// How many worker processes run.
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(4..=16))]
    pub workers: u32,
    /// The workers' lease, in seconds. Long jobs, freezes and outages are scaled to it.
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(2..=60))]
    lease: u32,
    /// SQL to run on the new ledger: break one of its functions, to see the soak catch it.
    #[arg(long, value_name = "FILE")]
    pub alter_ledger: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Source {
    Sqs,
    Postgres,
}

impl Options {
    pub fn duration(&self) -> Duration {
        let paced = (f64::from(self.jobs) / 400.0).max(f64::from(self.faults) / 1.25);
        Duration::from_secs_f64(self.seconds.map_or(paced, f64::from))
    }

    pub fn lease(&self) -> Duration {
        Duration::from_secs(self.lease.into())
    }
}
