//! The list of jobs, and its filters.

use axum::response::Response;
use maud::{Markup, html};
use worker_core::{Error, JobStatus};
use worker_pg::admin::Filter;

use super::{Dashboard, Link, Page, Problem, actions, layout};
use crate::text::excerpt;

const PAGE: usize = 50;

pub(super) async fn page(dashboard: &Dashboard, link: &Link) -> Result<Response, Problem> {
    // One more than is shown tells whether there is another page.
    let mut jobs = dashboard
        .admin
        .jobs(&filter(link)?, PAGE as u32 + 1)
        .await?;
    let older = (jobs.len() > PAGE).then(|| jobs[PAGE - 1].id.to_string());
    jobs.truncate(PAGE);
    let from = |before| {
        Link {
            before,
            ..link.clone()
        }
        .href()
    };
    let content = html! {
        div.heading { h1 { "Jobs" } }
        (form(link))
        @if jobs.is_empty() {
            p.card.empty { "No job matches." }
        } @else {
            div.card.table { table {
                thead { tr { @for name in ["Id", "State", "Kind", "Queue", "Key", "Attempt", "Enqueued", "Last error", ""] { th { (name) } } } }
                tbody { @for job in &jobs { (row(job)) } }
            } }
        }
        nav.pages aria-label="Pages" {
            @if !link.before.is_empty() { a href=(from(String::new())) { "Newest" } }
            @if let Some(before) = older { a rel="next" href=(from(before)) { "Older" } }
        }
    };
    Ok(layout::page(Some(Page::Jobs), "Jobs", None, content))
}

fn filter(link: &Link) -> Result<Filter, Error> {
    let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    Ok(Filter {
        states: Vec::from_iter(given(&link.state).map(|state| state.parse()).transpose()?),
        queue: given(link.queue.trim()),
        kind: given(link.kind.trim()),
        key: given(&link.key),
        before: given(&link.before).map(|id| id.parse()).transpose()?,
        ..Filter::default()
    })
}

fn form(link: &Link) -> Markup {
    html! {
        form.filters role="search" {
            input type="hidden" name="page" value="jobs";
            label { "State" select name="state" {
                option value="" { "any" }
                @for state in Filter::default().states() { option selected[state.as_str() == link.state] { (state) } }
            } }
            label { "Queue" input name="queue" value=(link.queue); }
            label { "Kind" input name="kind" value=(link.kind); }
            label { "Key" input name="key" value=(link.key); }
            label { "Id" input name="id"; }
            button.primary { "Find" }
        }
    }
}

fn row(job: &JobStatus) -> Markup {
    let id = job.id.to_string();
    html! {
        tr {
            // Ids of one age begin alike.
            td { a.mono href=(Link::job(job.id)) title=(id) { "…" (id.rsplit('-').next().unwrap_or_default()) } }
            td { (layout::badge(job.state)) }
            td { (job.kind) }
            td { (job.queue) }
            td.mono { (excerpt(job.key.as_deref().unwrap_or_default(), 24)) }
            td { (job.attempt) " of " (job.max_attempts) }
            td { (layout::relative(job.created_at)) }
            td.error { @if let Some(error) = job.errors.last() { (excerpt(&error.message, 120)) } }
            td { (actions::for_job(job)) }
        }
    }
}
