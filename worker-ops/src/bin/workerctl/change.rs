//! `retry`, `cancel` and `delete`.

use anyhow::Context;
use clap::Args;
use serde_json::json;
use worker_core::{Cancellation, Client, Error, JobId};
use worker_ops::text::count;
use worker_pg::admin::{Action, Admin, Filter};

use crate::args::{Database, FilterArgs};
use crate::out::{self, Exit, Out};

#[derive(Args)]
pub struct Targets {
    /// The jobs' ids, or else give a filter or --all
    #[arg(value_name = "ID", conflicts_with_all = ["filter", "all"], required_unless_present_any = ["filter", "all"])]
    ids: Vec<JobId>,
    #[command(flatten)]
    filter: FilterArgs,
    /// Every job whose state allows it
    #[arg(long)]
    all: bool,
    /// Count the jobs, and change none
    #[arg(long)]
    dry_run: bool,
}

pub async fn run(
    database: &Database,
    out: Out,
    action: Action,
    asked: Targets,
) -> anyhow::Result<Exit> {
    let ledger = database.ledger().await?;
    let (client, admin) = (Client::new(ledger.clone()), Admin::new(ledger));
    let Targets {
        mut ids,
        filter,
        dry_run,
        ..
    } = asked;
    ids.sort();
    ids.dedup();
    let (mut changed, mut refused) = (0, 0);
    for &id in &ids {
        match one(&client, action, id, dry_run).await {
            Ok(()) => changed += 1,
            Err(
                error @ (Error::NotFound(_) | Error::Invalid { .. } | Error::WrongState { .. }),
            ) => {
                out::note(format!("error: {error}"));
                refused += 1;
            }
            Err(error) => return Err(error).context(stopped_after(changed)),
        }
    }
    if ids.is_empty() {
        changed = match dry_run {
            true => admin.dry_run(action, &filter.into()).await?,
            false => sweep(&admin, action, filter.into()).await?,
        };
    }

    let (verb, done) = match action {
        Action::Retry => ("retry", "Retried"),
        Action::Cancel => ("cancel", "Cancelled"),
        Action::Delete => ("delete", "Deleted"),
    };
    let words = match dry_run {
        true => format!("Would {verb} {}.", jobs(changed)),
        false => format!("{done} {}.", jobs(changed)),
    };
    out.either(
        &json!({ "action": verb, "jobs": changed, "refused": refused, "dry_run": dry_run }),
        words,
    )?;
    Ok(Exit::failed_if(refused > 0))
}

async fn one(client: &Client, action: Action, id: JobId, dry_run: bool) -> Result<(), Error> {
    let refusal = |state| Error::invalid("job", format!("{id} is {state}, and {}", action.rule()));
    let state = client.status(id).await?.ok_or(Error::NotFound(id))?.state;
    match action {
        _ if !action.applies_to(state) => Err(refusal(state)),
        _ if dry_run => Ok(()),
        Action::Retry => client.retry(id).await,
        Action::Delete => client.delete(id).await,
        Action::Cancel => match client.cancel(id).await? {
            Cancellation::TooLate(state) => Err(refusal(state)),
            _ => Ok(()),
        },
    }
}

async fn sweep(admin: &Admin, action: Action, filter: Filter) -> anyhow::Result<u64> {
    let spinner = indicatif::ProgressBar::new_spinner();
    let (mut rest, mut changed) = (Some(filter), 0);
    while let Some(filter) = rest {
        let batch = admin.apply(action, &filter).await;
        let batch = batch.with_context(|| stopped_after(changed))?;
        changed += batch.changed;
        spinner.set_message(jobs(changed));
        rest = batch.rest;
    }
    Ok(changed)
}

fn stopped_after(changed: u64) -> String {
    format!("stopped after {}", jobs(changed))
}

pub fn jobs(number: u64) -> String {
    format!(
        "{} job{}",
        count(number),
        if number == 1 { "" } else { "s" }
    )
}
