//! Starts and stops workers.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Context as _;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::*;

/// The longest there is. No machine is slow enough to lose it, and only [`Rig::pass`] renews it.
pub const LEASE: Duration = HOUR;

/// For the few tests of the heartbeat's own timer. It bears a stall of half this.
pub const REAL_LEASE: Duration = secs(12);

type Run = JoinHandle<Result<(), Error>>;

/// A worker or relay that is running. Unless it is stopped sooner, it must stop cleanly at the end.
#[derive(Clone)]
pub struct Started {
    pub monitor: Monitor,
    shutdown: CancellationToken,
    run: Rc<RefCell<Option<Run>>>,
}

impl Started {
    pub fn begin_shutdown(&self) {
        self.shutdown.cancel();
    }

    pub async fn stop(&self) -> Result {
        self.begin_shutdown();
        if let Some(run) = self.run.take() {
            soon(run).await.context("the engine did not stop")???;
        }
        Ok(())
    }

    pub(super) async fn pass(&self) -> Result {
        if self.run.borrow().is_none() {
            return Ok(());
        }
        let passed = self.monitor.one_more_pass().await;
        // One that was told to stop may do so at any moment.
        if !self.shutdown.is_cancelled() {
            passed?;
        }
        Ok(())
    }

    /// Drops the future that runs it.
    pub fn abort(&self) {
        self.run.take().inspect(JoinHandle::abort);
    }

    /// Leaves it running, and no longer expects it to stop cleanly.
    pub(super) fn detach(&self) {
        drop(self.run.take());
    }

    /// Waits until the backlog of `default` passes `test`.
    pub async fn backlog_where(&self, test: impl Fn(&Backlog) -> bool) -> Result<Backlog> {
        // A count that is slow is an error by design, and the next one is served from it.
        let measure = async || Ok(self.monitor.backlog("default").await);
        Ok(eventually(measure, |backlog| backlog.as_ref().is_ok_and(&test)).await??)
    }
}

impl Rig {
    pub fn new_worker(&self, ledger: PgLedger, source: impl Into<Source>) -> Worker {
        // If LocalStack is too slow to answer a poll, its messages stay hidden for a lease of real time.
        let lease = if self.sqs.is_some() { secs(30) } else { LEASE };
        let worker = Worker::new(ledger).queue("default", source);
        worker.lease(lease).shutdown_grace(Duration::ZERO)
    }

    /// A handle that shares no memory with the client's, as another process's would not.
    pub async fn another_ledger(&self) -> Result<PgLedger> {
        Ok(PgLedger::builder().with_pool(self.pool.clone()).await?)
    }

    /// A worker on `default`, still to be given handlers.
    pub async fn worker(&self) -> Result<Worker> {
        self.worker_on(self.source()).await
    }

    pub async fn worker_on(&self, source: impl Into<Source>) -> Result<Worker> {
        Ok(self.new_worker(self.another_ledger().await?, source))
    }

    pub async fn start(&self, worker: Worker) -> Result<Started> {
        self.launch(worker.monitor(), |stop| {
            tokio::spawn(worker.run_until(stop.cancelled_owned()))
        })
        .await
    }

    /// Starts `count` workers that run [`Task`]s, and returns the last.
    pub async fn workers<F>(
        &self,
        count: usize,
        handler: impl Fn(Task, Context) -> F + Copy + Send + Sync + 'static,
    ) -> Result<Started>
    where
        F: Future<Output = Result<i32, JobError>> + Send,
    {
        self.fleet(count, |worker| worker.handle(handler)).await
    }

    /// Starts `count` workers, each set up by `build`, and returns the last.
    pub async fn fleet(&self, count: usize, build: impl Fn(Worker) -> Worker) -> Result<Started> {
        let start = async |_| self.start(build(self.worker().await?)).await;
        let started = futures_util::future::try_join_all((0..count).map(start)).await?;
        started
            .into_iter()
            .next_back()
            .context("a fleet needs a worker")
    }

    pub async fn relay(&self) -> Result<Started> {
        let relay = Relay::new(self.another_ledger().await?).queue("default", self.source());
        self.launch(relay.monitor(), |stop| {
            tokio::spawn(relay.run_until(stop.cancelled_owned()))
        })
        .await
    }

    async fn launch(
        &self,
        monitor: Monitor,
        spawn: impl FnOnce(CancellationToken) -> Run,
    ) -> Result<Started> {
        let shutdown = CancellationToken::new();
        let run = Rc::new(Some(spawn(shutdown.clone())).into());
        let started = Started {
            monitor,
            shutdown,
            run,
        };
        if let Err(error) = soon(started.monitor.started()).await? {
            started.stop().await?;
            return Err(error.into());
        }
        self.started.borrow_mut().push(started.clone());
        Ok(started)
    }

    pub async fn stop_workers(&self) -> Result {
        let started = self.started.take();
        futures_util::future::try_join_all(started.iter().map(Started::stop)).await?;
        Ok(())
    }
}
