//! What the buttons do.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use worker_core::{Cancellation, JobId, JobState};

use super::form::{Sent, Verb};
use super::{Dashboard, Link, Page, Problem, bulk, limits, steer, workers, workflow};

/// A form is sent to the address of its page, which is where the operator then returns.
pub(super) async fn act(
    State(dashboard): State<Dashboard>,
    link: Link,
    Sent {
        verb,
        target,
        inputs,
    }: Sent,
) -> Result<Response, Problem> {
    let target = target.as_str();
    dashboard.admin.reach().await?;
    let (client, mut page) = (&dashboard.client, None);
    match verb {
        Verb::Sweep => return bulk::step(&dashboard, &link, target).await,
        Verb::Pause => client.pause(target).await?,
        Verb::Resume => client.resume(target).await?,
        Verb::Retry => client.retry(target.parse::<JobId>()?).await?,
        Verb::Delete => client.delete(target.parse::<JobId>()?).await?,
        Verb::Run => steer::run_now(client, target.parse()?).await?,
        Verb::Reschedule => steer::reschedule(client, target.parse()?, &inputs).await?,
        Verb::Signal => page = steer::signal(client, target.parse()?, &inputs).await?,
        Verb::Rewind => page = Some(workflow::retry_from(client, target.parse()?, &inputs).await?),
        Verb::Set => limits::set(client, target, &inputs).await?,
        Verb::Remove => limits::delete(client, target).await?,
        Verb::Concurrency => workers::set_concurrency(&dashboard, target, &inputs).await?,
        Verb::Cancel => {
            if let Cancellation::TooLate(state) = client.cancel(target.parse::<JobId>()?).await? {
                return Err(too_late(target, state));
            }
        }
    }
    tracing::info!(action = ?verb, on = target, "done from the dashboard");
    let next = match verb {
        Verb::Delete if link.job_id().is_some() => Link::to(Page::Jobs).href(),
        Verb::Retry | Verb::Cancel if link.page != Page::Jobs => Link::job(target.parse()?),
        _ => link.href(),
    };
    Ok(page.unwrap_or_else(|| Redirect::to(&next).into_response()))
}

fn too_late(id: &str, state: JobState) -> Problem {
    Problem(
        StatusCode::CONFLICT,
        format!("job {id} had already {state}"),
    )
}
