//! What the engine's tasks and the ledger's are built from. It is not public API, and changes freely.
#![allow(missing_docs)]

mod backoff;
mod batcher;
mod on_demand;
mod pace;
mod shutdown;
mod stall;
mod wake;

pub use self::backoff::Backoff;
pub use self::batcher::Batcher;
pub use self::on_demand::{OnDemand, Shift};
pub use self::pace::Pace;
pub use self::shutdown::{Phase, Shutdown};
pub use self::stall::unless_stalled;
pub use self::wake::Wake;
