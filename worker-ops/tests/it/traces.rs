//! Traces and logs, which `worker-core` writes.

use std::io::{Read, Seek};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use opentelemetry::trace::{TraceContextExt, TracerProvider};
use opentelemetry_sdk::trace::{InMemorySpanExporter, SdkTracerProvider};
use test_harness::{Rig, apply, case, eventually};
use tracing::Instrument;
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use worker_core::testing::MemoryBroker;
use worker_core::{Context, JobError, Source, Worker};

use crate::support::{Running, Site, Task, alone};

async fn succeed_at_the_second_attempt(_: Task, ctx: Context) -> Result<(), JobError> {
    tracing::warn!("said in the handler");
    ctx.blocking(|_| tracing::warn!("said in blocking code"))
        .await?;
    if ctx.attempt() == 1 {
        Err(JobError::retry_after(Duration::ZERO, "once more"))
    } else {
        Ok(())
    }
}

fn export_spans() -> InMemorySpanExporter {
    let exporter = InMemorySpanExporter::default();
    let provider = SdkTracerProvider::builder()
        .with_simple_exporter(exporter.clone())
        .build();
    let layer = tracing_opentelemetry::layer().with_tracer(provider.tracer("test"));
    tracing_subscriber::registry()
        .with(layer)
        .with(tracing::level_filters::LevelFilter::INFO)
        .init();
    exporter
}

#[apply(case)]
async fn each_attempt_is_a_child_of_the_span_that_enqueued_its_job() -> Result<()> {
    if !alone()? {
        return Ok(());
    }
    let exporter = export_spans();
    let site = Site::new(()).await?;

    let request = tracing::info_span!("request");
    let enqueuer = request.context().span().span_context().clone();
    assert!(enqueuer.is_valid());
    let traced = site
        .client
        .enqueue(Task::Succeed)
        .instrument(request)
        .await?
        .id;
    let untraced = site.client.enqueue(Task::Succeed).await?.id;
    let worker = Worker::new(site.ledger.clone()).queue("default", MemoryBroker::new());
    let _worker = Running::worker(worker.handle(succeed_at_the_second_attempt)).await?;

    for (job, is_traced) in [(traced, true), (untraced, false)] {
        let attempts = async || {
            let mut spans = exporter.get_finished_spans()?;
            spans.retain(|span| {
                span.attributes
                    .iter()
                    .any(|field| field.value.as_str() == job.to_string())
            });
            Ok(spans)
        };
        for attempt in eventually(attempts, |spans| spans.len() == 2).await? {
            assert_eq!(
                attempt.span_context.trace_id() == enqueuer.trace_id(),
                is_traced
            );
            assert_eq!(attempt.parent_span_id == enqueuer.span_id(), is_traced);
        }
    }
    Ok(())
}

#[apply(case)]
async fn a_childs_span_is_a_child_of_the_attempt_that_spawned_it() -> Result<()> {
    if !alone()? {
        return Ok(());
    }
    let exporter = export_spans();
    let site = Site::new(()).await?;
    let _worker = site.start_worker().await?;
    let parent = site.park_a_workflow("default").await?.to_string();

    let attempts = async || {
        let spans = exporter.get_finished_spans()?.into_iter();
        let (of_parent, of_children): (Vec<_>, Vec<_>) =
            spans.filter(|span| span.name == "job").partition(|span| {
                span.attributes
                    .iter()
                    .any(|field| field.value.as_str() == parent)
            });
        Ok((of_parent, of_children))
    };
    let (of_parent, of_children) = eventually(attempts, |(parent, children)| {
        !parent.is_empty() && children.len() == 3
    })
    .await?;
    let spawner = &of_parent[0].span_context;
    for child in of_children {
        assert_eq!(
            (child.span_context.trace_id(), child.parent_span_id),
            (spawner.trace_id(), spawner.span_id())
        );
    }
    Ok(())
}

#[apply(case)]
async fn every_line_that_a_handler_logs_has_the_jobs_id_kind_and_attempt() -> Result<()> {
    if !alone()? {
        return Ok(());
    }
    let file = Arc::new(tempfile::tempfile()?);
    // A strict filter must not drop the span that has the fields.
    tracing_subscriber::fmt()
        .with_env_filter("warn")
        .with_ansi(false)
        .with_writer(Arc::clone(&file))
        .init();
    let site = Site::new(()).await?;
    let worker = Worker::new(site.ledger.clone()).queue("default", Source::postgres());
    let worker = Running::worker(worker.handle(succeed_at_the_second_attempt)).await?;
    let id = site.client.enqueue(Task::Succeed).await?.id;
    site.client.output::<Task>(id).await?;
    worker.stop().await?;

    let mut log = String::new();
    (&*file).rewind()?;
    (&*file).read_to_string(&mut log)?;
    let said: Vec<_> = log
        .lines()
        .filter(|line| line.contains("said in"))
        .collect();
    assert_eq!(said.len(), 4, "{log}");
    for (line, attempt) in said.iter().zip([1, 1, 2, 2]) {
        assert!(
            line.contains(&format!(r#"job{{id={id} kind="task" attempt={attempt}}}"#)),
            "{line}"
        );
    }
    Ok(())
}
