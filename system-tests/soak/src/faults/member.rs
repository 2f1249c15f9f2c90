//! One worker process of the fleet.

use std::time::Duration;

use anyhow::Result;
use system_tests::{Process, Signal};
use tokio::time::Instant;

use crate::evidence::{Exit, Life, now};

/// How long past a lease a worker may take to exit. It may have to wait for Postgres.
const EXIT_WAIT: Duration = Duration::from_secs(30);

pub struct Member {
    /// Its place among all that ever ran.
    pub number: usize,
    pub process: Process,
    pub password: u32,
    pub started: Instant,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Up,
    Frozen { until: Instant },
    Terminating { until: Instant },
    Gone,
}

impl Member {
    pub fn tend(&mut self, life: &mut Life) -> Result<()> {
        match (self.state, self.process.status()?) {
            (State::Gone, _) => {}
            (State::Terminating { .. }, Some(status)) => {
                (self.state, life.ended) = (State::Gone, now());
                if !status.success() {
                    life.exit = Exit::Failed;
                }
            }
            (_, Some(_)) => self.end(life, Exit::Unasked),
            (State::Terminating { until }, None) if until <= Instant::now() => {
                self.kill(life, Exit::Stuck)?
            }
            (State::Frozen { until }, None) if until <= Instant::now() => {
                self.process.signal(Signal::CONT)?;
                self.state = State::Up;
                if let Some(freeze) = life.freezes.last_mut() {
                    freeze.to = now();
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn terminate(&mut self, life: &mut Life, lease: Duration) -> Result<()> {
        life.ending_from = now();
        self.state = State::Terminating {
            until: Instant::now() + lease + EXIT_WAIT,
        };
        self.process.signal(Signal::TERM)
    }

    pub fn kill(&mut self, life: &mut Life, exit: Exit) -> Result<()> {
        self.end(life, exit);
        self.process.signal(Signal::KILL)
    }

    fn end(&mut self, life: &mut Life, exit: Exit) {
        (life.ending_from, life.ended, life.exit) = (now(), now(), exit);
        self.state = State::Gone;
    }
}
