//! Database URLs as hosts print them.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use worker_localstack::Postgres;

use super::{finish, workerctl};
use crate::support::Site;

#[tokio::test]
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

#[tokio::test]
async fn parameters_that_ask_for_what_is_done_anyway_are_accepted() -> Result<()> {
    let site = Site::new().await?;
    let url = format!(
        " {}&channel_binding=prefer&gssencmode=disable&target_session_attrs=any&client_encoding=utf8\n",
        site.database.url()
    );
    let ran = finish(workerctl(&url, "stats")).await?;
    ran.says(0, "QUEUE");
    assert_eq!(ran.stderr, "");
    Ok(())
}

/// A self-signed certificate for 127.0.0.1, and its key.
fn certificate(folder: &Path, name: &str) -> Result<[PathBuf; 2]> {
    let files = ["crt", "key"].map(|ending| folder.join(name).with_extension(ending));
    let arguments = format!(
        "req -x509 -nodes -days 1 -subj /CN={name} -newkey ec -pkeyopt ec_paramgen_curve:P-256
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE"
    );
    let mut openssl = Command::new("openssl");
    openssl.args(arguments.split_whitespace());
    openssl.arg("-out").arg(&files[0]);
    let made = openssl.arg("-keyout").arg(&files[1]).output()?;
    ensure!(made.status.success(), "{made:?}");
    Ok(files)
}

#[tokio::test]
async fn a_root_certificate_is_checked_wherever_libpq_would_check_it() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [right, key] = certificate(folder.path(), "right")?;
    let [wrong, _] = certificate(folder.path(), "wrong")?;
    let server = Postgres::builder().tls(&right, key).setting("fsync", "off");
    let server = server.start().await?;
    let database = server.database().await?;
    let required = database.url();
    let unstated = required.replace("&sslmode=require", "");

    for (root, code, words) in [(&wrong, 1, "certificate"), (&right, 0, "is at version")] {
        let in_url = format!("{required}&sslrootcert={}", root.display());
        let mut in_variable = workerctl(required, "migrate");
        in_variable.env("PGSSLROOTCERT", root);
        let mut in_system = workerctl(&format!("{unstated}&sslrootcert=system"), "migrate");
        in_system.env("SSL_CERT_FILE", root);
        for command in [workerctl(&in_url, "migrate"), in_variable, in_system] {
            finish(command).await?.says(code, words);
        }
    }
    let unchecked = finish(workerctl(required, "stats")).await?;
    unchecked.says(0, "QUEUE");
    Ok(())
}
