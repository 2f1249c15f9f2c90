//! A key that is freed at its job's end means one sync for each account at a time, and not one for ever.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_pg::prelude::*;

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct SyncAccount {
    account: u32,
}

impl Job for SyncAccount {
    const KIND: &'static str = "sync";
    type Output = ();

    fn idempotency_key(&self) -> Option<String> {
        Some(self.account.to_string())
    }

    fn frees_key_at_end(&self) -> bool {
        true
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let sync = || stack.client.enqueue(SyncAccount { account: 7 });
    assert!(!sync().await?.duplicate);
    assert!(sync().await?.duplicate);

    let by_key = stack
        .client
        .output::<SyncAccount>(JobRef::key::<SyncAccount>("7"));
    beside(
        stack
            .worker()
            .handle(async |_: SyncAccount, _: Context| Ok(())),
        async { Ok(by_key.await?) },
    )
    .await?;
    assert!(!sync().await?.duplicate);
    println!("two requests made one sync, and a third after it another");
    Ok(())
}
