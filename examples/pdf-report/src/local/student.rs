use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::stream::{self, BoxStream, StreamExt};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode};
use serde::Deserialize;
use serde_json::Value;
use worker_core::{JobId, JobState};

const RETRIES: u32 = 10;

/// A signed-in client of the API.
pub struct Student {
    /// The session token.
    pub token: String,
    url: String,
    http: Client,
}

/// What the API says of a job.
#[derive(Clone, Debug, Deserialize)]
pub struct Progress {
    /// Its state.
    pub state: JobState,
    /// Attempts spent, the current one included.
    pub attempt: u32,
    /// How much is done, from 0 to 1.
    pub progress: f32,
    /// What to tell the student, if an attempt has failed.
    pub error: Option<String>,
}

impl Student {
    pub(super) fn new(url: &str, token: String) -> Result<Self> {
        let http = Client::builder()
            .no_proxy()
            .timeout(Duration::from_secs(60))
            .build()?;
        Ok(Self {
            token,
            url: url.to_owned(),
            http,
        })
    }

    /// Any request, with the session.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http
            .request(method, format!("{}{path}", self.url))
            .bearer_auth(&self.token)
    }

    /// Hands in `exam` under an idempotency key.
    pub async fn submit(&self, key: &str, exam: &Value) -> Result<JobId> {
        self.post("/reports", key, exam).await
    }

    pub(super) async fn post(&self, path: &str, key: &str, body: &Value) -> Result<JobId> {
        #[derive(Deserialize)]
        struct Accepted {
            job_id: JobId,
        }
        let request = self
            .request(Method::POST, path)
            .header("Idempotency-Key", key)
            .json(body);
        Ok(send(request).await?.json::<Accepted>().await?.job_id)
    }

    /// Asks how far a job has got.
    pub async fn progress(&self, job: JobId) -> Result<Progress> {
        Ok(send(self.request(Method::GET, &format!("/jobs/{job}")))
            .await?
            .json()
            .await?)
    }

    /// Follows a job by its events, until it has finished.
    pub fn follow(&self, job: JobId) -> BoxStream<'_, Result<Progress>> {
        let open = move || send(self.request(Method::GET, &format!("/jobs/{job}/events")));
        let next = move |reading: Option<(Option<Response>, String)>| async move {
            let Some((mut stream, mut text)) = reading else {
                return Ok(None);
            };
            loop {
                while let Some(end) = text.find('\n') {
                    if let Some(json) = String::from_iter(text.drain(..=end)).strip_prefix("data:")
                    {
                        let progress: Progress = serde_json::from_str(json)?;
                        let rest = (!progress.state.is_finished()).then_some((stream, text));
                        return Ok(Some((progress, rest)));
                    }
                }
                // The API ends a stream after a while.
                let mut response = match stream.take() {
                    Some(response) => response,
                    None => open().await?,
                };
                if let Some(chunk) = response.chunk().await? {
                    text += str::from_utf8(&chunk)?;
                    stream = Some(response);
                }
            }
        };
        stream::try_unfold(Some((None, String::new())), next).boxed()
    }

    /// Fetches a finished job's PDF.
    pub async fn report(&self, job: JobId) -> Result<Vec<u8>> {
        let request = self.request(Method::GET, &format!("/jobs/{job}/report.pdf"));
        Ok(send(request).await?.bytes().await?.into())
    }
}

/// Asks again after a 503, which is safe because each submission has a key.
pub(super) async fn send(request: RequestBuilder) -> Result<Response> {
    let ask = async || {
        anyhow::Ok(
            request
                .try_clone()
                .context("a streamed body")?
                .send()
                .await?,
        )
    };
    let mut response = ask().await?;
    for _ in 0..RETRIES {
        if response.status() != StatusCode::SERVICE_UNAVAILABLE {
            break;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
        response = ask().await?;
    }
    let status = response.status();
    ensure!(
        status.is_success(),
        "the API answered {status}: {}",
        response.text().await?
    );
    Ok(response)
}
