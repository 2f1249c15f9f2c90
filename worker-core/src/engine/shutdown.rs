//! How far shutdown has come, and the signals that move it on.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::watch;

/// The engine goes through these in order, and may skip some.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    #[default]
    Running,
    /// No job is claimed any more, and those that are running may finish.
    Grace,
    /// Handlers are stopped, and their jobs handed back.
    Stopping,
    /// Outcomes are stored. The last messages are sent and deleted.
    Flushing,
}

/// The engine's phase, which every part can read and wait on.
#[derive(Clone, Default)]
pub(crate) struct Shutdown(watch::Sender<Phase>);

impl Shutdown {
    /// Moves on to `phase`, unless it is past that already.
    pub fn advance(&self, phase: Phase) {
        self.0.send_modify(|now| *now = phase.max(*now));
    }

    pub fn has_reached(&self, phase: Phase) -> bool {
        *self.0.borrow() >= phase
    }

    pub async fn reaches(&self, phase: Phase) {
        let _ = self.0.subscribe().wait_for(|now| *now >= phase).await;
    }

    /// Runs `work`, but drops it and returns `None` once shutdown reaches `phase`.
    pub async fn until<T>(&self, phase: Phase, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            () = self.reaches(phase) => None,
            done = work => Some(done),
        }
    }

    /// The first signal begins the grace, and a second ends it. This never returns.
    pub(super) async fn follow<T>(&self, signals: Option<Signals>) -> T {
        if let Some(mut signals) = signals {
            for phase in [Phase::Grace, Phase::Stopping] {
                signals.next().await;
                self.advance(phase);
            }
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
