use std::fmt::Display;
use std::io;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a server, a database or a queue could not be provided. No message holds a password.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something that this crate does not install is missing.
    #[error("{what} was not found: {advice}")]
    #[non_exhaustive]
    Missing {
        /// What was looked for.
        what: &'static str,
        /// How to get it.
        advice: &'static str,
    },

    /// An environment variable or a builder's setting cannot be used.
    #[error("{name} cannot be used: {advice}")]
    #[non_exhaustive]
    Setting {
        /// The variable or setting.
        name: String,
        /// What it should be.
        advice: &'static str,
    },

    /// An installer or a server failed.
    #[error("{program} {outcome}: {advice}. Its output ended with:\n{output}")]
    #[non_exhaustive]
    Command {
        /// The program that was run.
        program: String,
        /// How it ended.
        outcome: String,
        /// What to try.
        advice: &'static str,
        /// The last lines that it printed.
        output: String,
    },

    /// A server refused a request, or could not be reached.
    #[error("could not {action} at {server}: {reason}")]
    #[non_exhaustive]
    Request {
        /// What was asked.
        action: &'static str,
        /// The server's host and port.
        server: String,
        /// The server's answer, or why there was none.
        reason: String,
    },

    /// The operating system refused something.
    #[error("could not {action}: {reason}")]
    #[non_exhaustive]
    Io {
        /// What was being done.
        action: String,
        /// The system's error.
        reason: io::Error,
    },
}

// Tests show an error through `unwrap` or `?`, and both print `Debug`.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Display::fmt(self, f)
    }
}

pub(crate) trait Context<T> {
    /// Names the action that failed, in words that follow "could not".
    fn context(self, action: impl Display) -> Result<T>;
}

impl<T> Context<T> for io::Result<T> {
    fn context(self, action: impl Display) -> Result<T> {
        self.map_err(|reason| Error::Io {
            action: action.to_string(),
            reason,
        })
    }
}
