//! What was done, what the ledger answered, and what its views then showed. Nothing here predicts:
//! each question is answered by looking back.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use worker_core::JobState::{self, *};

use super::ops::*;

/// Microseconds on the ledger's clock.
pub type Time = i64;

pub fn minutes(minutes: Minutes) -> Time {
    Time::from(minutes) * 60_000_000
}

#[derive(Default)]
pub struct View {
    pub now: Time,
    pub jobs: BTreeMap<Job, Row>,
    pub steps: BTreeMap<(Job, String), Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub state: JobState,
    pub attempt: u32,
    pub parent: Option<Job>,
    pub has_key: bool,
    pub payload: String,
    pub output: Option<String>,
    pub checkpoint: Option<String>,
    pub waiting_on: Option<String>,
    pub created_at: Time,
    pub run_at: Option<Time>,
    pub start_by: Option<Time>,
    pub started_at: Option<Time>,
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub ended: bool,
    pub until: Option<Time>,
    pub result: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Done,
    /// The job is gone or in the wrong state, or the attempt no longer has it.
    Refused,
    /// These children are not allowed.
    Rejected,
    Entered(Vec<Entry>),
    /// Those that were claimed, renewed or spawned.
    Jobs(Vec<Job>),
    /// Where an ending or a cancel says that it has left the job.
    State(JobState),
    /// A signal was kept, but was not the first of its name, or not in time.
    Later,
    Pending,
    /// With the signal, if one ended the wait.
    Over(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    New,
    Same(Job),
    Conflict(Job),
    AfterUnknown,
}

/// An operation took effect at some time between its two views.
pub struct Event {
    /// Its place in the history, which is also any value that it writes.
    pub n: usize,
    pub op: Op,
    pub answer: Answer,
    pub before: Arc<View>,
    pub after: Arc<View>,
}

pub struct History {
    pub events: Vec<Event>,
    view: Arc<View>,
    /// Each job that has been seen, with the event that made it.
    births: BTreeMap<Job, (usize, Request)>,
}

impl Row {
    pub fn waits_on(&self, what: &[&str]) -> bool {
        let on = self.waiting_on.as_deref().unwrap_or_default();
        what.iter().any(|what| on.starts_with(what))
    }

    pub fn is_parked(&self) -> bool {
        self.waits_on(&["sleep", "signal", "children"])
    }

    /// It waits for a place in its group, or under its debounce key.
    pub fn is_held(&self) -> bool {
        self.waits_on(&["group", "debounce"])
    }

    pub fn is_due(&self, now: Time) -> bool {
        self.run_at.is_some_and(|at| at <= now)
    }
}

impl View {
    pub fn state(&self, job: Job) -> Option<JobState> {
        self.jobs.get(&job).map(|row| row.state)
    }

    pub fn is_unfinished(&self, job: Job) -> bool {
        matches!(self.state(job), Some(Queued | Running))
    }

    pub fn having(&self, fits: impl Fn(&Row) -> bool) -> impl Iterator<Item = Job> {
        let jobs = self.jobs.iter();
        jobs.filter_map(move |(job, row)| fits(row).then_some(*job))
    }

    pub fn step(&self, job: Job, name: String) -> Option<&Step> {
        self.steps.get(&(job, name))
    }
}

impl Event {
    pub fn started(&self) -> &[Job] {
        match (&self.answer, self.op.worker()) {
            (Answer::Jobs(jobs), Some(_)) => jobs,
            _ => &[],
        }
    }

    /// What the attempt that had this job did.
    pub fn action_of(&self, job: Job) -> Option<&Action> {
        match &self.op {
            Op::Act(actor, action) if *actor == job => {
                (self.before.state(job) == Some(Running)).then_some(action)
            }
            _ => None,
        }
    }

    pub fn lapsed(&self, job: Job) -> bool {
        self.op == Op::Upkeep
            && self.before.state(job) == Some(Running)
            && self.after.state(job) != Some(Running)
    }

    pub fn revived(&self, job: Job) -> bool {
        matches!(self.op, Op::Retry(_))
            && !self.before.is_unfinished(job)
            && self.after.is_unfinished(job)
    }

    pub fn rescheduled(&self, job: Job) -> bool {
        matches!(self.op, Op::Reschedule(moved, _) if moved == job) && self.answer == Answer::Done
    }

    /// The requests that the ledger had to act on: not those of a refused write, or of a step's repeat.
    pub fn accepted(&self) -> &[Request] {
        let is_accepted = match (&self.op, &self.answer) {
            (Op::Enqueue(_), _) => true,
            (Op::Act(job, _), Answer::State(Succeeded)) => self.action_of(*job).is_some(),
            (Op::Act(job, action), Answer::Done | Answer::Jobs(_)) => {
                (action.step()).is_some_and(|name| self.before.step(*job, name).is_none())
            }
            _ => false,
        };
        if is_accepted { self.op.requests() } else { &[] }
    }
}

impl History {
    pub fn new(view: View) -> Self {
        Self {
            events: Vec::new(),
            view: Arc::new(view),
            births: BTreeMap::new(),
        }
    }

    pub fn push(&mut self, op: Op, answer: Answer, view: View) {
        let n = self.events.len();
        for &job in view.jobs.keys() {
            self.births.entry(job).or_insert_with(|| {
                let asked = op.requests().iter().find(|request| request.job == job);
                // An `on_failure` job has no options.
                let options = asked.map_or(Vec::new(), |request| request.options.clone());
                (n, Request { job, options })
            });
        }
        let after = Arc::new(view);
        let before = std::mem::replace(&mut self.view, Arc::clone(&after));
        self.events.push(Event {
            n,
            op,
            answer,
            before,
            after,
        });
    }

    /// Whether a client or worker could do this now. Shrinking leaves operations that none could.
    pub fn allows(&self, op: &Op) -> bool {
        let mut named = (op.requests().iter().flat_map(Request::after)).chain(op.target());
        named.all(|job| self.births.contains_key(&job))
            && match op {
                Op::Act(job, Action::Park(wait)) => self.attempt(*job).iter().any(|event| {
                    event.op == Op::Act(*job, Action::Await(*wait))
                        && event.answer == Answer::Pending
                }),
                Op::Act(job, Action::Await(Wait::Join(n) | Wait::TryJoin(n))) => {
                    !self.children(*job, *n).is_empty()
                }
                Op::Act(job, _) => self.claims(*job).count() > 0,
                Op::ActLate(job, _) => self.claims(*job).count() > 1,
                _ => true,
            }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn request(&self, job: Job) -> &Request {
        &self.births[&job].1
    }

    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.births.values().map(|(_, request)| request)
    }

    pub fn uses(&self, queue: Queue) -> bool {
        self.requests().any(|request| request.queue() == queue)
    }

    pub fn is_paused(&self, queue: Queue) -> bool {
        let mut ops = self.events.iter().map(|event| &event.op);
        ops.rfind(|op| **op == Op::Pause(queue) || **op == Op::Resume(queue))
            == Some(&Op::Pause(queue))
    }

    /// The events from the one that made the job.
    pub fn life(&self, job: Job) -> &[Event] {
        &self.events[self.births[&job].0..]
    }

    /// The events from the job's latest retry by hand, or else its whole life.
    pub fn since_retry(&self, job: Job) -> &[Event] {
        let life = self.life(job);
        &life[life.iter().rposition(|e| e.revived(job)).unwrap_or(0)..]
    }

    pub fn claims(&self, job: Job) -> impl DoubleEndedIterator<Item = &Event> {
        (self.life(job).iter()).filter(move |event| event.started().contains(&job))
    }

    /// The events from the job's latest claim.
    pub fn attempt(&self, job: Job) -> &[Event] {
        let claim = self.claims(job).next_back();
        claim.map_or(&[], |claim| &self.events[claim.n..])
    }

    /// Since any retry by hand.
    pub fn has_started(&self, job: Job) -> bool {
        (self.since_retry(job).iter()).any(|event| event.started().contains(&job))
    }

    /// It has been neither claimed nor retried.
    pub fn is_fresh(&self, job: Job) -> bool {
        !(self.life(job).iter()).any(|e| e.started().contains(&job) || e.revived(job))
    }

    /// It was stored as failed, with no key, `after` or `on_failure`, as there was no caller to refuse.
    pub fn was_refused(&self, job: Job) -> bool {
        self.life(job)[0].after.state(job) == Some(Failed)
    }

    pub fn runs_after(&self, job: Job) -> impl Iterator<Item = Job> {
        let jobs = self.request(job).after();
        jobs.filter(move |_| !self.was_refused(job))
    }

    /// Whether it had succeeded by this view, even if it has been deleted since.
    pub fn had_succeeded(&self, job: Job, view: &View) -> bool {
        let mut views = self.life(job).iter().map(|event| &event.after);
        views.any(|seen| seen.now <= view.now && seen.state(job) == Some(Succeeded))
    }

    pub fn children(&self, parent: Job, step: u8) -> &[Job] {
        let spawned = |event: &'_ Event| {
            matches!(event.action_of(parent), Some(Action::Spawn(n, _)) if *n == step)
                && matches!(event.answer, Answer::Jobs(_))
        };
        match self.life(parent).iter().find(|event| spawned(event)) {
            Some(Event {
                answer: Answer::Jobs(children),
                ..
            }) => children,
            _ => &[],
        }
    }

    /// The parent that it is cancelled and retried with.
    pub fn owner(&self, job: Job, view: &View) -> Option<Job> {
        match self.life(job)[0].op {
            Op::Act(parent, Action::Spawn(..)) if !self.was_refused(job) => {
                view.jobs.contains_key(&parent).then_some(parent)
            }
            _ => None,
        }
    }

    /// Those that found it by its key while it was another's child, and had not succeeded.
    pub fn sharers(&self, job: Job, view: &View) -> Vec<Job> {
        let life = self.life(job);
        let is_child =
            matches!(life[0].op, Op::Act(_, Action::Spawn(..))) && !self.was_refused(job);
        let shares = |event: &Event| match (&event.op, &event.answer) {
            (&Op::Act(parent, ref action @ Action::Spawn(..)), Answer::Jobs(children)) => {
                let is_new = event.before.step(parent, action.step()?).is_none();
                let is_live = event.before.state(job) != Some(Succeeded);
                (is_child && is_new && is_live && children.contains(&job)).then_some(parent)
            }
            _ => None,
        };
        let earlier = life[1..].iter().filter(|event| event.after.now <= view.now);
        Vec::from_iter(
            earlier
                .filter_map(shares)
                .filter(|parent| view.jobs.contains_key(parent)),
        )
    }

    /// It, and all that it descends from.
    fn lineage(&self, job: Job, view: &View) -> Vec<Job> {
        let (mut jobs, mut next) = (vec![job], 0);
        while let Some(&job) = jobs.get(next) {
            for parent in self
                .sharers(job, view)
                .into_iter()
                .chain(self.owner(job, view))
            {
                jobs.extend((!jobs.contains(&parent)).then_some(parent));
            }
            next += 1;
        }
        jobs
    }

    pub fn is_or_descends_from(&self, job: Job, root: Job, view: &View) -> bool {
        self.lineage(job, view).contains(&root)
    }

    /// Whether a later job has been given its debounce key.
    pub fn is_superseded(&self, job: Job, view: &View) -> bool {
        let request = self.request(job);
        let is_later = |(other, (born, theirs)): (&Job, &(usize, Request))| {
            let is_stored = self.events[*born].after.now <= view.now && !self.was_refused(*other);
            is_stored
                && (*born, other) > (self.births[&job].0, &job)
                && theirs.takes_turns_with(request)
        };
        request
            .options
            .iter()
            .any(|it| matches!(it, Opt::Debounce(_)))
            && self.births.iter().any(is_later)
    }

    /// Whether a retry must leave it alone, since another job has acted on its end.
    pub fn is_past_retry(&self, job: Job, view: &View) -> bool {
        let follows = |(other, row): (&Job, &Row)| {
            let fails_fast =
                row.waits_on(&["jobs"]) && !self.request(*other).has(Opt::HoweverTheyEnd);
            self.runs_after(*other).any(|it| it == job)
                && !fails_fast
                && (row.state == Queued || row.attempt > 0)
        };
        let has_steps = view.steps.keys().any(|(owner, _)| *owner == job);
        self.is_superseded(job, view) || has_steps && view.jobs.iter().any(follows)
    }

    /// Whether a cancel of `root` reaches it: by some parent, and with no other parent that still wants it.
    fn is_reached(&self, job: Job, root: Job, event: &Event) -> bool {
        let view = &event.before;
        let mut reached = vec![root];
        let is_stopping = |job| {
            let mut earlier = self.events[..event.n]
                .iter()
                .rev()
                .take_while(|e| !e.started().contains(&job));
            view.state(job) == Some(Running) && earlier.any(|e| self.cancels(e, job))
        };
        let is_next = |job: &&Job, reached: &[Job]| {
            let parents = Vec::from_iter(
                self.sharers(**job, view)
                    .into_iter()
                    .chain(self.owner(**job, view)),
            );
            let wants = |it: &Job| {
                !reached.contains(it)
                    && matches!(view.state(*it), Some(Queued | Running | Succeeded))
                    && !is_stopping(*it)
            };
            let is_spared = || {
                parents.iter().any(wants)
                    && view.state(**job) != Some(Cancelled)
                    && !is_stopping(**job)
            };
            !reached.contains(job) && parents.iter().any(|it| reached.contains(it)) && !is_spared()
        };
        while let Some(next) = view.jobs.keys().find(|job| is_next(job, &reached)) {
            reached.push(*next);
        }
        reached.contains(&job)
    }

    /// Whether this event asked for the job to be cancelled, itself or with a job above it.
    pub fn cancels(&self, event: &Event, job: Job) -> bool {
        let state = event.op.target().and_then(|root| event.before.state(root));
        match (&event.op, state) {
            (&Op::Cancel(root), Some(Queued | Running | Failed))
            | (&Op::Delete(root), Some(Queued)) => {
                self.is_or_descends_from(job, root, &event.before)
                    && self.is_reached(job, root, event)
            }
            _ => false,
        }
    }

    /// Whether its latest attempt was cancelled. `None` if a retry above it may have undone that.
    pub fn is_stopping(&self, job: Job) -> Option<bool> {
        let attempt = self.attempt(job);
        let Some(cancel) = attempt.iter().rposition(|event| self.cancels(event, job)) else {
            return Some(false);
        };
        let undoes = |event: &Event| match (&event.op, &event.answer) {
            (&Op::Retry(root), Answer::Done) => self.is_or_descends_from(job, root, &event.before),
            // So may a new parent.
            (&Op::Act(root, Action::Spawn(..)), _) => {
                root != job && self.is_or_descends_from(job, root, &event.after)
            }
            _ => false,
        };
        (!attempt[cancel..].iter().any(undoes)).then_some(true)
    }

    /// How often its lease has lapsed with nothing but hand-backs in between.
    pub fn lapses(&self, job: Job) -> usize {
        let ends_the_run =
            |action: &Action| action.ends_the_attempt() && *action != Action::HandBack;
        (self.since_retry(job).iter().rev())
            .take_while(|event| !event.action_of(job).is_some_and(ends_the_run))
            .filter(|event| event.lapsed(job))
            .count()
    }

    /// What a parked job waits for.
    pub fn parked_on(&self, job: Job) -> Option<Wait> {
        (self.life(job).iter().rev()).find_map(|event| match event.action_of(job) {
            Some(Action::Park(wait)) if event.answer == Answer::State(Queued) => Some(*wait),
            _ => None,
        })
    }

    /// Whether, since it last parked, it has been sent any signal or been made due.
    pub fn was_woken(&self, job: Job) -> bool {
        let mut since = (self.life(job).iter().rev()).take_while(|event| !matches!(event.action_of(job), Some(Action::Park(_)) if event.answer == Answer::State(Queued)));
        since.any(|event| {
            matches!(event.op, Op::Signal(to, _) | Op::Reschedule(to, 0) if to == job)
                && event.answer != Answer::Refused
        })
    }

    /// The event whose signal of this name the job took.
    pub fn signal(&self, job: Job, name: u8) -> Option<&Event> {
        (self.life(job).iter()).find(|e| e.op == Op::Signal(job, name) && e.answer == Answer::Done)
    }
}

/// A line for each event, with the minute at which it ended and the jobs whose state it changed.
impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for event in &self.events {
            let minute = (event.after.now - self.events[0].before.now) / minutes(1);
            write!(f, "{minute:>6} min  {:?}", event.op)?;
            if event.answer != Answer::Done {
                write!(f, " -> {:?}", event.answer)?;
            }
            for job in self.births.keys() {
                let shown = |view: &View| match view.jobs.get(job) {
                    Some(row) if row.is_parked() || row.is_held() => "waiting",
                    Some(row) => row.state.as_str(),
                    None => "gone",
                };
                if shown(&event.before) != shown(&event.after) {
                    write!(f, "; {job:?} {}", shown(&event.after))?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
