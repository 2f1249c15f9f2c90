//! One server for all of a user's processes.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use url::Url;

use crate::error::{Error, Result};
use crate::host::{self, say};
use crate::supervisor::{SCRIPT, Supervisor};

/// Long enough for the next test binary to start and reuse the server.
const LINGER: Duration = Duration::from_secs(10);
const LINGER_VARIABLE: &str = "WORKER_TEST_LINGER_SECONDS";

pub(crate) struct Shared {
    name: &'static str,
    /// The variables that change what `start` starts. Processes share only if they agree on them.
    variables: &'static [&'static str],
    /// Starts the server and returns its URL.
    start: fn(&mut Supervisor) -> Result<Url>,
    /// This process's hold on the server. It is tied to no runtime, since each test has its own.
    hold: Mutex<Option<Supervisor>>,
}

impl Shared {
    pub const fn new(
        name: &'static str,
        variables: &'static [&'static str],
        start: fn(&mut Supervisor) -> Result<Url>,
    ) -> Self {
        Self {
            name,
            variables,
            start,
            hold: Mutex::new(None),
        }
    }

    /// The server's URL, after joining or starting the server if need be. Blocks.
    pub fn url(&self) -> Result<Url> {
        let mut hold = self.hold.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(url) = hold.as_mut().and_then(address) {
            return Ok(url);
        }
        let (supervisor, url) = self.join_or_start()?;
        *hold = Some(supervisor);
        Ok(url)
    }

    /// Gives up this process's hold, and stops the server if that was the last. Blocks.
    pub fn leave(&self) {
        let mut hold = self.hold.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(mut supervisor) = hold.take() {
            supervisor.leave();
        }
    }

    fn join_or_start(&self) -> Result<(Supervisor, Url)> {
        let (name, linger) = (self.name, linger()?);
        // Another release of this crate may set its servers up differently.
        let release = (env!("CARGO_PKG_VERSION"), SCRIPT);
        let choices: Vec<_> = self.variables.iter().copied().map(host::variable).collect();
        let flavour = host::fingerprint((release, choices));
        let socket = host::run_dir()?.join(format!("{name}-{flavour}"));
        let join = || {
            let mut supervisor = Supervisor::join(&socket)?;
            address(&mut supervisor).map(|url| (supervisor, url))
        };
        if let Some(joined) = join() {
            return Ok(joined);
        }
        let _lock = host::lock(
            &socket.with_extension("lock"),
            format_args!("waiting for {name}, which another process is starting"),
        )?;
        if let Some(joined) = join() {
            return Ok(joined);
        }
        say(format_args!("starting {name}"));
        let mut supervisor = Supervisor::spawn()?;
        let url = (self.start)(&mut supervisor)?;
        supervisor.share(&socket, url.as_str(), linger)?;
        Ok((supervisor, url))
    }
}

/// How long a server that this process starts outlives its last user.
fn linger() -> Result<Duration> {
    let Some(value) = host::variable(LINGER_VARIABLE) else {
        return Ok(LINGER);
    };
    let seconds = value.to_str().and_then(|value| value.parse().ok());
    seconds
        .map(Duration::from_secs)
        .ok_or_else(|| Error::Setting {
            name: LINGER_VARIABLE.to_owned(),
            advice: "use a whole number of seconds",
        })
}

/// The server's URL, unless the server has gone.
fn address(supervisor: &mut Supervisor) -> Option<Url> {
    supervisor.status().ok()?.address?.parse().ok()
}
