//! Which servers a database URL trusts.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use test_harness::{apply, case};
use worker_localstack::Postgres;
use worker_pg::sqlx::PgPool;
use worker_pg::{PgLedger, connect_options};

use super::{finish, workerctl};

/// A self-signed certificate for `localhost`, and its key.
fn certificate(folder: &Path, name: &str) -> Result<[PathBuf; 2]> {
    let files = ["crt", "key"].map(|ending| folder.join(name).with_extension(ending));
    let arguments = format!(
        "req -x509 -nodes -days 1 -subj /CN={name} -newkey ec -pkeyopt ec_paramgen_curve:P-256
         -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE"
    );
    let mut openssl = Command::new("openssl");
    openssl.args(arguments.split_whitespace());
    openssl.arg("-out").arg(&files[0]);
    let made = openssl.arg("-keyout").arg(&files[1]).output()?;
    ensure!(made.status.success(), "{made:?}");
    Ok(files)
}

/// sqlx trusts the public roots beside the given one, so a certificate for another name must not pass.
#[apply(case)]
async fn with_a_root_only_its_certificate_for_the_hosts_own_name_passes() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [right, key] = certificate(folder.path(), "right")?;
    let [wrong, _] = certificate(folder.path(), "wrong")?;
    let server = Postgres::builder().tls(&right, key).setting("fsync", "off");
    let server = server.start().await?;
    let database = server.database().await?;
    let by_address = database.url().replace("&sslmode=require", "");
    let by_name = format!("{by_address}&host=localhost&hostaddr=127.0.0.1");

    // The database is empty, so this is what a connection that has been made finds.
    let connected = "run `workerctl migrate`";
    for (url, root, words) in [
        (&by_address, &right, "hostaddr="),
        (&by_name, &wrong, "certificate"),
        (&by_name, &right, connected),
    ] {
        for mode in ["verify-ca", "verify-full", "require", "prefer", ""] {
            let url = match mode {
                "" => url.clone(),
                _ => format!("{url}&sslmode={mode}"),
            };
            let in_url = workerctl(&format!("{url}&sslrootcert={}", root.display()), "stats");
            let mut in_variable = workerctl(&url, "stats");
            in_variable.env("PGSSLROOTCERT", root);
            for command in [in_url, in_variable] {
                finish(command).await?.says(1, words);
            }
        }
        let mut in_system = workerctl(&format!("{url}&sslrootcert=system"), "stats");
        in_system.env("SSL_CERT_FILE", root);
        finish(in_system).await?.says(1, words);
    }
    for unchecked in ["require", "disable&sslrootcert=gone.pem"] {
        let url = format!("{by_address}&sslmode={unchecked}");
        finish(workerctl(&url, "stats")).await?.says(1, connected);
    }

    let url = format!("{by_name}&sslrootcert={}", right.display());
    let own_pool = PgPool::connect_lazy_with(connect_options(&format!("{url}&sslmode=verify-ca"))?);
    let _accepted = PgLedger::builder()
        .migrate(true)
        .with_pool(own_pool)
        .await?;
    Ok(())
}

#[apply(case)]
async fn a_pool_that_would_trust_more_than_its_root_is_refused_with_the_remedy() -> Result<()> {
    let database = worker_localstack::database().await?;
    for query in [
        "sslmode=verify-ca",
        "sslmode=verify-ca&sslrootcert=ca.pem",
        "sslmode=require&sslrootcert=ca.pem",
        "sslmode=prefer&sslrootcert=ca.pem",
    ] {
        let pool = PgPool::connect_lazy(&format!("{}&{query}", database.url()))?;
        let refusal = PgLedger::builder().with_pool(pool).await.unwrap_err();
        let refusal = refusal.to_string();
        assert!(
            refusal.starts_with("invalid pool") && refusal.contains("verify-full"),
            "{query}: {refusal}"
        );
    }
    Ok(())
}
