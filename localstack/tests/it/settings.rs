//! Which environment variables count.

use std::io::ErrorKind;
use std::net::TcpListener;

use anyhow::Result;
use sqlx::{Connection, PgConnection};
use test_harness::{apply, case, until};
use worker_localstack::{Postgres, queue};

use crate::machine::Machine;
use crate::user::{LINGER, User};

/// Stands for production: a listener that nobody may call, and settings that lead to it.
struct Decoy {
    listener: TcpListener,
    http: String,
    postgres: String,
}

impl Decoy {
    fn new() -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok(Self {
            listener,
            http: format!("http://{address}"),
            postgres: format!("postgres://app:secret@{address}/production"),
        })
    }

    fn variables(&self) -> Vec<(&str, &str)> {
        vec![
            ("DATABASE_URL", &self.postgres),
            ("PGHOSTADDR", "127.0.0.2"),
            ("PGSSLMODE", "require"),
            ("PGDATA", "/nonexistent"),
            ("AWS_ENDPOINT_URL", &self.http),
            ("AWS_ENDPOINT_URL_SQS", &self.http),
            ("AWS_EC2_METADATA_SERVICE_ENDPOINT", &self.http),
            ("AWS_EC2_METADATA_DISABLED", "true"),
            ("AWS_PROFILE", "production"),
            ("AWS_REGION", "eu-west-1"),
            ("AWS_SESSION_TOKEN", "production"),
            ("AWS_USE_FIPS_ENDPOINT", "true"),
            ("HTTP_PROXY", &self.http),
            ("NO_PROXY", ""),
            ("no_proxy", ""),
        ]
    }

    fn assert_never_called(&self) {
        let call = self.listener.accept();
        assert_eq!(call.unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}

#[apply(case)]
async fn ambient_database_and_aws_settings_are_ignored() -> Result<()> {
    // Installs LocalStack, which could not be done through the decoy proxy.
    let _installed = queue().await?;
    let (machine, decoy) = (Machine::new()?, Decoy::new()?);
    let mut user = User::start(&machine, &decoy.variables())?;
    assert!(user.ask("database")?.contains("/worker_test_"));
    assert!(user.ask("queue")?.contains("/us-east-1/"));
    decoy.assert_never_called();
    Ok(())
}

#[apply(case)]
async fn a_queues_variables_override_a_childs_ambient_settings() -> Result<()> {
    let (machine, decoy, queue) = (Machine::new()?, Decoy::new()?, queue().await?);
    let (mut variables, overrides) = (decoy.variables(), queue.env());
    variables.extend(overrides.iter().map(|(k, v)| (k.as_str(), v.as_str())));
    User::start(&machine, &variables)?.ask(&format!("send-as-configured {}", queue.url()))?;

    let receive = queue.client().receive_message().queue_url(queue.url());
    assert_eq!(receive.send().await?.messages().len(), 1);
    decoy.assert_never_called();
    Ok(())
}

#[apply(case)]
async fn named_servers_are_used_and_left_as_they_were() -> Result<()> {
    let postgres = Postgres::builder().start().await?;
    let (admin, ours) = (postgres.database().await?, queue().await?);
    let admin_url = format!("{}&dbname={}", admin.url(), admin.name());
    let machine = Machine::new()?;
    let variables = [
        ("WORKER_TEST_DATABASE_URL", admin_url.as_str()),
        ("WORKER_TEST_SQS_URL", ours.endpoint()),
    ];
    let mut user = User::start(&machine, &variables)?;
    let (database_url, queue_url) = (user.ask("database")?, user.ask("queue")?);
    assert!(machine.is_clean());

    let mut connection = PgConnection::connect(&database_url).await?;
    let query = sqlx::query_as("SELECT current_database()::text, inet_server_port()");
    let (name, port): (String, i32) = query.fetch_one(&mut connection).await?;
    assert_ne!(name, admin.name());
    assert_eq!(port, i32::from(postgres.port()));
    let receive = ours.client().receive_message().queue_url(queue_url);
    receive.clone().send().await?;

    user.ask("drop")?;
    let gone = async || {
        Ok(PgConnection::connect(&database_url).await.is_err()
            && receive.clone().send().await.is_err())
    };
    until("both are removed", gone).await?;
    PgConnection::connect(admin.url()).await?;
    Ok(())
}

#[apply(case)]
fn a_bad_variable_is_refused_by_name_without_its_password() -> Result<()> {
    // A server that is already running must not hide the mistake.
    let machine = Machine::new()?;
    let mut other = User::start(&machine, &[])?;
    other.ask("database")?;
    for (name, value, request) in [
        (
            "WORKER_TEST_DATABASE_URL",
            "mysql://u:secret@127.0.0.1",
            "database",
        ),
        ("WORKER_TEST_DATABASE_URL", "u:secret", "database"),
        ("WORKER_TEST_SQS_URL", "127.0.0.1:4566", "queue"),
        ("WORKER_TEST_POSTGRES", "/nonexistent", "database"),
        (LINGER, "10s", "database"),
    ] {
        let outcome = User::start(&machine, &[(name, value)])?.ask(request);
        let error = outcome.unwrap_err().to_string();
        assert!(error.contains(name) && !error.contains("secret"), "{error}");
    }
    Ok(())
}
