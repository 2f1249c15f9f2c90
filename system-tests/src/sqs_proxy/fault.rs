//! What can go wrong with a call, and which calls it goes wrong with.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::Action;

/// What the proxy does with a call in place of passing it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Answers 503.
    Outage,
    /// Answers 403 `AccessDenied`.
    Deny,
    /// Answers that the queue does not exist.
    MissingQueue,
    /// Never answers, and never passes it on.
    Hang,
    /// Passes it on after this long.
    Delay(Duration),
    /// Passes it on twice, and gives the second answer.
    Duplicate,
    /// Answers that it worked, and never passes it on: a send is lost, and a delete does nothing.
    Swallow,
    /// Passes it on, and answers 500: it took effect, and the caller cannot know.
    LoseAnswer,
    /// Fails the first entry of a batch, through no fault of the sender, and passes on the rest.
    FailEntry,
}

impl Fault {
    /// Limits the fault to calls of one sort.
    pub fn on(self, action: Action) -> Rule {
        Rule {
            action: Some(action),
            ..self.into()
        }
    }
}

/// A fault, and the calls that meet it.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    fault: Fault,
    action: Option<Action>,
    times: usize,
    least_entries: usize,
}

impl From<Fault> for Rule {
    fn from(fault: Fault) -> Self {
        Self {
            fault,
            action: None,
            times: usize::MAX,
            least_entries: 0,
        }
    }
}

impl Rule {
    /// Limits it to the next `times` calls that match.
    #[must_use]
    pub fn times(self, times: usize) -> Self {
        Self { times, ..self }
    }

    /// Limits it to batches of at least so many entries.
    #[must_use]
    pub fn in_batches_of(self, least_entries: usize) -> Self {
        Self {
            least_entries,
            ..self
        }
    }
}

/// A rule that is in force.
#[derive(Clone, Debug)]
pub struct Injection {
    rule: Rule,
    hits: Arc<AtomicUsize>,
}

impl Injection {
    pub(super) fn new(rule: Rule) -> Self {
        Self {
            rule,
            hits: Arc::default(),
        }
    }

    /// How many calls have met the fault.
    pub fn hits(&self) -> usize {
        self.hits.load(Ordering::Relaxed)
    }

    pub(super) fn strike(&self, action: Action, entries: usize) -> Option<Fault> {
        let Rule {
            fault,
            action: wanted,
            times,
            least_entries,
        } = self.rule;
        let matches = wanted.is_none_or(|wanted| wanted == action) && entries >= least_entries;
        (matches && self.hits() < times).then(|| {
            self.hits.fetch_add(1, Ordering::Relaxed);
            fault
        })
    }
}
