//! Moves the ledger's clock, which is the SQL function `ledger_time`.

use std::time::Duration;

use sqlx::{Connection, PgConnection};
use worker_core::Error;

use crate::PgLedger;
use crate::error::{CALLER_WAIT, within};
use crate::isolation::BEGIN;

/// Moves the ledger's clock forward, for every process that uses the ledger and for good.
///
/// Whatever the ledger times follows it: delays, backoffs, sleeps, limits' rates, schedules, retention
/// and leases. So a move past a running job's lease is a crash to that job. Attempts' timeouts, and
/// how often a worker looks for work, stay on the real clock. In SQL, `worker.clock()` tells the time.
///
/// It needs the role that migrated the ledger.
pub async fn advance_clock(ledger: &PgLedger, by: Duration) -> Result<(), Error> {
    let micros = i64::try_from(by.as_micros()).ok().filter(|_| by <= LONGEST);
    let micros = micros.ok_or_else(|| Error::invalid("time", "use at most a thousand years"))?;
    ledger.usable().await?;
    let advance = async {
        let mut connection = ledger.pool().acquire().await?;
        let mut tx = connection.begin_with(BEGIN).await?;
        add(ledger, &mut tx, micros).await?;
        tx.commit().await
    };
    within(CALLER_WAIT, Box::pin(advance)).await?;
    ledger.wake_all();
    Ok(())
}

const LONGEST: Duration = Duration::from_secs(1000 * 365 * 24 * 60 * 60);

/// A real ledger's clock costs nothing, so it is made movable only at its first move. How far it is
/// ahead is kept in a sequence, whose value every session sees at once, whatever its snapshot.
const MAKE_MOVABLE: &str = "
    do $do$ begin
        perform pg_advisory_xact_lock(hashtext('{schema} clock'));
        if to_regclass('{schema}.clock_ahead') is null then
            create sequence {schema}.clock_ahead minvalue 0;
            grant select on {schema}.clock_ahead to public;
            create or replace function {schema}.ledger_time(server_time timestamptz) returns timestamptz
            language plpgsql stable set search_path = {schema}, pg_temp
            as 'begin return server_time + (select last_value from clock_ahead) * interval ''1 microsecond''; end';
        end if;
    end $do$";

/// A rollback does not undo it, so it must be the last thing that `tx` does.
pub(super) async fn add(ledger: &PgLedger, tx: &mut PgConnection, micros: i64) -> sqlx::Result<()> {
    let schema = &ledger.0.schema;
    sqlx::query(schema.sql(MAKE_MOVABLE))
        .execute(&mut *tx)
        .await?;
    let add = "select setval('{schema}.clock_ahead', last_value + $1) from {schema}.clock_ahead";
    sqlx::query(schema.sql(add))
        .bind(micros)
        .execute(tx)
        .await?;
    Ok(())
}
