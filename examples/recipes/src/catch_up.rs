//! A schedule that catches up makes a job for each tick that passed while no worker ran.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_pg::prelude::*;

use crate::support::{Stack, beside, until};

#[derive(Serialize, Deserialize)]
struct CloseBooks;

impl Job for CloseBooks {
    const KIND: &'static str = "close_books";
    type Output = ();
}

type Ticks = Arc<Mutex<Vec<SystemTime>>>;

async fn close_books(_: CloseBooks, ctx: Context, ticks: Ticks) -> Result<(), JobError> {
    ticks.lock().unwrap().extend(ctx.tick_at());
    Ok(())
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let second = Duration::from_secs(1);
    // The group has them run in order, one at a time.
    let job = JobRequest::new(CloseBooks).group(Group::new("books", 1));
    stack
        .client
        .schedule("books", Schedule::every(second)?.catch_up(365)?, job)
        .await?;
    tokio::time::sleep(second * 3).await;

    let ticks = Ticks::default();
    let worker = stack
        .worker()
        .handle(with_state(Arc::clone(&ticks), close_books));
    beside(worker, until(async || Ok(ticks.lock().unwrap().len() >= 3))).await?;
    assert!(
        ticks
            .lock()
            .unwrap()
            .windows(2)
            .all(|pair| pair[0] + second == pair[1])
    );
    println!("no tick was left out");
    Ok(())
}
