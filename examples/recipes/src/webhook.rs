//! An effect outside Postgres can repeat: a worker may die after sending, before its success is
//! stored. So send `ctx.stable_key()`, and let the receiver act once for each key.
//!
//! The worker here is a child process, and is killed at that very moment.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::{Router, routing::post};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;
use tokio::process::{Child, Command};
use worker_core::{Context, Handler, Job, JobError, JobState, Worker, async_trait};
use worker_pg::PgLedger;
use worker_sqs::SqsQueue;

use crate::support::{Stack, until};

#[derive(Serialize, Deserialize)]
struct SendWebhook {
    url: String,
    event: String,
}

impl Job for SendWebhook {
    const KIND: &'static str = "send_webhook";
    type Output = ();
}

struct Sender(reqwest::Client);

#[async_trait]
impl Handler<SendWebhook> for Sender {
    async fn run(&self, job: SendWebhook, ctx: Context) -> Result<(), JobError> {
        let request = self
            .0
            .post(job.url)
            .header("Idempotency-Key", ctx.stable_key());
        request.body(job.event).send().await?.error_for_status()?;
        Ok(())
    }
}

/// The other side. A real one stores the key and the effect in one transaction.
#[derive(Default)]
struct Receiver {
    requests: usize,
    keys: HashSet<HeaderValue>,
    acted_on: Vec<String>,
}

async fn receive(
    State(receiver): State<Arc<Mutex<Receiver>>>,
    headers: HeaderMap,
    event: String,
) -> StatusCode {
    let Some(key) = headers.get("Idempotency-Key") else {
        return StatusCode::BAD_REQUEST;
    };
    let is_first_request = {
        let mut receiver = receiver.lock().unwrap();
        if receiver.keys.insert(key.clone()) {
            receiver.acted_on.push(event);
        }
        receiver.requests += 1;
        receiver.requests == 1
    };
    if is_first_request {
        // No answer, so that the kill comes between the effect and the success.
        std::future::pending::<()>().await;
    }
    StatusCode::NO_CONTENT
}

const DATABASE_URL: &str = "WEBHOOK_RECIPE_DATABASE_URL";
const QUEUE_URL: &str = "WEBHOOK_RECIPE_QUEUE_URL";

fn spawn_worker(stack: &Stack) -> std::io::Result<Child> {
    Command::new(std::env::current_exe()?)
        .arg("webhook")
        .env(DATABASE_URL, stack.database.url())
        .env(QUEUE_URL, stack.queue.url())
        .envs(stack.queue.env())
        .kill_on_drop(true)
        .spawn()
}

async fn be_the_worker(database_url: &str, queue_url: &str) -> Result<()> {
    let worker = Worker::new(PgLedger::connect(database_url).await?)
        .queue("default", SqsQueue::connect(queue_url).await?)
        .handle(Sender(reqwest::Client::builder().no_proxy().build()?))
        // A killed worker's job restarts when its lease lapses.
        .lease(Duration::from_secs(3));
    Ok(worker.run().await?)
}

pub async fn run() -> Result<()> {
    if let (Ok(database), Ok(queue)) = (std::env::var(DATABASE_URL), std::env::var(QUEUE_URL)) {
        return be_the_worker(&database, &queue).await;
    }

    let receiver = Arc::new(Mutex::new(Receiver::default()));
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}", listener.local_addr()?);
    let app = Router::new()
        .route("/", post(receive))
        .with_state(receiver.clone());
    tokio::spawn(async { axum::serve(listener, app).await });

    let stack = Stack::start().await?;
    let job = stack
        .client
        .enqueue(SendWebhook {
            url,
            event: "order.paid".into(),
        })
        .await?;

    let mut first = spawn_worker(&stack)?;
    until(async || Ok(receiver.lock().unwrap().requests > 0)).await?;
    first.kill().await?;

    let mut second = spawn_worker(&stack)?;
    until(async || Ok(stack.status(job.id).await?.state == JobState::Succeeded)).await?;
    second.kill().await?;

    let receiver = receiver.lock().unwrap();
    assert!(receiver.requests >= 2);
    assert_eq!(receiver.acted_on, ["order.paid"]);
    println!(
        "the webhook was sent {} times, and acted on once",
        receiver.requests
    );
    Ok(())
}
