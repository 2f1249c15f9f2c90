//! Tests against the real servers.

// The attribute `apply` names a target that this compiler does not know.
#![allow(unexpected_cfgs)]

mod databases;
// It watches processes through `/proc`.
#[cfg(target_os = "linux")]
mod lifetime;
mod machine;
mod private;
mod queues;
mod settings;
mod user;

use std::process::ExitCode;

fn main() -> ExitCode {
    if user::is_this_process() {
        return user::obey_standard_input();
    }
    test_harness::run(6)
}
