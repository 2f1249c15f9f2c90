//! Pages for operators, rendered on the server. They work without their one script, `assets/live.js`.
//!
//! There is one route, and every link is only a query string. So the pages work under any path, and
//! behind a proxy that rewrites it, without being told where they are.

mod access;
mod actions;
mod bulk;
mod chart;
mod failures;
mod form;
mod job;
mod jobs;
mod layout;
mod limits;
mod link;
mod parts;
mod queues;
mod schedules;
mod steer;
mod workers;
mod workflow;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use maud::{Markup, html};
use worker_core::Client;
use worker_pg::PgLedger;
use worker_pg::admin::Admin;

use self::access::Access;
use self::layout::Problem;
use self::link::{Link, Page};
use crate::token::Guard;

/// Shows a ledger's queues, jobs, workflows, failures, limits and schedules, and acts on them.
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
    read_only: bool,
}

impl Dashboard {
    /// For those who give `token`, as the password that their browser asks for or as a bearer token.
    ///
    /// It must be one or more visible ASCII characters. Any other lets nobody in.
    /// Do not use the [token](crate::Ops::token) that KEDA and Prometheus have.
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
            read_only: false,
        }
    }

    /// Shows no button that acts, and refuses every action. Payloads can still be read.
    pub fn read_only(mut self) -> Self {
        self.read_only = true;
        self
    }

    /// Buttons that act, unless it is read-only.
    fn controls(&self, buttons: Markup) -> Markup {
        html! { @if !self.read_only { (buttons) } }
    }

    /// The pages, to mount under any path.
    pub fn router(&self) -> Router {
        if let Access::Token(guard) = &self.access
            && let Err(error) = guard.check()
        {
            tracing::error!(%error, "the dashboard will refuse every request");
        }
        let route = match self.read_only {
            true => get(show).post(async || refused_as_read_only()),
            false => get(show).post(actions::act),
        };
        Router::new()
            .route("/", route)
            .route_layer(from_fn_with_state(self.access.clone(), access::guard))
            .with_state(self.clone())
    }
}

fn refused_as_read_only() -> Problem {
    Problem(StatusCode::FORBIDDEN, "this dashboard is read-only".into())
}

async fn show(State(dashboard): State<Dashboard>, link: Link) -> Result<Response, Problem> {
    let asset = |kind, text: &'static str| Ok(([(CONTENT_TYPE, kind)], text).into_response());
    match link.page {
        Page::Style => {
            return asset(
                "text/css; charset=utf-8",
                include_str!("../../assets/style.css"),
            );
        }
        Page::Script => {
            return asset(
                "text/javascript; charset=utf-8",
                include_str!("../../assets/live.js"),
            );
        }
        _ => dashboard.admin.reach().await?,
    }
    match (link.page, link.ask, link.job_id()) {
        (Page::Download, ..) => job::download(&dashboard, &link).await,
        (_, Some(_), _) if dashboard.read_only => Err(refused_as_read_only()),
        (Page::Jobs | Page::Failures, Some(action), _) => {
            bulk::ask(&dashboard, &link, action).await
        }
        (Page::Jobs, _, Some(id)) => job::page(&dashboard, id, &link).await,
        (Page::Jobs, ..) => jobs::page(&dashboard, &link).await,
        (Page::Failures, ..) => failures::page(&dashboard, &link).await,
        (Page::Limits, ..) => limits::page(&dashboard).await,
        (Page::Workers, ..) => workers::page(&dashboard).await,
        (Page::Schedules, ..) => schedules::page(&dashboard).await,
        _ => queues::page(&dashboard, &link.range).await,
    }
}
