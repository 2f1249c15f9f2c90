//! Postgres refuses workers' new connections, while their old ones go on.

use std::time::Duration;

use anyhow::{Result, ensure};
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection};
use tokio::time::{Instant, sleep};

use crate::login::{ROLE, url_with};
use crate::stack::Stack;

const TOO_MANY_CONNECTIONS: &str = "53300";
/// Longer than any freeze, and a stale worker's exit after it.
const EXIT_WAIT: Duration = Duration::from_secs(90);

/// Returns once every worker that had the old password has left, and so been replaced.
pub async fn rotate_password(stack: &Stack, lasts: Duration) -> Result<()> {
    let mut session = PgConnection::connect(stack.database.url()).await?;
    let old = sessions(&mut session, true).await?;
    stack.login.rotate(&mut session).await?;
    let (rotated, pooled) = (Instant::now(), sessions(&mut session, false).await?);
    end(&mut session, &pooled).await?;
    while stack.login.is_stale_somewhere() {
        sleep(Duration::from_millis(100)).await;
        ensure!(
            rotated.elapsed() < EXIT_WAIT,
            "a worker runs on with a password that is refused"
        );
        // One that gets no job has no cause to connect.
        if rotated.elapsed() > lasts {
            end(&mut session, &old).await?;
        }
    }
    Ok(session.close().await?)
}

/// Takes every connection that the server has left, and each that is freed meanwhile.
pub async fn fill_server(stack: &Stack, lasts: Duration) -> Result<()> {
    let mut session = PgConnection::connect(stack.database.url()).await?;
    let url = url_with(stack.database.url(), stack.login.password())?;
    let filler = url.parse::<PgConnectOptions>()?.application_name("filler");
    let (mut held, mut until) = (Vec::new(), None);
    while until.is_none_or(|until| Instant::now() < until) {
        match PgConnection::connect_with(&filler).await {
            Ok(connection) => held.push(connection),
            Err(sqlx::Error::Database(error))
                if error.code().as_deref() == Some(TOO_MANY_CONNECTIONS) =>
            {
                until.get_or_insert(Instant::now() + lasts);
                let pooled = sessions(&mut session, false).await?;
                end(&mut session, &pooled).await?;
                sleep(Duration::from_millis(if pooled.is_empty() {
                    50
                } else {
                    5
                }))
                .await;
            }
            Err(error) => return Err(error.into()),
        }
    }
    for connection in held {
        connection.close().await?;
    }
    Ok(session.close().await?)
}

/// The sessions of the workers' pools that are in no transaction, or with `all` every one of theirs.
async fn sessions(session: &mut PgConnection, all: bool) -> Result<Vec<i32>> {
    let pids = "select pid from pg_stat_activity where usename = $1
                   and ($2 or state = 'idle' and application_name !~ '^(worker [0-9a-f]+|filler)$')";
    Ok(sqlx::query_scalar(pids)
        .bind(ROLE)
        .bind(all)
        .fetch_all(session)
        .await?)
}

async fn end(session: &mut PgConnection, pids: &[i32]) -> Result<()> {
    let end = "select pg_terminate_backend(pid) from pg_stat_activity where pid = any($1)";
    sqlx::query(end).bind(pids).execute(session).await?;
    Ok(())
}
