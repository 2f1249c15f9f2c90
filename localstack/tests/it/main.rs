//! Tests against the real servers.

mod databases;
mod queues;
