use std::ops::Deref;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pdf_report::local::{Process, Progress, Site, Student};
use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use tempfile::TempDir;
use worker_core::{JobId, JobState};
use worker_localstack::{Database, Queue};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pdf-report");
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A site whose logs go when it does.
pub struct TestSite(
    Site,
    #[expect(dead_code, reason = "held for its drop")] TempDir,
);

impl Deref for TestSite {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.0
    }
}

impl TestSite {
    pub async fn new(database: Database, queue: Option<Queue>) -> Result<Self> {
        let logs = TempDir::new()?;
        Ok(Self(
            Site::new(PROGRAM.as_ref(), logs.path(), database, queue).await?,
            logs,
        ))
    }

    pub async fn on_postgres() -> Result<Self> {
        Self::new(worker_localstack::database().await?, None).await
    }

    pub async fn on_sqs() -> Result<Self> {
        Self::new(
            worker_localstack::database().await?,
            Some(worker_localstack::queue().await?),
        )
        .await
    }

    /// Starts an API, and signs a student in to it.
    pub async fn api(&self, settings: &[(&str, &str)]) -> Result<(Process, Student)> {
        let api = self.start("api", "api", settings).await?;
        let student = self.student("first student", &api.url)?;
        Ok((api, student))
    }

    pub async fn worker(&self, settings: &[(&str, &str)]) -> Result<Process> {
        self.start("worker", "worker", settings).await
    }

    pub async fn count(&self, query: &'static str) -> Result<i64> {
        Ok(sqlx::query_scalar(query).fetch_one(self.pool()).await?)
    }
}

pub fn exam(title: &str) -> Value {
    json!({"student": "Student 42", "exam": title, "answers": [
        {"question": "Which planet is hottest?", "given": "Mercury", "correct": "Venus", "explanation": "Its air."},
        {"question": "What is 6 × 7?", "given": "42", "correct": "42"},
    ]})
}

pub fn get(url: String) -> RequestBuilder {
    Client::builder()
        .no_proxy()
        .timeout(PATIENCE)
        .build()
        .unwrap()
        .get(url)
}

pub async fn status(request: RequestBuilder) -> Result<u16> {
    Ok(request.send().await?.status().as_u16())
}

pub async fn body(request: RequestBuilder) -> Result<Value> {
    Ok(request.send().await?.error_for_status()?.json().await?)
}

/// Asserts that the answer is a problem with this status, whose detail mentions `cause`.
pub async fn assert_problem(request: RequestBuilder, status: u16, cause: &str) -> Result<()> {
    let response = request.send().await?;
    assert_eq!(response.status(), status, "{cause}");
    assert_eq!(
        response.headers()["content-type"],
        "application/problem+json",
        "{cause}"
    );
    let problem: Value = response.json().await?;
    assert_eq!(problem["status"], status);
    let detail = problem["detail"].as_str().unwrap();
    assert!(
        detail.contains(cause) && detail.len() < 1000,
        "{detail:?} should name {cause:?}"
    );
    Ok(())
}

pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> Result<bool>) -> Result<()> {
    let started = Instant::now();
    while !holds().await? {
        ensure!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    Ok(())
}

pub async fn reaches(student: &Student, job: JobId, state: JobState) -> Result<Progress> {
    until(&format!("the job is {state}"), async || {
        Ok(student.progress(job).await?.state == state)
    })
    .await?;
    student.progress(job).await
}
