//! What every page shares.

use std::time::SystemTime;

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};
use worker_core::{Error, JobState};

use super::{Link, Page};
use crate::text;

const TABS: [(Page, &str); 3] = [
    (Page::Queues, "Queues"),
    (Page::Jobs, "Jobs"),
    (Page::Schedules, "Schedules"),
];

/// A whole page, which reloads itself every `refresh` seconds.
pub(super) fn page(
    tab: Option<Page>,
    title: &str,
    refresh: Option<u8>,
    content: Markup,
) -> Response {
    let href = |page| {
        Link {
            page,
            ..Link::default()
        }
        .href()
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                @if let Some(seconds) = refresh { meta http-equiv="refresh" content=(seconds); }
                title { (title) " · worker" }
                link rel="icon" href="data:,";
                link rel="stylesheet" href=(href(Page::Style));
            }
            body {
                header.top {
                    strong { "worker" }
                    nav aria-label="Sections" {
                        @for (page, label) in TABS {
                            a href=(href(page)) aria-current=[(tab == Some(page)).then_some("page")] { (label) }
                        }
                    }
                }
                main { (content) }
            }
        }
    };
    Html(page.into_string()).into_response()
}

pub(super) fn badge(state: JobState) -> Markup {
    html! { span class={ "badge " (state) } { (state) } }
}

/// How long ago or ahead, with the time itself on hover.
pub(super) fn relative(time: SystemTime) -> Markup {
    let words = match time.elapsed() {
        Ok(ago) => format!("{} ago", text::span(ago.as_secs_f64().round())),
        Err(ahead) => format!("in {}", text::span(ahead.duration().as_secs_f64().round())),
    };
    html! { time datetime=(text::time(time)) title=(text::time(time)) { (words) } }
}

/// A page that says what went wrong.
pub(super) struct Problem(pub StatusCode, pub String);

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Invalid { .. } => StatusCode::BAD_REQUEST,
            Error::NotFound(_) => StatusCode::NOT_FOUND,
            Error::WrongState { .. } => StatusCode::CONFLICT,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self(status, error.to_string())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Self(status, detail) = self;
        let title = status.canonical_reason().unwrap_or_default();
        let content = html! {
            div.heading { h1 { (title) } }
            p.card.empty role="alert" { (text::visible(&detail)) }
        };
        (status, page(None, title, None, content)).into_response()
    }
}
