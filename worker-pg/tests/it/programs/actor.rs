//! Runs a program as a user would write it, and notes all that it is given.

use std::collections::{HashMap, HashSet};
use std::future::poll_fn;
use std::mem::take;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Poll;

use fastrand::Rng;
use futures_util::future::{BoxFuture, join_all};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};

use super::program::{Node, Part};
use crate::support::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    pub id: u32,
    /// As it would be on any ledger.
    pub what: String,
    /// It differs each time that a step's code runs.
    pub stamp: u32,
    pub is_failure: bool,
}

#[derive(Default)]
pub struct Notes {
    /// The most that any run has been given.
    pub past: Vec<Given>,
    /// So much of that had been given before something began, which no retry may take back.
    acted_on: usize,
    /// How much this run has been given.
    given: usize,
    is_killed: bool,
    pub violations: Vec<String>,
    pub undone: Vec<u32>,
    /// The signals that the job has accepted.
    pub sent: Vec<(String, u32)>,
    pub retries: u32,
    errors: HashMap<u32, u32>,
    stamps: u32,
    /// The children that may end.
    pub released: HashSet<JobId>,
    rng: Option<Rng>,
}

#[derive(Clone)]
pub struct Actor {
    notes: Arc<Mutex<Notes>>,
    /// Races are left to chance, and a run may be killed anywhere. Otherwise times decide all races.
    is_wild: bool,
    /// Steps can use `ctx.tx()`, and children wait to be released.
    is_on_postgres: bool,
}

type Ran<'a> = BoxFuture<'a, Result<(), JobError>>;

impl Notes {
    /// A failure that nothing has acted on is forgotten, so what came after it may come otherwise.
    pub fn retried(&mut self) {
        self.retries += 1;
        let mut unheeded = (self.acted_on..self.past.len()).filter(|at| self.past[*at].is_failure);
        if let Some(at) = unheeded.next() {
            self.past.truncate(at);
        }
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.as_mut().is_some_and(|rng| rng.u8(..count) == 0)
    }
}

impl Actor {
    pub fn new(seed: u64, is_wild: bool, is_on_postgres: bool) -> Self {
        let notes = Notes {
            rng: Some(Rng::with_seed(seed)),
            ..Notes::default()
        };
        Self {
            notes: Arc::new(Mutex::new(notes)),
            is_wild,
            is_on_postgres,
        }
    }

    pub fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap()
    }

    /// G14: a run is given what the runs before it were, in that order.
    fn give(&self, id: u32, what: String, stamp: u32, is_failure: bool) {
        let given = Given {
            id,
            what,
            stamp,
            is_failure,
        };
        let notes = &mut *self.notes();
        match notes.past.get(notes.given) {
            None => notes.past.push(given),
            Some(before) if *before == given => {}
            Some(before) => {
                (notes.violations).push(format!("given {given:?} in place of {before:?}"))
            }
        }
        notes.given += 1;
    }

    async fn leaf<T>(
        &self,
        id: u32,
        op: impl Future<Output = Result<T, JobError>>,
        describe: impl FnOnce(T) -> (String, u32, bool),
    ) -> Result<(), JobError> {
        let since = self.notes().given;
        let result = op.await.map(describe);
        let (what, stamp, is_failure) = result
            .as_ref()
            .map_or(("error".into(), 0, true), Clone::clone);
        self.give(id, what, stamp, is_failure);
        self.acts_on(since);
        self.may_die(self.is_wild).await;
        result.map(drop)
    }

    fn acts_on(&self, given: usize) {
        let mut notes = self.notes();
        notes.acted_on = notes.acted_on.max(given);
    }

    async fn may_die(&self, is_allowed: bool) {
        if is_allowed && self.notes().one_in(30) {
            self.notes().is_killed = true;
            hang::<()>().await;
        }
    }

    async fn work(
        &self,
        ctx: &Context,
        id: u32,
        errors: u32,
        fails: u32,
        since: usize,
    ) -> Result<u32, JobError> {
        self.acts_on(since);
        if self.is_wild {
            if self.is_on_postgres && id.is_multiple_of(2) {
                write_effect(Task(id as i32), ctx.clone()).await?;
            }
            while !self.notes().one_in(3) {
                tokio::task::yield_now().await;
            }
            self.may_die(true).await;
        }
        let notes = &mut *self.notes();
        let erred = notes.errors.entry(id).or_default();
        if *erred < errors {
            *erred += 1;
            return Err(JobError::retry_after(MINUTE * id, "not yet"));
        } else if notes.retries < fails {
            return Err(JobError::permanent("no"));
        }
        notes.stamps += 1;
        Ok(notes.stamps)
    }

    fn run<'a>(&'a self, ctx: &'a Context, node: &'a Node) -> Ran<'a> {
        let plain = |what: String| (what, 0, false);
        let request = |part: &Part| JobRequest::new(*part).delay(part.delay);
        let won = |id, branch: String| self.give(id, branch, 0, false);
        async move {
            match node {
                &Node::Step { id, errors, fails } => {
                    let since = self.notes().given;
                    let step =
                        ctx.step(id.to_string(), || self.work(ctx, id, errors, fails, since));
                    self.leaf(id, step, |stamp| ("done".into(), stamp, false))
                        .await
                }
                &Node::Sleep(id, time) => {
                    self.leaf(id, ctx.sleep(id.to_string(), time), |()| {
                        plain("slept".into())
                    })
                    .await
                }
                Node::Signal(id, name, timeout) => {
                    let signal = async {
                        match timeout {
                            Some(time) => ctx.signal_within::<u32>(name, *time).await,
                            None => ctx.signal(name).await.map(Some),
                        }
                    };
                    let describe = |n: Option<u32>| {
                        plain(n.map_or("late".into(), |n| format!("signal {name} {n}")))
                    };
                    self.leaf(*id, signal, describe).await
                }
                Node::Call(id, part) => {
                    let call = ctx.call::<Part>(id.to_string(), request(part));
                    self.leaf(*id, call, |stamp| ("called".into(), stamp, false))
                        .await
                }
                Node::Join(id, parts, fail_fast) => {
                    let children = ctx
                        .spawn(id.to_string(), Vec::from_iter(parts.iter().map(request)))
                        .await?;
                    let join = async {
                        match fail_fast {
                            true => Ok(ctx
                                .try_join::<Part>(&children)
                                .await?
                                .into_iter()
                                .map(Ok)
                                .collect()),
                            false => ctx.join::<Part>(&children).await,
                        }
                    };
                    let describe = |results: Vec<Result<u32, ChildError>>| {
                        let ends = Vec::from_iter(results.iter().map(Result::is_ok));
                        (
                            format!("{ends:?}"),
                            results.iter().flatten().sum(),
                            ends.contains(&false),
                        )
                    };
                    self.leaf(*id, join, describe).await
                }
                &Node::Undo(id) => {
                    let undo = Part {
                        id,
                        is_undo: true,
                        delay: Duration::ZERO,
                        fails: 0,
                    };
                    self.leaf(id, ctx.undo(id.to_string(), undo), |()| {
                        plain("undo".into())
                    })
                    .await
                }
                Node::Each(nodes) => {
                    for node in nodes {
                        self.run(ctx, node).await?;
                    }
                    Ok(())
                }
                Node::All(nodes) => {
                    let all =
                        join_all(Vec::from_iter(nodes.iter().map(|node| self.run(ctx, node))));
                    all.await.into_iter().collect()
                }
                Node::Select(id, nodes) => {
                    let [a, b] =
                        [0, 1].map(|n| self.run(ctx, &nodes[n]).map(move |result| (n, result)));
                    let (branch, result) = match self.is_wild {
                        true => tokio::select! { a = a => a, b = b => b },
                        false => tokio::select! { biased; a = a => a, b = b => b },
                    };
                    won(*id, format!("branch {branch}"));
                    result
                }
                Node::FirstOf(id, nodes) => {
                    let branches = (0..nodes.len())
                        .map(|n| self.run(ctx, &nodes[n]).map(move |result| (n, result)));
                    let (branch, result) =
                        FuturesUnordered::from_iter(branches).next().await.unwrap();
                    won(*id, format!("branch {branch}"));
                    result
                }
                Node::Timeout(id, time, node) => {
                    let ended = ctx
                        .timeout(id.to_string(), *time, self.run(ctx, node))
                        .await?;
                    won(*id, format!("{ended:?}"));
                    Ok(())
                }
                Node::Catch(nodes) => match self.run(ctx, &nodes[0]).await {
                    Ok(()) => Ok(()),
                    Err(_) => self.run(ctx, &nodes[1]).await,
                },
            }
        }
        .boxed()
    }
}

#[async_trait]
impl Handler<Node> for Actor {
    async fn run(&self, program: Node, ctx: Context) -> Result<(), JobError> {
        let Node::Each(nodes) = &program else {
            unreachable!()
        };
        self.notes().given = 0;
        let run = async {
            for node in nodes {
                self.run(&ctx, node).await?;
                self.may_die(true).await;
            }
            Ok(())
        };
        let mut run = pin!(run);
        poll_fn(|cx| match run.as_mut().poll(cx) {
            // To the ledger this is a kill that spends no attempt.
            _ if take(&mut self.notes().is_killed) => {
                Poll::Ready(Err(JobError::snooze(Duration::ZERO)))
            }
            polled => polled,
        })
        .await
    }
}

#[async_trait]
impl Handler<Part> for Actor {
    async fn run(&self, part: Part, ctx: Context) -> Result<u32, JobError> {
        while self.is_on_postgres && !self.is_wild && !self.notes().released.remove(&ctx.id()) {
            dawdle(1).await;
        }
        let mut notes = self.notes();
        notes.undone.extend(part.is_undo.then_some(part.id));
        notes.stamps += 1;
        match notes.retries < part.fails {
            true => Err(JobError::permanent("no")),
            false => Ok(notes.stamps),
        }
    }
}
