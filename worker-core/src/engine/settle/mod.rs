//! Settle: records outcomes, in batches. Only then is a job's lease given up and its message deleted.

mod delete;

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::{Mutex, mpsc};

pub(super) use self::delete::delete_messages;
use super::attempt::{Reported, Runner};
use super::health::Health;
use super::lease::Leases;
use super::queue::{Queue, Queues};
use super::wake::Backoff;
use crate::ledger::{CALL_BYTES, Claimed, ErrorKind, Outcome, Report, Store};
use crate::{Failure, FailureCause, LedgerError, lock};

const BATCH: usize = 500;

/// Long enough for the pulse to find an outage. If a batch still gets no answer while the ledger
/// answers the pulse, something in the batch is the cause.
const SPLIT_AFTER: Duration = Duration::from_secs(2);

/// A job that is to run again sooner than this gets a timer.
const LEFT_TO_THE_PULSE: Duration = Duration::from_secs(1);

pub(super) struct Settle {
    pub store: Arc<dyn Store>,
    pub ledger_health: Arc<Health>,
    pub leases: Arc<Leases>,
    pub runner: Arc<Runner>,
    pub queues: Queues,
}

impl Settle {
    pub async fn run(self, mut reports: mpsc::UnboundedReceiver<Reported>) {
        // Reports that were refused even alone must not take every connection.
        let one_at_a_time = Mutex::new(());
        // Reports gather while one batch is on the wire, and make the next.
        let (mut current, mut troubled) = (FuturesUnordered::new(), FuturesUnordered::new());
        loop {
            let refused: Vec<Reported> = tokio::select! {
                Some(first) = reports.recv(), if current.is_empty() => {
                    current.push(self.write(self.gather(first, &mut reports), None));
                    continue;
                }
                Some(refused) = current.next() => refused,
                Some(refused) = troubled.next() => refused,
                else => return,
            };
            // The ledger refused one of these, which must not hold back the rest: halve until it is alone.
            let mut first = refused;
            let line = (first.len() == 1).then_some(&one_at_a_time);
            let second = first.split_off(first.len() / 2);
            for half in [first, second].into_iter().filter(|half| !half.is_empty()) {
                troubled.push(self.write(half, line));
            }
        }
    }

    fn gather(
        &self,
        first: Reported,
        rest: &mut mpsc::UnboundedReceiver<Reported>,
    ) -> Vec<Reported> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for one in std::iter::once(first).chain(std::iter::from_fn(|| rest.try_recv().ok())) {
            if one.report.committed {
                self.finish(one, Outcome::Succeeded);
                continue;
            }
            bytes += size(&one);
            batch.push(one);
            if batch.len() >= BATCH || bytes >= CALL_BYTES {
                break;
            }
        }
        batch
    }

    /// Sends a batch until the ledger answers. Returns the batch if it is refused, or if it gets no
    /// answer while other calls do.
    async fn write(&self, mut batch: Vec<Reported>, line: Option<&Mutex<()>>) -> Vec<Reported> {
        let _front_of_line = match line {
            Some(line) => {
                tokio::time::sleep(Duration::from_millis(100)).await;
                Some(line.lock().await)
            }
            None => None,
        };
        let mut backoff = Backoff::up_to((self.leases.length / 12).min(Duration::from_secs(1)));
        let mut failing_since = None;
        while !batch.is_empty() {
            let offered = batch.iter().map(|one| (&one.running.job, &one.report));
            let (offered, settled) = (offered.collect::<Vec<_>>(), self.leases.take_settled());
            let error = match self.store.settle(&offered, &settled).await {
                Ok(recorded) => {
                    let answers = batch.into_iter().zip(recorded);
                    answers.for_each(|(one, recorded)| self.finish(one, recorded));
                    return Vec::new();
                }
                Err(error) => error,
            };
            tracing::warn!(jobs = batch.len(), %error, "cannot record outcomes yet");
            match (error.kind, batch.as_mut_slice()) {
                (ErrorKind::Rejected, [one]) => {
                    one.report = unstorable(&one.report, error);
                    break;
                }
                _ if !self.ledger_health.is_good() => failing_since = None,
                (ErrorKind::Unreachable, _)
                    if failing_since.get_or_insert_with(Instant::now).elapsed() < SPLIT_AFTER => {}
                _ => break,
            }
            backoff.wait().await;
        }
        batch
    }

    /// Wakes the queues in which an outcome may have made a job due.
    fn wake_queues(&self, own: &Arc<Queue>, job: &Claimed, report: &Report, recorded: Outcome) {
        for run in report
            .follow_ups
            .chunk_by(|a, b| a.options.queue == b.options.queue)
        {
            self.queues.wake_named(&run[0].options.queue);
        }
        // What a job was parked on may have happened while it ran.
        if job.holds_up_others || recorded == Outcome::Parked {
            own.due.wake();
        }
        match (recorded, report.delay) {
            // Only the ledger knows the queue of its `on_failure` job.
            (Outcome::Failed, _) => self.queues.wake(),
            (Outcome::Succeeded, _) => {}
            (Outcome::Cancelled, _) | (_, None) => own.due.wake(),
            (_, Some(delay)) if delay < LEFT_TO_THE_PULSE => {
                let own = Arc::clone(own);
                tokio::spawn(async move {
                    tokio::time::sleep(delay).await;
                    own.due.wake();
                });
            }
            (_, Some(_)) => {}
        }
    }

    /// Does all that follows from the outcome that the ledger has `recorded`.
    fn finish(&self, one: Reported, recorded: Outcome) {
        let (job, report) = (&one.running.job, one.report);
        let Some(mut leased) = self.leases.release(job.fence, job.id) else {
            return;
        };
        (self.store).count(job, recorded, one.running.started.elapsed());
        leased.meters.duration.record(one.ran_for);
        leased.meters.count(match recorded {
            Outcome::Spared => Outcome::Interrupted,
            Outcome::KeyThrottled => Outcome::Throttled,
            Outcome::Parked if report.error.is_some() => Outcome::Retried,
            Outcome::Continued => Outcome::Parked,
            other => other,
        });
        // A job that goes on gets a new message. A lost job's may be in another worker's hands by now.
        if let Some(receipt) = leased.receipt.take().filter(|_| recorded != Outcome::Lost) {
            leased.queue.delete(receipt);
        }
        self.wake_queues(&leased.queue, job, &report, recorded);
        if job.suspect || recorded == Outcome::Spared {
            self.queues.hint(|queue| &queue.suspects);
        }
        let failure =
            |attempt, cause, error, will_retry| Failure::of(job, attempt, cause, error, will_retry);
        for step in one.running.take_step_errors() {
            let failure = failure(step.attempt, step.cause, step.error, true);
            self.runner.announce(failure, &step.text);
        }
        if let (Outcome::Failed | Outcome::Retried | Outcome::Deferred, Some((cause, error))) =
            (recorded, report.error)
        {
            let text = report.detail.unwrap_or_default();
            let failure = failure(job.attempt, cause, error, recorded != Outcome::Failed);
            self.runner.announce(failure, &text);
        }
    }
}

/// About how much the ledger must read and write to record it.
fn size(
    Reported {
        running, report, ..
    }: &Reported,
) -> usize {
    let checkpoint = lock(&running.checkpoint).as_ref().map_or(0, String::len);
    running.job.bytes + checkpoint + report.bytes()
}

/// A failure to record in place of an outcome that the ledger refuses, so that the job still ends.
fn unstorable(real: &Report, error: LedgerError) -> Report {
    let text = format!("the outcome cannot be stored: {error}");
    Report {
        detail: Some(text.escape_default().to_string()),
        end_transaction: real.end_transaction,
        ..Report::error(Outcome::Failed, FailureCause::Commit, error)
    }
}
