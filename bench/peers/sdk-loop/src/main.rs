//! The limit for SQS: `aws-sdk-sqs` receiving and deleting in tens, with no ledger and no heartbeat.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use aws_sdk_sqs::{
    Client,
    config::{Credentials, Region},
    types::{DeleteMessageBatchRequestEntry, QueueAttributeName, SendMessageBatchRequestEntry},
};
use bench_contestant::{Contestant, Spec, handle};
use futures_util::future::try_join_all;
use tokio::task::JoinSet;

/// The most messages that one SQS request can carry.
const BATCH: u32 = 10;

#[derive(Clone)]
struct SdkLoop {
    client: Client,
    url: String,
}

impl SdkLoop {
    async fn send(&self, jobs: Range<u32>) -> Result<()> {
        let mut request = self.client.send_message_batch().queue_url(&self.url);
        for n in jobs {
            let entry = SendMessageBatchRequestEntry::builder().id(n.to_string());
            request = request.entries(entry.message_body(n.to_string()).build()?);
        }
        let failed = request.send().await?.failed;
        ensure!(failed.is_empty(), "sends failed: {failed:?}");
        Ok(())
    }

    async fn consume(self) -> Result<()> {
        loop {
            let receive = self.client.receive_message().queue_url(&self.url);
            let receive = receive.max_number_of_messages(BATCH as i32);
            let received = receive.wait_time_seconds(20).send().await?;
            if received.messages().is_empty() {
                continue;
            }
            let mut delete = self.client.delete_message_batch().queue_url(&self.url);
            for message in received.messages.unwrap_or_default() {
                handle(message.body().unwrap_or_default().parse()?).await;
                let entry = DeleteMessageBatchRequestEntry::builder()
                    .set_id(message.message_id)
                    .set_receipt_handle(message.receipt_handle);
                delete = delete.entries(entry.build()?);
            }
            let failed = delete.send().await?.failed;
            ensure!(failed.is_empty(), "deletes failed: {failed:?}");
        }
    }
}

impl Contestant for SdkLoop {
    async fn connect(spec: &Spec) -> Result<Self> {
        let sqs = spec.sqs.as_ref().context("the SDK loop needs a queue")?;
        let config = aws_sdk_sqs::Config::builder()
            .endpoint_url(&sqs.endpoint)
            .region(Region::new("us-east-1"))
            .credentials_provider(Credentials::new("bench", "bench", None, None, "bench"))
            .http_client(aws_smithy_http_client::Builder::new().build_http())
            .build();
        Ok(Self {
            client: Client::from_conf(config),
            url: sqs.queue_url.clone(),
        })
    }

    async fn enqueue(&self, n: u32) -> Result<()> {
        self.send(n..n + 1).await
    }

    async fn enqueue_many(&self, jobs: Range<u32>) -> Result<()> {
        let firsts = jobs.clone().step_by(BATCH as usize);
        try_join_all(firsts.map(|first| self.send(first..jobs.end.min(first + BATCH)))).await?;
        Ok(())
    }

    async fn work(&self, slots: u32) -> Result<()> {
        let mut loops: JoinSet<_> = (0..slots / BATCH).map(|_| self.clone().consume()).collect();
        loops.join_next().await.context("too few slots")??
    }

    async fn unfinished(&self) -> Result<u64> {
        let request = self.client.get_queue_attributes().queue_url(&self.url);
        let answer = request
            .attribute_names(QueueAttributeName::ApproximateNumberOfMessages)
            .attribute_names(QueueAttributeName::ApproximateNumberOfMessagesNotVisible)
            .send()
            .await?;
        let counts = answer.attributes.context("SQS gave no counts")?;
        counts.values().map(|count| Ok(count.parse::<u64>()?)).sum()
    }
}

fn main() -> Result<()> {
    bench_contestant::main::<SdkLoop>()
}
