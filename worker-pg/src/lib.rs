//! The `worker-pg` crate.
