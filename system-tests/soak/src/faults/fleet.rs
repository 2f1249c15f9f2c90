//! Keeps the worker processes running, as an orchestrator would, and signals them.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use system_tests::{Process, Signal};
use tokio::time::{Instant, sleep};

use super::{Fault, Faults, Sort};
use crate::evidence::{Exit, Life, Span, now};
use crate::stack::{Sqs, Stack};
use crate::{journal, worker};

const TICK: Duration = Duration::from_millis(25);
/// How long after its start a worker is left alone, and is not replaced if it fails to start.
const START_UP: Duration = Duration::from_secs(1);
/// How long past a lease a worker may take to exit. It may have to wait for Postgres.
const EXIT_WAIT: Duration = Duration::from_secs(30);

pub struct Fleet<'a> {
    stack: &'a Stack,
    folder: &'a Path,
    lease: Duration,
    size: usize,
    members: Vec<Member>,
    lives: Vec<Life>,
}

struct Member {
    /// Its place in `lives`.
    number: usize,
    process: Process,
    started: Instant,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Up,
    Frozen { until: Instant },
    Terminating { until: Instant },
    Gone,
}

impl<'a> Fleet<'a> {
    pub fn new(stack: &'a Stack, folder: &'a Path, lease: Duration, size: usize) -> Self {
        Self {
            stack,
            folder,
            lease,
            size,
            members: Vec::new(),
            lives: Vec::new(),
        }
    }

    /// Injects the workers' faults, and returns when the last is over.
    pub async fn disturb(&mut self, faults: &Faults) -> Result<()> {
        for fault in faults.of(&[Sort::Kill, Sort::Terminate, Sort::Freeze]) {
            self.tend().await?;
            while Instant::now() < fault.due || !self.strike(fault)? {
                self.tend().await?;
            }
            faults.count(fault);
        }
        while self.members.iter().any(|member| member.state != State::Up) {
            self.tend().await?;
        }
        Ok(())
    }

    /// Replaces any worker that exits, for as long as this is polled.
    pub async fn keep_up(&mut self) -> Result<()> {
        loop {
            self.tend().await?;
        }
    }

    /// Stops every worker, and returns what befell each that ever ran.
    pub async fn stop(mut self) -> Result<Vec<Life>> {
        self.size = 0;
        while !self.members.is_empty() {
            for member in &mut self.members {
                if member.state == State::Up && member.process.status()?.is_none() {
                    member.terminate(&mut self.lives[member.number], self.lease)?;
                }
            }
            self.tend().await?;
        }
        Ok(self.lives)
    }

    /// Returns false if no worker can be spared yet: one is always left to take over.
    fn strike(&mut self, fault: Fault) -> Result<bool> {
        let is_up =
            |member: &&mut Member| member.state == State::Up && member.started.elapsed() > START_UP;
        let mut up: Vec<_> = self.members.iter_mut().filter(is_up).collect();
        if up.len() < 2 {
            return Ok(false);
        }
        let member = up.swap_remove(fault.lot % up.len());
        if member.process.status()?.is_some() {
            return Ok(false);
        }
        let life = &mut self.lives[member.number];
        match fault.sort {
            Sort::Kill => member.kill(life, Exit::Killed)?,
            Sort::Terminate => member.terminate(life, self.lease)?,
            _ => {
                life.freezes.push(Span {
                    from: now(),
                    to: f64::INFINITY,
                });
                member.process.signal(Signal::STOP)?;
                member.state = State::Frozen {
                    until: Instant::now() + fault.lasts,
                };
            }
        }
        Ok(true)
    }

    async fn tend(&mut self) -> Result<()> {
        sleep(TICK).await;
        for member in &mut self.members {
            member.tend(&mut self.lives[member.number])?;
        }
        let is_over = |member: &mut Member| {
            member.state == State::Gone && member.started.elapsed() > START_UP
        };
        for member in self.members.extract_if(.., is_over) {
            let log = journal::path(self.folder, member.number).with_extension("log");
            std::fs::write(log, member.process.output()?)?;
        }
        while self.members.len() < self.size {
            self.spawn()?;
        }
        Ok(())
    }

    fn spawn(&mut self) -> Result<()> {
        let number = self.lives.len();
        let settings = worker::Settings {
            journal: journal::path(self.folder, number),
            lease: self.lease,
            sqs: self.stack.sqs.as_ref().map(Sqs::for_workers),
        };
        File::create(&settings.journal)?;
        let process = Process::spawn(
            Command::new(std::env::current_exe()?)
                .args(["worker", &serde_json::to_string(&settings)?])
                .env_clear()
                .env("DATABASE_URL", self.stack.database.url())
                .env("AWS_EC2_METADATA_DISABLED", "true"),
        )?;
        self.members.push(Member {
            number,
            process,
            started: Instant::now(),
            state: State::Up,
        });
        self.lives.push(Life::default());
        Ok(())
    }
}

impl Member {
    fn tend(&mut self, life: &mut Life) -> Result<()> {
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

    fn terminate(&mut self, life: &mut Life, lease: Duration) -> Result<()> {
        life.ending_from = now();
        self.state = State::Terminating {
            until: Instant::now() + lease + EXIT_WAIT,
        };
        self.process.signal(Signal::TERM)
    }

    fn kill(&mut self, life: &mut Life, exit: Exit) -> Result<()> {
        self.end(life, exit);
        self.process.signal(Signal::KILL)
    }

    fn end(&mut self, life: &mut Life, exit: Exit) {
        (life.ending_from, life.ended, life.exit) = (now(), now(), exit);
        self.state = State::Gone;
    }
}
