//! Where the worker learns of jobs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_sdk_sqs::config::{Credentials, SharedCredentialsProvider};
use worker_core::broker::{Broker, Depth, Message, Notice};
use worker_core::{BoxError, Source, async_trait};
use worker_sqs::SqsQueue;

#[derive(clap::Args)]
#[group(id = "source")]
pub struct Args {
    /// The SQS queue. Without one, jobs come from Postgres alone.
    #[arg(long, requires = "sqs_endpoint")]
    queue_url: Option<String>,
    #[arg(long, requires = "queue_url")]
    sqs_endpoint: Option<String>,
    #[arg(long, value_parser = worker_core::parse_duration, default_value = "1s")]
    long_poll: Duration,
    /// Long by default, so that the search for lost messages covers up no other fault.
    #[arg(long, value_parser = worker_core::parse_duration, default_value = "24h")]
    count_lag: Duration,
    /// Uses a broker that panics once this gate is open.
    #[arg(long)]
    panic_at: Option<String>,
}

impl Args {
    pub fn build(self, gates: &Path) -> Source {
        match (self.panic_at, self.queue_url.zip(self.sqs_endpoint)) {
            (Some(gate), _) => Panicking(gates.join(gate)).into(),
            (None, Some((url, endpoint))) => {
                let queue = SqsQueue::new(&sdk_config(endpoint), url);
                queue
                    .long_poll(self.long_poll)
                    .count_lag(self.count_lag)
                    .into()
            }
            (None, None) => Source::postgres(),
        }
    }
}

/// Nothing comes from the environment, a profile or instance metadata.
fn sdk_config(endpoint: String) -> SdkConfig {
    let credentials = Credentials::new("test", "test", None, None, "system-tests");
    SdkConfig::builder()
        .behavior_version(BehaviorVersion::latest())
        .region(Region::from_static("us-east-1"))
        .credentials_provider(SharedCredentialsProvider::new(credentials))
        .endpoint_url(endpoint)
        .http_client(aws_smithy_http_client::Builder::new().build_http())
        .build()
}

/// An empty queue, whose `receive` panics once a file exists.
#[derive(Clone)]
struct Panicking(PathBuf);

#[async_trait]
impl Broker for Panicking {
    async fn open(&self) -> Result<Arc<dyn Broker>, BoxError> {
        Ok(Arc::new(self.clone()))
    }

    async fn send(&self, notices: &[Notice]) -> Vec<Result<(), BoxError>> {
        notices.iter().map(|_| Ok(())).collect()
    }

    async fn receive(&self, _: usize, _: Duration) -> Result<Vec<Message>, BoxError> {
        tokio::time::sleep(crate::POLL).await;
        assert!(!self.0.exists(), "a bug in the broker");
        Ok(Vec::new())
    }

    async fn hide(&self, _: &[String], _: Duration) -> Vec<Result<(), BoxError>> {
        Vec::new()
    }

    async fn delete(&self, _: &[String]) -> Vec<Result<(), BoxError>> {
        Vec::new()
    }

    async fn depth(&self) -> Result<Depth, BoxError> {
        Ok(Depth::default())
    }
}
