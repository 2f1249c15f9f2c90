//! Deletes messages in full batches where it can, for a broker may charge by the request.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::broker::{BATCH, Broker};
use crate::engine::shutdown::{Phase, Shutdown};
use crate::error::describe;

/// How long a message waits for others to share its request.
const LINGER: Duration = Duration::from_millis(100);
const CONCURRENT_CALLS: usize = 64;

/// Ends once shutdown has flushed them all.
pub(in crate::engine) async fn delete_messages(
    shutdown: Shutdown,
    broker: Arc<dyn Broker>,
    mut receipts: mpsc::Receiver<String>,
) {
    let (mut batch, mut send_at) = (Vec::new(), Instant::now());
    let mut calls = FuturesUnordered::new();
    loop {
        let closing = shutdown.has_reached(Phase::Flushing);
        let flush = closing && receipts.is_empty();
        if batch.len() == BATCH || !batch.is_empty() && (flush || send_at <= Instant::now()) {
            calls.push(delete(broker.as_ref(), std::mem::take(&mut batch)));
        }
        if flush && calls.is_empty() {
            return;
        }
        let (was_empty, room) = (batch.is_empty(), BATCH - batch.len());
        tokio::select! {
            1.. = receipts.recv_many(&mut batch, room), if calls.len() < CONCURRENT_CALLS => {
                if was_empty {
                    send_at = Instant::now() + LINGER;
                }
            }
            Some(()) = calls.next() => {}
            () = sleep_until(send_at), if !was_empty => {}
            () = shutdown.reaches(Phase::Flushing), if !closing => {}
        }
    }
}

async fn delete(broker: &dyn Broker, receipts: Vec<String>) {
    if let Some(error) = broker
        .delete(&receipts)
        .await
        .into_iter()
        .find_map(Result::err)
    {
        tracing::warn!(
            error = describe(error.as_ref()),
            "cannot delete a message; it will be when it comes back"
        );
    }
}
