//! A failover that loses commits: Postgres is copied, goes on for a while, and is then replaced by
//! the copy. Each side is read while it is read-only, so what was lost is known exactly.

use std::fs::{self, DirBuilder, File};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sqlx::{Connection, PgConnection};
use system_tests::{Process, set_read_only, set_server_setting};
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::{Fault, Faults};
use crate::evidence::{Failover, Snapshot, Span, Time, now};
use crate::stack::Stack;

/// Returns when Postgres took no writes, and what it lost.
pub async fn fail_over(
    stack: &Stack,
    faults: &Faults<'_>,
    fault: Fault,
) -> Result<(Span, Failover)> {
    let (url, copied_from) = (stack.database.url(), now());
    let mut session = PgConnection::connect(url).await?;
    // A commit that the copy lacks can hold rows as old as its transaction, by either clock.
    let (data, since): (String, Time) = sqlx::query_as(
        "select current_setting('data_directory'), min(least(date_part('epoch', xact_start), true_time(xact_start)))
         from pg_stat_activity",
    )
    .fetch_one(&mut session)
    .await?;
    let data = PathBuf::from(data);
    let [standby, aside] = ["standby", "retired"].map(|name| data.with_file_name(name));
    back_up(stack, &data, &standby).await?;
    sleep(fault.lasts).await;

    let from = now();
    faults.note(
        fault,
        format!("to a copy begun {:.1} s ago", from - copied_from),
    );
    set_read_only(url, true).await?;
    end_other_sessions(&mut session).await?;
    let old = Snapshot::read_since(&mut session, since).await?;
    stack.postgres.crash().await?;
    let retired = now();

    fs::rename(&data, &aside)?;
    fs::rename(&standby, &data)?;
    stack.postgres.restart().await?;
    let copy = Snapshot::read_since(&mut PgConnection::connect(url).await?, since).await?;
    let promoted = now();
    set_read_only(url, false).await?;
    let outage = Span { from, to: now() };
    set_server_setting(url, "fsync", "on").await?;
    spawn_blocking(|| fs::remove_dir_all(aside)).await??;
    let times = [copied_from, retired, promoted];
    Ok((outage, Failover::between(old, copy, times)))
}

/// Copies the running server to a folder from which it will start read-only.
async fn back_up(stack: &Stack, data: &Path, standby: &Path) -> Result<()> {
    // If we are root, Postgres runs as another user.
    let owner = fs::metadata(data)?;
    DirBuilder::new().mode(0o700).create(standby)?;
    chown(standby, Some(owner.uid()), Some(owner.gid()))?;
    let mut backup = Process::spawn(
        Command::new(stack.postgres.bin_dir().join("pg_basebackup"))
            .args(["--checkpoint=fast", "--no-sync", "--no-manifest"])
            .args(["--dbname", stack.database.url(), "--pgdata"])
            .arg(standby)
            .env_clear()
            .current_dir(standby)
            .uid(owner.uid())
            .gid(owner.gid()),
    )?;
    let status = backup.exit(Duration::from_secs(120)).await?;
    ensure!(status.success(), "pg_basebackup: {}", backup.output()?);

    // With `fsync` on it would first sync every copied file, and no worker's lease would last.
    let settings = b"default_transaction_read_only = on\nfsync = off\n";
    let file = standby.join("postgresql.auto.conf");
    let file = File::options().append(true).open(file);
    file.and_then(|mut file| file.write_all(settings))
        .context("cannot configure the copy")
}

/// A transaction that began before the server turned read-only could still commit.
async fn end_other_sessions(session: &mut PgConnection) -> Result<()> {
    let ended: Vec<i32> = sqlx::query_scalar(
        "select pid, pg_terminate_backend(pid) from pg_stat_activity
         where backend_type = 'client backend' and pid <> pg_backend_pid()",
    )
    .fetch_all(&mut *session)
    .await?;
    let any_left = "select exists (select from pg_stat_activity where pid = any($1))";
    while sqlx::query_scalar(any_left)
        .bind(&ended)
        .fetch_one(&mut *session)
        .await?
    {
        sleep(Duration::from_millis(10)).await;
    }
    Ok(())
}
