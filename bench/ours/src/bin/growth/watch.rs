//! How late a thousand browsers hear of their jobs through axum's server-sent events, and what they cost the ledger.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context as _, Result, ensure};
use axum::extract::Path;
use axum::response::sse::{Event, Sse};
use futures_util::StreamExt;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use worker_core::{BoxError, Client, Context, JobId, JobState, JobStatus, Source, Worker};
use worker_localstack::Postgres;
use worker_pg::PgLedger;
use worker_pg::sqlx::postgres::PgPoolOptions;

use crate::{Figures, Nothing, beside, connect, reached};

const BROWSERS: u32 = 1_000;

/// The jobs come due one by one over `SPREAD`. Each reports progress every `STEP`, `STEPS` times.
const QUIET: Duration = Duration::from_secs(3);
const SPREAD: Duration = Duration::from_secs(5);
const STEP: Duration = Duration::from_secs(1);
const STEPS: u32 = 4;

pub async fn run(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let database = postgres.database().await?;
    let ledger = connect(database.url()).await?;
    let calls = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&calls);
    let pool = PgPoolOptions::new().before_acquire(move |_, _| {
        counter.fetch_add(1, SeqCst);
        Box::pin(async { Ok(true) })
    });
    let client = Client::new(
        PgLedger::builder()
            .with_pool(pool.connect(database.url()).await?)
            .await?,
    );
    let job = |n: u32| {
        worker_core::JobRequest::new(Nothing { n: n.into() }).delay(QUIET + SPREAD * n / BROWSERS)
    };
    let jobs = client.enqueue_many((0..BROWSERS).map(job)).await?;

    let events = move |Path(id): Path<JobId>| {
        let event = |status: Result<JobStatus, _>| {
            Ok::<_, BoxError>(Event::default().data(serde_json::to_string(&status?)?))
        };
        std::future::ready(Sse::new(client.watch(id).map(event)))
    };
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    let routes = axum::Router::new().route("/{id}", axum::routing::get(events));
    let server = tokio::spawn(axum::serve(listener, routes).into_future());
    let (mut browsers, open) = (JoinSet::new(), Arc::new(AtomicU64::new(0)));
    for job in jobs {
        browsers.spawn(browse(
            TcpStream::connect(address).await?,
            job?.id,
            Arc::clone(&open),
        ));
    }
    reached(&open, BROWSERS.into()).await;

    let work = async |_: Nothing, ctx: Context| {
        for step in 0..STEPS {
            tokio::time::sleep(STEP).await;
            ctx.progress_with(step as f32 / STEPS as f32, &SystemTime::now())?;
        }
        tokio::time::sleep(STEP).await;
        Ok(())
    };
    let worker = Worker::new(ledger)
        .queue("default", Source::postgres())
        .handle(work);
    let (before, began) = (calls.load(SeqCst), Instant::now());
    let all = beside([worker.concurrency(BROWSERS as usize)], async {
        Ok(browsers.join_all().await)
    })
    .await?;
    let rate = (calls.load(SeqCst) - before) as f64 / began.elapsed().as_secs_f64();
    server.abort();

    let all = all.into_iter().collect::<Result<Vec<_>>>()?;
    for (n, what) in ["a state", "progress"].into_iter().enumerate() {
        let mut late = Vec::from_iter(all.iter().flat_map(|late| late[n].clone()));
        late.sort();
        for percent in [50, 99] {
            let late = late[(late.len() * percent).div_ceil(100) - 1];
            figures.add(
                format!("{BROWSERS} browsers hear of {what}: lateness, p{percent}"),
                late.as_secs_f64() * 1e3,
                "ms",
            );
        }
    }
    figures.add(format!("{BROWSERS} browsers: ledger calls"), rate, "/s");
    Ok(())
}

/// Returns how late it heard of each state, and of each progress.
async fn browse(
    mut socket: TcpStream,
    id: JobId,
    open: Arc<AtomicU64>,
) -> Result<[Vec<Duration>; 2]> {
    socket
        .write_all(format!("GET /{id} HTTP/1.0\r\n\r\n").as_bytes())
        .await?;
    let (mut lines, mut states, mut detail) = (BufReader::new(socket).lines(), Vec::new(), None);
    let [mut of_states, mut of_progress] = [Vec::new(), Vec::new()];
    while let Some(line) = lines.next_line().await? {
        let Some(json) = line.strip_prefix("data: ") else {
            continue;
        };
        let job: JobStatus = serde_json::from_str(json)?;
        if states.last() != Some(&job.state) {
            states.push(job.state);
            match job.finished_at.or(job.started_at) {
                Some(at) => of_states.push(at.elapsed()?),
                None => drop(open.fetch_add(1, SeqCst)),
            }
        }
        if detail != job.progress_detail {
            detail = job.progress_detail;
            of_progress.push(
                serde_json::from_str::<SystemTime>(detail.as_ref().context("no detail")?)?
                    .elapsed()?,
            );
        }
    }
    ensure!(
        states == [JobState::Queued, JobState::Running, JobState::Succeeded],
        "a browser saw {states:?}"
    );
    Ok([of_states, of_progress])
}
