//! Holds snapshots open, so that Postgres can clear away no dead row. They excuse nothing.

use std::time::Duration;

use anyhow::Result;
use sqlx::{Connection, Executor, PgConnection};
use tokio::time::{sleep, timeout};

use super::{Faults, Sort};
use crate::stack::Stack;

const POLL: Duration = Duration::from_millis(250);

/// Each lasts on through Postgres's other faults. If one of those ends it, another is taken.
pub async fn hold_snapshots(stack: &Stack, faults: &Faults<'_>) -> Result<()> {
    let url = stack.database.url();
    for fault in faults.of(&[Sort::Snapshot]) {
        faults.pace.reach(fault.due).await;
        let mut session = insist_on_snapshot(url).await;
        faults.note_spell(fault);
        let hold = async {
            loop {
                sleep(POLL).await;
                if session.ping().await.is_err() {
                    session = insist_on_snapshot(url).await;
                }
            }
        };
        let _ = timeout(fault.lasts, hold).await;
    }
    Ok(())
}

async fn insist_on_snapshot(url: &str) -> PgConnection {
    let take = async || {
        let mut session = PgConnection::connect(url).await?;
        let begin = "begin isolation level repeatable read, read only; select 1";
        session.execute(begin).await.map(|_| session)
    };
    loop {
        match take().await {
            Ok(session) => return session,
            Err(_) => sleep(POLL).await,
        }
    }
}
