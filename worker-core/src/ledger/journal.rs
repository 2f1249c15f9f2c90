//! What a running attempt writes and reads before it ends: checkpoints and the steps of a workflow.
//!
//! Times are in microseconds, by the ledger's steady clock.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{Answer, Fence, NewJob, Report};
use crate::{JobId, JobState, StepKind, StepOutcome};

/// Every call is safe to repeat. One that writes answers `None` if the attempt no longer has its job.
#[async_trait]
pub trait Journal: Any + Send + Sync {
    async fn checkpoint(&self, attempt: (JobId, Fence), state: &str) -> Answer<Option<()>>;

    /// Stores the progress of those of these attempts that are still running.
    async fn progress(&self, _attempts: &[((JobId, Fence), Progress)]) -> Answer<()> {
        Ok(())
    }

    /// The result of a step that has not ended, if the handler's own transaction has committed one.
    async fn committed(&self, _job: JobId, _step: &str) -> Answer<Option<String>> {
        Ok(None)
    }

    async fn now(&self) -> Answer<SystemTime>;

    /// The job's next steps by key, and whether there may be more.
    async fn steps(&self, job: JobId, after: &StepKey) -> Answer<(Vec<StoredStep>, bool)>;

    async fn record(&self, attempt: (JobId, Fence), step: &NewStep) -> Answer<Option<()>>;

    /// Begins those of the waits that no attempt has begun, and says how each stands.
    async fn look(&self, attempt: (JobId, Fence), waits: &[Wait]) -> Answer<Option<Vec<Standing>>>;

    /// Answers false if what one of them rests on has changed.
    async fn write(&self, attempt: (JobId, Fence), writes: &[Write]) -> Answer<Option<bool>>;

    async fn spawn(&self, attempt: (JobId, Fence), spawn: &Spawn) -> Answer<Option<()>>;

    /// What a join reads of some of these children, from the first.
    async fn children(&self, job: JobId, page: &Page) -> Answer<Vec<Child>>;

    /// Whether this failure, of work that began at that time, came of trouble with the ledger's database.
    async fn is_outage(&self, _failure: &Report, _began: Instant) -> bool {
        false
    }

    /// Whether the test kit has the attempt crash before this step's transaction commits.
    fn crashes_before(&self, _job: JobId, _step: &str) -> bool {
        false
    }
}

#[derive(Clone, Debug)]
pub struct Progress {
    pub fraction: f32,
    pub detail: Option<Arc<str>>,
}

/// Names a step within its job.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct StepKey {
    pub name: String,
    /// Which wait for that signal, from 0, or which join of those children, from 1.
    pub n: u32,
}

/// Where a step stands in the order of its job's. What the handler is given has an even place. A
/// patch, or a step that the handler drops, has the odd one after the last of those.
pub type Place = u32;

#[derive(Clone, Debug)]
pub struct StoredStep {
    pub key: StepKey,
    pub what: StepKind,
    pub ended: Option<(StepOutcome, Place)>,
    /// Its result or its final error. For a spawn, how many children it has made. A step has a result before it
    /// has ended if the handler's own transaction has committed that.
    pub value: Option<String>,
    pub more: More,
}

/// What only some steps have.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct More {
    pub failures: u32,
    /// See [`Act::Begin`].
    pub begun: bool,
    /// The handler has begun something since it was given this failure.
    pub acted_on: bool,
    /// How far into its run the handler dropped it.
    pub after_ms: u64,
    /// When the signal that it took had come.
    pub sent: Option<i64>,
    pub digest: Option<Digest>,
}

/// For each field of a spawn's payloads, a hash of its values in order.
pub type Digest = BTreeMap<String, u64>;

#[derive(Clone, Debug)]
pub struct NewStep {
    pub name: String,
    pub place: Place,
    pub result: String,
    pub ran_for: Duration,
    pub follow_ups: Vec<NewJob>,
}

/// One thing that a job waits for. The ledger keeps those of a parked job as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    /// A [`StepKind::Step`] waits out its backoff.
    pub on: StepKind,
    pub name: String,
    pub n: u32,
    pub fail_fast: bool,
    /// It runs out after this long, or else at `at_ms` since 1970, or else never.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay_ms: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_ms: Option<i64>,
}

impl Wait {
    pub fn new(on: StepKind, key: &StepKey) -> Self {
        Self {
            on,
            name: key.name.clone(),
            n: key.n,
            fail_fast: false,
            delay_ms: None,
            at_ms: None,
        }
    }
}

/// The detail of [`Outcome::Parked`](super::Outcome::Parked).
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Parked {
    /// With none, the job runs again at once.
    pub waits: Vec<Wait>,
    /// Those of the steps that are to be tried again.
    pub error: Option<String>,
}

/// How a wait stands.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub now: i64,
    /// When it runs out.
    pub due: Option<i64>,
    /// When the next signal of its name came, or its children had ended.
    pub at: Option<i64>,
    /// That signal's payload, unless the answer had no room for it, or the JSON of a [`Joined`].
    pub value: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joined {
    pub children: u32,
    /// The position of the first child that ended badly.
    pub failed: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Write {
    #[serde(flatten)]
    pub key: StepKey,
    pub what: StepKind,
    #[serde(flatten)]
    pub act: Act,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "act", rename_all = "snake_case")]
pub enum Act {
    End {
        place: Place,
        outcome: StepOutcome,
        value: Option<String>,
    },
    Drop {
        place: Place,
        after_ms: i64,
    },
    Undo {
        place: Place,
        job: Box<NewJob>,
    },
    /// Ends a wait with the signal that came at `sent`.
    Take {
        place: Place,
        sent: i64,
    },
    /// Records a join, if its children still stand as `value` says.
    Join {
        place: Place,
        fail_fast: bool,
        value: String,
    },
    /// Notes that a step which may start only once is about to. Being put off takes that back.
    Begin,
    /// Notes a step's error, if `failures` has grown, and when it may be tried again.
    PutOff {
        failures: u32,
        value: String,
        delay_ms: Option<i64>,
    },
    /// Takes a signal out of the mailbox, for the reason in `value`.
    SetAside {
        sent: i64,
        value: String,
    },
    ActOn,
}

/// Some of a step's children. Those at positions that have been filled already are left out.
#[derive(Debug)]
pub struct Spawn {
    pub name: String,
    pub from: u32,
    pub jobs: Vec<NewJob>,
    /// Of these and all before them.
    pub digest: Digest,
    /// Given with the last.
    pub place: Option<Place>,
}

#[derive(Debug)]
pub struct Page {
    pub step: String,
    pub from: u32,
    pub most: u32,
}

#[derive(Debug, Deserialize)]
pub struct Child {
    pub id: JobId,
    /// `None` for a job that was deleted before it was read.
    pub state: Option<JobState>,
    /// `None` for any that has been deleted.
    pub kind: Option<String>,
    /// Its output, or its last error.
    pub detail: Option<String>,
}
