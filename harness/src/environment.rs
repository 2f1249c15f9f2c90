//! Keeps the settings of whoever runs the tests away from them.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// How the variables start that steer Postgres's clients, the AWS SDK, traces and logs.
const PREFIXES: [&str; 4] = ["PG", "AWS_", "OTEL_", "RUST_LOG"];

/// Starts this program again without those variables, if it has any.
///
/// They would reach the tests' own connections and every child. Safe Rust cannot unset them.
pub(crate) fn forget_ambient_settings() {
    let names = env::vars_os().map(|(name, _)| name);
    let ambient = Vec::from_iter(names.filter(|name| {
        let name = name.to_string_lossy();
        PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    }));
    if ambient.is_empty() {
        return;
    }
    let mut again = Command::new(env::current_exe().expect("a test program has a path"));
    for name in ambient {
        again.env_remove(name);
    }
    let error = again.args(env::args_os().skip(1)).exec();
    panic!("cannot start the tests again: {error}");
}
