//! Who takes part.

use std::path::{Path, PathBuf};

use tokio::process::Command;

use crate::trial::Workload::{self, *};

/// The contestant whose figures are held against the targets. Its variants' names begin the same.
pub const OURS: &str = "worker";
// These show what the servers allow with no queue in between. They are not peers.
pub const SDK_LOOP: &str = "sdk-loop";
pub const SQLX_LOOP: &str = "sqlx-loop";
/// Another build of our own contestant, if there is one, and the start of its variants' names.
pub const EARLIER: &str = "earlier";

const POSTGRES: &[Workload] = &[
    PgDrain, PgBulk, Pg1Kb, Pg100Kb, PgSteady, PgEnqueue, PgLatency,
];

pub const ALL: &[Contestant] = &[
    Contestant {
        name: OURS,
        program: Program::Ours("plain"),
        enters: &[
            SqsDrain, SqsSleep, SqsLatency, PgDrain, PgBulk, Pg1Kb, Pg100Kb, PgSteady, PgEnqueue,
            PgLatency,
        ],
    },
    Contestant {
        name: "worker-keyed",
        program: Program::Ours("keyed"),
        enters: &[SqsDrain, PgDrain, PgBulk, PgEnqueue, PgLatency],
    },
    Contestant {
        name: "worker-tx",
        program: Program::Ours("tx"),
        enters: &[SqsDrain, PgDrain],
    },
    Contestant {
        name: "worker-commit",
        program: Program::Ours("commit"),
        enters: &[SqsLatency, PgEnqueue, PgLatency],
    },
    Contestant {
        name: "worker-batch",
        program: Program::Ours("batch"),
        enters: &[SqsDrain, PgDrain],
    },
    Contestant {
        name: SQLX_LOOP,
        program: Program::Ours("bare"),
        enters: &[PgDrain, PgEnqueue],
    },
    Contestant {
        name: EARLIER,
        program: Program::Earlier("plain"),
        enters: &[
            SqsDrain, PgDrain, PgBulk, Pg1Kb, Pg100Kb, PgSteady, PgEnqueue, PgLatency,
        ],
    },
    Contestant {
        name: "earlier-tx",
        program: Program::Earlier("tx"),
        enters: &[PgDrain],
    },
    Contestant {
        name: "graphile-rs",
        program: Program::Rust("peer-graphile-rs"),
        enters: POSTGRES,
    },
    Contestant {
        name: "graphile-node",
        program: Program::Node(&["graphile.ts"]),
        enters: POSTGRES,
    },
    Contestant {
        name: "awa",
        program: Program::Rust("peer-awa"),
        // After `PgSteady`, its count of unfinished jobs outlasts the trial.
        enters: &[PgDrain, PgBulk, Pg1Kb, Pg100Kb, PgEnqueue, PgLatency],
    },
    Contestant {
        name: "apalis",
        program: Program::Rust("peer-apalis"),
        enters: POSTGRES,
    },
    Contestant {
        name: "river",
        program: Program::Rust("peer-river"),
        enters: POSTGRES,
    },
    Contestant {
        name: "sqs-consumer",
        program: Program::Node(&["sqs-consumer.ts"]),
        enters: &[SqsDrain, SqsSleep],
    },
    Contestant {
        name: "sqs-consumer-batch",
        program: Program::Node(&["sqs-consumer.ts", "--batch"]),
        enters: &[SqsDrain],
    },
    Contestant {
        name: SDK_LOOP,
        program: Program::Rust("peer-sdk-loop"),
        enters: &[SqsDrain],
    },
];

pub struct Contestant {
    pub name: &'static str,
    pub program: Program,
    pub enters: &'static [Workload],
}

impl Contestant {
    /// How many of a workload's jobs it is given. A commit for each of `PgDrain`'s would take most of the run.
    pub fn share(&self, workload: Workload, jobs: u32) -> u32 {
        match self.program {
            Program::Ours("tx" | "bare") | Program::Earlier("tx") if workload == PgDrain => {
                jobs.div_ceil(5)
            }
            _ => jobs,
        }
    }

    pub fn is_built(&self) -> bool {
        !matches!(self.program, Program::Earlier(_)) || built("bench-earlier").exists()
    }
}

pub enum Program {
    /// A variant of this project's own contestant.
    Ours(&'static str),
    /// A variant of `target/release/bench-earlier`.
    Earlier(&'static str),
    /// A binary in `target/release`.
    Rust(&'static str),
    /// A script in `node/`, and its flags.
    Node(&'static [&'static str]),
}

pub fn built(binary: &str) -> PathBuf {
    let bench = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    bench.join("target/release").join(binary)
}

impl Program {
    /// A command that inherits no settings or credentials, and ends with its handle.
    pub fn command(&self) -> Command {
        let bench = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let mut command;
        match self {
            Self::Ours(_) => command = Command::new(built("bench-ours")),
            Self::Earlier(_) => command = Command::new(built("bench-earlier")),
            Self::Rust(name) => command = Command::new(built(name)),
            Self::Node(arguments) => {
                command = Command::new("node");
                command.current_dir(bench.join("node"));
                command.arg("--no-warnings").args(*arguments);
            }
        }
        command
            .kill_on_drop(true)
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .env("NODE_ENV", "production")
            .env("AWS_ACCESS_KEY_ID", "bench")
            .env("AWS_SECRET_ACCESS_KEY", "bench")
            .env("AWS_REGION", "us-east-1")
            .env("AWS_EC2_METADATA_DISABLED", "true");
        if let Self::Ours(variant) | Self::Earlier(variant) = self {
            command.env("VARIANT", variant);
        }
        command
    }
}
