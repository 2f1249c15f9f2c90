//! The `worker-core` crate.
