//! Carries a W3C trace context from an enqueue to the job's attempts, as the JSON of its headers.

#[cfg(feature = "opentelemetry")]
mod enabled {
    use std::collections::HashMap;

    use opentelemetry::propagation::TextMapPropagator;
    use opentelemetry_sdk::propagation::TraceContextPropagator;
    use tracing_opentelemetry::OpenTelemetrySpanExt;

    pub(crate) fn current() -> Option<String> {
        let mut headers = HashMap::new();
        TraceContextPropagator::new()
            .inject_context(&tracing::Span::current().context(), &mut headers);
        if headers.is_empty() {
            None
        } else {
            serde_json::to_string(&headers).ok()
        }
    }

    pub(crate) fn resume(span: &tracing::Span, stored: &str) {
        if let Ok(headers) = serde_json::from_str::<HashMap<String, String>>(stored) {
            // It fails only where no layer exports spans.
            let _ = span.set_parent(TraceContextPropagator::new().extract(&headers));
        }
    }
}

#[cfg(feature = "opentelemetry")]
pub(crate) use enabled::{current, resume};

#[cfg(not(feature = "opentelemetry"))]
pub(crate) fn current() -> Option<String> {
    None
}

#[cfg(not(feature = "opentelemetry"))]
pub(crate) fn resume(_: &tracing::Span, _: &str) {}
