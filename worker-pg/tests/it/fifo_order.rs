//! A FIFO group keeps its order when its messages are not entered at the first try.

use std::sync::Arc;

use worker_core::broker::{Broker, Content, Depth, Message, Notice};
use worker_core::testing::MemoryBroker;

use crate::support::*;

/// SQS on a bad day. A receive brings two messages, whatever the worker has room for, once the
/// gate is open. In a change of visibility for several messages, the first entry fails.
#[derive(Clone)]
struct Awkward {
    queue: MemoryBroker,
    gate: Gate,
}

impl Awkward {
    fn new(rig: &Rig, gate: Gate) -> Self {
        let queue = rig.memory().clone();
        Self { queue, gate }
    }
}

#[async_trait]
impl Broker for Awkward {
    async fn open(&self) -> Result<Arc<dyn Broker>, BoxError> {
        Ok(Arc::new(self.clone()))
    }

    async fn send(&self, notices: &[Notice]) -> Vec<Result<(), BoxError>> {
        self.queue.send(notices).await
    }

    async fn receive(&self, _: usize, hidden: Duration) -> Result<Vec<Message>, BoxError> {
        let messages = self.queue.receive(2, hidden).await;
        self.gate.pass().await;
        messages
    }

    async fn hide(&self, receipts: &[String], time: Duration) -> Vec<Result<(), BoxError>> {
        let (failed, rest) = receipts.split_at(usize::from(receipts.len() > 1));
        let failed = failed.iter().map(|_| Err("internal error".into()));
        failed.chain(self.queue.hide(rest, time).await).collect()
    }

    async fn delete(&self, receipts: &[String]) -> Vec<Result<(), BoxError>> {
        self.queue.delete(receipts).await
    }

    async fn depth(&self) -> Result<Depth, BoxError> {
        self.queue.depth().await
    }
}

async fn start(
    rig: &Rig,
    source: impl Into<Source>,
    slots: usize,
    ran: Log<i32>,
) -> Result<Started> {
    let work = handler(move |Task(n), _| async move { Ok(ran.push(n) as i32) });
    let worker = rig.worker_on(source).await?.concurrency(slots);
    rig.start(worker.handle(work)).await
}

fn send_tasks(rig: &Rig, numbers: std::ops::Range<i32>) {
    for n in numbers {
        rig.memory().put_in_line("line", n.to_string(), asks_for(n));
    }
}

/// The first `tries` to enter `Task(0)` run this statement. A sequence counts them, through rollbacks too.
async fn at_first_entry(rig: &Rig, tries: u32, statement: &str) -> Result {
    let sql = format!(
        "create sequence tries;
         create function hinder() returns trigger language plpgsql as $$ begin
             if nextval('public.tries') <= {tries} then {statement}; end if;
             return new;
         end $$;
         create trigger hinder before insert on worker.job for each row when (new.payload = '0')
             execute function hinder()"
    );
    rig.execute(sqlx::AssertSqlSafe(sql)).await
}

async fn run_after_a_refusal(rig: &Rig, slots: usize) -> Result<Vec<i32>> {
    // Once in its batch, and once alone.
    at_first_entry(rig, 2, "raise lock_not_available").await?;
    let (ran, gate) = (Log::new(), Gate::new());
    gate.open();
    start(rig, Awkward::new(rig, gate), slots, ran).await?;
    // A message that was returned comes back long before one whose return failed.
    rig.hurry(LEASE / 6, ran.has(4)).await
}

#[apply(on_orderly)]
async fn none_overtakes_a_message_that_the_ledger_cannot_take_yet(rig: &Rig) -> Result {
    send_tasks(rig, 0..4);
    assert_eq!(run_after_a_refusal(rig, 10).await?, numbers(0..4));
    rig.hurry(LEASE / 6, rig.no_message_is_left()).await
}

#[apply(on_orderly)]
async fn an_unreadable_message_with_no_slot_lets_none_overtake(rig: &Rig) -> Result {
    send_tasks(rig, 0..1);
    let unreadable = Content::Unreadable("it is not JSON".into());
    rig.memory().put_in_line("line", "not JSON", unreadable);
    send_tasks(rig, 1..4);
    assert_eq!(run_after_a_refusal(rig, 1).await?, numbers(0..4));
    rig.count_reaches("state = 'failed'", 1).await
}

#[apply(on_orderly)]
async fn none_overtakes_messages_that_arrive_during_a_shutdown(rig: &Rig) -> Result {
    send_tasks(rig, 0..4);
    let (ran, gate) = (Log::new(), Gate::new());
    let leaving = start(rig, Awkward::new(rig, gate), 10, ran).await?;
    eventually(async || rig.hidden_messages().await, |hidden| *hidden == 2).await?;
    leaving.begin_shutdown();
    eventually(async || Ok(leaving.monitor.ready().is_ok()), |ready| !ready).await?;
    gate.open();
    leaving.stop().await?;

    start(rig, rig.source(), 10, ran).await?;
    assert_eq!(rig.hurry(LEASE / 6, ran.has(4)).await?, numbers(0..4));
    rig.hurry(LEASE / 6, rig.no_message_is_left()).await
}

#[apply(on_orderly)]
async fn none_overtakes_messages_whose_entry_outlasts_their_visibility(rig: &Rig) -> Result {
    send_tasks(rig, 0..6);
    rig.execute("create table go ()").await?;
    let wait = "while not exists (select from public.go) loop perform pg_sleep(0.02); end loop";
    at_first_entry(rig, 1, wait).await?;
    let ran = Log::new();
    start(rig, rig.source(), 2, ran).await?;
    let is_entering = || sqlx::query_scalar("select is_called from tries").fetch_one(&rig.pool);
    until("an entry has begun", async || Ok(is_entering().await?)).await?;

    start(rig, rig.source(), 10, ran).await?;
    rig.memory().advance_clock(LEASE);
    let is_held_up = async || Ok(!rig.lock_waits().await?.is_empty());
    until("the other worker tries to enter them", is_held_up).await?;
    rig.execute("insert into go default values").await?;
    rig.hurry(LEASE / 6, rig.succeeded(6)).await?;
    assert_eq!(ran.all(), numbers(0..6));
    rig.hurry(LEASE / 6, rig.no_message_is_left()).await
}
