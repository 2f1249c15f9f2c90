//! The broker's messages, whichever broker it is.

use worker_core::broker::{Broker, Content};
use worker_core::testing::MemoryBroker;

use super::*;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Messages {
    pub visible: u64,
    pub hidden: u64,
}

/// What [`envelope`] means, for a broker in memory.
pub fn asks_for(n: i32) -> Content {
    Content::Job {
        kind: Task::KIND.into(),
        payload: n.to_string(),
        key: None,
    }
}

impl Rig {
    pub fn sqs(&self) -> &Sqs {
        self.sqs.as_ref().expect("this test needs `on_sqs`")
    }

    pub fn memory(&self) -> &MemoryBroker {
        let memory = self.memory.as_ref();
        memory.expect("this test needs a broker in memory")
    }

    pub fn has_broker(&self) -> bool {
        self.setup != Setup::Postgres
    }

    pub fn source(&self) -> Source {
        match (&self.sqs, &self.memory) {
            (Some(sqs), _) => sqs.broker().into(),
            (_, Some(memory)) => memory.clone().into(),
            _ => Source::postgres(),
        }
    }

    async fn messages(&self) -> Result<Messages> {
        let depth = match (&self.sqs, &self.memory) {
            (Some(sqs), _) => return sqs.messages().await,
            (_, Some(memory)) => memory.depth().await.map_err(anyhow::Error::from_boxed)?,
            _ => return Ok(Messages::default()),
        };
        Ok(Messages {
            visible: depth.visible,
            hidden: depth.in_flight,
        })
    }

    /// Waits until the broker, if there is one, holds this many messages, none hidden.
    ///
    /// LocalStack leaves out a message that it is handing over, so an empty queue does not prove that jobs have run.
    pub async fn messages_wait(&self, count: u64) -> Result {
        self.messages_wait_beside(count, 0).await
    }

    /// The same, beside so many that are hidden.
    pub async fn messages_wait_beside(&self, visible: u64, hidden: u64) -> Result {
        let expected = Messages { visible, hidden };
        let repeats = matches!(self.setup, Setup::Unruly | Setup::Lossy);
        anyhow::ensure!(
            !repeats || expected == Messages::default(),
            "only an orderly broker's messages can be counted"
        );
        if self.has_broker() {
            eventually(async || self.messages().await, |found| *found == expected).await?;
        }
        Ok(())
    }

    pub async fn hidden_messages(&self) -> Result<u64> {
        Ok(self.messages().await?.hidden)
    }

    pub async fn no_message_is_left(&self) -> Result {
        self.messages_wait(0).await
    }
}
