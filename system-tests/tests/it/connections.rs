//! What a worker asks of Postgres.

use std::process::Command;

use anyhow::{Result, ensure};
use system_tests::script::Step::{Render, Write};
use system_tests::script::{Script, TABLES};
use worker_core::Client;
use worker_localstack::Postgres;
use worker_pg::PgLedger;

use crate::rig::*;

#[apply(on_sqs)]
async fn an_idle_or_rendering_worker_holds_at_most_two_connections(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
    // A slow answer opens one more for a moment, so this waits for a pass that had none.
    let at_most_two = async || {
        let before = rig.postgres.connections();
        worker.pass().await?;
        rig.sees(statement::PULSE).await?;
        Ok(before.max(rig.postgres.connections()) <= 2)
    };
    until("an idle worker has at most two", at_most_two).await?;

    let jobs = rig.enqueue_many(4, [Render("go".into()), Write]).await?;
    rig.all_started(&jobs).await?;
    until("a rendering worker has at most two", at_most_two).await?;

    rig.open("go")?;
    rig.take_effect_once(&jobs).await?;
    until("the connections of `ctx.tx()` are closed", at_most_two).await
}

#[apply(on_postgres)]
async fn jobs_run_over_verified_tls(rig: &Rig) -> Result<()> {
    let (certificate, key) = (rig.file("server.crt"), rig.file("server.key"));
    let mut openssl = Command::new("openssl");
    openssl.args([
        "req",
        "-x509",
        "-nodes",
        "-days",
        "1",
        "-subj",
        "/CN=localhost",
    ]);
    openssl.args(["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]);
    openssl.args([
        "-addext",
        "subjectAltName=IP:127.0.0.1",
        "-addext",
        "basicConstraints=critical,CA:FALSE",
    ]);
    let made = openssl
        .arg("-out")
        .arg(&certificate)
        .arg("-keyout")
        .arg(&key)
        .output()?;
    ensure!(
        made.status.success(),
        "openssl: {}",
        String::from_utf8_lossy(&made.stderr)
    );

    let server = Postgres::builder()
        .tls(&certificate, key)
        .setting("fsync", "off")
        .start()
        .await?;
    let database = server.database().await?;
    let url = format!(
        "{}&sslmode=verify-full&sslrootcert={}",
        database.url(),
        certificate.display()
    );
    let ledger = PgLedger::builder().migrate(true).connect(&url).await?;
    sqlx::raw_sql(TABLES).execute(ledger.pool()).await?;
    let client = Client::new(ledger.clone());

    let worker = rig.worker("a", &[&format!("--database={url}")]).await?;
    let job = client.enqueue(script([Write, gate("go")])).await?.id;
    rig.event(job, "wrote", 1).await?;
    worker.pass().await?;
    let sessions = "select ssl from pg_stat_ssl join pg_stat_activity using (pid)
                    where datname = current_database() and backend_type = 'client backend'";
    let encrypted: Vec<bool> = sqlx::query_scalar(sessions)
        .fetch_all(ledger.pool())
        .await?;
    assert!(
        encrypted.len() >= 3 && !encrypted.contains(&false),
        "{encrypted:?}"
    );

    rig.open("go")?;
    until("the job finishes", async || {
        Ok(client
            .status(job)
            .await?
            .is_some_and(|it| it.state.is_finished()))
    })
    .await?;
    assert_eq!(
        (client.output::<Script>(job).await?, rig.starts(job).await?),
        ("a".to_owned(), 1)
    );

    let unverified = format!("--database={}&sslmode=verify-full", database.url());
    let stranger = rig.spawn("b", rig.command().arg(unverified))?;
    assert_eq!(stranger.exit().await?.code(), Some(1));
    assert!(
        stranger.output().contains("certificate"),
        "the cause is not named"
    );
    Ok(())
}
