//! Hears of other processes' enqueues. See `sql/notify.sql`.

use std::time::Duration;

use tokio::time::Instant;
use worker_core::LedgerError;
use worker_core::ledger::{Answer, ErrorKind, Listen, Woken};

use crate::error::READ_ONLY;
use crate::heartbeat::Heartbeat;

/// A broken connection looks just like one with no news, and a peer that has gone sends none. So
/// the connection and the peers are checked this often.
const CHECK_EVERY: Duration = Duration::from_secs(5);
/// After a peer has joined. Others that start with it can join meanwhile.
const CHECK_SOON: Duration = Duration::from_millis(100);

/// Returns true if it has left the listening to a peer, and false if there is no use in trying again.
pub(crate) async fn listen(heartbeat: &Heartbeat, listen: Listen<'_>) -> Answer<bool> {
    let schema = &heartbeat.ledger.0.schema;
    let join = sqlx::query_scalar(schema.sql("select {schema}.join_peers($1, $2)"));
    // Users of a broker have had no cause to turn listening off behind a pooler, so it is done for them.
    let join = join.bind(listen.peers).bind(listen.one_is_enough);
    let joined = heartbeat.listen_with(async |connection| join.fetch_all(connection).await);
    if joined.await?.pop() != Some(true) {
        return Ok(false);
    }
    let mut place = check(heartbeat, listen.peers).await?;
    (listen.began)();

    let mut check_at = Instant::now() + CHECK_EVERY;
    while !listen.one_is_enough || place.0 == 0 {
        if check_at <= Instant::now() {
            place = check(heartbeat, listen.peers).await?;
            check_at = Instant::now() + CHECK_EVERY;
        } else if let Some(heard) = heartbeat.hear(check_at).await? {
            if heard.payload().is_empty() {
                check_at = check_at.min(Instant::now() + CHECK_SOON);
                continue;
            }
            // Where one listener is enough, the others in the list are about to leave it.
            let place = if listen.one_is_enough { (0, 1) } else { place };
            if let Some((queue, woken)) = for_this_place(heard.payload(), place) {
                (listen.heard)(queue, woken);
            }
        }
    }
    stop(heartbeat).await.map(|()| true)
}

pub(crate) async fn stop(heartbeat: &Heartbeat) -> Answer<()> {
    let leave = sqlx::query(
        heartbeat
            .ledger
            .0
            .schema
            .sql("select {schema}.leave_peers()"),
    );
    let left = heartbeat.with(async |connection| leave.execute(connection).await);
    left.await.map(drop)
}

/// The queue that a notification names, if it is for the listener at `place` among so many `peers`.
fn for_this_place(payload: &str, (place, peers): (i64, i64)) -> Option<(&str, Woken)> {
    let (queue, number) = payload.split_once(' ')?;
    match number.parse::<i64>() {
        Ok(number) if peers > 1 => (number % peers == place).then_some((queue, Woken::Picked)),
        _ => Some((queue, Woken::WithAll)),
    }
}

/// Returns this listener's place among its peers, and how many they are.
async fn check(heartbeat: &Heartbeat, peers: &str) -> Answer<(i64, i64)> {
    let sql = "select place, peers, current_setting('transaction_read_only')::boolean from {schema}.place_among_peers($1)";
    let call = sqlx::query_as(heartbeat.ledger.0.schema.sql(sql)).bind(peers);
    let rows = heartbeat.with(async |connection| call.fetch_all(connection).await);
    if let Some((place, peers, false)) = rows.await?.pop() {
        return Ok((place, peers));
    }
    // A demoted primary still answers, but the notifications now go to another server.
    heartbeat.forget().await;
    Err(LedgerError::new(ErrorKind::Unreachable, READ_ONLY))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_picks_exactly_one_peer_and_all_wakes_each() {
        let woken = |payload: &str| {
            (0..7)
                .filter_map(|place| for_this_place(payload, (place, 7)))
                .count()
        };
        assert!((0..50).all(|number| woken(&format!("mail {number}")) == 1));
        assert_eq!(woken("mail all"), 7);
    }
}
