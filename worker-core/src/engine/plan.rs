//! An engine's settings.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use crate::ledger::{Ledger, Setup, Store};
use crate::registry::Registry;
use crate::{Client, Error, Monitor, Source, limits};

type MakeStore = Box<dyn Fn(Setup) -> Arc<dyn Store> + Send + Sync>;

pub(crate) struct Plan {
    pub store: MakeStore,
    pub client: Option<Client>,
    pub runs_jobs: bool,
    pub queues: Vec<(String, Source)>,
    pub registry: Registry,
    pub concurrency: usize,
    pub queue_concurrency: HashMap<String, usize>,
    pub batch_sizes: Vec<usize>,
    pub lease: Duration,
    pub grace: Duration,
    pub idle_limit: Option<Duration>,
    pub version: Option<String>,
    pub monitor: Monitor,
    /// The first error of a builder method, which has no way to return it.
    pub mistake: Option<Error>,
}

impl Plan {
    pub fn on(ledger: impl Ledger, runs_jobs: bool) -> Self {
        let client = Client::new(ledger);
        Self {
            client: Some(client.clone()),
            ..Self::new(
                Box::new(move |setup| client.ledger().store(setup)),
                runs_jobs,
            )
        }
    }

    pub fn new(store: MakeStore, runs_jobs: bool) -> Self {
        Self {
            store,
            client: None,
            runs_jobs,
            queues: Vec::new(),
            registry: Registry::default(),
            concurrency: 10,
            queue_concurrency: HashMap::new(),
            batch_sizes: Vec::new(),
            lease: Duration::from_secs(30),
            grace: Duration::from_secs(25),
            idle_limit: None,
            version: None,
            monitor: Monitor::new(),
            mistake: None,
        }
    }

    /// How many of a queue's jobs may run at once.
    pub(super) fn slots(&self, queue: &str) -> usize {
        let slots = self.queue_concurrency.get(queue).copied();
        slots.unwrap_or(self.concurrency)
    }

    pub(super) fn check(&mut self) -> Result<(), Error> {
        self.mistake.take().map_or(Ok(()), Err)?;
        let mut names = HashSet::new();
        for (name, _) in &self.queues {
            limits::check_name("queue", name)?;
            if !names.insert(name) {
                return Err(Error::invalid(
                    "queue",
                    format!("{name:?} is added twice; keep one"),
                ));
            }
        }
        if self.runs_jobs && names.is_empty() {
            return Err(Error::invalid(
                "queue",
                "there is none; add one with `.queue(name, source)`",
            ));
        }
        if self.runs_jobs && self.registry.is_empty() {
            return Err(Error::invalid(
                "handler",
                "there is none; add one with `.handle(handler)`",
            ));
        }
        if let Some(name) = self
            .queue_concurrency
            .keys()
            .find(|name| !names.contains(name))
        {
            let problem = format!("no queue is named {name:?}; add it with `.queue(name, source)`");
            return Err(Error::invalid("queue_concurrency", problem));
        }
        let mut slots = self.queue_concurrency.values().chain([&self.concurrency]);
        slots.try_for_each(|slots| limits::check_slots(*slots))?;
        if let Some(version) = &self.version {
            limits::check_key("version", version)?;
        }
        let slots: usize = names.iter().map(|name| self.slots(name)).sum();
        if let Some(size) = self
            .batch_sizes
            .iter()
            .find(|size| !(1..=slots).contains(size))
        {
            let problem = format!(
                "{size} jobs; use 1 to {slots}, the worker's slots, or raise its `concurrency`"
            );
            return Err(Error::invalid("batch size", problem));
        }
        if !(Duration::from_secs(1)..=Duration::from_secs(60 * 60)).contains(&self.lease) {
            let problem = format!(
                "{:?}; use 1s to 1h (jobs may run far longer than their lease)",
                self.lease
            );
            return Err(Error::invalid("lease", problem));
        }
        let allowed = Duration::from_secs(1)..=Duration::from_secs(24 * 60 * 60);
        if let Some(idle) = self.idle_limit.filter(|idle| !allowed.contains(idle)) {
            let problem = format!("{idle:?}; use 1s to 24h");
            return Err(Error::invalid("stop_when_idle", problem));
        }
        limits::check_delay("shutdown_grace", self.grace)
    }
}
