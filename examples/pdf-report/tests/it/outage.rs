//! The API while Postgres cannot answer.

use std::time::Duration;

use anyhow::Result;
use axum::body::Body;
use axum::http::Request;
use pdf_report_api::Sessions;
use reqwest::Method;
use serde_json::{Value, json};
use test_harness::{PgProxy, apply, case, until};
use tokio::time::Instant;
use tower::ServiceExt;
use worker_core::JobState;
use worker_pg::PgLedger;

use crate::harness::{TestSite, assert_problem, exam, get, on_postgres, reaches, status};

/// Each route that needs Postgres, with a body that it would accept.
fn requests() -> [(Method, String, Value); 11] {
    let id = uuid::Uuid::new_v4();
    let sheet = json!({"student": "Student 42", "answers": ["", "", "", "", ""]});
    let student = json!({"student": "Student 42", "answers": exam("")["answers"]});
    let class = json!({"exam": "Planets", "students": [student]});
    [
        (Method::POST, "/reports".into(), exam("Unheard")),
        (Method::POST, "/exam".into(), sheet),
        (Method::GET, "/jobs".into(), Value::Null),
        (Method::GET, format!("/jobs/{id}"), Value::Null),
        (Method::DELETE, format!("/jobs/{id}"), Value::Null),
        (Method::GET, format!("/jobs/{id}/report.pdf"), Value::Null),
        (Method::GET, "/notifications".into(), Value::Null),
        (Method::POST, "/terms".into(), class),
        (Method::GET, format!("/terms/{id}"), Value::Null),
        (Method::GET, format!("/terms/{id}/archive.zip"), Value::Null),
        (Method::POST, format!("/terms/{id}/approval"), Value::Null),
    ]
}

/// The routes run here on a paused clock, which counts their waits and not the machine's speed.
#[apply(case)]
fn every_route_answers_within_3_s_while_postgres_is_silent() -> Result<()> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build()?.block_on(async {
        let database = test_harness::migrated_database().await?;
        let proxy = PgProxy::start(database.url()).await?;
        let sessions = Sessions::new(b"a secret")?;
        let token = sessions.sign("student".parse()?, Duration::from_secs(3600))?;
        let routes = pdf_report_api::router(PgLedger::connect(proxy.url()).await?, sessions);

        proxy.blackhole();
        tokio::time::pause();
        for (method, path, body) in requests() {
            let request = Request::builder()
                .method(method)
                .uri(&path)
                .header("Authorization", format!("Bearer {token}"))
                .body(Body::from(body.to_string()))?;
            let started = Instant::now();
            let answer = routes.clone().oneshot(request).await?;
            assert!(started.elapsed() < Duration::from_secs(3), "{path}");
            assert_eq!(answer.status(), 503, "{path}");
            assert_eq!(answer.headers()["retry-after"], "1");
        }
        Ok(())
    })
}

#[apply(on_postgres)]
async fn only_readiness_follows_postgres_and_sending_again_makes_one_report(
    site: &TestSite,
) -> Result<()> {
    let proxy = PgProxy::start(site.database_url()).await?;
    let (api, student) = site.api(&[("DATABASE_URL", proxy.url())]).await?;
    let ops = |path| status(get(format!("{}{path}", api.ops_url)));
    let report = || {
        student
            .request(Method::POST, "/reports")
            .json(&exam("Sent twice"))
    };

    proxy.refuse();
    tokio::try_join!(
        assert_problem(report(), 503, "Try again"),
        assert_problem(report().header("Idempotency-Key", "k"), 503, "Try again"),
        until("/ready fails", async || Ok(ops("/ready").await? == 503)),
    )?;
    assert_eq!(ops("/healthz").await?, 200);

    proxy.restore();
    until("/ready recovers", async || Ok(ops("/ready").await? == 200)).await?;
    let job = student.submit("k", &exam("Sent twice")).await?;
    let _worker = site.worker(&[]).await?;
    reaches(&student, job, JobState::Succeeded).await?;
    assert_eq!(site.count("select count(*) from worker.jobs").await?, 1);
    Ok(())
}
