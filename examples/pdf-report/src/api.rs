//! `pdf-report api`

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use clap::Args;
use tokio::net::TcpListener;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use worker_core::{DEFAULT_QUEUE, Relay};
use worker_ops::Ops;

use crate::settings::{Service, TokenSecret, name_setting};
use crate::{database, page, signals};

#[derive(Args)]
pub struct Settings {
    #[command(flatten)]
    service: Service,

    #[command(flatten)]
    secret: TokenSecret,

    /// Where to serve the API and its page
    #[arg(long, env, default_value = "127.0.0.1:8080")]
    listen_addr: SocketAddr,

    /// Where to serve probes, metrics and the backlog
    #[arg(long, env, default_value = "127.0.0.1:9090")]
    ops_addr: SocketAddr,

    /// How long after SIGTERM new requests are still taken, while load balancers turn away
    #[arg(long, env, default_value = "2s", value_parser = worker_core::parse_duration)]
    shutdown_linger: Duration,

    /// Where to serve KEDA's external-push scaler
    #[cfg(feature = "grpc")]
    #[arg(long, env)]
    grpc_addr: Option<SocketAddr>,
}

pub async fn run(
    Settings {
        service,
        secret,
        listen_addr,
        ops_addr,
        shutdown_linger,
        #[cfg(feature = "grpc")]
        grpc_addr,
    }: Settings,
) -> Result<()> {
    let sessions = secret.sessions()?;
    let ledger = database::connect(&service.database.database_url).await?;
    // The API is always on, so its relay sends jobs, and reports the backlog, while no worker runs.
    let relay = Relay::new(ledger.clone()).queue(DEFAULT_QUEUE, service.source().await?);
    let routes = pdf_report_api::router(ledger.clone(), sessions).merge(page::router());

    let listener = TcpListener::bind(listen_addr).await;
    let listener =
        listener.with_context(|| format!("LISTEN_ADDR: cannot listen on {listen_addr}"))?;
    let monitor = relay.monitor();
    let ops = service.serve_ops(Ops::new(monitor.clone()), ops_addr)?;
    #[cfg(feature = "grpc")]
    let _scaler = grpc_addr
        .map(|addr| service.serve_scaler(Ops::new(monitor.clone()), addr))
        .transpose()?;
    let stop = signals::stop_requested()?;

    // `/ready` follows the relay, so it fails from the signal on.
    let relay = async {
        relay
            .run_until(stop.cancelled())
            .await
            .map_err(name_setting)
    };
    let server = async {
        // If it did not start, the relay's own error says why.
        if monitor.started().await.is_ok() {
            database::check_tables(&ledger).await?;
            println!(
                "api: http://{}\nops: http://{}",
                listener.local_addr()?,
                ops.local_addr()
            );
            serve(
                listener,
                routes,
                stop.clone(),
                shutdown_linger,
                service.shutdown_grace,
            )
            .await?;
        }
        Ok(())
    };
    tokio::try_join!(relay, server).map(drop)
}

async fn serve(
    listener: TcpListener,
    routes: Router,
    stop: CancellationToken,
    linger: Duration,
    grace: Duration,
) -> Result<()> {
    let after = |delay| {
        let stop = stop.clone();
        async move {
            stop.cancelled().await;
            sleep(delay).await;
        }
    };
    tokio::select! {
        served = axum::serve(listener, routes).with_graceful_shutdown(after(linger)) => served?,
        () = after(linger.saturating_add(grace)) => tracing::warn!("SHUTDOWN_GRACE is over; dropping open requests"),
    }
    Ok(())
}
