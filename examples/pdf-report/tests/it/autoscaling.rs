//! KEDA's and the HPA's rules, on `/backlog`, with worker processes for pods.
//!
//! Their times and the jobs' are a thirtieth of the real ones, and the window for scaling down is shorter still.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use test_harness::{PATIENCE, apply, slow, soon, until};
use tokio::time::{Instant, sleep};

use crate::harness::{TestSite, body, exam, get, on_sqs};

const SYNC_PERIOD: Duration = Duration::from_millis(15_000 / 30);
/// In syncs.
const SCALE_DOWN_WINDOW: usize = 3;
/// For so long the ledger counts a job as a recent arrival, which keeps a worker.
const ARRIVALS_WINDOW: Duration = Duration::from_secs(60);
const TRIGGER: &str = "/backlog?queue=default&slots=2&drain_seconds=4";
const WORKER: [(&str, &str); 2] = [("CONCURRENCY", "2"), ("RENDER_TIME", "667ms..1333ms")];
const MAX_REPLICAS: usize = 6;
const JOBS: usize = 40;

/// A `metrics-api` trigger with a target of 1.
#[derive(Default)]
struct Autoscaler {
    recommendations: VecDeque<usize>,
}

impl Autoscaler {
    fn replicas(&mut self, current: usize, value: usize) -> usize {
        let within_tolerance = value.abs_diff(current) * 10 <= current;
        self.recommendations
            .push_front(if within_tolerance { current } else { value });
        self.recommendations.truncate(SCALE_DOWN_WINDOW);
        match current {
            // KEDA wakes one pod, and the HPA goes on from there.
            0 => value.min(1),
            _ if value > current && !within_tolerance => {
                value.min((current * 2).max(current + 4)).min(MAX_REPLICAS)
            }
            // KEDA's cooldown, before the last pod goes, is as long as this window.
            _ => self
                .recommendations
                .iter()
                .copied()
                .max()
                .unwrap_or(0)
                .min(current),
        }
    }
}

#[apply(on_sqs)]
#[apply(slow)]
async fn the_fleet_goes_from_zero_to_several_and_back_and_starts_each_job_once(
    site: &TestSite,
) -> Result<()> {
    let (api, student) = site.api(&[]).await?;
    let desired_workers = async || {
        let backlog = body(get(format!("{}{TRIGGER}", api.ops_url))).await?;
        anyhow::Ok(backlog["desired_workers"].as_u64().unwrap() as usize)
    };
    // While the broker is slow the answer is an error, since a zero might be false.
    until("the trigger answers", async || {
        let answer = desired_workers().await;
        Ok(answer.inspect(|&workers| assert_eq!(workers, 0)).is_ok())
    })
    .await?;

    let (exam, keys) = (
        exam("Burst"),
        (0..JOBS)
            .map(|number| number.to_string())
            .collect::<Vec<_>>(),
    );
    let jobs = try_join_all(keys.iter().map(|key| student.submit(key, &exam))).await?;

    let (mut autoscaler, mut fleet, mut retired, mut sizes) =
        (Autoscaler::default(), vec![], vec![], vec![0]);
    let started = Instant::now();
    while retired.is_empty() || !fleet.is_empty() {
        ensure!(
            started.elapsed() < PATIENCE * 2,
            "the fleet went {sizes:?}, and not back to zero"
        );
        sleep(SYNC_PERIOD).await;
        if site.count("select count(*) from report").await? == JOBS as i64 {
            site.advance_clock(ARRIVALS_WINDOW).await?;
        }
        // KEDA keeps the fleet that there is when the trigger fails.
        let Ok(value) = desired_workers().await else {
            continue;
        };
        let replicas = autoscaler.replicas(fleet.len(), value);
        let names: Vec<_> = (fleet.len()..replicas)
            .map(|pod| format!("worker-{}", pod + retired.len()))
            .collect();
        fleet.extend(
            try_join_all(names.iter().map(|name| site.start("worker", name, &WORKER))).await?,
        );
        for worker in fleet.drain(replicas..) {
            worker.terminate()?;
            retired.push(worker);
        }
        sizes.push(replicas);
        sizes.dedup();
    }
    assert!(
        sizes.iter().any(|&size| size >= 4),
        "the fleet went {sizes:?}"
    );
    assert_eq!(
        site.count("select count(*) from report").await?,
        JOBS as i64
    );

    let mut logs = Vec::new();
    for mut worker in retired {
        worker.exited().await?;
        logs.push(worker.log()?);
    }
    assert!(
        logs.iter().filter(|log| log.contains("rendering")).count() > 1,
        "one worker did it all"
    );
    let starts: Vec<_> = logs
        .iter()
        .flat_map(|log| log.lines())
        .filter(|line| line.ends_with("rendering"))
        .collect();
    for job in jobs {
        let span = format!("job{{id={job} kind=\"render_report\" attempt=1}}");
        assert_eq!(
            starts.iter().filter(|line| line.contains(&span)).count(),
            1,
            "{job} in {starts:#?}"
        );
    }
    assert_eq!(starts.len(), JOBS);
    Ok(())
}

#[apply(on_sqs)]
#[apply(slow)]
async fn a_worker_of_a_scaled_job_does_its_work_and_exits_by_itself(site: &TestSite) -> Result<()> {
    let (_api, student) = site.api(&[]).await?;
    student.submit("one", &exam("Idle")).await?;
    let mut worker = site
        .start("worker", "idle", &[("STOP_WHEN_IDLE", "5s")])
        .await?;
    soon(worker.exited()).await??;
    assert_eq!(site.count("select count(*) from report").await?, 1);
    Ok(())
}
