//! The list of jobs, and its filters.

use axum::response::Response;
use maud::{Markup, html};
use worker_pg::admin::{Action, Admin, Filter, JobRow, State};

use super::{Dashboard, Link, Page, Problem, bulk, buttons, layout, parts};
use crate::text;

const PAGE: usize = 50;
const HEADER: [&str; 9] = [
    "Id",
    "State",
    "Kind",
    "Queue",
    "Key",
    "Attempt",
    "Enqueued",
    "Last error",
    "",
];

pub(super) async fn page(dashboard: &Dashboard, link: &Link) -> Result<Response, Problem> {
    let (admin, filter) = (&dashboard.admin, link.filter()?);
    // One more than is shown tells whether there is another page.
    let mut jobs = admin.jobs(&filter, PAGE as u32 + 1).await?;
    let older = (jobs.len() > PAGE).then(|| jobs[PAGE - 1].status.id.to_string());
    jobs.truncate(PAGE);
    let total = match older.is_some() || filter.before.is_some() {
        true => {
            admin
                .count_few(&Filter {
                    before: None,
                    ..filter.clone()
                })
                .await?
        }
        false => Some(jobs.len() as u64),
    };
    let queue = match &filter.queue {
        Some(queue) => Some((queue, admin.is_paused(queue).await?)),
        None => None,
    };
    let content = html! {
        div.heading {
            h1 { "Jobs" }
            @if let Some(parent) = filter.parent { span { "from " a href=(Link::job(parent)) { "their parent" } } }
            @if let Some((queue, paused)) = queue {
                span { "in " (queue) }
                @if paused { span.badge.paused { "paused" } }
                (dashboard.controls(buttons::for_queue(queue, paused)))
            }
        }
        (form(link))
        @if jobs.is_empty() {
            p.card.empty { "No job matches." }
        } @else {
            div.heading {
                h2 { @if total.is_none() { "Over " } (text::jobs(total.unwrap_or(Admin::FEW.into()))) }
                @if link.state == State::Failed.as_str() && link.cause.is_empty() {
                    a href=(link.with(|link| (link.page, link.before) = (Page::Failures, String::new()))) { "By cause" }
                }
                (dashboard.controls(bulk::offers(link, " all…")))
            }
            (parts::table(&HEADER, html! { @for job in &jobs { (row(dashboard, job)) } }))
        }
        nav.pages aria-label="Pages" {
            @if !link.before.is_empty() { a href=(link.with(|link| link.before.clear())) { "Newest" } }
            @if let Some(before) = older { a rel="next" href=(link.with(|link| link.before = before)) { "Older" } }
        }
    };
    Ok(layout::page(Some(Page::Jobs), "Jobs", None, content))
}

fn form(link: &Link) -> Markup {
    html! {
        form.filters role="search" {
            input type="hidden" name="page" value="jobs";
            label { "State" select name="state" {
                option value="" { "any" }
                @for state in State::ALL {
                    option value=(state) selected[state.as_str() == link.state] {
                        @if state.is_narrow() { (state.job_state()) ": " } (state)
                    }
                }
            } }
            label { "Queue" input name="queue" value=(link.queue); }
            label { "Kind" input name="kind" value=(link.kind); }
            label { "Key starts with" input name="key_prefix" value=(link.key_prefix); }
            label { "Id starts with" input name="id" value=(link.id); }
            label { "Error has" input name="error" value=(link.error); }
            label { "Tag" input name="tag" value=(link.tag); }
            // Only links set these.
            @if !link.limit.is_empty() { label { "Limit" input name="limit" value=(link.limit); } }
            @if !link.parent.is_empty() { label { "Parent" input name="parent" value=(link.parent); } }
            @if !link.step.is_empty() { label { "Step" input name="step" value=(link.step); } }
            @if !link.key.is_empty() { label { "Key" input name="key" value=(link.key); } }
            @if !link.cause.is_empty() { label { "Cause" input name="cause" value=(link.cause); } }
            button.primary { "Find" }
        }
    }
}

fn row(dashboard: &Dashboard, row: &JobRow) -> Markup {
    let job = &row.status;
    html! {
        tr id=(job.id) {
            td.id { a.mono href=(Link::job(job.id)) { (job.id) } }
            td.state {
                (parts::badge(job.state, row.detail))
                @if let Some(what) = &job.waiting_on { div.faint { (parts::long_text(what, 40)) } }
            }
            td.name { (job.kind) }
            td.name { (job.queue) }
            td.name.mono { (parts::long_text(job.key.as_deref().unwrap_or_default(), 24)) }
            td { (job.attempt) " of " (job.max_attempts) }
            td { (parts::relative(job.created_at)) }
            td.error { @if let Some(error) = job.errors.last() { (parts::long_text(&error.message, 70)) } }
            td { (dashboard.controls(buttons::for_job(row, &[Action::Retry, Action::Cancel]))) }
        }
    }
}
