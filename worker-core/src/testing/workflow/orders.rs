//! Runs a workflow once for each order in which its waits can end.

use std::collections::HashSet;
use std::{fmt, mem};

use serde::Serialize;

use super::{TestOutcome, TestWorkflow, never_crashed};
use crate::{Error, Job, JobId, limits, lock};

const MOST_ORDERS: usize = 10_000;
const MOST_EVENTS: usize = 1_000;

/// One of the runs of [`TestWorkflow::in_every_order`].
#[non_exhaustive]
pub struct TestOrder<J: Job> {
    /// What happened while the workflow waited, in order: `signal NAME`, `job KIND PAYLOAD` or `after 60s`.
    pub events: Vec<String>,
    /// The workflow's state once nothing more could happen.
    pub outcome: TestOutcome<J::Output>,
    /// The workflow, for its steps and the jobs that it enqueued.
    pub flow: TestWorkflow<J>,
}

enum Event {
    /// The planned signal at this position.
    Signal(usize),
    Job(JobId),
    Timer(i64),
}

impl<J: Job> TestWorkflow<J> {
    /// Plans a signal for [`in_every_order`](Self::in_every_order) to send. Signals of one name are sent in
    /// the order planned.
    pub fn may_signal(mut self, name: &str, payload: &impl Serialize) -> Result<Self, Error> {
        limits::check_key("signal name", name)?;
        let payload = crate::json::write("signal", payload)?;
        self.planned.push((name.to_owned(), payload));
        Ok(self)
    }

    /// Runs a workflow once for each order in which its waits can end.
    ///
    /// Whenever the workflow waits, the next event can be any [planned signal](Self::may_signal), any other
    /// job's run, or the next timer. `start` is called for each order, and must build the same workflow each
    /// time.
    ///
    /// # Errors
    ///
    /// If there are more than 10,000 orders, or one has more than 1,000 events. Also if a
    /// [planned crash](Self::crash_during) comes in none of them, though the workflow succeeds in some.
    pub async fn in_every_order(
        start: impl Fn() -> Result<Self, Error>,
    ) -> Result<Vec<TestOrder<J>>, Error> {
        let (mut orders, mut untried) = (Vec::new(), vec![Vec::new()]);
        let mut always_missed: Option<HashSet<_>> = None;
        while let Some(mut choices) = untried.pop() {
            let (mut flow, mut events) = (start()?, Vec::new());
            while let Some(possible) = flow.run_until_choice().await {
                if orders.len() >= MOST_ORDERS || events.len() >= MOST_EVENTS {
                    let problem = format!(
                        "it has over {MOST_ORDERS} orders, or {MOST_EVENTS} events in one; test it with fewer children, signals or rounds"
                    );
                    return Err(Error::invalid("workflow", problem));
                } else if events.len() == choices.len() {
                    untried.extend(
                        (1..possible.len())
                            .rev()
                            .map(|other| [&choices[..], &[other]].concat()),
                    );
                    choices.push(0);
                }
                let differs =
                    || Error::invalid("workflow", "it did not do the same from each start");
                let event = possible.get(choices[events.len()]).ok_or_else(differs)?;
                events.push(flow.bring_about(event).await);
            }
            // Follow-ups and undos may still crash. A crash that is left then is on a branch that this order did not take.
            flow.run_to_end().await;
            let mut missed = mem::take(&mut lock(&flow.memory.state).crashes);
            missed.retain(|crash| always_missed.as_ref().is_none_or(|all| all.contains(crash)));
            always_missed = Some(missed);
            let outcome = flow.run().await;
            orders.push(TestOrder {
                events,
                outcome,
                flow,
            });
        }
        let succeeded = |order: &TestOrder<J>| matches!(order.outcome, TestOutcome::Succeeded(_));
        match always_missed.iter().flatten().min() {
            Some((name, _)) if orders.iter().any(succeeded) => {
                Err(Error::invalid("workflow", never_crashed(name)))
            }
            _ => Ok(orders),
        }
    }

    /// Runs the workflow itself until it waits, and returns what could happen next, if anything.
    async fn run_until_choice(&mut self) -> Option<Vec<Event>> {
        let mut due = Vec::new();
        for _ in 0..MOST_EVENTS {
            due = lock(&self.memory.state).due_jobs();
            if !due.contains(&self.id) {
                break;
            }
            self.attempt(self.id).await;
        }
        let state = lock(&self.memory.state);
        let is_next =
            |at: &usize| (self.planned[..*at].iter()).all(|(name, _)| *name != self.planned[*at].0);
        let signals = (0..self.planned.len()).filter(is_next).map(Event::Signal);
        let events = signals.chain(due.into_iter().map(Event::Job));
        let events = Vec::from_iter(events.chain(state.next_timer().map(Event::Timer)));
        (!events.is_empty() && !state.jobs.get(&self.id)?.state.is_finished()).then_some(events)
    }

    async fn bring_about(&mut self, event: &Event) -> String {
        match *event {
            Event::Signal(at) => {
                let (name, payload) = self.planned.remove(at);
                self.send(&name, None, payload);
                format!("signal {name}")
            }
            Event::Job(id) => {
                self.attempt(id).await;
                let job = &lock(&self.memory.state).jobs[&id].job;
                format!("job {} {}", job.options.kind, job.payload)
            }
            Event::Timer(at) => {
                let mut state = lock(&self.memory.state);
                let event = format!("after {:?}", state.until(at));
                state.now = at;
                event
            }
        }
    }
}

impl<J: Job<Output: fmt::Debug>> fmt::Debug for TestOrder<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("TestOrder");
        fields
            .field("events", &self.events)
            .field("outcome", &self.outcome);
        fields.finish_non_exhaustive()
    }
}
