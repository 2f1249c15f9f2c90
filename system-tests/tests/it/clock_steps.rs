//! Nothing rests on the database's clock going steadily forward.

use std::cell::Cell;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::{Result, ensure};
use system_tests::script::Step::{Child, Signal, Write};
use test_harness::eventually;
use tokio::time::sleep;
use worker_core::{Debounce, Group, JobId, JobRequest, JobState, Limit};

use crate::rig::*;

const HOUR: Duration = minutes(60);
const ONE_AT_ONCE: &str = "one-at-once";
const RATED: &str = "rated";
const SIGNAL: &str = "go";

/// Jobs, each with the feature that it uses.
type Jobs = Vec<(&'static str, JobId)>;

#[apply(on_postgres_with_own_clock)]
async fn the_servers_clock_steps_for_open_sessions_and_through_a_restart(rig: &Rig) -> Result<()> {
    let true_time = sqlx::AssertSqlSafe(rig.clock().true_time_sql());
    sqlx::raw_sql(true_time).execute(&rig.pool).await?;
    let is_off_by = async |offset: f64| {
        let sql = "select date_part('epoch', now()), true_time(now())";
        let from = UNIX_EPOCH.elapsed()?.as_secs_f64();
        let (shown, true_time): (f64, f64) = sqlx::query_as(sql).fetch_one(&rig.pool).await?;
        let during = from - 0.001..UNIX_EPOCH.elapsed()?.as_secs_f64() + 0.001;
        ensure!(
            during.contains(&(shown - offset)) && during.contains(&true_time),
            "during {during:?} it showed {shown}, and took that for {true_time}"
        );
        Ok(())
    };
    is_off_by(0.0).await?;
    rig.clock().step_back(HOUR)?;
    is_off_by(-3600.0).await?;
    rig.server().crash().await?;
    rig.server().restart().await?;
    is_off_by(-3600.0).await?;
    rig.clock().step_forward(HOUR + minutes(2))?;
    is_off_by(120.0).await
}

/// Waiting for the clock to catch up would take five seconds, so here the time is the promise.
#[apply(on_both_with_own_clock)]
async fn all_goes_on_after_a_step_back_of_five_seconds(rig: &Rig) -> Result<()> {
    set_limits(rig).await?;
    rig.worker("a", &[]).await?;
    let rounds = Cell::new(0);
    in_time(secs(4), async || {
        rounds.update(|rounds| rounds + 1);
        let gate = format!("round {}", rounds.get());
        use_every_feature(rig).await?;
        let held = Held::at(rig, &gate).await?;
        rig.clock().step_back(secs(5))?;
        let stepped = Instant::now();
        tokio::try_join!(held.release(rig), use_every_feature(rig))?;
        Ok(stepped.elapsed())
    })
    .await
}

#[apply(on_both_with_own_clock)]
async fn all_goes_on_after_a_step_back_of_an_hour_and_a_restart(rig: &Rig) -> Result<()> {
    set_limits(rig).await?;
    let worker = rig.worker("a", &[]).await?;
    use_every_feature(rig).await?;
    let held = Held::at(rig, "stepped").await?;

    rig.clock().step_back(HOUR)?;
    held.release(rig).await?;
    use_every_feature(rig).await?;

    worker.stop().await?;
    rig.worker("b", &[]).await?;
    use_every_feature(rig).await
}

#[apply(on_both_with_own_clock)]
async fn jobs_that_were_due_run_after_a_step_back_while_no_worker_was_up(rig: &Rig) -> Result<()> {
    set_limits(rig).await?;
    let worker = rig.worker("a", &[]).await?;
    use_every_feature(rig).await?;
    worker.stop().await?;
    let due = enqueue(rig, without_a_delay()).await?;

    rig.clock().step_back(HOUR)?;
    rig.worker("b", &[]).await?;
    all_succeed(rig, &due).await?;
    use_every_feature(rig).await
}

/// The rival looks before the holder has renewed.
#[apply(on_both_with_own_clock)]
async fn a_step_forward_takes_no_lease_from_a_healthy_job(rig: &Rig) -> Result<()> {
    let pair = Pair::start(rig, "--lease=1m").await?;
    rig.clock().step_forward(minutes(2))?;
    for worker in [&pair.rival, &pair.rival, &pair.holder, &pair.rival] {
        worker.pass().await?;
    }
    pair.ran_once_and_in_turn(rig).await
}

/// Nothing prompts the holder, so its leases must last until its own next heartbeat.
#[apply(on_both_with_own_clock)]
#[apply(slow)]
async fn a_healthy_job_outlasts_the_lease_after_a_step_forward(rig: &Rig) -> Result<()> {
    let pair = Pair::start(rig, SHORT_LEASE).await?;
    rig.clock().step_forward(minutes(2))?;
    let stepped = Instant::now();
    while stepped.elapsed() < LEASE + secs(1) {
        pair.rival.pass().await?;
        sleep(Duration::from_millis(250)).await;
    }
    pair.ran_once_and_in_turn(rig).await
}

/// Whatever spares healthy jobs must not spare this one for long.
#[apply(on_both_with_own_clock)]
#[apply(slow)]
async fn a_dead_workers_job_still_restarts_after_a_step_forward(rig: &Rig) -> Result<()> {
    let killed = rig.worker("killed", &["--lease=3s"]).await?;
    let job = rig.enqueue([on("killed", [gate(NEVER)]), Write]).await?;
    rig.all_started(&[job]).await?;
    rig.worker("heir", &[]).await?;
    killed.kill()?;
    rig.clock().step_forward(minutes(2))?;
    rig.take_effect_once(&[job]).await
}

async fn set_limits(rig: &Rig) -> Result<()> {
    let one = Limit::new().at_once(1);
    rig.client.set_limit(ONE_AT_ONCE, one).await?;
    let rated = Limit::new().rate(50, secs(1)).burst(1);
    let rated = rated.per_key_rate(20, secs(1)).per_key_burst(1);
    Ok(rig.client.set_limit(RATED, rated).await?)
}

/// Where there are two alike, the second must wait for the first.
fn without_a_delay() -> Vec<(&'static str, JobRequest)> {
    let queueing = || {
        [
            ("at once", script([]).limit(ONE_AT_ONCE)),
            ("rate", script([]).limit(RATED)),
            ("key's rate", script([]).limit(RATED).limit_key("key")),
            ("group", script([]).group(Group::new("group", 1))),
        ]
    };
    let others = [
        ("plain", script([])),
        ("high priority", script([]).priority(1)),
        ("low priority", script([]).priority(-1)),
        ("join", script([Child(Vec::new())])),
    ];
    Vec::from_iter(queueing().into_iter().chain(queueing()).chain(others))
}

/// Runs new jobs of every sort to their end, always under the same names and keys.
async fn use_every_feature(rig: &Rig) -> Result<()> {
    let debounce = Debounce::new("key", Duration::from_millis(50));
    let mut requests = without_a_delay();
    requests.push(("debounce", script([]).debounce(debounce)));
    let mut jobs = enqueue(rig, requests).await?;
    let waiter = rig.enqueue([Signal(SIGNAL.into())]).await?;
    rig.parks(waiter).await?;
    rig.client.signal(waiter, SIGNAL, &()).await?;
    jobs.push(("signal", waiter));
    all_succeed(rig, &jobs).await
}

async fn enqueue(
    rig: &Rig,
    requests: impl IntoIterator<Item = (&'static str, JobRequest)>,
) -> Result<Jobs> {
    let mut jobs = Vec::new();
    for (feature, request) in requests {
        jobs.push((feature, rig.client.enqueue(request).await?.id));
    }
    Ok(jobs)
}

/// A failure names the features that stand still.
async fn all_succeed(rig: &Rig, jobs: &Jobs) -> Result<()> {
    let unfinished = async || {
        let mut features = Vec::new();
        for (feature, job) in jobs {
            if !rig.status(*job).await?.state.is_finished() {
                features.push(*feature);
            }
        }
        Ok(features)
    };
    eventually(unfinished, Vec::is_empty).await?;
    for (_, job) in jobs {
        rig.ends(*job, JobState::Succeeded).await?;
    }
    Ok(())
}

/// Jobs in mid-course: running at a gate, waiting for those, or parked.
struct Held {
    gate: String,
    waiter: JobId,
    jobs: Jobs,
}

impl Held {
    async fn at(rig: &Rig, name: &str) -> Result<Self> {
        let gated = || script([gate(name)]);
        let group = || Group::new("group", 1);
        let running = [
            ("running under at once", gated().limit(ONE_AT_ONCE)),
            ("running in a group", gated().group(group())),
        ];
        let mut jobs = enqueue(rig, running).await?;
        rig.all_started(&[jobs[0].1, jobs[1].1]).await?;
        let behind = [
            ("waiting under at once", script([]).limit(ONE_AT_ONCE)),
            ("waiting in a group", script([]).group(group())),
        ];
        jobs.extend(enqueue(rig, behind).await?);
        let parent = rig.enqueue([Child(vec![gate(name)])]).await?;
        let waiter = rig.enqueue([Signal(SIGNAL.into())]).await?;
        tokio::try_join!(rig.parks(parent), rig.parks(waiter))?;
        jobs.extend([("parked on a join", parent), ("parked on a signal", waiter)]);
        let gate = name.into();
        Ok(Self { gate, waiter, jobs })
    }

    async fn release(self, rig: &Rig) -> Result<()> {
        rig.open(&self.gate)?;
        rig.client.signal(self.waiter, SIGNAL, &()).await?;
        all_succeed(rig, &self.jobs).await
    }
}

/// A worker that is full, with a plain job and one under `at_once(1)`, and a rival with room for
/// those and for the next under the limit.
struct Pair {
    holder: Worker,
    rival: Worker,
    plain: JobId,
    first: JobId,
    next: JobId,
}

impl Pair {
    async fn start(rig: &Rig, lease: &str) -> Result<Self> {
        set_limits(rig).await?;
        let holder = rig.worker("holder", &[lease, "--slots=2"]).await?;
        let limited = || script([gate("go"), Write]).limit(ONE_AT_ONCE);
        let first = rig.client.enqueue(limited()).await?.id;
        rig.all_started(&[first]).await?;
        let plain = rig.enqueue([gate("go"), Write]).await?;
        rig.all_started(&[plain]).await?;
        let next = rig.client.enqueue(limited()).await?.id;
        let rival = rig.worker("rival", &[lease]).await?;
        tokio::try_join!(holder.pass(), rival.pass())?;
        Ok(Self {
            holder,
            rival,
            plain,
            first,
            next,
        })
    }

    async fn ran_once_and_in_turn(&self, rig: &Rig) -> Result<()> {
        let jobs = [self.plain, self.first, self.next];
        rig.open("go")?;
        rig.run_once(&jobs).await?;
        rig.take_effect_once(&jobs).await?;
        let returned = rig.event(self.first, "returned", 1).await?;
        let started = rig.event(self.next, "started", 1).await?;
        ensure!(returned.at <= started.at, "two ran under at_once(1)");
        Ok(())
    }
}
