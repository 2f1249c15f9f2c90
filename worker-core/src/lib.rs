//! The `worker-core` crate.

pub mod scaling;
