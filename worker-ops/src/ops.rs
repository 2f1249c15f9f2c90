use std::io;
use std::net::ToSocketAddrs;
use std::num::NonZeroU32;
use std::time::Duration;

use axum::Router;
use metrics_exporter_prometheus::PrometheusHandle;
use worker_core::Monitor;
use worker_core::scaling::DEFAULT_DRAIN;

use crate::recorder::Recorder;
use crate::routes::Served;
use crate::signal::Signal;
use crate::token::Guard;
use crate::{OpsServer, routes};

/// The settings of the operational endpoints.
///
/// Call [`router`](Self::router) or [`serve`](Self::serve) before the worker runs. They install the
/// process's metrics recorder, and a worker that starts without one records nothing.
#[derive(Clone, Debug)]
#[must_use = "nothing is served until `router` or `serve` is called"]
pub struct Ops {
    signal: Signal,
    guard: Guard,
    queue_gauges: bool,
    prometheus: Option<PrometheusHandle>,
}

impl Ops {
    /// Reports on the worker or relay that gave `monitor`.
    pub fn new(monitor: Monitor) -> Self {
        Self {
            signal: Signal {
                monitor,
                slots: NonZeroU32::MIN,
                drain: DEFAULT_DRAIN,
                start_up: Duration::ZERO,
            },
            guard: Guard::Open,
            queue_gauges: true,
            prometheus: None,
        }
    }

    /// Requires this bearer token for `/backlog`, `/metrics` and the gRPC scaler. The probes stay open.
    ///
    /// It reads only counts and changes nothing, so it is the one for KEDA and Prometheus. Give a
    /// dashboard another.
    ///
    /// It must be one or more visible ASCII characters. Given any other, [`serve`](Self::serve)
    /// fails, and [`router`](Self::router) logs an error and lets nobody in.
    pub fn token(mut self, token: impl AsRef<str>) -> Self {
        self.guard = Guard::new(token.as_ref());
        self
    }

    /// Admits this token as well as those given so far, as while one replaces another.
    pub fn extra_token(mut self, token: impl AsRef<str>) -> Self {
        self.guard = self.guard.or(token.as_ref());
        self
    }

    /// Each worker's concurrency, for `desired_workers` where a request names none. The default is 1.
    pub fn slots(mut self, slots: NonZeroU32) -> Self {
        self.signal.slots = slots;
        self
    }

    /// The time in which to clear the waiting jobs, for `desired_workers` where a request names none.
    /// The default is 120 s; a shorter one asks for more workers.
    pub fn drain(mut self, drain: Duration) -> Self {
        self.signal.drain = drain;
        self
    }

    /// How long a new worker takes to start, for `desired_workers` where a request names no such time.
    /// Jobs that come due within it count as waiting. The default is zero, and more than
    /// [`LONGEST_START_UP`](worker_core::scaling::LONGEST_START_UP) counts as that.
    pub fn start_up(mut self, start_up: Duration) -> Self {
        self.signal.start_up = start_up;
        self
    }

    /// Whether `/metrics` has each queue's backlog. The default is true.
    ///
    /// Every process reports the same values, so a large fleet can leave them to its relays and
    /// spare Prometheus the copies.
    pub fn queue_gauges(mut self, enabled: bool) -> Self {
        self.queue_gauges = enabled;
        self
    }

    /// Serves the global recorder that the host has installed, and installs none.
    ///
    /// Give it buckets, such as [`SECONDS_BUCKETS`](crate::SECONDS_BUCKETS): without them it
    /// exports durations as summaries, which cannot be added up across workers.
    pub fn prometheus(mut self, handle: PrometheusHandle) -> Self {
        self.prometheus = Some(handle);
        self
    }

    /// The routes, for a service to mount. Keep them off its public address.
    pub fn router(&self) -> Router {
        if let Err(error) = self.guard.check() {
            tracing::error!(%error, "/backlog and /metrics will refuse every request");
        }
        let served = Served {
            signal: self.signal.clone(),
            recorder: Recorder::hosts_or_own(self.prometheus.clone()),
            queue_gauges: self.queue_gauges,
        };
        routes::router(served, self.guard.clone())
    }

    /// Serves the routes on a thread and runtime of their own, so that probes answer while
    /// handlers block theirs. Fails if `addr` cannot be bound, or the token cannot be used.
    pub fn serve(&self, addr: impl ToSocketAddrs) -> io::Result<OpsServer> {
        self.serve_with(addr, Router::new())
    }

    /// As [`serve`](Self::serve), with more routes beside these, such as a dashboard's.
    /// The token does not guard them.
    pub fn serve_with(&self, addr: impl ToSocketAddrs, more: Router) -> io::Result<OpsServer> {
        self.guard.check()?;
        OpsServer::start(addr, Duration::ZERO, |_| self.router().merge(more))
    }

    /// Serves KEDA's `external-push` scaler, in plain-text gRPC, as [`serve`](Self::serve) does the routes.
    ///
    /// A trigger's metadata may have `queue`, `slots`, `drainSeconds`, `startUpSeconds`, and `token` or
    /// `tokenFromEnv`. Dropping the server ends KEDA's streams cleanly, which can take half a second.
    #[cfg(feature = "grpc")]
    pub fn serve_grpc(&self, addr: impl ToSocketAddrs) -> io::Result<OpsServer> {
        self.guard.check()?;
        OpsServer::start(addr, crate::grpc::LINGER, |stopping| {
            crate::grpc::router(self.signal.clone(), self.guard.clone(), stopping)
        })
    }
}
