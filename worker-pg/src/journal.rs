//! Checkpoints and workflows' steps, on the engine's connections. See `sql/steps.sql`, `sql/journal.sql` and `sql/children.sql`.

use std::sync::Mutex;
use std::time::SystemTime;

use async_trait::async_trait;
use sqlx::FromRow;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use tokio::sync::{Semaphore, oneshot};
use worker_core::JobId;
use worker_core::ledger::{
    Answer, Child, Fence, Journal, More, NewJob, NewStep, Page, Spawn, Standing, StepKey,
    StoredStep, Wait, Write, millis,
};

use crate::error::{classify, has_code};
use crate::lock;
use crate::settle::{self, FENCE_LOST};
use crate::store::{Call, PgStore};
use crate::time::from_micros;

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
                .call("select {schema}.record_steps($1, $2, $3, $4, $5, $6)")
                .bind(Vec::from_iter(
                    batch.iter().map(|one| one.attempt.0.as_uuid()),
                ))
                .bind(Vec::from_iter(batch.iter().map(|one| one.attempt.1)))
                .bind(Vec::from_iter(
                    batch.iter().map(|one| one.step.name.as_str()),
                ))
                .bind(Vec::from_iter(
                    batch.iter().map(|one| one.step.place as i32),
                ))
                .bind(Vec::from_iter(
                    batch.iter().map(|one| one.step.result.as_str()),
                ))
                .bind(Vec::from_iter(
                    batch.iter().map(|one| millis(one.step.ran_for)),
                ));
            let Ok(left) = self.rows::<(i64,)>(call).await else {
                continue;
            };
            for (_, one) in (1..).zip(batch).filter(|(n, _)| !left.contains(&(*n,))) {
                let _ = one.recorded.send(());
            }
        }
    }

    /// Makes a call that fails if its attempt no longer has the job, and answers that with `None`.
    async fn fenced<T: for<'r> FromRow<'r, PgRow>>(
        &self,
        call: Call<'_>,
    ) -> Answer<Option<Vec<T>>> {
        let _turn = self.journal.others.acquire().await;
        let rows = self
            .work
            .with(async |connection| match call.fetch_all(connection).await {
                Err(error) if has_code(&error, &[FENCE_LOST]) => Ok(None),
                rows => rows.map(Some),
            });
        let rows = rows
            .await?
            .map(|rows| rows.iter().map(T::from_row).collect());
        rows.transpose().map_err(classify)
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

    async fn now(&self) -> Answer<SystemTime> {
        let call = self.call("select {schema}.micros({schema}.clock())");
        Ok(from_micros(self.value(call).await?))
    }

    async fn steps(&self, job: JobId, after: &StepKey) -> Answer<(Vec<StoredStep>, bool)> {
        type Row<W, E> = (
            String,
            i32,
            Json<W>,
            Option<Json<E>>,
            Option<String>,
            Option<Json<More>>,
            bool,
        );
        let _turn = self.journal.others.acquire().await;
        let call = self.call(
            "select name, n::integer, to_json(what), case when outcome is not null then json_build_array(outcome, place) end, value, more, is_last
             from {schema}.steps_after($1, $2, $3)",
        );
        let call = call.bind(job.as_uuid()).bind(&after.name);
        let rows: Vec<Row<_, _>> = self.rows(call.bind(i64::from(after.n))).await?;
        let more = rows.last().is_some_and(|(.., is_last)| !is_last);
        let step = |(name, n, Json(what), ended, value, more, _): Row<_, _>| StoredStep {
            key: StepKey {
                name,
                n: n.unsigned_abs(),
            },
            what,
            ended: ended.map(|Json(ended)| ended),
            value,
            more: more.unwrap_or_default().0,
        };
        Ok((rows.into_iter().map(step).collect(), more))
    }

    async fn record(&self, attempt: (JobId, Fence), step: &NewStep) -> Answer<Option<()>> {
        let is_small = step.result.len() <= SHARED_BYTES && step.follow_ups.is_empty();
        if is_small && self.record_with_others(attempt, step).await {
            return Ok(Some(()));
        }
        let call = self.call("select {schema}.try_record_step($1, $2, $3, $4, $5, $6, $7)");
        let recorded = self
            .fenced::<()>(settle::bind_step(call, attempt, step).map_err(classify)?)
            .await;
        self.wake(&step.follow_ups);
        Ok(recorded?.map(drop))
    }

    async fn look(
        &self,
        (job, fence): (JobId, Fence),
        waits: &[Wait],
    ) -> Answer<Option<Vec<Standing>>> {
        let call = self.call("select now, due, at, value from {schema}.look_at_waits($1, $2, $3)");
        let rows = self.fenced(call.bind(job.as_uuid()).bind(fence).bind(Json(waits)));
        let standing = |(now, due, at, value)| Standing {
            now,
            due,
            at,
            value,
        };
        Ok((rows.await?).map(|rows| rows.into_iter().map(standing).collect()))
    }

    async fn write(&self, (job, fence): (JobId, Fence), writes: &[Write]) -> Answer<Option<bool>> {
        let call = self.call("select {schema}.write_journal($1, $2, $3)");
        let rows = self.fenced(call.bind(job.as_uuid()).bind(fence).bind(Json(writes)));
        Ok(rows.await?.map(|rows: Vec<(bool,)>| rows == [(true,)]))
    }

    async fn spawn(&self, (job, fence): (JobId, Fence), spawn: &Spawn) -> Answer<Option<()>> {
        let call = self.call("select {schema}.spawn($1, $2, $3, $4, $5, $6, $7)");
        let call = call.bind(job.as_uuid()).bind(fence).bind(&spawn.name);
        let call = call.bind(spawn.from as i32).bind(Json(&spawn.jobs));
        let place = spawn.place.map(|place| place as i32);
        let spawned = self
            .fenced::<()>(call.bind(Json(&spawn.digest)).bind(place))
            .await;
        self.wake(&spawn.jobs);
        Ok(spawned?.map(drop))
    }

    async fn children(&self, job: JobId, page: &Page) -> Answer<Vec<Child>> {
        let _turn = self.journal.others.acquire().await;
        let call =
            self.call("select to_json(child) from {schema}.children_from($1, $2, $3, $4) child");
        let call = call.bind(job.as_uuid()).bind(&page.step);
        let rows: Vec<(Json<_>,)> = self
            .rows(call.bind(page.from as i32).bind(page.most as i32))
            .await?;
        Ok(rows.into_iter().map(|(Json(child),)| child).collect())
    }
}
