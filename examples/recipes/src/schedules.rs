//! A schedule makes one job for each tick, however many processes set it or run it.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use worker_core::{Context, Job, Schedule};

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct RefreshRates;

impl Job for RefreshRates {
    const KIND: &'static str = "refresh_rates";
    type Output = ();
}

pub async fn run() -> Result<()> {
    // Cron takes a time zone. A mistake in either is refused here, not at the first tick.
    Schedule::cron("30 7 * * MON-FRI", "Europe/Berlin")?;
    assert!(Schedule::cron("0 0 30 FEB *", "UTC").is_err());
    assert!(Schedule::cron("30 7 * * *", "Berlin").is_err());

    let stack = Stack::start().await?;
    let (ran, mut runs) = mpsc::unbounded_channel();
    let worker = || {
        let ran = ran.clone();
        stack.worker().handle(move |_: RefreshRates, _: Context| {
            let sent = ran.send(());
            async move { Ok(sent?) }
        })
    };

    let scene = async {
        let began = Instant::now();
        // Each process sets its schedules as it starts. One name is one schedule.
        for _process in 0..2 {
            let every_second = Schedule::every(Duration::from_secs(1))?;
            stack
                .client
                .schedule("rates", every_second, RefreshRates)
                .await?;
        }
        for _tick in 0..3 {
            runs.recv().await;
        }
        assert!(stack.client.unschedule("rates").await?);
        Ok(began.elapsed().as_secs())
    };
    let seconds = beside(worker(), beside(worker(), scene)).await?;

    let jobs = stack.jobs().await?.len() as u64;
    assert!((3..=seconds).contains(&jobs), "{jobs} jobs in {seconds} s");
    println!("two workers made {jobs} jobs in {seconds} s");
    Ok(())
}
