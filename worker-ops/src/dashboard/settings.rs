//! What every page is given.

use maud::{Markup, html};
use worker_core::Client;
use worker_pg::PgLedger;
use worker_pg::admin::Admin;

use super::access::Access;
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
    pub(super) admin: Admin,
    pub(super) client: Client,
    pub(super) access: Access,
    pub(super) read_only: bool,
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
    pub(super) fn controls(&self, buttons: Markup) -> Markup {
        html! { @if !self.read_only { (buttons) } }
    }
}
