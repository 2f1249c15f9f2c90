//! The site as real processes, on real Postgres, LocalStack and Nginx.

// The attribute `apply` names a target that this compiler does not know.
#![allow(unexpected_cfgs)]

mod autoscaling;
mod demo;
mod exam;
mod harness;
mod jobs;
mod lifecycle;
mod list;
mod nginx;
mod outage;
mod page;
mod port;
mod refusals;
mod scripts;
mod settings;
mod terms;
mod traces;
mod web_tier;

fn main() -> std::process::ExitCode {
    test_harness::run(4)
}
