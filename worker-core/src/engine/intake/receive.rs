//! Fills a queue's slots from its broker. It asks for no more messages than it has room for.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::task::Poll;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use tokio::time::{Instant, sleep_until};

use super::Intake;
use super::admit::Foreign;
use super::claim::{Delivery, Returned, Took};
use super::polls::Polls;
use super::turn::NextTurn;
use crate::broker::{BATCH, Broker, Content, Message};
use crate::engine::shutdown::Phase;
use crate::engine::wake::Backoff;
use crate::error::describe;
use crate::ledger::Jobs;
use crate::{BoxError, lock};

const MAX_POLLS: usize = 64;

/// How long a message waits here for a slot. By then other busy workers' polls have ended too, so it is
/// not passed from one to the next until the broker takes it for poison.
const KEEP_SPARE: Duration = Duration::from_secs(5);

/// A call that has been answered.
enum Done {
    Poll {
        asked: usize,
        result: Result<Vec<Message>, BoxError>,
    },
    Admission(Vec<Delivery>, Vec<Returned>),
    Claim(Vec<Returned>),
    Adoption(Option<Took>),
    Release,
}

/// What is being claimed from the ledger with no message.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Adopting {
    Nothing,
    /// Orphans and ranked jobs.
    Orphans,
    Suspect,
}

struct Receiver<'a> {
    intake: &'a Intake,
    broker: &'a dyn Broker,
    calls: FuturesUnordered<BoxFuture<'a, Done>>,
    polls: Polls,
    /// How many polls may be open: it grows while they come back full.
    width: usize,
    /// The messages that the open polls have asked for.
    asked: usize,
    /// Messages that gather while a claim is on the wire, to share the next.
    arrived: Vec<Delivery>,
    /// Messages whose slots went to jobs from the ledger while their poll was open, and when to hand them back.
    spare: VecDeque<(Message, Instant)>,
    turn: NextTurn,
    claiming: bool,
    adopting: Adopting,
    backoff: Backoff,
    /// How long the next poll waits, after one has failed.
    pause: Option<Duration>,
}

impl Intake {
    pub(super) async fn receive(&self, broker: &dyn Broker) {
        let (queue, shutdown) = (&self.queue, &self.shared.shutdown);
        let mut receiver = Receiver {
            intake: self,
            broker,
            calls: FuturesUnordered::new(),
            polls: Polls::new(),
            width: 1,
            asked: 0,
            arrived: Vec::new(),
            spare: VecDeque::new(),
            turn: NextTurn::new(),
            claiming: false,
            adopting: Adopting::Nothing,
            backoff: Backoff::up_to(Duration::from_secs(4)),
            pause: None,
        };
        loop {
            let look = queue.changed.look();
            let ending = shutdown.has_reached(Phase::Grace);
            receiver.use_spare(ending);
            if !ending && !queue.paused.get() && self.shared.ledger_health.is_good() {
                receiver.adopt();
                receiver.poll();
            }
            receiver.claim();
            if ending && receiver.calls.is_empty() {
                return;
            }
            let spare_until = receiver.spare.front().map(|(_, until)| *until);
            let answered = poll_fn(|cx| {
                let answer = receiver.calls.poll_next_unpin(cx);
                let only_polls = receiver.calls.len() == receiver.polls.open;
                if only_polls && !matches!(answer, Poll::Ready(Some(_))) {
                    look.end();
                }
                answer
            });
            tokio::select! {
                () = receiver.turn.comes() => queue.orphans.set(true),
                () = sleep_until(spare_until.unwrap_or_else(Instant::now)), if spare_until.is_some() => {}
                Some(done) = answered => receiver.finish(done),
                () = queue.changed.wait() => {}
                () = shutdown.reaches(Phase::Grace), if !ending => {}
            }
        }
    }
}

impl Receiver<'_> {
    /// Gives free slots to the spare messages, and hands back those that have waited too long.
    fn use_spare(&mut self, ending: bool) {
        if self.spare.is_empty() {
            return;
        }
        let now = Instant::now();
        let late = self
            .spare
            .partition_point(|(_, until)| ending || *until <= now);
        let late = self
            .spare
            .drain(..late)
            .map(|(message, _)| (message.receipt, Duration::ZERO));
        let late = late.collect();
        self.release(late);
        let room = self.intake.slots.free().min(self.spare.len());
        let messages = self
            .spare
            .drain(..room)
            .map(|(message, _)| message)
            .collect();
        self.sort(messages);
    }

    /// Claims orphans and ranked jobs, which have no message. They come first, even for slots that
    /// an open poll was counting on.
    fn adopt(&mut self) {
        let intake = self.intake;
        let Intake { queue, slots, .. } = intake;
        if self.adopting != Adopting::Nothing || slots.free() == 0 {
            return;
        }
        // Suspects come one to a call, so a run of them must not keep the other slots from polling.
        let permit;
        (self.adopting, permit) = match (queue.orphans.get(), queue.suspects.get()) {
            (true, _) => (Adopting::Orphans, slots.take(100)),
            (false, true) => (Adopting::Suspect, slots.take(1)),
            (false, false) => return,
        };
        if permit.count() == 0 {
            self.adopting = Adopting::Nothing;
            return;
        }
        queue.orphans.set(false);
        queue.suspects.set(false);
        let jobs = Jobs::Unsent(self.polls.broker_state(*lock(&intake.broker_wait)));
        self.calls.push(Box::pin(async move {
            let asked = permit.count();
            let took = intake.claim_from_ledger(permit, jobs, true).await;
            match &took {
                Ok(Took { jobs: 0, .. }) => {}
                // With ranked jobs left, the next free slot may be theirs.
                Ok(Took {
                    jobs,
                    look_again: Some(_),
                }) if *jobs == asked => queue.orphans.set(true),
                Ok(Took { jobs: 1, .. }) => queue.suspects.set(true),
                Ok(_) => queue.orphans.set(true),
                Err(error) => {
                    tracing::warn!(queue = queue.name, %error, "cannot claim jobs from the ledger")
                }
            }
            Done::Adoption(took.ok())
        }));
    }

    fn poll(&mut self) {
        let Self { intake, broker, .. } = *self;
        // While orphans may be waiting, the next free slot is theirs.
        while self.polls.open < self.width && self.adopting != Adopting::Orphans {
            let asked = intake.slots.free().saturating_sub(self.asked).min(BATCH);
            // Requests cost money, so only one poll at a time asks for less than a batch.
            if asked == 0 || (asked < BATCH && self.polls.open > 0) {
                return;
            }
            self.polls.begin();
            self.asked += asked;
            let pause = self.pause.take();
            self.calls.push(Box::pin(async move {
                let shutdown = &intake.shared.shutdown;
                if let Some(pause) = pause
                    && shutdown
                        .until(Phase::Grace, tokio::time::sleep(pause))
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
                    result: broker.receive(asked, intake.shared.leases.length).await,
                }
            }));
        }
    }

    fn claim(&mut self) {
        if !self.claiming && !self.arrived.is_empty() {
            self.claiming = true;
            let claim = self
                .intake
                .claim_delivered(std::mem::take(&mut self.arrived));
            self.calls.push(claim.map(Done::Claim).boxed());
        }
    }

    fn finish(&mut self, done: Done) {
        match done {
            Done::Poll { asked, result } => {
                self.polls.end(result.as_ref().ok().map(Vec::len));
                self.asked -= asked;
                match result {
                    Ok(messages) => {
                        self.intake.queue.receiving.worked();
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
                        self.intake.queue.receiving.failed(describe(error.as_ref()));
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
            Done::Adoption(took) => {
                self.adopting = Adopting::Nothing;
                took.inspect(|took| self.turn.note(took));
            }
            Done::Release => {}
        }
    }

    /// Gives each message a slot, and sends it on to be admitted or claimed.
    fn sort(&mut self, messages: Vec<Message>) {
        let intake = self.intake;
        let Intake { queue, shared, .. } = intake;
        let room = if shared.shutdown.has_reached(Phase::Grace) {
            0
        } else {
            messages.len()
        };
        let mut permit = intake.slots.take(room);
        let keep_until = Instant::now() + KEEP_SPARE.min(shared.leases.length / 2);
        let mut foreign = Vec::new();
        for message in messages {
            match (&message.content, permit.split_one()) {
                (Content::Nothing, _) => queue.delete(message.receipt),
                (Content::Notice(notice), _) if notice.ledger != shared.ledger_id => {
                    tracing::error!(
                        queue = queue.name,
                        job = %notice.job,
                        "left a message that belongs to another ledger; give each database a queue of its own",
                    )
                }
                // It is entered with or without a slot. If it were returned, a later message of its
                // FIFO group could be received, and entered, before it or those ahead of it.
                (Content::Job { .. } | Content::Unreadable(_), permit)
                    if message.ordered_by.is_some() =>
                {
                    foreign.push(Foreign { message, permit })
                }
                (_, None) => self.spare.push_back((message, keep_until)),
                (Content::Notice(notice), Some(permit)) => {
                    let Message { id, receipt, .. } = message;
                    self.arrived.push(Delivery {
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
            let admission = intake.admit(foreign);
            self.calls.push(
                admission
                    .map(|(admitted, returned)| Done::Admission(admitted, returned))
                    .boxed(),
            );
        }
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
