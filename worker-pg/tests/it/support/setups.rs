//! What stands behind the queue `default`, and the attributes that run a test on each.

use std::hash::{DefaultHasher, Hash, Hasher};

use worker_core::testing::MemoryBroker;

use super::*;

/// Its name ends the name of a test's run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setup {
    /// No broker.
    Postgres,
    /// A broker in memory that delivers each message once, in order.
    Orderly,
    /// One that repeats and reorders messages.
    Unruly,
    /// One that loses them too.
    Lossy,
    /// LocalStack.
    Sqs,
    /// The same, with a FIFO queue.
    Fifo,
}

impl Setup {
    pub(super) fn memory(self) -> Option<MemoryBroker> {
        // Each test has a seed of its own, and `WORKER_TEST_SEED`, any text, gives them all others.
        let mut seed = DefaultHasher::new();
        (
            std::thread::current().name(),
            std::env::var_os("WORKER_TEST_SEED"),
        )
            .hash(&mut seed);
        // Unless messages are lost, none is looked for, so that sending one again hides no fault.
        let orderly = MemoryBroker::seeded(seed.finish()).count_lag(DAY * 3_650);
        let unruly = orderly.clone().repeat(0.3).reorder();
        match self {
            Self::Orderly => Some(orderly),
            Self::Unruly => Some(unruly),
            Self::Lossy => Some(unruly.lose(0.3).count_lag(Duration::ZERO)),
            Self::Postgres | Self::Sqs | Self::Fifo => None,
        }
    }
}

/// With a broker and with none.
macro_rules! on_both {
    ($($test:tt)+) => { register!([Setup::Unruly, Setup::Postgres] $($test)+); };
}

/// The same, for a test that counts messages or needs their order.
macro_rules! on_both_orderly {
    ($($test:tt)+) => { register!([Setup::Orderly, Setup::Postgres] $($test)+); };
}

/// The same, and once more with messages lost.
macro_rules! on_both_and_lossy {
    ($($test:tt)+) => { register!([Setup::Unruly, Setup::Lossy, Setup::Postgres] $($test)+); };
}

/// On LocalStack, on the worst of brokers, and with none.
macro_rules! on_all {
    ($($test:tt)+) => { register!([Setup::Sqs, Setup::Lossy, Setup::Postgres] $($test)+); };
}

macro_rules! on_sqs_and_postgres {
    ($($test:tt)+) => { register!([Setup::Sqs, Setup::Postgres] $($test)+); };
}

macro_rules! on_orderly {
    ($($test:tt)+) => { register!([Setup::Orderly] $($test)+); };
}

macro_rules! on_unruly {
    ($($test:tt)+) => { register!([Setup::Unruly] $($test)+); };
}

macro_rules! on_sqs {
    ($($test:tt)+) => { register!([Setup::Sqs] $($test)+); };
}

macro_rules! on_fifo {
    ($($test:tt)+) => { register!([Setup::Fifo] $($test)+); };
}

macro_rules! on_postgres {
    ($($test:tt)+) => { register!([Setup::Postgres] $($test)+); };
}

pub(crate) use {
    on_all, on_both, on_both_and_lossy, on_both_orderly, on_fifo, on_orderly, on_postgres, on_sqs,
    on_sqs_and_postgres, on_unruly,
};
