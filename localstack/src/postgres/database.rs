use std::fmt;
use std::time::Duration;

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use url::Url;
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::{host, task};

const TIMEOUT: Duration = Duration::from_secs(120);

/// A database of one test's own.
///
/// Dropping the handle drops the database and ends its connections, so keep the handle for as
/// long as you use the URL.
#[must_use = "the database is dropped with this handle"]
pub struct Database {
    name: String,
    url: Url,
    admin: Url,
    /// How long `drop` waits. On our own servers it need not: what it misses goes with them.
    cleanup_wait: Duration,
}

impl Database {
    /// The URL to connect to, with its password. It may already have a query string.
    pub fn url(&self) -> &str {
        self.url.as_str()
    }

    /// The database's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Creates another database on the same server, with all that this one holds. That is quicker
    /// than running migrations again for each test.
    ///
    /// It fails if anyone stays connected to this one.
    pub async fn copy(&self) -> Result<Self> {
        Self::from_template(&self.name, self.admin.clone(), self.cleanup_wait).await
    }

    pub(crate) async fn shared() -> Result<Self> {
        let external = host::url_variable(
            "WORKER_TEST_DATABASE_URL",
            &["postgres", "postgresql"],
            "write it as postgres://user:password@host:port/database, for a role with CREATEDB",
        )?;
        match external {
            Some(admin) => Self::create(admin, task::CLEANUP_WAIT).await,
            None => {
                let admin = task::blocking(|| super::SHARED.url()).await?;
                Self::create(admin, Duration::ZERO).await
            }
        }
    }

    pub(super) async fn create(admin: Url, cleanup_wait: Duration) -> Result<Self> {
        // Nobody can be connected to `template0`, which would make copying it fail.
        Self::from_template("template0", admin, cleanup_wait).await
    }

    async fn from_template(template: &str, admin: Url, cleanup_wait: Duration) -> Result<Self> {
        let name = format!("worker_test_{}", Uuid::new_v4().simple());
        // Copying files takes a third less CPU than what Postgres does by default from 15 on.
        let create = |major| match major {
            ..15 => format!("CREATE DATABASE {name} TEMPLATE {template}"),
            _ => format!("CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY"),
        };
        execute(&admin, create)
            .await
            .map_err(|reason| Error::Request {
                action: "create a database",
                server: host::server_of(&admin),
                reason,
            })?;

        let mut url = admin.clone();
        url.set_path(&name);
        // A `dbname` parameter would override the path, and hand the test the wrong database.
        if admin.query_pairs().any(|(key, _)| key == "dbname") {
            url.query_pairs_mut().append_pair("dbname", &name);
        }
        Ok(Self {
            name,
            url,
            admin,
            cleanup_wait,
        })
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let admin = self.admin.clone();
        let statement = format!("DROP DATABASE {} WITH (FORCE)", self.name);
        task::clean_up(self.cleanup_wait, async move {
            let _ = execute(&admin, |_| statement).await;
        });
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database")
            .field("server", &host::server_of(&self.url))
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// `statement` is given the server's major version.
async fn execute(
    url: &Url,
    statement: impl FnOnce(u32) -> String,
) -> std::result::Result<(), String> {
    let work = async {
        let mut connection = PgConnection::connect(url.as_str()).await?;
        let major = connection.server_version_num().unwrap_or(0) / 10_000;
        let statement = sqlx::raw_sql(AssertSqlSafe(statement(major)));
        statement.execute(&mut connection).await?;
        connection.close().await
    };
    match tokio::time::timeout(TIMEOUT, work).await {
        Ok(outcome) => outcome.map_err(|error| error.to_string()),
        Err(_) => Err(format!("no answer in {} s", TIMEOUT.as_secs())),
    }
}
