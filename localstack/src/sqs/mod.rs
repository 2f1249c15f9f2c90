//! SQS: running LocalStack, and making queues on it.

mod access;
mod queue;
mod server;

pub use queue::{Queue, QueueBuilder};

use crate::shared::Shared;

pub(crate) static SHARED: Shared = Shared::new("LocalStack", &[], server::start);
