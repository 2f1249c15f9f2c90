//! The endpoints, over real sockets, on real Postgres.

// The attributes name a target that this compiler does not know.
#![allow(unexpected_cfgs)]

mod backlog;
mod browser;
mod cost;
mod dashboard;
mod grpc;
mod logs;
mod metrics;
mod probes;
mod scaling;
mod support;
mod token;
mod traces;
mod workerctl;

fn main() -> std::process::ExitCode {
    test_harness::run(6)
}
