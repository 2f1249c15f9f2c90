//! Real worker processes, on real Postgres and LocalStack, under faults.

// The attributes name a target that this compiler does not know.
#![allow(unexpected_cfgs)]

mod claims;
// These two need `LD_PRELOAD`.
#[cfg(target_os = "linux")]
mod clock;
#[cfg(target_os = "linux")]
mod clock_steps;
mod connections;
mod control;
mod crashes;
mod debounce;
mod fencing;
mod leases;
mod limits;
mod messages;
mod outages;
mod pgbouncer;
mod producers;
mod proxies;
mod rig;
mod shutdown;
mod silence;
mod stalls;
mod transactions;
mod workflows;

fn main() -> std::process::ExitCode {
    test_harness::run(8)
}
