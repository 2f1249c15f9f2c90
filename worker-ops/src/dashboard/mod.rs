//! Pages for operators, rendered on the server, with no script.
//!
//! There is one route, and every link is only a query string. So the pages work under any path, and
//! behind a proxy that rewrites it, without being told where they are.

mod access;
mod actions;
mod chart;
mod job;
mod jobs;
mod layout;
mod queues;
mod schedules;

use axum::Router;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde::{Deserialize, Serialize};
use worker_core::Client;
use worker_pg::PgLedger;
use worker_pg::admin::Admin;

use self::access::Access;
use self::layout::Problem;
use crate::token::Guard;

/// Shows a ledger's queues, jobs and schedules, and retries, cancels and pauses.
///
/// Whoever reaches it can read every payload, so each constructor says who may. All of them refuse
/// an action that comes from another site's page.
///
/// ```
/// # fn app(ledger: worker_pg::PgLedger, token: &str) -> axum::Router {
/// let dashboard = worker_ops::Dashboard::with_token(ledger, token);
/// axum::Router::new().nest_service("/admin/jobs", dashboard.router())
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is served until `router` is mounted"]
pub struct Dashboard {
    admin: Admin,
    client: Client,
    access: Access,
}

impl Dashboard {
    /// For those who give `token`, as the password that their browser asks for or as a bearer token.
    ///
    /// It must be one or more visible ASCII characters. Any other lets nobody in.
    pub fn with_token(ledger: PgLedger, token: impl AsRef<str>) -> Self {
        Self::new(ledger, Access::Token(Guard::new(token.as_ref())))
    }

    /// For a server that listens on loopback alone. It asks for nothing, but answers only to the
    /// names of loopback, so that a web page cannot reach it by DNS rebinding.
    pub fn on_loopback(ledger: PgLedger) -> Self {
        Self::new(ledger, Access::Loopback)
    }

    /// For a service that puts its own authentication in front. It lets everybody in.
    pub fn behind_own_auth(ledger: PgLedger) -> Self {
        Self::new(ledger, Access::Anyone)
    }

    fn new(ledger: PgLedger, access: Access) -> Self {
        Self {
            admin: Admin::new(ledger.clone()),
            client: Client::new(ledger),
            access,
        }
    }

    /// The pages, to mount under any path.
    pub fn router(&self) -> Router {
        if let Access::Token(guard) = &self.access
            && let Err(error) = guard.check()
        {
            tracing::error!(%error, "the dashboard will refuse every request");
        }
        Router::new()
            .route("/", get(show).post(actions::act))
            .route_layer(from_fn_with_state(self.access.clone(), access::guard))
            .with_state(self.clone())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Page {
    #[default]
    Queues,
    Jobs,
    Schedules,
    Style,
}

/// A query string. A form sends its blank fields too, so blank means not given.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Link {
    page: Page,
    #[serde(skip_serializing_if = "String::is_empty")]
    range: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    state: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    queue: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    kind: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    key: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    before: String,
}

impl Link {
    fn href(&self) -> String {
        format!("?{}", serde_urlencoded::to_string(self).unwrap_or_default())
    }

    /// The address of the list of jobs, with the filters that `set` sets.
    fn jobs(set: impl FnOnce(&mut Self)) -> String {
        let mut link = Self {
            page: Page::Jobs,
            ..Self::default()
        };
        set(&mut link);
        link.href()
    }

    fn job(id: worker_core::JobId) -> String {
        Self::jobs(|link| link.id = id.to_string())
    }
}

async fn show(
    State(dashboard): State<Dashboard>,
    link: Result<Query<Link>, QueryRejection>,
) -> Result<Response, Problem> {
    let Query(link) =
        link.map_err(|rejection| Problem(rejection.status(), rejection.body_text()))?;
    match link.page {
        Page::Queues => queues::page(&dashboard, &link.range).await,
        Page::Jobs if link.id.is_empty() => jobs::page(&dashboard, &link).await,
        Page::Jobs => job::page(&dashboard, link.id.trim().parse()?).await,
        Page::Schedules => schedules::page(&dashboard).await,
        Page::Style => {
            let style = include_str!("../../assets/style.css");
            Ok(([(CONTENT_TYPE, "text/css; charset=utf-8")], style).into_response())
        }
    }
}
