//! `pdf-report worker`

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use pdf_report_job::{RenderReport, RenderStudent};
use pdf_report_worker::{Fonts, RenderTime, Renderer, Term, TermTables};
use worker_core::{DEFAULT_QUEUE, Worker};
use worker_ops::Ops;

use crate::database;
use crate::settings::{Service, name_setting};

#[derive(Args)]
pub struct Settings {
    #[command(flatten)]
    service: Service,

    /// How soon a crashed worker's jobs start again; jobs may run far longer
    #[arg(long, env, default_value = "30s", value_parser = worker_core::parse_duration)]
    lease: Duration,

    /// A wait on top of each render, to stand for a heavy one: 3s, or 20s..40s
    #[arg(long, env, default_value = "0s")]
    render_time: RenderTime,

    /// A folder of fonts to use in place of the system's
    #[arg(long, env, value_name = "FOLDER")]
    fonts: Option<PathBuf>,

    /// How long a term report waits for approval, once its archive is made
    #[arg(long, env, default_value = "3d", value_parser = worker_core::parse_duration)]
    approval_timeout: Duration,

    /// Where to serve probes, metrics and the backlog; port 0 takes any that is free
    #[arg(long, env, default_value = "127.0.0.1:0")]
    ops_addr: SocketAddr,

    /// Exit after this long without a job, as a pod of KEDA's ScaledJob must
    #[arg(long, env, value_parser = worker_core::parse_duration)]
    stop_when_idle: Option<Duration>,
}

pub async fn run(
    Settings {
        service,
        lease,
        render_time,
        fonts,
        approval_timeout,
        ops_addr,
        stop_when_idle,
    }: Settings,
) -> Result<()> {
    let ledger = database::connect(&service.database.database_url).await?;
    let fonts = match fonts {
        Some(folder) => Fonts::in_folder(&folder)
            .with_context(|| format!("FONTS: cannot read {}", folder.display()))?,
        None => Fonts::load(),
    };
    let renderer = Renderer::new(fonts, render_time);
    let worker = Worker::new(ledger.clone())
        .queue(DEFAULT_QUEUE, service.source().await?)
        .handle::<RenderReport>(renderer.clone())
        .handle::<RenderStudent>(renderer)
        .handle(Term {
            store: TermTables,
            approval_timeout,
        })
        .concurrency(service.concurrency.get().try_into()?)
        .lease(lease)
        .shutdown_grace(service.shutdown_grace);
    let worker = stop_when_idle
        .into_iter()
        .fold(worker, Worker::stop_when_idle);

    let monitor = worker.monitor();
    let ops = service.serve_ops(Ops::new(monitor.clone()), ops_addr)?;
    let announce = async {
        // If it did not start, the worker's own error says why.
        if monitor.started().await.is_ok() {
            database::check_tables(&ledger).await?;
            println!("ops: http://{}", ops.local_addr());
        }
        Ok(())
    };
    tokio::try_join!(async { worker.run().await.map_err(name_setting) }, announce).map(drop)
}
