//! The `worker-sqs` crate.
