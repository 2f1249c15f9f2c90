//! One contestant on one workload, in a database and a queue of its own.

use std::{process::Stdio, time::Duration};

use anyhow::{Context, Result, ensure};
use bench_contestant::{Action, Report, Span, Spec, Sqs};

use crate::{
    contestants::Contestant,
    items::items,
    options::Options,
    results::{median, p99, slot_use},
    rows::Row,
    servers::{self, Servers},
};

const SLOTS: u32 = 1000;
/// Few enough that a short run refills each slot several times.
const SLEEP_SLOTS: u32 = 100;
const BULK: u32 = 1000;
/// The slots and the bulk call for jobs of 100 KB. The first fetch is not timed, so it must be a small part of them.
const FEW: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Workload {
    SqsDrain,
    SqsSleep,
    SqsLatency,
    PgDrain,
    PgBulk,
    Pg1Kb,
    Pg100Kb,
    PgSteady,
    PgEnqueue,
    PgLatency,
}

pub async fn run(
    workload: Workload,
    contestant: &Contestant,
    servers: &mut Servers,
    options: &Options,
) -> Result<Vec<(Row, f64)>> {
    let over_sqs = matches!(
        workload,
        Workload::SqsDrain | Workload::SqsSleep | Workload::SqsLatency
    );
    let database = servers.open_database().await?;
    let seconds = match workload {
        Workload::PgSteady => options.steady_seconds,
        _ => 0,
    };
    let trial = Trial {
        seconds,
        contestant,
        workload,
        jobs: contestant.share(workload, options.jobs(workload)),
        database_url: database.url().to_owned(),
        sqs: match over_sqs {
            true => Some(servers.open_queue().await?),
            false => None,
        },
        timeout: Duration::from_secs(options.timeout + u64::from(seconds)),
    };
    let figures = trial.measure().await;
    servers.close_database(database).await?;
    if !over_sqs {
        return figures;
    }
    let queue = servers.close_queue().await?;
    let mut figures = figures?;
    ensure!(queue.messages == 0, "{} messages are left", queue.messages);
    if workload == Workload::SqsDrain {
        let requests = f64::from(queue.requests) / f64::from(trial.jobs);
        figures.push((Row::SqsRequests, requests));
    }
    Ok(figures)
}

struct Trial<'a> {
    contestant: &'a Contestant,
    workload: Workload,
    jobs: u32,
    seconds: u32,
    database_url: String,
    sqs: Option<Sqs>,
    timeout: Duration,
}

impl Trial<'_> {
    async fn measure(&self) -> Result<Vec<(Row, f64)>> {
        let rate = |report: &Report| report.verified as f64 / report.seconds;
        let memory = |report: &Report| report.peak_rss_bytes as f64 / 1e6;
        Ok(match self.workload {
            Workload::SqsDrain => {
                let (_, drain) = self.fill_then(Action::Drain).await?;
                vec![
                    (Row::SqsDrain, rate(&drain)),
                    (Row::SqsMemory, memory(&drain)),
                ]
            }
            Workload::SqsSleep => {
                let (_, sleep) = self.fill_then(Action::Sleep).await?;
                vec![(Row::SqsSlots, 100.0 * slot_use(&sleep.spans, SLEEP_SLOTS))]
            }
            Workload::PgDrain => {
                // Filling with no jobs makes the schema, which is no part of a job's cost.
                self.ask_for(Action::Fill, 0).await?;
                let empty = servers::written(&self.database_url).await?;
                let fill = self.fill().await?;
                let filled = servers::written(&self.database_url).await?;
                let drain = self.ask(Action::Drain).await?;
                let drained = servers::written(&self.database_url).await?;
                // A queue that gives space back during the drain needed it all the same.
                let disk = filled.disk.max(drained.disk) - empty.disk;
                vec![
                    (Row::PgBulk, rate(&fill)),
                    (Row::PgDrain, rate(&drain)),
                    (Row::PgMemory, memory(&drain)),
                    (Row::PgWal, (drained.wal - empty.wal) / f64::from(self.jobs)),
                    (Row::PgDisk, disk / f64::from(self.jobs)),
                ]
            }
            Workload::Pg1Kb => {
                let (fill, drain) = self.fill_then(Action::Drain).await?;
                vec![
                    (Row::PgBulk1Kb, rate(&fill)),
                    (Row::PgDrain1Kb, rate(&drain)),
                ]
            }
            Workload::Pg100Kb => {
                let (fill, drain) = self.fill_then(Action::Drain).await?;
                vec![
                    (Row::PgBulk100Kb, rate(&fill)),
                    (Row::PgDrain100Kb, rate(&drain)),
                ]
            }
            Workload::PgSteady => {
                let steady = self.ask(Action::Steady).await?;
                let kept = steady.kept.context("no count of the jobs that are kept")?;
                vec![
                    (Row::PgSteady, rate(&steady)),
                    (Row::PgSteadyKept, kept as f64 / rate(&steady)),
                ]
            }
            Workload::PgBulk => vec![(Row::PgBulk, rate(&self.ask(Action::Fill).await?))],
            Workload::PgEnqueue => vec![(Row::PgEnqueue, rate(&self.ask(Action::Enqueue).await?))],
            Workload::PgLatency => vec![(Row::PgLatency, median(self.waits().await?))],
            Workload::SqsLatency => vec![(Row::SqsLatency, p99(self.waits().await?))],
        })
    }

    /// Each job's milliseconds from enqueue to start.
    async fn waits(&self) -> Result<Vec<f64>> {
        let spans = self.ask(Action::Latency).await?.spans;
        ensure!(spans.len() == self.jobs as usize, "a job's wait is missing");
        Ok(spans
            .iter()
            .map(|Span(start, end)| 1000.0 * (end - start))
            .collect())
    }

    /// The worker is a second process, so that its memory is not the producer's.
    async fn fill_then(&self, action: Action) -> Result<(Report, Report)> {
        Ok((self.fill().await?, self.ask(action).await?))
    }

    async fn fill(&self) -> Result<Report> {
        let fill = self.ask(Action::Fill).await?;
        servers::settle(&self.database_url).await?;
        Ok(fill)
    }

    async fn ask(&self, action: Action) -> Result<Report> {
        self.ask_for(action, self.jobs).await
    }

    async fn ask_for(&self, action: Action, jobs: u32) -> Result<Report> {
        // Linux allows an argument 128 KiB, which the items must fit.
        let (slots, bulk, bytes) = match self.workload {
            Workload::SqsSleep => (SLEEP_SLOTS, BULK, 0),
            Workload::Pg1Kb => (SLOTS, BULK, 1_000),
            Workload::Pg100Kb => (FEW, FEW, 100_000),
            _ => (SLOTS, BULK, 0),
        };
        let spec = Spec {
            action,
            jobs,
            bulk,
            seconds: self.seconds,
            items: items(bytes),
            slots,
            database_url: self.database_url.clone(),
            sqs: self.sqs.clone(),
        };
        let mut command = self.contestant.program.command();
        command.envs(self.sqs.iter().map(|s| ("AWS_ENDPOINT_URL", &s.endpoint)));
        command.arg(serde_json::to_string(&spec)?);
        let child = command.stdout(Stdio::piped()).spawn().context("starting")?;
        let output = tokio::time::timeout(self.timeout, child.wait_with_output())
            .await
            .with_context(|| format!("{action:?} took over {:?}", self.timeout))??;
        ensure!(output.status.success(), "{action:?}: {}", output.status);
        let report: Report =
            serde_json::from_slice(&output.stdout).context("reading the report")?;
        let jobs = report.enqueued.unwrap_or(jobs);
        ensure!(
            report.verified == u64::from(jobs),
            "{action:?}: {} of {jobs} jobs were stored or run exactly once",
            report.verified,
        );
        Ok(report)
    }
}
