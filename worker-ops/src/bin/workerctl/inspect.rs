//! `list` and `show`.

use clap::Args;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use worker_core::{Client, Error, JobId, JobRecord, JobStatus};
use worker_ops::text::{excerpt, indented, time, visible};
use worker_pg::admin::Filter;

use crate::args::{Database, FilterArgs};
use crate::out::{self, Exit, Out};

const PAGE: usize = 1_000;

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    filter: FilterArgs,
    /// The most jobs to list
    #[arg(long, short = 'n', default_value_t = 50)]
    limit: usize,
    /// List every job that matches
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Go on from the last id of an earlier list
    #[arg(long, value_name = "ID")]
    before: Option<JobId>,
}

pub async fn list(database: &Database, out: Out, asked: List) -> anyhow::Result<Exit> {
    let admin = database.admin().await?;
    let mut filter = Filter {
        before: asked.before,
        ..asked.filter.into()
    };
    let mut left = if asked.all { usize::MAX } else { asked.limit };
    loop {
        // One more than is shown tells whether there are others.
        let wanted = left.min(PAGE);
        let mut jobs = admin.jobs(&filter, wanted as u32 + 1).await?;
        let more = jobs.len() > wanted;
        jobs.truncate(wanted);
        let header = [
            "ID",
            "STATE",
            "QUEUE",
            "KIND",
            "KEY",
            "ATTEMPT",
            "ENQUEUED",
            "LAST ERROR",
        ];
        out.rows(&jobs, header, cells)?;
        left -= jobs.len();
        match jobs.last().filter(|_| more) {
            Some(last) if left > 0 => filter.before = Some(last.id),
            Some(last) => {
                break out::note(format!(
                    "There are more: add --all, or --before {}",
                    last.id
                ));
            }
            None => break,
        }
    }
    Ok(Exit::Done)
}

fn cells(job: &JobStatus) -> [String; 8] {
    [
        job.id.to_string(),
        job.state.to_string(),
        job.queue.clone(),
        job.kind.clone(),
        excerpt(job.key.as_deref().unwrap_or("-"), 30),
        format!("{}/{}", job.attempt, job.max_attempts),
        time(job.created_at),
        excerpt(job.errors.last().map_or("-", |error| &error.message), 60),
    ]
}

pub async fn show(database: &Database, out: Out, id: JobId) -> anyhow::Result<Exit> {
    let client = Client::new(database.ledger().await?);
    let record = client.record(id).await?.ok_or(Error::NotFound(id))?;
    if out.json {
        show_json(&record)?
    } else {
        show_text(&record)?
    }
    Ok(Exit::Done)
}

fn show_json(record: &JobRecord) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Shown<'a> {
        #[serde(flatten)]
        status: &'a JobStatus,
        payload: Box<RawValue>,
        output: Option<Box<RawValue>>,
        checkpoint: Option<Box<RawValue>>,
        message_body: Option<&'a str>,
    }
    out::json(&Shown {
        status: &record.status,
        payload: embedded(&record.payload)?,
        output: record.output.as_deref().map(embedded).transpose()?,
        checkpoint: record.checkpoint.as_deref().map(embedded).transpose()?,
        message_body: record.message_body.as_deref(),
    })
}

/// JSON as it was stored, digit for digit but on one line. Other text becomes a string.
fn embedded(text: &str) -> serde_json::Result<Box<RawValue>> {
    match serde_json::from_str::<&RawValue>(text) {
        // In valid JSON these stand only between tokens.
        Ok(json) => RawValue::from_string(json.get().replace(['\n', '\r', '\t'], " ")),
        Err(_) => to_raw_value(text),
    }
}

fn show_text(record: &JobRecord) -> anyhow::Result<()> {
    let job = record.status.clone();
    let facts = [
        ("id", Some(job.id.to_string())),
        ("state", Some(job.state.to_string())),
        ("kind", Some(job.kind)),
        ("version", Some(job.version.to_string())),
        ("queue", Some(job.queue)),
        ("key", job.key),
        ("group", job.group),
        ("parent", job.parent.map(|id| id.to_string())),
        (
            "attempt",
            Some(format!("{} of {}", job.attempt, job.max_attempts)),
        ),
        (
            "progress",
            job.progress.map(|done| format!("{:.0}%", done * 100.0)),
        ),
        ("enqueued", Some(time(job.created_at))),
        ("due", job.run_at.map(time)),
        ("started", job.started_at.map(time)),
        ("finished", job.finished_at.map(time)),
    ];
    out::table(
        facts
            .into_iter()
            .filter_map(|(name, value)| Some([name.to_owned(), value?])),
    )?;
    let texts = [
        ("payload", Some(&record.payload)),
        ("output", record.output.as_ref()),
        ("checkpoint", record.checkpoint.as_ref()),
        ("message", record.message_body.as_ref()),
    ];
    for (title, text) in texts {
        if let Some(text) = text {
            block(title, &indented(text))?;
        }
    }
    job.errors.iter().try_for_each(|error| {
        let title = format!("error of attempt {}, at {}", error.attempt, time(error.at));
        block(&title, &error.message)
    })
}

/// Indented, so that no line of a job's text can pass for one of ours.
fn block(title: &str, text: &str) -> anyhow::Result<()> {
    let lines: String = text
        .split('\n')
        .map(|line| format!("\n  {}", visible(line)))
        .collect();
    out::line(format!("\n{title}{lines}"))
}
