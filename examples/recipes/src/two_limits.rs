//! A webhook starts only when its tenant's rate and its host's cap both allow it, and takes from neither until then.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_pg::prelude::*;

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct Deliver {
    tenant: String,
    host: String,
}

impl Job for Deliver {
    const KIND: &'static str = "deliver";
    type Output = ();

    fn limit(&self) -> Option<&str> {
        Some("tenant")
    }

    fn limit_key(&self) -> Option<String> {
        Some(self.tenant.clone())
    }

    fn also_limits(&self) -> Vec<(String, String)> {
        vec![("host".into(), self.host.clone())]
    }
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let client = &stack.client;
    client
        .declare_limit(
            "tenant",
            Limit::new().per_key_rate(1, Duration::from_hours(1)),
        )
        .await?;
    client
        .declare_limit("host", Limit::new().per_key_at_once(1))
        .await?;
    let deliver = |tenant: &str| {
        client.enqueue(Deliver {
            tenant: tenant.into(),
            host: "example.com".into(),
        })
    };
    let (first, second, other) = (
        deliver("a").await?,
        deliver("a").await?,
        deliver("b").await?,
    );

    beside(
        stack.worker().handle(async |_: Deliver, _: Context| Ok(())),
        async {
            client.output::<Deliver>(first.id).await?;
            client.output::<Deliver>(other.id).await?;
            let waiting_on = stack
                .status(second.id)
                .await?
                .waiting_on
                .unwrap_or_default();
            assert_eq!(waiting_on, "limit host and limit tenant");
            println!("b's webhook went past a's second, which waits on {waiting_on}");
            Ok(())
        },
    )
    .await
}
