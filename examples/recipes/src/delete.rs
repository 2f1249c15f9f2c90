//! Deleting a job erases its payload, output and key: for an erasure request, or to submit a
//! corrected job under the same key.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use worker_core::{Context, Error, Job, JobError};

use crate::support::{Stack, beside};

#[derive(Serialize, Deserialize)]
struct SendInvoice {
    number: u32,
    to: String,
}

impl Job for SendInvoice {
    const KIND: &'static str = "send_invoice";
    type Output = ();

    fn idempotency_key(&self) -> Option<String> {
        Some(self.number.to_string())
    }
}

async fn send_invoice(job: SendInvoice, _: Context) -> Result<(), JobError> {
    if !job.to.contains('@') {
        return Err(JobError::permanent("not an email address"));
    }
    Ok(())
}

pub async fn run() -> Result<()> {
    let stack = Stack::start().await?;
    let client = &stack.client;
    let invoice = |to: &str| SendInvoice {
        number: 7,
        to: to.into(),
    };

    beside(stack.worker().handle(send_invoice), async {
        let mistyped = client.enqueue(invoice("billing.example.com")).await?.id;
        let outcome = client.output::<SendInvoice>(mistyped).await;
        assert!(matches!(outcome, Err(Error::Failed { .. })));

        // The failed job still owns the key.
        let refused = client.enqueue(invoice("billing@example.com")).await;
        assert!(matches!(refused, Err(Error::KeyConflict { .. })));

        client.delete(mistyped).await?;
        assert_eq!(client.record(mistyped).await?, None);

        let corrected = client.enqueue(invoice("billing@example.com")).await?.id;
        client.output::<SendInvoice>(corrected).await?;
        println!("invoice 7 failed, was deleted, and was sent under the same key");
        Ok(())
    })
    .await
}
