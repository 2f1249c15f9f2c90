//! The time and the error of an uncached `Monitor::backlog`, which is what `/backlog` serves.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ledger_internals::insert_queued;
use worker_core::{Backlog, Monitor, Relay, Source};
use worker_localstack::Postgres;
use worker_pg::sqlx;

use crate::{Figures, connect};

const ROUNDS: usize = 11;
/// A count serves for ten times as long as it took, from 250 ms to 5 s. Pauses outlast that.
const SHORTEST_PAUSE: Duration = Duration::from_millis(300);
const LONGEST_PAUSE: Duration = Duration::from_millis(5100);

pub async fn run(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    for (case, waiting, future) in [
        ("100,000 waiting", 100_000_i32, 0_i32),
        ("a million waiting", 1_000_000, 0),
        ("10 million waiting", 10_000_000, 0),
        ("a million due next year", 0, 1_000_000),
    ] {
        let database = postgres.database().await?;
        let ledger = connect(database.url()).await?;
        let pool = ledger.pool().clone();
        insert_queued(&pool, waiting, future).await?;
        // Or autovacuum and the checkpointer would work through the new rows during the timing.
        sqlx::raw_sql("vacuum").execute(&pool).await?;
        sqlx::raw_sql("checkpoint").execute(&pool).await?;

        let relay = Relay::new(ledger).queue("default", Source::postgres());
        let monitor = relay.monitor();
        let mut measured = Ok(Default::default());
        relay
            .run_until(async { measured = median_count(&monitor).await })
            .await?;
        let (took, backlog) = measured?;

        let (found, other) = match future {
            0 => (backlog.waiting, backlog.scheduled),
            _ => (backlog.scheduled, backlog.waiting),
        };
        ensure!(other == 0, "jobs were counted in the wrong figure");
        let error = (found as f64 / f64::from(waiting + future) - 1.0).abs();
        let title = format!("Uncached backlog, {case}");
        figures.add(&title, took.as_secs_f64() * 1e3, "ms");
        figures.add(format!("{title}: error"), error * 100.0, "%");
    }
    Ok(())
}

async fn median_count(monitor: &Monitor) -> Result<(Duration, Backlog)> {
    monitor.started().await?;
    let mut counts = Vec::<(Duration, _)>::new();
    for _ in 0..ROUNDS {
        let pause = counts.iter().map(|(took, _)| *took * 12).max();
        tokio::time::sleep(
            pause
                .unwrap_or(LONGEST_PAUSE)
                .clamp(SHORTEST_PAUSE, LONGEST_PAUSE),
        )
        .await;
        let began = Instant::now();
        let backlog = monitor.backlog("default").await?;
        counts.push((began.elapsed(), backlog));
    }
    counts.sort_by_key(|(took, _)| *took);
    Ok(counts.swap_remove(ROUNDS / 2))
}
