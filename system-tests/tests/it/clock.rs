//! Only the database's clock decides.

use std::process::Command;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use system_tests::script::Step::{AtFirst, Retry};
use worker_core::JobState;

use crate::rig::*;

#[apply(on_both)]
async fn a_clock_ten_minutes_fast_changes_no_delay_or_lease(rig: &Rig) -> Result<()> {
    work_with_a_wrong_clock(rig, 600).await
}

#[apply(on_both)]
async fn a_clock_ten_minutes_slow_changes_no_delay_or_lease(rig: &Rig) -> Result<()> {
    work_with_a_wrong_clock(rig, -600).await
}

/// The delays and leases are shorter than the skew, so by the wrong clock they would end at once, or far too late.
async fn work_with_a_wrong_clock(rig: &Rig, skew: i64) -> Result<()> {
    let right = rig.worker("right", &[MORTAL, "--slots=1"]).await?;
    let theirs = rig.enqueue([gate("go")]).await?;
    rig.all_started(&[theirs]).await?;
    // The other worker is full, so the rest are this one's.
    let skewed = skewed_worker(rig, skew).await?;
    let ours = rig.enqueue([gate("go")]).await?;
    rig.all_started(&[ours]).await?;

    let delay = minutes(3);
    let delayed = rig.client.enqueue(script([]).delay(delay)).await?.id;
    let retried = rig.enqueue([AtFirst(vec![Retry(delay)])]).await?;
    rig.awaits_retry(retried).await?;
    skewed.pass().await?;
    for (job, attempts) in [(delayed, 0), (retried, 1)] {
        let status = rig.status(job).await?;
        assert_eq!((status.state, status.attempt), (JobState::Queued, attempts));
    }
    rig.advance(delay).await?;
    rig.run_once(&[delayed]).await?;
    rig.ends(retried, JobState::Succeeded).await?;

    // Past the first leases, so that only their renewals keep the jobs.
    tokio::try_join!(right.pass(), skewed.pass())?;
    rig.advance(delay).await?;
    tokio::try_join!(right.pass(), skewed.pass())?;
    rig.open("go")?;
    rig.run_once(&[ours, theirs]).await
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
        .spawn(
            "skewed",
            rig.command().arg(MORTAL).env("LD_PRELOAD", library),
        )?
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
