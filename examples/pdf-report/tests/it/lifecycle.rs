//! How the processes stop, and what they hold meanwhile.

use anyhow::{Context, Result};
use test_harness::{apply, eventually, slow, soon, until};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use worker_core::JobState;

use crate::harness::{TestSite, exam, get, on_both, on_postgres, on_sqs, reaches, status};
use crate::port::Port;

#[apply(on_sqs)]
async fn on_sigterm_the_api_fails_ready_and_serves_on(site: &TestSite) -> Result<()> {
    let (api, student) = site.api(&[("SHUTDOWN_LINGER", "1h")]).await?;
    let ready = || get(format!("{}/ready", api.ops_url));
    until("it is ready", async || Ok(status(ready()).await? == 200)).await?;

    api.terminate()?;
    until("/ready fails", async || Ok(status(ready()).await? == 503)).await?;
    student.submit("k", &exam("Late")).await?;
    assert_eq!(status(get(format!("{}/healthz", api.ops_url))).await?, 200);
    assert_eq!(site.count("select count(*) from worker.jobs").await?, 1);
    Ok(())
}

#[apply(on_sqs)]
async fn after_lingering_the_api_closes_its_port_finishes_its_requests_and_exits_0(
    site: &TestSite,
) -> Result<()> {
    let port = Port::claim()?;
    let address = port.address.to_string();
    let settings = [("LISTEN_ADDR", &*address), ("SHUTDOWN_LINGER", "100ms")];
    let (mut api, student) = site.api(&settings).await?;

    let body = exam("Slow").to_string();
    let (token, length) = (&student.token, body.len());
    let head = format!(
        "POST /reports HTTP/1.1\r\nHost: site\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}"
    );
    // The API's go-ahead shows that it has begun the request.
    let mut slow = TcpStream::connect(&address).await?;
    let head = format!("{head}\r\nExpect: 100-continue\r\n\r\n");
    slow.write_all(head.as_bytes()).await?;
    let mut go_ahead = [0; 25];
    soon(slow.read_exact(&mut go_ahead)).await??;
    assert_eq!(&go_ahead, b"HTTP/1.1 100 Continue\r\n\r\n");

    api.terminate()?;
    until("the port is closed", async || {
        Ok(TcpStream::connect(&address).await.is_err())
    })
    .await?;
    slow.write_all(body.as_bytes()).await?;
    let mut answer = String::new();
    soon(slow.read_to_string(&mut answer)).await??;
    assert!(answer.starts_with("HTTP/1.1 202"), "{answer}");
    soon(api.exited()).await??;
    assert_eq!(site.count("select count(*) from worker.jobs").await?, 1);
    Ok(())
}

#[apply(on_postgres)]
async fn a_job_that_outlasts_the_grace_is_handed_back_with_no_attempt_spent(
    site: &TestSite,
) -> Result<()> {
    let (_api, student) = site.api(&[]).await?;
    let mut worker = site
        .worker(&[("RENDER_TIME", "10m"), ("SHUTDOWN_GRACE", "500ms")])
        .await?;
    let job = student.submit("k", &exam("Long")).await?;
    assert_eq!(reaches(&student, job, JobState::Running).await?.attempt, 1);
    worker.stop().await?;
    let job = student.progress(job).await?;
    assert_eq!((job.state, job.attempt), (JobState::Queued, 0));
    Ok(())
}

#[apply(on_both)]
#[apply(slow)]
async fn an_idle_or_rendering_worker_holds_two_connections_and_its_listener(
    site: &TestSite,
) -> Result<()> {
    const OTHERS: &str = "select count(*) from pg_stat_activity \
        where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()";
    // In thousandths, so that each is 0.6 s of a render.
    const LEAST_PROGRESS: &str =
        "select (min(coalesce(progress, 0)) * 1000)::bigint from worker.jobs";

    // Only a queue with no broker needs the third, to LISTEN on.
    let held = if site.has_broker() { 2 } else { 3 };
    let settles_at = |most| eventually(|| site.count(OTHERS), move |&open| open <= most);
    let (mut api, student) = site.api(&[]).await?;
    for number in 0..8 {
        student.submit(&number.to_string(), &exam("Held")).await?;
    }
    api.stop().await?;
    settles_at(0).await?;

    let mut busy = site
        .worker(&[
            ("CONCURRENCY", "8"),
            ("RENDER_TIME", "10m"),
            ("SHUTDOWN_GRACE", "0s"),
        ])
        .await?;
    let start = eventually(|| site.count(LEAST_PROGRESS), |&least| least > 0).await?;
    // A call that is slow to answer borrows a connection for a moment, so the median is taken.
    let mut samples = Vec::new();
    until("all have rendered on, with few connections", async || {
        samples.push(site.count(OTHERS).await?);
        samples.sort();
        let is_few = (1..=held).contains(&samples[samples.len() / 2]);
        Ok(is_few && site.count(LEAST_PROGRESS).await? >= start + 3)
    })
    .await
    .with_context(|| format!("{samples:?}"))?;
    busy.stop().await?;
    settles_at(0).await?;

    let _idle = site.worker(&[]).await?;
    eventually(|| site.count("select count(*) from report"), |&n| n == 8).await?;
    settles_at(held).await.map(drop)
}
