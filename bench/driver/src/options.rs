//! The command line, and the trials that it asks for.

use clap::{Parser, ValueEnum, builder::PossibleValuesParser, value_parser};

use crate::{
    contestants::{self, Contestant},
    rows::Row,
    trial::Workload,
};

/// More than any contestant runs. It only sizes the record of which jobs ran.
const MOST_A_SECOND: u32 = 200_000;

/// Runs the job queues in turn on private servers, and prints medians and ratios.
#[derive(Parser)]
#[command(name = "bench/run", bin_name = "bench/run")]
pub struct Options {
    /// The rows to measure, with commas between [default: all]
    #[arg(long, value_delimiter = ',')]
    rows: Vec<Row>,

    /// The cases of `bench/growth` to add [default: fleet,queues,outputs,backlog,million, unless --rows or --contestants is given]
    #[arg(long, value_delimiter = ',')]
    cases: Vec<String>,

    /// Prints the figures as JSON, in place of tables
    #[arg(long)]
    pub json: bool,

    /// Who runs, with commas between [default: all]
    #[arg(long, value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(contestants::ALL.iter().map(|c| c.name)))]
    contestants: Vec<String>,

    /// How often each trial runs
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    pub rounds: u32,

    /// Jobs for pg-drain, pg-bulk, pg-memory, pg-wal and pg-disk
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pg_jobs: u32,

    /// Jobs for pg-drain-1kb and pg-bulk-1kb
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    jobs_1kb: u32,

    /// Jobs for pg-drain-100kb and pg-bulk-100kb
    #[arg(long, default_value_t = 3_000, value_parser = value_parser!(u32).range(1..=100_000))]
    jobs_100kb: u32,

    /// How long the producer of pg-steady and pg-steady-kept goes on
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u32).range(1..=3_600))]
    pub steady_seconds: u32,

    /// Jobs for pg-enqueue
    #[arg(long, default_value_t = 5_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    enqueue_jobs: u32,

    /// Jobs for pg-latency and sqs-latency
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000))]
    latency_jobs: u32,

    /// Jobs for sqs-drain, sqs-requests and sqs-memory
    #[arg(long, default_value_t = 20_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    sqs_jobs: u32,

    /// Jobs for sqs-slots, which has 100 slots
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(200..=100_000))]
    slot_jobs: u32,

    /// Seconds before a contestant's process is killed and its trial fails, on top of any --steady-seconds
    #[arg(long, default_value_t = 180, value_parser = value_parser!(u64).range(1..))]
    pub timeout: u64,
}

impl Options {
    pub fn rows(&self) -> Vec<Row> {
        let all = Row::value_variants().iter().copied();
        all.filter(|row| self.rows.is_empty() || self.rows.contains(row))
            .collect()
    }

    pub fn cases(&self) -> Vec<&str> {
        match (&self.cases[..], &self.rows[..], &self.contestants[..]) {
            ([], [], []) => vec!["fleet", "queues", "outputs", "backlog", "million"],
            (cases, ..) => cases.iter().map(String::as_str).collect(),
        }
    }

    pub fn jobs(&self, workload: Workload) -> u32 {
        match workload {
            Workload::SqsDrain => self.sqs_jobs,
            Workload::SqsSleep => self.slot_jobs,
            Workload::PgDrain | Workload::PgBulk => self.pg_jobs,
            Workload::Pg1Kb => self.jobs_1kb,
            Workload::Pg100Kb => self.jobs_100kb,
            Workload::PgSteady => self.steady_seconds * MOST_A_SECOND,
            Workload::PgEnqueue => self.enqueue_jobs,
            Workload::PgLatency | Workload::SqsLatency => self.latency_jobs,
        }
    }

    /// The workloads of one round, each with its entrants.
    pub fn plan(&self) -> Vec<(Workload, Vec<&'static Contestant>)> {
        let mut workloads: Vec<_> = self.rows().iter().map(|row| row.about().workload).collect();
        workloads.sort();
        workloads.dedup();
        // A drain measures the bulk enqueue that fills its queue.
        if workloads.contains(&Workload::PgDrain) {
            workloads.retain(|workload| *workload != Workload::PgBulk);
        }
        let chosen = |name| self.contestants.is_empty() || self.contestants.contains(&name);
        let entrants = |workload| {
            let all = contestants::ALL.iter();
            all.filter(|c| {
                c.enters.contains(&workload) && c.is_built() && chosen(c.name.to_owned())
            })
            .collect::<Vec<_>>()
        };
        let plan = workloads.into_iter().map(|w| (w, entrants(w)));
        plan.filter(|(_, entrants)| !entrants.is_empty()).collect()
    }

    /// The conditions of the run, to print above its results.
    pub fn describe(&self, postgres: &str) -> String {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let rows = self.rows().into_iter();
        let jobs = rows.map(|row| match row.about().workload {
            Workload::PgSteady => format!("{row} for {} s", self.steady_seconds),
            workload => format!("{row} {}", self.jobs(workload)),
        });
        format!(
            "Rounds: {}. Cores, shared with the servers: {cores}. Postgres {postgres}. Jobs: {}.",
            self.rounds,
            jobs.collect::<Vec<_>>().join(", "),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn workloads(flags: &str) -> Vec<Workload> {
        let plan = Options::parse_from(format!("run {flags}").split(' ')).plan();
        plan.into_iter().map(|(workload, _)| workload).collect()
    }

    #[test]
    fn rows_that_one_trial_measures_share_it() {
        let rows = "--rows pg-bulk,pg-memory,pg-drain";
        assert_eq!(workloads(rows), [Workload::PgDrain]);
        assert_eq!(workloads("--rows pg-bulk"), [Workload::PgBulk]);
    }

    #[test]
    fn a_workload_with_no_entrant_is_skipped() {
        assert_eq!(workloads("--contestants sdk-loop"), [Workload::SqsDrain]);
    }
}
