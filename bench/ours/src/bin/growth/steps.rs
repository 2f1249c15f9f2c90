//! The speed of steps, beside DBOS's on the same server, and as a job has more of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tokio::task::JoinSet;
use worker_core::{Client, Context, Job, Source, Worker};
use worker_localstack::Postgres;

use crate::{Figures, beside, connect, median};

#[derive(Serialize, Deserialize)]
struct Steps(u64);

impl Job for Steps {
    const KIND: &'static str = "steps";
    type Output = ();
}

/// So many callers each start a workflow, wait for it, and start the next.
#[derive(Clone, Copy, Serialize)]
struct Trial {
    workflows: u64,
    steps: u64,
    at_once: u64,
}

pub async fn run(postgres: &Postgres, figures: &mut Figures) -> Result<()> {
    let trial = |workflows, steps, at_once| Trial {
        workflows,
        steps,
        at_once,
    };
    let [dbos, ours] = rounds(postgres, trial(3_000, 10, 200)).await?;
    figures.add("Steps, 200 workflows at once", 30.0 / ours, "k/s");
    figures.add("The same in DBOS", 30.0 / dbos, "k/s");
    let [dbos, ours] = rounds(postgres, trial(1, 1_000, 1)).await?;
    figures.add("One step, in a job of 1,000", ours * 1e3, "µs");
    figures.add("The same in DBOS", dbos * 1e3, "µs");
    let long = seconds(postgres, trial(1, 10_000, 1)).await?;
    figures.add("One step, in a job of 10,000", long * 1e2, "µs");
    let [dbos, ours] = rounds(postgres, trial(200, 1, 1)).await?;
    figures.add(
        "A one-step workflow, from start to result",
        ours * 5.0,
        "ms",
    );
    figures.add("The same in DBOS", dbos * 5.0, "ms");
    Ok(())
}

/// DBOS's and our median seconds, over three alternating rounds.
async fn rounds(postgres: &Postgres, trial: Trial) -> Result<[f64; 2]> {
    let (mut theirs, mut ours) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        theirs.push(dbos_seconds(postgres, trial).await?);
        ours.push(seconds(postgres, trial).await?);
    }
    Ok([theirs, ours].map(median))
}

async fn dbos_seconds(postgres: &Postgres, trial: Trial) -> Result<f64> {
    let database = postgres.database().await?;
    let mut spec = serde_json::to_value(trial)?;
    spec["database_url"] = database.url().into();
    let program = std::env::current_exe()?.with_file_name("peer-dbos");
    let mut dbos = tokio::process::Command::new(program);
    let output = dbos.arg(spec.to_string()).output().await?;
    ensure!(
        output.status.success(),
        "DBOS: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

async fn seconds(postgres: &Postgres, trial: Trial) -> Result<f64> {
    let database = postgres.database().await?;
    let (ledger, ran) = (connect(database.url()).await?, Arc::new(AtomicU64::new(0)));
    let counter = Arc::clone(&ran);
    let handler = move |Steps(steps), ctx: Context| {
        let counter = Arc::clone(&counter);
        async move {
            for n in 0..steps {
                ctx.step(format!("step {n}"), || async {
                    Ok(counter.fetch_add(1, SeqCst))
                })
                .await?;
            }
            Ok(())
        }
    };
    let client = Client::new(ledger.clone());
    let worker = Worker::new(ledger).queue("default", Source::postgres());
    let measure = async {
        call(
            &client,
            Trial {
                workflows: trial.workflows.div_ceil(10),
                ..trial
            },
        )
        .await?;
        ran.store(0, SeqCst);
        let began = Instant::now();
        call(&client, trial).await?;
        ensure!(
            ran.load(SeqCst) == trial.workflows * trial.steps,
            "a step did not run once"
        );
        Ok(began.elapsed().as_secs_f64())
    };
    beside(
        [worker.concurrency(trial.at_once as usize).handle(handler)],
        measure,
    )
    .await
}

async fn call(client: &Client, trial: Trial) -> Result<()> {
    let (started, mut callers) = (Arc::new(AtomicU64::new(0)), JoinSet::new());
    for _ in 0..trial.at_once {
        let (client, started) = (client.clone(), Arc::clone(&started));
        callers.spawn(async move {
            while started.fetch_add(1, SeqCst) < trial.workflows {
                let id = client.enqueue(Steps(trial.steps)).await?.id;
                client.output::<Steps>(id).await?;
            }
            anyhow::Ok(())
        });
    }
    callers.join_all().await.into_iter().collect()
}
