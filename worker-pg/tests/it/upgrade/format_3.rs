//! The jobs in a dump that use what format 3 added, on a queue of their own.

use worker_core::{BoxError, Codec};
use worker_pg::admin::{Admin, Filter};

use crate::support::*;

#[derive(Serialize, Deserialize)]
struct Saga(String);

impl Job for Saga {
    const KIND: &'static str = "saga";
    type Output = String;

    fn queue(&self) -> &str {
        "sagas"
    }

    fn tags(&self) -> Vec<String> {
        vec!["typed".into()]
    }
}

fn saga(name: &str) -> JobRequest {
    JobRequest::new(Saga(name.into()))
}

struct Reversed;

impl Codec for Reversed {
    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>, BoxError> {
        Ok(plain.iter().rev().copied().collect())
    }

    fn decode(&self, encoded: &[u8]) -> Result<Vec<u8>, BoxError> {
        self.encode(encoded)
    }
}

/// Steps give `stamp`, so an output shows which worker recorded them.
async fn run(Saga(name): Saga, ctx: Context, stamp: &'static str) -> Result<String, JobError> {
    let recorded = || ctx.step("stamp", || async { Ok(stamp.to_owned()) });
    match name.as_str() {
        "to be undone" => {
            ctx.undo("undo", Saga("undo".into())).await?;
            ctx.signal::<()>("go").await?;
            Err(JobError::permanent("too late"))
        }
        "undo" => Ok(format!("undo for {}", ctx.meta("request").unwrap_or(""))),
        "first life" => ctx.continue_as(Saga("second life".into())).await,
        "second life" => {
            let (stamp, first) = (recorded().await?, ctx.signal::<i32>("item").await?);
            ctx.signal::<()>("go").await?;
            let second = ctx.signal::<i32>("item").await?;
            Ok(format!("{name} {stamp} {first} {second}"))
        }
        "failing step" => {
            let step = || async {
                match stamp {
                    "dumped" => Err(JobError::retry_after(HOUR, "later")),
                    _ => Ok(format!("step's attempt {}", ctx.attempt())),
                }
            };
            ctx.step("call", step).await
        }
        _ => Ok(name),
    }
}

async fn connect(rig: &Rig, stamp: &'static str) -> Result<(Client, Worker)> {
    let ledger = PgLedger::builder().codec(Reversed);
    let ledger = ledger.connect(rig.database.url()).await?;
    let worker = Worker::new(ledger.clone()).queue("sagas", Source::postgres());
    let handler = worker_core::with_state(stamp, run);
    Ok((Client::new(ledger), worker.handle(handler)))
}

pub async fn write(rig: &Rig) -> Result {
    let (client, worker) = connect(rig, "dumped").await?;
    for name in ["tenants", "hosts"] {
        let limit = Limit::new().per_key_rate(1, HOUR);
        client.declare_limit(name, limit).await?;
    }
    let limited = || saga("two limits").limit("tenants").also_limit("hosts", "a");
    let jobs = [
        saga("to be undone").key("undone").meta("request", "r1"),
        saga("first life").key("lives"),
        saga("failing step"),
        saga("freed").key("freed").frees_key_at_end(true),
        limited().limit_key("1"),
        limited().limit_key("2"),
    ];
    client.enqueue_many(jobs).await?;
    let lives = || JobRef::key::<Saga>("lives");
    for item in [1, 2] {
        let key = item.to_string();
        client.signal_once(lives(), "item", &key, &item).await?;
    }
    let worker = rig.start(worker).await?;
    let at_rest =
        "kind = 'saga' and (state = 'succeeded' or waiting_on in ('signal go', 'step call'))";
    rig.count_reaches(at_rest, 5).await?;
    worker.stop().await?;

    for _ in 0..2 {
        let twice = saga("cancelled").key("twice").frees_key_at_end(true);
        client.cancel(client.enqueue(twice).await?.id).await?;
    }
    let once = saga("at most once").retry_policy(RetryPolicy::at_most_once());
    client.enqueue(once.tenant("t")).await?;
    rig.execute(r#"select worker.add_job('saga', '"from SQL"', queue => 'sagas')"#)
        .await
}

pub async fn finish(rig: &Rig) -> Result {
    let (client, worker) = connect(rig, "again").await?;
    let key = JobRef::key::<Saga>;
    assert!(!client.signal_once(key("lives"), "item", "2", &3).await?);
    assert!(
        client
            .enqueue(saga("first life").key("lives"))
            .await?
            .duplicate
    );
    assert!(!client.enqueue(saga("freed").key("freed")).await?.duplicate);
    let twice = Filter {
        key: Some("twice".into()),
        ..Filter::default()
    };
    assert_eq!(
        Admin::new(rig.ledger.clone()).jobs(&twice, 5).await?.len(),
        2
    );
    for waiting in ["undone", "lives"] {
        client.signal(key(waiting), "go", &()).await?;
    }
    soon(worker_pg::testing::drain(&rig.ledger, worker)).await??;

    let succeeded = "select id from worker.jobs where state = 'succeeded' and 'typed' = any(tags)";
    let mut outputs = Vec::new();
    for id in sqlx::query_scalar::<_, JobId>(succeeded)
        .fetch_all(&rig.pool)
        .await?
    {
        outputs.push(client.output::<Saga>(id).await?);
    }
    outputs.sort();
    let expected = [
        "at most once",
        "freed",
        "freed",
        "from SQL",
        "second life dumped 1 2",
        "step's attempt 2",
        "two limits",
        "two limits",
        "undo for r1",
    ];
    assert_eq!(outputs, expected);
    assert_eq!(rig.count("at_most_once and tenant = 't'").await?, 1);
    Ok(())
}
