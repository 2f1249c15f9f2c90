//! How far shutdown has come.

use tokio::sync::watch;

/// The engine goes through these in order, and may skip some.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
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
pub struct Shutdown(watch::Sender<Phase>);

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
}
