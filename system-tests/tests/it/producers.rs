//! Producers and relays, in the test's own process.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Result, anyhow};
use sqlx::postgres::PgPoolOptions;
use system_tests::Action;
use system_tests::script::Step::Write;
use tokio::time::timeout;
use worker_core::broker::{Broker, Depth, Message, Notice};
use worker_core::{BoxError, Client, DEFAULT_QUEUE, Error, JobId, Relay, async_trait};
use worker_pg::{ClientExt, PgLedger};

use crate::rig::*;

/// A broker that only counts, for LocalStack would take minutes over so many messages.
#[derive(Clone, Default)]
struct Tally(Arc<Mutex<Counts>>);

#[derive(Default)]
struct Counts {
    jobs: HashSet<JobId>,
    sent: u64,
    lost: u64,
    audits: u64,
}

impl Tally {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap()
    }

    async fn with_a_relay(&self, rig: &Rig, watch: impl Future<Output = Result<()>>) -> Result<()> {
        let relay = Relay::new(rig.ledger.clone()).queue(DEFAULT_QUEUE, self.clone());
        let mut watched = Err(anyhow!("the relay ended by itself"));
        relay.run_until(async { watched = watch.await }).await?;
        watched
    }

    async fn audited(&self, times: u64) -> Result<()> {
        let enough = self.counts().audits + times;
        until("lost messages are looked for", async || {
            Ok(self.counts().audits >= enough)
        })
        .await
    }
}

#[async_trait]
impl Broker for Tally {
    async fn open(&self) -> Result<Arc<dyn Broker>, BoxError> {
        Ok(Arc::new(self.clone()))
    }

    async fn send(&self, notices: &[Notice]) -> Vec<Result<(), BoxError>> {
        let mut counts = self.counts();
        counts.sent += notices.len() as u64;
        counts.jobs.extend(notices.iter().map(|notice| notice.job));
        notices.iter().map(|_| Ok(())).collect()
    }

    async fn receive(&self, _: usize, _: Duration) -> Result<Vec<Message>, BoxError> {
        unreachable!("a relay does not receive")
    }

    async fn hide(&self, _: &[String], _: Duration) -> Vec<Result<(), BoxError>> {
        unreachable!("a relay does not receive")
    }

    async fn delete(&self, _: &[String]) -> Vec<Result<(), BoxError>> {
        unreachable!("a relay does not receive")
    }

    async fn depth(&self) -> Result<Depth, BoxError> {
        let (mut counts, mut depth) = (self.counts(), Depth::default());
        counts.audits += 1;
        depth.visible = counts.sent - counts.lost;
        depth.lag = Duration::from_secs(2);
        Ok(depth)
    }
}

#[apply(on_postgres)]
async fn none_of_2_000_waiting_jobs_is_sent_twice(rig: &Rig) -> Result<()> {
    none_is_sent_twice(rig, 2_000).await
}

#[apply(on_postgres)]
#[ignore = "it fills the cores; `.ci/run full` runs it"]
async fn none_of_100_000_waiting_jobs_is_sent_twice(rig: &Rig) -> Result<()> {
    none_is_sent_twice(rig, 100_000).await
}

async fn none_is_sent_twice(rig: &Rig, jobs: u64) -> Result<()> {
    for _ in 0..jobs / 2_000 {
        rig.enqueue_many(2_000, []).await?;
    }
    let tally = Tally::default();
    let waiting = async {
        until("all are sent", async || {
            Ok(tally.counts().jobs.len() as u64 == jobs)
        })
        .await?;
        tally.audited(4).await
    };
    tally
        .with_a_relay(rig, tally.with_a_relay(rig, waiting))
        .await?;
    assert_eq!(tally.counts().sent, jobs);

    // The same search does find what is really lost. One relay, for two might both make it up.
    tally.counts().lost = 7;
    let made_up = until("the loss is made up", async || {
        Ok(tally.counts().sent >= jobs + 7)
    });
    tally.with_a_relay(rig, made_up).await?;
    assert_eq!(tally.counts().sent, jobs + 7);
    Ok(())
}

#[apply(on_sqs)]
async fn a_backlog_in_sqs_is_not_sent_twice(rig: &Rig) -> Result<()> {
    rig.enqueue_many(100, []).await?;
    let flags = ["--relay", "--count-lag=1m"];
    let (a, b) = tokio::try_join!(rig.worker("a", &flags), rig.worker("b", &flags))?;
    rig.queue_holds(100).await?;
    tokio::try_join!(a.pass(), b.pass())?;

    for _ in 0..2 {
        let counted = rig.sqs().count(Action::Other);
        rig.advance(minutes(2)).await?;
        // Either relay may get the turn, and each sends again what it has found missing.
        tokio::try_join!(a.pass(), b.pass())?;
        assert_eq!(rig.messages_in(rig.queue()).await?, 100);
        assert!(
            rig.sqs().count(Action::Other) > counted,
            "none looked for lost messages"
        );
    }
    Ok(())
}

#[apply(on_postgres)]
#[apply(slow)]
async fn dropped_enqueues_leave_no_session_in_a_transaction(rig: &Rig) -> Result<()> {
    let pool = PgPoolOptions::new()
        .max_connections(3)
        .connect(rig.postgres.url())
        .await?;
    let client = Client::new(PgLedger::builder().with_pool(pool.clone()).await?);
    // Slow answers spread the moments of dropping over every step of an enqueue.
    rig.postgres.delay(Duration::from_millis(3));
    let mut rng = fastrand::Rng::with_seed(7);
    let (mut dropped, mut finished) = (0, 0);
    for round in 0..2_400 {
        if round >= 240 && dropped.min(finished) >= 10 {
            break;
        }
        let job = |nth: u32| script([]).key(format!("{round}-{nth}"));
        let enqueue = async {
            match round % 3 {
                0 => drop(client.enqueue(job(0)).await?),
                1 => drop(client.enqueue_many((0..3).map(job)).await?),
                _ => {
                    let mut tx = pool.begin().await?;
                    client.enqueue_in(&mut tx, job(0)).await?;
                    tx.commit().await?;
                }
            }
            anyhow::Ok(())
        };
        // From microseconds to half a second, so that some finish on any machine.
        let patience = Duration::from_micros(rng.u64(..500_000) >> rng.u32(..8));
        match timeout(patience, enqueue).await {
            Ok(result) => finished += result.map(|()| 1)?,
            Err(_) => dropped += 1,
        }
    }
    assert!(
        dropped >= 10 && finished >= 10,
        "{dropped} were dropped and {finished} finished"
    );

    let open = "select count(*) from pg_stat_activity
                where datname = current_database() and state like 'idle in transaction%'";
    until("no session is in a transaction", async || {
        Ok(sqlx::query_scalar::<_, i64>(open)
            .fetch_one(&rig.pool)
            .await?
            == 0)
    })
    .await?;
    // In a leaked transaction this would be accepted, and never committed.
    let last = client.enqueue(script([])).await?;
    rig.status(last.id).await.map(drop)
}

#[apply(on_both)]
async fn a_job_enqueued_in_a_transaction_runs_only_if_that_commits(rig: &Rig) -> Result<()> {
    let worker = rig.worker("a", &[]).await?;
    let pool = PgPoolOptions::new().connect(rig.database.url()).await?;
    let (mut kept, mut undone) = (pool.begin().await?, pool.begin().await?);
    let job = rig.client.enqueue_in(&mut kept, script([Write])).await?.id;
    let never = rig
        .client
        .enqueue_in(&mut undone, script([Write]))
        .await?
        .id;
    rig.run_once(&[rig.enqueue([]).await?]).await?;
    worker.pass().await?;
    assert_eq!(rig.starts(job).await?, 0, "it ran before its commit");

    undone.rollback().await?;
    kept.commit().await?;
    rig.take_effect_once(&[job]).await?;
    assert_eq!(
        (rig.client.status(never).await?, rig.starts(never).await?),
        (None, 0)
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_key_makes_one_job_although_the_first_answer_is_lost(rig: &Rig) -> Result<()> {
    let client = Client::new(PgLedger::connect(rig.postgres.url()).await?);
    let lost = rig.postgres.swallow_answer(statement::ENQUEUE);
    let first = client.enqueue(script([Write]).key("invoice-7")).await;
    assert!(
        lost.is_sprung() && matches!(first, Err(Error::Ledger(_))),
        "{first:?}"
    );

    let second = client.enqueue(script([Write]).key("invoice-7")).await?;
    assert!(second.duplicate);
    let other = client.enqueue(script([]).key("invoice-7")).await;
    assert!(
        matches!(other, Err(Error::KeyConflict { existing, .. }) if existing == second.id),
        "{other:?}"
    );
    rig.worker("a", &[]).await?;
    rig.take_effect_once(&[second.id]).await
}
