//! With `Source::postgres()`, workers claim jobs straight from the ledger, and nothing needs AWS.
//!
//! The guarantees are the same. To move to SQS later, change that one argument.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_pg::prelude::*;

use crate::support::beside;

#[derive(Serialize, Deserialize)]
struct Greet {
    name: String,
}

impl Job for Greet {
    const KIND: &'static str = "greet";
    type Output = String;
}

async fn greet(job: Greet, _: Context) -> Result<String, JobError> {
    Ok(format!("Hello, {}", job.name))
}

pub async fn run() -> Result<()> {
    let database = worker_localstack::database().await?;
    let ledger = PgLedger::builder()
        .migrate(true)
        .connect(database.url())
        .await?;

    let client = Client::new(ledger.clone());
    let job = client
        .enqueue(Greet {
            name: "world".into(),
        })
        .await?;

    // A service would end this with `.run().await`, which lasts until SIGTERM.
    let worker = Worker::new(ledger)
        .queue("default", Source::postgres())
        .handle(greet);
    let greeting = beside(worker, async { Ok(client.output::<Greet>(job.id).await?) }).await?;

    assert_eq!(greeting, "Hello, world");
    println!("{greeting}");
    Ok(())
}
