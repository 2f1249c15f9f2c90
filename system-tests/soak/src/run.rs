//! One soak, from the start of its servers to its evidence.

use std::cell::Cell;
use std::convert::Infallible;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::Notify;
use tokio::time::{Instant, interval, sleep, timeout};
use worker_core::{Client, Schedule};

use crate::evidence::{Effect, Evidence, Receipt, Span, now};
use crate::faults::{Faults, Fleet, crash_postgres, disturb_sqs};
use crate::journal;
use crate::options::Options;
use crate::plan::Plan;
use crate::produce::{insist, place};
use crate::stack::Stack;
use crate::task::{Name, PAUSED_QUEUE, Part, Task};

const MOST_OPEN_ORDERS: usize = 64;
const PAUSE: Duration = Duration::from_secs(3);
/// For how many leases nothing may take effect before the jobs that are left are given up as lost.
const PATIENCE: u32 = 10;

pub async fn soak(options: &Options, folder: &Path) -> Result<Evidence> {
    let stack = Stack::start(options).await?;
    let (client, lease) = (&stack.client, options.lease());
    let mut fleet = Fleet::new(&stack, folder, lease, options.workers as usize);

    let scheduled_at = now();
    let tick = Task::plain(Name(0, Part::Tick));
    client
        .schedule("tick", Schedule::cron("* * * * * *", "UTC")?, tick)
        .await?;

    let start = Instant::now();
    let faults = Faults::plan(options, start);
    let (accepted, quiet) = (Cell::new(0), Notify::new());
    let workers = async {
        fleet.disturb(&faults).await?;
        quiet.notify_one();
        fleet.keep_up().await
    };
    let work = async {
        let (receipts, pauses, outages, ()) = tokio::try_join!(
            produce(&stack, options, &accepted),
            pause_and_resume(client, start + options.duration()),
            crash_postgres(&stack.postgres, &faults),
            disturb_sqs(stack.sqs.as_ref(), &faults),
        )?;
        quiet.notified().await;
        insist(|| client.unschedule("tick")).await?;
        drain(&stack, lease).await?;
        anyhow::Ok((receipts, pauses, outages))
    };
    let limit = options.duration() * 4 + lease * 100;
    let (receipts, pauses, outages) = tokio::select! {
        done = timeout(limit, work) => done.with_context(|| format!("still not done after {limit:?}"))??,
        Err(error) = workers => return Err(error),
        never = show_progress(&stack, &faults, &accepted) => match never {},
    };
    println!("{:4.0} s  done; checking", start.elapsed().as_secs_f64());

    let stranded = stack.outstanding().await?;
    let processes = fleet.stop().await?;
    let mut runs = Vec::new();
    for (process, life) in processes.iter().enumerate() {
        runs.extend(journal::read(folder, process, life.ended)?);
    }
    runs.sort_by(|a, b| a.span.from.total_cmp(&b.span.from));
    let (effects, faults) = (Effect::read_all(&stack.pool).await?, faults.injected());
    Ok(Evidence {
        lease,
        receipts,
        effects,
        runs,
        processes,
        outages,
        pauses,
        scheduled_at,
        stranded,
        faults,
    })
}

/// Places orders at an even pace, until enough jobs are accepted.
async fn produce(stack: &Stack, options: &Options, accepted: &Cell<usize>) -> Result<Vec<Receipt>> {
    let mut plan = Plan::new(options.seed, options.source, options.lease());
    let (start, jobs) = (Instant::now(), options.jobs as usize);
    let (mut receipts, mut open, mut unanswered) = (Vec::new(), FuturesUnordered::new(), 0);
    let mut pace = interval(Duration::from_millis(20));
    while accepted.get() < jobs || !open.is_empty() {
        let share = start
            .elapsed()
            .div_duration_f64(options.duration())
            .min(1.0);
        while accepted.get() + unanswered < (jobs as f64 * share) as usize
            && open.len() < MOST_OPEN_ORDERS
        {
            let order = plan.deal();
            unanswered += order.tasks.len();
            open.push(place(stack, order));
        }
        tokio::select! {
            _ = pace.tick() => {}
            Some(placed) = open.next() => {
                let placed = placed?;
                unanswered -= placed.len();
                let promised = placed.iter().filter(|receipt| receipt.told.is_promise());
                accepted.set(accepted.get() + promised.count());
                receipts.extend(placed);
            }
        }
    }
    Ok(receipts)
}

async fn pause_and_resume(client: &Client, until: Instant) -> Result<Vec<Span>> {
    let mut pauses = Vec::new();
    while Instant::now() + 2 * PAUSE < until {
        sleep(PAUSE).await;
        insist(|| client.pause(PAUSED_QUEUE)).await?;
        let from = now();
        sleep(PAUSE).await;
        pauses.push(Span { from, to: now() });
        insist(|| client.resume(PAUSED_QUEUE)).await?;
    }
    Ok(pauses)
}

/// Waits until nothing is outstanding, or until work has stalled.
async fn drain(stack: &Stack, lease: Duration) -> Result<()> {
    let (mut last, mut since) = ((0, i64::MAX), Instant::now());
    while since.elapsed() < lease * PATIENCE {
        let (effects, outstanding) = (stack.effects().await?, stack.outstanding().await?);
        if outstanding == 0 {
            break;
        }
        if effects > last.0 || outstanding < last.1 {
            (last, since) = ((effects, outstanding.min(last.1)), Instant::now());
        }
        sleep(Duration::from_millis(500)).await;
    }
    Ok(())
}

async fn show_progress(stack: &Stack, faults: &Faults, accepted: &Cell<usize>) -> Infallible {
    let start = Instant::now();
    loop {
        sleep(Duration::from_secs(10)).await;
        // Postgres may be down.
        let [effects, outstanding] = [stack.effects().await, stack.outstanding().await]
            .map(|count| count.map_or("?".into(), |count| count.to_string()));
        println!(
            "{:4.0} s  {} accepted, {effects} effects, {outstanding} jobs and messages outstanding, {} faults",
            start.elapsed().as_secs_f64(),
            accepted.get(),
            faults.injected().values().sum::<usize>(),
        );
    }
}
