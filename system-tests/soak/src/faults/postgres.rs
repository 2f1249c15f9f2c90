//! Faults of Postgres.

use std::time::Duration;

use anyhow::Result;
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use system_tests::internals::LOCKED_TABLES;
use system_tests::{set_read_only, set_server_setting};
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use super::clock::skew;
use super::failover::fail_over;
use super::refusals::{fill_server, rotate_password};
use super::{Faults, Sort};
use crate::evidence::{Server, Span, now};
use crate::stack::Stack;

const ISOLATION: &str = "default_transaction_isolation";

/// One fault at a time, since each needs the server up. Only a serializable spell lasts on through
/// the faults after it.
pub async fn disturb_postgres(stack: &Stack, faults: &Faults<'_>) -> Result<Server> {
    use Sort::{Clock, Crash, Failover, Full, Lock, Password, ReadOnly, Serializable};

    let (url, mut server) = (stack.database.url(), Server::default());
    // When the serializable spell began, and when it is to end.
    let mut spell = None;
    let mut planned = faults.of(&[
        Crash,
        Failover,
        ReadOnly,
        Lock,
        Clock,
        Password,
        Full,
        Serializable,
    ]);
    loop {
        let next = planned.next();
        let due = next.map_or(f64::INFINITY, |fault| fault.due);
        if let Some((from, until)) = spell
            && (until <= Instant::now() || timeout_at(until, faults.pace.reach(due)).await.is_err())
        {
            server.serializable.push(Span { from, to: now() });
            set_server_setting(url, ISOLATION, "read committed").await?;
            spell = None;
        }
        let Some(fault) = next else { return Ok(server) };
        faults.pace.reach(due).await;

        let from = now();
        match fault.sort {
            Crash => {
                faults.note_spell(fault);
                stack.postgres.crash().await?;
                sleep(fault.lasts).await;
                stack.postgres.restart().await?;
                server.outages.push(Span { from, to: now() });
            }
            Failover => {
                let (outage, failover) = fail_over(stack, faults, fault).await?;
                server.outages.push(outage);
                server.failovers.push(failover);
            }
            ReadOnly => {
                faults.note_spell(fault);
                set_read_only(url, true).await?;
                sleep(fault.lasts).await;
                set_read_only(url, false).await?;
                server.outages.push(Span { from, to: now() });
            }
            Lock => {
                let table = LOCKED_TABLES[fault.lot % LOCKED_TABLES.len()];
                faults.note(fault, format!("of {table}, for {:.1?}", fault.lasts));
                lock(url, table, fault.lasts).await?;
                server.locks.push(Span { from, to: now() });
            }
            Password => {
                faults.note(fault, String::new());
                rotate_password(stack, fault.lasts).await?;
                server.rotations.push(Span { from, to: now() });
            }
            Full => {
                faults.note_spell(fault);
                fill_server(stack, fault.lasts).await?;
                server.full.push(Span { from, to: now() });
            }
            Clock => server.clock.0.push(skew(stack, faults, fault).await?),
            _ => {
                faults.note_spell(fault);
                set_server_setting(url, ISOLATION, "serializable").await?;
                let from = spell.map_or(now(), |(from, _)| from);
                spell = Some((from, Instant::now() + fault.lasts));
                // The next fault may be due already, and could keep every job from the spell.
                until_a_new_job_takes_effect(stack).await?;
            }
        }
    }
}

/// The schedule enqueues one each second, whatever producers do.
async fn until_a_new_job_takes_effect(stack: &Stack) -> Result<()> {
    let (since, mut session) = (now(), PgConnection::connect(stack.database.url()).await?);
    // A serializable read could itself fail.
    let weaker = "set default_transaction_isolation = 'read committed'";
    session.execute(weaker).await?;
    let any = "select exists (select from effect join worker.jobs on id = job
                              where began > $1 and created_at > to_timestamp($1))";
    while !sqlx::query_scalar(any)
        .bind(since)
        .fetch_one(&mut session)
        .await?
    {
        sleep(Duration::from_millis(100)).await;
    }
    Ok(session.close().await?)
}

/// Keeps every other session from a table. The wait for the lock is part of `lasts`, since others
/// queue behind it, and a frozen worker's transaction can make it endless.
async fn lock(url: &str, table: &str, lasts: Duration) -> Result<()> {
    let mut session = PgConnection::connect(url).await?;
    let (until, millis) = (Instant::now() + lasts, lasts.as_millis());
    let lock = format!("begin; set local lock_timeout = {millis}; lock table worker.{table}");
    if let Err(error) = session.execute(AssertSqlSafe(lock)).await {
        let code = error.as_database_error().and_then(|error| error.code());
        // A timeout, or a deadlock.
        if !matches!(code.as_deref(), Some("55P03" | "40P01")) {
            return Err(error.into());
        }
    }
    sleep_until(until).await;
    session.execute("rollback").await?;
    Ok(session.close().await?)
}
