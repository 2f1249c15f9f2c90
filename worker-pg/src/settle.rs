//! Offers outcomes to the ledger, on the engine's connection or inside a handler's transaction.

use sqlx::PgConnection;
use worker_core::ledger::{Fence, Outcome, Recorded, Settlement, millis};

use crate::schema::Schema;

pub(crate) async fn write(
    connection: &mut PgConnection,
    schema: &Schema,
    offered: &[&Settlement],
    spent: &[Fence],
) -> sqlx::Result<Vec<Recorded>> {
    let follow_ups = offered
        .iter()
        .map(|one| follow_ups(&one.outcome))
        .collect::<sqlx::Result<Vec<_>>>()?;
    let sql =
        schema.sql("select n, recorded from {schema}.try_settle($1, $2, $3, $4, $5, $6, $7, $8)");
    let otherwise: Vec<(i64, String)> = sqlx::query_as(sql)
        .bind(column(offered, |one| one.job.as_uuid()))
        .bind(column(offered, |one| one.fence))
        .bind(column(offered, |one| one.outcome.name()))
        .bind(column(offered, |one| detail(&one.outcome)))
        .bind(column(offered, |one| delay_ms(&one.outcome)))
        .bind(follow_ups.iter().any(Option::is_some).then_some(follow_ups))
        .bind(column(offered, |one| one.end_transaction))
        .bind(spent)
        .fetch_all(connection)
        .await?;

    let mut recorded = vec![Recorded::AsOffered; offered.len()];
    for (n, state) in otherwise {
        if let Some(recorded) = recorded.get_mut(n as usize - 1) {
            *recorded = match state.as_str() {
                "succeeded" => Recorded::Succeeded,
                "cancelled" => Recorded::Cancelled,
                _ => Recorded::Lost,
            };
        }
    }
    Ok(recorded)
}

/// Records a success in a handler's transaction, and returns whether the fence held.
pub(crate) async fn succeed(
    tx: &mut PgConnection,
    schema: &Schema,
    success: &Settlement,
) -> sqlx::Result<bool> {
    sqlx::query_scalar(schema.sql("select {schema}.succeed($1, $2, $3, $4)"))
        .bind(success.job.as_uuid())
        .bind(success.fence)
        .bind(detail(&success.outcome))
        .bind(follow_ups(&success.outcome)?)
        .fetch_one(tx)
        .await
}

fn follow_ups(outcome: &Outcome) -> sqlx::Result<Option<String>> {
    match outcome {
        Outcome::Succeeded { follow_ups, .. } if !follow_ups.is_empty() => {
            serde_json::to_string(follow_ups)
                .map(Some)
                .map_err(|error| sqlx::Error::Encode(error.into()))
        }
        _ => Ok(None),
    }
}

fn column<'a, T>(offered: &[&'a Settlement], field: impl Fn(&'a Settlement) -> T) -> Vec<T> {
    offered.iter().copied().map(field).collect()
}

fn detail(outcome: &Outcome) -> Option<&str> {
    match outcome {
        Outcome::Succeeded { output, .. } => Some(output),
        other => other.error(),
    }
}

fn delay_ms(outcome: &Outcome) -> Option<i64> {
    match outcome {
        Outcome::Retried { delay, .. }
        | Outcome::Snoozed { delay }
        | Outcome::Deferred { delay, .. } => Some(millis(*delay)),
        _ => None,
    }
}
