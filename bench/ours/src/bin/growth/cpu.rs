//! The CPU time of a whole Postgres server.

use std::time::Duration;

use anyhow::{Context, Result};
use worker_localstack::Postgres;

/// The unit of `/proc/PID/stat`, whatever the kernel's own tick is.
const TICK: Duration = Duration::from_millis(10);

/// What the server has used since its start, with autovacuum and sessions that have ended.
pub fn of_server(postgres: &Postgres) -> Result<Duration> {
    let postmaster = postgres.pid();
    let (_, own) = parent_and_time(postmaster).context("reading the postmaster's CPU time")?;
    let children = std::fs::read_dir("/proc")?
        .filter_map(|entry| parent_and_time(entry.ok()?.file_name().to_str()?.parse().ok()?))
        .filter(|(parent, _)| *parent == postmaster);
    Ok(own + children.map(|(_, time)| time).sum::<Duration>())
}

/// A process's time includes that of its children that have ended.
fn parent_and_time(pid: u32) -> Option<(u32, Duration)> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // The name can hold spaces. After it come the state, the parent, nine more, and four times.
    let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let times = fields.get(11..15)?.iter();
    let ticks: Option<u32> = times.map(|time| time.parse::<u32>().ok()).sum();
    Some((fields[1].parse().ok()?, TICK * ticks?))
}
