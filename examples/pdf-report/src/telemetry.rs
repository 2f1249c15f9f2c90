//! Logs on standard error and, with the `opentelemetry` feature, traces over OTLP.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

const DEFAULT_FILTER: &str = "info,aws_config=warn,sqlx::postgres::notice=error";

/// Sends the spans that are left when it is dropped.
pub struct Telemetry {
    #[cfg(feature = "opentelemetry")]
    _exporter: Option<otlp::Exporter>,
}

pub fn start() -> Result<Telemetry> {
    let filter = std::env::var("RUST_LOG").unwrap_or_else(|_| DEFAULT_FILTER.into());
    let filter = EnvFilter::try_new(filter).context("RUST_LOG")?;
    let logs = fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal());
    let subscriber = tracing_subscriber::registry().with(logs.with_filter(filter));

    #[cfg(feature = "opentelemetry")]
    let exporter = otlp::Exporter::from_env()?;
    #[cfg(feature = "opentelemetry")]
    let subscriber = subscriber.with(exporter.as_ref().map(otlp::Exporter::layer));

    subscriber.try_init()?;
    Ok(Telemetry {
        #[cfg(feature = "opentelemetry")]
        _exporter: exporter,
    })
}

#[cfg(feature = "opentelemetry")]
mod otlp {
    use anyhow::{Context, Result};
    use opentelemetry::trace::TracerProvider;
    use opentelemetry_otlp::{OTEL_EXPORTER_OTLP_ENDPOINT, SpanExporter};
    use opentelemetry_sdk::trace::SdkTracerProvider;
    use tracing::{Level, Subscriber};
    use tracing_subscriber::Layer;
    use tracing_subscriber::filter::Targets;
    use tracing_subscriber::registry::LookupSpan;

    pub struct Exporter(SdkTracerProvider);

    impl Exporter {
        /// None unless a collector is named.
        pub fn from_env() -> Result<Option<Self>> {
            if std::env::var_os(OTEL_EXPORTER_OTLP_ENDPOINT).is_none() {
                return Ok(None);
            }
            let exporter = SpanExporter::builder()
                .with_http()
                .build()
                .context(OTEL_EXPORTER_OTLP_ENDPOINT)?;
            Ok(Some(Self(
                SdkTracerProvider::builder()
                    .with_batch_exporter(exporter)
                    .build(),
            )))
        }

        pub fn layer<S: Subscriber + for<'a> LookupSpan<'a>>(&self) -> impl Layer<S> + use<S> {
            let ours = Targets::new()
                .with_targets([("pdf_report", Level::INFO), ("worker_core", Level::INFO)]);
            tracing_opentelemetry::layer()
                .with_tracer(self.0.tracer("pdf-report"))
                .with_filter(ours)
        }
    }

    impl Drop for Exporter {
        fn drop(&mut self) {
            if let Err(error) = self.0.shutdown() {
                tracing::warn!(%error, "the last spans were not sent");
            }
        }
    }
}
