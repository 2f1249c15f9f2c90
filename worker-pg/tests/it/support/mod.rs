//! What every test imports.

mod crash;
mod jobs;
mod messages;
mod probes;
mod rig;
mod sessions;
mod setups;
mod sqs;
mod time;
mod workers;

pub use std::time::{Duration, SystemTime};

pub use serde::{Deserialize, Serialize};
pub use test_harness::{DELIBERATE, apply, case, eventually, register, slow, soon, until};
pub use worker_core::*;
pub use worker_pg::{ClientExt, ContextExt, PgLedger};

pub use self::jobs::*;
pub use self::messages::*;
pub use self::probes::*;
pub use self::rig::*;
pub use self::sessions::*;
pub(crate) use self::setups::*;
pub use self::sqs::*;
pub use self::time::*;
pub use self::workers::*;

pub type Result<T = (), E = anyhow::Error> = std::result::Result<T, E>;
