//! What every request gets: a span, a time limit, and an answer that is neither cached nor sniffed.

use std::time::Duration;

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tracing::Instrument;

use crate::Problem;

/// Under Nginx's `proxy_read_timeout`.
const TIME_LIMIT: Duration = Duration::from_secs(20);

pub(crate) async fn around(request: Request, next: Next) -> Response {
    let route = request
        .extensions()
        .get::<MatchedPath>()
        .map(MatchedPath::as_str);
    let span = tracing::info_span!("request", method = %request.method(), route);
    #[cfg(feature = "opentelemetry")]
    continue_trace(&span, request.headers());

    let answer = async {
        let answer = tokio::time::timeout(TIME_LIMIT, next.run(request)).await;
        answer.unwrap_or_else(|late| Problem::unavailable(late).into_response())
    };
    let mut response = answer.instrument(span).await;
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

/// Makes `span` a child of the caller's. An enqueue inside it then passes the trace to the job.
#[cfg(feature = "opentelemetry")]
fn continue_trace(span: &tracing::Span, headers: &axum::http::HeaderMap) {
    use std::collections::HashMap;

    use opentelemetry::propagation::TextMapPropagator;
    use opentelemetry_sdk::propagation::TraceContextPropagator;
    use tracing_opentelemetry::OpenTelemetrySpanExt;

    let propagator = TraceContextPropagator::new();
    let field = |name: &str| {
        Some((
            name.to_owned(),
            headers.get(name)?.to_str().ok()?.to_owned(),
        ))
    };
    let fields: HashMap<_, _> = propagator.fields().filter_map(field).collect();
    // It fails only where no layer exports spans.
    let _ = span.set_parent(propagator.extract(&fields));
}
