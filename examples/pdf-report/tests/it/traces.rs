use std::sync::{Arc, Mutex};

use anyhow::Result;
use axum::body::Bytes;
use axum::routing::post;
use reqwest::Method;
use test_harness::{apply, until};
use tokio::net::TcpListener;

use crate::harness::{TestSite, exam, on_postgres, status};

const TRACE: u128 = 0x4bf9_2f35_77b3_4da6_a3ce_929d_0e0e_4736;

#[apply(on_postgres)]
async fn a_requests_trace_reaches_every_attempt(site: &TestSite) -> Result<()> {
    let exported = Arc::new(Mutex::new(Vec::new()));
    let collect = {
        let exported = Arc::clone(&exported);
        move |path: axum::extract::Path<String>, spans: Bytes| async move {
            if *path == "worker" {
                exported.lock().unwrap().extend(spans);
            }
        }
    };
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let [api_spans, worker_spans] =
        ["api", "worker"].map(|role| format!("http://{}/{role}", listener.local_addr().unwrap()));
    tokio::spawn(
        axum::serve(
            listener,
            axum::Router::new().route("/{role}/v1/traces", post(collect)),
        )
        .into_future(),
    );
    let exporting_to = |url| {
        [
            ("OTEL_EXPORTER_OTLP_ENDPOINT", url),
            ("NO_PROXY", "127.0.0.1"),
        ]
    };

    let (_api, student) = site.api(&exporting_to(api_spans.as_str())).await?;
    let mut worker = site.worker(&exporting_to(worker_spans.as_str())).await?;
    let alter = |statement: &'static str| sqlx::query(statement).execute(site.pool());

    alter("alter table report add constraint out_of_order check (false)").await?;
    let request = student
        .request(Method::POST, "/reports")
        .json(&exam("Traced"));
    assert_eq!(
        status(request.header(
            "traceparent",
            format!("00-{TRACE:032x}-00f067aa0ba902b7-01")
        ))
        .await?,
        202
    );
    let attempts = async || site.count("select attempt::bigint from worker.jobs").await;
    until("it is tried again", async || Ok(attempts().await? > 1)).await?;
    alter("alter table report drop constraint out_of_order").await?;
    until("it succeeds", async || {
        Ok(site.count("select count(*) from report").await? == 1)
    })
    .await?;
    worker.stop().await?;

    // In OTLP each span starts with its trace's id, as 16 plain bytes.
    let spans = exported
        .lock()
        .unwrap()
        .windows(16)
        .filter(|bytes| **bytes == TRACE.to_be_bytes())
        .count();
    assert_eq!(spans as i64, attempts().await?);
    Ok(())
}
