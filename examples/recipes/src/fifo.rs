//! On a FIFO queue, each of another producer's message groups runs in order, through failures too,
//! while other groups go on. A `Client`'s own jobs are ordered by `Group` instead, on any queue.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;
use worker_core::{Context, Handler, Job, JobError, RetryPolicy, async_trait};
use worker_localstack::Queue;

use crate::support::{Stack, beside, until};

#[derive(Serialize, Deserialize)]
struct OrderEvent(String);

impl Job for OrderEvent {
    const KIND: &'static str = "order_event";
    type Output = ();

    // A type's settings hold for other producers' messages too.
    fn retry_policy(&self) -> RetryPolicy {
        let wait = Duration::from_millis(500);
        RetryPolicy::attempts(100).backoff(wait, wait)
    }
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

#[async_trait]
impl Handler<OrderEvent> for Log {
    async fn run(&self, OrderEvent(event): OrderEvent, ctx: Context) -> Result<(), JobError> {
        let mut log = self.0.lock().unwrap();
        // Order A's first event fails at least once, and until two others are through.
        if event == "A placed" && (ctx.attempt() == 1 || log.len() < 2) {
            return Err("the warehouse is not answering".into());
        }
        log.push(event);
        Ok(())
    }
}

pub async fn run() -> Result<()> {
    let queue = Queue::builder()
        .fifo()
        .attribute("ContentBasedDeduplication", "true");
    let stack = Stack::with_queue(queue.create().await?).await?;

    let sqs = stack.queue.client();
    for (order, step) in [
        ("A", "placed"),
        ("A", "paid"),
        ("A", "shipped"),
        ("B", "placed"),
        ("B", "paid"),
    ] {
        let body = json!({ "kind": "order_event", "payload": format!("{order} {step}") });
        let message = sqs
            .send_message()
            .queue_url(stack.queue.url())
            .message_group_id(order);
        message.message_body(body.to_string()).send().await?;
    }

    let log = Log::default();
    let all_five = until(async || Ok(log.0.lock().unwrap().len() == 5));
    beside(stack.worker().handle(log.clone()), all_five).await?;

    let log = log.0.lock().unwrap();
    assert_eq!(
        *log,
        ["B placed", "B paid", "A placed", "A paid", "A shipped"]
    );
    println!("{}", log.join(", "));
    Ok(())
}
