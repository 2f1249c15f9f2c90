//! A connection to `supervisor.py`, which runs every command for us so that none outlives us.
//!
//! Everything here blocks.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde::{Deserialize, Serialize};

use crate::command::Command;
use crate::error::{Context, Error, Result};
use crate::host;

pub(crate) const SCRIPT: &str = include_str!("supervisor.py");

const POLL: Duration = Duration::from_millis(20);
/// Generous, because a first start on a busy CI machine is many times slower than usual.
const START_TIMEOUT: Duration = Duration::from_secs(300);
const RUN_TIMEOUT: Duration = Duration::from_secs(30 * 60);
const LOG_LINES: usize = 30;

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request<'a> {
    Status,
    Run(&'a Command),
    Stop {
        name: &'a str,
    },
    Share {
        path: &'a Path,
        address: &'a str,
        linger: f64,
    },
    Leave,
}

#[derive(Deserialize)]
pub(crate) struct Status {
    /// The scratch folder, which goes with the supervisor.
    pub folder: PathBuf,
    /// The user and group that unprivileged commands run as, if we are root.
    pub nobody: Option<(u32, u32)>,
    /// The server's URL, once it is shared.
    pub address: Option<String>,
    pid: Option<u32>,
    exit: Option<i32>,
}

pub(crate) struct Supervisor(BufReader<UnixStream>);

impl Supervisor {
    /// Starts a supervisor that this process alone uses.
    pub fn spawn() -> Result<Self> {
        let (ours, theirs) = UnixStream::pair().context("open a socket pair")?;
        // The script travels in a variable: it needs no file, and `ps` stays readable.
        let mut child = process::Command::new(host::python()?)
            .args(["-I", "-c", "import os; exec(os.environ.pop('SUPERVISOR'))"])
            .arg(host::run_dir()?)
            .env("SUPERVISOR", SCRIPT)
            .current_dir("/")
            .stdin(OwnedFd::from(theirs))
            // Test runners wait for every holder of their pipes to exit.
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("start Python")?;
        thread::Builder::new()
            .spawn(move || child.wait())
            .context("start a thread")?;
        Ok(Self(BufReader::new(ours)))
    }

    /// Joins the supervisor that listens at `socket`, if one does.
    pub fn join(socket: &Path) -> Option<Self> {
        Some(Self(BufReader::new(UnixStream::connect(socket).ok()?)))
    }

    pub fn status(&mut self) -> Result<Status> {
        self.ask(&Request::Status)
    }

    /// Runs a command to its successful end, and returns the end of its output.
    pub fn run(&mut self, command: &Command) -> Result<String> {
        let status = self.watch(command, RUN_TIMEOUT, |_| false)?;
        match status.exit {
            Some(0) => Ok(status.output()),
            _ => Err(status.failure(command, RUN_TIMEOUT)),
        }
    }

    /// Starts a server, waits until `ready` says so of its process id, and returns that id.
    pub fn start(&mut self, command: &Command, ready: impl Fn(u32) -> bool) -> Result<u32> {
        let status = self.watch(command, START_TIMEOUT, &ready)?;
        match status.pid {
            Some(pid) if status.exit.is_none() && ready(pid) => Ok(pid),
            _ => Err(status.failure(command, START_TIMEOUT)),
        }
    }

    /// Sends the server the named signal, and waits for it to end.
    pub fn stop(&mut self, name: &str) -> Result<()> {
        self.ask(&Request::Stop { name }).map(drop)
    }

    /// Lets other processes join at `path`, and keeps the server for `linger` after the last.
    pub fn share(&mut self, path: &Path, address: &str, linger: Duration) -> Result<()> {
        let linger = linger.as_secs_f64();
        self.ask(&Request::Share {
            path,
            address,
            linger,
        })
        .map(drop)
    }

    /// If nobody else uses the server, waits until it and its files are gone.
    pub fn leave(&mut self) {
        // The one failure is a supervisor that has gone already.
        let _ = self.ask(&Request::Leave);
    }

    fn watch(
        &mut self,
        command: &Command,
        timeout: Duration,
        ready: impl Fn(u32) -> bool,
    ) -> Result<Status> {
        let deadline = Instant::now() + timeout;
        let mut status = self.ask(&Request::Run(command))?;
        while status.exit.is_none() && !status.pid.is_some_and(&ready) && Instant::now() < deadline
        {
            thread::sleep(POLL);
            status = self.status()?;
        }
        Ok(status)
    }

    fn ask(&mut self, request: &Request<'_>) -> Result<Status> {
        let mut exchange = || -> io::Result<std::result::Result<Status, String>> {
            let mut line = serde_json::to_string(request)? + "\n";
            self.0.get_mut().write_all(line.as_bytes())?;
            line.clear();
            if self.0.read_line(&mut line)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            Ok(serde_json::from_str(&line)?)
        };
        exchange()
            .context("reach the process that supervises the server")?
            .map_err(io::Error::other)
            .context("run the server")
    }
}

impl Status {
    /// Where the current command's output goes.
    pub fn log(&self) -> PathBuf {
        self.folder.join("log")
    }

    fn output(&self) -> String {
        let log = fs::read(self.log()).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<_> = log.lines().collect();
        lines[lines.len().saturating_sub(LOG_LINES)..].join("\n")
    }

    fn failure(&self, command: &Command, timeout: Duration) -> Error {
        Error::Command {
            program: command.program().to_owned(),
            outcome: match self.exit {
                Some(code) => format!("exited with status {code}"),
                None => format!("was still not done after {} s", timeout.as_secs()),
            },
            advice: command.advice,
            output: self.output(),
        }
    }
}
