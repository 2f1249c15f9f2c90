//! Silences one of a worker's connections to Postgres.

use anyhow::Result;
use system_tests::internals::statement::{COMMIT, RENEW};
use test_harness::{PgProxy, Trap};

use crate::evidence::Effect;

/// Where a connection goes silent. Each text picks out a statement; the empty text matches any.
#[derive(Clone, Copy, Debug)]
enum Point {
    /// Wherever the connection that last ran it now is, which is mostly idle.
    After(&'static str),
    /// Before Postgres sees the next one.
    Request(&'static str),
    /// Once Postgres has run the next one.
    Answer(&'static str),
}

const POINTS: [Point; 6] = [
    Point::After("LISTEN"),
    Point::After(Effect::INSERT),
    Point::Request(Effect::INSERT),
    Point::Answer(COMMIT),
    Point::Answer(RENEW),
    Point::Answer(""),
];

pub struct Silencer {
    proxy: PgProxy,
    /// A trap that is dropped catches nothing.
    traps: Vec<Trap>,
}

impl Silencer {
    pub async fn start(database_url: &str) -> Result<Self> {
        Ok(Self {
            proxy: PgProxy::start(database_url).await?,
            traps: Vec::new(),
        })
    }

    pub fn url(&self) -> &str {
        self.proxy.url()
    }

    /// Returns where it struck, for the report.
    pub fn strike(&mut self, lot: usize) -> String {
        let mut point = POINTS[lot % POINTS.len()];
        let trap = loop {
            match point {
                Point::After(text) if self.proxy.silence(text) => return format!("{point:?}"),
                // A worker on SQS does not listen, and a new one may have run no handler.
                Point::After(_) => point = Point::Answer(""),
                Point::Request(text) => break self.proxy.hold_request(text),
                Point::Answer(text) => break self.proxy.hold_answer(text),
            }
        };
        trap.silence();
        self.traps.push(trap);
        format!("{point:?}")
    }
}
