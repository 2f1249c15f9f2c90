//! `client.watch` is a stream of a job's status, which axum can send to a browser as server-sent events.

use anyhow::Result;
use axum::extract::{Path, State};
use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use worker_pg::prelude::*;

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct Import {
    rows: u32,
}

impl Job for Import {
    const KIND: &'static str = "import";
    type Output = ();
}

async fn import(job: Import, ctx: Context) -> Result<(), JobError> {
    for row in 1..=job.rows {
        ctx.progress_with(row as f32 / job.rows as f32, &row)?;
    }
    Ok(())
}

// A real route would first check that the job is the caller's.
async fn events(State(client): State<Client>, Path(id): Path<JobId>) -> impl IntoResponse {
    Sse::new(client.watch(id).map(|status| {
        let status = status?;
        let row = status.progress_detail.as_deref().unwrap_or("0");
        Ok::<_, BoxError>(Event::default().event(status.state.as_str()).data(row))
    }))
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let id = stack.client.enqueue(Import { rows: 500 }).await?.id;
    let url = format!("http://{}/jobs/{id}", listener.local_addr()?);
    let routes = axum::Router::new().route("/jobs/{id}", axum::routing::get(events));
    tokio::spawn(axum::serve(listener, routes.with_state(stack.client.clone())).into_future());

    let mut browser = reqwest::Client::builder()
        .no_proxy()
        .build()?
        .get(url)
        .send()
        .await?;
    assert_eq!(
        browser.chunk().await?.unwrap_or_default(),
        "event: queued\ndata: 0\n\n"
    );
    let rest = beside(stack.worker().handle(import), async {
        Ok(browser.text().await?)
    })
    .await?;
    assert!(
        rest.starts_with("event: running") && rest.ends_with("event: succeeded\ndata: 500\n\n")
    );
    print!("{rest}");
    Ok(())
}
