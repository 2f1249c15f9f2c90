//! An HTTP proxy in front of an SQS emulator, for the JSON protocol.

mod call;
mod fault;
mod limits;
mod serve;

use std::collections::{HashMap, HashSet};
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio_util::sync::{CancellationToken, DropGuard};

pub use self::call::{Action, Call};
pub use self::fault::{Fault, Injection, Rule};
use self::limits::Limits;
use crate::{local_url, lock};

/// Stands between an SQS emulator and its clients. It injects faults, and always enforces the
/// limits of AWS that LocalStack does not.
///
/// Give a client [`endpoint`](Self::endpoint), and the queue's own URL. Add a path to the endpoint
/// to tell one [caller](Call::caller) from another.
#[derive(Debug)]
pub struct SqsProxy {
    endpoint: String,
    shared: Arc<Shared>,
    _stop: DropGuard,
}

#[derive(Debug)]
struct Shared {
    upstream: url::Url,
    http: reqwest::Client,
    stopped: CancellationToken,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    rules: Vec<Injection>,
    limits: Limits,
    counts: HashMap<Action, usize>,
    calls: Option<Vec<Call>>,
    /// The callers whose messages do not stay hidden.
    lapsed: HashSet<String>,
}

impl SqsProxy {
    /// Starts a proxy to the emulator at `endpoint`.
    pub async fn start(endpoint: &str) -> Result<Self> {
        let stopped = CancellationToken::new();
        let shared = Arc::new(Shared {
            upstream: local_url(endpoint)?,
            http: reqwest::Client::builder().no_proxy().build()?,
            stopped: stopped.clone(),
            state: Mutex::default(),
        });
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let endpoint = format!("http://{}", listener.local_addr()?);
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        let router = Router::new()
            .fallback(serve::handle)
            .with_state(Arc::clone(&shared));
        let server =
            axum::serve(listener, router).with_graceful_shutdown(stopped.clone().cancelled_owned());
        tokio::spawn(server.into_future());
        Ok(Self {
            endpoint,
            shared,
            _stop: stopped.drop_guard(),
        })
    }

    /// The URL for a client to call, as `AWS_ENDPOINT_URL_SQS`.
    pub fn endpoint(&self) -> &str {
        &self.endpoint
    }

    /// Applies a rule until [`restore`](Self::restore). A bare [`Fault`] applies to every call.
    /// Where several rules match a call, the oldest applies.
    pub fn inject(&self, rule: impl Into<Rule>) -> Injection {
        let injection = Injection::new(rule.into());
        lock(&self.shared.state).rules.push(injection.clone());
        injection
    }

    /// Removes every rule. Calls that hang go on hanging.
    pub fn restore(&self) {
        lock(&self.shared.state).rules.clear();
    }

    /// Shortens the 12 hours for which a message can stay hidden after its receive.
    pub fn cap_visibility(&self, cap: Duration) {
        lock(&self.shared.state).limits.visibility_cap = cap;
    }

    /// Ends the visibility timeout of each message that this caller has received, or that one of
    /// its polls still will. It is for a caller that is dead or frozen, and needs [`record`](Self::record).
    pub async fn lapse(&self, caller: &str) {
        lock(&self.shared.state).lapsed.insert(caller.to_owned());
        for call in self.calls(Action::Receive) {
            if call.caller == caller {
                serve::show(&self.shared, &call.request, call.answered("Messages")).await;
            }
        }
    }

    /// How many calls or entries were refused for passing one of AWS's limits.
    pub fn limits_passed(&self) -> usize {
        lock(&self.shared.state).limits.passed
    }

    /// How many calls of one sort have arrived.
    pub fn count(&self, action: Action) -> usize {
        lock(&self.shared.state)
            .counts
            .get(&action)
            .copied()
            .unwrap_or(0)
    }

    /// Keeps every call from now on, for [`calls`](Self::calls).
    pub fn record(&self) {
        lock(&self.shared.state).calls.get_or_insert_default();
    }

    /// The recorded calls of one sort, in order of arrival.
    pub fn calls(&self, action: Action) -> Vec<Call> {
        let state = lock(&self.shared.state);
        state
            .calls
            .iter()
            .flatten()
            .filter(|call| call.action == action)
            .cloned()
            .collect()
    }
}
