//! What every test is given: a database, perhaps a queue, a proxy before each, and ways to start
//! workers and to see what they did.

mod observe;
mod server;
mod setup;
mod time;
mod worker;

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
use system_tests::SqsProxy;
use system_tests::script::{Script, Step, TABLES};
use tempfile::TempDir;
use test_harness::{PgProxy, ServerClock};
use tokio::sync::Semaphore;
use worker_core::{Client, JobId, JobRequest};
use worker_localstack::{Database, Postgres, Queue};
use worker_pg::PgLedger;

pub use system_tests::internals::{self, statement};
pub use test_harness::{apply, case, slow, soon, until, until_some};

pub use self::observe::Event;
use self::server::Server;
pub(crate) use self::setup::*;
pub use self::time::*;
pub use self::worker::Worker;

/// A gate that no test opens.
pub const NEVER: &str = "never";

pub fn script(steps: impl Into<Vec<Step>>) -> JobRequest {
    Script(steps.into()).into()
}

pub fn gate(name: &str) -> Step {
    Step::Await(name.into())
}

pub fn on(worker: &str, steps: impl Into<Vec<Step>>) -> Step {
    Step::On(worker.into(), steps.into())
}

pub struct Rig {
    // First, so that they are killed before their servers go.
    workers: RefCell<Vec<Worker>>,
    /// Workers reach Postgres through this. The test's own connections do not.
    pub postgres: PgProxy,
    sqs: Option<(SqsProxy, Queue)>,
    pub client: Client,
    pub ledger: PgLedger,
    pub pool: PgPool,
    pub database: Database,
    own_server: Option<Server>,
    gates: TempDir,
    http: OnceCell<reqwest::Client>,
    expects_refusals: Cell<bool>,
}

impl test_harness::Rig for Rig {
    type Variant = Setup;

    async fn new(setup: Setup) -> Result<Self> {
        // Setting up is the costly part, and all at once it would starve the tests under way.
        static TURNS: Semaphore = Semaphore::const_new(2);
        let _turn = TURNS.acquire().await?;
        let (via, own_server) = match setup {
            Setup::Shared(via) => (via, None),
            Setup::Own(via) => (via, Some(Server::start(None).await?)),
            Setup::OwnClock(via) => {
                let clock = ServerClock::new().await?;
                (via, Some(Server::start(Some(clock)).await?))
            }
        };
        let database = match &own_server {
            Some(own) => own.database().await?,
            None => Server::shared().await?.database().await?,
        };
        let pool = PgPoolOptions::new()
            .max_connections(2)
            .test_before_acquire(own_server.is_some());
        let pool = pool.connect(database.url()).await?;
        sqlx::raw_sql(TABLES).execute(&pool).await?;
        let ledger = PgLedger::builder().with_pool(pool.clone()).await?;
        let mut sqs = None;
        if via == Via::Sqs {
            let queue = worker_localstack::queue().await?;
            let proxy = SqsProxy::start(queue.endpoint()).await?;
            proxy.record();
            sqs = Some((proxy, queue));
        }
        Ok(Self {
            workers: RefCell::default(),
            postgres: PgProxy::start(database.url()).await?,
            sqs,
            client: Client::new(ledger.clone()),
            ledger,
            pool,
            database,
            own_server,
            gates: TempDir::new()?,
            http: OnceCell::new(),
            expects_refusals: Cell::new(false),
        })
    }

    async fn finish(&self) -> Result<()> {
        let kept = self.sqs.iter().all(|(proxy, _)| proxy.limits_passed() == 0);
        ensure!(
            kept || self.expects_refusals.get(),
            "a call passed one of AWS's limits"
        );
        Ok(())
    }

    async fn report(&self) -> String {
        let mut report = String::from("--- the last events\n");
        let events = self.journal().await.unwrap_or_default();
        for event in &events[events.len().saturating_sub(40)..] {
            let _ = writeln!(report, "{event:?}");
        }
        for worker in self.workers.borrow().iter() {
            let output = worker.output();
            let lines: Vec<_> = output.lines().collect();
            let last = lines[lines.len().saturating_sub(25)..].join("\n");
            let _ = writeln!(report, "--- worker {}\n{last}", worker.name());
        }
        report
    }
}

impl Rig {
    pub fn via(&self) -> Via {
        if self.sqs.is_some() {
            Via::Sqs
        } else {
            Via::Postgres
        }
    }

    pub fn server(&self) -> &Postgres {
        &self
            .own_server
            .as_ref()
            .expect("it has its own server")
            .postgres
    }

    pub fn clock(&self) -> &ServerClock {
        let clock = self.own_server.as_ref().and_then(|own| own.clock.as_ref());
        clock.expect("it has its own clock")
    }

    /// Workers reach SQS through this.
    pub fn sqs(&self) -> &SqsProxy {
        &self.sqs.as_ref().expect("this test runs over SQS").0
    }

    pub fn queue(&self) -> &Queue {
        &self.sqs.as_ref().expect("this test runs over SQS").1
    }

    pub async fn enqueue(&self, steps: impl Into<Vec<Step>>) -> Result<JobId> {
        Ok(self.client.enqueue(script(steps)).await?.id)
    }

    pub async fn enqueue_many(
        &self,
        count: usize,
        steps: impl Into<Vec<Step>>,
    ) -> Result<Vec<JobId>> {
        let answers = self
            .client
            .enqueue_many(vec![Script(steps.into()); count])
            .await?;
        answers.into_iter().map(|answer| Ok(answer?.id)).collect()
    }

    /// A path in this test's own folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.gates.path().join(name)
    }

    pub fn open(&self, gate: &str) -> Result<()> {
        Ok(std::fs::write(self.file(gate), "")?)
    }

    /// Excuses a test that has SQS refuse calls on purpose.
    pub fn expect_refusals(&self) {
        self.expects_refusals.set(true);
    }
}
