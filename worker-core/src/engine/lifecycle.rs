//! Builds the parts, starts them, and stops them in order.

use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::task::TaskTracker;

use super::Engine;
use super::attempt::{Host, Link, Runner};
use super::backlog::Backlogs;
use super::health::Health;
use super::idle::stop_when_idle;
use super::intake::{self, Intake, Intakes, Slots};
use super::lease::{Heartbeat, Leases, watchdog};
use super::outbox::Outbox;
use super::plan::{Caller, Plan};
use super::profile::Profile;
use super::queue::{Queue, Queues};
use super::settle::{Settle, delete_messages};
use super::shutdown::Phase;
use super::upkeep::Upkeep;
use super::wake::Backoff;
use crate::ledger::{ErrorKind, Store};
use crate::monitor::State;
use crate::{Client, Error, LedgerError};

// With the default grace, these two end inside Kubernetes' 30 s.
const SETTLE_WAIT: Duration = Duration::from_millis(2_500);
const FLUSH_WAIT: Duration = Duration::from_secs(2);

/// No poll lasts this long. If intake is still waiting then, it is for a ledger that has gone silent.
const LONGEST_POLL: Duration = Duration::from_secs(25);

/// Between tries at a ledger that is down as the engine starts.
const LONGEST_START_PAUSE: Duration = Duration::from_secs(2);

/// A running engine, and what its shutdown waits for.
struct Started {
    engine: Arc<Engine>,
    store: Arc<dyn Store>,

    /// The tasks that send and delete messages.
    outputs: TaskTracker,
    failure_hooks: TaskTracker,
}

pub(super) async fn run(plan: Plan, caller: Caller) -> Result<(), Error> {
    let (monitor, grace, shutdown) = (plan.monitor.clone(), plan.grace, caller.shutdown.clone());
    let mut tasks = JoinSet::new();
    let Some(started) = shutdown
        .until(Phase::Grace, start(plan, caller, &mut tasks))
        .await
    else {
        return Ok(());
    };
    let started = started?;
    monitor.enter(State::Running(Arc::downgrade(&started.engine)));
    tracing::info!(queues = ?started.engine.queue_names(), "started");

    let first_panic = async {
        loop {
            match tasks.join_next().await {
                Some(Ok(())) => {}
                Some(Err(panic)) => break panic.to_string(),
                None => break "every part has ended".to_owned(),
            }
        }
    };
    tokio::select! {
        ended = started.shut_down(grace) => ended,
        panic = first_panic => {
            started.engine.leases.lose_all();
            Err(Error::Engine(format!("the engine has failed: {panic}")))
        }
    }
}

async fn start(plan: Plan, caller: Caller, tasks: &mut JoinSet<()>) -> Result<Started, Error> {
    let (mut queues, mut receipts, mut slots) = (Vec::new(), Vec::new(), Vec::new());
    for (name, source) in &plan.queues {
        let (queue, to_delete) = Queue::open(name.clone(), source.clone()).await?;
        let queue = Arc::new(queue);
        slots.extend(
            plan.runs_jobs
                .then(|| Slots::new(plan.slots(name), queue.clone())),
        );
        queues.push(queue);
        receipts.push(to_delete);
    }
    let (queues, ledger, shutdown) = (Queues::new(queues), plan.ledger, caller.shutdown);
    let store = ledger.store(plan.lease);
    let leases = Arc::new(Leases::new(plan.lease));
    let ledger_health = Arc::new(Health::new("the ledger cannot be reached".into()));
    let [intakes, outputs, failure_hooks] = std::array::from_fn(|_| TaskTracker::new());

    let profile = Arc::new(Profile::new(
        plan.version,
        plan.registry.known(),
        slots.clone(),
        ledger.clone(),
        shutdown.clone(),
    ));
    let upkeep = Arc::new(Upkeep::new(
        store.clone(),
        ledger_health.clone(),
        leases.clone(),
        queues.clone(),
        plan.registry.known(),
    ));
    let first_calls = async || {
        let id = ledger.open().await?;
        upkeep.pulse().await?;
        if plan.runs_jobs {
            // The heartbeat's connection is opened now, before handlers can use up the server's.
            store.renew(&[], &[], &profile.presence(&leases)).await?;
        }
        Ok(id)
    };
    let mut backoff = Backoff::up_to(LONGEST_START_PAUSE);
    let ledger_id = loop {
        match first_calls().await {
            Err(error) if ledger.waits_out(&error) => {
                let problem = format!("waiting to start: {error}");
                plan.monitor.enter(State::Waiting(problem));
                ledger_health.failed(error);
                backoff.wait().await;
            }
            opened => break opened?,
        }
    };
    tasks.spawn(upkeep.clone().run(ledger.enqueued(), shutdown.clone()));
    tasks.spawn(watchdog(leases.clone(), shutdown.clone()));
    if let Some(limit) = plan.idle_limit {
        tasks.spawn(stop_when_idle(leases.clone(), shutdown.clone(), limit));
    }

    for (queue, receipts) in queues.iter().zip(receipts) {
        let Some(broker) = &queue.broker else {
            continue;
        };
        let outbox = Outbox {
            ledger_id,
            store: store.clone(),
            shutdown: shutdown.clone(),
            queue: queue.clone(),
            broker: broker.clone(),
        };
        tasks.spawn(outputs.track_future(outbox.run()));
        tasks.spawn(outputs.track_future(delete_messages(
            shutdown.clone(),
            broker.clone(),
            receipts,
        )));
    }

    if plan.runs_jobs {
        profile.check_pool();
        let (send_report, reports) = mpsc::unbounded_channel();
        let link = Link {
            ledger: ledger.clone(),
            runtime: Handle::current(),
            lease: plan.lease,
            reports: send_report,
        };
        let runner = Arc::new(Runner {
            registry: plan.registry,
            deferrals: Default::default(),
            host: Arc::new(Host {
                journal: store.clone(),
                client: Some(Client::sharing(ledger.clone())),
                shutdown: shutdown.clone(),
                live_handlers: caller.live_handlers,
                transactions: None,
                link: Some(link),
            }),
            runtime: caller.runtime,
            live_failure_hooks: failure_hooks.clone(),
        });

        let heartbeat = Heartbeat {
            store: store.clone(),
            leases: leases.clone(),
            queues: queues.clone(),
            profile: profile.clone(),
        };
        tasks.spawn(heartbeat.run());

        let settle = Settle {
            store: store.clone(),
            ledger_health: ledger_health.clone(),
            leases: leases.clone(),
            runner: runner.clone(),
            queues: queues.clone(),
        };
        tasks.spawn(settle.run(reports));

        let shared = Intakes {
            ledger_id,
            store: store.clone(),
            ledger_health: ledger_health.clone(),
            shutdown: shutdown.clone(),
            leases: leases.clone(),
            runner,
            suspects: Arc::default(),
        };
        let intake =
            |(queue, slots): (&Arc<Queue>, _)| Intake::new(shared.clone(), queue.clone(), slots);
        let all: Vec<_> = queues.iter().zip(slots).map(intake).collect();
        tasks.spawn(intake::show_slots(&all));
        for intake in all {
            tasks.spawn(intakes.track_future(intake.run()));
        }
    }

    let engine = Arc::new(Engine {
        runs_jobs: plan.runs_jobs,
        backlogs: Arc::new(Backlogs::new(store.clone(), queues.clone())),
        shutdown,
        ledger_health,
        queues,
        leases,
        profile,
        upkeep,
        intakes,
    });
    Ok(Started {
        engine,
        store,
        outputs,
        failure_hooks,
    })
}

impl Started {
    async fn shut_down(&self, grace: Duration) -> Result<(), Error> {
        let Engine {
            shutdown,
            leases,
            intakes,
            ..
        } = &*self.engine;
        shutdown.reaches(Phase::Grace).await;
        tracing::info!(running = leases.len(), ?grace, "shutting down");
        intakes.close();
        let polls_end = Instant::now() + LONGEST_POLL;
        let all_finished = async {
            intakes.wait().await;
            leases.emptied().await;
        };
        shutdown
            .until(Phase::Stopping, timeout(grace, all_finished))
            .await;

        shutdown.advance(Phase::Stopping);
        // Polls are waited for, since one that is dropped can still be given messages, which then stay hidden.
        let (_, settled) = tokio::join!(
            timeout_at(polls_end, intakes.wait()),
            timeout(SETTLE_WAIT, leases.emptied())
        );
        if settled.is_ok() {
            // A claim that was on the wire may have brought more.
            let _ = timeout(SETTLE_WAIT, leases.emptied()).await;
        }

        shutdown.advance(Phase::Flushing);
        if timeout(FLUSH_WAIT, self.flush()).await.is_err() {
            tracing::warn!(
                "stopped with messages still to send or delete; the next worker will see to them"
            );
        }
        match leases.len() {
            0 => Ok(()),
            jobs => {
                let problem = format!(
                    "{jobs} outcomes could not be stored; those jobs restart when their leases lapse"
                );
                Err(LedgerError::new(ErrorKind::Unreachable, problem).into())
            }
        }
    }

    async fn flush(&self) {
        let leases = &self.engine.leases;
        let (unanswered, settled) = (leases.unanswered(), leases.take_settled());
        if !unanswered.is_empty() {
            let _ = self.store.repair(&unanswered).await;
        }
        if !settled.is_empty() {
            let _ = self.store.settle(&[], &settled).await;
        }
        self.outputs.close();
        let check_out = async {
            if self.engine.runs_jobs {
                // If this fails, the worker leaves the list a lease later.
                let _ = timeout(FLUSH_WAIT * 3 / 4, self.store.check_out()).await;
            }
        };
        tokio::join!(self.outputs.wait(), check_out);
        self.store.close().await;
        self.failure_hooks.close();
        self.failure_hooks.wait().await;
    }
}
