//! The site as processes on this machine, for the demo and the tests.

mod process;
pub(crate) mod queue;
mod student;
mod term;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::CommandFactory;
use pdf_report_api::Sessions;
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
use tokio::process::Command;
use uuid::Uuid;
use worker_localstack::Database;

pub use process::Process;
use queue::Queue;
pub use student::{Progress, Student};
pub use term::Term;

use crate::{Cli, database};

const SESSION_LIFETIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// A migrated database, perhaps a queue, and the means to start processes that use them.
pub struct Site {
    program: PathBuf,
    logs: PathBuf,
    secret: String,
    settings: Vec<(&'static str, OsString)>,
    pool: PgPool,
    database: Database,
    queue: Option<Queue>,
}

impl Site {
    /// Migrates `database`. Processes will run `program`, and write their logs in the folder `logs`.
    pub async fn new(
        program: &Path,
        logs: &Path,
        database: Database,
        queue: Option<Queue>,
    ) -> Result<Self> {
        database::migrate(database.url()).await?;
        Ok(Self {
            program: program.to_owned(),
            logs: logs.to_owned(),
            secret: Uuid::new_v4().to_string(),
            // For quick stops: no load balancer needs time to turn away, and receives cost nothing.
            settings: vec![("SHUTDOWN_LINGER", "0s".into()), ("LONG_POLL", "1s".into())],
            pool: PgPoolOptions::new()
                .max_connections(1)
                .connect_lazy_with(worker_pg::connect_options(database.url())?),
            database,
            queue,
        })
    }

    /// Gives every process this setting.
    #[must_use]
    pub fn with(mut self, setting: &'static str, value: impl Into<OsString>) -> Self {
        self.settings.push((setting, value.into()));
        self
    }

    /// The URL of the site's database.
    pub fn database_url(&self) -> &str {
        self.database.url()
    }

    /// One connection to the site's database.
    pub fn pool(&self) -> &PgPool {
        &self.pool
    }

    /// The program with this site's settings, on free ports, and none of the settings that it would
    /// inherit, which may be production's.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        for setting in Cli::command()
            .get_subcommands()
            .flat_map(clap::Command::get_arguments)
        {
            setting
                .get_env()
                .map(|variable| command.env_remove(variable));
        }
        command
            .env("DATABASE_URL", self.database.url())
            .env("TOKEN_SECRET", &self.secret);
        command
            .env("LISTEN_ADDR", "127.0.0.1:0")
            .env("OPS_ADDR", "127.0.0.1:0")
            .envs(self.settings.iter().cloned());
        if let Some(queue) = &self.queue {
            command.envs(queue::settings(queue));
        }
        command
    }

    /// Starts `pdf-report ROLE` with more `settings`, and waits until it serves. Its log is `NAME.log`.
    pub async fn start(
        &self,
        role: &str,
        name: &str,
        settings: &[(&str, &str)],
    ) -> Result<Process> {
        let mut command = self.command();
        command
            .args(["--exit-with-stdin", role])
            .envs(settings.iter().copied());
        Process::start(command, self.logs.join(format!("{name}.log"))).await
    }

    /// Signs `name` in to the API at `url`.
    pub fn student(&self, name: &str, url: &str) -> Result<Student> {
        let token = Sessions::new(self.secret.as_bytes())?.sign(name.parse()?, SESSION_LIFETIME)?;
        Student::new(url, token)
    }
}
