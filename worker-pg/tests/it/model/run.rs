//! Runs one sequence, checks it after each operation, and then brings its jobs to finish.

use anyhow::{Context as _, Result};
use worker_core::JobState::*;

use super::driver::Driver;
use super::generate::Generator;
use super::history::History;
use super::invariants::{self, FINISHES, Tie, Violation, deadlocked};
use super::ops::*;

const OPERATIONS: usize = 40;

pub struct Run<'a> {
    driver: &'a mut Driver,
    pub history: History,
    /// Without those that `step` and `finish` add.
    pub ops: Vec<Op>,
    /// The first for each rule.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy)]
pub struct Finding {
    pub violation: Violation,
    /// How many of the operations had been done, or `None` if the jobs were being brought to finish.
    pub after: Option<usize>,
}

impl Finding {
    pub fn is_like(&self, other: &Self) -> bool {
        self.violation.rule == other.violation.rule
    }
}

impl<'a> Run<'a> {
    pub async fn of_seed(driver: &'a mut Driver, seed: u64) -> Result<Self> {
        let (mut run, mut generator) = (Self::of_ops(driver, &[]).await?, Generator::new(seed));
        for _ in 0..OPERATIONS {
            run.step(generator.next(&run.history)).await?;
        }
        run.finish().await?;
        Ok(run)
    }

    /// Leaves out the operations that no longer make sense.
    pub async fn of_ops(driver: &'a mut Driver, ops: &[Op]) -> Result<Self> {
        let mut run = Self {
            history: History::new(driver.begin().await?),
            driver,
            ops: Vec::new(),
            findings: Vec::new(),
        };
        for op in ops {
            if run.history.allows(op) {
                run.step(op.clone()).await?;
            }
        }
        Ok(run)
    }

    async fn step(&mut self, op: Op) -> Result<()> {
        self.ops.push(op.clone());
        // What a claim must take, or a relay send, is settled only once upkeep has caught up.
        if matches!(op, Op::Claim(..) | Op::Send(_)) {
            self.apply(Op::Upkeep).await?;
        }
        let worker = op.worker();
        for job in self.apply(op).await? {
            if worker.is_some_and(|worker| !worker.can_run(self.history.request(job))) {
                self.apply(Op::Act(job, Action::Defer(1))).await?;
            }
        }
        Ok(())
    }

    /// Returns the jobs that it started.
    async fn apply(&mut self, op: Op) -> Result<Vec<Job>> {
        let observed = async {
            let answer = self.driver.apply(&op, &self.history).await?;
            anyhow::Ok((answer, self.driver.view().await?))
        };
        let (answer, view) =
            (observed.await).with_context(|| format!("{op:?}, after:\n{}", self.history))?;
        self.history.push(op, answer, view);
        for violation in invariants::check(&self.history) {
            self.note(violation);
        }
        let event = self.history.events.last();
        Ok(event.map_or(Vec::new(), |event| event.started().to_vec()))
    }

    fn note(&mut self, violation: Violation) {
        let finding = Finding {
            violation,
            after: Some(self.ops.len()),
        };
        if !self.findings.iter().any(|other| other.is_like(&finding)) {
            self.findings.push(finding);
        }
    }

    /// Gives the jobs all that they could wait for, and has every attempt succeed.
    pub async fn finish(&mut self) -> Result<()> {
        let earlier = self.findings.len();
        for queue in [Queue::Ledger, Queue::Broker] {
            if self.history.is_paused(queue) {
                self.apply(Op::Resume(queue)).await?;
            }
        }
        // A job changes state a few times at most from here on, unless the ledger is broken.
        for _ in 0..10 * self.history.view().jobs.len() {
            if self.unfinished().is_empty() {
                break;
            }
            // A deadlock has been noted already. The jobs behind it must finish once it is broken.
            if let Some(&job) = deadlocked(&self.history, Tie::ALL).first() {
                self.apply(Op::Cancel(job)).await?;
                continue;
            }
            // A queue that shares a limit may have to leave the other one turn.
            if !(self.round().await? || self.round().await?) {
                break;
            }
        }
        for job in self.unfinished() {
            self.note(Violation {
                rule: FINISHES,
                job,
            });
        }
        for finding in &mut self.findings[earlier..] {
            finding.after = None;
        }
        Ok(())
    }

    /// Returns whether any job started or finished.
    async fn round(&mut self) -> Result<bool> {
        let (began, unfinished) = (self.history.events.len(), self.unfinished());
        for &job in &unfinished {
            let view = self.history.view();
            let Some(row) = view.jobs.get(&job) else {
                continue;
            };
            let step = |name| view.step(job, Wait::Signal(name, None).step());
            let has_end = |name| step(name).is_some_and(|step| step.until.is_some());
            match self.history.parked_on(job) {
                _ if row.state == Running => self.succeed(vec![job]).await?,
                Some(Wait::Signal(name, _)) if row.is_parked() && !has_end(name) => {
                    self.apply(Op::Signal(job, name)).await?;
                }
                _ => {}
            }
        }
        self.apply(Op::MoveClock(LONGEST)).await?;
        for queue in [Queue::Ledger, Queue::Broker] {
            if !(self.unfinished().iter()).any(|job| self.history.request(*job).queue() == queue) {
                continue;
            }
            let mut ops = vec![Op::Upkeep, Op::Claim(queue, Worker::Steady, 100)];
            if queue == Queue::Broker {
                let receive = Op::Receive(Worker::Steady, Pick::All);
                ops.extend([
                    receive.clone(),
                    Op::Audit,
                    Op::Upkeep,
                    Op::Send(Fate::Delivered),
                    receive,
                ]);
            }
            for op in ops {
                let started = self.apply(op).await?;
                self.succeed(started).await?;
            }
        }
        let mut events = self.history.events[began..].iter();
        Ok(self.unfinished() != unfinished || events.any(|event| !event.started().is_empty()))
    }

    async fn succeed(&mut self, jobs: Vec<Job>) -> Result<()> {
        for job in jobs {
            self.apply(Op::Act(job, Action::Succeed(Vec::new())))
                .await?;
        }
        Ok(())
    }

    fn unfinished(&self) -> Vec<Job> {
        Vec::from_iter(self.history.view().having(|row| !row.state.is_finished()))
    }
}
