//! The operations of a sequence. Their `Debug` form is what a failure prints.

use std::fmt;

/// Every duration is whole minutes, so the real time that a sequence takes changes nothing.
pub type Minutes = u32;

/// The longest delay, sleep or deadline.
pub const LONGEST: Minutes = 180;
pub const DEBOUNCE_QUIET: Minutes = 10;
pub const DEBOUNCE_MAX_WAIT: Minutes = 25;

/// A job's number, which stays the same when other operations are taken out of the sequence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Job(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Enqueue(Vec<Request>),
    /// A worker with so many free slots takes jobs from the ledger.
    Claim(Queue, Worker, usize),
    /// The job's latest attempt acts, whether or not it still has the job.
    Act(Job, Action),
    /// The attempt before that acts.
    ActLate(Job, Action),
    Cancel(Job),
    Retry(Job),
    Delete(Job),
    Signal(Job, u8),
    Reschedule(Job, Minutes),
    Pause(Queue),
    Resume(Queue),
    MoveClock(Minutes),
    /// A minute passes, lapsed leases are repaired, and jobs whose wait is over go on.
    Upkeep,
    /// The frail worker renews its leases.
    Heartbeat,
    /// The relay sends a message for each due job.
    Send(Fate),
    /// A worker receives the broker's oldest or newest messages, and claims their jobs.
    Receive(Worker, Pick),
    /// The relay compares the broker's count with the ledger's, to find lost messages.
    Audit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// With its follow-ups.
    Succeed(Vec<Request>),
    Fail,
    FailAndRetry(Minutes),
    Snooze(Minutes),
    Throttle(Minutes),
    ThrottleKey(Minutes),
    Defer(Minutes),
    HandBack,
    /// Ends an attempt that was told that this wait is not over.
    Park(Wait),

    // The attempt goes on after these.
    Checkpoint,
    /// With its follow-ups.
    Step(u8, Vec<Request>),
    Spawn(u8, Vec<Request>),
    Await(Wait),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Sleep(u8, Minutes),
    Signal(u8, Option<Minutes>),
    Join(u8),
    TryJoin(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Queue {
    Ledger,
    Broker,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worker {
    /// Its lease outlasts a sequence.
    Steady,
    /// Its lease is short, and lapses without a heartbeat.
    Frail,
    /// It cannot run the new kind, and defers what it claims of that.
    Old,
    /// The same, once it has learnt to ask only for what it can run.
    Choosy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Delivered,
    Repeated,
    Lost,
    /// The broker refuses the messages.
    Refused,
    /// The relay dies before it marks them as sent.
    Unmarked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Oldest,
    Newest,
    All,
}

#[derive(Clone, PartialEq)]
pub struct Request {
    pub job: Job,
    pub options: Vec<Opt>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opt {
    OnBroker,
    NewKind,
    Key(u8),
    /// Conflicts with a job that has its key and not this option.
    OtherPayload,
    OrExisting,
    Delay(Minutes),
    Priority(i32),
    Limit(Limit, u8),
    /// The group's name is its limit.
    Group(u32),
    Debounce(u8),
    After(Job),
    HoweverTheyEnd,
    StartWithin(Minutes),
    Attempts(u32),
    OnFailure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    OneAtOnce,
    TwoAtOnceOnePerKey,
    Rate,
    RatePerKey,
}

/// What a limit allows, in all or for each key.
#[derive(Clone, Copy, Default)]
pub struct Cap {
    pub at_once: Option<u32>,
    /// A burst, and the time in which one more may start.
    pub rate: Option<(u32, Minutes)>,
}

/// The value of the request's option that fits the pattern.
macro_rules! option {
    ($request:expr, $pattern:pat => $value:expr) => {
        $request.options.iter().find_map(|option| match *option {
            $pattern => Some($value),
            _ => None,
        })
    };
}

impl Request {
    pub fn has(&self, option: Opt) -> bool {
        self.options.contains(&option)
    }

    pub fn queue(&self) -> Queue {
        option!(self, Opt::OnBroker => Queue::Broker).unwrap_or(Queue::Ledger)
    }

    pub fn payload(&self) -> String {
        match self.key() {
            Some(_) => self.has(Opt::OtherPayload).to_string(),
            None => self.job.0.to_string(),
        }
    }

    /// Equal for the requests that are one job.
    pub fn key(&self) -> Option<(bool, u8)> {
        option!(self, Opt::Key(key) => (self.has(Opt::NewKind), key))
    }

    /// Equal for the requests that are folded together.
    pub fn debounce(&self) -> Option<(Queue, bool, u8)> {
        option!(self, Opt::Debounce(key) => (self.queue(), self.has(Opt::NewKind), key))
    }

    /// Equal for the requests of one group.
    pub fn group(&self) -> Option<(Queue, u32)> {
        option!(self, Opt::Group(limit) => (self.queue(), limit))
    }

    /// A debounce key is a group of one.
    pub fn takes_turns_with(&self, other: &Self) -> bool {
        let turns = (self.group(), self.debounce());
        turns != (None, None) && turns == (other.group(), other.debounce())
    }

    pub fn places(&self) -> usize {
        self.group().map_or(1, |(_, limit)| limit as usize)
    }

    pub fn limit(&self) -> Option<(Limit, u8)> {
        option!(self, Opt::Limit(limit, key) => (limit, key))
    }

    pub fn delay(&self) -> Minutes {
        option!(self, Opt::Delay(delay) => delay).unwrap_or(0)
    }

    pub fn priority(&self) -> i32 {
        option!(self, Opt::Priority(priority) => priority).unwrap_or(0)
    }

    pub fn start_within(&self) -> Option<Minutes> {
        option!(self, Opt::StartWithin(time) => time)
    }

    pub fn attempts(&self) -> u32 {
        option!(self, Opt::Attempts(attempts) => attempts).unwrap_or(10)
    }

    pub fn after(&self) -> impl Iterator<Item = Job> {
        self.options.iter().filter_map(|option| match option {
            Opt::After(job) => Some(*job),
            _ => None,
        })
    }
}

impl Op {
    /// The job that it acts on.
    pub fn target(&self) -> Option<Job> {
        match *self {
            Self::Act(job, _)
            | Self::ActLate(job, _)
            | Self::Cancel(job)
            | Self::Retry(job)
            | Self::Delete(job)
            | Self::Signal(job, _)
            | Self::Reschedule(job, _) => Some(job),
            _ => None,
        }
    }

    pub fn requests(&self) -> &[Request] {
        match self {
            Self::Enqueue(requests) => requests,
            Self::Act(_, action) | Self::ActLate(_, action) => action.requests(),
            _ => &[],
        }
    }

    pub fn requests_mut(&mut self) -> Option<&mut Vec<Request>> {
        use Action::{Spawn, Step, Succeed};
        match self {
            Self::Enqueue(requests)
            | Self::Act(_, Succeed(requests) | Step(_, requests) | Spawn(_, requests))
            | Self::ActLate(_, Succeed(requests) | Step(_, requests) | Spawn(_, requests)) => {
                Some(requests)
            }
            _ => None,
        }
    }

    pub fn worker(&self) -> Option<Worker> {
        match *self {
            Self::Claim(_, worker, _) | Self::Receive(worker, _) => Some(worker),
            _ => None,
        }
    }
}

impl Action {
    pub fn requests(&self) -> &[Request] {
        match self {
            Self::Succeed(requests) | Self::Step(_, requests) | Self::Spawn(_, requests) => {
                requests
            }
            _ => &[],
        }
    }

    pub fn ends_the_attempt(&self) -> bool {
        !matches!(
            self,
            Self::Checkpoint | Self::Step(..) | Self::Spawn(..) | Self::Await(_)
        )
    }

    /// Until the next attempt.
    pub fn delay(&self) -> Option<Minutes> {
        match *self {
            Self::FailAndRetry(delay)
            | Self::Snooze(delay)
            | Self::Throttle(delay)
            | Self::ThrottleKey(delay)
            | Self::Defer(delay) => Some(delay),
            _ => None,
        }
    }

    /// The name of the step that it records or waits for.
    pub fn step(&self) -> Option<String> {
        match *self {
            Self::Step(n, _) => Some(format!("step{n}")),
            Self::Spawn(n, _) => Some(Wait::Join(n).step()),
            Self::Await(wait) | Self::Park(wait) => Some(wait.step()),
            _ => None,
        }
    }
}

impl Wait {
    pub fn step(self) -> String {
        match self {
            Self::Sleep(n, _) => format!("sleep{n}"),
            Self::Signal(n, _) => format!("signal{n}"),
            Self::Join(n) | Self::TryJoin(n) => format!("children{n}"),
        }
    }
}

impl Worker {
    pub fn lease(self) -> Minutes {
        match self {
            Self::Frail => 8,
            _ => 48 * 60,
        }
    }

    pub fn can_run(self, request: &Request) -> bool {
        matches!(self, Self::Steady | Self::Frail) || !request.has(Opt::NewKind)
    }
}

impl Limit {
    /// In all, and for each key.
    pub fn caps(self) -> [Cap; 2] {
        let cap = |at_once, rate| Cap { at_once, rate };
        match self {
            Self::OneAtOnce => [cap(Some(1), None), Cap::default()],
            Self::TwoAtOnceOnePerKey => [cap(Some(2), None), cap(Some(1), None)],
            Self::Rate => [cap(None, Some((2, 30))), Cap::default()],
            Self::RatePerKey => [Cap::default(), cap(None, Some((1, 30)))],
        }
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.job)?;
        (self.options.iter()).try_for_each(|option| write!(f, " {option:?}"))
    }
}
