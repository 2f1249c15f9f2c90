//! The time of the dashboard's pages, and of a status by id, on two large ledgers.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use axum::body::{Body, to_bytes};
use axum::http::Request;
use tower::ServiceExt;
use worker_core::{Client, Context, JobError, JobId, JobRequest, Limit, Source, Worker};
use worker_localstack::Postgres;
use worker_ops::Dashboard;
use worker_pg::{PgLedger, sqlx};

use crate::{Figures, Nothing, connect, drain, median, reached};

const ROUNDS: usize = 11;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
// What a page must hold, so that a quick wrong answer is not timed.
const JOBS: &str = "?page=jobs&amp;id=";
const NONE: &str = "No job matches";

pub async fn run(postgres: &Postgres, figures: &mut Figures, jobs: u64) -> Result<()> {
    let slowest = mixed(postgres, figures, jobs).await?;
    let slowest = slowest.max(held(postgres, figures, jobs).await?);
    figures.add(format!("The slowest page, with {jobs} jobs"), slowest, "ms");
    Ok(())
}

/// Of every hundred jobs, 85 have succeeded, 5 have failed, 5 wait, 3 are held and 2 are scheduled.
async fn mixed(postgres: &Postgres, figures: &mut Figures, jobs: u64) -> Result<f64> {
    let database = postgres.database().await?;
    let ledger = connect(database.url()).await?;
    let (client, finished, mut n) = (Client::new(ledger.clone()), jobs / 10 * 9, 0);
    client.set_limit("mail", Limit::new().rate(1, DAY)).await?;
    let mut keyed = |job: JobRequest| {
        n += 1;
        let job = job.key(format!("order-{n}"));
        (n, if n % 10 == 0 { job.tag("import") } else { job })
    };
    drain::fill(&ledger, finished, |job| keyed(job).1).await?;
    finish(&ledger, finished).await?;
    let queued = |job| match keyed(job) {
        (n, job) if n % 10 < 5 => job,
        (n, job) if n % 10 < 8 => job.limit("mail").limit_key((n % 1000).to_string()),
        (_, job) => job.delay(DAY),
    };
    drain::fill(&ledger, jobs - finished, queued).await?;

    let sql = "select id::text from worker.jobs where key = 'order-1'";
    let id: String = sqlx::query_scalar(sql).fetch_one(ledger.pool()).await?;
    let (one, by_start) = (format!("jobs&id={id}"), format!("jobs&id={}", &id[..13]));
    let cause = "kind=nothing&state=failed&cause=order+%23+timed+out";
    let (of_cause, retry) = (
        format!("jobs&{cause}"),
        format!("failures&{cause}&ask=retry"),
    );
    let pages = [
        ("Queues", "queues", "default"),
        ("All jobs", "jobs", JOBS),
        ("Succeeded jobs", "jobs&state=succeeded", JOBS),
        ("Failed jobs", "jobs&state=failed", JOBS),
        ("Queued jobs", "jobs&state=queued", JOBS),
        ("Waiting jobs", "jobs&state=waiting", JOBS),
        ("Scheduled jobs", "jobs&state=scheduled", JOBS),
        ("Held jobs", "jobs&state=held", JOBS),
        (
            "Running jobs, of which there are none",
            "jobs&state=running",
            NONE,
        ),
        ("Retrying jobs, likewise", "jobs&state=retrying", NONE),
        ("Deferred jobs, likewise", "jobs&state=deferred", NONE),
        ("Blocked jobs, likewise", "jobs&state=blocked", NONE),
        ("Cancelled jobs, likewise", "jobs&state=cancelled", NONE),
        ("Jobs of a kind, likewise", "jobs&kind=other", NONE),
        ("Jobs of a common kind", "jobs&kind=nothing", JOBS),
        ("Jobs with a key", "jobs&key=order-1", JOBS),
        (
            "Jobs by the start of a key",
            "jobs&key_prefix=order-12",
            JOBS,
        ),
        ("Jobs by the start of an id", &by_start, JOBS),
        ("Jobs with a tag that a tenth have", "jobs&tag=import", JOBS),
        ("Jobs of a common cause", &of_cause, JOBS),
        (
            "Jobs with an error that five have",
            "jobs&error=declined",
            JOBS,
        ),
        ("One job", &one, "order-1"),
        ("Failures", "failures", "timed out"),
        ("The count before a retry of one cause", &retry, "timed out"),
        ("Limits", "limits", "mail"),
        ("Schedules", "schedules", "<h1>Schedules"),
        ("Workers", "workers", "<h1>Workers"),
    ];
    let slowest = time_pages(&ledger, figures, "Mixed", &pages).await?;

    let id: JobId = id.parse()?;
    let status = async || {
        client
            .status(id)
            .await?
            .map(drop)
            .context("the job is gone")
    };
    figures.add("Mixed: status by id", 1e3 * median_ms(status).await?, "µs");
    Ok(slowest)
}

/// Runs the jobs. One in 18 fails, and the oldest five of those with an error of their own.
async fn finish(ledger: &PgLedger, jobs: u64) -> Result<()> {
    let starts = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&starts);
    let handler = move |Nothing { n }, _: Context| {
        counter.fetch_add(1, SeqCst);
        std::future::ready(match (n / 18, n % 18) {
            (..5, 0) => Err(JobError::permanent("the card was declined")),
            (_, 0) => Err(JobError::permanent(format!("order {n} timed out"))),
            _ => Ok(()),
        })
    };
    let worker = Worker::new(ledger.clone()).queue("default", Source::postgres());
    let worker = worker.concurrency(1000).handle(handler);
    Ok(worker.run_until(reached(&starts, jobs)).await?)
}

/// Every job is behind one limit, with ten jobs to a key.
async fn held(postgres: &Postgres, figures: &mut Figures, jobs: u64) -> Result<f64> {
    let database = postgres.database().await?;
    let (ledger, mut key) = (connect(database.url()).await?, 0);
    Client::new(ledger.clone())
        .set_limit("mail", Limit::new().rate(1, DAY))
        .await?;
    let limited = |job: JobRequest| {
        key = (key + 1) % (jobs / 10);
        job.limit("mail").limit_key(key.to_string())
    };
    drain::fill(&ledger, jobs, limited).await?;
    let pages = [
        ("Queues", "queues", "default"),
        ("Held jobs", "jobs&state=held", JOBS),
        ("Held jobs of the limit", "jobs&state=held&limit=mail", JOBS),
        (
            "Waiting jobs, of which there are none",
            "jobs&state=waiting",
            NONE,
        ),
        ("Limits", "limits", "mail"),
    ];
    time_pages(&ledger, figures, "All held", &pages).await
}

/// Each page is a title, a query, and text that it must hold. Returns the slowest one's milliseconds.
async fn time_pages(
    ledger: &PgLedger,
    figures: &mut Figures,
    name: &str,
    pages: &[(&str, &str, &str)],
) -> Result<f64> {
    // Or autovacuum would do it during the timing.
    sqlx::query("vacuum analyze").execute(ledger.pool()).await?;
    let (router, mut slowest) = (Dashboard::behind_own_auth(ledger.clone()).router(), 0.0);
    for (title, query, expected) in pages {
        let get = async || {
            let request = Request::get(format!("/?page={query}")).body(Body::empty())?;
            let (head, body) = router.clone().oneshot(request).await?.into_parts();
            let page = String::from_utf8(to_bytes(body, usize::MAX).await?.into())?;
            ensure!(
                head.status.is_success() && page.contains(expected),
                "{query}: {}, and {expected:?} was expected in {page}",
                head.status
            );
            Ok(())
        };
        let took = median_ms(get).await?;
        figures.add(format!("{name}: {title}"), took, "ms");
        slowest = took.max(slowest);
    }
    Ok(slowest)
}

async fn median_ms(call: impl AsyncFn() -> Result<()>) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let began = Instant::now();
        call().await?;
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    Ok(median(times))
}
