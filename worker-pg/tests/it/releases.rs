//! What an upgrade does to each release's schema. `upgrade.rs` runs the jobs that it held.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use sha2::{Digest, Sha256};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tokio::sync::OnceCell;
use worker_localstack::Postgres;

use crate::support::*;

pub const DUMPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/dumps");
const MIGRATIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/migrations");

/// The call with which each release so far enqueues a plain job.
pub const ENQUEUE: &str = "
    select from worker.enqueue(jsonb_build_array(jsonb_build_object(
        'id', worker.new_id(), 'queue', 'busy', 'kind', 'task', 'payload', '1',
        'max_attempts', 1, 'timeout_ms', 1, 'first_backoff_ms', 1, 'longest_backoff_ms', 1)), null)";

#[apply(on_postgres)]
async fn a_released_migration_or_dump_is_never_changed(_: &Rig) -> Result {
    for Release { format, digest } in releases()? {
        // Nothing is upgraded to the first.
        let migration = match format {
            "0001" => String::new(),
            _ => fs::read_to_string(format!("{MIGRATIONS}/{format}.sql"))?,
        };
        assert_eq!(
            sha256(migration + &dump(format)?),
            digest,
            "format {format} is released: undo the change, and make it in a new migration"
        );
    }
    Ok(())
}

#[apply(on_postgres)]
async fn an_upgraded_ledger_has_the_schema_of_a_new_one(rig: &Rig) -> Result {
    let pg_dump = PgDump::find().await?;
    let fresh = pg_dump.run(rig, &["--schema-only"])?;
    assert!(fresh.contains("CREATE VIEW worker.jobs"), "{fresh}");
    for format in dumped_formats()? {
        for by_printed_sql in [false, true] {
            restore(rig, &format).await?;
            match by_printed_sql {
                true => run(rig, PgLedger::builder().migration_sql()?).await?,
                false => upgrade(rig).await?,
            }
            assert_same(&fresh, &pg_dump.run(rig, &["--schema-only"])?, &format);
        }
    }
    Ok(())
}

#[apply(on_postgres)]
async fn an_upgrade_keeps_every_job_and_what_users_have_built_on_them(rig: &Rig) -> Result {
    let facts = async || {
        let sql = "select to_json(report)::text from report
                   union all
                   select format('jobs is granted as %s', relacl) from pg_class where oid = 'worker.jobs'::regclass
                   union all
                   select prosrc from pg_proc where proname = 'own'
                   order by 1";
        let facts = sqlx::query_scalar::<_, String>(sql).persistent(false);
        anyhow::Ok(facts.fetch_all(&rig.pool).await?.join("\n"))
    };
    for release in releases()? {
        release.restore(rig).await?;
        // An application's own view, which has the release's columns, and its own function.
        let own = "create view report as select * from worker.jobs; grant select on worker.jobs to public;
                   create function worker.own() returns void language plpgsql as 'begin end'";
        run(rig, own.into()).await?;
        let before = facts().await?;
        upgrade(rig).await?;
        assert_same(&before, &facts().await?, release.format);
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_migration_leaves_alone_a_users_own_routines_in_its_schema(rig: &Rig) -> Result {
    let migrate_beside_them = async || {
        let own = "create function worker.own_plain() returns void language plpgsql as 'begin end';
                   create function worker.own_path() returns void language plpgsql set search_path = public as 'begin end';
                   create function worker.own_definer() returns void language plpgsql security definer as 'begin end';
                   create procedure worker.own_procedure() language plpgsql as 'begin commit; end'";
        run(rig, own.into()).await?;
        let definitions = async || {
            let sql = "select string_agg(concat(pg_get_functiondef(oid), proacl), '' order by proname) from pg_proc
                       where proname in ('own_plain', 'own_path', 'own_definer', 'own_procedure')";
            let definitions = sqlx::query_scalar::<_, String>(sql);
            definitions.fetch_one(&rig.pool).await
        };
        let before = definitions().await?;
        upgrade(rig).await?;
        assert_eq!(definitions().await?, before);
        anyhow::Ok(())
    };
    rig.execute("drop schema worker cascade; create schema worker")
        .await?;
    migrate_beside_them().await?;
    for release in releases()? {
        release.restore(rig).await?;
        migrate_beside_them().await?;
    }

    // As in a migration file of the user's, which is one transaction.
    let own = "drop schema worker cascade; create schema worker;
               create function worker.own_plain() returns void language plpgsql as 'begin end';";
    run(rig, own.to_owned() + &PgLedger::builder().migration_sql()?).await?;
    let settings = "select proconfig from pg_proc where proname = 'own_plain'";
    let settings = sqlx::query_scalar::<_, Option<Vec<String>>>(settings);
    assert_eq!(settings.fetch_one(&rig.pool).await?, None);
    Ok(())
}

/// A line of `tests/releases.txt`. Releases with the same format count as one here.
#[derive(PartialEq)]
pub struct Release {
    format: &'static str,
    digest: &'static str,
}

pub fn releases() -> Result<Vec<Release>> {
    let mut releases = Vec::new();
    let lines = include_str!("../releases.txt").lines();
    for line in lines.filter(|line| !line.starts_with('#')) {
        let [format, _commit, digest] = Vec::from_iter(line.split_whitespace())[..] else {
            bail!("expected a format, a commit and a digest: {line:?}");
        };
        releases.push(Release { format, digest });
    }
    releases.dedup();
    for Release { format, .. } in &releases {
        ensure!(
            dumped_formats()?.contains(&format.to_string()),
            "format {format} has no dump"
        );
    }
    Ok(releases)
}

/// Every released format, and the one that is about to be.
pub fn dumped_formats() -> Result<Vec<String>> {
    Ok(Vec::from_iter(
        names(DUMPS)?.iter().map(|name| name.replace(".sql", "")),
    ))
}

impl Release {
    pub async fn restore(&self, rig: &Rig) -> Result {
        restore(rig, self.format).await
    }

    pub fn dump(&self) -> Result<String> {
        dump(self.format)
    }
}

fn dump(format: &str) -> Result<String> {
    Ok(fs::read_to_string(format!("{DUMPS}/{format}.sql"))?)
}

/// Replaces the rig's ledger with a format's dump.
pub async fn restore(rig: &Rig, format: &str) -> Result {
    let dump = dump(format)?;
    run(rig, format!("drop schema worker cascade; {dump}")).await
}

pub async fn upgrade(rig: &Rig) -> Result {
    let migrate = PgLedger::builder().migrate(true);
    migrate.connect(rig.database.url()).await?;
    Ok(())
}

/// Not on the pool's connections, for a dump changes its session's settings.
pub async fn run(rig: &Rig, sql: String) -> Result {
    let mut connection = PgConnection::connect(rig.database.url()).await?;
    sqlx::raw_sql(AssertSqlSafe(sql))
        .execute(&mut connection)
        .await?;
    Ok(())
}

pub struct PgDump(PathBuf);

impl PgDump {
    pub async fn find() -> Result<Self> {
        static FOUND: OnceCell<PathBuf> = OnceCell::const_new();
        let find =
            async || anyhow::Ok(Postgres::builder().start().await?.bin_dir().join("pg_dump"));
        Ok(Self(FOUND.get_or_try_init(find).await?.clone()))
    }

    /// The ledger as SQL, without blank lines, comments, and psql's commands, whose key differs each time.
    pub fn run(&self, rig: &Rig, options: &[&str]) -> Result<String> {
        let dump = std::process::Command::new(&self.0)
            .args(options)
            .args(["--schema=worker", rig.database.url()])
            .output()?;
        let problem = String::from_utf8_lossy(&dump.stderr);
        ensure!(dump.status.success(), "pg_dump failed: {problem}");
        let dump = String::from_utf8(dump.stdout)?;
        let lines = dump.split_inclusive('\n');
        let needless = |line: &str| {
            ["\n", "--", "\\"]
                .iter()
                .any(|start| line.starts_with(start))
        };
        Ok(lines.filter(|line| !needless(line)).collect())
    }
}

/// Shows only the lines around the first difference.
#[track_caller]
pub fn assert_same(expected: &str, found: &str, format: &str) {
    let pairs = expected.lines().zip(found.lines());
    let from = pairs.take_while(|(a, b)| a == b).count().saturating_sub(8);
    let near = |text: &str| Vec::from_iter(text.lines().skip(from).take(14)).join("\n");
    assert!(
        expected == found,
        "after an upgrade from {format} (if that is not released yet, write its dump again)\n--- expected\n{}\n--- found\n{}",
        near(expected),
        near(found)
    );
}

fn names(folder: impl AsRef<Path>) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
