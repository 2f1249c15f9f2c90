//! The API's description, made from its routes and types.

use axum::Json;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, Ref, ResponseBuilder};
use utoipa::{Modify, OpenApi};

use crate::{events, exam, jobs, list, notifications, problem, reports, terms};

#[derive(OpenApi)]
#[openapi(
    info(title = "Exam reports", description = "Hand in an exam, follow its job, and fetch the graded report."),
    paths(
        exam::show, exam::hand_in, reports::submit, list::jobs, jobs::show, jobs::cancel, events::follow,
        reports::download, notifications::list, terms::start, terms::show, terms::download, terms::approve,
    ),
    security(("session" = [])),
    modifiers(&EveryRoute),
)]
struct Description;

/// Adds what all routes share: the session, and the two errors that any of them can give.
struct EveryRoute;

impl Modify for EveryRoute {
    fn modify(&self, api: &mut openapi::OpenApi) {
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        api.components
            .get_or_insert_default()
            .add_security_scheme("session", bearer);

        let paths = api.paths.paths.values_mut();
        for operation in paths
            .flat_map(|path| [&mut path.get, &mut path.post, &mut path.delete])
            .flatten()
        {
            for (status, meaning) in [
                ("401", "No valid session"),
                ("503", "Postgres does not answer: see Retry-After"),
            ] {
                let problem = Content::new(Some(Ref::from_schema_name("Problem")));
                let response = ResponseBuilder::new()
                    .description(meaning)
                    .content(problem::MEDIA_TYPE, problem);
                operation
                    .responses
                    .responses
                    .insert(status.into(), response.into());
            }
        }
    }
}

pub(crate) async fn show() -> Json<openapi::OpenApi> {
    Json(Description::openapi())
}
