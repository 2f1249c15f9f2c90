//! Only the database's clock decides.

use std::process::Command;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use system_tests::script::Step::{AtFirst, Retry, Sleep};
use system_tests::script::now;
use worker_core::JobState;

use crate::rig::{LEASE, Rig, Worker, gate, script, secs};

crate::tests! {
    a_clock_ten_minutes_fast_changes_no_delay_or_lease: Sqs and Postgres,
    a_clock_ten_minutes_slow_changes_no_delay_or_lease: Sqs and Postgres,
}

async fn a_clock_ten_minutes_fast_changes_no_delay_or_lease(rig: &Rig) -> Result<()> {
    work_with_a_wrong_clock(rig, 600).await
}

async fn a_clock_ten_minutes_slow_changes_no_delay_or_lease(rig: &Rig) -> Result<()> {
    work_with_a_wrong_clock(rig, -600).await
}

async fn work_with_a_wrong_clock(rig: &Rig, skew: i64) -> Result<()> {
    let right = rig.worker("right", &["--slots=1"]).await?;
    let theirs = rig.enqueue([gate("go")]).await?;
    rig.all_started(&[theirs]).await?;
    // The other worker is full, so the rest are this one's.
    skewed_worker(rig, skew).await?;

    let (delay, enqueued) = (secs(3), now());
    let delayed = rig.client.enqueue(script([]).delay(delay)).await?.id;
    let retried = rig.enqueue([AtFirst(vec![Retry(delay)])]).await?;
    let ours = rig.enqueue([Sleep(LEASE * 2)]).await?;

    let failed = rig.event(retried, "returned", 1).await?.at;
    let starts = (
        rig.event(delayed, "started", 1).await?,
        rig.event(retried, "started", 2).await?,
    );
    for waited in [starts.0.at - enqueued, starts.1.at - failed] {
        assert!(
            (delay..delay + secs(4)).contains(&waited),
            "a delay of {delay:?} took {waited:?}"
        );
    }
    rig.ends(retried, JobState::Succeeded).await?;
    rig.run_once(&[ours]).await?;
    rig.open("go")?;
    rig.run_once(&[theirs]).await?;
    right.stop().await
}

async fn skewed_worker(rig: &Rig, skew: i64) -> Result<Worker> {
    let (source, library) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/skew.c"),
        rig.file("skew.so"),
    );
    let mut compile = Command::new("cc");
    compile
        .args([
            "-shared",
            "-fPIC",
            "-Wall",
            "-Werror",
            &format!("-DSKEW={skew}"),
            source,
            "-o",
        ])
        .arg(&library);
    ensure!(
        tokio::task::spawn_blocking(move || compile.status())
            .await??
            .success(),
        "skew.c does not compile"
    );

    let worker = rig
        .spawn("skewed", rig.command().env("LD_PRELOAD", library))?
        .ready()
        .await?;
    let its_clock: i64 = worker
        .printed("clock")
        .context("it printed no time")?
        .parse()?;
    let error = its_clock - UNIX_EPOCH.elapsed()?.as_secs().cast_signed();
    ensure!(
        (error - skew).abs() < 60,
        "its clock is off by {error} s, not {skew} s"
    );
    Ok(worker)
}
