//! Many jobs.

use std::process::Command;

use anyhow::Context as _;
use metrics_exporter_prometheus::PrometheusBuilder;

use crate::support::*;

#[apply(on_postgres)]
async fn eight_workers_with_stale_statistics_claim_no_job_twice_or_past_their_slots(
    rig: &Rig,
) -> Result {
    const SLOTS: usize = 25;
    // The planner is left believing that every table holds one row.
    rig.enqueue(Task(0)).await?;
    let freeze = "do $$ declare name text; begin
        for name in select tablename from pg_tables where schemaname = 'worker' loop
            execute format('alter table worker.%I set (autovacuum_enabled = off)', name);
            execute format('analyze worker.%I', name);
        end loop; end $$";
    sqlx::query(freeze).execute(&rig.pool).await?;
    rig.enqueue_all((1..3_000).map(Task)).await?;

    let (starts, rooms, gate) = (Log::new(), Log::new(), Gate::new());
    rig.fleet(8, |worker| {
        let room = Room::new();
        rooms.push(room);
        worker
            .concurrency(SLOTS)
            .handle(handler(move |Task(n), _| async move {
                let _inside = room.enter();
                starts.push(n);
                gate.pass().await;
                Ok(n)
            }))
    })
    .await?;
    starts.has(8 * SLOTS).await?;
    assert_eq!(rig.count("state = 'running'").await?, 8 * SLOTS as i64);

    gate.open();
    rig.succeeded(3_000).await?;
    assert_eq!(starts.sorted(), numbers(0..3_000));
    assert!(rooms.all().iter().all(|room| room.peak() == SLOTS));
    Ok(())
}

#[cfg(target_os = "linux")]
#[apply(on_postgres)]
#[ignore = "slow"]
async fn memory_and_metric_series_level_off_over_100_000_distinct_jobs(rig: &Rig) -> Result {
    // Memory and the metrics recorder belong to a process, so the test runs again in its own.
    const ALONE: &str = "WORKER_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut alone = Command::new(std::env::current_exe()?);
        alone
            .args(["growth::memory_and_metric_series", "--ignored"])
            .env(ALONE, "1");
        let output = tokio::task::spawn_blocking(move || alone.output()).await??;
        let report = String::from_utf8_lossy(&output.stdout);
        anyhow::ensure!(
            output.status.success() && report.contains("1 passed"),
            "{report}"
        );
        return Ok(());
    }

    let metrics = PrometheusBuilder::new()
        .set_buckets(&[0.1, 1.0])?
        .install_recorder()?;
    let failing = handler(|Task(n), _| async move { Err(JobError::permanent(format!("no. {n}"))) });
    rig.fleet(1, |worker| worker.concurrency(500).handle(failing))
        .await?;
    let mut readings = Vec::new();
    for round in 0..50 {
        let jobs = (round * 2_000..)
            .take(2_000)
            .map(|n| task(n).key(format!("key {n}")));
        rig.enqueue_all(jobs).await?;
        rig.count_reaches("state in ('queued', 'running')", 0)
            .await?;
        readings.push((metrics.render().lines().count(), resident_kib()?));
    }

    assert_eq!(rig.count("state = 'failed'").await?, 100_000);
    let ((early_series, early_kib), (series, kib)) = (readings[19], readings[49]);
    assert!(metrics.render().contains(r#"outcome="failed""#));
    // A few appear with the first heartbeat.
    assert!(series <= early_series + 10, "{readings:?}");
    // Under 70 bytes for each of the last 60,000 jobs.
    assert!(kib < early_kib + 4096, "{readings:?}");
    Ok(())
}

fn resident_kib() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))
        .context("no VmRSS")?;
    Ok(line.trim_end_matches("kB").trim().parse()?)
}
