//! Tools that make real servers and real processes fail: an [`SqsProxy`], a [`Process`] to signal,
//! and [`set_read_only`]. The proxy for Postgres is [`test_harness::PgProxy`].
//!
//! The proxy listens on loopback, forwards only to loopback, runs on the runtime that started it,
//! and stops when it is dropped.

pub mod internals;
mod pg_server;
mod process;
pub mod script;
mod sqs_proxy;
mod starts;

use std::sync::{Mutex, MutexGuard, PoisonError};

use test_harness::local_url;

pub use pg_server::{set_read_only, set_server_setting};
pub use process::{Process, Signal, die_with_parent};
pub use sqs_proxy::{Action, Call, Fault, Injection, Rule, SqsProxy};
pub use starts::{Rate, Start};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
