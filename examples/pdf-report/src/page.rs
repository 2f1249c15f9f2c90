//! The student's page, for running without a web tier. In a deployment Nginx serves these files.

use axum::Router;
use axum::http::header;
use axum::routing::get;

pub const SAMPLE_EXAM: &str = include_str!("../sample-exam.json");

/// The same as in `deploy/web/nginx.conf`.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-src blob:; object-src blob:; \
                      base-uri 'none'; frame-ancestors 'none'";

const FILES: [(&str, &str, &str); 4] = [
    (
        "/",
        "text/html; charset=utf-8",
        include_str!("../web/index.html"),
    ),
    (
        "/app.js",
        "text/javascript; charset=utf-8",
        include_str!("../web/app.js"),
    ),
    (
        "/style.css",
        "text/css; charset=utf-8",
        include_str!("../web/style.css"),
    ),
    ("/sample-exam.json", "application/json", SAMPLE_EXAM),
];

pub fn router() -> Router {
    FILES
        .into_iter()
        .fold(Router::new(), |router, (path, media_type, text)| {
            let headers = [
                (header::CONTENT_TYPE, media_type),
                (header::CONTENT_SECURITY_POLICY, POLICY),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
                (header::CACHE_CONTROL, "no-cache"),
            ];
            router.route(path, get((headers, text)))
        })
}
