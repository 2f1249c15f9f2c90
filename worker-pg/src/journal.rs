//! Checkpoints and workflows' steps, on the engine's connections. See `sql/steps.sql` and `sql/children.sql`.

use std::sync::Mutex;
use std::time::Duration;

use async_trait::async_trait;
use sqlx::FromRow;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use tokio::sync::{Semaphore, oneshot};
use worker_core::ledger::{
    Answer, Child, EndedStep, Fence, Joined, Journal, NewJob, NewStep, Spawn, Waited, millis,
};
use worker_core::{JobId, StepKind};

use crate::error::{classify, has_code};
use crate::lock;
use crate::settle::{self, FENCE_LOST};
use crate::store::{Call, PgStore};
use crate::time::seconds;

/// A larger result is recorded by itself, so as not to delay the others.
const SHARED_BYTES: usize = 16 * 1024;
const SHARED_STEPS: usize = 500;

pub(crate) struct Calls {
    /// Steps that end while one statement is on the wire share the next, and so a commit.
    waiting: Mutex<Vec<Ended>>,
    writing: tokio::sync::Mutex<()>,
    /// Handlers can make thousands of calls at once, which claims and outcomes must not queue behind.
    others: Semaphore,
}

impl Default for Calls {
    fn default() -> Self {
        Self {
            waiting: Mutex::default(),
            writing: tokio::sync::Mutex::default(),
            others: Semaphore::new(2),
        }
    }
}

struct Ended {
    attempt: (JobId, Fence),
    step: NewStep,
    /// Dropped if the step was not recorded.
    recorded: oneshot::Sender<()>,
}

impl PgStore {
    /// Returns whether the step was recorded. If not, a call of its own finds out why.
    async fn record_with_others(&self, attempt: (JobId, Fence), step: &NewStep) -> bool {
        let (recorded, mut answer) = oneshot::channel();
        let step = step.clone();
        lock(&self.journal.waiting).push(Ended {
            attempt,
            step,
            recorded,
        });
        loop {
            let _writing = tokio::select! {
                biased;
                answer = &mut answer => return answer.is_ok(),
                writing = self.journal.writing.lock() => writing,
            };
            let batch: Vec<_> = {
                let mut waiting = lock(&self.journal.waiting);
                let count = waiting.len().min(SHARED_STEPS);
                waiting.drain(..count).collect()
            };
            let call = self
                .call("select {schema}.record_steps($1, $2, $3, $4, $5)")
                .bind(Vec::from_iter(
                    batch.iter().map(|one| one.attempt.0.as_uuid()),
                ))
                .bind(Vec::from_iter(batch.iter().map(|one| one.attempt.1)))
                .bind(Vec::from_iter(
                    batch.iter().map(|one| one.step.name.as_str()),
                ))
                .bind(Vec::from_iter(
                    batch.iter().map(|one| one.step.result.as_str()),
                ))
                .bind(Vec::from_iter(
                    batch.iter().map(|one| millis(one.step.ran_for)),
                ));
            let done = self.rows::<(i64,)>(call).await.unwrap_or_default();
            for (_, one) in (1..).zip(batch).filter(|(n, _)| done.contains(&(*n,))) {
                let _ = one.recorded.send(());
            }
        }
    }

    /// Makes a call that fails if its attempt no longer has the job, and answers that with `None`.
    async fn fenced<T: for<'r> FromRow<'r, PgRow>>(&self, call: Call<'_>) -> Answer<Option<T>> {
        let _turn = self.journal.others.acquire().await;
        let rows = self
            .work
            .with(async |connection| match call.fetch_all(connection).await {
                Err(error) if has_code(&error, &[FENCE_LOST]) => Ok(Vec::new()),
                rows => rows,
            });
        let row = rows.await?.first().map(T::from_row);
        row.transpose().map_err(classify)
    }

    fn wake(&self, jobs: &[NewJob]) {
        self.ledger.wake(jobs.iter().map(|job| &job.options.queue));
    }
}

#[async_trait]
impl Journal for PgStore {
    async fn checkpoint(&self, (job, fence): (JobId, Fence), state: &str) -> Answer<Option<()>> {
        let call = self.call("select {schema}.save_checkpoint($1, $2, $3)");
        let saved: bool = self
            .value(call.bind(job.as_uuid()).bind(fence).bind(state))
            .await?;
        Ok(saved.then_some(()))
    }

    async fn steps(&self, job: JobId, after: &str) -> Answer<(Vec<EndedStep>, bool)> {
        let _turn = self.journal.others.acquire().await;
        let call = self
            .call("select name, to_json(what), result, is_last from {schema}.ended_steps($1, $2)");
        let rows: Vec<(_, Json<_>, _, bool)> =
            self.rows(call.bind(job.as_uuid()).bind(after)).await?;
        let more = rows.last().is_some_and(|(.., is_last)| !is_last);
        let step = |(name, Json(what), result, _)| EndedStep { name, what, result };
        Ok((rows.into_iter().map(step).collect(), more))
    }

    async fn record(&self, attempt: (JobId, Fence), step: &NewStep) -> Answer<Option<()>> {
        let is_small = step.result.len() <= SHARED_BYTES && step.follow_ups.is_empty();
        if is_small && self.record_with_others(attempt, step).await {
            return Ok(Some(()));
        }
        let call = self.call("select {schema}.try_record_step($1, $2, $3, $4, $5, $6)");
        let recorded = self
            .fenced(settle::bind_step(call, attempt, step).map_err(classify)?)
            .await;
        self.wake(&step.follow_ups);
        recorded
    }

    async fn wait(
        &self,
        (job, fence): (JobId, Fence),
        name: &str,
        what: StepKind,
        timeout: Option<Duration>,
    ) -> Answer<Option<Waited>> {
        let call = self.call(
            "select is_over, result, seconds_left from {schema}.wait_step($1, $2, $3, $4, $5)",
        );
        let call = call.bind(job.as_uuid()).bind(fence).bind(name);
        let row = self
            .fenced(call.bind(what.as_str()).bind(timeout.map(millis)))
            .await?;
        Ok(row.map(
            |(is_over, result, left): (_, _, Option<f64>)| match is_over {
                true => Waited::Over(result),
                false => Waited::Pending(left.map(|left| seconds(Some(left)))),
            },
        ))
    }

    async fn settle_signal(
        &self,
        (job, fence): (JobId, Fence),
        name: &str,
        readable: bool,
    ) -> Answer<Option<()>> {
        let call = self.call("select {schema}.settle_signal($1, $2, $3, $4)");
        let call = call.bind(job.as_uuid()).bind(fence).bind(name);
        self.fenced(call.bind(readable)).await
    }

    async fn spawn(&self, (job, fence): (JobId, Fence), spawn: &Spawn) -> Answer<Option<()>> {
        let call = self.call("select {schema}.spawn($1, $2, $3, $4, $5, $6)");
        let call = call.bind(job.as_uuid()).bind(fence).bind(&spawn.name);
        let call = call.bind(spawn.from as i32).bind(Json(&spawn.jobs));
        let spawned = self.fenced(call.bind(spawn.is_last)).await;
        self.wake(&spawn.jobs);
        spawned
    }

    async fn join(&self, job: JobId, name: &str, fail_fast: bool) -> Answer<Option<Joined>> {
        let _turn = self.journal.others.acquire().await;
        let call = self.call("select children, failed from {schema}.join_children($1, $2, $3) where children is not null");
        let mut rows = self
            .rows(call.bind(job.as_uuid()).bind(name).bind(fail_fast))
            .await?;
        Ok(rows
            .pop()
            .map(|(children, failed): (i32, Option<i32>)| Joined {
                children: children.unsigned_abs(),
                failed: failed.map(i32::unsigned_abs),
            }))
    }

    async fn children(&self, job: JobId, name: &str, from: u32) -> Answer<Vec<Child>> {
        let _turn = self.journal.others.acquire().await;
        let call = self.call("select to_json(child) from {schema}.children_from($1, $2, $3) child");
        let rows: Vec<(Json<_>,)> = self
            .rows(call.bind(job.as_uuid()).bind(name).bind(from as i32))
            .await?;
        Ok(rows.into_iter().map(|(Json(child),)| child).collect())
    }
}
