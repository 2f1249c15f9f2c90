//! Faults of SQS.

use anyhow::Result;
use system_tests::{Action, Fault};
use tokio::time::sleep;

use super::{Faults, Sort};
use crate::stack::Sqs;

pub async fn disturb_sqs(sqs: Option<&Sqs>, faults: &Faults<'_>) -> Result<()> {
    use Sort::{Duplicate, LoseDeletes, LoseSends, Purge, SqsOutage};

    let Some(sqs) = sqs else { return Ok(()) };
    for fault in faults.of(&[SqsOutage, Purge, Duplicate, LoseSends, LoseDeletes]) {
        faults.pace.reach(fault.due).await;
        faults.note_spell(fault);
        sqs.proxy.inject(match fault.sort {
            SqsOutage => Fault::Outage.into(),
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
