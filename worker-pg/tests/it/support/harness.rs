//! Finds the tests and runs many at once: they mostly wait, so one a core would take minutes.

use std::process::ExitCode;

use anyhow::Context as _;
use futures_util::future::LocalBoxFuture;
use libtest_mimic::{Arguments, Trial};
use tracing_subscriber::EnvFilter;

use super::{DELIBERATE, PATIENCE, Result, Rig, Setup};

/// Each test holds up to about twenty of the shared server's connections.
const AT_ONCE: usize = 12;

pub struct Test {
    pub path: &'static str,
    pub setups: &'static [Setup],
    pub body: fn(&Rig) -> LocalBoxFuture<'_, Result>,
}

inventory::collect!(Test);

macro_rules! register {
    ([$($setup:ident),+] $(#[$meta:meta])* async fn $name:ident $($rest:tt)+) => {
        $(#[$meta])* async fn $name $($rest)+

        inventory::submit!($crate::support::harness::Test {
            path: concat!(module_path!(), "::", stringify!($name)),
            setups: &[$(Setup::$setup),+],
            body: |rig| Box::pin($name(rig)),
        });
    };
}

macro_rules! on_both {
    ($($test:tt)+) => { register!([Sqs, Postgres] $($test)+); };
}

macro_rules! on_sqs {
    ($($test:tt)+) => { register!([Sqs] $($test)+); };
}

macro_rules! on_fifo {
    ($($test:tt)+) => { register!([Fifo] $($test)+); };
}

macro_rules! on_postgres {
    ($($test:tt)+) => { register!([Postgres] $($test)+); };
}

pub(crate) use {on_both, on_fifo, on_postgres, on_sqs, register};

pub fn run() -> ExitCode {
    let mut arguments = Arguments::from_args();
    arguments.test_threads.get_or_insert(AT_ONCE);
    if let Ok(filter) = EnvFilter::try_from_default_env() {
        tracing_subscriber::fmt().with_env_filter(filter).init();
    }
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic
            .payload_as_str()
            .is_some_and(|text| text.contains(DELIBERATE))
        {
            report(panic);
        }
    }));

    let mut trials = Vec::new();
    for test in inventory::iter::<Test> {
        for &setup in test.setups {
            let name = format!("{}::{setup:?}", test.path.trim_start_matches("ledger::"));
            let trial = move || run_one(test, setup).map_err(|error| format!("{error:?}").into());
            let needs_a_program = name.contains("::extras::");
            trials.push(Trial::test(name.to_lowercase(), trial).with_ignored_flag(needs_a_program));
        }
    }
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn run_one(test: &Test, setup: Setup) -> Result {
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.worker_threads(2).enable_all().build()?;
    runtime.block_on(async {
        let rig = Rig::new(setup).await?;
        let body = tokio::time::timeout(PATIENCE * 10, (test.body)(&rig));
        body.await.context("the test hung")??;
        rig.stop_workers().await
    })
}
