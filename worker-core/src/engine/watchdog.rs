//! Keeps every attempt's deadlines, from a thread that handlers cannot block.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::outcome::Ending;
use super::running::Stop;
use super::{Engine, attempt};
use crate::lock;

/// Well inside the sixth of a lease that is kept in hand.
const TICK: Duration = Duration::from_millis(50);

/// How long a handler's code has to return, once it should, before its job is settled without it.
pub(super) fn patience(engine: &Engine) -> Duration {
    let longest = if engine.stopping.is_cancelled() { 1 } else { 5 };
    (engine.lease / 3).min(Duration::from_secs(longest))
}

pub(super) async fn run(engine: Arc<Engine>) {
    loop {
        tokio::time::sleep(TICK).await;
        let now = Instant::now();
        *lock(&engine.last_tick) = now;
        engine.leases.expire(now);

        let stopping = engine.stopping.is_cancelled();
        let patience = patience(&engine);
        let mut stuck = Vec::new();
        engine.leases.each(|held| {
            let running = &held.running;
            match running.stopped() {
                _ if running.is_reported() => {}
                Some((why, since)) if now - since >= patience => {
                    stuck.push((Arc::clone(running), why))
                }
                Some(_) => {}
                None if now - running.started >= running.job.timeout => running.stop(Stop::Timeout),
                None if stopping => running.stop(Stop::Shutdown),
                None => {}
            }
        });
        for (running, why) in stuck {
            let job = &running.job;
            tracing::error!(id = %job.id, kind = job.kind, ?why, "a handler has not stopped; it keeps its slot, and can commit nothing");
            attempt::decide(&running, Ending::Stopped(why)).send(&engine, &running);
        }
    }
}
