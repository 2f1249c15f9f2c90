//! Draws a seed's operations, each aimed at the jobs as they then stand.
//!
//! A seed leans on most of one theme, and uses a few of the other choices. With all of them in every
//! sequence, jobs would seldom meet on one key or limit, or live long enough to get far.

use fastrand::Rng;
use worker_core::JobState;

use super::history::{Answer, History};
use super::ops::*;

/// Choices that bear on one another.
#[rustfmt::skip]
const THEMES: &[&[&str]] = &[
    &["limit", "priority", "frail", "throttle", "attempts", "hand back", "heartbeat"],
    &["spawn", "key"],
    &["start within", "new kind", "old", "delay", "reschedule", "on failure", "pause"],
    &["group", "debounce", "fail and retry", "snooze", "reschedule", "cancel", "retry"],
    &["step", "checkpoint", "sleep", "await signal", "signal", "frail", "act late"],
    &["spawn", "after", "fail", "cancel", "retry", "delete", "on failure"],
    &["on broker", "frail", "fail and retry", "act late", "defer", "reschedule", "pause"],
];

pub struct Generator {
    rng: Rng,
    theme: &'static [&'static str],
    /// Decides how much this seed likes each choice.
    taste: u64,
    jobs: u32,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let taste = rng.u64(..);
        Self {
            rng,
            theme: THEMES[(seed % THEMES.len() as u64) as usize],
            taste,
            jobs: 0,
        }
    }

    pub fn next(&mut self, history: &History) -> Op {
        if may_have_an_old_message(history) && self.chance(50) {
            return Op::Receive(Worker::Steady, Pick::All);
        }
        loop {
            if let Some(op) = self.carry_on(history).or_else(|| self.draw(history))
                && history.allows(&op)
            {
                return op;
            }
        }
    }

    /// What is worth trying on a job that runs, and would seldom be drawn at the right moment.
    fn carry_on(&mut self, history: &History) -> Option<Op> {
        let job = self.job(history, |state| state == JobState::Running)?;
        let attempt = history.attempt(job);
        let last = attempt.iter().rfind(|event| event.action_of(job).is_some());
        let last = last.and_then(|event| Some((event.action_of(job)?, &event.answer)));
        let is_frail = attempt.first()?.op.worker() == Some(Worker::Frail);
        let is_stopping = history.is_stopping(job) == Some(true);
        Some(match last {
            _ if is_frail && self.chance(20) => Op::MoveClock(Worker::Frail.lease()),
            _ if is_stopping && self.chance(50) => Op::Act(job, self.forbidden(history)),
            _ if history.claims(job).count() > 1 && self.chance(20) => {
                Op::ActLate(job, self.forbidden(history))
            }
            Some((&Action::Step(n, _), _)) if self.chance(40) => {
                Op::Act(job, Action::Step(n, self.requests(history, 0)))
            }
            Some((&Action::Spawn(n, _), Answer::Jobs(_))) if self.chance(80) => Op::Act(
                job,
                Action::Await(self.one_of([Wait::Join(n), Wait::TryJoin(n)])),
            ),
            Some((&Action::Await(wait), Answer::Pending)) if self.chance(70) => {
                Op::Act(job, Action::Park(wait))
            }
            _ => return None,
        })
    }

    /// For an attempt that may write nothing. The writes that matter most come with every seed.
    fn forbidden(&mut self, history: &History) -> Action {
        match self.rng.u8(..5) {
            0 | 1 => Action::Succeed(self.requests(history, 0)),
            2 => Action::FailAndRetry(0),
            3 => Action::Step(self.name(), self.requests(history, 0)),
            _ => self.action(history),
        }
    }

    fn draw(&mut self, history: &History) -> Option<Op> {
        let any = |_| true;
        let unfinished = |state: JobState| !state.is_finished();
        let ended_badly = |state| matches!(state, JobState::Failed | JobState::Cancelled);
        let view = history.view();
        let queued = self.job(history, |state| state == JobState::Queued);
        let queue = queued.map(|job| history.request(job).queue());
        let due = view
            .having(|row| row.is_due(view.now) && !row.is_held())
            .count();
        let running = view.having(|row| row.state == JobState::Running).count();
        let is_on_broker = queue == Some(Queue::Broker);

        let choice = self.weighted(&[
            ("enqueue", if due < 3 { 12 } else { 3 }, true),
            ("claim", if due > 0 { 24 } else { 6 }, true),
            ("act", 12 * running.min(3) as u32, true),
            ("clock", 6, true),
            ("broker", if is_on_broker { 40 } else { 0 }, true),
            ("act late", 3, false),
            ("cancel", 2, false),
            ("cancel running", 1, true),
            ("retry", 4, false),
            ("delete", 1, false),
            ("signal", 3, false),
            ("reschedule", 2, false),
            ("pause", 1, false),
            ("upkeep", 3, false),
            ("heartbeat", 1, false),
        ]);
        Some(match choice {
            "enqueue" => Op::Enqueue(self.requests(history, 1)),
            "claim" => Op::Claim(queue?, self.worker(), self.one_of([1, 1, 2, 4])),
            "act" => {
                let job = self.job(history, |state| state == JobState::Running)?;
                Op::Act(job, self.action(history))
            }
            "act late" => {
                let (job, action) = (self.job(history, any)?, self.forbidden(history));
                self.one_of([Op::Act, Op::ActLate])(job, action)
            }
            "clock" => Op::MoveClock(self.minutes()),
            "broker" => self.broker(),
            "cancel" => Op::Cancel(self.mostly(history, unfinished)?),
            "cancel running" => Op::Cancel(self.job(history, |state| state == JobState::Running)?),
            "retry" => Op::Retry(self.mostly(history, ended_badly)?),
            "delete" => Op::Delete(self.job(history, any)?),
            "signal" => Op::Signal(self.mostly(history, unfinished)?, self.name()),
            "reschedule" => {
                let time = self.minutes();
                Op::Reschedule(self.mostly(history, unfinished)?, self.one_of([0, time]))
            }
            "pause" if history.is_paused(queue?) => Op::Resume(queue?),
            "pause" => Op::Pause(queue?),
            "upkeep" => Op::Upkeep,
            _ => Op::Heartbeat,
        })
    }

    fn action(&mut self, history: &History) -> Action {
        let (time, name) = (self.minutes(), self.name());
        let choice = self.weighted(&[
            ("succeed", 4, true),
            ("fail", 3, false),
            ("fail and retry", 4, false),
            ("snooze", 2, false),
            ("throttle", 3, false),
            ("defer", 1, false),
            ("hand back", 2, false),
            ("checkpoint", 1, false),
            ("step", 3, false),
            ("spawn", 4, false),
            ("sleep", 2, false),
            ("await signal", 3, false),
        ]);
        match choice {
            "succeed" => Action::Succeed(self.requests(history, 0)),
            "fail" => Action::Fail,
            "fail and retry" => Action::FailAndRetry(self.one_of([0, time])),
            "snooze" => Action::Snooze(self.one_of([0, time])),
            "throttle" => self.one_of([Action::Throttle, Action::ThrottleKey])(time),
            "defer" => Action::Defer(time),
            "hand back" => Action::HandBack,
            "checkpoint" => Action::Checkpoint,
            "step" => Action::Step(name, self.requests(history, 0)),
            "spawn" => Action::Spawn(name, self.requests(history, 1)),
            "sleep" => Action::Await(Wait::Sleep(name, time)),
            _ => Action::Await(Wait::Signal(name, self.one_of([None, Some(time)]))),
        }
    }

    fn broker(&mut self) -> Op {
        use Fate::*;
        match self.rng.u8(..10) {
            0..3 => Op::Send(self.one_of([Delivered, Repeated, Repeated, Lost, Refused, Unmarked])),
            3..9 => {
                let pick = self.one_of([Pick::Oldest, Pick::Oldest, Pick::Newest, Pick::All]);
                Op::Receive(self.worker(), pick)
            }
            _ => Op::Audit,
        }
    }

    fn worker(&mut self) -> Worker {
        match self.weighted(&[("steady", 2, true), ("frail", 3, false), ("old", 2, false)]) {
            "steady" => Worker::Steady,
            "frail" => Worker::Frail,
            _ => self.one_of([Worker::Old, Worker::Old, Worker::Choosy]),
        }
    }

    fn requests(&mut self, history: &History, least: usize) -> Vec<Request> {
        let count = least + self.one_of([0, 0, 0, 1, 2]);
        (0..count).map(|_| self.request(history)).collect()
    }

    fn request(&mut self, history: &History) -> Request {
        use Limit::*;
        let limits = [OneAtOnce, TwoAtOnceOnePerKey, Rate, RatePerKey];
        let favourite = limits[self.taste as usize % limits.len()];
        let other = self.one_of(limits);
        let limit = self.one_of([favourite, favourite, favourite, other]);
        let mut choices = vec![
            ("on broker", Opt::OnBroker),
            ("new kind", Opt::NewKind),
            ("priority", Opt::Priority(self.one_of([-1, 1, 2]))),
            ("limit", Opt::Limit(limit, self.rng.u8(..2))),
            ("start within", Opt::StartWithin(self.minutes())),
            ("attempts", Opt::Attempts(self.rng.u32(1..3))),
        ];
        let mut options = Vec::new();
        // A debounced job can have no key, group or `after`, and a fold replaces the other two.
        if self.wants("debounce") && self.chance(60) {
            options.push(Opt::Debounce(self.name()));
        } else {
            choices.extend([
                ("key", Opt::Key(self.key(history))),
                ("group", Opt::Group(self.one_of([1, 1, 2]))),
                ("delay", Opt::Delay(self.minutes())),
                ("on failure", Opt::OnFailure),
            ]);
            for _ in 0..self.rng.u8(1..3) {
                let job = self.mostly(history, |state| !state.is_finished());
                choices.extend(job.map(|job| ("after", Opt::After(job))));
            }
        }
        for (name, option) in choices {
            if self.wants(name) {
                options.push(option);
                let with_it: &[_] = match option {
                    Opt::Key(_) => &[Opt::OtherPayload, Opt::OrExisting],
                    Opt::After(_) => &[Opt::HoweverTheyEnd],
                    _ => &[],
                };
                options.extend(with_it.iter().filter(|_| self.chance(20)));
            }
        }
        self.jobs += 1;
        let job = Job(self.jobs);
        Request { job, options }
    }

    /// Often that of a job that waits, as random keys would seldom meet.
    fn key(&mut self, history: &History) -> u8 {
        let waiting = history
            .view()
            .having(|row| row.has_key && row.waiting_on.is_some());
        let taken = Vec::from_iter(waiting.filter_map(|job| Some(history.request(job).key()?.1)));
        let taken = self.rng.choice(taken).filter(|_| self.chance(50));
        taken.unwrap_or_else(|| self.rng.u8(..5))
    }

    fn job(&mut self, history: &History, fits: impl Fn(JobState) -> bool) -> Option<Job> {
        let jobs = history.view().jobs.iter();
        let jobs = jobs.filter(|(_, row)| fits(row.state)).map(|(job, _)| *job);
        self.rng.choice(Vec::from_iter(jobs))
    }

    /// Now and then any job, for what must be refused.
    fn mostly(&mut self, history: &History, fits: impl Fn(JobState) -> bool) -> Option<Job> {
        let any = self.chance(15);
        self.job(history, |state| any || fits(state))
    }

    /// 3 for most of the theme, 1 for some of the rest, and otherwise 0.
    fn liking(&self, choice: &str) -> u32 {
        let mix = |hash: u64, byte| Rng::with_seed(hash ^ u64::from(byte)).u64(..);
        match (
            self.theme.contains(&choice),
            choice.bytes().fold(self.taste, mix) % 8,
        ) {
            (true, 1..) => 3,
            (false, 0..2) => 1,
            _ => 0,
        }
    }

    fn wants(&mut self, option: &str) -> bool {
        self.chance(self.liking(option) * 25)
    }

    /// Each choice has a weight, and says whether every seed needs it.
    fn weighted(&mut self, choices: &[(&'static str, u32, bool)]) -> &'static str {
        let tickets = choices.iter().flat_map(|&(name, weight, needed)| {
            let liking = if needed { 1 } else { self.liking(name) };
            std::iter::repeat_n(name, (weight * liking) as usize)
        });
        let tickets = Vec::from_iter(tickets);
        tickets[self.rng.usize(..tickets.len())]
    }

    fn minutes(&mut self) -> Minutes {
        self.one_of([3, 10, 10, 30, 70, LONGEST])
    }

    fn name(&mut self) -> u8 {
        self.one_of([0, 0, 1])
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.rng.usize(..N)]
    }
}

/// The last operation has left a job of the broker's queue to wait.
fn may_have_an_old_message(history: &History) -> bool {
    let job = history.events.last().and_then(|event| event.op.target());
    job.is_some_and(|job| {
        let view = history.view();
        let waits = (view.jobs.get(&job)).is_some_and(|row| row.run_at > Some(view.now));
        waits && history.request(job).queue() == Queue::Broker
    })
}
