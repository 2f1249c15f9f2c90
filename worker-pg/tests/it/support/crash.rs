//! Cuts a worker off from the database, which to everyone else is the same as a crash.
//!
//! Its connections go through a proxy. Ending its sessions in the server would miss one that is
//! still being opened, and with that the worker would hand its jobs back.

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use test_harness::PgProxy;

use super::*;

/// Shorter than other workers' [`LEASE`], so that a move of the clock can lapse it alone.
const DOOMED_LEASE: Duration = secs(600);

pub struct Doomed {
    started: Started,
    proxy: PgProxy,
}

impl Rig {
    /// Starts a worker to be passed to [`Self::crash`].
    pub async fn doomed(&self, build: impl FnOnce(Worker) -> Worker) -> Result<Doomed> {
        self.doomed_on(self.source(), build).await
    }

    /// The cut leaves a worker its broker, from which it can still take a message and hand it back.
    pub async fn doomed_on(
        &self,
        source: Source,
        build: impl FnOnce(Worker) -> Worker,
    ) -> Result<Doomed> {
        let proxy = PgProxy::start(self.database.url()).await?;
        let options: PgConnectOptions = proxy.url().parse()?;
        let pool = PgPoolOptions::new().max_connections(4);
        let pool = pool.connect_with(options.application_name("doomed"));
        let worker = self.new_worker(PgLedger::builder().with_pool(pool.await?).await?, source);
        let started = self.start(build(worker.lease(DOOMED_LEASE))).await?;
        Ok(Doomed { started, proxy })
    }

    /// Ends the worker and its handlers, and moves the clock just past its lease.
    pub async fn crash(&self, doomed: Doomed) -> Result {
        let started = doomed.started.clone();
        self.cut_off(doomed).await?;
        started.begin_shutdown();
        self.advance(DOOMED_LEASE + secs(1)).await
    }

    /// Returns once the server has ended the worker's last call outside `ctx.tx()`. Its handlers
    /// are left to the engine, and its leases to time.
    pub async fn cut_off(&self, Doomed { started, proxy }: Doomed) -> Result {
        let sessions = "select count(*) from pg_stat_activity
                        where datname = current_database() and application_name = 'doomed'";
        let sessions = async || Ok(sqlx::query_scalar(sessions).fetch_one(&self.pool).await?);
        let open: i64 = sessions().await?;
        anyhow::ensure!(open > 0, "the worker had no session to end");
        started.detach();
        proxy.refuse();
        // It keeps its port, so that no other server is given it.
        self.proxies.borrow_mut().push(proxy);
        eventually(sessions, |left| *left == 0).await?;
        Ok(())
    }
}
