//! The rows of the table, and their targets.

use std::fmt;

use clap::ValueEnum;

use crate::{
    contestants::{OURS, SDK_LOOP, SQLX_LOOP},
    trial::Workload,
};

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
    PgWal,
    PgDisk,
    #[value(name = "pg-drain-1kb")]
    PgDrain1Kb,
    #[value(name = "pg-bulk-1kb")]
    PgBulk1Kb,
    #[value(name = "pg-drain-100kb")]
    PgDrain100Kb,
    #[value(name = "pg-bulk-100kb")]
    PgBulk100Kb,
    PgSteady,
    PgSteadyKept,
    PgTx,
    PgTxMemory,
    SqsTx,
    PgBatch,
    PgEnqueueIn,
    SqsCommitLatency,
}

pub struct About {
    pub title: &'static str,
    pub workload: Workload,
    pub unit: Unit,
    pub must_reach: &'static [Target],
    pub goal: &'static [Target],
}

impl About {
    fn untargeted(title: &'static str, workload: Workload, unit: Unit) -> Self {
        Self {
            title,
            workload,
            unit,
            must_reach: &[],
            goal: &[],
        }
    }
}

/// A bound on our figure: a floor or a ceiling, as the row's [`Unit`] decides.
#[derive(Clone, Copy)]
pub enum Target {
    Absolute(f64),
    TimesBestPeer(f64),
    /// Times the best peer: before Postgres 17, and from it on.
    ByVersion(f64, f64),
    Times(f64, &'static str),
    /// Times our figure in another row.
    TimesRow(f64, Row),
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    JobsPerSecond,
    Percent,
    Requests,
    Milliseconds,
    Megabytes,
    Bytes,
    Seconds,
}

impl Row {
    pub fn about(self) -> About {
        use Target::*;
        match self {
            Self::SqsDrain => About {
                title: "SQS, drain no-op jobs",
                workload: Workload::SqsDrain,
                unit: Unit::JobsPerSecond,
                must_reach: &[
                    Times(4.0, "sqs-consumer"),
                    Times(1.3, "sqs-consumer-batch"),
                    Times(0.78, SDK_LOOP),
                ],
                goal: &[Times(0.85, SDK_LOOP)],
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
                must_reach: &[Absolute(40.0)],
                goal: &[Absolute(20.0)],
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
                must_reach: &[ByVersion(1.7, 2.2)],
                goal: &[ByVersion(2.2, 3.0)],
            },
            Self::PgEnqueue => About {
                title: "Postgres, single enqueues from 16 tasks",
                workload: Workload::PgEnqueue,
                unit: Unit::JobsPerSecond,
                must_reach: &[TimesBestPeer(9.0)],
                goal: &[TimesBestPeer(12.0)],
            },
            Self::PgBulk => About {
                title: "Postgres, bulk enqueue",
                workload: Workload::PgBulk,
                unit: Unit::JobsPerSecond,
                must_reach: &[TimesBestPeer(1.7)],
                goal: &[TimesBestPeer(2.0)],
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
                must_reach: &[Absolute(20.0)],
                goal: &[Absolute(12.0)],
            },
            Self::PgWal => {
                About::untargeted("Postgres, WAL for each job", Workload::PgDrain, Unit::Bytes)
            }
            Self::PgDisk => About::untargeted(
                "Postgres, disk for each job",
                Workload::PgDrain,
                Unit::Bytes,
            ),
            Self::PgDrain1Kb => About::untargeted(
                "Postgres, drain jobs of 1 KB",
                Workload::Pg1Kb,
                Unit::JobsPerSecond,
            ),
            Self::PgBulk1Kb => About::untargeted(
                "Postgres, bulk enqueue of 1 KB",
                Workload::Pg1Kb,
                Unit::JobsPerSecond,
            ),
            Self::PgDrain100Kb => About::untargeted(
                "Postgres, drain jobs of 100 KB",
                Workload::Pg100Kb,
                Unit::JobsPerSecond,
            ),
            Self::PgBulk100Kb => About::untargeted(
                "Postgres, bulk enqueue of 100 KB",
                Workload::Pg100Kb,
                Unit::JobsPerSecond,
            ),
            Self::PgSteady => About::untargeted(
                "Postgres, enqueue, run and prune at once",
                Workload::PgSteady,
                Unit::JobsPerSecond,
            ),
            Self::PgSteadyKept => About::untargeted(
                "Postgres, history left after that",
                Workload::PgSteady,
                Unit::Seconds,
            ),
            Self::PgTx => About {
                title: "Postgres, each handler writes a row through `ctx.tx()`",
                must_reach: &[Times(0.65, SQLX_LOOP)],
                goal: &[Times(0.8, SQLX_LOOP)],
                ..Self::PgDrain.about()
            },
            Self::PgTxMemory => About {
                title: "Postgres, peak memory with `ctx.tx()`",
                must_reach: &[Absolute(35.0)],
                goal: &[],
                ..Self::PgMemory.about()
            },
            Self::SqsTx => About {
                title: "SQS, each handler writes a row through `ctx.tx()`",
                must_reach: &[TimesRow(0.8, Self::PgTx)],
                goal: &[TimesRow(0.9, Self::PgTx)],
                ..Self::SqsDrain.about()
            },
            Self::PgBatch => About {
                title: "Postgres, a batch handler writes a row for each job",
                must_reach: &[Absolute(27_000.0)],
                goal: &[Absolute(54_000.0)],
                ..Self::PgDrain.about()
            },
            Self::PgEnqueueIn => About {
                title: "Postgres, enqueues in callers' transactions",
                must_reach: &[Times(0.75, SQLX_LOOP)],
                goal: &[Times(0.85, SQLX_LOOP)],
                ..Self::PgEnqueue.about()
            },
            Self::SqsCommitLatency => About {
                title: "SQS, commit in a process with no relay to start, p99",
                must_reach: &[Absolute(50.0)],
                goal: &[Absolute(20.0)],
                ..Self::SqsLatency.about()
            },
        }
    }

    /// The row under which trials file its figures, and whose figure is held against its targets.
    pub fn subject(self) -> (Row, &'static str) {
        match self {
            Self::PgTx => (Self::PgDrain, "worker-tx"),
            Self::PgTxMemory => (Self::PgMemory, "worker-tx"),
            Self::SqsTx => (Self::SqsDrain, "worker-tx"),
            Self::PgBatch => (Self::PgDrain, "worker-batch"),
            Self::PgEnqueueIn => (Self::PgEnqueue, "worker-commit"),
            Self::SqsCommitLatency => (Self::SqsLatency, "worker-commit"),
            _ => (self, OURS),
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
            Self::Bytes => format!("{figure:.0} B"),
            Self::Seconds => format!("{figure:.1} s"),
        }
    }
}
