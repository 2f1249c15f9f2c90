use std::path::Path;

use anyhow::Result;
use sqlx::{Connection, Executor, PgConnection};
use test_harness::{apply, case};
use worker_localstack::Postgres;

use crate::databases::setting;

#[apply(case)]
async fn a_server_keeps_its_port_and_data_through_a_crash_and_a_stop() -> Result<()> {
    let builder = Postgres::builder().setting("max_connections", "33");
    let postgres = builder.start().await?;
    let database = postgres.database().await?;
    let url = database.url();
    assert_eq!(setting(url, "max_connections").await?, "33");
    assert_eq!(setting(url, "fsync").await?, "on");
    assert_eq!(setting(url, "synchronous_commit").await?, "on");
    let mut connection = PgConnection::connect(url).await?;
    connection.execute("CREATE TABLE kept AS SELECT 1").await?;

    for crash in [true, false] {
        let pid = postgres.pid();
        match crash {
            true => postgres.crash().await?,
            false => postgres.stop().await?,
        }
        assert!(PgConnection::connect(url).await.is_err());
        postgres.restart().await?;
        assert_ne!(postgres.pid(), pid);
        let log = std::fs::read_to_string(postgres.log_file())?;
        assert_eq!(log.contains("automatic recovery"), crash, "{log}");
        let mut connection = PgConnection::connect(url).await?;
        assert_eq!(connection.fetch_all("TABLE kept").await?.len(), 1);
    }

    let (pid, log) = (postgres.pid(), postgres.log_file().to_owned());
    drop(postgres);
    assert!(!Path::new(&format!("/proc/{pid}")).exists());
    assert!(!log.exists());
    Ok(())
}

#[apply(case)]
async fn a_server_presents_the_certificate_it_was_given() -> Result<()> {
    let dir = tempfile::tempdir()?;
    let tls = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
    let certificate = dir.path().join("certificate");
    std::fs::write(&certificate, tls.cert.pem())?;
    std::fs::write(dir.path().join("key"), tls.signing_key.serialize_pem())?;

    let builder = Postgres::builder().tls(&certificate, dir.path().join("key"));
    let postgres = builder.start().await?;
    let database = postgres.database().await?;
    let verified = format!("{}&sslmode=verify-full", database.url());
    assert!(PgConnection::connect(&verified).await.is_err());
    let trusted = format!("{verified}&sslrootcert={}", certificate.display());
    assert_eq!(setting(&trusted, "ssl").await?, "on");
    Ok(())
}

#[apply(case)]
async fn a_bad_setting_is_refused_by_name() {
    for name in ["no_such_setting", "Listen-Addresses", "port=1"] {
        let started = Postgres::builder().setting(name, "127.0.0.1").start().await;
        let error = started.unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}
