//! The `worker-localstack` crate.
