//! A command for the supervisor to run.

use std::collections::BTreeMap;
use std::ffi::OsStr;

use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Command {
    argv: Vec<String>,
    env: Option<BTreeMap<String, String>>,
    unprivileged: bool,
    quit_signal: &'static str,
    /// What the user can do if the command fails.
    #[serde(skip)]
    pub advice: &'static str,
}

impl Command {
    /// A command with an empty environment, so that no ambient setting reaches it.
    pub fn new(program: impl AsRef<OsStr>, advice: &'static str) -> Self {
        Self {
            argv: vec![text(program)],
            env: Some(BTreeMap::new()),
            unprivileged: false,
            quit_signal: "SIGKILL",
            advice,
        }
        .env("PATH", "/usr/bin:/bin")
    }

    /// A command that inherits our environment, which says how to reach package registries.
    pub fn installer(program: impl AsRef<OsStr>, advice: &'static str) -> Self {
        Self {
            env: None,
            ..Self::new(program, advice)
        }
    }

    pub fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.argv.extend(args.into_iter().map(text));
        self
    }

    /// Adds a variable to the environment of a command made by [`Command::new`].
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        let env = self.env.get_or_insert_default();
        env.insert(name.to_owned(), text(value));
        self
    }

    /// Runs it as `nobody` if we are root.
    pub fn unprivileged(mut self) -> Self {
        self.unprivileged = true;
        self
    }

    /// The signal that ends it soonest without leaving anything behind. `SIGKILL` by default.
    pub fn quit_signal(mut self, name: &'static str) -> Self {
        self.quit_signal = name;
        self
    }

    pub fn program(&self) -> &str {
        &self.argv[0]
    }
}

fn text(value: impl AsRef<OsStr>) -> String {
    value.as_ref().to_string_lossy().into_owned()
}
