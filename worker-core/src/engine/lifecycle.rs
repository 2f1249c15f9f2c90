//! Starts the stages, watches over them, and stops them in order.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::pace::Health;
use super::plan::{Caller, Plan};
use super::queue::Queue;
use super::running::{Host, Link, Stop};
use super::suspects::Suspects;
use super::{Engine, chores, delete, heartbeat, pulse, receive, relay, settle, take, watchdog};
use crate::ledger::Fault;
use crate::monitor::Phase;
use crate::{Error, LedgerError};

// With the default grace, these two end inside Kubernetes' 30 s.
const SETTLE_WAIT: Duration = Duration::from_millis(2_500);
const FLUSH_WAIT: Duration = Duration::from_secs(2);

/// Past this, what intake still waits for is not a poll but a ledger that has gone silent.
const LONGEST_POLL: Duration = Duration::from_secs(25);

#[derive(Default)]
struct Stages {
    all: JoinSet<()>,
    /// Those that bring in jobs. They end once shutdown has begun and their calls are answered.
    intake: TaskTracker,
    /// Those that send and delete messages. They end once flushed.
    output: TaskTracker,
}

pub(super) async fn run(plan: Plan, caller: Caller) -> Result<(), Error> {
    let (monitor, grace, hurry) = (
        plan.monitor.clone(),
        plan.grace,
        caller.triggers.hurry.clone(),
    );
    let begin = caller.triggers.begin.clone();
    let Some(started) = begin.run_until_cancelled(start(plan, caller)).await else {
        return Ok(());
    };
    let (
        engine,
        Stages {
            mut all,
            intake,
            output,
        },
    ) = started?;
    monitor.enter(Phase::Running(Arc::downgrade(&engine)));
    tracing::info!(queues = ?engine.queue_names(), "started");

    let first_panic = async {
        loop {
            match all.join_next().await {
                Some(Ok(())) => {}
                Some(Err(panic)) => break panic.to_string(),
                None => break "every stage has ended".to_owned(),
            }
        }
    };
    tokio::select! {
        ended = shut_down(&engine, &intake, &output, grace, &hurry) => ended,
        panic = first_panic => {
            // Nothing may renew their leases now.
            engine.leases.each(|held| held.running.stop(Stop::LeaseLost));
            Err(Error::Engine(format!("the engine has failed: {panic}")))
        }
    }
}

async fn start(plan: Plan, caller: Caller) -> Result<(Arc<Engine>, Stages), Error> {
    let store = plan.ledger.store(plan.lease);
    let (mut queues, mut outboxes) = (Vec::new(), Vec::new());
    for (name, source) in plan.queues {
        let slots = plan
            .queue_concurrency
            .get(&name)
            .copied()
            .unwrap_or(plan.concurrency);
        let (queue, to_delete) =
            Queue::open(name, source, if plan.runs_jobs { slots } else { 0 }).await?;
        queues.push(Arc::new(queue));
        outboxes.push(to_delete);
    }
    let (reports, reported) = mpsc::unbounded_channel();
    let enqueued = plan.ledger.enqueued();
    let ledger_id = plan.ledger.id();
    let link = Link {
        ledger: plan.ledger,
        store: Arc::clone(&store),
        runtime: Handle::current(),
    };
    let engine = Arc::new(Engine {
        runtime: Handle::current(),
        handlers_runtime: caller.runtime,
        ledger_id,
        store,
        registry: plan.registry,
        queues,
        lease: plan.lease,
        leases: super::Leases::new(plan.lease),
        reports,
        suspects: Suspects::default(),
        host: Arc::new(Host {
            draining: caller.triggers.begin,
            link: Some(link),
        }),
        stopping: CancellationToken::new(),
        closing: CancellationToken::new(),
        live_handlers: caller.live_handlers,
        live_hooks: TaskTracker::new(),
        ledger_health: Health::new("the ledger cannot be reached".into()),
        last_tick: Mutex::new(Instant::now()),
        chores: chores::Calls::default(),
        backlogs: Default::default(),
    });
    pulse::beat(&engine).await?;
    if plan.runs_jobs {
        // The heartbeat's connection is opened now, before handlers can use up the server's.
        engine.store.renew(&[], &[]).await?;
    }

    let mut stages = Stages::default();
    let shared = || Arc::clone(&engine);
    stages.all.spawn(watchdog::run(shared()));
    stages.all.spawn(pulse::run(shared()));
    stages.all.spawn(pulse::follow_enqueues(shared(), enqueued));
    stages.all.spawn(chores::run(shared()));
    if plan.runs_jobs {
        stages.all.spawn(heartbeat::renew_leases(shared()));
        stages.all.spawn(heartbeat::store_progress(shared()));
        stages.all.spawn(settle::run(shared(), reported));
        if engine.queues.iter().any(|queue| queue.broker.is_none()) {
            stages.all.spawn(pulse::listen(shared()));
        }
    }
    for (queue, to_delete) in engine.queues.iter().zip(outboxes) {
        let Stages {
            all,
            intake,
            output,
        } = &mut stages;
        let queue = || Arc::clone(queue);
        match queue().broker.clone() {
            None if plan.runs_jobs => {
                drop(all.spawn(intake.track_future(take::run(shared(), queue()))))
            }
            None => {}
            Some(broker) => {
                all.spawn(output.track_future(relay::run(shared(), queue(), broker.clone())));
                all.spawn(chores::resend_lost(shared(), queue(), broker.clone()));
                if plan.runs_jobs {
                    all.spawn(intake.track_future(receive::run(shared(), queue(), broker.clone())));
                    all.spawn(heartbeat::hide_messages(shared(), queue(), broker.clone()));
                    all.spawn(output.track_future(delete::run(shared(), broker, to_delete)));
                }
            }
        }
    }
    Ok((engine, stages))
}

async fn shut_down(
    engine: &Engine,
    intake: &TaskTracker,
    output: &TaskTracker,
    grace: Duration,
    hurry: &CancellationToken,
) -> Result<(), Error> {
    engine.host.draining.cancelled().await;
    tracing::info!(running = engine.leases.len(), ?grace, "shutting down");
    intake.close();
    let polls_end = tokio::time::Instant::now() + LONGEST_POLL;
    let drained = || async {
        intake.wait().await;
        engine.leases.emptied().await;
    };
    tokio::select! {
        () = drained() => {}
        () = sleep(grace) => {}
        () = hurry.cancelled() => {}
    }

    engine.stopping.cancel();
    // A poll that is dropped can still be given messages, which would then stay hidden.
    let (_, settled) = tokio::join!(
        timeout_at(polls_end, intake.wait()),
        timeout(SETTLE_WAIT, engine.leases.emptied())
    );
    if settled.is_ok() {
        // A claim that was on the wire may have brought more.
        let _ = timeout(SETTLE_WAIT, engine.leases.emptied()).await;
    }

    engine.closing.cancel();
    output.close();
    engine.live_hooks.close();
    let tidy_up = async {
        let abandoned = engine.leases.abandoned();
        if !abandoned.is_empty() {
            let _ = engine.store.repair(&abandoned).await;
        }
        let spent = engine.leases.take_spent();
        if !spent.is_empty() {
            let _ = engine.store.settle(&[], &spent).await;
        }
        output.wait().await;
        engine.store.close().await;
        engine.live_hooks.wait().await;
    };
    if timeout(FLUSH_WAIT, tidy_up).await.is_err() {
        tracing::warn!(
            "stopped with messages still to send or delete; the next worker will see to them"
        );
    }

    match engine.leases.len() {
        0 => Ok(()),
        jobs => {
            let problem = format!(
                "{jobs} outcomes could not be stored; those jobs restart when their leases lapse"
            );
            Err(LedgerError::new(Fault::Unreachable, problem).into())
        }
    }
}
