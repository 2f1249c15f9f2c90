use std::fmt;
use std::sync::Arc;

use crate::broker::Broker;

/// Where a queue's workers learn of its jobs: a [`Broker`], or Postgres alone.
///
/// Any broker converts into one, so pass a `worker_sqs::SqsQueue` as it is. Jobs live in the ledger
/// either way: changing a queue's source strands none, and the two can overlap during a deploy.
#[derive(Clone)]
pub struct Source(pub(crate) Option<Arc<dyn Broker>>);

impl Source {
    /// No broker: workers claim jobs straight from the ledger.
    pub fn postgres() -> Self {
        Self(None)
    }
}

impl<B: Broker> From<B> for Source {
    fn from(broker: B) -> Self {
        Self(Some(Arc::new(broker)))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() {
            "Source(broker)"
        } else {
            "Source(postgres)"
        })
    }
}
