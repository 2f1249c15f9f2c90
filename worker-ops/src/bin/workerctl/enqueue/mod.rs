//! `enqueue`: one job, or JSON Lines.

mod lines;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Context;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use worker_core::ledger::{Ledger, NewJob};
use worker_core::{Enqueued, Error, JobRequest, RetryPolicy};
use worker_ops::text::count;
use worker_pg::PgLedger;

use self::lines::{Line, Lines};
use crate::args::Database;
use crate::change::jobs;
use crate::out::{self, Exit, Out};

#[derive(Args)]
pub struct Enqueue {
    /// The job's kind
    #[arg(required_unless_present = "file", requires = "payload")]
    kind: Option<String>,
    /// Its payload, as JSON
    #[arg(allow_negative_numbers = true)]
    payload: Option<String>,
    /// Its idempotency key
    #[arg(long)]
    key: Option<String>,
    /// JSON Lines of {"kind", "payload"}, with "key" and "queue" if wanted; - is standard input
    #[arg(long, short, conflicts_with_all = ["kind", "key"])]
    file: Option<PathBuf>,
    /// Check the file's lines, and connect to nothing
    #[arg(long, conflicts_with = "kind")]
    dry_run: bool,
    #[command(flatten)]
    settings: Settings,
}

/// The job's Rust type is not at hand, so its own settings do not apply.
#[derive(Args)]
struct Settings {
    /// The queue, where a line names none
    #[arg(long, default_value = worker_core::DEFAULT_QUEUE)]
    queue: String,
    /// Start no sooner than this from now, such as 90s or 2h
    #[arg(long, value_parser = humantime::parse_duration, value_name = "DURATION")]
    delay: Option<Duration>,
    /// Start no sooner than this, such as 2030-01-31T09:00:00+01:00
    #[arg(long, value_parser = parse_time, value_name = "TIME", conflicts_with = "delay")]
    at: Option<SystemTime>,
    /// Attempts allowed [default: 10]
    #[arg(long)]
    attempts: Option<u32>,
    /// The longest that an attempt may run [default: 1h]
    #[arg(long, value_parser = humantime::parse_duration, value_name = "DURATION")]
    timeout: Option<Duration>,
}

fn parse_time(text: &str) -> anyhow::Result<SystemTime> {
    Ok(text.parse::<jiff::Timestamp>()?.try_into()?)
}

impl Settings {
    fn job(
        &self,
        kind: String,
        payload: &str,
        key: Option<String>,
        queue: Option<String>,
    ) -> Result<NewJob, Error> {
        let mut request = JobRequest::from_json(kind, payload)
            .queue(queue.unwrap_or_else(|| self.queue.clone()))
            .delay(self.delay.unwrap_or_default());
        request = key.into_iter().fold(request, JobRequest::key);
        request = self.at.into_iter().fold(request, JobRequest::at);
        request = self.timeout.into_iter().fold(request, JobRequest::timeout);
        let retry = self.attempts.map(RetryPolicy::attempts);
        retry
            .into_iter()
            .fold(request, JobRequest::retry_policy)
            .prepare()
    }
}

pub async fn run(database: &Database, out: Out, asked: Enqueue) -> anyhow::Result<Exit> {
    if let Some(path) = &asked.file {
        let ledger = if asked.dry_run {
            None
        } else {
            Some(database.ledger().await?)
        };
        return file(ledger.as_ref(), out, path, &asked.settings).await;
    }
    let (kind, payload) = asked
        .kind
        .zip(asked.payload)
        .context("give a kind and a payload")?;
    let job = asked
        .settings
        .job(kind, &payload, asked.key.clone(), None)?;
    let Enqueued { id, duplicate, .. } = database
        .ledger()
        .await?
        .enqueue(job)
        .await?
        .answer(asked.key)?;
    if duplicate && !out.json {
        out::note("The key already belongs to this job, so nothing was added.");
    }
    out.either(&json!({ "id": id, "duplicate": duplicate }), id)?;
    Ok(Exit::Done)
}

/// With no ledger it only checks. A bad line holds back no other.
async fn file(
    ledger: Option<&PgLedger>,
    out: Out,
    path: &Path,
    settings: &Settings,
) -> anyhow::Result<Exit> {
    let unreadable = || format!("cannot read {}", path.display());
    let (input, bar) = open(path).with_context(unreadable)?;
    let mut lines = Lines::new(BufReader::new(bar.wrap_read(input)), settings);
    let (mut accepted, mut duplicates, mut refused) = (0, 0, 0);
    loop {
        let batch = lines.batch().with_context(unreadable)?;
        let (Some(first), Some(last)) = (batch.first(), batch.last()) else {
            break;
        };
        let answers = store(ledger, &batch).await.with_context(|| {
            let (first, last) = (first.number, last.number);
            format!("lines {first} to {last} may not have been stored, and no later line was")
        })?;
        for (Line { number, .. }, answer) in batch.iter().zip(answers) {
            let report = match answer {
                Ok(Some(Enqueued { id, duplicate, .. })) => {
                    *if duplicate {
                        &mut duplicates
                    } else {
                        &mut accepted
                    } += 1;
                    json!({ "line": number, "id": id, "duplicate": duplicate })
                }
                Ok(None) => {
                    accepted += 1;
                    json!({ "line": number })
                }
                Err(error) => {
                    refused += 1;
                    bar.suspend(|| {
                        out::note(format!(
                            "line {number}: {}",
                            worker_ops::text::excerpt(&error, 400)
                        ))
                    });
                    json!({ "line": number, "error": error })
                }
            };
            if out.json {
                bar.suspend(|| out::json(&report))?;
            }
        }
    }
    bar.finish_and_clear();
    if !out.json {
        let (accepted, duplicates, bad) = (jobs(accepted), count(duplicates), count(refused));
        out::line(match ledger {
            Some(_) => format!("Enqueued {accepted}; {duplicates} already there, {bad} refused."),
            None => format!("Would enqueue {accepted}; {bad} refused."),
        })?;
    }
    Ok(Exit::failed_if(refused > 0))
}

/// The bar is drawn only on a terminal.
fn open(path: &Path) -> anyhow::Result<(Box<dyn Read>, ProgressBar)> {
    let (input, size): (Box<dyn Read>, _) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    let template = if size > 0 {
        "{wide_bar} {percent}%, {eta} left"
    } else {
        "{spinner} {bytes} read"
    };
    Ok((
        input,
        ProgressBar::new(size).with_style(ProgressStyle::with_template(template)?),
    ))
}

/// An answer for each line, in order.
async fn store(
    ledger: Option<&PgLedger>,
    lines: &[Line],
) -> Result<Vec<Result<Option<Enqueued>, String>>, Error> {
    let jobs: Vec<_> = lines
        .iter()
        .filter_map(|line| line.job.clone().ok())
        .collect();
    let mut entries = match ledger {
        Some(ledger) => ledger.enqueue_many(&jobs).await?.into_iter(),
        None => Default::default(),
    };
    let answers = lines.iter().map(|line| {
        let key = line.job.as_ref()?.key.clone();
        let answer = entries.next().map(|entry| entry.answer(key));
        answer.transpose().map_err(|error| error.to_string())
    });
    Ok(answers.collect())
}
