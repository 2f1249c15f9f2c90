//! The jobs' progress as the API tells it: a line for each change, and bars on a terminal.

use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::TryStreamExt;
use futures_util::stream::select_all;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use tokio::time::{Instant, timeout_at};
use worker_core::{JobId, JobState};

use crate::local::{Progress, Student};

pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Board<'a> {
    student: &'a Student,
    screen: MultiProgress,
    rows: Vec<(JobId, ProgressBar)>,
}

impl<'a> Board<'a> {
    pub fn new(student: &'a Student, jobs: &[JobId]) -> Self {
        let screen = MultiProgress::new();
        let style = ProgressStyle::with_template("   {prefix} {bar:30} {percent:>3}%  {msg}");
        let style = style.expect("the template is valid");
        let row = |(number, &job)| {
            let bar = ProgressBar::new(100)
                .with_style(style.clone())
                .with_prefix(format!("exam {number}"));
            (job, screen.add(bar.with_message("queued")))
        };
        let rows = (1..).zip(jobs).map(row).collect();
        Self {
            student,
            screen,
            rows,
        }
    }

    /// Prints a line above the bars.
    pub fn say(&self, line: &str) {
        self.screen.suspend(|| println!("{line}"));
    }

    /// Follows the jobs until they are as `wanted`.
    pub async fn until(&self, wanted: impl Fn(&[Progress]) -> bool) -> Result<Vec<Progress>> {
        let mut jobs = Vec::new();
        for (id, _) in &self.rows {
            jobs.push(self.student.progress(*id).await?);
        }
        let rows = self.rows.iter().enumerate();
        let mut changes = select_all(
            rows.map(|(n, (id, _))| self.student.follow(*id).map_ok(move |job| (n, job))),
        );
        let deadline = Instant::now() + PATIENCE;
        loop {
            self.rows
                .iter()
                .zip(&jobs)
                .for_each(|((_, bar), job)| self.show(bar, job));
            if wanted(&jobs) {
                return Ok(jobs);
            }
            let change = timeout_at(deadline, changes.try_next())
                .await
                .unwrap_or(Ok(None))?;
            let (n, job) = change.with_context(|| format!("the jobs have stopped at {jobs:?}"))?;
            jobs[n] = job;
        }
    }

    fn show(&self, bar: &ProgressBar, job: &Progress) {
        let state = match (job.state, &job.error) {
            (JobState::Running | JobState::Succeeded, _) => {
                format!("{}, attempt {}", job.state, job.attempt)
            }
            (state, Some(error)) => format!("{state}: {error}"),
            (state, None) => state.to_string(),
        };
        if state != bar.message() {
            self.say(&format!("     {}: {state}", bar.prefix()));
            bar.set_message(state);
        }
        bar.set_position((job.progress * 100.0) as u64);
    }
}
