//! Keeps every attempt's deadlines, from a thread that handlers cannot block.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Leases;
use crate::engine::attempt::Stop;
use crate::engine::shutdown::{Phase, Shutdown};

/// Well inside the last sixth of the shortest lease, which is left for handlers to stop in.
const TICK: Duration = Duration::from_millis(50);

pub(in crate::engine) async fn watchdog(leases: Arc<Leases>, shutdown: Shutdown) {
    loop {
        tokio::time::sleep(TICK).await;
        let now = Instant::now();
        leases.check(now);

        let stopping = shutdown.has_reached(Phase::Stopping);
        let mut stuck = Vec::new();
        leases.each(|job| {
            let running = &job.running;
            match running.stopped() {
                _ if running.is_reported() => {}
                Some((why, since)) if now - since >= running.patience() => {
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
            running.report(why.report(job));
        }
    }
}
