//! A claim that has waited for its turn goes by the priorities as they are then (G10).

use anyhow::Result;
use sqlx::types::Uuid;

use crate::rig::*;

/// While claims queue up for the lock, none gets it by only trying, as it does to act on wakes.
#[apply(on_postgres)]
async fn a_claim_that_missed_the_wakes_still_takes_the_most_urgent_job(rig: &Rig) -> Result<()> {
    rig.client.enqueue(script([]).priority(1)).await?;
    let advance = sqlx::query("select worker.advance('default')");
    advance.execute(&rig.pool).await?;
    let urgent = rig.client.enqueue(script([]).priority(2)).await?.id;

    let take_one = r#"select (worker.take_ranked('default', -9, null,
        json_populate_record(null::worker.taking, '{"room": 1, "room_bytes": 1000000, "suspect": "none"}'))).ids"#;
    let taken: Vec<Uuid> = sqlx::query_scalar(take_one).fetch_one(&rig.pool).await?;
    assert_eq!(taken, [urgent.as_uuid()]);
    Ok(())
}
