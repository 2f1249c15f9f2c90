use std::collections::HashMap;

use aws_config::SdkConfig;
use aws_sdk_sqs::Client;
use aws_sdk_sqs::error::{DisplayErrorContext, ProvideErrorMetadata};
use aws_sdk_sqs::types::QueueAttributeName;
use uuid::Uuid;

use super::access;
use crate::error::{Error, Result};
use crate::{host, task};

/// An SQS queue of one test's own.
///
/// It goes with the shared LocalStack. On a server named by `WORKER_TEST_SQS_URL` it is deleted
/// when this handle is dropped, so keep the handle for as long as you use the URL.
#[derive(Debug)]
#[must_use]
pub struct Queue {
    name: String,
    url: String,
    arn: String,
    endpoint: String,
    external: bool,
}

impl Queue {
    /// Begins to describe a queue.
    ///
    /// ```no_run
    /// # async fn example() -> Result<(), worker_localstack::Error> {
    /// use worker_localstack::Queue;
    ///
    /// let queue = Queue::builder().fifo().attribute("VisibilityTimeout", "2").create().await?;
    /// # Ok(())
    /// # }
    /// ```
    pub fn builder() -> QueueBuilder {
        QueueBuilder::default()
    }

    /// The queue's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The queue's URL.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The queue's ARN, as a redrive policy needs it.
    pub fn arn(&self) -> &str {
        &self.arn
    }

    /// The server's URL, such as `http://127.0.0.1:14566`, with no slash at the end.
    pub fn endpoint(&self) -> &str {
        &self.endpoint
    }

    /// Settings for a client of this queue: its endpoint, a region and made-up credentials.
    ///
    /// Nothing comes from the environment, a profile or instance metadata. Each call makes a new
    /// connection pool, so that a connection never outlives the runtime that opened it.
    pub fn sdk_config(&self) -> SdkConfig {
        access::sdk_config(&self.endpoint)
    }

    /// A new client with [`sdk_config`](Self::sdk_config)'s settings.
    pub fn client(&self) -> Client {
        Client::new(&self.sdk_config())
    }

    /// Variables that point a child process's AWS SDK at this queue's server. They override the
    /// credentials, profile files, region, endpoint and proxy that it would inherit. Version 1 of
    /// the AWS CLI ignores the endpoint: give it `--endpoint-url` too.
    pub fn env(&self) -> Vec<(String, String)> {
        access::env(&self.endpoint)
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        if self.external {
            let delete = self.client().delete_queue().queue_url(&self.url);
            task::clean_up(task::CLEANUP_WAIT, async move {
                let _ = delete.send().await;
            });
        }
    }
}

/// Describes a [`Queue`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct QueueBuilder {
    attributes: HashMap<QueueAttributeName, String>,
}

impl QueueBuilder {
    /// Makes it a FIFO queue.
    pub fn fifo(self) -> Self {
        self.attribute("FifoQueue", "true")
    }

    /// Sets an attribute of SQS's `CreateQueue`, such as `VisibilityTimeout`.
    pub fn attribute(mut self, name: impl AsRef<str>, value: impl Into<String>) -> Self {
        self.attributes.insert(name.as_ref().into(), value.into());
        self
    }

    /// Creates the queue, after starting the shared LocalStack if need be.
    pub async fn create(self) -> Result<Queue> {
        let external = host::url_variable(
            "WORKER_TEST_SQS_URL",
            &["http"],
            "set it to an SQS emulator's endpoint, such as http://127.0.0.1:4566",
        )?;
        let server = match external.clone() {
            Some(url) => url,
            None => task::blocking(|| super::SHARED.url()).await?,
        };
        let failed = |reason| Error::Request {
            action: "create a queue",
            server: host::server_of(&server),
            reason,
        };
        let endpoint = server.origin().ascii_serialization();
        let client = Client::new(&access::sdk_config(&endpoint));

        let fifo = self.attributes.get(&QueueAttributeName::FifoQueue);
        let fifo = fifo.is_some_and(|value| value == "true");
        let suffix = if fifo { ".fifo" } else { "" };
        let name = format!("worker-test-{}{suffix}", Uuid::new_v4().simple());
        let url = client
            .create_queue()
            .queue_name(&name)
            .set_attributes(Some(self.attributes))
            .send()
            .await
            .map_err(|error| failed(reason(error)))?
            .queue_url
            .ok_or_else(|| failed("the answer has no URL".to_owned()))?;
        let arn = client
            .get_queue_attributes()
            .queue_url(&url)
            .attribute_names(QueueAttributeName::QueueArn)
            .send()
            .await
            .map_err(|error| failed(reason(error)))?
            .attributes
            .and_then(|mut attributes| attributes.remove(&QueueAttributeName::QueueArn))
            .ok_or_else(|| failed("the answer has no ARN".to_owned()))?;
        Ok(Queue {
            name,
            url,
            arn,
            endpoint,
            external: external.is_some(),
        })
    }
}

fn reason(error: impl ProvideErrorMetadata + std::error::Error) -> String {
    match error.message() {
        Some(message) => message.to_owned(),
        None => DisplayErrorContext(&error).to_string(),
    }
}
