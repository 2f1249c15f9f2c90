//! The list of schedules.

use axum::response::Response;
use maud::html;

use super::{Dashboard, Link, Page, Problem, layout};
use crate::text::utc;
use crate::ticks;

pub(super) async fn page(dashboard: &Dashboard) -> Result<Response, Problem> {
    let schedules = dashboard.admin.schedules().await?;
    let content = html! {
        div.heading { h1 { "Schedules" } }
        @if schedules.is_empty() {
            p.card.empty { "There are none. " code { "Client::schedule" } " makes one." }
        } @else {
            div.card.table { table {
                thead { tr { @for name in ["Name", "Timing", "Kind", "Queue", "Last tick", "Next ticks"] { th { (name) } } } }
                tbody { @for schedule in &schedules {
                    tr {
                        td { (schedule.name) }
                        td.mono { (schedule.timing) }
                        td { a href=(Link::jobs(|link| link.kind = schedule.kind.clone())) { (schedule.kind) } }
                        td { (schedule.queue) }
                        td { (schedule.last_at.as_deref().map_or("–".into(), utc)) }
                        td {
                            @let next = ticks::next(schedule);
                            @if next.is_empty() { (utc(&schedule.next_at)) }
                            @for tick in &next { div { (ticks::in_words(tick)) } }
                        }
                    }
                } }
            } }
        }
    };
    Ok(layout::page(
        Some(Page::Schedules),
        "Schedules",
        None,
        content,
    ))
}
