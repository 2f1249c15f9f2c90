//! Debounced jobs, while workers are killed (G11).

use std::cell::Cell;
use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use system_tests::script::Step::{Record, Sleep};
use system_tests::script::now;
use tokio::time::sleep;
use worker_core::{Client, Debounce, JobId, JobState};
use worker_pg::PgLedger;

use crate::rig::*;

const KEYS: usize = 20;
const QUIET: Duration = Duration::from_millis(100);
/// Workers of this name hold their jobs until they are killed.
const DOOMED: &str = "doomed";

struct Enqueue {
    key: usize,
    payload: String,
    job: JobId,
    asked: Duration,
    answered: Duration,
}

#[apply(on_both)]
async fn through_kills_each_keys_last_run_has_its_last_payload_and_none_overlap(
    rig: &Rig,
) -> Result<()> {
    tokio::try_join!(rig.worker("a", &[]), rig.worker("b", &[]))?;
    let client = Client::new(PgLedger::connect(rig.database.url()).await?);
    let enough = Cell::new(false);
    let storm = try_join_all((0..4).map(|task| enqueue_at_random(&client, task, &enough)));
    let (enqueues, kills) = tokio::try_join!(storm, async {
        let mut kills = Vec::new();
        for _ in 0..3 {
            kills.push(kill_one_at_work(rig).await?);
        }
        enough.set(true);
        Ok(kills)
    })?;
    let enqueues = Vec::from_iter(enqueues.into_iter().flatten());
    let keys = HashMap::<_, _>::from_iter(enqueues.iter().map(|it| (it.job, it.key)));
    ensure!(keys.len() < enqueues.len(), "no enqueue was folded");
    for job in keys.keys() {
        rig.ends(*job, JobState::Succeeded).await?;
    }

    let journal = rig.journal().await?;
    for key in 0..KEYS {
        let events = Vec::from_iter(journal.iter().filter(|event| keys[&event.job] == key));
        none_overlap(&events, &kills)?;
        let of_key = || enqueues.iter().filter(|it| it.key == key);
        let Some(last_asked) = of_key().map(|it| it.asked).max() else {
            continue;
        };
        let mut seen = events.iter().rev();
        let seen = seen.find_map(|event| of_key().find(|it| it.payload == event.what));
        let seen = seen.with_context(|| format!("key {key} never ran"))?;
        // Of enqueues that were under way together, any may count as the last.
        ensure!(
            seen.answered > last_asked,
            "key {key} is stale: {events:#?}"
        );
    }
    Ok(())
}

async fn enqueue_at_random(
    client: &Client,
    task: u64,
    enough: &Cell<bool>,
) -> Result<Vec<Enqueue>> {
    let (mut rng, mut enqueues) = (fastrand::Rng::with_seed(task), Vec::new());
    while enqueues.len() < 30 || !enough.get() {
        let (key, payload) = (rng.usize(..KEYS), format!("{task}.{}", enqueues.len()));
        let steps = [
            Record(payload.clone()),
            on(DOOMED, [gate(NEVER)]),
            Sleep(QUIET * 2),
        ];
        let debounce = Debounce::new(key.to_string(), QUIET).max_wait(QUIET * 5);
        let asked = now();
        let job = client.enqueue(script(steps).debounce(debounce)).await?.id;
        enqueues.push(Enqueue {
            key,
            payload,
            job,
            asked,
            answered: now(),
        });
        sleep(Duration::from_millis(rng.u64(..200))).await;
    }
    Ok(enqueues)
}

/// Returns when it was dead.
async fn kill_one_at_work(rig: &Rig) -> Result<Duration> {
    let since = now();
    let worker = rig.worker(DOOMED, &[MORTAL]).await?;
    until("it runs a job", async || {
        let any =
            sqlx::query_scalar("select exists (select from event where worker = $1 and at > $2)");
        let any = any.bind(DOOMED).bind(since.as_secs_f64());
        Ok(any.fetch_one(&rig.pool).await?)
    })
    .await?;
    worker.kill()?;
    let dead = now();
    rig.lapse(&worker).await?;
    Ok(dead)
}

fn none_overlap(events: &[&Event], kills: &[Duration]) -> Result<()> {
    let mut running: Option<&Event> = None;
    for event in events {
        match event.what.as_str() {
            "started" => {
                let was_killed = |run: &Event| {
                    run.worker == DOOMED && kills.iter().any(|at| (run.at..event.at).contains(at))
                };
                ensure!(
                    running.is_none_or(was_killed),
                    "{event:?} overlaps {running:?}"
                );
                running = Some(event);
            }
            "returned" | "stopped" => running = None,
            _ => {}
        }
    }
    Ok(())
}
