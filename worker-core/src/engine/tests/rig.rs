//! Starts engines on a test's own runtime, with a handler and a broker that watch them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep};
use tokio_util::task::TaskTracker;

use super::ledger::Scripted;
use super::world::World;
use crate::broker::{Broker, Content, Depth, Message, Notice};
use crate::engine::lifecycle::{self, Caller};
use crate::engine::plan::Plan;
use crate::registry::Typed;
use crate::task::{Phase, Shutdown};
use crate::testing::MemoryBroker;
use crate::{BoxError, Context, DEFAULT_QUEUE, Error, Job, JobId, Monitor, Source, lock};

pub const LEASE: Duration = Duration::from_secs(30);
pub const GRACE: Duration = Duration::from_secs(25);
pub const LONG_POLL: Duration = Duration::from_secs(5);

pub struct Rig {
    world: Arc<Mutex<World>>,
    pub broker: Option<MemoryBroker>,
    pub lease: Duration,
}

pub struct Started {
    pub monitor: Monitor,
    pub shutdown: Shutdown,
    store: Arc<OnceLock<Arc<Scripted>>>,
    /// Has a token for each handler.
    pub handlers: TaskTracker,
    pub ended: JoinHandle<Result<(), Error>>,
}

/// The number of its row.
#[derive(Serialize, Deserialize)]
struct Nap(usize);

impl Job for Nap {
    const KIND: &'static str = "nap";
    type Output = ();
}

/// Says of a job that it has a handler, for as long as this lives.
struct InHandler(Arc<Mutex<World>>, usize);

impl Drop for InHandler {
    fn drop(&mut self) {
        lock(&self.0).jobs[self.1].has_handler = false;
    }
}

impl Rig {
    pub fn new(seed: u64, has_broker: bool) -> Self {
        fastrand::seed(seed);
        Self {
            world: Arc::new(Mutex::new(World::new(seed))),
            broker: has_broker.then(|| MemoryBroker::seeded(seed).long_poll(LONG_POLL)),
            lease: LEASE,
        }
    }

    /// One for each source.
    pub fn both() -> impl Iterator<Item = Self> {
        [false, true]
            .into_iter()
            .map(|has_broker| Self::new(0, has_broker))
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        lock(&self.world)
    }

    pub fn start(&self, slots: usize) -> Started {
        let (world, store) = (self.world.clone(), Arc::new(OnceLock::new()));
        let made = store.clone();
        let make = move |setup| {
            let store = Scripted {
                world: world.clone(),
                setup,
                cut_off_until: Mutex::new(Instant::now()),
                wake: Default::default(),
            };
            Arc::clone(made.get_or_init(|| Arc::new(store))) as _
        };
        let mut plan = Plan::new(Box::new(make), true);
        (plan.concurrency, plan.lease, plan.grace) = (slots, self.lease, GRACE);
        let source = self.broker.clone().map_or(Source::postgres(), |broker| {
            Source::from(Watched {
                broker,
                world: self.world.clone(),
                receipts: Arc::default(),
            })
        });
        plan.queues.push((DEFAULT_QUEUE.into(), source));

        let (world, handlers) = (self.world.clone(), TaskTracker::new());
        let tracker = handlers.clone();
        let handler = move |Nap(job), _: Context| {
            let (shared, token) = (world.clone(), tracker.token());
            async move {
                let takes = {
                    let mut world = lock(&shared);
                    let is_alone = !std::mem::replace(&mut world.jobs[job].has_handler, true);
                    world.require(is_alone, "a job has one handler at a time", job);
                    world.jobs[job].starts += 1;
                    world.jobs[job].takes
                };
                let _in_handler = (InHandler(shared, job), token);
                sleep(takes).await;
                Ok(())
            }
        };
        plan.registry.add(Typed::One(Box::new(handler))).unwrap();
        let (monitor, shutdown) = (plan.monitor.clone(), Shutdown::default());
        let caller = Caller {
            runtime: Handle::current(),
            shutdown: shutdown.clone(),
            live_handlers: TaskTracker::new(),
        };
        Started {
            ended: tokio::spawn(lifecycle::run(plan, caller)),
            monitor,
            shutdown,
            store,
            handlers,
        }
    }

    /// Returns how long it took to come true, which must be `within` this time.
    pub async fn until(&self, within: Duration, is_so: impl Fn(&World) -> bool) -> Duration {
        let since = Instant::now();
        while !is_so(&self.world()) {
            assert!(
                since.elapsed() < within,
                "still not so: {:#?}",
                self.unfinished()
            );
            sleep((within / 1_000).clamp(Duration::from_millis(1), Duration::from_millis(200)))
                .await;
        }
        assert_eq!(self.world().broken, [""; 0]);
        since.elapsed()
    }

    fn unfinished(&self) -> Vec<String> {
        let world = self.world();
        let rows = world
            .jobs
            .iter()
            .filter(|row| !matches!(row.place, super::world::Place::Done(_)));
        rows.take(5).map(|row| format!("{row:?}")).collect()
    }

    pub async fn messages(&self) -> Depth {
        match &self.broker {
            Some(broker) => broker.depth().await.unwrap(),
            None => Depth::default(),
        }
    }
}

impl Started {
    /// Once the engine has first been polled.
    pub fn store(&self) -> &Scripted {
        self.store.get().unwrap()
    }

    pub fn cut_off(&self, time: Duration) {
        *lock(&self.store().cut_off_until) = Instant::now() + time;
    }

    pub async fn stop(self) -> Result<(), Error> {
        self.shutdown.advance(Phase::Grace);
        self.ended.await.unwrap()
    }
}

#[derive(Clone)]
struct Watched {
    broker: MemoryBroker,
    world: Arc<Mutex<World>>,
    /// Each with its job, and its message's id.
    receipts: Arc<Mutex<HashMap<String, (JobId, String)>>>,
}

#[async_trait]
impl Broker for Watched {
    async fn open(&self) -> Result<Arc<dyn Broker>, BoxError> {
        Ok(Arc::new(self.clone()))
    }

    async fn send(&self, notices: &[Notice]) -> Vec<Result<(), BoxError>> {
        self.broker.send(notices).await
    }

    async fn receive(&self, most: usize, hide_for: Duration) -> Result<Vec<Message>, BoxError> {
        lock(&self.world).polls += 1;
        let messages = self.broker.receive(most, hide_for).await?;
        for message in &messages {
            if let Content::Notice(Notice { job, .. }) = message.content {
                lock(&self.world).row(job).deliveries += 1;
                lock(&self.receipts).insert(message.receipt.clone(), (job, message.id.clone()));
            }
        }
        Ok(messages)
    }

    async fn hide(&self, receipts: &[String], hide_for: Duration) -> Vec<Result<(), BoxError>> {
        self.broker.hide(receipts, hide_for).await
    }

    async fn delete(&self, receipts: &[String]) -> Vec<Result<(), BoxError>> {
        for receipt in receipts {
            let ((job, message), mut world) =
                (lock(&self.receipts)[receipt].clone(), lock(&self.world));
            let row = world.row(job);
            let (is_done_with, number) = (row.message != Some(message), row.number);
            world.require(
                is_done_with,
                "an outcome is stored before its message is deleted",
                number,
            );
        }
        self.broker.delete(receipts).await
    }

    async fn depth(&self) -> Result<Depth, BoxError> {
        self.broker.depth().await
    }
}
