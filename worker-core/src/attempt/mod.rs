//! Runs the user's code, on the user's runtime. It knows nothing of the engine, so the test kit uses it too.

mod batch;
mod batch_end;
mod decide;
mod panic;
mod progress;
mod run;
mod runner;
mod running;

pub(crate) use self::batch::Batches;
pub(crate) use self::decide::Stop;
pub(crate) use self::run::{conclude, run};
pub(crate) use self::runner::Runner;
pub(crate) use self::running::{
    Deadline, Host, Link, Progressed, Reported, Running, Slot, Transactions,
};
