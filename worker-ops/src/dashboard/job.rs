//! All that the ledger knows of one job.

use axum::response::Response;
use maud::{Markup, html};
use worker_core::{Error, JobId, JobState, JobStatus};

use super::{Dashboard, Link, Page, Problem, actions, layout};
use crate::text::{self, indented, visible, visible_lines};

pub(super) async fn page(dashboard: &Dashboard, id: JobId) -> Result<Response, Problem> {
    let record = dashboard
        .client
        .record(id)
        .await?
        .ok_or(Error::NotFound(id))?;
    let job = &record.status;
    let texts = [
        ("Payload", Some(&record.payload)),
        ("Output", record.output.as_ref()),
        ("Checkpoint", record.checkpoint.as_ref()),
        ("Message", record.message_body.as_ref()),
    ];
    let content = html! {
        div.heading { h1 { (job.kind) } (layout::badge(job.state)) (actions::for_job(job)) }
        div.columns {
            (facts(job))
            div {
                @for (title, text) in texts {
                    @if let Some(text) = text {
                        section.card aria-label=(title) { h2 { (title) } pre { (visible_lines(&indented(text))) } }
                    }
                }
                @if !job.errors.is_empty() {
                    section.card.errors aria-label="Errors" {
                        h2 { "Errors" }
                        @for error in job.errors.iter().rev() {
                            h3 { "Attempt " (error.attempt) ", " (layout::relative(error.at)) }
                            pre { (visible_lines(&error.message)) }
                        }
                    }
                }
            }
        }
    };
    let refresh = match job.state {
        JobState::Running => Some(3),
        JobState::Queued => Some(15),
        _ => None,
    };
    Ok(layout::page(Some(Page::Jobs), &job.kind, refresh, content))
}

fn facts(job: &JobStatus) -> Markup {
    let times = [
        ("Enqueued", Some(job.created_at)),
        ("Due", job.run_at),
        ("Started", job.started_at),
        ("Finished", job.finished_at),
    ];
    html! {
        dl.card.facts {
            dt { "Id" } dd.mono { (job.id) }
            dt { "Version" } dd { (job.version) }
            dt { "Queue" } dd { a href=(Link::jobs(|link| link.queue = job.queue.clone())) { (job.queue) } }
            @if let Some(key) = &job.key { dt { "Key" } dd.mono { (visible(key)) } }
            @if let Some(group) = &job.group { dt { "Group" } dd.mono { (visible(group)) } }
            @if let Some(parent) = job.parent { dt { "Parent" } dd.mono { a href=(Link::job(parent)) { (parent) } } }
            dt { "Attempt" } dd { (job.attempt) " of " (job.max_attempts) }
            @if let Some(done) = job.progress {
                dt { "Progress" } dd { progress value=(done) {} " " ((done * 100.0).round()) "%" }
            }
            @for (name, time) in times {
                @if let Some(time) = time { dt { (name) } dd { (text::time(time)) " " (layout::relative(time)) } }
            }
        }
    }
}
