//! Makes the calls that clients, workers and relays would, with no engine.
//!
//! This is the only file that knows `worker_core::ledger`, and so the only one to change with it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::{Context as _, Result, bail, ensure};
use worker_core::broker::Depth;
use worker_core::ledger::{
    Act, BrokerState, Claimed, Ended, ErrorKind, Fence, Granted, Journal, NewJob, NewStep, Outcome,
    Page, Presence, Report, Spawn, StepKey, Store, Suspect, Wait as Awaited, Wanted, Write,
};
use worker_core::{Cancellation, Client, Error, JobId, JobState, StepKind, StepOutcome};
use worker_localstack::Database;
use worker_pg::PgLedger;
use worker_pg::store::{Known, PgStore};
use worker_pg::testing::advance_clock;

use super::history::{Answer, Entry, History, View};
use super::names::{Names, OLD_KIND, duration};
use super::observe::Observer;
use super::ops::*;

/// One ledger serves many sequences, since a new database and its sessions cost more than a sequence does.
pub struct Driver {
    ledger: PgLedger,
    client: Client,
    steady: Arc<PgStore>,
    frail: Arc<PgStore>,
    observer: Observer,
    names: Names,
    /// Each job's claims, oldest first.
    attempts: BTreeMap<Job, Vec<(Worker, Claimed)>>,
    /// What the broker holds.
    messages: VecDeque<JobId>,
    limits: Vec<Limit>,
    /// Until some attempt has tried to write a step, reading them is time wasted.
    has_steps: bool,
    _database: Database,
}

impl Driver {
    pub async fn new() -> Result<Self> {
        let database = test_harness::migrated_database().await?;
        let ledger = PgLedger::connect(database.url()).await?;
        ledger.set_retention(duration(1), duration(1)).await?;
        Ok(Self {
            client: Client::new(ledger.clone()),
            steady: PgStore::detached(&ledger, duration(Worker::Steady.lease())),
            frail: PgStore::detached(&ledger, duration(Worker::Frail.lease())),
            observer: Observer::connect(database.url()).await?,
            names: Names::default(),
            attempts: BTreeMap::new(),
            messages: VecDeque::new(),
            limits: Vec::new(),
            has_steps: false,
            ledger,
            _database: database,
        })
    }

    /// Clears the last sequence away, so that the next is neither slowed nor swayed by it.
    pub async fn begin(&mut self) -> Result<View> {
        for job in self.view().await?.having(|row| !row.state.is_finished()) {
            self.client.cancel(self.names.id(job)).await?;
        }
        for limit in self.limits.drain(..) {
            self.client.delete_limit(&self.names.limit(limit)).await?;
        }
        advance_clock(&self.ledger, duration(Worker::Steady.lease() + 1)).await?;
        while self.steady.repair(&[]).await? {}
        self.steady.prune().await?;
        self.names = self.names.of_next_sequence();
        self.attempts.clear();
        self.messages.clear();
        self.has_steps = false;
        self.view().await
    }

    pub async fn view(&mut self) -> Result<View> {
        self.observer.view(&mut self.names, self.has_steps).await
    }

    pub async fn apply(&mut self, op: &Op, history: &History) -> Result<Answer> {
        for (limit, _) in op.requests().iter().filter_map(Request::limit) {
            if !self.limits.contains(&limit) {
                self.limits.push(limit);
                let name = self.names.limit(limit);
                self.client.declare_limit(&name, limit.into()).await?;
            }
        }
        let value = history.events.len();
        match *op {
            Op::Enqueue(ref requests) => return self.enqueue(requests).await,
            Op::Claim(queue, worker, slots) => return self.claim(queue, worker, slots).await,
            Op::Receive(worker, pick) => return self.receive(worker, pick).await,
            Op::Act(job, ref action) => return self.act(job, 0, action, value).await,
            Op::ActLate(job, ref action) => return self.act(job, 1, action, value).await,
            Op::Heartbeat => return self.heartbeat().await,
            Op::Cancel(job) => {
                return answer(self.client.cancel(self.names.id(job)).await.map(|told| {
                    Answer::State(match told {
                        Cancellation::TooLate(state) => state,
                        Cancellation::Stopping => JobState::Running,
                        _ => JobState::Cancelled,
                    })
                }));
            }
            Op::Retry(job) => return done(self.client.retry(self.names.id(job)).await),
            Op::Delete(job) => return done(self.client.delete(self.names.id(job)).await),
            Op::Signal(job, name) => {
                let name = Wait::Signal(name, None).step();
                let sent = self.client.signal(self.names.id(job), &name, &value).await;
                return answer(sent.map(|is_first| {
                    if is_first {
                        Answer::Done
                    } else {
                        Answer::Later
                    }
                }));
            }
            Op::Reschedule(job, delay) => {
                let now = UNIX_EPOCH + Duration::from_micros(history.view().now.try_into()?);
                let id = self.names.id(job);
                return done(self.client.reschedule(id, now + duration(delay)).await);
            }
            Op::Pause(queue) => self.client.pause(&self.names.queue(queue)).await?,
            Op::Resume(queue) => self.client.resume(&self.names.queue(queue)).await?,
            Op::MoveClock(time) => advance_clock(&self.ledger, duration(time)).await?,
            Op::Upkeep => self.upkeep(history).await?,
            Op::Send(fate) => self.send(fate).await?,
            Op::Audit => self.audit().await?,
        }
        Ok(Answer::Done)
    }

    async fn enqueue(&mut self, requests: &[Request]) -> Result<Answer> {
        let mut built = Vec::from_iter(requests.iter().map(|one| self.names.request(one)));
        let answers = match requests {
            [_] => vec![self.client.enqueue(built.remove(0)).await],
            _ => self.client.enqueue_many(built).await?,
        };
        let mut entries = Vec::new();
        for (request, answer) in requests.iter().zip(answers) {
            entries.push(match answer {
                Ok(stored) if stored.duplicate => Entry::Same(self.names.job(stored.id)?),
                Ok(stored) => {
                    self.names.add(stored.id, request.job);
                    Entry::New
                }
                Err(Error::KeyConflict { existing, .. }) => {
                    Entry::Conflict(self.names.job(existing)?)
                }
                Err(Error::NotFound(_)) => Entry::AfterUnknown,
                Err(error) => bail!(error),
            });
        }
        Ok(Answer::Entered(entries))
    }

    /// The minute outlasts the ledger's own short timers. Repair also has the next scans start
    /// from the head of the queue, which they otherwise do by the real clock.
    async fn upkeep(&self, history: &History) -> Result<()> {
        advance_clock(&self.ledger, duration(1)).await?;
        while self.steady.repair(&[]).await? {}
        self.frail
            .end_sending(0, &[uuid::Uuid::nil().into()])
            .await?;
        // A job can go from a wait to its group and on to its limit, and `advance` does not tell of those.
        let mut passes = 3;
        while passes > 0 {
            passes -= 1;
            for queue in [Queue::Ledger, Queue::Broker] {
                if history.uses(queue)
                    && self.steady.advance_once(&self.names.queue(queue)).await?.0
                {
                    passes = 3;
                }
            }
        }
        Ok(())
    }

    async fn claim(&mut self, queue: Queue, worker: Worker, slots: usize) -> Result<Answer> {
        let known = Known {
            kinds: vec![OLD_KIND],
            versions: vec![1],
        };
        let only = (worker == Worker::Choosy).then_some(&known);
        let (name, broker) = (
            self.names.queue(queue),
            (queue == Queue::Broker).then_some(BrokerState::Empty),
        );
        let taken = self
            .store(worker)
            .take(&name, slots, broker, Suspect::Any, only)
            .await?;
        self.started(worker, taken)
    }

    async fn receive(&mut self, worker: Worker, pick: Pick) -> Result<Answer> {
        let jobs = match pick {
            Pick::Oldest => Vec::from_iter(self.messages.pop_front()),
            Pick::Newest => Vec::from_iter(self.messages.pop_back()),
            Pick::All => Vec::from_iter(self.messages.drain(..)),
        };
        if jobs.is_empty() {
            return Ok(Answer::Jobs(Vec::new()));
        }
        let named = Vec::from_iter(jobs.into_iter().map(|job| (job, "a message")));
        let queue = self.names.queue(Queue::Broker);
        let taken = self
            .store(worker)
            .claim(&queue, Wanted::Named(&named))
            .await?;
        self.started(worker, taken)
    }

    fn store(&self, worker: Worker) -> &PgStore {
        match worker {
            Worker::Frail => &self.frail,
            _ => &self.steady,
        }
    }

    fn started(&mut self, worker: Worker, taken: Granted) -> Result<Answer> {
        let mut jobs = Vec::new();
        for claimed in taken.jobs {
            let job = self.names.job(claimed.id)?;
            self.attempts
                .entry(job)
                .or_default()
                .push((worker, claimed));
            jobs.push(job);
        }
        jobs.sort();
        Ok(Answer::Jobs(jobs))
    }

    async fn heartbeat(&self) -> Result<Answer> {
        let latest = self
            .attempts
            .iter()
            .filter_map(|(job, attempts)| match attempts.last()? {
                (Worker::Frail, claimed) => Some((*job, claimed.fence)),
                _ => None,
            });
        let fences = Vec::from_iter(latest.clone().map(|(_, fence)| fence));
        let presence = Presence {
            version: None,
            queues: BTreeMap::new(),
            stopping: false,
        };
        let renewed = self.frail.renew(&fences, &[], &presence).await?.renewed;
        let renewed = latest.filter(|(_, fence)| renewed.contains(fence));
        Ok(Answer::Jobs(renewed.map(|(job, _)| job).collect()))
    }

    async fn send(&mut self, fate: Fate) -> Result<()> {
        let queue = self.names.queue(Queue::Broker);
        let (fence, reserved) = self.steady.reserve(&queue, 100, None).await?;
        let jobs = Vec::from_iter(reserved.iter().map(|(id, ..)| *id));
        self.messages.extend(jobs.repeat(match fate {
            Fate::Lost | Fate::Refused => 0,
            Fate::Delivered | Fate::Unmarked => 1,
            Fate::Repeated => 2,
        }));
        match fate {
            Fate::Unmarked => {}
            Fate::Refused => self.steady.end_sending(fence, &jobs).await?,
            _ => self.steady.end_sending(fence, &[]).await?,
        }
        Ok(())
    }

    async fn audit(&self) -> Result<()> {
        let queue = self.names.queue(Queue::Broker);
        let began = self.steady.begin_audit(&queue, Duration::ZERO).await?;
        let mut depth = Depth::default();
        depth.visible = self.messages.len() as u64;
        let began = began.context("no other relay can have the turn")?;
        self.steady.resend_lost(&queue, began, &depth).await?;
        Ok(())
    }

    /// Acts as the attempt that came `back` before the latest, and writes the event's number, `n`, where it needs a value.
    async fn act(&mut self, job: Job, back: usize, action: &Action, n: usize) -> Result<Answer> {
        self.has_steps |= action.step().is_some();
        let mut jobs: Vec<NewJob> = Vec::new();
        for request in action.requests() {
            let prepared = self.names.request(request).prepare()?;
            self.names.add(prepared.id.context("no id")?, request.job);
            jobs.push(prepared);
        }
        let attempts = self.attempts[&job].iter();
        let (_, claimed) = attempts.rev().nth(back).context("no such attempt")?;
        let (attempt, value) = ((claimed.id, claimed.fence), n.to_string());
        let place = 2 * n as u32;
        let name = action.step().unwrap_or_default();
        let error = Some("an error".to_owned());
        let (outcome, detail) = match *action {
            Action::Succeed(_) => (Outcome::Succeeded, Some(value)),
            Action::Fail => (Outcome::Failed, error),
            Action::FailAndRetry(_) => (Outcome::Retried, error),
            Action::Snooze(_) => (Outcome::Snoozed, None),
            Action::Throttle(_) => (Outcome::Throttled, None),
            Action::ThrottleKey(_) => (Outcome::KeyThrottled, None),
            Action::Defer(_) => (Outcome::Deferred, error),
            Action::HandBack => (Outcome::Interrupted, None),
            Action::Park(wait) => {
                let fail_fast = matches!(wait, Wait::TryJoin(_));
                let waits = serde_json::json!({"waits": [{"on": kind(wait), "name": name, "fail_fast": fail_fast}]});
                (Outcome::Parked, Some(waits.to_string()))
            }
            Action::Checkpoint => {
                return Ok(written(self.steady.checkpoint(attempt, &value).await?));
            }
            Action::Step(..) => {
                let step = NewStep {
                    name,
                    place,
                    result: value,
                    ran_for: Duration::ZERO,
                    follow_ups: jobs,
                };
                return Ok(written(self.steady.record(attempt, &step).await?));
            }
            Action::Spawn(..) => return self.spawn(attempt, name, jobs, place).await,
            Action::Await(wait) => return self.wait(attempt, wait, place).await,
        };
        let report = Report {
            detail,
            delay: action.delay().map(duration),
            follow_ups: jobs,
            ..Report::new(outcome)
        };
        let ended = Ended {
            job: claimed,
            report: &report,
            started: Instant::now(),
        };
        Ok(match self.steady.settle(&[ended], &[]).await?[0] {
            Outcome::Lost => Answer::Refused,
            Outcome::Succeeded => Answer::State(JobState::Succeeded),
            Outcome::Failed => Answer::State(JobState::Failed),
            Outcome::Cancelled => Answer::State(JobState::Cancelled),
            _ => Answer::State(JobState::Queued),
        })
    }

    async fn spawn(
        &self,
        attempt: (JobId, Fence),
        name: String,
        jobs: Vec<NewJob>,
        place: u32,
    ) -> Result<Answer> {
        let spawn = Spawn {
            name,
            from: 0,
            jobs,
            digest: BTreeMap::new(),
            place: Some(place),
        };
        match self.steady.spawn(attempt, &spawn).await {
            Err(error) if error.kind == ErrorKind::Rejected => return Ok(Answer::Rejected),
            Err(error) => bail!(error),
            Ok(None) => return Ok(Answer::Refused),
            Ok(Some(())) => {}
        }
        let page = Page {
            step: spawn.name,
            from: 0,
            most: 1_000,
        };
        let children = self.steady.children(attempt.0, &page).await?;
        let children = children.iter().map(|child| self.names.job(child.id));
        Ok(Answer::Jobs(children.collect::<Result<_>>()?))
    }

    /// It takes a signal or notes a timeout as a handler would, but records no join.
    async fn wait(&mut self, attempt: (JobId, Fence), wait: Wait, place: u32) -> Result<Answer> {
        let (job, what) = (self.names.job(attempt.0)?, kind(wait));
        let key = StepKey {
            name: wait.step(),
            n: 0,
        };
        let time = match wait {
            Wait::Sleep(_, time) | Wait::Signal(_, Some(time)) => Some(duration(time)),
            _ => None,
        };
        let asked = Awaited {
            fail_fast: matches!(wait, Wait::TryJoin(_)),
            delay_ms: time.map(|time| time.as_millis() as i64),
            ..Awaited::new(what, &key)
        };
        let Some(seen) = self
            .steady
            .look(attempt, &[asked])
            .await?
            .and_then(|mut seen| seen.pop())
        else {
            return Ok(Answer::Refused);
        };
        if what == StepKind::Children {
            return Ok(seen.at.map_or(Answer::Pending, |_| Answer::Over(None)));
        } else if let Some(step) = self
            .view()
            .await?
            .step(job, wait.step())
            .filter(|step| step.ended)
        {
            return Ok(Answer::Over(step.result.clone()));
        }
        let (act, signal) = match seen.at.filter(|at| seen.due.is_none_or(|due| *at <= due)) {
            Some(sent) => (Act::Take { place, sent }, seen.value),
            None if seen.due.is_some_and(|due| due <= seen.now) => (
                Act::End {
                    place,
                    outcome: StepOutcome::Done,
                    value: None,
                },
                None,
            ),
            None => return Ok(Answer::Pending),
        };
        let written = self
            .steady
            .write(attempt, &[Write { key, what, act }])
            .await?;
        ensure!(
            written == Some(true),
            "the attempt saw the end of a wait that it may not record"
        );
        Ok(Answer::Over(signal))
    }
}

fn kind(wait: Wait) -> StepKind {
    match wait {
        Wait::Sleep(..) => StepKind::Sleep,
        Wait::Signal(..) => StepKind::Signal,
        Wait::Join(_) | Wait::TryJoin(_) => StepKind::Children,
    }
}

fn written(answer: Option<()>) -> Answer {
    answer.map_or(Answer::Refused, |()| Answer::Done)
}

fn done(result: Result<(), Error>) -> Result<Answer> {
    answer(result.map(|()| Answer::Done))
}

fn answer(result: Result<Answer, Error>) -> Result<Answer> {
    match result {
        Err(Error::NotFound(_) | Error::WrongState { .. }) => Ok(Answer::Refused),
        result => Ok(result?),
    }
}
