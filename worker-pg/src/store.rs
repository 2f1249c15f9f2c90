//! The ledger as the engine uses it. Each method calls the SQL function of the same purpose, in
//! `sql/`, where the rules are.

use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::types::Json;
use sqlx::{FromRow, Postgres};
use uuid::Uuid;
use worker_core::JobId;
use worker_core::broker::Depth;
use worker_core::ledger::{
    Answer, Claimed, Counts, Delivered, DueSchedule, Entry, Fence, Holder, Known, Listen, NewJob,
    Outcome, Presence, Pulse, Renewal, Report, Reserved, Store, StoredPayload, Take, Taken, millis,
};
use worker_core::scaling::{ARRIVAL_WINDOW, DURATION_WINDOW};

use crate::claim::{Advanced, cursor_name};
use crate::connections::Connections;
use crate::cursor::Cursors;
use crate::error::classify;
use crate::heartbeat::Heartbeat;
use crate::identity::Identity;
use crate::pulse::Watch;
use crate::tally::Tallies;
use crate::time::{from_micros, seconds, to_micros};
use crate::{PgLedger, enqueue, journal, repeats, settle};

pub(crate) type Call<'a> = Query<'a, Postgres, PgArguments>;

pub(crate) struct PgStore {
    pub ledger: PgLedger,
    pub worker: Identity,
    pub lease_ms: i64,
    heartbeat: Heartbeat,
    pub work: Connections,
    pub journal: journal::Calls,
    pub cursors: Cursors,
    pub advanced: Advanced,
    pub watch: Watch,
    tallies: Tallies,
}

impl PgStore {
    pub fn new(ledger: PgLedger, lease: Duration) -> Self {
        let longest = Duration::from_secs(10);
        let worker = Identity::new();
        Self {
            lease_ms: millis(lease),
            // A renewal that hangs leaves time for another. The floor is for a slow connect at start.
            heartbeat: Heartbeat::new(
                ledger.clone(),
                worker.application_name.clone(),
                (lease / 4).clamp(Duration::from_secs(1), longest),
            ),
            work: Connections::new(
                ledger.clone(),
                worker.application_name.clone(),
                (lease / 3).clamp(Duration::from_secs(3), longest),
            ),
            journal: journal::Calls::default(),
            cursors: Cursors::default(),
            advanced: Advanced::default(),
            watch: Watch::default(),
            tallies: Tallies::default(),
            worker,
            ledger,
        }
    }

    pub fn call<'a>(&self, sql: &'static str) -> Call<'a> {
        sqlx::query(self.ledger.0.schema.sql(sql))
    }

    // Always every row: only then is the statement known to have committed.
    async fn fetch(&self, call: Call<'_>) -> Answer<Vec<PgRow>> {
        let rows = self
            .work
            .with(async |connection| call.fetch_all(connection).await);
        rows.await
    }

    pub async fn rows<T: for<'r> FromRow<'r, PgRow> + Send>(
        &self,
        call: Call<'_>,
    ) -> Answer<Vec<T>> {
        let rows = self.fetch(call).await?;
        let rows = rows.iter().map(T::from_row);
        rows.collect::<Result<_, _>>().map_err(classify)
    }

    pub async fn value<T: Default + Send>(&self, call: Call<'_>) -> Answer<T>
    where
        (T,): for<'r> FromRow<'r, PgRow>,
    {
        Ok(self.rows::<(T,)>(call).await?.pop().unwrap_or_default().0)
    }

    async fn run(&self, call: Call<'_>) -> Answer<()> {
        self.fetch(call).await.map(drop)
    }

    pub async fn row(&self, call: Call<'_>) -> Answer<PgRow> {
        let row = self.fetch(call).await?.pop();
        row.ok_or_else(|| classify(sqlx::Error::RowNotFound))
    }

    pub async fn one<T: for<'r> FromRow<'r, PgRow>>(&self, call: Call<'_>) -> Answer<T> {
        T::from_row(&self.row(call).await?).map_err(classify)
    }

    /// They are only statistics, so those that cannot be stored are dropped.
    async fn store_tallies(&self) {
        let tallies = self.tallies.take();
        if !tallies.is_empty() {
            let call = self.call("select {schema}.add_tallies($1)");
            let _ = self.run(call.bind(Json(tallies))).await;
        }
    }
}

#[async_trait]
impl Store for PgStore {
    async fn pulse(&self, queues: &[String], peers: &str) -> Answer<Pulse> {
        let pulse = self.take_pulse(queues, peers).await?;
        self.store_tallies().await;
        Ok(pulse)
    }

    async fn listen(&self, listen: Listen<'_>) -> Answer<bool> {
        Ok(self.ledger.0.listen && crate::listen::listen(&self.heartbeat, listen).await?)
    }

    async fn stop_listening(&self) -> Answer<()> {
        crate::listen::stop(&self.heartbeat).await
    }

    async fn pass_on(&self, queue: &str) -> Answer<()> {
        let from = self.cursors.marks(&cursor_name("claim", queue, None));
        let call = self.call("select {schema}.pass_on($1, $2)");
        self.run(call.bind(queue).bind(from)).await
    }

    async fn admit(&self, jobs: &[NewJob]) -> Answer<Vec<Entry>> {
        self.work
            .with(async |connection| {
                enqueue::write(&self.ledger, connection, enqueue::Whose::Ours, jobs).await
            })
            .await
    }

    async fn payload(&self, job: JobId) -> Answer<Option<StoredPayload>> {
        let job = [job.as_uuid()];
        let read = self
            .work
            .with(async |connection| repeats::payloads(&self.ledger, connection, &job).await);
        Ok(read.await?.pop().flatten())
    }

    async fn take(&self, fence: Fence, take: Take<'_>) -> Answer<Taken> {
        self.take_jobs(fence, take).await
    }

    async fn claim(&self, fence: Fence, claim: Delivered<'_>) -> Answer<Taken> {
        self.claim_jobs(fence, claim).await
    }

    async fn advance(&self, queue: &str) -> Answer<bool> {
        Ok(self.advance_once(queue).await?.1)
    }

    async fn holders(&self, jobs: &[JobId]) -> Answer<Vec<Holder>> {
        let call = self
            .call("select id, message, seconds_left from {schema}.holders($1)")
            .bind(uuids(jobs));
        let holder = |(job, message, left): (Uuid, _, _)| Holder {
            job: job.into(),
            message,
            lease_left: seconds(left),
        };
        Ok(self.rows(call).await?.into_iter().map(holder).collect())
    }

    async fn renew(
        &self,
        claims: &[Fence],
        settled: &[Fence],
        presence: &Presence<'_>,
    ) -> Answer<Renewal> {
        let call = self.call(
            "select fence, cancelled, null from {schema}.renew($1, $2, $3)
             union all select null, '{}', {schema}.check_in($4, $5, $6, $7, $8, $2, cardinality($1) = 0)",
        );
        let call = call.bind(claims).bind(self.lease_ms).bind(settled);
        let call = call.bind(self.worker.id).bind(&self.worker.name);
        let call = call
            .bind(Json(self.worker.about(presence)))
            .bind(Json(&presence.queues));
        let call = call.bind(presence.stopping);
        let rows = self
            .heartbeat
            .with(async |connection| call.fetch_all(connection).await);
        let mut renewal = Renewal::default();
        for row in rows.await? {
            match <(Option<Fence>, Vec<JobId>, Option<Json<_>>)>::from_row(&row)
                .map_err(classify)?
            {
                (Some(fence), cancelled, _) => {
                    renewal.renewed.push(fence);
                    (renewal.cancelled).extend(cancelled.into_iter().map(|job| (fence, job)));
                }
                (None, _, requests) => renewal.requests = requests.unwrap_or_default().0,
            }
        }
        Ok(renewal)
    }

    async fn check_out(&self) -> Answer<()> {
        self.run(
            self.call("select {schema}.check_out($1)")
                .bind(self.worker.id),
        )
        .await
    }

    async fn lost_transactions(&self, attempts: &[&Claimed], age: Duration) -> Answer<Vec<JobId>> {
        let (jobs, fences): (Vec<_>, Vec<_>) = attempts
            .iter()
            .map(|job| (job.id.as_uuid(), job.fence))
            .unzip();
        let call = self.call("select {schema}.lost_transactions($1, $2, $3)");
        let lost = self
            .rows::<(Uuid,)>(call.bind(jobs).bind(fences).bind(millis(age)))
            .await?;
        Ok(lost.into_iter().map(|(job,)| job.into()).collect())
    }

    async fn report_progress(&self, progress: &[(JobId, Fence, f32)]) -> Answer<()> {
        let (jobs, fences, fractions): (Vec<_>, Vec<_>, Vec<_>) = progress
            .iter()
            .map(|&(job, fence, fraction)| (job.as_uuid(), fence, fraction))
            .collect();
        self.run(
            self.call("select {schema}.report_progress($1, $2, $3)")
                .bind(jobs)
                .bind(fences)
                .bind(fractions),
        )
        .await
    }

    async fn settle(
        &self,
        reports: &[(&Claimed, &Report)],
        settled: &[Fence],
    ) -> Answer<Vec<Outcome>> {
        let schema = &self.ledger.0.schema;
        let recorded = self
            .work
            .with(async |connection| settle::write(connection, schema, reports, settled).await)
            .await;
        // A job that is handed back keeps its due time, so a scan must start from the head to find it.
        if reports
            .iter()
            .any(|(_, report)| report.outcome == Outcome::Interrupted)
        {
            self.cursors.rewind();
        }
        let ends = reports.iter().zip(recorded.iter().flatten());
        // The ledger may hold a success in place of another outcome, whose output is not at hand.
        let successes = ends.filter(|((_, report), recorded)| {
            [report.outcome, **recorded] == [Outcome::Succeeded; 2]
        });
        self.ledger
            .0
            .outputs
            .tell_successes(successes.map(|(job, _)| *job));
        recorded
    }

    fn count(&self, job: &Claimed, recorded: Outcome, took: Duration) {
        self.tallies.add(job, recorded, took);
    }

    async fn reserve(
        &self,
        queue: &str,
        token: i64,
        most: usize,
        only: Option<&Known>,
    ) -> Answer<Reserved> {
        self.reserve_jobs(queue, token, most, only).await
    }

    async fn end_sending(&self, token: i64, unsent: &[JobId]) -> Answer<()> {
        let call = self.call("select {schema}.end_sending($1, $2)");
        let ended = self.run(call.bind(token).bind(uuids(unsent))).await;
        if !unsent.is_empty() {
            self.cursors.rewind();
        }
        ended
    }

    async fn repair(&self, unanswered: &[Fence]) -> Answer<bool> {
        let call = self.call("select {schema}.repair($1, $2)").bind(unanswered);
        let more = self.value(call.bind(self.watch.lapsed_by())).await;
        self.cursors.rewind();
        more
    }

    async fn begin_audit(&self, queue: &str, every: Duration) -> Answer<Option<SystemTime>> {
        let call = self.call("select {schema}.audit_turn($1, $2)");
        let began: Option<i64> = self.value(call.bind(queue).bind(millis(every))).await?;
        Ok(began.map(from_micros))
    }

    async fn resend_lost(&self, queue: &str, began: SystemTime, depth: &Depth) -> Answer<u64> {
        let messages = depth.visible + depth.in_flight + depth.delayed;
        let call = self
            .call("select {schema}.resend_lost($1, $2, $3, $4, $5, $6)")
            .bind(queue)
            .bind(to_micros(began))
            .bind(messages as i64);
        let call = call
            .bind(depth.in_flight as i64)
            .bind(millis(depth.lag))
            .bind(depth.retention.map(millis));
        let lost = self.value::<i64>(call).await?;
        if lost > 0 {
            self.cursors.rewind();
        }
        Ok(lost.unsigned_abs())
    }

    async fn due_schedules(&self, except: &[String], most: usize) -> Answer<Vec<DueSchedule>> {
        let call = self.call(
            "select name, timing, due_micros, now_micros from {schema}.due_schedules_except($1, $2)",
        );
        let due = |(name, timing, due, now)| DueSchedule {
            name,
            timing,
            due_at: from_micros(due),
            now: from_micros(now),
        };
        let rows = self.rows(call.bind(except).bind(most as i32)).await?;
        Ok(rows.into_iter().map(due).collect())
    }

    async fn tick(&self, ticks: &[(DueSchedule, Option<SystemTime>)]) -> Answer<usize> {
        let (names, timings, due, next): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = ticks
            .iter()
            .map(|(due, next)| {
                (
                    &*due.name,
                    &*due.timing,
                    to_micros(due.due_at),
                    next.map(to_micros),
                )
            })
            .collect();
        let call = self.call("select {schema}.tick_all($1, $2, $3, $4)");
        let call = call.bind(names).bind(timings).bind(due).bind(next);
        Ok(self.value::<i32>(call).await? as usize)
    }

    async fn begin_tidy(&self) -> Answer<Option<Vec<String>>> {
        self.value(self.call("select {schema}.begin_tidy(100)"))
            .await
    }

    async fn repair_stuck(&self) -> Answer<(u32, bool)> {
        let call = self.call("select repaired, more from {schema}.repair_stuck()");
        let (repaired, more): (i32, bool) = self.rows(call).await?.pop().unwrap_or_default();
        Ok((repaired.unsigned_abs(), more))
    }

    async fn prune(&self) -> Answer<bool> {
        let call = self.call("select {schema}.prune($1)");
        self.value(call.bind(millis(ARRIVAL_WINDOW))).await
    }

    async fn measure(&self, queue: &str) -> Answer<Counts> {
        // With no worker running, nothing else would let waiting jobs go on, and none would be asked for.
        self.advance_some(queue).await;
        self.store_tallies().await;
        let call = self.call("select {schema}.measure($1, $2, $3)").bind(queue);
        Ok(self
            .value::<Json<Counts>>(
                call.bind(millis(ARRIVAL_WINDOW))
                    .bind(millis(DURATION_WINDOW)),
            )
            .await?
            .0)
    }

    async fn close(&self) {
        self.store_tallies().await;
        self.work.close().await;
        self.heartbeat.close().await;
    }
}

pub(crate) fn uuids(jobs: &[JobId]) -> Vec<Uuid> {
    jobs.iter().map(|job| job.as_uuid()).collect()
}
