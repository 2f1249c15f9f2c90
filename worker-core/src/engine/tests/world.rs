//! The jobs and leases that the engines of one test share, and the rules that they have broken.

use std::collections::HashMap;
use std::time::Duration;

use fastrand::Rng;
use tokio::time::Instant;

use crate::JobId;
use crate::ledger::{Claimed, DEFAULT_TIMEOUT, Fence, Outcome, Report};

pub struct World {
    pub rng: Rng,
    pub jobs: Vec<Row>,
    pub leases: HashMap<Fence, Instant>,
    pub down_until: Instant,
    /// The longest that a call takes each way.
    pub latency: Duration,
    /// The share of calls that take effect, and get no answer.
    pub lost_answers: f64,
    pub refuses_renewals: bool,
    pub claims: Fence,
    pub polls: usize,
    pub broken: Vec<String>,
}

#[derive(Debug)]
pub struct Row {
    pub id: JobId,
    pub number: usize,
    pub takes: Duration,
    pub timeout: Duration,
    pub place: Place,
    pub cancelled: bool,
    pub spent: u32,
    pub lapses: u32,
    pub sent_at: Option<Instant>,
    /// The one that it is running by.
    pub message: Option<String>,
    pub deliveries: u32,
    pub starts: u32,
    pub has_handler: bool,
    /// What each run ended as.
    pub runs: Vec<(Fence, Outcome)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Line(Instant),
    Run(Fence),
    Done(Outcome),
}

impl Row {
    pub fn is_due(&self) -> bool {
        matches!(self.place, Place::Line(at) if at <= Instant::now())
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        self.runs.iter().map(|(_, outcome)| *outcome).collect()
    }

    fn end(&mut self, fence: Fence, offered: Outcome, delay: Duration) -> Outcome {
        let outcome = if self.cancelled {
            Outcome::Cancelled
        } else {
            offered
        };
        self.runs.push((fence, outcome));
        self.spent += u32::from(outcome == Outcome::Retried);
        self.lapses += u32::from(outcome == Outcome::Lapsed);
        (self.sent_at, self.message) = (None, None);
        self.place = match outcome {
            Outcome::Succeeded | Outcome::Failed | Outcome::Cancelled => Place::Done(outcome),
            _ => Place::Line(Instant::now() + delay),
        };
        outcome
    }
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            jobs: Vec::new(),
            leases: HashMap::new(),
            down_until: Instant::now(),
            latency: Duration::from_millis(2),
            lost_answers: 0.0,
            refuses_renewals: false,
            claims: 0,
            polls: 0,
            broken: Vec::new(),
        }
    }

    /// Enqueues a job whose handler takes this long, and returns its number.
    pub fn add(&mut self, takes: Duration) -> usize {
        self.jobs.push(Row {
            id: JobId::generate(),
            number: self.jobs.len(),
            takes,
            timeout: DEFAULT_TIMEOUT,
            place: Place::Line(Instant::now()),
            cancelled: false,
            spent: 0,
            lapses: 0,
            sent_at: None,
            message: None,
            deliveries: 0,
            starts: 0,
            has_handler: false,
            runs: Vec::new(),
        });
        self.jobs.len() - 1
    }

    pub fn cancel(&mut self, number: usize) {
        let row = &mut self.jobs[number];
        match row.place {
            Place::Line(_) => (row.cancelled, row.place) = (true, Place::Done(Outcome::Cancelled)),
            Place::Run(_) => row.cancelled = true,
            Place::Done(_) => {}
        }
    }

    pub fn row(&mut self, job: JobId) -> &mut Row {
        self.jobs.iter_mut().find(|row| row.id == job).unwrap()
    }

    pub fn handlers(&self) -> usize {
        self.jobs.iter().filter(|row| row.has_handler).count()
    }

    pub fn is_done(&self) -> bool {
        self.jobs
            .iter()
            .all(|row| matches!(row.place, Place::Done(_)))
    }

    pub fn is_down(&self) -> bool {
        Instant::now() < self.down_until
    }

    pub fn require(&mut self, holds: bool, rule: &str, job: usize) {
        if !holds {
            self.broken.push(format!("{rule}: {:?}", self.jobs[job]));
        }
    }

    /// A call's time there, its time back, and whether its answer is lost.
    pub fn draw_call(&mut self) -> (Duration, Duration, bool) {
        let [there, back] = [(); 2].map(|()| self.latency.mul_f64(self.rng.f64()));
        (there, back, self.rng.f64() < self.lost_answers)
    }

    /// It gives workers no time to come back from an outage, which is the hardest case for them.
    pub fn repair(&mut self) {
        self.leases.retain(|_, expiry| *expiry > Instant::now());
        for job in 0..self.jobs.len() {
            if let Place::Run(fence) = self.jobs[job].place
                && !self.leases.contains_key(&fence)
            {
                let has_stopped = !self.jobs[job].has_handler;
                self.require(
                    has_stopped,
                    "a handler is stopped before its lease passes on",
                    job,
                );
                self.jobs[job].end(fence, Outcome::Lapsed, Duration::ZERO);
            }
        }
    }

    pub fn record(&mut self, job: &Claimed, report: &Report) -> Outcome {
        let row = self.row(job.id);
        if row.place != Place::Run(job.fence) {
            let run = row.runs.iter().find(|(fence, _)| *fence == job.fence);
            let recorded = run.map(|(_, outcome)| *outcome);
            return recorded
                .filter(|it| *it != Outcome::Lapsed)
                .unwrap_or(Outcome::Lost);
        }
        let recorded = row.end(job.fence, report.outcome, report.delay.unwrap_or_default());
        let (has_stopped, number) = (!row.has_handler, row.number);
        self.require(
            has_stopped,
            "a handler has stopped before its outcome is offered",
            number,
        );
        recorded
    }
}
