//! A codec keeps payloads, outputs, steps, signals and progress out of dumps and the dashboard.

use anyhow::Result;
use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use serde::{Deserialize, Serialize};
use worker_pg::prelude::*;

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct Shout(String);

impl Job for Shout {
    const KIND: &'static str = "shout";
    type Output = String;
}

struct Aes(RandomizedNonceKey);

impl Codec for Aes {
    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>, BoxError> {
        let mut sealed = plain.to_vec();
        let nonce = self.0.seal_in_place_append_tag(Aad::empty(), &mut sealed)?;
        Ok([nonce.as_ref(), &sealed[..]].concat())
    }

    fn decode(&self, encoded: &[u8]) -> Result<Vec<u8>, BoxError> {
        let (nonce, sealed) = encoded
            .split_first_chunk::<NONCE_LEN>()
            .ok_or("too short")?;
        let mut sealed = sealed.to_vec();
        Ok(self
            .0
            .open_in_place(Nonce::from(nonce), Aad::empty(), &mut sealed)?
            .to_vec())
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    // A service would read the key from its store of secrets.
    let mut key = [0; 32];
    aws_lc_rs::rand::fill(&mut key)?;
    let codec = Aes(RandomizedNonceKey::new(&AES_256_GCM, &key)?);
    let ledger = PgLedger::builder()
        .codec(codec)
        .connect(stack.database.url())
        .await?;
    let client = Client::new(ledger.clone());
    let id = client.enqueue(Shout("a secret".into())).await?.id;

    let shout = async |job: Shout, _: Context| Ok(job.0.to_uppercase());
    let worker = Worker::new(ledger)
        .queue("default", stack.sqs())
        .handle(shout);
    assert_eq!(
        beside(worker, async { Ok(client.output::<Shout>(id).await?) }).await?,
        "A SECRET"
    );
    let stored: String = sqlx::query_scalar("select payload || output from worker.jobs")
        .fetch_one(stack.pool())
        .await?;
    assert!(!stored.to_lowercase().contains("a secret"));
    println!("the ledger has only {stored}");
    Ok(())
}
