//! Cuts a sequence down for as long as it breaks the same rule in the same way.

use std::fmt;

use anyhow::Result;

use super::driver::Driver;
use super::ops::{Action, Op, Opt, Request};
use super::run::{Finding, Run};

/// A sequence, and what it breaks.
pub struct Failure {
    pub ops: Vec<Op>,
    finding: Finding,
    trace: String,
}

impl Failure {
    pub fn of(run: &Run<'_>, is_wanted: impl Fn(&Finding) -> bool) -> Option<Self> {
        let finding = *run.findings.iter().find(|found| is_wanted(found))?;
        Some(Self {
            ops: run.ops[..finding.after.unwrap_or(run.ops.len())].to_vec(),
            finding,
            trace: run.history.to_string(),
        })
    }
}

pub async fn shrink(driver: &mut Driver, best: Failure) -> Result<Failure> {
    let mut shrinker = Shrinker {
        driver,
        best,
        tried: Vec::new(),
    };
    loop {
        let size = shrinker.size();
        shrinker.drop_jobs().await?;
        shrinker.drop_operations().await?;
        shrinker.drop_options().await?;
        if shrinker.size() == size {
            return Ok(shrinker.best);
        }
    }
}

async fn replay(driver: &mut Driver, ops: &[Op], wanted: Finding) -> Result<Option<Failure>> {
    let mut run = Run::of_ops(driver, ops).await?;
    if wanted.after.is_none() {
        run.finish().await?;
    }
    Ok(Failure::of(&run, |found| found.is_like(&wanted)))
}

struct Shrinker<'a> {
    driver: &'a mut Driver,
    best: Failure,
    /// Many changes come to the same sequence.
    tried: Vec<Vec<Op>>,
}

impl Shrinker<'_> {
    /// Keeps the change if the sequence still fails.
    async fn attempt(&mut self, change: impl FnOnce(&mut Vec<Op>)) -> Result<()> {
        let mut ops = self.best.ops.clone();
        change(&mut ops);
        ops.retain(|op| match op {
            Op::Enqueue(jobs) | Op::Act(_, Action::Spawn(_, jobs)) => !jobs.is_empty(),
            _ => true,
        });
        // Without its job the sequence may still fail for another, but seldom does.
        let job = self.best.finding.violation.job;
        let has_job = |ops: &[Op]| {
            ops.iter()
                .flat_map(Op::requests)
                .any(|request| request.job == job)
        };
        if has_job(&ops) != has_job(&self.best.ops)
            || ops == self.best.ops
            || self.tried.contains(&ops)
        {
            return Ok(());
        }
        if let Some(smaller) = replay(self.driver, &ops, self.best.finding).await? {
            self.best = smaller;
        }
        self.tried.push(ops);
        Ok(())
    }

    /// In ever shorter stretches, from the end.
    async fn drop_operations(&mut self) -> Result<()> {
        let mut length = self.best.ops.len();
        while length > 1 {
            length = length.div_ceil(4);
            let mut end = self.best.ops.len();
            while end > 0 {
                let start = end.saturating_sub(length);
                self.attempt(|ops| drop(ops.drain(start..end))).await?;
                end = start.min(self.best.ops.len());
            }
        }
        Ok(())
    }

    /// What acts on a job goes with it.
    async fn drop_jobs(&mut self) -> Result<()> {
        for Request { job, .. } in self.requests() {
            let smaller = self.attempt(|ops| {
                for requests in ops.iter_mut().filter_map(Op::requests_mut) {
                    requests.retain(|request| request.job != job);
                    for request in requests {
                        request.options.retain(|option| *option != Opt::After(job));
                    }
                }
            });
            smaller.await?;
        }
        Ok(())
    }

    async fn drop_options(&mut self) -> Result<()> {
        for Request { job, options } in self.requests() {
            for unwanted in options {
                let simpler = self.attempt(|ops| {
                    let mut requests = ops.iter_mut().filter_map(Op::requests_mut).flatten();
                    if let Some(request) = requests.find(|request| request.job == job) {
                        request.options.retain(|option| *option != unwanted);
                    }
                });
                simpler.await?;
            }
        }
        Ok(())
    }

    /// The latest first.
    fn requests(&self) -> Vec<Request> {
        let requests = self.best.ops.iter().flat_map(Op::requests);
        requests.rev().cloned().collect()
    }

    fn size(&self) -> usize {
        let requests = self.best.ops.iter().flat_map(Op::requests);
        self.best.ops.len() + requests.map(|one| 1 + one.options.len()).sum::<usize>()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let violation = self.finding.violation;
        writeln!(f, "job {:?} breaks \"{}\"", violation.job, violation.rule)?;
        write!(f, "{}", self.trace)
    }
}
