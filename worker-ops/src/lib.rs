//! The `worker-ops` crate.
