//! Asks for an order's tasks as a careful application would, and keeps what it was told.

mod flow;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use aws_sdk_sqs::config::retry::RetryConfig;
use aws_sdk_sqs::types::SendMessageBatchRequestEntry;
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::time::sleep;
use worker_core::{Cancellation, Client, Enqueued, Error, Group, Job, JobId, JobRequest, JobState};
use worker_pg::ClientExt;

pub use self::flow::resend_signals;
use crate::evidence::{Receipt, Told};
use crate::plan::{Order, Route};
use crate::stack::Stack;
use crate::task::{Batched, LIMIT, PAUSED_QUEUE, Part, Task};

const POLL: Duration = Duration::from_millis(100);
/// How long a draft waits before it is due, and a canceller for its job to start.
pub const WINDOW: Duration = Duration::from_secs(3);

/// What a producer was told, and of which job.
type Answer = (Told, Option<JobId>);

pub async fn place(stack: &Stack, Order { route, tasks }: Order) -> Result<Vec<Receipt>> {
    let (client, order) = (&stack.client, tasks[0].name.0);
    let each = |answer| vec![answer; tasks.len()];
    let told = match route {
        Route::Batch { keyed: true } => keyed_batch(client, &tasks, Task::keyed).await?,
        Route::Batch { keyed: false } => match client.enqueue_many(tasks.clone()).await {
            Ok(answers) => answers.into_iter().map(told).collect::<Result<_>>()?,
            Err(error) => each(told(Err(error))?),
        },
        Route::Singly { keyed } => {
            let one = async |&task: &Task| match keyed {
                true => told(insist(|| client.enqueue(task.keyed())).await),
                false => told(client.enqueue(task).await),
            };
            try_join_all(tasks.iter().map(one)).await?
        }
        Route::Twice => {
            let ask = || keyed_batch(client, &tasks, Task::keyed);
            let (first, second) = tokio::try_join!(ask(), ask())?;
            // The ids differ only if a failover lost the older job.
            let agreed = |(a, b): (Answer, Answer)| match a.0 == b.0 {
                true => (a.0, a.1.max(b.1)),
                false => (Told::Conflict, None),
            };
            first.into_iter().zip(second).map(agreed).collect()
        }
        Route::Transaction { commit } => each((in_transaction(stack, &tasks, commit).await?, None)),
        Route::Envelope { .. } | Route::Fifo => {
            each((send_envelopes(stack, &tasks, route).await?, None))
        }
        Route::Group { limit } => {
            let group = Group::new(order.to_string(), limit);
            keyed_batch(client, &tasks, |task| task.keyed().group(group.clone())).await?
        }
        Route::Cancel { once_running } => vec![cancel(client, tasks[0], once_running).await?],
        Route::Replace => vec![replace(client, tasks[0]).await?],
        Route::Batched => {
            let request = |task: Task| JobRequest::new(Batched(task)).key(task.key());
            keyed_batch(client, &tasks, request).await?
        }
        Route::Limited => {
            let request = |task: Task| {
                let request = task.keyed().limit(LIMIT).limit_key(task.limit_key());
                match task.name.0 % 3 {
                    0 => request.queue(PAUSED_QUEUE),
                    _ => request,
                }
            };
            keyed_batch(client, &tasks, request).await?
        }
        Route::Ranked => {
            keyed_batch(client, &tasks, |task| {
                task.keyed().priority(task.priority())
            })
            .await?
        }
        Route::Debounced => flow::debounce(client, &tasks).await?,
        Route::Move { forward } => vec![flow::reschedule(client, tasks[0], forward).await?],
        Route::Chain => flow::chain(client, &tasks).await?,
        // With a priority a job resumes by a claim, and without one by a message.
        Route::Workflow => {
            let request = |task: Task| {
                task.keyed()
                    .priority(i32::from(!task.name.0.is_multiple_of(3)))
            };
            keyed_batch(client, &tasks, request).await?
        }
        Route::Paused => {
            keyed_batch(client, &tasks, |task| task.keyed().queue(PAUSED_QUEUE)).await?
        }
    };
    let receipts = tasks.into_iter().zip(told);
    Ok(receipts
        .map(|(task, (told, job))| Receipt {
            task,
            route,
            order,
            told,
            job,
        })
        .collect())
}

/// Repeats a call that is safe to repeat, until the ledger answers it.
pub async fn insist<T, F>(call: impl Fn() -> F) -> Result<T, Error>
where
    F: Future<Output = Result<T, Error>>,
{
    loop {
        match call().await {
            Err(Error::Ledger(_)) => sleep(POLL).await,
            answer => return answer,
        }
    }
}

fn told(answer: Result<Enqueued, Error>) -> Result<Answer> {
    match answer {
        Ok(job) => Ok((Told::Accepted, Some(job.id))),
        Err(Error::Ledger(_)) => Ok((Told::Unknown, None)),
        Err(Error::KeyConflict { .. }) => Ok((Told::Conflict, None)),
        Err(error) => Err(error.into()),
    }
}

async fn keyed_batch(
    client: &Client,
    tasks: &[Task],
    request: impl Fn(Task) -> JobRequest,
) -> Result<Vec<Answer>> {
    let answers = insist(|| client.enqueue_many(tasks.iter().copied().map(&request))).await?;
    answers.into_iter().map(told).collect()
}

async fn in_transaction(stack: &Stack, tasks: &[Task], commit: bool) -> Result<Told> {
    let Ok(mut tx) = stack.pool.begin().await else {
        return Ok(Told::RolledBack);
    };
    let answers = match stack.client.enqueue_many_in(&mut tx, tasks.to_vec()).await {
        Err(Error::Ledger(_)) => return Ok(Told::RolledBack),
        answers => answers?,
    };
    answers
        .into_iter()
        .try_for_each(|answer| answer.map(drop))?;
    // Time for a worker to start the jobs too soon, or for a crash to strike.
    sleep(POLL).await;
    Ok(match commit {
        true => tx.commit().await.map_or(Told::Unknown, |()| Told::Accepted),
        false => Told::RolledBack,
    })
}

async fn send_envelopes(stack: &Stack, tasks: &[Task], route: Route) -> Result<Told> {
    let sqs = stack.sqs.as_ref().context("envelopes need SQS")?;
    let (fifo, keyed) = (
        route == Route::Fifo,
        route == Route::Envelope { keyed: true },
    );
    let entry = |task: &Task| {
        let mut envelope = json!({ "kind": Task::KIND, "payload": task });
        if keyed {
            envelope["key"] = task.key().into();
        }
        SendMessageBatchRequestEntry::builder()
            .id(task.key())
            .message_body(envelope.to_string())
            .set_message_group_id(fifo.then(|| tasks[0].key()))
            .set_message_deduplication_id(fifo.then(|| task.key()))
            .build()
    };
    let batch = sqs
        .client
        .send_message_batch()
        .queue_url(if fifo {
            sqs.fifo.url()
        } else {
            sqs.outside.url()
        })
        .set_entries(Some(tasks.iter().map(entry).collect::<Result<_, _>>()?));
    for _ in 0..if keyed { 2 } else { 1 } {
        // The SDK's own retry would make a second job of an envelope that has no key.
        let once = aws_sdk_sqs::Config::builder().retry_config(RetryConfig::disabled());
        let Ok(sent) = batch.clone().customize().config_override(once).send().await else {
            return Ok(Told::Unknown);
        };
        ensure!(sent.failed.is_empty(), "SQS refused {:?}", sent.failed);
    }
    Ok(Told::Accepted)
}

async fn cancel(client: &Client, task: Task, once_running: bool) -> Result<Answer> {
    let id = insist(|| client.enqueue(task.keyed())).await?.id;
    let asked = Instant::now();
    while once_running && asked.elapsed() < WINDOW {
        sleep(POLL).await;
        let status = insist(|| client.status(id)).await?;
        if status.is_none_or(|status| status.state != JobState::Queued) {
            break;
        }
    }
    let told = match insist(|| client.cancel(id)).await {
        Ok(Cancellation::Cancelled | Cancellation::Stopping) => Told::Cancelled,
        Ok(Cancellation::TooLate(_)) => Told::TooLateToCancel,
        // The job is still owed, and the checker will ask where it went.
        Err(Error::NotFound(_)) => Told::Accepted,
        answer => bail!("cancel answered {answer:?}, which the soak does not know"),
    };
    Ok((told, Some(id)))
}

async fn replace(client: &Client, task: Task) -> Result<Answer> {
    let asked = Instant::now();
    let draft = || task.part(Part::Draft).keyed().delay(WINDOW);
    let id = insist(|| client.enqueue(draft())).await?.id;
    loop {
        match insist(|| client.delete(id)).await {
            // Not found: an earlier call did it, and its answer was lost.
            Ok(()) | Err(Error::NotFound(_)) => break,
            Err(Error::WrongState { .. }) => sleep(POLL).await,
            Err(error) => return Err(error.into()),
        }
    }
    let in_time = asked.elapsed() < WINDOW;
    Ok(match told(insist(|| client.enqueue(task.keyed())).await)? {
        (Told::Accepted, job) => (Told::Replaced { in_time }, job),
        other => other,
    })
}
