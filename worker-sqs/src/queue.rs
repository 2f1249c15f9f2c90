use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use aws_config::{BehaviorVersion, SdkConfig};
use aws_sdk_sqs::Client;
use aws_sdk_sqs::config::retry::RetryConfig;
use aws_sdk_sqs::config::timeout::TimeoutConfig;
use aws_sdk_sqs::config::{IdentityCache, StalledStreamProtectionConfig};
use aws_sdk_sqs::types::QueueAttributeName;
use worker_core::{BoxError, Error, Job};

use crate::broker::CALL_TIMEOUT;
use crate::error::checked;

/// One SQS queue, standard or FIFO, to pass to `Worker::queue` or `Relay::queue`.
///
/// The queue is checked when that worker or relay starts. Its own visibility timeout is not used.
///
/// # Other producers
///
/// Any SQS client may send `{"kind": "render_report", "payload": {…}, "key": "…"}`, where `key` is
/// optional, directly or through SNS. The message becomes a job with the same guarantees as any
/// other. One that cannot be understood becomes a failed job, with its body intact. On a FIFO
/// queue, each message group runs in order.
#[derive(Clone)]
#[must_use]
pub struct SqsQueue {
    config: SdkConfig,
    pub(crate) client: Client,
    /// The same, with a timeout that allows for a poll's wait.
    pub(crate) poller: Client,
    pub(crate) url: String,
    pub(crate) long_poll: Duration,
    pub(crate) count_lag: Duration,
    pub(crate) raw_kind: Option<&'static str>,
}

impl SqsQueue {
    /// The queue at `url`, with the region, credentials and endpoint that the AWS SDK finds in the
    /// environment.
    pub async fn connect(url: &str) -> Result<Self, Error> {
        check_url(url)?;
        Ok(Self::new(
            &aws_config::load_defaults(BehaviorVersion::latest()).await,
            url,
        ))
    }

    /// The queue at `url`, with your own AWS settings, whose timeouts and retries it overrides.
    ///
    /// If they include an HTTP client, do not share that with handlers: its connections run on
    /// whichever runtime opened them, and would stall when handlers block it.
    pub fn new(config: &SdkConfig, url: impl Into<String>) -> Self {
        let client = client(config, CALL_TIMEOUT);
        Self {
            config: config.clone(),
            poller: client.clone(),
            client,
            url: url.into(),
            long_poll: Duration::from_secs(5),
            count_lag: Duration::from_secs(90),
            raw_kind: None,
        }
    }

    /// How long a receive waits for a message: 5 s by default, in whole seconds from 1 to 20.
    ///
    /// A longer wait costs fewer requests while idle. It also delays shutdown, which lets open polls finish.
    pub fn long_poll(mut self, wait: Duration) -> Self {
        self.long_poll = wait;
        self
    }

    /// How long SQS's counts may take to include a message: 90 s by default, and at least 1 s.
    ///
    /// A message that was purged, expired or redriven is sent again soon after this. Shorten it for
    /// LocalStack, whose counts are exact. On AWS that would send some messages twice, to no harm.
    pub fn count_lag(mut self, lag: Duration) -> Self {
        self.count_lag = lag;
        self
    }

    /// Takes the whole body of each other producer's message as the payload of a `J`, as for S3
    /// events. SNS's wrapping is removed, and S3's test event is dropped.
    pub fn raw_bodies<J: Job>(mut self) -> Self {
        self.raw_kind = Some(J::KIND);
        self
    }

    /// The queue's attributes, for `workerctl doctor`.
    #[doc(hidden)]
    pub async fn attributes(&self) -> Result<BTreeMap<String, String>, BoxError> {
        let call = self.reconnect()?.client.get_queue_attributes();
        let call = call
            .queue_url(&self.url)
            .attribute_names(QueueAttributeName::All);
        let answer = checked("GetQueueAttributes", &self.url, call.send().await)?;
        let attributes = answer.attributes.into_iter().flatten();
        Ok(attributes
            .map(|(name, value)| (name.to_string(), value))
            .collect())
    }

    pub(crate) fn is_fifo(&self) -> bool {
        self.url.ends_with(".fifo")
    }

    /// A checked copy with connections of its own.
    pub(crate) fn reconnect(&self) -> Result<Arc<Self>, BoxError> {
        check_url(&self.url)?;
        if !(1..=20).contains(&self.long_poll.as_secs()) || self.long_poll.subsec_nanos() > 0 {
            let problem = format!("{:?}; use whole seconds from 1 to 20", self.long_poll);
            return Err(Error::invalid("long_poll", problem).into());
        }
        if self.count_lag < Duration::from_secs(1) {
            return Err(Error::invalid(
                "count_lag",
                format!("{:?}; use a second or more", self.count_lag),
            )
            .into());
        }
        if self.config.region().is_none() {
            return Err(Error::invalid("AWS region", "there is none; set AWS_REGION").into());
        }
        let (client, poller) = (
            client(&self.config, CALL_TIMEOUT),
            client(&self.config, self.long_poll + CALL_TIMEOUT),
        );
        Ok(Arc::new(Self {
            client,
            poller,
            ..self.clone()
        }))
    }
}

fn client(config: &SdkConfig, timeout: Duration) -> Client {
    let config = aws_sdk_sqs::config::Builder::from(config)
        .behavior_version_latest()
        // The SDK would wait a quarter of an hour, and retries no failed entry of a batch.
        .timeout_config(
            TimeoutConfig::builder()
                .operation_timeout(timeout)
                .connect_timeout(CALL_TIMEOUT)
                .build(),
        )
        .retry_config(RetryConfig::disabled())
        .stalled_stream_protection(StalledStreamProtectionConfig::disabled())
        // A shared cache would make the engine wait on a refresh that a blocked runtime had begun.
        .identity_cache(IdentityCache::lazy().build());
    Client::from_conf(config.build())
}

fn check_url(url: &str) -> Result<(), Error> {
    let rest = url
        .strip_prefix("https://")
        .or_else(|| url.strip_prefix("http://"));
    // Not quoted: a database URL given here by mistake would show its password.
    if rest.is_none_or(|rest| !rest.trim_end_matches('/').contains('/') || rest.contains('@')) {
        let form = "give the queue's URL, as in https://sqs.REGION.amazonaws.com/ACCOUNT/NAME";
        return Err(Error::invalid("queue URL", form));
    }
    Ok(())
}

impl fmt::Debug for SqsQueue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SqsQueue")
            .field("url", &self.url)
            .finish_non_exhaustive()
    }
}
