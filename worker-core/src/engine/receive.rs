//! Fills a queue's slots from its broker. It asks for no more messages than it has room for.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};

use super::Engine;
use super::admit::{self, Foreign};
use super::claim::{self, Returned, Wakeup};
use super::pace::Backoff;
use super::queue::Queue;
use crate::BoxError;
use crate::broker::{BATCH, Broker, Content, Message};
use crate::error::describe;

const MAX_POLLS: usize = 64;

/// A call that has been answered.
enum Done {
    Poll {
        asked: usize,
        result: Result<Vec<Message>, BoxError>,
    },
    Admission(Vec<Wakeup>, Vec<Returned>),
    Claim(Vec<Returned>),
    Orphans,
    Release,
}

struct Receiver<'a> {
    engine: &'a Arc<Engine>,
    queue: &'a Arc<Queue>,
    broker: &'a dyn Broker,
    calls: FuturesUnordered<BoxFuture<'a, Done>>,
    polls: usize,
    /// How many polls may be open: it grows while they come back full.
    width: usize,
    /// The messages that the open polls have asked for.
    asked: usize,
    /// Messages that gather while a claim is on the wire, to share the next.
    arrived: Vec<Wakeup>,
    claiming: bool,
    adopting: bool,
    backoff: Backoff,
    /// How long the next poll waits, after one has failed.
    pause: Option<Duration>,
}

pub(super) async fn run(engine: Arc<Engine>, queue: Arc<Queue>, broker: Arc<dyn Broker>) {
    let mut receiver = Receiver {
        engine: &engine,
        queue: &queue,
        broker: broker.as_ref(),
        calls: FuturesUnordered::new(),
        polls: 0,
        width: 1,
        asked: 0,
        arrived: Vec::new(),
        claiming: false,
        adopting: false,
        backoff: Backoff::up_to(Duration::from_secs(4)),
        pause: None,
    };
    loop {
        let draining = engine.host.draining.is_cancelled();
        if !draining && !queue.paused.get() && engine.ledger_health.is_good() {
            receiver.adopt_orphans();
            receiver.poll();
        }
        receiver.claim();
        if draining && receiver.calls.is_empty() {
            return;
        }
        tokio::select! {
            Some(done) = receiver.calls.next() => receiver.finish(done),
            () = queue.slots.freed.notified() => {}
            () = queue.changed.notified() => {}
            () = engine.host.draining.cancelled(), if !draining => {}
        }
    }
}

impl Receiver<'_> {
    /// Crashed workers' jobs come first, even for slots that an open poll was counting on.
    fn adopt_orphans(&mut self) {
        let Self { engine, queue, .. } = *self;
        if self.adopting || !queue.orphans.get() || queue.slots.free() == 0 {
            return;
        }
        self.adopting = true;
        let permit = queue.slots.take(100);
        self.calls.push(Box::pin(async move {
            queue.orphans.set(false);
            match claim::from_ledger(engine, queue, permit).await {
                Ok(0) => {}
                // Even a short answer may leave some: suspects come one to a call.
                Ok(_) => queue.orphans.set(true),
                Err(error) => tracing::warn!(queue = queue.name, %error, "cannot claim orphans"),
            }
            Done::Orphans
        }));
    }

    fn poll(&mut self) {
        let Self { engine, broker, .. } = *self;
        // While orphans may be waiting, the next free slot is theirs.
        while self.polls < self.width && !self.adopting {
            let asked = self
                .queue
                .slots
                .free()
                .saturating_sub(self.asked)
                .min(BATCH);
            // Requests cost money, so only one poll at a time asks for less than a batch.
            if asked == 0 || (asked < BATCH && self.polls > 0) {
                return;
            }
            self.polls += 1;
            self.asked += asked;
            let pause = self.pause.take();
            self.calls.push(Box::pin(async move {
                let draining = &engine.host.draining;
                if let Some(pause) = pause
                    && draining
                        .run_until_cancelled(tokio::time::sleep(pause))
                        .await
                        .is_none()
                {
                    return Done::Poll {
                        asked,
                        result: Ok(Vec::new()),
                    };
                }
                Done::Poll {
                    asked,
                    result: broker.receive(asked, engine.lease).await,
                }
            }));
        }
    }

    fn claim(&mut self) {
        if !self.claiming && !self.arrived.is_empty() {
            self.claiming = true;
            let claim =
                claim::by_messages(self.engine, self.queue, std::mem::take(&mut self.arrived));
            self.calls.push(claim.map(Done::Claim).boxed());
        }
    }

    fn finish(&mut self, done: Done) {
        match done {
            Done::Poll { asked, result } => {
                self.polls -= 1;
                self.asked -= asked;
                match result {
                    Ok(messages) => {
                        self.queue.receiving.worked();
                        self.backoff.reset();
                        let width = if messages.len() < asked {
                            self.width / 2
                        } else {
                            self.width + 1
                        };
                        self.width = width.clamp(1, MAX_POLLS);
                        self.sort(messages);
                    }
                    Err(error) => {
                        self.queue.receiving.failed(describe(error.as_ref()));
                        self.width = 1;
                        self.pause = Some(self.backoff.next());
                    }
                }
            }
            Done::Admission(admitted, returned) => {
                self.arrived.extend(admitted);
                self.release(returned);
            }
            Done::Claim(returned) => {
                self.claiming = false;
                self.release(returned);
            }
            Done::Orphans => self.adopting = false,
            Done::Release => {}
        }
    }

    /// Gives each message a slot, and sends it on to the stage that it needs.
    fn sort(&mut self, messages: Vec<Message>) {
        let Self { engine, queue, .. } = *self;
        let room = if engine.host.draining.is_cancelled() {
            0
        } else {
            messages.len()
        };
        let mut permit = queue.slots.take(room);
        let (mut foreign, mut returned) = (Vec::new(), Vec::new());
        for message in messages {
            match (&message.content, permit.split_one()) {
                (Content::Nothing, _) => queue.delete(message.receipt),
                (Content::Notice(notice), _) if notice.ledger != engine.ledger_id => {
                    tracing::error!(
                        queue = queue.name,
                        job = %notice.job,
                        "left a message that belongs to another ledger; give each database a queue of its own",
                    )
                }
                // Returned at once, it could reach the ledger before an earlier one of its line.
                (Content::Job { .. }, None) if message.ordered_by.is_some() && room > 0 => foreign
                    .push(Foreign {
                        message,
                        permit: None,
                    }),
                (_, None) => returned.push((message.receipt, Duration::ZERO)),
                (Content::Notice(notice), Some(permit)) => {
                    let Message { id, receipt, .. } = message;
                    self.arrived.push(Wakeup {
                        job: notice.job,
                        message: id,
                        receipt,
                        permit,
                    });
                }
                (_, permit) => foreign.push(Foreign { message, permit }),
            }
        }
        if !foreign.is_empty() {
            let admission = admit::run(engine, queue, foreign);
            self.calls.push(
                admission
                    .map(|(admitted, returned)| Done::Admission(admitted, returned))
                    .boxed(),
            );
        }
        self.release(returned);
    }

    /// Lets each message be received again after its time. If that fails, it returns within a lease.
    fn release(&mut self, mut messages: Vec<Returned>) {
        let broker = self.broker;
        messages.sort_by_key(|(_, after)| *after);
        for batch in messages
            .chunk_by(|a, b| a.1 == b.1)
            .flat_map(|same| same.chunks(BATCH))
        {
            let receipts: Vec<_> = batch.iter().map(|(receipt, _)| receipt.clone()).collect();
            let after = batch[0].1;
            self.calls.push(Box::pin(async move {
                broker.hide(&receipts, after).await;
                Done::Release
            }));
        }
    }
}
