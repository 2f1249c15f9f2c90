//! Moves the ledger's clock; see `sql/time.sql`.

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
    ledger.db.usable().await?;
    let advance = async {
        let mut connection = ledger.pool().acquire().await?;
        let mut tx = connection.begin_with(BEGIN).await?;
        // A lease is not held against its worker if the clock jumps, but this is time that has passed.
        let lapse = "update {schema}.lease set lapsed = true where expires_at <= {schema}.steady() + $1 * interval '1 microsecond'";
        let lapse = sqlx::query(ledger.db.schema.sql(lapse)).bind(micros);
        lapse.execute(&mut *tx).await?;
        add(ledger, &mut tx, micros).await?;
        tx.commit().await
    };
    within(CALLER_WAIT, Box::pin(advance)).await?;
    ledger.db.wake_all();
    Ok(())
}

const LONGEST: Duration = Duration::from_secs(1000 * 365 * 24 * 60 * 60);

/// A rollback does not undo it, so it must be the last thing that `tx` does.
pub(super) async fn add(ledger: &PgLedger, tx: &mut PgConnection, micros: i64) -> sqlx::Result<()> {
    let add = "
        with alone as materialized (select pg_advisory_xact_lock(hashtext('{schema} clock')))
        select setval('{schema}.time_skipped', coalesce(pg_sequence_last_value('{schema}.time_skipped'), 0) + $1) from alone";
    let add = sqlx::query(ledger.db.schema.sql(add)).bind(micros);
    add.execute(tx).await.map(drop)
}
