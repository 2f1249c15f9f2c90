//! The sorts of fault, and how often and for how long each strikes.

use clap::ValueEnum;
use fastrand::Rng;

use crate::options::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Sort {
    /// SIGKILL for a worker.
    Kill,
    /// SIGTERM for a worker.
    Terminate,
    /// SIGSTOP for a worker, and later SIGCONT.
    Freeze,
    /// One of a worker's connections to Postgres stops answering, with no reset.
    Silence,
    /// Some jobs break a deferred constraint, so that their commits fail.
    BadCommits,
    /// Postgres crashes and recovers.
    Crash,
    /// Postgres is replaced by a copy that lacks its last commits.
    Failover,
    /// Postgres refuses writes, as a demoted primary does.
    ReadOnly,
    /// The workers' password is changed, and each gets the new one only as it restarts.
    Password,
    /// Postgres has no connection to spare.
    Full,
    /// One of the ledger's tables is locked, as by VACUUM FULL.
    Lock,
    /// Postgres's default isolation level is serializable.
    Serializable,
    /// Postgres's clock steps back and later forward, or forward and later back.
    Clock,
    /// A session holds a snapshot open, as `pg_dump` does.
    Snapshot,
    /// SQS refuses every call.
    SqsOutage,
    /// SQS drops the messages that it holds.
    Purge,
    /// SQS stores each message twice.
    Duplicate,
    /// SQS accepts messages, and drops them.
    LoseSends,
    /// SQS accepts deletes, and ignores them.
    LoseDeletes,
}

impl Sort {
    /// Its cards in a deck of thirty.
    pub fn cards(self, source: Source) -> usize {
        let (with_sqs, without) = match self {
            Self::Kill => (5, 7),
            Self::Terminate => (3, 5),
            Self::Freeze => (3, 5),
            Self::Silence | Self::Lock => (2, 2),
            Self::BadCommits | Self::Serializable => (1, 1),
            Self::Crash | Self::Failover | Self::ReadOnly => (1, 1),
            Self::Clock | Self::Snapshot | Self::Password | Self::Full => (1, 1),
            Self::SqsOutage => (2, 0),
            Self::Purge | Self::Duplicate | Self::LoseSends | Self::LoseDeletes => (1, 0),
        };
        match source {
            Source::Sqs => with_sqs,
            Source::Postgres => without,
        }
    }

    /// How many leases it lasts. For a failover, that is how far the copy lags.
    pub fn leases(self, rng: &mut Rng) -> f64 {
        match (self, rng.u32(..4)) {
            // Most freezes outlast the lease, and some of Postgres's faults do.
            (Self::Freeze, 1..)
            | (Self::Crash | Self::ReadOnly | Self::Lock, 0)
            | (Self::Serializable | Self::BadCommits | Self::Clock | Self::Full, _) => {
                1.2 + rng.f64() * 0.5
            }
            (Self::Snapshot | Self::Password, _) => 3.0 + rng.f64() * 3.0,
            (Self::Crash, _) => rng.f64() * 0.1,
            (Self::Lock, _) => 0.3 + rng.f64() * 0.3,
            (Self::Failover, _) => 0.05 + rng.f64() * 0.25,
            _ => 0.1 + rng.f64() * 0.5,
        }
    }

    /// As `--only` spells it.
    pub fn name(self) -> String {
        let value = self.to_possible_value();
        value.map_or_else(String::new, |value| value.get_name().into())
    }
}
