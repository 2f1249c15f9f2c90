//! Offers outcomes to the ledger, on the engine's connection or inside a handler's transaction.

use sqlx::PgConnection;
use worker_core::JobId;
use worker_core::ledger::{Claimed, Fence, Outcome, Report, millis};

use crate::schema::Schema;

/// Returns the outcome that the ledger recorded for each report.
pub(crate) async fn write(
    connection: &mut PgConnection,
    schema: &Schema,
    offered: &[(&Claimed, &Report)],
    settled: &[Fence],
) -> sqlx::Result<Vec<Outcome>> {
    let jobs = || offered.iter().map(|(job, _)| job);
    let reports = || offered.iter().map(|(_, report)| *report);
    let follow_ups: Vec<_> = reports().map(follow_ups).collect::<Result<_, _>>()?;
    let sql =
        schema.sql("select n, recorded from {schema}.try_settle($1, $2, $3, $4, $5, $6, $7, $8)");
    let otherwise: Vec<(i64, String)> = sqlx::query_as(sql)
        .bind(Vec::from_iter(jobs().map(|job| job.id.as_uuid())))
        .bind(Vec::from_iter(jobs().map(|job| job.fence)))
        .bind(Vec::from_iter(reports().map(|one| one.outcome.name())))
        .bind(Vec::from_iter(reports().map(|one| one.detail.as_deref())))
        .bind(Vec::from_iter(reports().map(|one| one.delay.map(millis))))
        .bind(follow_ups.iter().any(Option::is_some).then_some(follow_ups))
        .bind(Vec::from_iter(reports().map(|one| one.end_transaction)))
        .bind(settled)
        .fetch_all(connection)
        .await?;

    let mut outcomes: Vec<_> = reports().map(|report| report.outcome).collect();
    for (n, state) in otherwise {
        if let Some(outcome) = outcomes.get_mut(n as usize - 1) {
            *outcome = match (state.as_str(), *outcome) {
                ("succeeded", _) => Outcome::Succeeded,
                ("cancelled", _) => Outcome::Cancelled,
                ("failed", Outcome::Retried) => Outcome::Failed,
                _ => Outcome::Lost,
            };
        }
    }
    Ok(outcomes)
}

/// Records a success in a handler's transaction, and returns whether the fence held.
pub(crate) async fn succeed(
    tx: &mut PgConnection,
    schema: &Schema,
    (job, fence): (JobId, Fence),
    success: &Report,
) -> sqlx::Result<bool> {
    sqlx::query_scalar(schema.sql("select {schema}.succeed($1, $2, $3, $4)"))
        .bind(job.as_uuid())
        .bind(fence)
        .bind(&success.detail)
        .bind(follow_ups(success)?)
        .fetch_one(tx)
        .await
}

fn follow_ups(report: &Report) -> sqlx::Result<Option<String>> {
    if report.follow_ups.is_empty() {
        return Ok(None);
    }
    let json = serde_json::to_string(&report.follow_ups);
    json.map(Some)
        .map_err(|error| sqlx::Error::Encode(error.into()))
}
