//! Makes the ticks of schedules that are due, a batch at a time until none is left.

use std::slice;

use super::Upkeep;
use crate::Schedule;
use crate::ledger::{Answer, ErrorKind};

const BATCH: usize = 500;

/// Schedules that this process cannot tick. They stay due, so they must be passed over to reach the rest.
#[derive(Default)]
struct Skipped(Vec<String>);

impl Skipped {
    fn add(&mut self, name: &str, error: impl std::fmt::Display) {
        // This comes up every second, so one line stands for all.
        if self.0.is_empty() {
            tracing::error!(schedule = name, %error, "left a schedule to another process");
        }
        self.0.push(name.to_owned());
    }
}

impl Upkeep {
    pub(super) async fn tick(&self) -> Answer<()> {
        let mut skipped = Skipped::default();
        loop {
            let due = self.store.due_schedules(&skipped.0, BATCH).await?;
            let (found, skipped_before) = (due.len(), skipped.0.len());
            let mut ticks = Vec::new();
            for due in due {
                match Schedule::parse(&due.timing) {
                    Ok(schedule) => {
                        let next = schedule.next(due.due_at, due.now).ok();
                        ticks.push((due, next));
                    }
                    Err(error) => skipped.add(&due.name, error),
                }
            }
            let mut done = match self.store.tick(&ticks).await {
                Err(error) if error.kind == ErrorKind::Rejected => {
                    let mut made = 0;
                    for tick in &ticks {
                        match self.store.tick(slice::from_ref(tick)).await {
                            Err(error) if error.kind == ErrorKind::Rejected => {
                                skipped.add(&tick.0.name, error);
                            }
                            one => made += one?,
                        }
                    }
                    made
                }
                made => made?,
            };
            self.queues.wake();
            done += skipped.0.len() - skipped_before;
            // If none was done, another process has them, and it will go on.
            if done == 0 || done == found && found < BATCH {
                return Ok(());
            }
        }
    }
}
