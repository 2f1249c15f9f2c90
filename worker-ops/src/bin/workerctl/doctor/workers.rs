//! Judges whether every due job has a worker that can run it.

use worker_ops::text::{jobs, span};
use worker_pg::admin::Unserved;

use super::Finding;

const MOST_NAMED: usize = 20;

/// Only warnings, since a healthy fleet can look the same from here.
const FIX: &str = "start one that has the queue and the handler. If the fleet scales from zero, check its autoscaler \
    once the wait is longer than a start takes";

pub(super) fn judge(unserved: &[Unserved]) -> Vec<Finding> {
    let mut findings = Vec::from_iter(unserved.iter().take(MOST_NAMED).map(warning));
    if unserved.is_empty() {
        findings.push(Finding::ok(
            "workers",
            "no due job lacks a live worker that can run it",
        ));
    } else if unserved.len() > MOST_NAMED {
        let detail = format!(
            "and so for {} more queues or kinds",
            unserved.len() - MOST_NAMED
        );
        findings.push(Finding::warning("workers", detail, FIX));
    }
    findings
}

fn warning(unserved: &Unserved) -> Finding {
    let queue = &unserved.queue;
    let what = match &unserved.kind {
        None => format!("queue {queue}"),
        Some((kind, 1)) => format!("kind {kind} in queue {queue}"),
        Some((kind, version)) => format!("version {version} of kind {kind} in queue {queue}"),
    };
    let (count, wait) = (jobs(unserved.jobs), span(unserved.oldest_seconds));
    let detail = format!("no live worker runs {what}: {count} due, for up to {wait}");
    Finding::warning("workers", detail, FIX)
}
