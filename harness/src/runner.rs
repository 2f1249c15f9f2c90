//! Finds the tests and runs many at once: they mostly wait, so one a core would take minutes.

use std::any::Any;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use libtest_mimic::{Arguments, Trial};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::{PATIENCE, database, environment};

/// A panic whose message contains this is one that a test asked for, and is not printed.
pub const DELIBERATE: &str = "on purpose";

/// A test that takes this long has hung.
const HUNG: Duration = PATIENCE.saturating_mul(10);

/// What a suite gives each of its tests.
pub trait Rig: Sized + 'static {
    /// What differs between the runs of one test, or `()`. Its `Debug` text ends the run's name.
    type Variant: Copy + Debug + Send;

    /// Sets up one run.
    fn new(variant: Self::Variant) -> impl Future<Output = Result<Self>>;

    /// Runs after a test that has passed, and may still fail it.
    fn finish(&self) -> impl Future<Output = Result<()>> {
        async { Ok(()) }
    }

    /// What happened, for whoever reads a failure.
    fn report(&self) -> impl Future<Output = String> {
        async { String::new() }
    }
}

impl Rig for () {
    type Variant = ();

    async fn new((): ()) -> Result<()> {
        Ok(())
    }
}

/// Runs this program's tests, so many at once beside the [`slow`](crate::slow) ones, unless
/// `--test-threads` says otherwise.
///
/// Each has a thread that bears its name and, if it is `async`, a runtime with two more.
pub fn run(at_once: usize) -> ExitCode {
    environment::forget_ambient_settings();
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !message(panic.payload()).contains(DELIBERATE) {
            print(panic);
        }
    }));

    let mut arguments = Arguments::from_args();
    let places = Arc::new(Semaphore::new(arguments.test_threads.unwrap_or(at_once)));
    let (mut slow, mut quick) = (Vec::new(), Vec::new());
    for test in inventory::iter::<Test> {
        match test.has("apply(slow)") {
            true => slow.extend(test.trials(None)),
            false => quick.extend(test.trials(Some(Arc::clone(&places)))),
        }
    }
    arguments.test_threads.get_or_insert(at_once + slow.len());
    for trials in [&mut slow, &mut quick] {
        trials.sort_by(|a, b| a.name().cmp(b.name()));
    }
    let _template = database::template();
    libtest_mimic::run(&arguments, slow.into_iter().chain(quick).collect()).exit_code()
}

/// A function that was declared to be a test.
pub struct Test {
    /// From the crate's name to the function's.
    pub path: &'static str,
    /// The text of the function's attributes.
    pub attributes: &'static [&'static str],
    /// One for each variant.
    pub runs: fn() -> Vec<Run>,
}

inventory::collect!(Test);

impl Test {
    fn has(&self, attribute: &str) -> bool {
        self.attributes.iter().any(|it| it.starts_with(attribute))
    }

    fn trials(&self, places: Option<Arc<Semaphore>>) -> impl Iterator<Item = Trial> {
        let (_crate, path) = self.path.split_once("::").unwrap_or_default();
        (self.runs)().into_iter().map(move |run| {
            let name = match run.variant.as_str() {
                "()" => path.to_owned(),
                variant => format!("{path}::{}", variant.to_lowercase()),
            };
            let places = places.clone();
            let trial = Trial::test(name.clone(), move || {
                let waiter = tokio::runtime::Builder::new_current_thread().build()?;
                let _place = places.map(|places| waiter.block_on(places.acquire_owned()));
                run.watch(name).map_err(|error| format!("{error:?}").into())
            });
            trial.with_ignored_flag(self.has("ignore"))
        })
    }
}

type Body<R> = fn(&R) -> LocalBoxFuture<'_, Result<()>>;

/// One test with one variant.
pub struct Run {
    variant: String,
    body: Box<dyn FnOnce() -> Result<()> + Send>,
}

impl Run {
    /// A test that needs no runtime.
    pub fn blocking(body: fn() -> Result<()>) -> Self {
        Self {
            variant: "()".into(),
            body: Box::new(body),
        }
    }

    /// An `async` test's runs.
    pub fn each<R: Rig>(variants: &[R::Variant], body: Body<R>) -> Vec<Self> {
        let run = |&variant: &R::Variant| Self {
            variant: format!("{variant:?}"),
            body: Box::new(move || {
                let mut runtime = tokio::runtime::Builder::new_multi_thread();
                let runtime = runtime.worker_threads(2).enable_all().build()?;
                runtime.block_on(with_rig(variant, body))
            }),
        };
        variants.iter().map(run).collect()
    }

    /// Waits from another thread, since no timer of its own can end a test that blocks.
    fn watch(self, name: String) -> Result<()> {
        let (running, ended) = mpsc::channel::<()>();
        let thread = thread::Builder::new().name(name).spawn(move || {
            let _running = running;
            (self.body)()
        })?;
        if ended.recv_timeout(HUNG + PATIENCE * 2) == Err(RecvTimeoutError::Timeout) {
            bail!("the test hung");
        }
        thread.join().unwrap_or_else(panicked)
    }
}

async fn with_rig<R: Rig>(variant: R::Variant, body: Body<R>) -> Result<()> {
    let rig = R::new(variant).await?;
    let test = AssertUnwindSafe(async {
        body(&rig).await?;
        rig.finish().await
    });
    let outcome = match timeout(HUNG, test.catch_unwind()).await {
        Ok(ended) => ended.unwrap_or_else(panicked),
        Err(_) => Err(anyhow!("the test hung")),
    };
    if let Err(error) = outcome {
        let report = timeout(PATIENCE, rig.report()).await.unwrap_or_default();
        bail!("{}", format!("{error:?}\n\n{report}").trim_end());
    }
    Ok(())
}

fn panicked(payload: Box<dyn Any + Send>) -> Result<()> {
    bail!("it panicked: {}", message(&*payload))
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned
        .or_else(|| payload.downcast_ref::<&str>().copied())
        .unwrap_or_default()
}

/// What a test may return.
pub trait Outcome {
    /// Whether it passed.
    fn into_result(self) -> Result<()>;
}

impl Outcome for () {
    fn into_result(self) -> Result<()> {
        Ok(())
    }
}

impl Outcome for Result<()> {
    fn into_result(self) -> Result<()> {
        self
    }
}
