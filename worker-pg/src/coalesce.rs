//! Lets concurrent enqueues share a statement, and so a commit. None waits for others: those that
//! arrive while one statement is on the wire make up the next.

use std::collections::VecDeque;
use std::slice;
use std::sync::{Arc, Mutex};

use tokio::sync::oneshot;
use worker_core::ledger::{Answer, Entry, ErrorKind, NewJob, unless_stalled};
use worker_core::{Error, LedgerError};

use crate::enqueue::{self, Whose};
use crate::error::{CALLER_WAIT, within};
use crate::isolation::BEGIN;
use crate::locked_keys::{self, Delay};
use crate::{PgLedger, lock};

#[derive(Default)]
pub(crate) struct Waiting(Mutex<Line>);

#[derive(Default)]
struct Line {
    jobs: VecDeque<(NewJob, oneshot::Sender<Reply>)>,
    has_writer: bool,
}

enum Reply {
    Stored(Entry),
    /// Nothing was stored, and the cause may be another job of the batch.
    GoAlone(Box<NewJob>),
    /// Nothing was stored, because another transaction had a lock or a key.
    TryAgain(Box<NewJob>),
    Failed(Arc<LedgerError>),
}

pub(crate) async fn enqueue(ledger: &PgLedger, mut job: NewJob) -> Result<Entry, Error> {
    let mut delay = Delay::default();
    loop {
        locked_keys::wait(ledger, slice::from_ref(&job), &mut delay).await?;
        job = match join_line(ledger, job)
            .await
            .ok_or_else(enqueue::no_answer)?
        {
            Reply::Stored(entry) => return Ok(entry),
            Reply::TryAgain(_) if delay.is_too_long() => {
                let problem =
                    format!("the ledger has been locked for {CALLER_WAIT:?}; nothing was stored");
                return Err(LedgerError::new(ErrorKind::Contended, problem).into());
            }
            Reply::TryAgain(job) => *job,
            Reply::GoAlone(job) => {
                let mut entries = enqueue::commit(ledger, &[*job]).await?;
                return entries.pop().ok_or_else(enqueue::no_answer);
            }
            Reply::Failed(error) => {
                let copy = |shared: Arc<LedgerError>| {
                    LedgerError::new(shared.kind, shared.to_string().replacen("ledger: ", "", 1))
                };
                return Err(Arc::try_unwrap(error).unwrap_or_else(copy).into());
            }
        };
    }
}

async fn join_line(ledger: &PgLedger, job: NewJob) -> Option<Reply> {
    let (send, reply) = oneshot::channel();
    let had_writer = {
        let mut line = lock(&ledger.0.waiting.0);
        line.jobs.push_back((job, send));
        std::mem::replace(&mut line.has_writer, true)
    };
    if !had_writer {
        // A task of its own, for the other callers depend on it even if this one is dropped.
        tokio::spawn(
            Writer {
                ledger: ledger.clone(),
                finished: false,
            }
            .run(),
        );
    }
    // The writer may be on a runtime that nobody is driving.
    unless_stalled(CALLER_WAIT * 2, reply).await?.ok()
}

struct Writer {
    ledger: PgLedger,
    finished: bool,
}

impl Writer {
    async fn run(mut self) {
        let mut connection = None;
        while let Some((jobs, callers)) = self.next_batch() {
            let written: Answer<_> = within(CALLER_WAIT, async {
                let connection = match &mut connection {
                    Some(connection) => connection,
                    none => none.insert(self.ledger.0.pool.acquire().await?),
                };
                let write = async |connection: &mut _| {
                    enqueue::write(&self.ledger, connection, Whose::Ours, &jobs).await
                };
                self.ledger
                    .0
                    .pool
                    .isolation
                    .run(connection, BEGIN, write)
                    .await
            })
            .await;
            let written = match (written, &mut connection) {
                (Err(error), Some(connection)) if error.kind == ErrorKind::Contended => {
                    let found = locked_keys::find(&self.ledger, connection, &jobs, jobs.len());
                    found.await.and(Err(error))
                }
                (written, _) => written,
            };
            let replies: Vec<_> = match written {
                Ok(entries) => {
                    self.ledger.wake(jobs.iter().map(|job| &job.options.queue));
                    entries.into_iter().map(Reply::Stored).collect()
                }
                Err(error) if error.kind == ErrorKind::Unreachable => {
                    if let Some(mut connection) = connection.take() {
                        connection.close_on_drop();
                    }
                    let error = Arc::new(error);
                    jobs.iter()
                        .map(|_| Reply::Failed(Arc::clone(&error)))
                        .collect()
                }
                Err(error) if error.kind == ErrorKind::Contended => jobs
                    .into_iter()
                    .map(Box::new)
                    .map(Reply::TryAgain)
                    .collect(),
                Err(_) => {
                    // Each caller now tries alone and needs a connection, and the pool may have only this one.
                    connection = None;
                    jobs.into_iter()
                        .map(|job| Reply::GoAlone(Box::new(job)))
                        .collect()
                }
            };
            for (caller, reply) in callers.into_iter().zip(replies) {
                let _ = caller.send(reply);
            }
            // Lets a caller that enqueues in a loop join the next statement.
            tokio::task::yield_now().await;
            // Under a load that never lets up, the pool's other users must still get a connection.
            if self.ledger.0.pool.is_exhausted() {
                connection = None;
            }
        }
    }

    fn next_batch(&mut self) -> Option<(Vec<NewJob>, Vec<oneshot::Sender<Reply>>)> {
        let mut line = lock(&self.ledger.0.waiting.0);
        for _ in 0..line.jobs.len() {
            let Some((job, caller)) = line.jobs.pop_front() else {
                break;
            };
            // Its key may have been found locked since it joined the line.
            if self
                .ledger
                .0
                .locked_keys
                .first_of(slice::from_ref(&job))
                .is_some()
            {
                let _ = caller.send(Reply::TryAgain(Box::new(job)));
            } else if !caller.is_closed() {
                line.jobs.push_back((job, caller));
            }
        }
        let len = enqueue::chunk_len(line.jobs.iter().map(|(job, _)| job));
        if len == 0 {
            line.has_writer = false;
            self.finished = true;
            return None;
        }
        Some(line.jobs.drain(..len).unzip())
    }
}

impl Drop for Writer {
    /// Its runtime has shut down, and callers on other runtimes must not wait for ever.
    fn drop(&mut self) {
        if !self.finished {
            let line = std::mem::take(&mut *lock(&self.ledger.0.waiting.0));
            for (job, caller) in line.jobs {
                let _ = caller.send(Reply::GoAlone(Box::new(job)));
            }
        }
    }
}
