//! Records outcomes, in batches. Only then is a job's lease given up and its message deleted.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::{Mutex, mpsc};

use super::pace::Backoff;
use super::running::Running;
use super::{Engine, outcome};
use crate::ledger::{Fault, Outcome, Recorded, Settlement};
use crate::{Failure, FailureCause, LedgerError};

const BATCH: usize = 500;
const BATCH_BYTES: usize = 8 * 1024 * 1024;
/// Long enough for the pulse to find an outage. Past it, a batch that alone gets no answer is the cause.
const SUSPECT_AFTER: Duration = Duration::from_secs(2);

/// How one attempt ended.
pub(super) struct Report {
    pub settlement: Settlement,
    pub fault: Option<outcome::Fault>,
    /// Its own transaction has recorded it already.
    pub committed: bool,
    pub ran_for: Duration,
}

impl Report {
    /// Passes the report to this stage, unless the attempt already has one.
    pub fn send(mut self, engine: &Engine, running: &Running) {
        if running.begin_report() {
            self.settlement.end_transaction =
                running.transaction.get().is_some_and(|tx| tx.may_be_open());
            let _ = engine.reports.send(self);
        }
    }

    fn bytes(&self) -> usize {
        match &self.settlement.outcome {
            Outcome::Succeeded { output, follow_ups } => {
                output.len()
                    + follow_ups
                        .iter()
                        .map(|job| job.payload.len())
                        .sum::<usize>()
            }
            _ => 0,
        }
    }
}

pub(super) async fn run(engine: Arc<Engine>, mut reported: mpsc::UnboundedReceiver<Report>) {
    // Outcomes that were refused even alone must not take every connection.
    let one_at_a_time = Mutex::new(());
    // Reports gather while one batch is on the wire, and make the next.
    let (mut current, mut troubled) = (FuturesUnordered::new(), FuturesUnordered::new());
    loop {
        let refused: Vec<Report> = tokio::select! {
            Some(first) = reported.recv(), if current.is_empty() => {
                current.push(write(&engine, gather(&engine, first, &mut reported), None));
                continue;
            }
            Some(refused) = current.next() => refused,
            Some(refused) = troubled.next() => refused,
            else => return,
        };
        // The ledger refused one of these, which must not hold back the rest: halve until it is alone.
        let mut first = refused;
        let turn = (first.len() == 1).then_some(&one_at_a_time);
        let second = first.split_off(first.len() / 2);
        for half in [first, second].into_iter().filter(|half| !half.is_empty()) {
            troubled.push(write(&engine, half, turn));
        }
    }
}

fn gather(
    engine: &Arc<Engine>,
    first: Report,
    reported: &mut mpsc::UnboundedReceiver<Report>,
) -> Vec<Report> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    for report in std::iter::once(first).chain(std::iter::from_fn(|| reported.try_recv().ok())) {
        if report.committed {
            finish(engine, report, Recorded::AsOffered);
            continue;
        }
        bytes += report.bytes();
        batch.push(report);
        if batch.len() >= BATCH || bytes >= BATCH_BYTES {
            break;
        }
    }
    batch
}

/// Offers a batch until the ledger answers. Returns the batch if the answer is no, or if the ledger
/// answers all else.
async fn write(
    engine: &Arc<Engine>,
    mut batch: Vec<Report>,
    turn: Option<&Mutex<()>>,
) -> Vec<Report> {
    let _turn = match turn {
        Some(turn) => {
            tokio::time::sleep(Duration::from_millis(100)).await;
            Some(turn.lock().await)
        }
        None => None,
    };
    let mut backoff = Backoff::up_to((engine.lease / 12).min(Duration::from_secs(1)));
    let mut failing_since = None;
    while !batch.is_empty() {
        let outcomes: Vec<_> = batch.iter().map(|report| &report.settlement).collect();
        match engine
            .store
            .settle(&outcomes, &engine.leases.take_spent())
            .await
        {
            Ok(recorded) => batch
                .drain(..)
                .zip(recorded)
                .for_each(|(report, it)| finish(engine, report, it)),
            Err(error) => {
                tracing::warn!(jobs = batch.len(), %error, "cannot record outcomes yet");
                match (error.fault, batch.as_mut_slice()) {
                    (Fault::Unreachable, _) if !engine.ledger_health.is_good() => {
                        failing_since = None;
                        backoff.wait().await
                    }
                    (Fault::Unreachable, _)
                        if failing_since.get_or_insert_with(Instant::now).elapsed()
                            < SUSPECT_AFTER =>
                    {
                        backoff.wait().await
                    }
                    (Fault::Rejected, [report]) => {
                        replace_unstorable(report, error);
                        break;
                    }
                    _ => break,
                }
            }
        }
    }
    batch
}

/// An outcome is always recorded, if only as the fact that the real one could not be.
fn replace_unstorable(report: &mut Report, error: LedgerError) {
    let text = format!("the outcome cannot be stored: {error}");
    report.settlement.outcome = Outcome::Failed {
        error: text.escape_default().to_string(),
    };
    report.fault = Some(outcome::Fault::fatal(FailureCause::Commit, error));
}

fn finish(engine: &Arc<Engine>, report: Report, recorded: Recorded) {
    let Report {
        settlement:
            Settlement {
                job: id,
                fence,
                outcome,
                ..
            },
        fault,
        ran_for,
        ..
    } = report;
    let Some(mut held) = engine.leases.release(fence, id) else {
        return;
    };
    let job = &held.running.job;
    held.meters.duration.record(ran_for);
    held.meters.count(match recorded {
        Recorded::AsOffered => outcome.name(),
        Recorded::Succeeded => "succeeded",
        Recorded::Cancelled => "cancelled",
        Recorded::Lost => "lost",
    });
    // A job that goes on gets a new message. A lost one's may be in another worker's hands by now.
    if let Some(receipt) = held.receipt.take().filter(|_| recorded != Recorded::Lost) {
        held.queue.delete(receipt);
    }
    let made_nothing_due =
        matches!(&outcome, Outcome::Succeeded { follow_ups, .. } if follow_ups.is_empty());
    if !made_nothing_due || job.grouped {
        engine.wake_all();
    }
    if job.suspect {
        engine.wake_for_orphans();
    }
    if let (Some(outcome::Fault { cause, error, .. }), Recorded::AsOffered) = (fault, recorded) {
        let (kind, queue) = (job.kind.clone(), held.queue.name.clone());
        let will_retry = !matches!(outcome, Outcome::Failed { .. });
        engine.announce(
            Failure {
                id,
                kind,
                queue,
                attempt: job.attempt,
                cause,
                error,
                will_retry,
            },
            outcome.error().unwrap_or_default(),
        );
    }
}
