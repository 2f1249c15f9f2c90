//! Moving a job, and sending it a signal.

use std::time::{SystemTime, UNIX_EPOCH};

use axum::response::Response;
use maud::{Markup, html};
use serde_json::value::RawValue;
use worker_core::{Client, Error, JobId, JobState, parse_duration};
use worker_pg::admin::{Action, JobRow};

use super::buttons::{asking, consequence, told};
use super::form::{Input, Inputs};
use crate::flow::LATER_SIGNAL;
use crate::text::excerpt;

/// The buttons that the job's state allows. `awaited` is the signal that it waits for.
pub(super) fn buttons(row: &JobRow, awaited: Option<&str>) -> Markup {
    let (job, id) = (&row.status, row.status.id.to_string());
    html! {
        div.actions {
            @if row.is_parked() {
                (asking("Wake", "run", &id, html! { h2 { "Wake?" } p { (consequence(Action::Wake)) } }))
            } @else if job.state == JobState::Queued {
                @if job.run_at.is_some_and(|at| at > SystemTime::now()) {
                    (asking("Run now", "run", &id, html! {
                        h2 { "Run now?" }
                        p { "It is due at once. Its group or its limit still holds." }
                    }))
                }
                (asking("Reschedule", "reschedule", &id, html! {
                    h2 { "Reschedule?" }
                    label { "New time" input name="at" required; }
                    p.faint { "A delay such as 2h, or a time with its zone, such as 2030-01-31T09:00:00+01:00." }
                }))
            }
            @if !job.state.is_finished() {
                (asking("Send signal", "signal", &id, html! {
                    h2 { "Send a signal?" }
                    label { "Name" input name="name" value=[awaited] required; }
                    label { "JSON" input name="payload" placeholder="null"; }
                    p.faint { "A job reads the signals of one name in order. A signal cannot be changed or taken back." }
                }))
            }
        }
    }
}

pub(super) async fn run_now(client: &Client, id: JobId) -> Result<(), Error> {
    // Not this machine's now, which may be ahead of the ledger's.
    client.reschedule(id, UNIX_EPOCH).await
}

pub(super) async fn reschedule(client: &Client, id: JobId, inputs: &Inputs) -> Result<(), Error> {
    let text = inputs.text(Input::At);
    let delayed =
        (parse_duration(text).ok()).and_then(|delay| SystemTime::now().checked_add(delay));
    let at = delayed
        .map_or_else(|| crate::time::parse(text), Ok)
        .map_err(|error| {
            Error::invalid(
                "time",
                format!(
                    "{:?} is no delay, such as 2h, and as a time {error}",
                    excerpt(text, 60)
                ),
            )
        })?;
    client.reschedule(id, at).await
}

/// Returns a page if there is more to say than that it was sent.
pub(super) async fn signal(
    client: &Client,
    id: JobId,
    inputs: &Inputs,
) -> Result<Option<Response>, Error> {
    let name = inputs.text(Input::Name);
    let payload = match inputs.text(Input::Payload).trim() {
        "" => RawValue::NULL,
        json => serde_json::from_str(json).map_err(|error| {
            Error::invalid(
                "signal",
                format!("its payload is not JSON ({error}); put text in double quotes"),
            )
        })?,
    };
    let is_first = client.signal(id, name, &payload).await?;
    Ok((!is_first).then(|| told(id, "Sent the signal", html! { p { (LATER_SIGNAL) } })))
}
