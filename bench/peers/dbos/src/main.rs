//! DBOS's side of `bench/growth steps`. It runs workflows in the caller's own task, which is its fastest way.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use dbos::{Config, DBOS};
use serde::Deserialize;
use tokio::task::JoinSet;

#[derive(Deserialize)]
struct Trial {
    database_url: String,
    workflows: u64,
    steps: u64,
    at_once: u64,
}

static RAN: AtomicU64 = AtomicU64::new(0);

async fn steps(count: u64) -> dbos::Result<()> {
    for n in 0..count {
        let work = || async { dbos::Result::<u64>::Ok(RAN.fetch_add(1, SeqCst)) };
        dbos::step(&format!("step {n}"), work).await?;
    }
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    let trial = std::env::args().nth(1).context("give the trial as JSON")?;
    let trial: Trial = serde_json::from_str(&trial)?;
    let mut config = Config::new("bench", &trial.database_url);
    config.app_version = Some("1".into());
    config.max_connections = 25;
    let dbos = DBOS::new(config);
    let workflow = dbos.register_workflow("steps", steps)?;
    dbos.launch().await?;

    let seconds = async |workflows: u64| {
        RAN.store(0, SeqCst);
        let (started, began) = (Arc::new(AtomicU64::new(0)), Instant::now());
        let mut callers = JoinSet::new();
        for _ in 0..trial.at_once {
            let (workflow, started) = (workflow.clone(), Arc::clone(&started));
            callers.spawn(async move {
                while started.fetch_add(1, SeqCst) < workflows {
                    workflow.run(trial.steps).await?;
                }
                anyhow::Ok(())
            });
        }
        let ended: Result<()> = callers.join_all().await.into_iter().collect();
        ended?;
        ensure!(
            RAN.load(SeqCst) == workflows * trial.steps,
            "a step did not run once"
        );
        Ok(began.elapsed().as_secs_f64())
    };
    // For its connections to open.
    seconds(trial.workflows.div_ceil(10)).await?;
    println!("{}", seconds(trial.workflows).await?);
    dbos.shutdown().await;
    Ok(())
}
