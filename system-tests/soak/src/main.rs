//! Runs producers and worker processes under random faults, then checks what came of every job.
//!
//! `plan` and `faults` draw the work and the faults from a seed. `produce` asks for the work, and
//! `worker` does it. `evidence` gathers what they saw, and `check` judges it.

mod check;
mod evidence;
mod faults;
mod history;
mod journal;
mod login;
mod options;
mod pace;
mod plan;
mod produce;
mod report;
mod run;
mod stack;
mod task;
mod worker;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Runs jobs under random faults on private servers, and fails if any guarantee was broken.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(flatten)]
    options: options::Options,
    #[command(subcommand)]
    role: Option<Role>,
}

#[derive(Subcommand)]
enum Role {
    /// One of the worker processes that a soak starts.
    #[command(hide = true)]
    Worker { settings: String },
}

#[tokio::main(worker_threads = 2)]
async fn main() -> Result<ExitCode> {
    let cli = Cli::parse();
    if let Some(Role::Worker { settings }) = cli.role {
        worker::run(serde_json::from_str(&settings)?).await?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut folder = tempfile::TempDir::with_prefix("soak-")?;
    let outcome = run::soak(&cli.options, folder.path()).await;
    let passed = outcome.map(|evidence| report::print(&evidence));
    if let Ok(true) = passed {
        return Ok(ExitCode::SUCCESS);
    }
    folder.disable_cleanup(true);
    println!("journals and logs are in {}", folder.path().display());
    passed.map(|_| ExitCode::FAILURE)
}
