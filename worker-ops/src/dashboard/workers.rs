//! The list of workers, and the form that changes one's concurrency.

use axum::http::StatusCode;
use axum::response::Response;
use maud::{Markup, html};
use worker_core::limits::MAX_COUNT;
use worker_pg::admin::WorkerStatus;

use super::form::{Input, Inputs};
use super::{Dashboard, Page, Problem, layout, parts};
use crate::text::visible;
use crate::workers::{UNLISTED, kinds, slots, version};

const HEADER: [&str; 7] = [
    "Name",
    "State",
    "Version",
    "Slots in use",
    "Kinds",
    "Started",
    "Last seen",
];

pub(super) async fn page(dashboard: &Dashboard) -> Result<Response, Problem> {
    let workers = dashboard.admin.workers(true).await?;
    let (live, gone): (Vec<_>, Vec<_>) = workers.iter().partition(|worker| is_live(worker));
    let table = |workers: &[&WorkerStatus]| {
        parts::table(
            &HEADER,
            html! { @for worker in workers { (row(dashboard, worker)) } },
        )
    };
    let content = html! {
        div.heading { h1 { "Workers" } }
        @if live.is_empty() { p.card.empty { "None is live." } } @else { (table(&live)) }
        p.faint { "Each is as of its last heartbeat. " (UNLISTED) }
        @if !gone.is_empty() { h2 { "The last to go" } (table(&gone)) }
    };
    Ok(layout::page(
        Some(Page::Workers),
        "Workers",
        Some(5),
        content,
    ))
}

fn is_live(worker: &WorkerStatus) -> bool {
    matches!(worker.state.as_str(), "running" | "stopping")
}

fn row(dashboard: &Dashboard, worker: &WorkerStatus) -> Markup {
    html! {
        tr id={ "worker-" (worker.name) } {
            td.name.mono { (visible(&worker.name)) div.faint { "process " (worker.pid) } }
            td { span class={ "badge " (worker.state) } { (worker.state) } }
            td.name { (visible(&version(worker))) }
            td {
                @for queue in &worker.queues {
                    div.actions {
                        span { (slots(queue)) }
                        @if is_live(worker) { (dashboard.controls(form(&worker.name, &queue.name))) }
                    }
                }
            }
            td.error { (parts::long_text(&kinds(worker), 70)) }
            td { (parts::relative_to(&worker.started_at)) }
            td { (parts::relative_to(&worker.seen_at)) }
        }
    }
}

fn form(worker: &str, queue: &str) -> Markup {
    let id = format!("slots-{worker}-{queue}");
    html! {
        button popovertarget=(id) { "Change" }
        form.card id=(id) popover role="dialog" aria-label="Change the concurrency" method="post" {
            h2 { "How many jobs of " (queue) " at once?" }
            p { span.mono { (visible(worker)) } " changes at its next heartbeat, until it restarts. No job is stopped." }
            p { label { "Slots " input type="number" name="slots" min="1" max=(MAX_COUNT) required autofocus; } }
            div.actions {
                button type="button" popovertarget=(id) popovertargetaction="hide" { "No" }
                button.primary name="concurrency" value={ (queue) " " (worker) } { "Yes, change" }
            }
        }
    }
}

/// `target` is a queue, which has no space in its name, and a worker.
pub(super) async fn set_concurrency(
    dashboard: &Dashboard,
    target: &str,
    inputs: &Inputs,
) -> Result<(), Problem> {
    let slots = inputs.text(Input::Slots).parse();
    let (Some((queue, worker)), Ok(slots)) = (target.split_once(' '), slots) else {
        let problem = "give a queue, a worker and a whole number of slots";
        return Err(Problem(StatusCode::BAD_REQUEST, problem.into()));
    };
    let asked = dashboard.admin.request_slots(Some(worker), queue, slots);
    Ok(asked.await.map(drop)?)
}
