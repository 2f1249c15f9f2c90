//! The scaler, as KEDA calls it. The messages are declared anew here, from KEDA's definition.

use std::collections::HashMap;

use anyhow::Result;
use prost::Message;
use test_harness::{Rig, apply, case, eventually, soon};
use tonic::transport::Channel;
use tonic::{Code, Request, Status, Streaming};
use tonic_prost::ProstCodec;
use worker_ops::{Ops, OpsServer};

use crate::support::{LOOPBACK, Site, Task, on_one_thread};

#[derive(Message)]
struct ScaledObjectRef {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(string, tag = "2")]
    namespace: String,
    #[prost(map = "string, string", tag = "3")]
    scaler_metadata: HashMap<String, String>,
}

#[derive(Message)]
struct GetMetricsRequest {
    #[prost(message, optional, tag = "1")]
    scaled_object_ref: Option<ScaledObjectRef>,
    #[prost(string, tag = "2")]
    metric_name: String,
}

#[derive(Message)]
struct Metrics {
    #[prost(message, repeated, tag = "1")]
    each: Vec<Metric>,
}

#[derive(Message, PartialEq)]
struct Metric {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(int64, tag = "2")]
    integer: i64,
    #[prost(double, tag = "3")]
    float: f64,
}

type Metadata<'a> = &'a [(&'a str, &'a str)];

fn object(metadata: Metadata) -> ScaledObjectRef {
    let scaler_metadata = metadata
        .iter()
        .map(|&(key, value)| (key.into(), value.into()))
        .collect();
    ScaledObjectRef {
        name: "worker".into(),
        namespace: "shop".into(),
        scaler_metadata,
    }
}

struct Keda {
    channel: Channel,
    server: Option<OpsServer>,
}

impl Keda {
    async fn calling(ops: Ops) -> Result<Self> {
        let server = ops.serve_grpc(LOOPBACK)?;
        let mut keda = Self::at(&server.local_addr().to_string()).await?;
        keda.server = Some(server);
        Ok(keda)
    }

    async fn at(address: &str) -> Result<Self> {
        let channel = Channel::from_shared(format!("http://{address}"))?;
        Ok(Self {
            channel: channel.connect().await?,
            server: None,
        })
    }

    /// On the wire a single reply is a stream of one.
    async fn open<Out>(
        &self,
        method: &str,
        request: impl Message + 'static,
    ) -> Result<Streaming<Out>, Status>
    where
        Out: Message + Default + 'static,
    {
        let mut client = tonic::client::Grpc::new(self.channel.clone());
        client.ready().await.unwrap();
        let path = format!("/externalscaler.ExternalScaler/{method}")
            .parse()
            .unwrap();
        Ok(client
            .server_streaming(Request::new(request), path, ProstCodec::default())
            .await?
            .into_inner())
    }

    async fn call<Out>(&self, method: &str, request: impl Message + 'static) -> Result<Out, Status>
    where
        Out: Message + Default + 'static,
    {
        Ok(self
            .open(method, request)
            .await?
            .message()
            .await?
            .expect("a reply"))
    }

    async fn metrics(&self, metadata: Metadata<'_>) -> Result<Vec<Metric>, Status> {
        let request = GetMetricsRequest {
            scaled_object_ref: Some(object(metadata)),
            metric_name: "asked".into(),
        };
        Ok(self.call::<Metrics>("GetMetrics", request).await?.each)
    }

    async fn is_active(&self, metadata: Metadata<'_>) -> Result<bool> {
        let ask = async || Ok(self.call("IsActive", object(metadata)).await);
        let answered = |answer: &Result<bool, Status>| {
            !answer
                .as_ref()
                .is_err_and(|status| status.code() == Code::Unavailable)
        };
        Ok(eventually(ask, answered).await??)
    }

    /// A count that is slow, as on a busy machine, gives `Unavailable`.
    async fn codes(&self, metadata: Metadata<'_>) -> Result<[Code; 4]> {
        let ask = async || Ok(self.codes_now(metadata).await);
        eventually(ask, |codes| !codes.contains(&Code::Unavailable)).await
    }

    /// The codes of `IsActive`, `StreamIsActive`, `GetMetrics` and `GetMetricSpec`.
    async fn codes_now(&self, metadata: Metadata<'_>) -> [Code; 4] {
        [
            // A `bool` is a message whose field 1 is that, as `IsActiveResponse` is.
            self.call::<bool>("IsActive", object(metadata)).await.err(),
            self.call::<bool>("StreamIsActive", object(metadata))
                .await
                .err(),
            self.metrics(metadata).await.err(),
            self.call::<Metrics>("GetMetricSpec", object(metadata))
                .await
                .err(),
        ]
        .map(|error| error.map_or(Code::Ok, |status| status.code()))
    }
}

/// What each method of the scaler at `address` answers to this token.
pub async fn codes_with_token(address: &str, token: &str) -> Result<[Code; 4]> {
    let keda = Keda::at(address).await?;
    keda.codes(&[("tokenFromEnv", token)]).await
}

async fn next(pushes: &mut Streaming<bool>) -> Result<Option<bool>> {
    Ok(soon(pushes.message()).await??)
}

#[apply(case)]
async fn the_metric_is_the_desired_workers_and_its_target_is_one(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    let keda = Keda::calling(relay.ops()).await?;
    let spec = keda.call::<Metrics>("GetMetricSpec", object(&[])).await?;
    assert_eq!(
        spec.each,
        [Metric {
            name: "desired-workers".into(),
            integer: 1,
            float: 1.0
        }]
    );
    assert!(!keda.is_active(&[]).await?);

    site.client.enqueue_many(vec![Task::Succeed; 10]).await?;
    let trigger = [
        ("scalerAddress", "ops:9091"),
        ("queue", "default"),
        ("slots", "4"),
        ("drainSeconds", "60"),
    ];
    let three = [Metric {
        name: "asked".into(),
        integer: 3,
        float: 3.0,
    }];
    eventually(
        async || Ok(keda.metrics(&trigger).await.unwrap_or_default()),
        |metrics| *metrics == three,
    )
    .await?;
    assert!(keda.is_active(&trigger).await?);
    Ok(())
}

#[apply(case)]
async fn a_first_job_and_a_pause_are_pushed_with_no_poll(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    let keda = Keda::calling(relay.ops()).await?;
    let mut pushes = keda.open("StreamIsActive", object(&[])).await?;
    assert_eq!(next(&mut pushes).await?, Some(false));

    site.client.enqueue(Task::Succeed).await?;
    // After a count that was too slow, the last answer is said again.
    eventually(async || next(&mut pushes).await, |said| *said == Some(true)).await?;

    site.client.pause("default").await?;
    eventually(
        async || next(&mut pushes).await,
        |said| *said == Some(false),
    )
    .await?;
    Ok(())
}

#[apply(case)]
async fn an_outage_is_an_error_to_polls_and_a_stream_outlasts_it() -> Result<()> {
    let (site, postgres) = Site::behind_a_proxy().await?;
    let relay = site.start_relay().await?;
    let keda = Keda::calling(relay.ops()).await?;
    site.client.enqueue(Task::Succeed).await?;

    postgres.refuse();
    relay.answers("/backlog", 503).await?;
    let mut pushes = keda.open("StreamIsActive", object(&[])).await?;
    assert_eq!(
        keda.metrics(&[]).await.unwrap_err().code(),
        Code::Unavailable
    );
    assert_eq!(
        keda.call::<bool>("IsActive", object(&[]))
            .await
            .unwrap_err()
            .code(),
        Code::Unavailable
    );
    keda.call::<Metrics>("GetMetricSpec", object(&[])).await?;

    postgres.restore();
    assert_eq!(next(&mut pushes).await?, Some(true));
    Ok(())
}

#[apply(case)]
async fn every_method_needs_the_token(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    let keda = Keda::calling(relay.ops().token("s3cret")).await?;
    assert_eq!(keda.codes(&[]).await?, [Code::Unauthenticated; 4]);
    for key in ["token", "tokenFromEnv"] {
        assert_eq!(
            keda.codes(&[(key, "wrong")]).await?,
            [Code::Unauthenticated; 4]
        );
        assert_eq!(keda.codes(&[(key, "s3cret")]).await?, [Code::Ok; 4]);
    }
    Ok(())
}

#[apply(case)]
async fn bad_metadata_is_refused_by_name(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    let keda = Keda::calling(relay.ops()).await?;
    for (key, value) in [
        ("slots", "0"),
        ("drainSeconds", "2m"),
        ("startUpSeconds", "301"),
    ] {
        assert_eq!(
            keda.codes(&[(key, value)]).await?,
            [Code::InvalidArgument; 4]
        );
        assert!(
            keda.metrics(&[(key, value)])
                .await
                .unwrap_err()
                .message()
                .contains(key)
        );
    }
    assert_eq!(
        keda.codes(&[("queue", "defualt")]).await?[..3],
        [Code::NotFound; 3]
    );
    assert_eq!(
        keda.codes(&[("queue", &"q".repeat(100_000))]).await?,
        [Code::OutOfRange; 4]
    );
    assert_eq!(
        keda.call::<bool>("Other", object(&[]))
            .await
            .unwrap_err()
            .code(),
        Code::Unimplemented
    );
    Ok(())
}

#[apply(case)]
fn a_stream_ends_with_ok_when_the_server_stops() -> Result<()> {
    on_one_thread(async {
        let site = Site::new(()).await?;
        let relay = site.start_relay().await?;
        let keda = Keda::calling(relay.ops()).await?;
        let mut pushes = keda.open("StreamIsActive", object(&[])).await?;
        assert_eq!(next(&mut pushes).await?, Some(false));

        // In the order of a real shutdown. The drop blocks this runtime, so the client cannot help it along.
        relay.stop().await?;
        drop(keda.server);
        assert_eq!(next(&mut pushes).await?, None);
        let trailers = pushes.trailers().await?.unwrap_or_default().into_headers();
        assert_eq!(trailers["grpc-status"], "0");
        Ok(())
    })
}
