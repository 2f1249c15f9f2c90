//! What the handlers wrote, what the ledger says, and what SQS holds.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use aws_sdk_sqs::types::QueueAttributeName;
use sqlx::types::Uuid;
use system_tests::{Action, Call};
use worker_core::{JobId, JobState, JobStatus};
use worker_localstack::Queue;

use super::{Rig, Worker, until, until_some};

/// A line of the handlers' journal.
#[derive(Clone, Debug)]
pub struct Event {
    pub job: JobId,
    pub worker: String,
    pub what: String,
    pub attempt: i32,
    /// On the clock of [`system_tests::script::now`].
    pub at: Duration,
}

impl Rig {
    /// Every event, oldest first.
    pub async fn journal(&self) -> Result<Vec<Event>> {
        self.read_journal(None, None).await
    }

    async fn read_journal(&self, job: Option<JobId>, what: Option<&str>) -> Result<Vec<Event>> {
        let sql = "select * from event where job = coalesce($1, job) and what = coalesce($2, what) order by at";
        let rows = sqlx::query_as(sql)
            .bind(job.map(|job| job.as_uuid()))
            .bind(what);
        let rows = rows.fetch_all(&self.pool).await?;
        let event = |(job, worker, what, attempt, at): (Uuid, _, _, _, _)| Event {
            job: job.into(),
            worker,
            what,
            attempt,
            at: Duration::from_secs_f64(at),
        };
        Ok(rows.into_iter().map(event).collect())
    }

    pub async fn events(&self, job: JobId, what: &str) -> Result<Vec<Event>> {
        self.read_journal(Some(job), Some(what)).await
    }

    /// Every job's starts, oldest first.
    pub async fn all_starts(&self) -> Result<Vec<Event>> {
        self.read_journal(None, Some("started")).await
    }

    /// Waits for the job's `nth` such event, counting from 1.
    pub async fn event(&self, job: JobId, what: &str, nth: usize) -> Result<Event> {
        let awaited = format!("{job} has {what} {nth} times");
        until_some(&awaited, async || {
            Ok(self.events(job, what).await?.into_iter().nth(nth - 1))
        })
        .await
    }

    pub async fn all_started(&self, jobs: &[JobId]) -> Result<()> {
        for job in jobs {
            self.event(*job, "started", 1).await?;
        }
        Ok(())
    }

    pub async fn starts(&self, job: JobId) -> Result<usize> {
        Ok(self.events(job, "started").await?.len())
    }

    /// The worker behind each of the job's committed writes.
    pub async fn effects(&self, job: JobId) -> Result<Vec<String>> {
        let workers = sqlx::query_scalar("select worker from effect where job = $1");
        Ok(workers.bind(job.as_uuid()).fetch_all(&self.pool).await?)
    }

    /// The job's committed notes, sorted.
    pub async fn notes(&self, job: JobId) -> Result<Vec<String>> {
        let notes = sqlx::query_scalar("select what from note where job = $1 order by what");
        Ok(notes.bind(job.as_uuid()).fetch_all(&self.pool).await?)
    }

    pub async fn parks(&self, job: JobId) -> Result<()> {
        until(&format!("{job} parks"), async || {
            Ok(self.status(job).await?.waiting_on.is_some())
        })
        .await
    }

    /// Waits until an attempt's failure is recorded.
    pub async fn awaits_retry(&self, job: JobId) -> Result<JobStatus> {
        let failed = |it: &JobStatus| it.state == JobState::Queued && !it.errors.is_empty();
        test_harness::eventually(async || self.status(job).await, failed).await
    }

    pub async fn status(&self, job: JobId) -> Result<JobStatus> {
        self.client
            .status(job)
            .await?
            .with_context(|| format!("{job} is lost"))
    }

    /// Waits for the job to finish, which it must in this state.
    pub async fn ends(&self, job: JobId, state: JobState) -> Result<JobStatus> {
        let finished =
            async || Ok(Some(self.status(job).await?).filter(|it| it.state.is_finished()));
        let status = until_some(&format!("{job} finishes"), finished).await?;
        ensure!(status.state == state, "expected {state}: {status:?}");
        Ok(status)
    }

    /// Waits for each job to succeed, with exactly one committed write.
    pub async fn take_effect_once(&self, jobs: &[JobId]) -> Result<()> {
        for job in jobs {
            self.ends(*job, JobState::Succeeded).await?;
            let effects = self.effects(*job).await?;
            ensure!(effects.len() == 1, "{job} took effect on {effects:?}");
        }
        Ok(())
    }

    /// Waits for each job to succeed, with one start, one attempt and no error.
    pub async fn run_once(&self, jobs: &[JobId]) -> Result<()> {
        for job in jobs {
            let status = self.ends(*job, JobState::Succeeded).await?;
            let starts = self.starts(*job).await?;
            ensure!(
                (starts, status.attempt, status.errors.len()) == (1, 1, 0),
                "{starts} starts: {status:?}"
            );
        }
        Ok(())
    }

    /// Waits until Postgres has answered the next statement with this text that comes through the proxy.
    pub fn sees(&self, statement: &str) -> impl Future<Output = Result<()>> + use<> {
        let trap = self.postgres.hold_answer(statement);
        trap.release();
        async move { trap.springs().await }
    }

    /// The id of each message that a worker was given, as often as it was.
    pub fn deliveries(&self) -> Vec<String> {
        message_ids(self.sqs().calls(Action::Receive))
    }

    pub fn deliveries_to(&self, worker: &Worker) -> Vec<String> {
        let mut receives = self.sqs().calls(Action::Receive);
        receives.retain(|call| call.caller == worker.id());
        message_ids(receives)
    }

    /// How many messages a queue holds, hidden ones included.
    pub async fn messages_in(&self, queue: &Queue) -> Result<u32> {
        let names = [
            QueueAttributeName::ApproximateNumberOfMessages,
            QueueAttributeName::ApproximateNumberOfMessagesNotVisible,
        ];
        let request = queue.client().get_queue_attributes().queue_url(queue.url());
        let answer = request
            .set_attribute_names(Some(names.to_vec()))
            .send()
            .await?;
        let counts = answer.attributes.context("SQS gave no counts")?;
        names
            .iter()
            .map(|name| Ok(counts[name].parse::<u32>()?))
            .sum()
    }

    pub async fn queue_holds(&self, messages: u32) -> Result<()> {
        let awaited = format!("the queue holds {messages} messages");
        until(&awaited, async || {
            Ok(self.messages_in(self.queue()).await? == messages)
        })
        .await
    }

    /// Has SQS move a message to the returned queue once it has been received so many times.
    pub async fn redrive_after(&self, receives: u32) -> Result<Queue> {
        let dead_letters = worker_localstack::queue().await?;
        let policy = serde_json::json!({ "deadLetterTargetArn": dead_letters.arn(), "maxReceiveCount": receives });
        let request = self
            .queue()
            .client()
            .set_queue_attributes()
            .queue_url(self.queue().url());
        request
            .attributes(QueueAttributeName::RedrivePolicy, policy.to_string())
            .send()
            .await?;
        Ok(dead_letters)
    }
}

fn message_ids(receives: Vec<Call>) -> Vec<String> {
    let messages = receives.iter().flat_map(|call| call.answered("Messages"));
    messages
        .map(|message| message["MessageId"].to_string())
        .collect()
}
