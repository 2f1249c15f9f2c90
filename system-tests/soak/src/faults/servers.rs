//! Faults of Postgres and of SQS.

use anyhow::Result;
use system_tests::{Action, Fault};
use tokio::time::{sleep, sleep_until};
use worker_localstack::Postgres;

use super::{Faults, Sort};
use crate::evidence::{Span, now};
use crate::stack::Sqs;

/// Returns when Postgres was down.
pub async fn crash_postgres(postgres: &Postgres, faults: &Faults) -> Result<Vec<Span>> {
    let mut outages = Vec::new();
    for fault in faults.of(&[Sort::Crash]) {
        sleep_until(fault.due).await;
        let from = now();
        postgres.crash().await?;
        faults.count(fault);
        sleep(fault.lasts).await;
        postgres.restart().await?;
        outages.push(Span { from, to: now() });
    }
    Ok(outages)
}

pub async fn disturb_sqs(sqs: Option<&Sqs>, faults: &Faults) -> Result<()> {
    use Sort::{Duplicate, LoseDeletes, LoseSends, Outage, Purge};

    let Some(sqs) = sqs else { return Ok(()) };
    for fault in faults.of(&[Outage, Purge, Duplicate, LoseSends, LoseDeletes]) {
        sleep_until(fault.due).await;
        faults.count(fault);
        sqs.proxy.inject(match fault.sort {
            Outage => Fault::Outage.into(),
            Duplicate => Fault::Duplicate.on(Action::Send),
            LoseSends => Fault::Swallow.on(Action::Send),
            LoseDeletes => Fault::Swallow.on(Action::Delete),
            _ => {
                for queue in [&sqs.default, &sqs.paused] {
                    sqs.client
                        .purge_queue()
                        .queue_url(queue.url())
                        .send()
                        .await?;
                }
                continue;
            }
        });
        sleep(fault.lasts).await;
        sqs.proxy.restore();
    }
    Ok(())
}
