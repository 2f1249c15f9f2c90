//! Starts the sites that the browser tests in `web/tests` use. `web/check` runs these.

use anyhow::{Result, ensure};
use pdf_report::local::Process;
use test_harness::apply;
use tokio::process::Command;

use crate::harness::{PROGRAM, TestSite, on_postgres, on_sqs};
use crate::nginx::Nginx;

/// The jobs of the student `unlucky` meet a database error, and have no second attempt.
const UNLUCKY: &str = r#"
    alter table report add constraint out_of_order check (owner <> 'unlucky');
    create function one_attempt() returns trigger language plpgsql as $$ begin new.options = coalesce(new.options, '{}') || '{"max_attempts": 1}'; return new; end $$;
    create trigger unlucky before insert on worker.job
        for each row when (new.payload like '%"unlucky"%') execute function one_attempt()"#;

async fn browse(site: &TestSite, url: &str, apis: &[Process], files: &[&str]) -> Result<()> {
    sqlx::raw_sql(UNLUCKY).execute(site.pool()).await?;
    // Slow enough for a student to see it and cancel it.
    let _worker = site
        .worker(&[("RENDER_TIME", "4s"), ("LEASE", "6s")])
        .await?;
    let pids = apis
        .iter()
        .map(|api| Ok(api.pid()?.as_raw_nonzero().to_string()));
    let pids = pids.collect::<Result<Vec<_>>>()?.join(" ");
    let program = site.command();
    for file in files {
        let settings = program.as_std().get_envs();
        let status = Command::new("node")
            .args(["--test-reporter=spec", file])
            .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web/tests"))
            .envs(settings.filter_map(|(name, value)| Some((name, value?))))
            .envs([("SITE", url), ("PDF_REPORT", PROGRAM), ("API_PIDS", &pids)])
            .status()
            .await?;
        ensure!(status.success(), "{file} failed");
    }
    Ok(())
}

#[apply(on_postgres)]
#[ignore = "needs Chromium and Node.js: run web/check"]
async fn the_page_works_from_the_api_on_postgres_alone(site: &TestSite) -> Result<()> {
    let (api, _) = site.api(&[]).await?;
    browse(site, &api.url, &[], &["page.test.js"]).await
}

#[apply(on_sqs)]
#[ignore = "needs Chromium and Node.js: run web/check"]
async fn the_page_works_through_nginx_on_sqs(site: &TestSite) -> Result<()> {
    let linger = [("SHUTDOWN_LINGER", "2s")];
    let (a, b) = tokio::try_join!(
        site.start("api", "api-a", &linger),
        site.start("api", "api-b", &linger)
    )?;
    let address = |api: &Process| api.url.trim_start_matches("http://").parse();
    let nginx = Nginx::start([address(&a)?, address(&b)?]).await?;
    browse(
        site,
        &nginx.url,
        &[a, b],
        &["page.test.js", "nginx.test.js"],
    )
    .await?;
    ensure!(
        nginx.log()?.contains("Connection refused"),
        "Nginx never met a stopped API"
    );
    Ok(())
}
