//! Uses each feature of the client over and over, and fails at the first error or wrong answer.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::time::sleep;
use worker_core::{Cancellation, Error, Group, JobId, JobRequest, JobState, JobStatus, Schedule};
use worker_pg::ClientExt;

use crate::task::Task;
use crate::{App, POLL};

const REST: Duration = Duration::from_millis(400);
const HOUR: Duration = Duration::from_secs(3600);

impl App {
    pub async fn produce(&self) -> Result<()> {
        let every_second = Schedule::every(Duration::from_secs(1))?;
        self.client
            .schedule("tick", every_second, Task::Tick)
            .await?;
        tokio::try_join!(
            self.repeat(POLL, async |_| self.stream().await),
            self.repeat(REST, async |round| self.keys(round).await),
            self.repeat(REST, async |_| self.group().await),
            self.repeat(REST, async |_| self.retries().await),
            self.repeat(REST, async |_| self.heirs().await),
            self.repeat(REST, async |_| self.transactions().await),
            self.repeat(REST, async |_| self.cancel_queued().await),
            self.repeat(REST, async |_| self.cancel_running().await),
        )?;
        self.client.unschedule("tick").await?;
        Ok(())
    }

    /// The last round begins after the gate has opened, so it runs wholly on the last schema.
    async fn repeat(&self, rest: Duration, round: impl AsyncFn(u32) -> Result<()>) -> Result<()> {
        for number in 0.. {
            let last = self.is_open("enough");
            round(number).await?;
            if last {
                break;
            }
            sleep(rest).await;
        }
        Ok(())
    }

    /// It waits for no outcome, so a gap between its events is a stalled enqueue.
    async fn stream(&self) -> Result<()> {
        let id = self.enqueue(Task::Idle).await?;
        Ok(self.record(id, "enqueued", 0).await?)
    }

    /// Every producer uses the same keys, so each meets the others' fingerprints.
    async fn keys(&self, round: u32) -> Result<()> {
        let keyed = |task| JobRequest::new(task).key(round.to_string());
        let id = self.enqueue(keyed(Task::Plain)).await?;
        self.client.output::<Task>(id).await?;
        let again = self.client.enqueue(keyed(Task::Plain)).await?;
        ensure!(again.duplicate && again.id == id, "{again:?}, not {id}");
        let other = self.client.enqueue(keyed(Task::Idle)).await;
        ensure!(matches!(other, Err(Error::KeyConflict { .. })), "{other:?}");
        Ok(())
    }

    async fn group(&self) -> Result<()> {
        let members = (0..3).map(|_| JobRequest::new(Task::Plain).group(Group::new("g", 1)));
        let mut free_from = None;
        for answer in self.client.enqueue_many(members).await? {
            let job = self.ends(answer?.id, JobState::Succeeded).await?;
            ensure!(job.started_at >= free_from, "out of turn: {job:?}");
            free_from = job.finished_at;
        }
        Ok(())
    }

    async fn retries(&self) -> Result<()> {
        for (task, attempts_and_errors) in [(Task::Flaky, (2, 1)), (Task::Snoozing, (1, 0))] {
            let id = self.enqueue(task).await?;
            let job = self.ends(id, JobState::Succeeded).await?;
            let found = (job.attempt, job.errors.len());
            ensure!(found == attempts_and_errors, "{job:?}");
        }
        Ok(())
    }

    async fn heirs(&self) -> Result<()> {
        let parent = self.enqueue(Task::Parent).await?;
        let doomed = JobRequest::new(Task::Doomed).on_failure(Task::Heir);
        let doomed = self.enqueue(doomed).await?;
        self.ends(parent, JobState::Succeeded).await?;
        self.ends(doomed, JobState::Failed).await.map(drop)
    }

    async fn transactions(&self) -> Result<()> {
        let mut tx = self.ledger.pool().begin().await?;
        let undone = self.client.enqueue_in(&mut tx, Task::Plain).await?.id;
        tx.rollback().await?;
        let mut tx = self.ledger.pool().begin().await?;
        let kept = self.client.enqueue_in(&mut tx, Task::Plain).await?.id;
        sleep(POLL).await;
        tx.commit().await?;
        self.ends(kept, JobState::Succeeded).await?;
        let undone = self.client.status(undone).await?;
        ensure!(undone.is_none(), "it was rolled back: {undone:?}");
        Ok(())
    }

    async fn cancel_queued(&self) -> Result<()> {
        let later = || JobRequest::new(Task::Plain).delay(HOUR);
        let (kept, deleted) = (self.enqueue(later()).await?, self.enqueue(later()).await?);
        self.client.delete(deleted).await?;
        let answer = self.client.cancel(kept).await?;
        ensure!(answer == Cancellation::Cancelled, "{answer:?}");
        self.client.retry(kept).await?;
        self.ends(kept, JobState::Succeeded).await.map(drop)
    }

    async fn cancel_running(&self) -> Result<()> {
        let id = self.enqueue(Task::Until("never".into())).await?;
        self.status_where(id, |job| job.progress == Some(0.5))
            .await?;
        let answer = self.client.cancel(id).await?;
        ensure!(answer == Cancellation::Stopping, "{answer:?}");
        self.ends(id, JobState::Cancelled).await.map(drop)
    }

    async fn enqueue(&self, job: impl Into<JobRequest>) -> Result<JobId> {
        Ok(self.client.enqueue(job).await?.id)
    }

    async fn ends(&self, id: JobId, state: JobState) -> Result<JobStatus> {
        let job = self.status_where(id, |job| job.state.is_finished()).await?;
        ensure!(job.state == state, "expected {state}: {job:?}");
        Ok(job)
    }

    /// The deadline is the test's, which waits for this process to exit.
    async fn status_where(&self, id: JobId, test: fn(&JobStatus) -> bool) -> Result<JobStatus> {
        loop {
            let job = self.client.status(id).await?;
            let job = job.with_context(|| format!("{id} is lost"))?;
            if test(&job) {
                return Ok(job);
            }
            sleep(POLL * 2).await;
        }
    }
}
