//! Each step's write exists once, wherever its worker is struck (G12), and a parked job needs no worker (G13).

use anyhow::{Result, ensure};
use system_tests::Signal;
use system_tests::script::Step::{self, Durable, Note, Record};
use test_harness::Trap;
use worker_core::{JobId, JobState};

use crate::rig::*;

const STEPS: [&str; 5] = ["1", "2", "3", "4", "5"];
const ROOMY: [&str; 3] = [MORTAL, "--slots=30", "--pool=30"];

/// How far worker A has come with a step.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Point {
    Begun,
    Written,
    RecordSent,
    CommitSent,
    Committed,
    Returned,
}

struct Held {
    job: JobId,
    step: &'static str,
    point: Point,
    trap: Option<Trap>,
}

#[apply(on_both)]
async fn a_kill_at_any_point_of_five_steps_leaves_each_write_once(rig: &Rig) -> Result<()> {
    let killed = rig.worker("a", &ROOMY).await?;
    let held = hold_at_every_point(rig).await?;
    killed.kill()?;
    held.iter().flat_map(|held| &held.trap).for_each(Trap::cut);
    rig.lapse(&killed).await?;
    rig.worker("b", &[&rig.bypass()]).await?;
    each_step_took_effect_once(rig, &held).await
}

#[apply(on_both)]
async fn a_worker_that_thaws_at_any_point_of_five_steps_repeats_no_write(rig: &Rig) -> Result<()> {
    let frozen = rig.worker("a", &ROOMY).await?;
    let held = hold_at_every_point(rig).await?;
    frozen.signal(Signal::STOP)?;
    rig.lapse(&frozen).await?;
    rig.worker("b", &[&rig.bypass()]).await?;
    each_step_took_effect_once(rig, &held).await?;

    rig.open("thaw")?;
    held.iter()
        .flat_map(|held| &held.trap)
        .for_each(Trap::release);
    frozen.signal(Signal::CONT)?;
    frozen.stop().await?;
    for Held { job, .. } in held {
        assert_eq!(rig.notes(job).await?, STEPS);
    }
    Ok(())
}

#[apply(on_both)]
async fn a_parked_job_outlives_its_worker_and_resumes_once(rig: &Rig) -> Result<()> {
    let killed = rig.worker("a", &[]).await?;
    let step = |name: &str| Durable(name.into(), vec![Note(name.into())]);
    let job = rig
        .enqueue([step("1"), Step::Signal("go".into()), step("2")])
        .await?;
    rig.parks(job).await?;
    rig.crash(&killed).await?;
    ensure!(rig.client.signal(job, "go", &()).await?);

    tokio::try_join!(rig.worker("b", &[]), rig.worker("c", &[]))?;
    let status = rig.ends(job, JobState::Succeeded).await?;
    assert_eq!((rig.starts(job).await?, status.errors.len()), (2, 0));
    assert_eq!(rig.notes(job).await?, ["1", "2"]);
    Ok(())
}

#[apply(on_both)]
async fn a_job_that_parks_after_a_failover_lost_its_sleep_still_resumes(rig: &Rig) -> Result<()> {
    rig.worker("a", &[]).await?;
    let parking = rig.postgres.hold_request(statement::SETTLE);
    let job = rig.enqueue([Step::Nap(secs(1))]).await?;
    parking.springs().await?;
    lose_steps(rig).await?;
    parking.release();
    rig.ends(job, JobState::Succeeded).await.map(drop)
}

#[apply(on_both)]
async fn a_join_after_a_failover_lost_the_spawn_spawns_again(rig: &Rig) -> Result<()> {
    rig.worker("a", &[]).await?;
    let job = rig.enqueue([Step::Join("join".into())]).await?;
    rig.event(job, "spawned", 1).await?;
    lose_steps(rig).await?;
    rig.open("join")?;
    rig.ends(job, JobState::Succeeded).await.map(drop)
}

/// As a failover does whose copy has the claim, and nothing that the handler did under it.
async fn lose_steps(rig: &Rig) -> Result<()> {
    sqlx::raw_sql(internals::LOSE_STEPS)
        .execute(&rig.pool)
        .await?;
    Ok(())
}

/// Brings a job of its own to each point of each step, so that one fault strikes them all.
async fn hold_at_every_point(rig: &Rig) -> Result<Vec<Held>> {
    use Point::*;

    let mut held = Vec::new();
    for point in [Begun, Written, Returned, RecordSent, CommitSent, Committed] {
        for step in STEPS {
            let job = rig.enqueue(five_steps(step, point)).await?;
            held.push(Held {
                job,
                step,
                point,
                trap: None,
            });
        }
    }
    for Held { job, .. } in &held {
        rig.event(*job, "held", 1).await?;
    }
    // One at a time, so that each trap catches its own job's statement.
    for Held {
        step, point, trap, ..
    } in &mut held
    {
        let set = match point {
            Begun | Written | Returned => continue,
            RecordSent => rig.postgres.hold_request(statement::RECORD_STEP),
            CommitSent => rig.postgres.hold_request(statement::COMMIT),
            Committed => rig.postgres.hold_answer(statement::COMMIT),
        };
        rig.open(&format!("{step}-{point:?}"))?;
        trap.insert(set).springs().await?;
    }
    Ok(held)
}

fn five_steps(held_step: &str, point: Point) -> Vec<Step> {
    let hold = |until: &str| on("a", [Record("held".into()), gate(until)]);
    let mut script = Vec::new();
    for step in STEPS {
        let (mut work, mut next) = (vec![Record(step.into()), Note(step.into())], None);
        match point {
            _ if step != held_step => {}
            Point::Begun => work.insert(1, hold("thaw")),
            Point::Written => work.push(hold("thaw")),
            Point::Returned => next = Some(hold("thaw")),
            _ => work.push(hold(&format!("{step}-{point:?}"))),
        }
        script.push(Durable(step.into(), work));
        script.extend(next);
    }
    script
}

/// Only a step that was struck before its commit has run twice.
async fn each_step_took_effect_once(rig: &Rig, held: &[Held]) -> Result<()> {
    for &Held {
        job, step, point, ..
    } in held
    {
        let errors = rig.ends(job, JobState::Succeeded).await?.errors;
        assert_eq!(rig.notes(job).await?, STEPS, "{point:?} in step {step}");
        let mut expected = STEPS.to_vec();
        if !matches!(point, Point::Committed | Point::Returned) {
            expected.push(step);
            expected.sort();
        }
        let runs = "select what from event where job = $1 and what = any($2) order by at";
        let runs = sqlx::query_scalar::<_, String>(runs).bind(job.as_uuid());
        let runs = runs.bind(STEPS).fetch_all(&rig.pool).await?;
        assert_eq!(runs, expected, "{point:?} in step {step}, after {errors:?}");
    }
    Ok(())
}
