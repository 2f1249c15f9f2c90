//! The ledger as the engine uses it. Each method calls the SQL function of the same purpose, in
//! `sql/`, where the rules are.

use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::types::Json;
use sqlx::{FromRow, Postgres};
use uuid::Uuid;
use worker_core::broker::Depth;
use worker_core::ledger::{
    Answer, BrokerState, Claimed, Counts, Delivered, DueSchedule, Entry, ErrorKind, Fence, Holder,
    Jobs, Known, Listen, NewJob, Outcome, Presence, Pulse, Renewal, Report, Reserved, Store,
    StoredPayload, Suspect, Take, Taken, millis,
};
use worker_core::scaling::{ARRIVAL_WINDOW, DURATION_WINDOW};
use worker_core::{JobId, LedgerError};

use crate::client::{from_micros, to_micros};
use crate::connections::Connections;
use crate::cursor::Cursors;
use crate::error::{READ_ONLY, classify};
use crate::heartbeat::Heartbeat;
use crate::identity::Identity;
use crate::started::Started;
use crate::{PgLedger, enqueue, journal, repeats, settle, started};

pub(crate) type Call<'a> = Query<'a, Postgres, PgArguments>;

pub(crate) struct PgStore {
    pub ledger: PgLedger,
    worker: Identity,
    lease_ms: i64,
    heartbeat: Heartbeat,
    pub work: Connections,
    pub journal: journal::Calls,
    cursors: Cursors,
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

    /// The claimed jobs in the order that they came due, and the latest due time of those from `due`.
    async fn claimed(&self, fence: Fence, call: Call<'_>) -> Answer<(Taken, Option<f64>)> {
        let rows = self.fetch(call).await?;
        let (mut jobs, mut look_again) = (Vec::with_capacity(rows.len()), None);
        for row in rows {
            match started::read(&row, fence).map_err(classify)? {
                Started::Job(due, job) => jobs.push((due, job)),
                Started::LookAgain(after) => look_again = Some(after),
            }
        }
        jobs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let last = jobs
            .iter()
            .rfind(|(_, job)| !job.ranked)
            .map(|(due, _)| *due);
        let jobs = jobs.into_iter().map(|(_, job)| job).collect();
        Ok((Taken { jobs, look_again }, last))
    }
}

#[async_trait]
impl Store for PgStore {
    async fn pulse(&self, queues: &[String], peers: &str) -> Answer<Pulse> {
        let sql = "select {schema}.pulse($1) || jsonb_build_object('has_listener', {schema}.has_listener($2))";
        let call = self.call(sql).bind(queues).bind(peers);
        let pulse = self.value::<Json<Pulse>>(call).await?.0;
        if pulse.read_only {
            // A new connection may lead to the new primary.
            self.work.forget();
            return Err(LedgerError::new(ErrorKind::Unreachable, READ_ONLY));
        }
        Ok(pulse)
    }

    async fn listen(&self, listen: Listen<'_>) -> Answer<bool> {
        Ok(self.ledger.0.listen && crate::listen::listen(&self.heartbeat, listen).await?)
    }

    async fn stop_listening(&self) -> Answer<()> {
        crate::listen::stop(&self.heartbeat).await
    }

    async fn pass_on(&self, queue: &str) -> Answer<()> {
        self.run(self.call("select {schema}.pass_on($1)").bind(queue))
            .await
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
        let cursor = cursor_name(take.queue, take.only);
        let scan = self.cursors.start(&cursor);
        let (jobs, from, broker_wait) = match take.jobs {
            Jobs::All => ("all", scan.from, None),
            Jobs::Unsent(BrokerState::Busy(wait)) => ("unsent", None, Some(wait)),
            Jobs::Unsent(BrokerState::Quiet) => ("unsent", None, None),
            Jobs::Unsent(BrokerState::Empty) => ("any_unsent", None, None),
        };
        let suspect = match take.suspect {
            Suspect::None => "none",
            Suspect::NotLast => "not_last",
            Suspect::Any => "any",
        };
        let call = self.call(started::select!(
            "take_jobs($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, {schema}.ms($11))"
        ));
        let call = call.bind(self.worker.id).bind(fence).bind(self.lease_ms);
        let call = call.bind(take.queue).bind(take.most as i32).bind(from);
        let call = bind_known(call.bind(jobs).bind(suspect), take.only);
        let (taken, last) = self
            .claimed(fence, call.bind(broker_wait.map(millis)))
            .await?;
        // An orphan's due time says nothing of how far the scan of the other jobs has come.
        if take.jobs == Jobs::All && !taken.jobs.iter().any(|job| job.orphan) {
            self.cursors
                .advance(&cursor, scan, last, taken.jobs.len() == take.most);
        }
        Ok(taken)
    }

    async fn claim(&self, fence: Fence, claim: Delivered<'_>) -> Answer<Taken> {
        let call = self.call(started::select!("claim_jobs($1, $2, $3, $4, $5, $6, $7)"));
        let call = call.bind(self.worker.id).bind(fence).bind(self.lease_ms);
        let call = call.bind(uuids(claim.jobs)).bind(claim.messages);
        let call = call.bind(claim.queue).bind(claim.skip_locked);
        Ok(self.claimed(fence, call).await?.0)
    }

    async fn advance(&self, queue: &str) -> Answer<bool> {
        self.value(self.call("select {schema}.advance($1)").bind(queue))
            .await
    }

    async fn holders(&self, jobs: &[JobId]) -> Answer<Vec<Holder>> {
        let call = self
            .call("select id, message, seconds_left from {schema}.holders($1)")
            .bind(uuids(jobs));
        let holder = |(job, message, left): (Uuid, _, _)| Holder {
            job: job.into(),
            message,
            lease_left: started::seconds(left),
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
             union all select null, null, {schema}.check_in($4, $5, $6, $7, $8, $2, cardinality($1) = 0)",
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
            match <(Option<Fence>, Option<JobId>, Option<Json<_>>)>::from_row(&row)
                .map_err(classify)?
            {
                (Some(fence), None, _) => renewal.renewed.push(fence),
                (Some(fence), Some(job), _) => renewal.cancelled.push((fence, job)),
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
        recorded
    }

    async fn reserve(
        &self,
        queue: &str,
        token: i64,
        most: usize,
        only: Option<&Known>,
    ) -> Answer<Reserved> {
        let cursor = cursor_name(queue, only);
        let scan = self.cursors.start(&cursor);
        let call = self
            .call("select id, kind, due_epoch from {schema}.reserve_jobs($1, $2, $3, $4, $5, $6)");
        let call = call.bind(queue).bind(token).bind(most as i32);
        let rows: Vec<(Option<Uuid>, Option<String>, Option<f64>)> =
            self.rows(bind_known(call.bind(scan.from), only)).await?;
        let (count, last) = (rows.len(), rows.last().and_then(|row| row.2));
        let job = |(job, kind, _): (Option<Uuid>, _, _)| Some((job?.into(), kind?));
        let jobs: Vec<_> = rows.into_iter().filter_map(job).collect();
        self.cursors
            .advance(&cursor, scan, last, jobs.len() == most);
        Ok(Reserved {
            ranked: jobs.len() < count,
            jobs,
        })
    }

    async fn mark_sent(&self, token: i64, sent: &[JobId], unsent: &[JobId]) -> Answer<()> {
        if !unsent.is_empty() {
            self.cursors.rewind();
        }
        self.run(
            self.call("select {schema}.mark_sent($1, $2, $3)")
                .bind(token)
                .bind(uuids(sent))
                .bind(uuids(unsent)),
        )
        .await
    }

    async fn repair(&self, unanswered: &[Fence]) -> Answer<bool> {
        let more = self
            .value(self.call("select {schema}.repair($1)").bind(unanswered))
            .await;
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
        Ok(self.value::<i64>(call).await?.unsigned_abs())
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
        self.work.close().await;
        self.heartbeat.close().await;
    }
}

/// A scan that goes past some jobs has a cursor of its own, so that a scan for any job still finds them.
fn cursor_name(queue: &str, only: Option<&Known>) -> String {
    format!("{queue}{}", only.map_or("", |_| " known"))
}

fn bind_known<'a>(call: Call<'a>, only: Option<&Known>) -> Call<'a> {
    let versions = |known: &Known| Vec::from_iter(known.versions.iter().map(|n| *n as i32));
    call.bind(only.map(|known| &known.kinds))
        .bind(only.map(versions))
}

fn uuids(jobs: &[JobId]) -> Vec<Uuid> {
    jobs.iter().map(|job| job.as_uuid()).collect()
}
