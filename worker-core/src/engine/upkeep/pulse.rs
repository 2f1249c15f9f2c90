//! Wakes the parts when the ledger has work for them, by a steady poll.

use std::time::Duration;

use super::Upkeep;
use crate::engine::wake::Backoff;
use crate::ledger::Answer;

/// A job that nothing announced must start within a second. Any faster only makes idle workers cost more.
const EVERY: Duration = Duration::from_millis(900);

impl Upkeep {
    pub(super) async fn keep_pulse(&self) {
        let mut backoff = Backoff::up_to(EVERY);
        let mut pause = EVERY;
        loop {
            self.pulse_now.wait_at_most(pause).await;
            let look = self.pulse_now.look();
            pause = match self.pulse().await {
                Ok(()) => {
                    backoff.reset();
                    EVERY
                }
                Err(error) => {
                    self.ledger_health.failed(error);
                    backoff.next()
                }
            };
            look.end();
        }
    }

    pub async fn pulse(&self) -> Answer<()> {
        let pulse = self.store.pulse(&self.queues.names(), &self.peers).await?;
        self.ledger_health.worked();
        for (queue, state) in self.queues.iter().zip(pulse.queues) {
            queue.paused.set(state.paused);
            queue.orphans.set(state.orphans);
            queue.suspects.set(state.orphans);
            queue.awaits_messages.set(state.sent);
            queue.changed.wake();
            if state.overdue {
                queue.overdue.set(true);
                self.needs_advance.wake();
            }
            let takes_all = queue.broker.is_none();
            if !state.paused && (state.unsent || takes_all && (state.sent || state.orphans)) {
                queue.due.wake();
            }
        }
        let repair = pulse.lapsed || !self.leases.unanswered().is_empty();
        for (needed, work) in [
            (!pulse.has_listener, &self.needs_listener),
            (pulse.expired, &self.leases.renew_now),
            (repair, &self.needs_repair),
            (pulse.schedules, &self.needs_tick),
            (pulse.untidy, &self.needs_tidy),
        ] {
            if needed {
                work.wake();
            }
        }
        Ok(())
    }
}
