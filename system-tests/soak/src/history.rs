//! All that is known of one piece of work, in order of time, for whoever reads a violation.

use crate::evidence::{Evidence, Record, Time};
use crate::task::Name;

const MOST_LINES: usize = 40;

/// What producers were told, a line for each event and for each fault among them, and what the
/// ledger holds in the end.
pub fn of(evidence: &Evidence, name: Name) -> Vec<String> {
    let is_part = |other: Name| other.0 == name.0;
    let mut events: Vec<(Time, String)> = Vec::new();
    for run in evidence.runs.iter().filter(|run| is_part(run.name)) {
        let which = format!(
            "{:?} attempt {} on worker {}",
            run.name.1, run.attempt, run.process
        );
        let ending = run
            .ending
            .map_or("its process ended".into(), |ending| format!("{ending:?}"));
        events.push((
            run.span.from,
            format!("{which} starts from step {}", run.resumed),
        ));
        events.push((run.span.to, format!("{which} stops: {ending}")));
    }
    for effect in evidence
        .effects
        .iter()
        .filter(|effect| is_part(effect.name))
    {
        let (part, attempt) = (effect.name.1, effect.attempt);
        events.push((
            effect.at,
            format!("{part:?} attempt {attempt} writes the effect that stands"),
        ));
    }
    for failover in &evidence.server.failovers {
        for undone in failover
            .undone
            .values()
            .filter(|undone| is_part(undone.name))
        {
            let [old, copy] = [&undone.old, &undone.copy]
                .map(|side| side.as_ref().map_or("absent".into(), state));
            events.push((
                failover.promoted,
                format!("{:?} goes back from {old} to {copy}", undone.name.1),
            ));
        }
    }

    let times = || events.iter().map(|(at, _)| *at);
    let lease = evidence.lease.as_secs_f64();
    let first = times().fold(f64::INFINITY, f64::min);
    let during = first - 2.0 * lease..times().fold(0.0, f64::max) + lease;
    for fault in evidence
        .faults
        .iter()
        .filter(|fault| during.contains(&fault.at))
    {
        events.push((
            fault.at,
            format!("  fault: {} {}", fault.sort.name(), fault.detail),
        ));
    }
    events.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut lines = Vec::new();
    for receipt in evidence
        .receipts
        .iter()
        .filter(|receipt| is_part(receipt.task.name))
    {
        let (task, route, told) = (receipt.task, receipt.route, receipt.told);
        lines.push(format!(
            "{:?} work of {} ms, by {route:?}: told {told:?}",
            task.work, task.millis
        ));
    }
    for (at, event) in events {
        lines.push(format!("{:7.2} s  {event}", at - evidence.scheduled_at));
    }
    for record in evidence
        .records
        .iter()
        .filter(|record| is_part(record.name))
    {
        lines.push(format!(
            "{:?} is job {}, {}",
            record.name.1,
            record.job,
            state(record)
        ));
        for error in &record.errors {
            lines.push(format!("  attempt {}: {}", error.attempt, error.message));
        }
    }
    if lines.len() > MOST_LINES {
        let middle = MOST_LINES / 2..lines.len() - MOST_LINES / 2;
        let gap = format!("({} lines left out)", middle.len());
        lines.splice(middle, [gap]);
    }
    lines
}

fn state(record: &Record) -> String {
    format!("{} at attempt {}", record.state, record.attempt)
}
