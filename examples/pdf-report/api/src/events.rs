//! Following a job as it changes, by server-sent events.

use std::time::Duration;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::StreamExt;
use pdf_report_job::RenderReport;

use crate::App;
use crate::jobs::{self, Id, Progress};
use crate::problem::{self, Problem};
use crate::session::Caller;

/// The client then asks again. So a shutdown waits no longer than this, and a session is checked anew.
const LONGEST: Duration = Duration::from_secs(10);

/// It is under Nginx's `proxy_read_timeout`.
const KEEP_ALIVE: Duration = Duration::from_secs(2);

/// Follow a job as it changes
#[utoipa::path(
    get, path = "/jobs/{id}/events", params(Id),
    responses(
        (status = 200, description = "An event for the job now and for each change, until it has finished or for ten seconds",
            body = Progress, content_type = "text/event-stream"),
        (status = 404, description = "No such job of yours", body = Problem, content_type = problem::MEDIA_TYPE),
    ),
)]
pub(crate) async fn follow(
    State(app): State<App>,
    Caller(owner): Caller,
    Id(id): Id,
) -> Result<impl IntoResponse, Problem> {
    let found = jobs::find::<RenderReport>(&app, &owner, id).await?;
    found.ok_or_else(Problem::no_such_job)?;
    // An error ends the watch, and the next request says what is wrong.
    let statuses = app.client.watch(id).filter_map(async |status| status.ok());
    let events = statuses.map(|status| Event::default().json_data(Progress::from(status)));
    let events = Sse::new(events.take_until(tokio::time::sleep(LONGEST)));
    Ok((
        [("x-accel-buffering", "no")],
        events.keep_alive(KeepAlive::new().interval(KEEP_ALIVE)),
    ))
}
