//! The rows of the table, and their targets.

use std::fmt;

use clap::ValueEnum;

use crate::{contestants::LIMIT, trial::Workload};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Row {
    SqsDrain,
    SqsSlots,
    SqsRequests,
    SqsMemory,
    SqsLatency,
    PgDrain,
    PgEnqueue,
    PgBulk,
    PgLatency,
    PgMemory,
}

pub struct About {
    pub title: &'static str,
    pub workload: Workload,
    pub unit: Unit,
    pub must_reach: &'static [Target],
    pub goal: &'static [Target],
}

/// A bound on our figure: a floor or a ceiling, as the row's [`Unit`] decides.
#[derive(Clone, Copy)]
pub enum Target {
    Absolute(f64),
    TimesBestPeer(f64),
    Times(f64, &'static str),
}

#[derive(Clone, Copy)]
pub enum Unit {
    JobsPerSecond,
    Percent,
    Requests,
    Milliseconds,
    Megabytes,
}

impl Row {
    pub fn about(self) -> About {
        use Target::*;
        match self {
            Self::SqsDrain => About {
                title: "SQS, drain no-op jobs",
                workload: Workload::SqsDrain,
                unit: Unit::JobsPerSecond,
                must_reach: &[Times(4.0, "sqs-consumer"), Times(1.3, "sqs-consumer-batch")],
                goal: &[Times(0.7, LIMIT)],
            },
            Self::SqsSlots => About {
                title: "SQS, slot use with jobs of 1–2 s",
                workload: Workload::SqsSleep,
                unit: Unit::Percent,
                must_reach: &[Absolute(95.0)],
                goal: &[Absolute(99.0)],
            },
            Self::SqsRequests => About {
                title: "SQS, requests a job under load",
                workload: Workload::SqsDrain,
                unit: Unit::Requests,
                must_reach: &[Absolute(0.4)],
                goal: &[Absolute(0.31)],
            },
            Self::SqsMemory => About {
                title: "SQS, worker's peak memory while draining",
                workload: Workload::SqsDrain,
                ..Self::PgMemory.about()
            },
            Self::SqsLatency => About {
                title: "SQS, enqueue to start when idle, p99",
                workload: Workload::SqsLatency,
                unit: Unit::Milliseconds,
                must_reach: &[Absolute(1000.0)],
                goal: &[],
            },
            Self::PgDrain => About {
                title: "Postgres, drain no-op jobs",
                workload: Workload::PgDrain,
                unit: Unit::JobsPerSecond,
                must_reach: &[TimesBestPeer(1.5)],
                goal: &[TimesBestPeer(2.5)],
            },
            Self::PgEnqueue => About {
                title: "Postgres, single enqueues from 16 tasks",
                workload: Workload::PgEnqueue,
                unit: Unit::JobsPerSecond,
                must_reach: &[TimesBestPeer(4.0)],
                goal: &[TimesBestPeer(10.0)],
            },
            Self::PgBulk => About {
                title: "Postgres, bulk enqueue",
                workload: Workload::PgBulk,
                unit: Unit::JobsPerSecond,
                must_reach: &[TimesBestPeer(1.0)],
                goal: &[TimesBestPeer(1.5)],
            },
            Self::PgLatency => About {
                title: "Postgres, enqueue to start when idle",
                workload: Workload::PgLatency,
                unit: Unit::Milliseconds,
                must_reach: &[TimesBestPeer(1.0)],
                goal: &[TimesBestPeer(0.5)],
            },
            Self::PgMemory => About {
                title: "Postgres, worker's peak memory while draining",
                workload: Workload::PgDrain,
                unit: Unit::Megabytes,
                must_reach: &[Absolute(40.0)],
                goal: &[Absolute(20.0)],
            },
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl Unit {
    pub fn more_is_better(self) -> bool {
        matches!(self, Self::JobsPerSecond | Self::Percent)
    }

    pub fn show(self, figure: f64) -> String {
        match self {
            Self::JobsPerSecond => format!("{:.2} k/s", figure / 1000.0),
            Self::Percent => format!("{figure:.1}%"),
            Self::Requests => format!("{figure:.3}"),
            Self::Milliseconds => format!("{figure:.2} ms"),
            Self::Megabytes => format!("{figure:.1} MB"),
        }
    }
}
