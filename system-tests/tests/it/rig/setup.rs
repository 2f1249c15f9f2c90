//! The attributes that declare a test, and say what it runs on.

use std::fmt;

/// Where workers learn of jobs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Via {
    Sqs,
    Postgres,
}

#[derive(Clone, Copy)]
pub enum Setup {
    Shared(Via),
    /// With a Postgres of its own, to crash.
    Own(Via),
    /// With a Postgres of its own, whose clock can be stepped.
    OwnClock(Via),
}

/// It ends the test's name.
impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Shared(via) | Self::Own(via) | Self::OwnClock(via)) = self;
        via.fmt(f)
    }
}

macro_rules! on_each {
    ($server:ident [$($via:ident),+] $($test:tt)+) => {
        test_harness::register!([$($crate::rig::Setup::$server($crate::rig::Via::$via)),+] $($test)+);
    };
}

macro_rules! on_both {
    ($($test:tt)+) => { $crate::rig::on_each!(Shared [Sqs, Postgres] $($test)+); };
}

macro_rules! on_sqs {
    ($($test:tt)+) => { $crate::rig::on_each!(Shared [Sqs] $($test)+); };
}

macro_rules! on_postgres {
    ($($test:tt)+) => { $crate::rig::on_each!(Shared [Postgres] $($test)+); };
}

macro_rules! on_both_with_own_server {
    ($($test:tt)+) => { $crate::rig::on_each!(Own [Sqs, Postgres] $($test)+); };
}

macro_rules! on_both_with_own_clock {
    ($($test:tt)+) => { $crate::rig::on_each!(OwnClock [Sqs, Postgres] $($test)+); };
}

macro_rules! on_postgres_with_own_clock {
    ($($test:tt)+) => { $crate::rig::on_each!(OwnClock [Postgres] $($test)+); };
}

pub(crate) use {
    on_both, on_both_with_own_clock, on_both_with_own_server, on_each, on_postgres,
    on_postgres_with_own_clock, on_sqs,
};
