//! The jobs and handlers that most tests use.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task(pub i32);

impl Job for Task {
    const KIND: &'static str = "task";
    type Output = i32;

    fn retry_policy(&self) -> RetryPolicy {
        attempts(3)
    }
}

/// A job whose output is its payload, whatever that is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Echo(pub serde_json::Value);

impl Job for Echo {
    const KIND: &'static str = "echo";
    type Output = serde_json::Value;
}

pub async fn echo(job: Echo, _: Context) -> Result<serde_json::Value, JobError> {
    Ok(job.0)
}

pub fn task(n: i32) -> JobRequest {
    JobRequest::new(Task(n))
}

/// So many attempts, with next to no backoff.
pub fn attempts(count: u32) -> RetryPolicy {
    RetryPolicy::attempts(count).backoff(millis(20), millis(50))
}

/// Gives a closure the types of a [`Task`]'s handler.
pub fn handler<H, F>(closure: H) -> H
where
    H: Fn(Task, Context) -> F,
    F: Future<Output = Result<i32, JobError>>,
{
    closure
}

/// The plain handler: one row in `effect`, through `ctx.tx()`.
pub async fn write_effect(Task(n): Task, ctx: Context) -> Result<i32, JobError> {
    sqlx::query("insert into effect values ($1)")
        .bind(n)
        .execute(&mut *ctx.tx().await?)
        .await?;
    Ok(n)
}

/// Goes on until the engine stops it.
pub async fn hang<T>() -> T {
    std::future::pending().await
}

pub fn messages(status: &JobStatus) -> Vec<&str> {
    status
        .errors
        .iter()
        .map(|error| error.message.as_str())
        .collect()
}

pub fn numbers(range: std::ops::Range<i32>) -> Vec<i32> {
    range.collect()
}

/// Checks that `result` is a refusal of the setting or argument `name`.
#[track_caller]
pub fn assert_invalid<T: std::fmt::Debug>(result: Result<T, Error>, name: &str) {
    assert!(
        matches!(&result, Err(Error::Invalid { what, .. }) if *what == name),
        "{result:?}"
    );
}
