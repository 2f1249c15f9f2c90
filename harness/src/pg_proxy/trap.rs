//! Catches one statement, so that a test can act at an exact point.

use std::io;

use anyhow::Context;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

/// Catches one statement or its answer, and holds it until told what to do or dropped.
#[derive(Debug)]
#[must_use = "a trap that is dropped lets everything pass"]
pub struct Trap {
    sprung: CancellationToken,
    verdict: watch::Sender<Verdict>,
}

/// The proxy's half of a [`Trap`].
#[derive(Debug)]
pub(super) struct Snare {
    text: String,
    pub catch: Catch,
    sprung: CancellationToken,
    verdict: watch::Receiver<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Catch {
    Request,
    Answer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Hold,
    Release,
    Cut,
    Silence,
}

impl Trap {
    pub(super) fn new(text: &str, catch: Catch) -> (Self, Snare) {
        let (verdict, awaited) = watch::channel(Verdict::Hold);
        let sprung = CancellationToken::new();
        let snare = Snare {
            text: text.to_owned(),
            catch,
            sprung: sprung.clone(),
            verdict: awaited,
        };
        (Self { sprung, verdict }, snare)
    }

    /// Whether it has caught something.
    pub fn is_sprung(&self) -> bool {
        self.sprung.is_cancelled()
    }

    /// Waits until it has caught something.
    pub async fn springs(&self) -> anyhow::Result<()> {
        let sprung = crate::soon(self.sprung.cancelled()).await;
        sprung.context("the trap caught nothing")
    }

    /// Lets what it holds go on its way.
    pub fn release(&self) {
        self.verdict.send_replace(Verdict::Release);
    }

    /// Discards what it holds, and closes that connection.
    pub fn cut(&self) {
        self.verdict.send_replace(Verdict::Cut);
    }

    /// Discards what it holds, and all later traffic on that connection, and tells neither side.
    pub fn silence(&self) {
        self.verdict.send_replace(Verdict::Silence);
    }
}

impl Snare {
    pub fn matches(&self, statement: &str) -> bool {
        let abandoned = self.verdict.has_changed().is_err();
        !abandoned && statement.contains(&self.text)
    }

    /// Waits for the verdict, and fails if the connection is to be closed.
    pub async fn spring(mut self, silenced: &CancellationToken) -> io::Result<()> {
        self.sprung.cancel();
        let verdict = self.verdict.wait_for(|verdict| *verdict != Verdict::Hold);
        match verdict.await.map(|verdict| *verdict) {
            Ok(Verdict::Cut) => Err(io::ErrorKind::ConnectionAborted.into()),
            Ok(Verdict::Silence) => {
                silenced.cancel();
                std::future::pending().await
            }
            _ => Ok(()),
        }
    }
}
