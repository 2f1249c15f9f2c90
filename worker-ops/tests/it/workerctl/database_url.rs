//! Database URLs as hosts print them.

use anyhow::Result;
use test_harness::{apply, case};

use super::{finish, workerctl};
use crate::support::Site;

#[apply(case)]
async fn a_url_that_cannot_be_obeyed_is_refused_by_name_without_its_password() -> Result<()> {
    let database = worker_localstack::database().await?;
    let server = reqwest::Url::parse(database.url())?;
    let server = server.authority().rsplit('@').next().unwrap();
    let with = |query| format!("postgres://app:hunter2@{server}/app?{query}");
    for (url, words) in [
        (with("channel_binding=require"), "`channel_binding`"),
        (with("pgbouncer=true"), "`pgbouncer`"),
        (with("schema=public"), "`schema`"),
        (with("connect_timeout=10"), "`connect_timeout`"),
        (with("sslpassword=hunter2"), "`sslpassword`"),
        (with("sslmode=no-verify"), "`sslmode`"),
        (with("port=hunter2"), "`port`"),
        (with("sslmode=require&sslrootcert=system"), "verify-full"),
        (with("sslmode=require&sslrootcert=gone.pem"), "gone.pem"),
        (with("sslmode=verify-ca&ssl-ca=Cargo.toml"), "not PEM"),
        (with("sslcert=gone.crt&sslkey=gone.key"), "`sslcert`"),
        (with("host=127.0.0.1,127.0.0.1"), "one host"),
        (format!("jdbc:{}", with("")), "without `jdbc:`"),
        (format!("postgres://{server}#hunter2@h/app"), "percent"),
        (format!("postgres://{server}/hunter2@h/app"), "percent"),
    ] {
        let ran = finish(workerctl(&url, "stats")).await?;
        ran.says(1, "invalid database URL");
        ran.says(1, words);
        assert!(!ran.stderr.contains("hunter2"), "{ran:#?}");
    }
    let mut misspelt = workerctl(&with(""), "stats");
    misspelt.env("PGSSLMODE", "verify_full");
    finish(misspelt).await?.says(1, "PGSSLMODE");
    Ok(())
}

#[apply(case)]
async fn parameters_that_ask_for_what_is_done_anyway_are_accepted(site: &Site) -> Result<()> {
    let url = format!(
        " {}&channel_binding=prefer&gssencmode=disable&target_session_attrs=any&client_encoding=utf8\n",
        site.database.url()
    );
    let ran = finish(workerctl(&url, "stats")).await?;
    ran.says(0, "QUEUE");
    assert_eq!(ran.stderr, "");
    Ok(())
}
