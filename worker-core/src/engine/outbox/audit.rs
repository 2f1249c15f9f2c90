//! Makes up for messages that the broker has purged, expired or moved to a dead-letter queue.

use std::time::Duration;

use super::Outbox;
use crate::BoxError;
use crate::error::describe;

impl Outbox {
    pub(super) async fn find_lost_messages(&self) {
        // The broker's first answer says how often it is worth asking.
        let mut every = Duration::from_secs(1);
        // Or the series would be missing until the first audit.
        self.queue.meters.count_resent(0);
        loop {
            self.queue.audit_now.wait_at_most(every).await;
            let look = self.queue.audit_now.look();
            if self.queue.awaits_messages.get()
                && let Err(error) = self.audit(&mut every).await
            {
                tracing::warn!(
                    queue = self.queue.name,
                    error = describe(error.as_ref()),
                    "cannot look for lost messages"
                );
            }
            look.end();
        }
    }

    async fn audit(&self, every: &mut Duration) -> Result<(), BoxError> {
        let queue = &self.queue;
        let Some(began) = self.store.begin_audit(&queue.name, *every).await? else {
            return Ok(());
        };
        // The broker is counted before the ledger. Jobs that are claimed in between then lower only
        // the ledger's count, and are not taken for lost.
        let depth = self.broker.depth().await?;
        *every = (depth.lag / 3).max(Duration::from_secs(1));
        let resent = self.store.resend_lost(&queue.name, began, &depth).await?;
        queue.meters.count_resent(resent);
        if resent > 0 {
            tracing::warn!(
                queue = queue.name,
                messages = resent,
                "messages are missing, and will be sent again"
            );
            queue.due.wake();
        }
        Ok(())
    }
}
