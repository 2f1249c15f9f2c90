//! The buttons, and what they do.

use axum::Form;
use axum::extract::State;
use axum::extract::rejection::FormRejection;
use axum::http::StatusCode;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;
use worker_core::{Cancellation, JobId, JobStatus};
use worker_pg::admin::{Action, QueueStats};

use super::{Dashboard, Link, Problem};

/// A form has one button, whose name is the action and whose value is its target.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verb {
    Retry,
    Cancel,
    Pause,
    Resume,
}

pub(super) fn for_job(job: &JobStatus) -> Markup {
    html! {
        form method="post" {
            @if Action::Retry.applies_to(job.state) { button name="retry" value=(job.id) { "Retry" } }
            @if Action::Cancel.applies_to(job.state) { button.danger name="cancel" value=(job.id) { "Cancel" } }
        }
    }
}

pub(super) fn for_queue(queue: &QueueStats) -> Markup {
    let (verb, label) = if queue.paused {
        ("resume", "Resume")
    } else {
        ("pause", "Pause")
    };
    html! { form method="post" { button name=(verb) value=(queue.queue) { (label) } } }
}

pub(super) async fn act(
    State(Dashboard { client, .. }): State<Dashboard>,
    form: Result<Form<Vec<(Verb, String)>>, FormRejection>,
) -> Result<Redirect, Problem> {
    let Form(form) =
        form.map_err(|rejection| Problem(rejection.status(), rejection.body_text()))?;
    let [(verb, target)] = &form[..] else {
        return Err(Problem(
            StatusCode::BAD_REQUEST,
            "send exactly one action".into(),
        ));
    };
    let next = match verb {
        Verb::Pause => client
            .pause(target)
            .await
            .map(|()| Link::default().href())?,
        Verb::Resume => client
            .resume(target)
            .await
            .map(|()| Link::default().href())?,
        Verb::Retry => {
            let id: JobId = target.parse()?;
            client.retry(id).await?;
            Link::job(id)
        }
        Verb::Cancel => {
            let id: JobId = target.parse()?;
            if let Cancellation::TooLate(state) = client.cancel(id).await? {
                return Err(Problem(
                    StatusCode::CONFLICT,
                    format!("job {id} had already {state}"),
                ));
            }
            Link::job(id)
        }
    };
    tracing::info!(action = ?verb, on = target, "done from the dashboard");
    Ok(Redirect::to(&next))
}
