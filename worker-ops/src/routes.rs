use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;

use crate::gauges;
use crate::recorder::Recorder;
use crate::refusal::Refusal;
use crate::signal::{Reading, Signal};
use crate::token::{Guard, bearer};

pub(crate) struct Served {
    pub signal: Signal,
    pub recorder: Option<Arc<Recorder>>,
    pub queue_gauges: bool,
}

pub(crate) fn router(served: Served, guard: Guard) -> Router {
    let guarded = Router::new()
        .route("/backlog", get(backlog))
        .route("/metrics", get(metrics))
        .route_layer(from_fn_with_state(guard, require_token));
    Router::new()
        .route("/healthz", get(healthz))
        .route("/ready", get(ready))
        .route("/pod-deletion-cost", get(pod_deletion_cost))
        .merge(guarded)
        .with_state(served.into())
}

async fn require_token(
    State(guard): State<Guard>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    if !guard.admits(bearer(request.headers())) {
        return Err(Refusal::Unauthorized);
    }
    Ok(next.run(request).await)
}

async fn healthz(State(served): State<Arc<Served>>) -> Result<&'static str, Refusal> {
    if !served.signal.monitor.is_live() {
        return Err(Refusal::Unavailable(
            "the engine has failed or is stuck; restart the process".into(),
        ));
    }
    Ok("ok\n")
}

async fn ready(State(served): State<Arc<Served>>) -> Result<String, Refusal> {
    let monitor = &served.signal.monitor;
    monitor.ready()?;
    Ok(match monitor.broker_problem() {
        Some(problem) => format!("ok, but {problem}\n"),
        None => "ok\n".to_owned(),
    })
}

/// A value for Kubernetes' annotation of this name, so that scaling in takes idle pods first.
async fn pod_deletion_cost(State(served): State<Arc<Served>>) -> String {
    format!("{}\n", served.signal.monitor.running_here())
}

/// A misspelt parameter is refused, since a default in its place would scale the fleet wrongly.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Parameters {
    queue: Option<String>,
    slots: Option<String>,
    drain_seconds: Option<String>,
    start_up_seconds: Option<String>,
}

async fn backlog(
    State(served): State<Arc<Served>>,
    parameters: Result<Query<Parameters>, QueryRejection>,
) -> Result<Json<Reading>, Refusal> {
    let Query(asked) = parameters.map_err(|rejection| Refusal::Invalid(rejection.body_text()))?;
    let signal = served.signal.adjusted(
        asked.slots.as_deref(),
        ("drain_seconds", asked.drain_seconds.as_deref()),
        ("start_up_seconds", asked.start_up_seconds.as_deref()),
    )?;
    signal.read(asked.queue.as_deref()).await.map(Json)
}

async fn metrics(State(served): State<Arc<Served>>) -> impl IntoResponse {
    let mut text = if served.queue_gauges {
        gauges::render(&served.signal).await
    } else {
        String::new()
    };
    text.extend(served.recorder.as_deref().map(Recorder::render));
    (
        [(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")],
        text,
    )
}
