//! One Postgres for the whole suite, and others for the tests that crash theirs or step its clock.
//!
//! It is never the one in `WORKER_TEST_DATABASE_URL`: the tests add roles, and read the wire.

use anyhow::Result;
use test_harness::{ServerClock, Template};
use tokio::sync::OnceCell;
use worker_localstack::{Database, Postgres};

pub struct Server {
    pub postgres: Postgres,
    pub clock: Option<ServerClock>,
    template: Template,
}

impl Server {
    pub async fn shared() -> Result<&'static Self> {
        static SERVER: OnceCell<Server> = OnceCell::const_new();
        SERVER.get_or_try_init(|| Self::start(None)).await
    }

    pub async fn start(clock: Option<ServerClock>) -> Result<Self> {
        let mut postgres = Postgres::builder()
            .setting("max_connections", "500")
            .setting("fsync", "off")
            .setting("full_page_writes", "off");
        if let Some(clock) = &clock {
            postgres = clock.drive(postgres);
        }
        let postgres = postgres.start().await?;
        let template = Template::new(postgres.database().await?).await?;
        Ok(Self {
            postgres,
            clock,
            template,
        })
    }

    pub async fn database(&self) -> Result<Database> {
        self.template.copy().await
    }
}
