//! How each action is carried out and timed. `node/contestant.ts` does the same for Node.

use std::{
    ops::Range,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use tokio::{task::JoinSet, time::sleep};

use crate::{Action, Contestant, Report, Span, Spec, tally::Tally};

const PRODUCERS: u32 = 16;
/// Untimed jobs before the single enqueues, which open the pool's connections.
const WARM_UP: u32 = 10 * PRODUCERS;
const START_UP: Duration = Duration::from_millis(500);
/// Not a round number, so that enqueues do not fall in step with a worker's polls.
const IDLE: Duration = Duration::from_millis(53);
/// How far a steady producer may get ahead: enough that the worker never runs dry.
const AHEAD: u32 = 5000;
const RECOUNT: Duration = Duration::from_millis(5);
/// How long the worker goes on after the last outcome, so that a late repeat is seen.
const LINGER: Duration = Duration::from_millis(200);

pub(crate) async fn perform<C: Contestant>(contestant: Arc<C>, spec: &Spec) -> Result<Report> {
    let mut report = match spec.action {
        Action::Fill => fill(&*contestant, spec).await?,
        Action::Enqueue => enqueue(&contestant, spec.jobs).await?,
        Action::Drain | Action::Sleep | Action::Latency | Action::Steady => {
            let tally = Tally::install(spec);
            let watcher = tokio::spawn(watch(contestant.clone(), spec.clone(), tally));
            tokio::select! {
                report = watcher => report??,
                result = contestant.work(spec.slots) => {
                    result.context("running the worker")?;
                    bail!("the worker stopped early")
                }
            }
        }
    };
    report.peak_rss_bytes = peak_rss_bytes()?;
    Ok(report)
}

async fn fill(contestant: &impl Contestant, spec: &Spec) -> Result<Report> {
    let start = Instant::now();
    for first in (0..spec.jobs).step_by(spec.bulk as usize) {
        let batch = first..spec.jobs.min(first + spec.bulk);
        contestant.enqueue_many(batch).await?;
    }
    Ok(Report {
        seconds: start.elapsed().as_secs_f64(),
        verified: contestant.unfinished().await?,
        ..Report::default()
    })
}

async fn enqueue(contestant: &Arc<impl Contestant>, jobs: u32) -> Result<Report> {
    enqueue_singly(contestant, jobs..jobs + WARM_UP).await?;
    let start = Instant::now();
    enqueue_singly(contestant, 0..jobs).await?;
    let seconds = start.elapsed().as_secs_f64();
    let stored = contestant.unfinished().await?;
    Ok(Report {
        seconds,
        verified: stored.saturating_sub(WARM_UP.into()),
        ..Report::default()
    })
}

async fn enqueue_singly(contestant: &Arc<impl Contestant>, jobs: Range<u32>) -> Result<()> {
    let mut producers = JoinSet::new();
    for producer in 0..PRODUCERS as usize {
        let contestant = contestant.clone();
        let share = jobs.clone().skip(producer).step_by(PRODUCERS as usize);
        producers.spawn(async move {
            for n in share {
                contestant.enqueue(n).await?;
            }
            Ok(())
        });
    }
    producers.join_all().await.into_iter().collect()
}

/// Follows a running worker until every outcome is stored.
async fn watch(contestant: Arc<impl Contestant>, spec: Spec, tally: &Tally) -> Result<Report> {
    let mut report = Report::default();
    match spec.action {
        Action::Latency => report.spans = trickle(&*contestant, spec.jobs, tally).await?,
        Action::Steady => report.enqueued = Some(keep_ahead(&*contestant, &spec, tally).await?),
        _ => {
            tally.finished(spec.jobs).await;
            report.spans = tally.spans();
        }
    }
    // The clock stops when the count is asked for, so a slow count costs a contestant nothing.
    let mut end = tally.now();
    while contestant.unfinished().await? > 0 {
        sleep(RECOUNT).await;
        end = tally.now();
    }
    if spec.action == Action::Steady {
        report.kept = Some(contestant.kept().await?);
    }
    sleep(LINGER).await;
    Ok(Report {
        seconds: end - tally.first_start(),
        verified: tally.ran_once(),
        ..report
    })
}

/// Keeps the worker supplied until the time is up. Returns the number of jobs, once all have run.
async fn keep_ahead(contestant: &impl Contestant, spec: &Spec, tally: &Tally) -> Result<u32> {
    sleep(START_UP).await;
    let (start, mut enqueued) = (Instant::now(), 0);
    while start.elapsed().as_secs() < spec.seconds.into() && enqueued < spec.jobs {
        let batch = enqueued..spec.jobs.min(enqueued + spec.bulk);
        enqueued = batch.end;
        contestant.enqueue_many(batch).await?;
        tally.finished(enqueued.saturating_sub(AHEAD)).await;
    }
    tally.finished(enqueued).await;
    Ok(enqueued)
}

/// Enqueues each job once the worker is idle, and returns how long each took to start.
async fn trickle(contestant: &impl Contestant, jobs: u32, tally: &Tally) -> Result<Vec<Span>> {
    sleep(START_UP).await;
    let mut enqueued = Vec::new();
    for n in 0..jobs {
        sleep(IDLE).await;
        enqueued.push(tally.now());
        contestant.enqueue(n).await?;
        tally.finished(n + 1).await;
    }
    let waits = enqueued.into_iter().zip(tally.spans());
    Ok(waits.map(|(at, Span(start, _))| Span(at, start)).collect())
}

/// Reads `VmHWM`, since the peak that `getrusage` gives is inherited from the parent process.
fn peak_rss_bytes() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))
        .context("/proc/self/status has no VmHWM")?;
    Ok(kib.trim().parse::<u64>()? * 1024)
}
