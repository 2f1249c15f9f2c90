//! Runs cases of `bench/growth`, which have no peers and start their own servers.

use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use bench_contestant::Figure;
use tokio::process::Command;

use crate::contestants::built;

pub async fn run(cases: &[&str]) -> Result<Vec<Figure>> {
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let mut command = Command::new(built("growth"));
    command.arg("--json").args(cases).kill_on_drop(true);
    let output = command
        .stdout(Stdio::piped())
        .spawn()?
        .wait_with_output()
        .await?;
    ensure!(output.status.success(), "growth: {}", output.status);
    serde_json::from_slice(&output.stdout).context("reading growth's figures")
}
