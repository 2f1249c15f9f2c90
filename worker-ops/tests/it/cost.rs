//! What a count costs the ledger must not grow with the number who ask.

use std::time::Instant;

use anyhow::Result;
use futures_util::future::try_join_all;
use test_harness::{apply, case, eventually};
use worker_pg::sqlx;

use crate::support::{Running, Site, Task};

/// Tallies the ledger's counts, and makes each as slow as a deep backlog does.
const TALLY_COUNTS: &str = "
    create sequence worker.counts;
    alter function worker.count_queue rename to real_count;
    create function worker.count_queue(queue text, since timestamptz, arrivals bigint, durations bigint) returns jsonb language sql as $$
        select nextval('worker.counts'), pg_sleep(0.4);
        select worker.real_count(queue, since, arrivals, durations);
    $$";

/// A count that takes 0.4 s serves for ten times as long.
const FRESH_FOR_SECONDS: u64 = 4;

async fn add_a_backlog(site: &Site) -> Result<()> {
    site.client.enqueue_many(vec![Task::Succeed; 5]).await?;
    site.client.pause("default").await?;
    sqlx::raw_sql(TALLY_COUNTS)
        .execute(site.ledger.pool())
        .await?;
    Ok(())
}

async fn counts(site: &Site) -> Result<u64> {
    let sql = "select case when is_called then last_value else 0 end from worker.counts";
    Ok(sqlx::query_scalar::<_, i64>(sql)
        .fetch_one(site.ledger.pool())
        .await?
        .try_into()?)
}

async fn assert_one_count_serves(
    site: &Site,
    processes: &[Running],
    scrapers: usize,
) -> Result<()> {
    let (before, began) = (counts(site).await?, Instant::now());
    for (path, answer) in [
        ("/backlog", r#""waiting":5"#),
        ("/metrics", r#"worker_jobs_waiting{queue="default"} 5"#),
    ] {
        // A count that is slow gives an error, and is not made again for that.
        let scrape = async |process: &Running| {
            let ask = async || process.get(path).await;
            eventually(ask, |scraped| scraped.body.contains(answer)).await
        };
        let each = |process| std::iter::repeat_n(process, scrapers);
        try_join_all(processes.iter().flat_map(each).map(&scrape)).await?;
    }
    let (made, took) = (counts(site).await? - before, began.elapsed());
    assert!(
        before + made > 0 && made <= 1 + took.as_secs() / FRESH_FOR_SECONDS,
        "{made} counts in {took:?}"
    );
    Ok(())
}

#[apply(case)]
async fn a_hundred_scrapers_cost_one_count(site: &Site) -> Result<()> {
    add_a_backlog(site).await?;
    assert_one_count_serves(site, &[site.start_relay().await?], 100).await
}

#[apply(case)]
async fn a_dozen_workers_scraped_at_once_cost_one_count(site: &Site) -> Result<()> {
    add_a_backlog(site).await?;
    let workers = try_join_all((0..12).map(|_| site.start_worker())).await?;
    assert_one_count_serves(site, &workers, 2).await
}
