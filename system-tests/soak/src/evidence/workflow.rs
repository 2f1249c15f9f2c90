//! What workflows did within their runs, and when the ledger parked them.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use sqlx::types::Json;
use worker_core::JobId;

use super::{Span, Time};
use crate::task::Name;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Mark {
    /// A step's own code began `at` a time, in a run that began at `run_from`.
    Step {
        name: Name,
        run_from: Time,
        at: Time,
    },
    /// How a race between steps had come out, as a run that began with the span was told at its end.
    Given {
        name: Name,
        what: String,
        span: Span,
    },
    /// A handler asked the ledger whether a wait was over.
    Wait {
        job: JobId,
        wait: String,
        span: Span,
    },
    /// The ledger took a signal as new.
    Signal {
        job: JobId,
        wait: String,
        span: Span,
    },
}

/// A commit that parked a job.
#[derive(Clone, Debug, Deserialize)]
pub struct Park {
    pub job: JobId,
    pub wait: String,
    pub at: Time,
}

impl Park {
    /// The ledger logs them here. From outside, a handler that parks looks like one that is stopped.
    pub const TABLE: &str =
        "create table park (job uuid, wait text, at float8 default true_time(clock_timestamp()))";

    pub async fn read(pool: &PgPool) -> Result<Vec<Self>> {
        let rows = sqlx::query_scalar("select to_json(park) from park order by at");
        let rows: Vec<Json<Self>> = rows.fetch_all(pool).await?;
        Ok(rows.into_iter().map(|Json(park)| park).collect())
    }
}
