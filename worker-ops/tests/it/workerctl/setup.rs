use anyhow::Result;
use serde_json::json;
use test_harness::{apply, case};
use worker_pg::{PgLedger, sqlx};

use super::{finish, workerctl};
use crate::support::Site;

#[apply(case)]
async fn migrate_makes_the_schema_that_other_commands_ask_for() -> Result<()> {
    let database = worker_localstack::database().await?;
    let run = |arguments| finish(workerctl(database.url(), arguments));
    run("stats").await?.says(1, "run `workerctl migrate`");
    let findings = run("doctor --json").await?.json(1);
    assert_eq!(findings[0]["check"], "schema");
    for _ in 0..2 {
        assert_eq!(run("migrate --json").await?.json(0)[0]["schema"], "worker");
    }
    run("stats").await?.says(0, "QUEUE");
    Ok(())
}

#[apply(case)]
async fn the_printed_sql_makes_a_usable_ledger(site: &Site) -> Result<()> {
    let printed = finish(workerctl("", "migrate --sql --schema jobs")).await?;
    sqlx::raw_sql(sqlx::AssertSqlSafe(printed.stdout))
        .execute(site.ledger.pool())
        .await?;
    let _usable = PgLedger::builder()
        .schema("jobs")
        .connect(site.database.url())
        .await?;
    site.run_ctl("--schema jobs list").await?.says(0, "STATE");
    Ok(())
}

#[apply(case)]
async fn a_role_is_granted_by_its_exact_name_directly_or_by_the_printed_sql(
    site: &Site,
) -> Result<()> {
    let pool = site.ledger.pool();
    let execute = async |sql: String| sqlx::raw_sql(sqlx::AssertSqlSafe(sql)).execute(pool).await;
    let role = format!("Web-{};'x", site.database.name());
    let may = async |right: &str| {
        let may = sqlx::query_scalar::<_, bool>("select has_table_privilege($1, 'worker.job', $2)");
        may.bind(&role).bind(right).fetch_one(pool).await
    };
    let grant = |rest: &str| {
        let mut command = workerctl(site.database.url(), "grant");
        command.arg(&role).args(rest.split(' '));
        finish(command)
    };
    grant("--as reader").await?.says(1, "create it first");
    execute(format!(r#"create role "{role}""#)).await?;

    grant("--as reader").await?.says(0, "is a reader");
    assert_eq!([may("select").await?, may("insert").await?], [true, false]);
    let printed = grant("--as producer --sql").await?;
    assert!(!may("insert").await?);
    execute(printed.stdout).await?;
    assert_eq!([may("insert").await?, may("delete").await?], [true, false]);
    grant("--as owner")
        .await?
        .says(2, "producer, worker, reader");
    site.run_ctl("grant public --as worker")
        .await?
        .says(1, "every role");

    execute(format!(r#"drop owned by "{role}"; drop role "{role}""#)).await?;
    Ok(())
}

#[apply(case)]
async fn an_upgrade_tells_how_far_it_has_come() -> Result<()> {
    let database = worker_localstack::database().await?;
    let dump = include_str!("../../../../worker-pg/tests/dumps/0002.sql");
    let pool = sqlx::PgPool::connect(database.url()).await?;
    sqlx::raw_sql(dump).execute(&pool).await?;
    let ran = finish(workerctl(database.url(), "migrate")).await?;
    assert!(ran.stderr.contains("moved 20 of 20 jobs"), "{}", ran.stderr);
    Ok(())
}

#[apply(case)]
async fn setting_one_retention_keeps_the_other(site: &Site) -> Result<()> {
    site.run_ctl("retention --failed 90d")
        .await?
        .says(0, "14days");
    site.run_ctl("retention --history 0s")
        .await?
        .says(1, "invalid retention");
    let kept = json!({ "history_seconds": 14 * 86_400, "failed_seconds": 90 * 86_400 });
    assert_eq!(site.run_ctl("retention --json").await?.json(0), [kept]);
    Ok(())
}

#[apply(case)]
async fn no_help_log_or_error_shows_the_password(site: &Site) -> Result<()> {
    let wrong = url_with_password(site.database.url(), "hunter2");
    let misspelt = format!("{wrong}&pasword=hunter2");
    for (url, arguments, code) in [
        (&*wrong, "--help".to_owned(), 0),
        (&wrong, "serve --help".into(), 0),
        (&wrong, "stats".into(), 1),
        (&misspelt, "stats".into(), 1),
        (&wrong, "doctor --json".into(), 1),
        (
            &wrong,
            "serve --queue default --listen 127.0.0.1:0".into(),
            1,
        ),
        (&wrong, format!("stats {wrong}"), 2),
        (&wrong, format!("doctor --queue {wrong}"), 2),
        ("postgres://app:hunter2#@127.0.0.1/app", "stats".into(), 1),
    ] {
        let mut command = workerctl(url, &arguments);
        command
            .env("RUST_LOG", "trace")
            .env("OPS_TOKEN", "hunter2")
            .env("METRICS_TOKEN", "hunter2-too");
        let ran = finish(command).await?;
        assert!(
            ran.code == Some(code) && !format!("{ran:?}").contains("hunter2"),
            "{arguments}: {ran:#?}"
        );
    }
    Ok(())
}

fn url_with_password(url: &str, password: &str) -> String {
    let mut url = reqwest::Url::parse(url).unwrap();
    url.set_password(Some(password)).unwrap();
    url.into()
}

#[apply(case)]
async fn a_closed_pipe_ends_it_quietly(site: &Site) -> Result<()> {
    for arguments in [
        "--help",
        "completions zsh",
        "migrate --sql",
        "list",
        "doctor --json",
    ] {
        let mut command = site.command(arguments);
        let (reader, writer) = std::io::pipe()?;
        drop(reader);
        command.stdout(writer);
        let ran = finish(command).await?;
        assert_eq!((ran.code, &*ran.stderr), (Some(141), ""), "{arguments}");
    }
    Ok(())
}

#[apply(case)]
async fn completions_know_the_commands_and_their_options() -> Result<()> {
    for shell in ["bash", "zsh", "fish"] {
        let script = finish(workerctl("", &format!("completions {shell}"))).await?;
        script.says(0, "older-than");
    }
    Ok(())
}
