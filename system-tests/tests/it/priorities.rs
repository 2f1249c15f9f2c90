//! A claim that has waited for its turn goes by the priorities as they are then (G10).

use anyhow::Result;
use sqlx::types::Uuid;

use crate::rig::*;

/// While claims queue up for the lock, none gets it by only trying, as it does to act on wakes.
#[apply(on_postgres)]
async fn a_claim_that_missed_the_wakes_still_takes_the_most_urgent_job(rig: &Rig) -> Result<()> {
    rig.client.enqueue(script([]).priority(1)).await?;
    let advance = sqlx::query(internals::ADVANCE);
    advance.execute(&rig.pool).await?;
    let urgent = rig.client.enqueue(script([]).priority(2)).await?.id;

    let take_one = sqlx::query_scalar(internals::TAKE_ONE_RANKED);
    let taken: Vec<Uuid> = take_one.fetch_one(&rig.pool).await?;
    assert_eq!(taken, [urgent.as_uuid()]);
    Ok(())
}
