//! One contestant on one workload, in a database and a queue of its own.

use std::{process::Stdio, time::Duration};

use anyhow::{Context, Result, ensure};
use bench_contestant::{Action, Report, Span, Spec, Sqs};

use crate::{
    contestants::Contestant,
    options::Options,
    results::{median, p99, slot_use},
    rows::Row,
    servers::{self, Servers},
};

const SLOTS: u32 = 1000;
/// Few enough that a short run refills each slot several times.
const SLEEP_SLOTS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Workload {
    SqsDrain,
    SqsSleep,
    SqsLatency,
    PgDrain,
    PgBulk,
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
    let trial = Trial {
        contestant,
        workload,
        jobs: contestant.share(workload, options.jobs(workload)),
        database_url: database.url().to_owned(),
        sqs: match over_sqs {
            true => Some(servers.open_queue().await?),
            false => None,
        },
        timeout: Duration::from_secs(options.timeout),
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
    database_url: String,
    sqs: Option<Sqs>,
    timeout: Duration,
}

impl Trial<'_> {
    async fn measure(&self) -> Result<Vec<(Row, f64)>> {
        let rate = |report: &Report| f64::from(self.jobs) / report.seconds;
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
                let (fill, drain) = self.fill_then(Action::Drain).await?;
                vec![
                    (Row::PgBulk, rate(&fill)),
                    (Row::PgDrain, rate(&drain)),
                    (Row::PgMemory, memory(&drain)),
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
        let fill = self.ask(Action::Fill).await?;
        servers::settle(&self.database_url).await?;
        Ok((fill, self.ask(action).await?))
    }

    async fn ask(&self, action: Action) -> Result<Report> {
        let spec = Spec {
            action,
            jobs: self.jobs,
            slots: match self.workload {
                Workload::SqsSleep => SLEEP_SLOTS,
                _ => SLOTS,
            },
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
        ensure!(
            report.verified == u64::from(self.jobs),
            "{action:?}: {} of {} jobs were stored or run exactly once",
            report.verified,
            self.jobs,
        );
        Ok(report)
    }
}
