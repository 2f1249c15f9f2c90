//! Real worker processes, on real Postgres and LocalStack, under faults.
//!
//! The tests mostly wait, so many run at once whatever the number of cores.

mod claims;
// It needs `LD_PRELOAD`.
#[cfg(target_os = "linux")]
mod clock;
mod connections;
mod control;
mod crashes;
mod debounce;
mod fencing;
mod leases;
mod limits;
mod messages;
mod outages;
mod pgbouncer;
mod priorities;
mod producers;
mod proxies;
mod rig;
mod shutdown;
mod silence;
mod stalls;
mod transactions;
mod workflows;

use std::panic::AssertUnwindSafe;
use std::sync::RwLock;

use futures_util::FutureExt;
use libtest_mimic::{Arguments, Failed, Trial};

use crate::rig::{Rig, Server, Via};

const TESTS_AT_ONCE: usize = 16;
/// These fill the cores, which would cost the others their leases, or need a core to be free.
const HEAVY: &[&str] = &[
    "workflows::",
    "limits::",
    "debounce::",
    "leases::handlers_that_block_the_runtime",
];
/// These depend on how soon SQS answers, which the others can delay by seconds in the one LocalStack.
const TIMED: &[&str] = &[
    "clock::",
    "connections::an_idle_or_rendering_worker",
    "crashes::a_kill_between_commit_and_delete",
    "leases::a_job_that_lasts_five_leases",
    "leases::a_renewal_that_",
    "leases::jobs_that_wait_longer_than_a_lease",
    "messages::a_job_that_fails_before_it_is_marked_sent",
    "messages::only_the_failed_entry_",
    "shutdown::a_handler_that_blocks_the_runtime",
    "shutdown::a_message_that_arrives_during_the_last_poll",
    "shutdown::a_second_signal",
    "shutdown::a_stop_just_after_jobs_finish",
    "shutdown::a_thread_that_ignores_cancellation",
];
static MACHINE: RwLock<()> = RwLock::new(());

fn main() -> std::process::ExitCode {
    let mut arguments = Arguments::from_args();
    arguments.test_threads.get_or_insert(TESTS_AT_ONCE);
    // Roughly the longest first, so that none is left to run alone at the end.
    let modules = [
        producers::tests(),
        crashes::tests(),
        outages::tests(),
        claims::tests(),
        leases::tests(),
        stalls::tests(),
        transactions::tests(),
        silence::tests(),
        messages::tests(),
        #[cfg(target_os = "linux")]
        clock::tests(),
        control::tests(),
        fencing::tests(),
        shutdown::tests(),
        connections::tests(),
        proxies::tests(),
        priorities::tests(),
        workflows::tests(),
        limits::tests(),
        debounce::tests(),
        // They need PgBouncer 1.21 or later; see `build-pgbouncer.sh`.
        ignored(pgbouncer::tests()),
    ];
    let mut tests = Vec::from_iter(modules.into_iter().flatten());
    tests.sort_by_key(|test| runs_alone(test.name()));
    libtest_mimic::run(&arguments, tests).exit_code()
}

/// Such tests run last, one at a time.
fn runs_alone(name: &str) -> bool {
    let is_in = |list: &[&str]| list.iter().any(|start| name.starts_with(start));
    is_in(HEAVY) || is_in(TIMED) && name.ends_with("::sqs")
}

fn ignored(tests: Vec<Trial>) -> Vec<Trial> {
    Vec::from_iter(tests.into_iter().map(|test| test.with_ignored_flag(true)))
}

/// Lists a module's tests, each with the sources that it runs over.
macro_rules! tests {
    ($($test:ident: $($via:ident)and+,)+) => {
        pub fn tests() -> Vec<libtest_mimic::Trial> {
            let module = module_path!().trim_start_matches("system::");
            vec![$($(crate::trial(module, stringify!($test), crate::rig::Via::$via, crate::rig::Server::Shared, $test),)+)+]
        }
    };
}
use tests;

fn trial(
    module: &str,
    name: &str,
    via: Via,
    server: Server,
    test: impl AsyncFnOnce(&Rig) -> anyhow::Result<()> + Send + 'static,
) -> Trial {
    let name = format!("{module}::{name}::{via:?}").to_lowercase();
    let alone = runs_alone(&name);
    Trial::test(name, move || {
        let _shared = (!alone).then(|| MACHINE.read());
        let _whole = alone.then(|| MACHINE.write());
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let rig = Rig::new(via, server)
                .await
                .map_err(|error| format!("{error:?}"))?;
            let problem = match AssertUnwindSafe(test(&rig)).catch_unwind().await {
                Ok(Ok(())) if rig.kept_aws_limits() => return Ok(()),
                Ok(Ok(())) => "a call passed one of AWS's limits".to_owned(),
                Ok(Err(error)) => format!("{error:?}"),
                Err(panic) => panic
                    .downcast_ref::<String>()
                    .map_or("it panicked", |text| text)
                    .to_owned(),
            };
            Err(Failed::from(format!("{problem}\n\n{}", rig.report().await)))
        })
    })
}
