//! An SQS queue, as another producer and an operator see it.

use aws_sdk_sqs::types::QueueAttributeName as Attribute;
use worker_localstack::{Queue, QueueBuilder};
use worker_sqs::SqsQueue;

use super::*;

pub struct Sqs {
    pub queue: Queue,
    pub api: aws_sdk_sqs::Client,
}

impl Sqs {
    pub async fn create(builder: QueueBuilder) -> Result<Self> {
        let queue = builder.create().await?;
        Ok(Self {
            api: queue.client(),
            queue,
        })
    }

    /// It takes the default 90 s to look for lost messages, so that sending again hides no fault.
    pub fn broker(&self) -> SqsQueue {
        SqsQueue::new(&self.queue.sdk_config(), self.queue.url()).long_poll(secs(1))
    }

    pub async fn send(&self, body: impl ToString) -> Result {
        let send = self.api.send_message().queue_url(self.queue.url());
        send.message_body(body.to_string()).send().await?;
        Ok(())
    }

    pub async fn send_in_line(&self, line: &str, body: impl ToString) -> Result {
        let send = self.api.send_message().queue_url(self.queue.url());
        let send = send.message_group_id(line).message_body(body.to_string());
        let send = send.message_deduplication_id(uuid::Uuid::new_v4());
        send.send().await?;
        Ok(())
    }

    pub async fn messages(&self) -> Result<Messages> {
        let get = self.api.get_queue_attributes().queue_url(self.queue.url());
        let attributes = get.attribute_names(Attribute::All).send().await?.attributes;
        let attributes = attributes.unwrap_or_default();
        Ok(Messages {
            visible: attributes[&Attribute::ApproximateNumberOfMessages].parse()?,
            hidden: attributes[&Attribute::ApproximateNumberOfMessagesNotVisible].parse()?,
        })
    }

    pub async fn purge(&self) -> Result {
        let purge = self.api.purge_queue().queue_url(self.queue.url());
        purge.send().await?;
        Ok(())
    }
}

/// The message by which another producer asks for `Task(n)`.
pub fn envelope(n: i32) -> serde_json::Value {
    serde_json::json!({ "kind": Task::KIND, "payload": n })
}
