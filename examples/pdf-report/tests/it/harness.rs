use std::ops::Deref;
use std::time::Duration;

use anyhow::Result;
use pdf_report::local::{Process, Progress, Site, Student};
use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use tempfile::TempDir;
use test_harness::{PATIENCE, Rig, eventually, migrated_database};
use worker_core::{JobId, JobState};
use worker_localstack::{Database, Queue};
use worker_pg::PgLedger;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pdf-report");

/// A site whose logs go when it does. Its workers have the built-in font alone.
pub struct TestSite(Site, TempDir);

/// What a site's queue is.
#[derive(Clone, Copy, Debug)]
pub enum Via {
    Postgres,
    Sqs,
}

macro_rules! on_postgres {
    ($($test:tt)+) => { test_harness::register!([crate::harness::Via::Postgres] $($test)+); };
}
macro_rules! on_sqs {
    ($($test:tt)+) => { test_harness::register!([crate::harness::Via::Sqs] $($test)+); };
}
macro_rules! on_both {
    ($($test:tt)+) => {
        test_harness::register!([crate::harness::Via::Postgres, crate::harness::Via::Sqs] $($test)+);
    };
}
pub(crate) use {on_both, on_postgres, on_sqs};

impl Rig for TestSite {
    type Variant = Via;

    async fn new(via: Via) -> Result<Self> {
        let queue = match via {
            Via::Postgres => None,
            Via::Sqs => Some(worker_localstack::queue().await?),
        };
        Self::on(migrated_database().await?, queue).await
    }

    async fn report(&self) -> String {
        let logs = std::fs::read_dir(&self.1).into_iter().flatten().flatten();
        let show = |log: std::fs::DirEntry| {
            let text = std::fs::read_to_string(log.path()).unwrap_or_default();
            format!("{}:\n{text}\n", log.file_name().display())
        };
        logs.map(show).collect()
    }
}

impl Deref for TestSite {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.0
    }
}

impl TestSite {
    pub async fn on(database: Database, queue: Option<Queue>) -> Result<Self> {
        let logs = TempDir::new()?;
        let site = Site::new(PROGRAM.as_ref(), logs.path(), database, queue).await?;
        Ok(Self(site.with("FONTS", logs.path()), logs))
    }

    pub fn has_broker(&self) -> bool {
        let command = self.command();
        let mut settings = command.as_std().get_envs();
        settings.any(|(name, value)| name == "QUEUE_URL" && value.is_some())
    }

    pub async fn ledger(&self) -> Result<PgLedger> {
        Ok(PgLedger::builder().with_pool(self.pool().clone()).await?)
    }

    pub async fn advance_clock(&self, by: Duration) -> Result<()> {
        Ok(worker_pg::testing::advance_clock(&self.ledger().await?, by).await?)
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

pub async fn reaches(student: &Student, job: JobId, state: JobState) -> Result<Progress> {
    eventually(|| student.progress(job), |job| job.state == state).await
}
