//! Asks the ledger for the right to run jobs, and starts those that it grants.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use backon::{ConstantBuilder, Retryable};

use super::leases::Held;
use super::queue::Queue;
use super::running::Running;
use super::slots::{Permit, Slot};
use super::suspects::Turn;
use super::{Engine, attempt, random_token};
use crate::JobId;
use crate::ledger::{Answer, Claimed, Fault, Fence, Holder, Take};

/// How long a message waits when the ledger could not be asked about it.
const TRY_AGAIN: Duration = Duration::from_secs(2);

/// A message that says a job may be due, with a slot to run it in.
pub(super) struct Wakeup {
    pub job: JobId,
    pub message: String,
    pub receipt: String,
    pub permit: Permit,
}

/// The receipt of a message that is to be received again, and after how long.
pub(super) type Returned = (String, Duration);

struct Grant {
    fence: Fence,
    sent: Instant,
    jobs: Vec<Claimed>,
}

/// Claims up to a job for each of the slots, and returns how many. With a broker, orphans only.
pub(super) async fn from_ledger(
    engine: &Arc<Engine>,
    queue: &Arc<Queue>,
    mut permit: Permit,
) -> Answer<usize> {
    let mut suspect = match queue.orphans.get() || queue.broker.is_some() {
        true => engine.suspects.turn(Instant::now()),
        false => None,
    };
    let take = Take {
        queue: &queue.name,
        most: permit.count(),
        orphans_only: queue.broker.is_some(),
        suspect: suspect.is_some(),
        suspect_alone: suspect.as_ref().is_some_and(|turn| turn.alone),
    };
    let grant = ask(engine, |fence| engine.store.take(fence, take)).await?;
    let taken = grant.jobs.len();
    start(engine, queue, grant, |job| {
        let turn = suspect
            .take_if(|_| job.suspect)
            .map(|turn| turn.used_by(job));
        Some((permit.split_one()?, turn, None))
    });
    Ok(taken)
}

/// Claims the jobs that these messages name, and deletes or returns the other messages.
pub(super) async fn by_messages(
    engine: &Arc<Engine>,
    queue: &Arc<Queue>,
    wakeups: Vec<Wakeup>,
) -> Vec<Returned> {
    let (mut first, mut unclaimed) = (HashMap::with_capacity(wakeups.len()), Vec::new());
    for wakeup in wakeups {
        unclaimed.extend(first.insert(wakeup.job, wakeup));
    }
    let (jobs, messages): (Vec<_>, Vec<_>) = first
        .values()
        .map(|one| (one.job, one.message.as_str()))
        .unzip();
    let claim = || ask(engine, |fence| engine.store.claim(fence, &jobs, &messages));
    let again = ConstantBuilder::new().with_delay(Duration::from_millis(20));
    let claimed = claim
        .retry(again)
        .when(|error| error.fault == Fault::Contended)
        .await
        .map(|grant| {
            start(engine, queue, grant, |job| {
                first
                    .remove(&job.id)
                    .map(|one| (one.permit, None, Some(one.receipt)))
            });
        });
    unclaimed.extend(first.into_values());
    if unclaimed.is_empty() {
        return Vec::new();
    }

    let jobs: Vec<_> = unclaimed.iter().map(|one| one.job).collect();
    let holders = match claimed {
        Ok(()) => engine.store.holders(&jobs).await,
        Err(error) => Err(error),
    };
    let holders: HashMap<_, _> = match holders {
        Ok(holders) => holders
            .into_iter()
            .map(|holder| (holder.job, holder))
            .collect(),
        Err(error) => {
            tracing::warn!(queue = queue.name, %error, "cannot claim jobs");
            return unclaimed
                .into_iter()
                .map(|one| (one.receipt, TRY_AGAIN))
                .collect();
        }
    };
    let mut returned = Vec::new();
    for one in unclaimed {
        match verdict(&one.message, holders.get(&one.job)) {
            Verdict::Delete => queue.delete(one.receipt),
            Verdict::Hide(time) => returned.push((one.receipt, time)),
        }
    }
    returned
}

#[derive(Debug, PartialEq, Eq)]
enum Verdict {
    Delete,
    Hide(Duration),
}

/// What becomes of a message whose job could not be claimed.
///
/// A job that is finished needs no message. One that is not due, or is paused, gets a new one in
/// time, and an orphan is taken without. So only a running job's own message is worth keeping: it
/// shows the job to whatever counts the broker's messages.
fn verdict(message: &str, holder: Option<&Holder>) -> Verdict {
    match holder {
        Some(holder) if holder.message.as_deref() == Some(message) => {
            Verdict::Hide(Duration::from_secs(holder.lease_left.as_secs() + 1))
        }
        _ => Verdict::Delete,
    }
}

async fn ask<F>(engine: &Engine, call: impl FnOnce(Fence) -> F) -> Answer<Grant>
where
    F: Future<Output = Answer<Vec<Claimed>>>,
{
    let (fence, sent) = (random_token(), Instant::now());
    let jobs = call(fence).await.inspect_err(|error| {
        if error.fault == Fault::Unreachable {
            engine.leases.abandon(fence);
        }
    })?;
    Ok(Grant { fence, sent, jobs })
}

/// Starts each job in the slot, and with the receipt, that `seat` gives it.
fn start(
    engine: &Arc<Engine>,
    queue: &Arc<Queue>,
    Grant { fence, sent, jobs }: Grant,
    mut seat: impl FnMut(&Claimed) -> Option<(Permit, Option<Turn>, Option<String>)>,
) {
    let (mut held, mut attempts) = (
        Vec::with_capacity(jobs.len()),
        Vec::with_capacity(jobs.len()),
    );
    for mut job in jobs {
        let Some((_permit, _suspect, receipt)) = seat(&job) else {
            continue;
        };
        let slot = Arc::new(Slot { _permit, _suspect });
        let meters = queue.meters.of(engine.registry.label(&job.kind));
        meters.wait.record(job.waited);
        let payload = std::mem::take(&mut job.payload);
        let running = Arc::new(Running::new(
            job,
            fence,
            Arc::clone(&engine.host),
            Arc::downgrade(&slot),
        ));
        attempts.push((Arc::clone(&running), payload, Arc::clone(&slot)));
        held.push(Held {
            running,
            queue: Arc::clone(queue),
            meters,
            receipt,
            _slot: slot,
        });
    }
    engine.leases.grant(fence, sent, held);
    for (running, payload, slot) in attempts {
        attempt::spawn(engine, running, payload, slot);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_running_jobs_own_message_is_kept_and_it_outlasts_the_lease() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..5_000 {
            let came_by = [None, Some("this"), Some("another")][rng.usize(..3)];
            let lease_left = Duration::from_millis(rng.u64(..3_600_000) >> rng.u32(..24));
            let holder = Holder {
                job: JobId::generate(),
                message: came_by.map(Into::into),
                lease_left,
            };
            let running = rng.bool();
            match verdict("this", running.then_some(&holder)) {
                Verdict::Hide(time) => {
                    assert!(running && came_by == Some("this"));
                    assert!(time > lease_left && time <= lease_left + Duration::from_secs(1));
                }
                Verdict::Delete => assert!(!running || came_by != Some("this")),
            }
        }
    }
}
