//! This project as users get it: fences, heartbeat, history and metrics on, and only concurrency set.

use std::{ops::Range, sync::Arc, time::Duration};

use anyhow::{Result, bail};
use bench_contestant::{Action, Contestant, Payload, Spec, handle};
use ledger_internals::count_unfinished;
use metrics_exporter_prometheus::PrometheusBuilder;
use serde::{Deserialize, Serialize};
use tokio::task::JoinSet;
use worker_core::broker::Broker;
use worker_core::{Batch, Client, Context, Job, JobError, JobRequest, Relay, Source, Worker};
use worker_pg::{ClientExt, ContextExt, PgLedger, sqlx};
use worker_sqs::SqsQueue;

#[derive(Serialize, Deserialize)]
struct Numbered(Payload);

impl Job for Numbered {
    const KIND: &'static str = "numbered";
    type Output = ();
}

#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Plain,
    /// Every job has an idempotency key.
    Keyed,
    /// Every handler inserts a row through `ctx.tx()`.
    Tx,
    /// Every job is enqueued in the caller's transaction, by a producer with no relay beside it.
    Commit,
    /// A batch handler inserts a row for each job through its transaction.
    Batch,
    /// No queue: the transactions of `Tx` and `Commit`, on the same pool, each with a plain insert.
    Bare,
}

struct Ours {
    variant: Variant,
    ledger: PgLedger,
    client: Client,
    source: Source,
    sqs: Option<Arc<dyn Broker>>,
    /// Whether a fill must see its messages sent.
    relays: bool,
    jobs: u32,
}

impl Ours {
    fn request(&self, n: u32) -> JobRequest {
        let request = JobRequest::new(Numbered(Payload::new(n)));
        match self.variant {
            Variant::Keyed => request.key(n.to_string()),
            _ => request,
        }
    }

    async fn count(&self, sql: &'static str) -> Result<u64> {
        let count: i64 = sqlx::query_scalar(sql)
            .fetch_one(self.ledger.pool())
            .await?;
        Ok(count.try_into()?)
    }

    /// Begin, insert and commit for each number, on every connection of the pool.
    async fn bare_loop(&self) -> Result<()> {
        let (mut loops, jobs) = (JoinSet::<Result<()>>::new(), self.jobs);
        let connections = self.ledger.pool().options().get_max_connections();
        for first in 0..connections {
            let pool = self.ledger.pool().clone();
            loops.spawn(async move {
                for n in (first..jobs).step_by(connections as usize) {
                    let mut tx = pool.begin().await?;
                    let insert = sqlx::query("insert into effect values ($1)").bind(i64::from(n));
                    insert.execute(&mut *tx).await?;
                    tx.commit().await?;
                    handle(n).await;
                }
                Ok(())
            });
        }
        loops.join_all().await.into_iter().collect::<Result<()>>()?;
        std::future::pending().await
    }

    async fn relay_all(&self, sqs: &dyn Broker) -> Result<()> {
        let sent = async {
            while sqs
                .depth()
                .await
                .is_ok_and(|depth| depth.visible < self.jobs.into())
            {
                // Seldom, since each look counts among the trial's requests.
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
        };
        let relay = Relay::new(self.ledger.clone()).queue("default", self.source.clone());
        Ok(relay.run_until(sent).await?)
    }
}

impl Contestant for Ours {
    async fn connect(spec: &Spec) -> Result<Self> {
        let variant = match std::env::var("VARIANT")?.as_str() {
            "plain" => Variant::Plain,
            "keyed" => Variant::Keyed,
            "tx" => Variant::Tx,
            "commit" => Variant::Commit,
            "batch" => Variant::Batch,
            "bare" => Variant::Bare,
            other => bail!("no variant is named {other}"),
        };
        let recorder = PrometheusBuilder::new().set_buckets(&[0.01, 0.1, 1.0, 10.0, 100.0])?;
        let metrics = recorder.install_recorder()?;
        // As often as `worker-ops` does.
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(Duration::from_secs(1));
                metrics.run_upkeep();
            }
        });

        let connect = || {
            PgLedger::builder()
                .migrate(true)
                .connect(&spec.database_url)
        };
        let ledger = connect().await?;
        if let Some(retention) = spec.retention() {
            ledger.set_retention(retention, retention).await?;
        }
        let tables = "create table if not exists effect (n bigint);
            create table if not exists outbox (id bigint primary key, payload text)";
        sqlx::raw_sql(tables).execute(ledger.pool()).await?;
        let producer = if variant == Variant::Commit {
            connect().await?
        } else {
            ledger.clone()
        };
        let (source, sqs) = match &spec.sqs {
            Some(sqs) => {
                let queue = SqsQueue::connect(&sqs.queue_url).await?;
                let open = queue.open().await.map_err(anyhow::Error::from_boxed)?;
                (queue.into(), Some(open))
            }
            None => (Source::postgres(), None),
        };
        Ok(Self {
            variant,
            ledger,
            client: Client::new(producer),
            source,
            sqs,
            relays: spec.action == Action::Fill,
            jobs: spec.jobs,
        })
    }

    async fn enqueue(&self, n: u32) -> Result<()> {
        if self.variant == Variant::Bare {
            let mut tx = self.ledger.pool().begin().await?;
            let insert = sqlx::query("insert into outbox values ($1, $2)").bind(i64::from(n));
            insert
                .bind(serde_json::to_string(&Numbered(Payload::new(n)))?)
                .execute(&mut *tx)
                .await?;
            return Ok(tx.commit().await?);
        }
        if self.variant == Variant::Commit {
            let mut tx = self.ledger.pool().begin().await?;
            self.client.enqueue_in(&mut tx, self.request(n)).await?;
            return Ok(tx.commit().await?);
        }
        self.client.enqueue(self.request(n)).await?;
        Ok(())
    }

    async fn enqueue_many(&self, jobs: Range<u32>) -> Result<()> {
        if self.variant == Variant::Bare {
            let insert =
                sqlx::query("insert into outbox select generate_series($1::bigint, $2 - 1)");
            let insert = insert.bind(i64::from(jobs.start)).bind(i64::from(jobs.end));
            return Ok(insert.execute(self.ledger.pool()).await.map(drop)?);
        }
        let is_last = jobs.end == self.jobs;
        for answer in self
            .client
            .enqueue_many(jobs.map(|n| self.request(n)))
            .await?
        {
            answer?;
        }
        if let Some(sqs) = &self.sqs
            && self.relays
            && is_last
        {
            self.relay_all(&**sqs).await?;
        }
        Ok(())
    }

    async fn work(&self, slots: u32) -> Result<()> {
        if self.variant == Variant::Bare {
            return self.bare_loop().await;
        }
        let in_tx = self.variant == Variant::Tx;
        let handler = move |job: Numbered, ctx: Context| async move {
            job.0.handle().await;
            if in_tx {
                let insert = sqlx::query("insert into effect values ($1)").bind(i64::from(job.0.n));
                insert.execute(&mut *ctx.tx().await?).await?;
            }
            Ok(())
        };
        let worker = Worker::new(self.ledger.clone()).queue("default", self.source.clone());
        let worker = match self.variant {
            Variant::Batch => worker.handle_batch(insert_all, 250, Duration::from_millis(10)),
            _ => worker.handle(handler),
        };
        let worker = worker.concurrency(slots.try_into()?);
        Ok(worker.run_until(std::future::pending::<()>()).await?)
    }

    async fn unfinished(&self) -> Result<u64> {
        if self.variant == Variant::Bare {
            return self
                .count("select (select count(*) from outbox) - (select count(*) from effect)")
                .await;
        }
        let jobs = count_unfinished(self.ledger.pool()).await?;
        // As for the peers, a job is not done until its message is deleted.
        match &self.sqs {
            Some(sqs) if jobs == 0 => {
                let depth = sqs.depth().await.map_err(anyhow::Error::from_boxed)?;
                Ok(depth.visible + depth.in_flight)
            }
            _ => Ok(jobs),
        }
    }

    async fn kept(&self) -> Result<u64> {
        self.count("select count(*) from worker.jobs").await
    }
}

async fn insert_all(batch: Batch<Numbered>) -> Result<Vec<Result<(), JobError>>, JobError> {
    let mut numbers = Vec::with_capacity(batch.len());
    for (job, _) in batch.iter() {
        job.0.handle().await;
        numbers.push(i64::from(job.0.n));
    }
    let insert = sqlx::query("insert into effect select unnest($1)").bind(numbers);
    insert.execute(&mut *batch.tx().await?).await?;
    Ok(batch.iter().map(|_| Ok(())).collect())
}

fn main() -> Result<()> {
    bench_contestant::main::<Ours>()
}
