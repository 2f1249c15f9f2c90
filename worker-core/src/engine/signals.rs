//! What starts a shutdown, and what cuts its grace short.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio_util::sync::CancellationToken;

#[derive(Clone)]
pub(super) struct Triggers {
    pub begin: CancellationToken,
    pub hurry: CancellationToken,
}

impl Triggers {
    /// Pulls one trigger for each signal, and never returns.
    pub async fn follow<T>(&self, signals: Option<Signals>) -> T {
        if let Some(mut signals) = signals {
            signals.next().await;
            self.begin.cancel();
            signals.next().await;
            self.hurry.cancel();
        }
        std::future::pending().await
    }
}

/// SIGTERM and Ctrl-C. The engine's own runtime listens, for the handlers' may be blocked.
#[cfg(unix)]
pub(super) struct Signals(Signal, Signal);

#[cfg(unix)]
impl Signals {
    pub fn listen() -> io::Result<Self> {
        Ok(Self(
            signal(SignalKind::terminate())?,
            signal(SignalKind::interrupt())?,
        ))
    }

    async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}

#[cfg(windows)]
pub(super) struct Signals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    pub fn listen() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
