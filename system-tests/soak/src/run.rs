//! One soak, from the start of its servers to its evidence.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use system_tests::Start;
use tokio::sync::Notify;
use tokio::time::{Instant, interval, sleep, timeout};
use worker_core::{Client, Schedule};

use crate::evidence::{Effect, Evidence, Park, Receipt, Record, Span, dangling_rows, now};
use crate::faults::{Faults, Fleet, disturb_postgres, disturb_sqs, hold_snapshots};
use crate::journal;
use crate::options::Options;
use crate::pace::Pace;
use crate::plan::Plan;
use crate::produce::{insist, place, resend_signals};
use crate::stack::Stack;
use crate::task::{Name, PAUSED_QUEUE, Part, Task};

const MOST_OPEN_ORDERS: usize = 64;
const PAUSE: Duration = Duration::from_secs(3);
/// For how many leases nothing may take effect before the jobs that are left are given up as stuck.
const PATIENCE: u32 = 15;

pub async fn soak(options: &Options, folder: &Path) -> Result<Evidence> {
    let pace = Pace::default();
    let faults = Faults::plan(options, &pace)?;
    let stack = Stack::start(options).await?;
    let (client, lease) = (&stack.client, options.lease());
    let mut fleet = Fleet::new(&stack, folder, lease, options.workers as usize);

    let scheduled_at = now();
    let tick = Task::plain(Name(0, Part::Tick));
    client
        .schedule("tick", Schedule::cron("* * * * * *", "UTC")?, tick)
        .await?;

    let start = Instant::now();
    let (accepted, quiet) = (Cell::new(0), Notify::new());
    let marks = RefCell::default();
    let workers = async {
        fleet.disturb(&faults).await?;
        quiet.notify_one();
        fleet.keep_up().await
    };
    let work = async {
        let (receipts, pauses, server, (), (), ()) = tokio::try_join!(
            produce(&stack, options, &pace, &faults, &accepted),
            pause_and_resume(client, &pace),
            disturb_postgres(&stack, &faults),
            hold_snapshots(&stack, &faults),
            faults.spoil_commits(),
            disturb_sqs(stack.sqs.as_ref(), &faults),
        )?;
        quiet.notified().await;
        insist(|| client.unschedule("tick")).await?;
        // A failover may have lost the last resume.
        insist(|| client.resume(PAUSED_QUEUE)).await?;
        drain(&stack, lease).await?;
        anyhow::Ok((receipts, pauses, server))
    };
    let limit = options.duration() * 4 + lease * 100;
    let (receipts, pauses, server) = tokio::select! {
        done = timeout(limit, work) => done.with_context(|| format!("still not done after {limit:?}"))??,
        Err(error) = workers => return Err(error),
        never = pace.keep(&stack, options) => match never {},
        never = resend_signals(&stack, &marks) => match never {},
        never = show_progress(&stack, &faults, &accepted) => match never {},
    };
    println!("{:4.0} s  done; checking", start.elapsed().as_secs_f64());

    let mut left = stack.outstanding().await?;
    left.extend(dangling_rows(&stack.pool).await?);
    let mut records = Record::read_since(&stack.pool, 0.0).await?;
    for at in records.iter_mut().flat_map(|it| &mut it.finished_at) {
        *at = server.clock.first_showed(*at, scheduled_at);
    }
    let processes = fleet.stop().await?;
    let (mut runs, mut marks) = (Vec::new(), marks.into_inner());
    for (process, life) in processes.iter().enumerate() {
        let journal = journal::read(folder, process, life.ended)?;
        runs.extend(journal.0);
        marks.extend(journal.1);
    }
    runs.sort_by(|a, b| a.span.from.total_cmp(&b.span.from));
    let effects = Effect::read_since(&stack.pool, 0.0).await?;
    Ok(Evidence {
        lease,
        receipts,
        effects,
        runs,
        marks,
        starts: Start::read_since(&stack.pool, 0.0).await?,
        parks: Park::read(&stack.pool).await?,
        processes,
        server,
        pauses,
        scheduled_at,
        records,
        left,
        faults: faults.injected(),
    })
}

/// Places orders as the soak advances, until enough jobs are accepted.
async fn produce(
    stack: &Stack,
    options: &Options,
    pace: &Pace,
    faults: &Faults<'_>,
    accepted: &Cell<usize>,
) -> Result<Vec<Receipt>> {
    let mut plan = Plan::new(options.seed, options.source, options.lease());
    let jobs = options.jobs as usize;
    let mut receipts = Vec::new();
    for order in plan.opening(faults.opens_with_a_kill()) {
        let placed = place(stack, order).await?;
        let jobs = placed.iter().filter_map(|receipt| receipt.job);
        let ends = join_all(jobs.map(|job| stack.client.output::<Task>(job)));
        // A job that fails or never ends is for the checker to report.
        let _ = timeout(options.lease() * PATIENCE, ends).await;
        receipts.extend(placed);
    }
    pace.start();
    let (mut open, mut unanswered) = (FuturesUnordered::new(), 0);
    let mut beat = interval(Duration::from_millis(20));
    while accepted.get() < jobs || !open.is_empty() {
        while accepted.get() + unanswered < (jobs as f64 * pace.share()) as usize
            && open.len() < MOST_OPEN_ORDERS
        {
            let mut order = plan.deal();
            if faults.is_spoiling() {
                order.spoil();
            }
            unanswered += order.tasks.len();
            open.push(place(stack, order));
        }
        tokio::select! {
            _ = beat.tick() => {}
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

async fn pause_and_resume(client: &Client, pace: &Pace) -> Result<Vec<Span>> {
    let mut pauses = Vec::new();
    while timeout(PAUSE, pace.reach(1.0)).await.is_err() {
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
        let effects = stack.effects().await?;
        let outstanding: i64 = stack.outstanding().await?.values().sum();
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

async fn show_progress(stack: &Stack, faults: &Faults<'_>, accepted: &Cell<usize>) -> Infallible {
    let start = Instant::now();
    loop {
        sleep(Duration::from_secs(10)).await;
        // Postgres may be down.
        let [effects, unstarted] = [stack.effects().await, stack.unstarted().await]
            .map(|count| count.map_or("?".into(), |count| count.to_string()));
        println!(
            "{:4.0} s  {} accepted, {effects} effects, {unstarted} jobs yet to start, {} faults",
            start.elapsed().as_secs_f64(),
            accepted.get(),
            faults.injected().len(),
        );
    }
}
