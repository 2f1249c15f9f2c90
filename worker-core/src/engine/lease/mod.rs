//! Lease: keeps running attempts' leases alive, and stops their handlers in time.

mod heartbeat;
mod table;
mod watchdog;

pub(super) use self::heartbeat::Heartbeat;
pub(super) use self::table::{Leased, Leases};
pub(super) use self::watchdog::watchdog;
