//! What a job costs does not depend on the jobs before it, or beside it.
//!
//! Cost is Postgres's own count of the rows, index entries and pages read, over the ledger's whole schema.

use std::cell::Cell;
use std::sync::Arc;

use anyhow::ensure;
use tokio::sync::Semaphore;
use worker_pg::testing::advance_clock;

use crate::children::Parent;
use crate::support::*;

/// Jobs that are enqueued together, and have ended before the next are.
const ROUND: usize = 10;
const ROUNDS: usize = 20;
/// Jobs that run under the snapshot between the early rounds and the late ones.
const HISTORY: usize = 2_000;

struct Meter<'a>(&'a Rig);

impl<'a> Meter<'a> {
    /// A session publishes its counts up to ten seconds late, so this has it do so after every write.
    async fn install(rig: &'a Rig) -> Result<Self> {
        let install = "
            create function publish_counts() returns trigger language plpgsql
                as 'begin perform pg_stat_force_next_flush(); return null; end';
            do $$ declare name text; begin
                for name in select tablename from pg_tables where schemaname = 'worker' loop
                    execute format('alter table worker.%I set (autovacuum_enabled = off)', name);
                    execute format('create trigger publish_counts after insert or update or delete
                                    on worker.%I execute function publish_counts()', name);
                end loop;
            end $$";
        rig.execute(install).await?;
        Ok(Self(rig))
    }

    /// Pages count too, since a scan of a table counts none of the dead rows that it steps over.
    async fn read(&self) -> Result<i64> {
        let read =
            "select sum(pg_stat_get_tuples_returned(oid) + pg_stat_get_blocks_fetched(oid))::bigint
                    from pg_class where relnamespace = 'worker'::regnamespace";
        Ok(sqlx::query_scalar(read).fetch_one(&self.0.pool).await?)
    }

    async fn cost_of(&self, work: impl Future<Output = Result>) -> Result<i64> {
        let before = self.read().await?;
        work.await?;
        let cost = self.read().await? - before;
        ensure!(cost > 0, "Postgres counted nothing");
        Ok(cost)
    }
}

/// One worker, and the numbered jobs that are fed to it.
struct Load<'a> {
    rig: &'a Rig,
    meter: Meter<'a>,
    job: fn(i32) -> JobRequest,
    next: Cell<i32>,
    /// Told by the handler, so that waiting reads next to nothing from the ledger.
    runs: Arc<Semaphore>,
}

impl<'a> Load<'a> {
    async fn start(rig: &'a Rig, job: fn(i32) -> JobRequest) -> Result<Self> {
        let meter = Meter::install(rig).await?;
        let runs = Arc::new(Semaphore::new(0));
        let told = Arc::clone(&runs);
        let run = handler(move |Task(n), _| {
            told.add_permits(1);
            async move { Ok(n) }
        });
        rig.start(rig.worker().await?.handle(run)).await?;
        Ok(Self {
            rig,
            meter,
            job,
            next: Cell::new(0),
            runs,
        })
    }

    async fn run(&self, count: usize) -> Result {
        let first = self.next.replace(self.next.get() + count as i32);
        let jobs = (first..self.next.get()).map(self.job);
        let ids = self.rig.enqueue_all(jobs).await?;
        self.ran(count).await?;
        self.rig.succeeds(ids[count - 1]).await.map(drop)
    }

    async fn ran(&self, count: usize) -> Result {
        soon(self.runs.acquire_many(count as u32)).await??.forget();
        Ok(())
    }

    /// The cost of a job in each of some rounds, cheapest first.
    async fn costs(&self) -> Result<Vec<i64>> {
        // A scan often looks back ten seconds for late commits, which is no cost of the history.
        advance_clock(&self.rig.ledger, secs(11)).await?;
        self.rig.pass().await?;
        let mut costs = Vec::new();
        for _ in 0..ROUNDS {
            costs.push(self.meter.cost_of(self.run(ROUND)).await? / ROUND as i64);
        }
        costs.sort();
        Ok(costs)
    }

    /// Checks that jobs cost about as much after `change` as before it.
    async fn costs_the_same_after(&self, change: impl Future<Output = Result>) -> Result {
        let before = self.costs().await?;
        change.await?;
        let after = self.costs().await?;
        // Upkeep and rescans go by the clock, so on a slow machine they fall into most rounds.
        let usual = |costs: &[i64]| costs[ROUNDS / 4];
        ensure!(
            usual(&after) <= usual(&before) * 2,
            "a job's reads rose from {} to {}; by round, from {before:?} to {after:?}",
            usual(&before),
            usual(&after)
        );
        Ok(())
    }
}

/// Every job must run, so a debounce key may come only once in a hundred.
async fn stays_flat_under_a_snapshot(rig: &Rig, job: fn(i32) -> JobRequest) -> Result {
    let load = Load::start(rig, job).await?;
    let begin = "begin isolation level repeatable read; select from effect";
    let snapshot = rig.pool.begin_with(begin).await?;
    let history = async {
        for _ in 0..HISTORY / 100 {
            load.run(100).await?;
        }
        Ok(())
    };
    load.costs_the_same_after(history).await?;
    Ok(snapshot.rollback().await?)
}

#[apply(on_postgres)]
async fn under_an_open_snapshot_plain_jobs_cost_no_more_late_than_early(rig: &Rig) -> Result {
    stays_flat_under_a_snapshot(rig, task).await
}

#[apply(on_postgres)]
async fn under_an_open_snapshot_priorities_cost_no_more_late_than_early(rig: &Rig) -> Result {
    stays_flat_under_a_snapshot(rig, |n| task(n).priority(n % 5 - 2)).await
}

#[apply(on_postgres)]
async fn under_an_open_snapshot_a_limit_with_keys_costs_no_more_late_than_early(
    rig: &Rig,
) -> Result {
    // Every rule is counted, and none holds a round back.
    let limit = Limit::new()
        .rate(100_000, secs(1))
        .at_once(100)
        .per_key_rate(10_000, secs(1))
        .per_key_at_once(10);
    rig.client.set_limit("mail", limit).await?;
    let mail = |n| task(n).limit("mail").limit_key((n % 20).to_string());
    stays_flat_under_a_snapshot(rig, mail).await
}

#[apply(on_postgres)]
async fn under_an_open_snapshot_keys_with_far_turns_cost_no_more_late_than_early(
    rig: &Rig,
) -> Result {
    const KEYS: i32 = 100;
    let limit = Limit::new().at_once(100);
    rig.client.set_limit("mail", limit).await?;
    let mail = |n| task(n).limit("mail").limit_key((n % KEYS).to_string());
    // After each of its other jobs, a key's turn goes back to this one's time.
    rig.enqueue_all((0..KEYS).map(|n| mail(n).delay(HOUR)))
        .await?;
    stays_flat_under_a_snapshot(rig, mail).await?;

    rig.count_reaches("state <> 'succeeded'", KEYS.into())
        .await?;
    rig.advance(HOUR).await?;
    rig.count_reaches("state <> 'succeeded'", 0).await
}

#[apply(on_postgres)]
async fn under_an_open_snapshot_groups_cost_no_more_late_than_early(rig: &Rig) -> Result {
    // Half of a round's jobs wait for the other half.
    let member = |n| task(n).group(Group::new((n % 5).to_string(), 1));
    stays_flat_under_a_snapshot(rig, member).await
}

#[apply(on_postgres)]
async fn under_an_open_snapshot_debounced_jobs_cost_no_more_late_than_early(rig: &Rig) -> Result {
    let edit = |n| task(n).debounce(Debounce::new((n % 100).to_string(), Duration::ZERO));
    stays_flat_under_a_snapshot(rig, edit).await
}

#[apply(on_postgres)]
async fn plain_jobs_cost_no_more_beside_a_thousand_limits_that_are_not_defined(
    rig: &Rig,
) -> Result {
    let load = Load::start(rig, task).await?;
    let held = (0..1_000).map(|n| task(n).limit(format!("tenant-{n}")));
    load.costs_the_same_after(async { rig.enqueue_all(held).await.map(drop) })
        .await?;
    assert_eq!(
        rig.count("state = 'queued' and limit_name <> ''").await?,
        1_000
    );
    Ok(())
}

#[apply(on_postgres)]
async fn plain_jobs_cost_no_more_beside_many_limits_that_are_out_of_tokens(rig: &Rig) -> Result {
    const LIMITS: usize = 100;
    let load = Load::start(rig, task).await?;
    let use_up = async {
        let name = |n| format!("tenant-{}", n % LIMITS);
        for n in 0..LIMITS {
            let daily = Limit::new().rate(1, DAY);
            rig.client.set_limit(&name(n), daily).await?;
        }
        rig.enqueue_all((0..2 * LIMITS).map(|n| task(0).limit(name(n))))
            .await?;
        load.ran(LIMITS).await
    };
    load.costs_the_same_after(use_up).await?;
    assert_eq!(rig.count("state = 'queued'").await?, LIMITS as i64);
    Ok(())
}

#[apply(on_postgres)]
async fn folding_many_enqueues_into_one_debounce_key_is_linear(rig: &Rig) -> Result {
    let meter = Meter::install(rig).await?;
    let fold = async |count: i32| {
        let edit = |n| task(n).debounce(Debounce::new(count.to_string(), HOUR));
        let mut ids = Vec::new();
        let enqueue = async {
            ids = rig.enqueue_all((1..=count).map(edit)).await?;
            Ok(())
        };
        let cost = meter.cost_of(enqueue).await?;
        assert_eq!(ids, vec![ids[0]; count as usize]);
        assert_eq!(rig.record(ids[0]).await?.payload, count.to_string());
        anyhow::Ok(cost)
    };
    let (few, many) = (fold(100).await?, fold(800).await?);
    ensure!(
        many <= few * 8 * 2,
        "100 enqueues made {few} reads, and 800 made {many}"
    );
    assert_eq!(rig.count("true").await?, 2);
    Ok(())
}

/// The statistics then say that any parent has all the edges.
#[apply(on_postgres)]
async fn a_small_parent_costs_no_more_beside_a_large_one(rig: &Rig) -> Result {
    const LARGE: i32 = 3_000;
    let meter = Meter::install(rig).await?;
    let spawn = async |Parent(count), ctx: Context| {
        let parts = (0..count).map(|n| task(n).queue("parts"));
        ctx.spawn("parts", parts).await?;
        ctx.signal::<i32>("never").await
    };
    let workers = rig.fleet(1, |worker| worker.handle(spawn)).await?;
    let [early, late] = [rig.enqueue(Parent(2)).await?, rig.enqueue(Parent(2)).await?];
    rig.count_reaches("waiting_on = 'signal never'", 2).await?;
    workers.stop().await?;
    let cancel_and_retry = async |id| {
        rig.client.cancel(id).await?;
        Ok(rig.client.retry(id).await.map(drop)?)
    };
    let before = meter.cost_of(cancel_and_retry(early)).await?;

    let workers = rig.fleet(1, |worker| worker.handle(spawn)).await?;
    let large = rig.enqueue(Parent(LARGE)).await?;
    rig.parks_on(large, "signal never").await?;
    workers.stop().await?;
    rig.execute("analyze; select pg_stat_force_next_flush()")
        .await?;
    let after = meter.cost_of(cancel_and_retry(late)).await?;
    ensure!(
        after < before + i64::from(LARGE),
        "reads rose from {before} to {after}"
    );
    Ok(())
}
