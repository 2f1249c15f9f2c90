//! One contract for the broker in memory and for SQS, so that what passes on the one holds on the other.

use std::sync::Arc;

use anyhow::Error;
use test_harness::until_some;
use uuid::Uuid;
use worker_core::broker::{Broker, Content, Message, Notice};
use worker_core::testing::MemoryBroker;
use worker_localstack::Queue;

use crate::support::*;

/// A queue with no ledger and no worker.
struct Bare {
    broker: Arc<dyn Broker>,
    /// The same queue, with a poll that outlasts any step of a test.
    patient: Arc<dyn Broker>,
    producer: Producer,
}

enum Producer {
    Memory(MemoryBroker),
    Sqs(Sqs),
}

impl test_harness::Rig for Bare {
    type Variant = Setup;

    async fn new(setup: Setup) -> Result<Self> {
        let sqs = match setup {
            Setup::Sqs => Sqs::create(Queue::builder()).await?,
            Setup::Fifo => Sqs::create(Queue::builder().fifo()).await?,
            _ => return Ok(Self::in_memory(MemoryBroker::new())),
        };
        let patient = sqs.broker().long_poll(secs(20));
        Ok(Self {
            broker: sqs.broker().open().await.map_err(Error::from_boxed)?,
            patient: patient.open().await.map_err(Error::from_boxed)?,
            producer: Producer::Sqs(sqs),
        })
    }
}

impl Bare {
    fn in_memory(memory: MemoryBroker) -> Self {
        Self {
            broker: Arc::new(memory.clone()),
            patient: Arc::new(memory.clone().long_poll(secs(20))),
            producer: Producer::Memory(memory),
        }
    }

    async fn send(&self, count: usize) -> Result<Vec<Notice>> {
        let notice = |_| {
            let job = Uuid::now_v7().into();
            Notice::new(Uuid::new_v4(), job, Task::KIND.into())
        };
        let notices = Vec::from_iter((0..count).map(notice));
        assert_eq!(worked(self.broker.send(&notices).await), vec![true; count]);
        Ok(notices)
    }

    /// Asks for `Task(n)` as another producer does.
    async fn produce(&self, n: i32, line: Option<&str>) -> Result {
        let body = envelope(n).to_string();
        match (&self.producer, line) {
            (Producer::Memory(memory), None) => memory.put(body, asks_for(n)),
            (Producer::Memory(memory), Some(line)) => memory.put_in_line(line, body, asks_for(n)),
            (Producer::Sqs(sqs), None) => sqs.send(body).await?,
            (Producer::Sqs(sqs), Some(line)) => sqs.send_in_line(line, body).await?,
        }
        Ok(())
    }

    async fn receive(&self, most: usize, hide_for: Duration) -> Result<Vec<Message>> {
        let received = self.broker.receive(most, hide_for).await;
        received.map_err(Error::from_boxed)
    }

    async fn next(&self, hide_for: Duration) -> Result<Message> {
        let one = async || Ok(self.receive(1, hide_for).await?.pop());
        until_some("a message comes", one).await
    }

    async fn hide(&self, message: &Message, time: Duration) -> bool {
        let receipts = [message.receipt.clone()];
        worked(self.broker.hide(&receipts, time).await) == [true]
    }

    async fn delete(&self, message: &Message) -> bool {
        let receipts = [message.receipt.clone()];
        worked(self.broker.delete(&receipts).await) == [true]
    }

    /// The messages that are visible, and those in flight.
    async fn depth(&self) -> Result<(u64, u64)> {
        let depth = self.broker.depth().await.map_err(Error::from_boxed)?;
        Ok((depth.visible, depth.in_flight))
    }
}

fn worked(answers: Vec<Result<(), BoxError>>) -> Vec<bool> {
    answers.iter().map(Result::is_ok).collect()
}

macro_rules! on_each {
    ($($test:tt)+) => { register!([Setup::Orderly, Setup::Sqs, Setup::Fifo] $($test)+); };
}

macro_rules! on_standard {
    ($($test:tt)+) => { register!([Setup::Orderly, Setup::Sqs] $($test)+); };
}

macro_rules! in_lines {
    ($($test:tt)+) => { register!([Setup::Orderly, Setup::Fifo] $($test)+); };
}

#[apply(on_each)]
async fn notices_come_back_whole_and_no_more_at_once_than_asked(queue: &Bare) -> Result {
    let notices = queue.send(7).await?;
    assert_eq!(queue.depth().await?, (7, 0));
    let mut received = queue.receive(3, HOUR).await?;
    assert_eq!((received.len(), queue.depth().await?), (3, (4, 3)));

    received.extend(queue.receive(10, HOUR).await?);
    assert_eq!((received.len(), queue.depth().await?), (7, (0, 7)));
    for notice in notices.into_iter().map(Content::Notice) {
        assert!(received.iter().any(|message| message.content == notice));
    }
    let ids = std::collections::HashSet::<_>::from_iter(received.iter().map(|one| &one.id));
    assert!(ids.len() == 7 && ids.iter().all(|id| (1..=128).contains(&id.len())));
    Ok(())
}

#[apply(on_each)]
async fn a_message_is_hidden_until_handed_back_and_then_has_a_new_receipt(queue: &Bare) -> Result {
    queue.send(1).await?;
    let first = queue.next(HOUR).await?;
    assert_eq!(queue.receive(10, HOUR).await?, []);

    assert!(queue.hide(&first, Duration::ZERO).await);
    let second = queue.next(HOUR).await?;
    assert_eq!((&second.id, &second.body), (&first.id, &first.body));
    assert_ne!(second.receipt, first.receipt);
    Ok(())
}

/// Not on FIFO, where LocalStack lets one hidden message keep those of other lines from coming back.
#[apply(on_standard)]
async fn a_message_comes_back_by_itself_unless_it_is_hidden_for_longer(queue: &Bare) -> Result {
    queue.send(2).await?;
    // On a slow machine it may be back before it can be hidden again.
    let kept = until_some("one is hidden for longer", async || {
        let message = queue.next(secs(1)).await?;
        let is_kept = queue.hide(&message, HOUR).await && queue.depth().await? == (1, 1);
        Ok(is_kept.then_some(message))
    });
    let kept = kept.await?;

    // The other's time begins later, so the first would be back before it.
    let other = queue.next(secs(1)).await?;
    assert_ne!(other.id, kept.id);
    assert_eq!(queue.next(HOUR).await?.id, other.id);
    assert_eq!(queue.depth().await?, (0, 2));
    Ok(())
}

#[apply(on_each)]
async fn a_deleted_message_is_gone_and_can_be_deleted_again(queue: &Bare) -> Result {
    queue.send(1).await?;
    let message = queue.next(HOUR).await?;
    assert!(queue.delete(&message).await);
    assert_eq!(queue.depth().await?, (0, 0));

    assert!(queue.delete(&message).await);
    assert!(!queue.hide(&message, Duration::ZERO).await);
    assert_eq!(queue.depth().await?, (0, 0));
    Ok(())
}

#[apply(on_each)]
async fn a_bad_receipt_fails_only_its_own_entry(queue: &Bare) -> Result {
    queue.send(2).await?;
    let (first, last) = (queue.next(HOUR).await?, queue.next(HOUR).await?);
    let receipts = [first.receipt, "nonsense".into(), last.receipt];
    let hidden = queue.broker.hide(&receipts, HOUR).await;
    assert_eq!(worked(hidden), [true, false, true]);
    let deleted = queue.broker.delete(&receipts).await;
    assert_eq!(worked(deleted), [true, false, true]);
    assert_eq!(queue.depth().await?, (0, 0));
    Ok(())
}

#[apply(on_each)]
async fn an_open_poll_gets_a_message_that_is_sent_meanwhile(queue: &Bare) -> Result {
    // An empty poll on the other handle gives the patient one time to arrive.
    let send_later = async {
        assert_eq!(queue.receive(1, HOUR).await?, []);
        queue.send(1).await
    };
    let (received, sent) = tokio::join!(queue.patient.receive(10, HOUR), send_later);
    let received = received.map_err(Error::from_boxed)?;
    let contents = Vec::from_iter(received.into_iter().map(|message| message.content));
    assert_eq!(contents, [Content::Notice(sent?.remove(0))]);
    Ok(())
}

#[apply(on_standard)]
async fn another_producers_message_keeps_its_body_and_a_purge_drops_all(queue: &Bare) -> Result {
    queue.produce(7, None).await?;
    let message = queue.next(HOUR).await?;
    let (id, receipt) = (message.id.clone(), message.receipt.clone());
    let body = envelope(7).to_string();
    assert_eq!(message, Message::new(id, receipt, body, asks_for(7)));

    queue.send(1).await?;
    match &queue.producer {
        Producer::Memory(memory) => memory.purge(),
        Producer::Sqs(sqs) => sqs.purge().await?,
    }
    assert_eq!(queue.depth().await?, (0, 0));
    Ok(())
}

#[apply(in_lines)]
async fn a_line_keeps_its_order_and_waits_while_one_of_it_is_hidden(queue: &Bare) -> Result {
    for n in 0..3 {
        queue.produce(n, Some("busy")).await?;
    }
    let head = queue.next(HOUR).await?;
    assert_eq!(head.content, asks_for(0));
    assert_eq!(head.ordered_by.as_deref(), Some("busy"));
    queue.produce(9, Some("free")).await?;
    let received = async || {
        let messages = queue.receive(10, HOUR).await?.into_iter();
        anyhow::Ok(Vec::from_iter(messages.map(|message| message.content)))
    };
    assert_eq!(received().await?, [asks_for(9)]);

    assert!(queue.hide(&head, Duration::ZERO).await);
    let head = queue.next(HOUR).await?;
    assert_eq!(head.content, asks_for(0));
    assert!(queue.delete(&head).await);
    assert_eq!(received().await?, [1, 2].map(asks_for));
    Ok(())
}

/// Sends a hundred notices, and returns the number of each that arrives.
async fn deliveries(memory: MemoryBroker) -> Result<Vec<usize>> {
    let queue = Bare::in_memory(memory);
    let sent = Vec::from_iter(queue.send(100).await?.into_iter().map(Content::Notice));
    let received = queue.receive(200, HOUR).await?.into_iter();
    let number = |message: Message| sent.iter().position(|one| *one == message.content);
    Ok(received.filter_map(number).collect())
}

#[apply(case)]
async fn each_fault_happens_when_asked_for_and_the_seed_decides_how() -> Result {
    let (seeded, all) = (MemoryBroker::seeded, Vec::from_iter(0..100));
    assert_eq!(deliveries(seeded(1)).await?, all);
    let lost = deliveries(seeded(1).lose(0.5)).await?;
    assert!((30..70).contains(&lost.len()) && lost.is_sorted());
    let mut repeated = deliveries(seeded(1).repeat(0.5)).await?;
    assert!((130..170).contains(&repeated.len()));
    repeated.dedup();
    assert_eq!(repeated, all);
    let mut reordered = deliveries(seeded(1).reorder()).await?;
    assert_ne!(reordered, all);
    reordered.sort();
    assert_eq!(reordered, all);

    let worst = |seed| deliveries(seeded(seed).lose(0.2).repeat(0.2).reorder());
    assert_eq!(worst(1).await?, worst(1).await?);
    assert_ne!(worst(1).await?, worst(2).await?);
    Ok(())
}

#[apply(case)]
async fn no_fault_loses_another_producers_message_or_disturbs_a_line() -> Result {
    let queue = Bare::in_memory(MemoryBroker::new().lose(1.0).repeat(1.0).reorder());
    for n in 0..20 {
        queue.produce(n, Some("line")).await?;
    }
    queue.produce(20, None).await?;
    let received = queue.receive(100, HOUR).await?.into_iter();
    let (line, twice): (Vec<_>, Vec<_>) = received.partition(|one| one.ordered_by.is_some());
    let line = line.into_iter().map(|message| message.content);
    assert!(line.eq((0..20).map(asks_for)));
    assert!(matches!(&twice[..], [first, second] if first.id == second.id));
    Ok(())
}
