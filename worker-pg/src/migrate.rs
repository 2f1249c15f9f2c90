//! Creates and upgrades the ledger's schema. It keeps its own table, apart from any other tool's.

use sqlx::{AssertSqlSafe, PgConnection};
use uuid::Uuid;
use worker_core::Error;

use crate::error::classify;
use crate::schema::Schema;

struct Migration {
    /// The oldest schema version whose programs still work after this one, as a rolling deploy needs.
    oldest_reader: usize,
    sql: &'static str,
}

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        concat!($(include_str!(concat!("../migrations/", $folder, "/", $name, ".sql")), "\n"),+)
    };
}

/// Version 1 is the first. One that has been released is never edited.
const MIGRATIONS: &[Migration] = &[Migration {
    oldest_reader: 1,
    sql: files!("0001": "tables", "enqueue", "groups", "claim", "lease", "requeue", "settle", "relay",
        "chores", "measure", "control", "planner"),
}];

/// SQL that applies whichever migrations are missing. It is one statement, so it needs no
/// transaction around it, and any number of processes may run it at once.
pub(crate) fn script(schema: &Schema) -> String {
    let name = schema.name();
    let mut steps = String::new();
    for (version, Migration { oldest_reader, sql }) in (1..).zip(MIGRATIONS) {
        steps += &format!(
            "if not exists (select from migration where version = {version}) then
execute $version_{version}$
{sql}$version_{version}$;
insert into migration values ({version}, {oldest_reader});
end if;
"
        );
    }
    format!(
        "do $migrate$
declare
    search_path text := current_setting('search_path');
begin
perform pg_advisory_xact_lock(hashtext('{name} migration'), 0);
-- Asked first, for even `if not exists` needs the right to create.
if not exists (select from pg_namespace where nspname = '{name}') then
    create schema {schema};
end if;
perform set_config('search_path', '{schema}, pg_temp', true);
if not exists (select from pg_tables where schemaname = '{name}' and tablename = 'migration') then
    create table migration (
        version integer primary key,
        oldest_reader integer not null,
        applied_at timestamptz not null default now()
    );
end if;
{steps}perform set_config('search_path', search_path, true);
end $migrate$;
"
    )
}

pub(crate) async fn apply(connection: &mut PgConnection, schema: &Schema) -> Result<(), Error> {
    sqlx::raw_sql(AssertSqlSafe(script(schema)))
        .execute(connection)
        .await
        .map_err(classify)?;
    Ok(())
}

/// Returns the ledger's id, if this program can use its schema.
pub(crate) async fn check(connection: &mut PgConnection, schema: &Schema) -> Result<Uuid, Error> {
    let versions = schema.sql(
        "select coalesce(max(version), 0), coalesce(max(oldest_reader), 0) from {schema}.migration",
    );
    let (found, oldest_reader): (i32, i32) =
        match sqlx::query_as(versions).fetch_one(&mut *connection).await {
            Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some("42P01") => (0, 0),
            versions => versions.map_err(classify)?,
        };
    let ours = MIGRATIONS.len() as i32;
    let fix = "run `workerctl migrate`, or connect with `PgLedger::builder().migrate(true)`";
    let problem = if found == 0 {
        format!("the database has no ledger in schema {schema}; {fix}")
    } else if found < ours {
        format!(
            "the ledger in schema {schema} is at version {found}, and this program needs {ours}; {fix}"
        )
    } else if oldest_reader > ours {
        format!(
            "the ledger in schema {schema} is at version {found}, too new for this program's {ours}; upgrade worker-pg"
        )
    } else {
        let id = sqlx::query_scalar(schema.sql("select id from {schema}.ledger"))
            .fetch_one(connection)
            .await;
        return Ok(id.map_err(classify)?);
    };
    Err(Error::Schema(problem))
}
