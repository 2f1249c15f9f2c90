//! Keeps the worker processes running, as an orchestrator would, and signals them.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use anyhow::Result;
use system_tests::{Process, Signal};
use tokio::time::{Instant, sleep};

use super::member::{Member, State};
use super::silence::Silencer;
use super::{Fault, Faults, Sort};
use crate::evidence::{Exit, Life, Span, now};
use crate::login::url_with;
use crate::stack::{Sqs, Stack};
use crate::task::Name;
use crate::{journal, worker};

const TICK: Duration = Duration::from_millis(25);
/// How long after its start a worker is left alone, and is not replaced if it fails to start.
const START_UP: Duration = Duration::from_secs(1);
/// How many workers reach Postgres by a proxy. All of them would cost the soak too much CPU.
const PROXIED: usize = 2;

pub struct Fleet<'a> {
    stack: &'a Stack,
    folder: &'a Path,
    lease: Duration,
    size: usize,
    members: Vec<Member>,
    lives: Vec<Life>,
    /// By worker. Each outlives its worker, so that Postgres never hears of a silenced connection.
    proxies: HashMap<usize, Silencer>,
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
            proxies: HashMap::new(),
        }
    }

    /// Injects the workers' faults, and returns when the last is over.
    pub async fn disturb(&mut self, faults: &Faults<'_>) -> Result<()> {
        if let Some(fault) = faults.first_kill {
            let number = self.kill_once_running(Name::HANGING).await?;
            faults.note(fault, format!("of worker {number}"));
        }
        for fault in faults.of(&[Sort::Kill, Sort::Terminate, Sort::Freeze, Sort::Silence]) {
            self.tend().await?;
            while faults.pace.share() < fault.due || !self.strike(faults, fault)? {
                self.tend().await?;
            }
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

    /// Kills the worker that starts a task, and returns its number.
    async fn kill_once_running(&mut self, name: Name) -> Result<usize> {
        loop {
            self.tend().await?;
            for member in &mut self.members {
                let (runs, _) = journal::read(self.folder, member.number, now())?;
                if runs.iter().any(|run| run.name == name) {
                    member.kill(&mut self.lives[member.number], Exit::Killed)?;
                    return Ok(member.number);
                }
            }
        }
    }

    /// Returns false if no worker can be spared yet: one is always left to take over.
    fn strike(&mut self, faults: &Faults<'_>, fault: Fault) -> Result<bool> {
        let is_up =
            |member: &&mut Member| member.state == State::Up && member.started.elapsed() > START_UP;
        let mut up: Vec<_> = self.members.iter_mut().filter(is_up).collect();
        if up.len() < 2 {
            return Ok(false);
        }
        if fault.sort == Sort::Silence {
            up.retain(|member| self.proxies.contains_key(&member.number));
        }
        if up.is_empty() {
            return Ok(false);
        }
        let member = up.swap_remove(fault.lot % up.len());
        if member.process.status()?.is_some() {
            return Ok(false);
        }
        let life = &mut self.lives[member.number];
        let mut detail = format!("of worker {}", member.number);
        match fault.sort {
            Sort::Silence => {
                life.silences.push(now());
                if let Some(proxy) = self.proxies.get_mut(&member.number) {
                    // Not the part of the lot that picked the worker.
                    detail += &format!(", at {}", proxy.strike(fault.lot / PROXIED));
                }
            }
            Sort::Kill => member.kill(life, Exit::Killed)?,
            Sort::Terminate => member.terminate(life, self.lease)?,
            _ => {
                life.freezes.push(Span {
                    from: now(),
                    to: f64::INFINITY,
                });
                member.process.signal(Signal::STOP)?;
                detail += &format!(", for {:.1?}", fault.lasts);
                member.state = State::Frozen {
                    until: Instant::now() + fault.lasts,
                };
            }
        }
        faults.note(fault, detail);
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
        for mut member in self.members.extract_if(.., is_over) {
            let log = journal::path(self.folder, member.number).with_extension("log");
            // A signal that ends a process leaves nothing else in its log.
            let status = member.process.status()?.map(|status| status.to_string());
            std::fs::write(log, member.process.output()? + &status.unwrap_or_default())?;
        }
        let login = &self.stack.login;
        let live = self.members.iter().filter(|one| one.state != State::Gone);
        let oldest = live.map(|member| member.password).min();
        (login.in_use).store(oldest.unwrap_or(login.password()), SeqCst);
        while self.members.len() < self.size {
            self.spawn().await?;
        }
        Ok(())
    }

    async fn spawn(&mut self) -> Result<()> {
        let number = self.lives.len();
        let settings = worker::Settings {
            journal: journal::path(self.folder, number),
            lease: self.lease,
            sqs: self.stack.sqs.as_ref().map(Sqs::for_workers),
        };
        File::create(&settings.journal)?;
        let mut url = self.stack.database.url();
        let is_proxied = |member: &&Member| self.proxies.contains_key(&member.number);
        if self.members.iter().filter(is_proxied).count() < PROXIED {
            let proxy = Silencer::start(url).await?;
            url = self.proxies.entry(number).or_insert(proxy).url();
        }
        let password = self.stack.login.password();
        let process = Process::spawn(
            Command::new(std::env::current_exe()?)
                .args(["worker", &serde_json::to_string(&settings)?])
                .env_clear()
                .env("DATABASE_URL", url_with(url, password)?)
                .env("AWS_EC2_METADATA_DISABLED", "true"),
        )?;
        self.members.push(Member {
            number,
            process,
            password,
            started: Instant::now(),
            state: State::Up,
        });
        self.lives.push(Life::default());
        Ok(())
    }
}
