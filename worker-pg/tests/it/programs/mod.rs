//! G14, on random workflows: each run of a job is given what the run before it was.
//!
//! A program has steps, errors, waits, races, children and undos. It meets kills, gaps with no worker,
//! signals, retries and cancels. Where times decide every race, the test kit and Postgres must also agree.
//!
//! ```sh
//! PROGRAM_SEEDS=0..200 cargo test --workspace --test ledger -- programs::
//! ```

mod actor;
mod program;

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context as _, ensure};
use worker_core::testing::{TestOutcome, TestWorkflow};

use self::actor::Actor;
use self::program::{Event, Node, Part, Script};
use crate::support::*;

fn seeds(usual: Range<u64>) -> Result<Range<u64>> {
    let Ok(text) = std::env::var("PROGRAM_SEEDS") else {
        return Ok(usual);
    };
    let (from, to) = text.split_once("..").context("PROGRAM_SEEDS is a range")?;
    Ok(from.parse()?..to.parse()?)
}

/// What a program was given, how it ended, and the undos that ran.
type Story = (Vec<(u32, String)>, JobState, Vec<u32>);

fn story(actor: &Actor, script: &Script, state: JobState) -> Result<Story> {
    let notes = actor.notes();
    let given = Vec::from_iter(notes.past.iter().map(|it| (it.id, it.what.clone())));
    ensure!(
        notes.violations.is_empty(),
        "G14: {:?}, after {given:?}",
        notes.violations
    );

    // No signal is lost to a branch that has lost, or read twice.
    let mut read = HashMap::<_, Vec<_>>::new();
    for (name, n) in
        (given.iter()).filter_map(|(_, what)| what.strip_prefix("signal ")?.split_once(' '))
    {
        read.entry(name).or_default().push(n.parse::<u32>()?);
    }
    for (name, read) in read {
        let sent = notes
            .sent
            .iter()
            .filter(|(to, _)| to == name)
            .map(|(_, n)| *n);
        ensure!(
            Vec::from_iter(sent).starts_with(&read),
            "of {name} it read {read:?}, in {script:?}"
        );
    }

    // One more may have been recorded just before a kill.
    let undos = given.iter().rev().filter(|(_, what)| what == "undo");
    let undos = Vec::from_iter(undos.map(|(id, _)| *id));
    let is_right = match state {
        JobState::Failed | JobState::Cancelled => notes.undone.ends_with(&undos),
        _ => notes.undone.is_empty(),
    };
    ensure!(
        is_right,
        "it is {state}, and {:?} ran of {undos:?}",
        notes.undone
    );
    Ok((given, state, notes.undone.clone()))
}

async fn in_the_kit(seed: u64, is_wild: bool) -> Result<Story> {
    let (script, actor) = (Script::of_seed(seed), Actor::new(seed, is_wild, false));
    let flow =
        TestWorkflow::new(script.program.clone(), actor.clone())?.handle::<Part>(actor.clone())?;
    let mut state = JobState::Queued;
    for event in &script.events {
        match event {
            Event::Work => {
                state = match soon(flow.run()).await? {
                    TestOutcome::Succeeded(()) => JobState::Succeeded,
                    TestOutcome::Failed(error)
                        if error.ends_with("no") || error.ends_with("not yet") =>
                    {
                        JobState::Failed
                    }
                    TestOutcome::Failed(error) if !error.ends_with("had no error") => {
                        anyhow::bail!(error)
                    }
                    TestOutcome::Failed(_) => JobState::Failed,
                    TestOutcome::Cancelled => JobState::Cancelled,
                    _ => JobState::Queued,
                }
            }
            Event::Skip(time) => flow.skip(*time),
            Event::Signal(name, n) if !state.is_finished() => {
                flow.signal(name, n)?;
                actor.notes().sent.push((name.clone(), *n));
            }
            Event::Signal(..) => {}
            Event::Wake => flow.wake(),
            Event::Cancel => {
                flow.cancel();
                state = if state.is_finished() {
                    state
                } else {
                    JobState::Cancelled
                };
            }
            Event::Retry if flow.retry().is_ok() => {
                actor.notes().retried();
                state = JobState::Queued;
            }
            Event::Retry => {}
        }
    }
    story(&actor, &script, state)
}

/// Lets all run that can. As in the kit, the workflow goes first, and then the other jobs one by one, oldest first.
async fn work(rig: &Rig, actor: &Actor, id: JobId) -> Result {
    const DUE: &str = "
        select (select array_agg(job order by job) from worker.run where outcome is null),
               exists (select from worker.line where stage <> 'b' and at <= worker.steady()
                       union all select from worker.wake where at <= worker.steady() + '1 second')";
    rig.client.resume("default").await?;
    loop {
        let due = sqlx::query_as::<_, (Option<Vec<JobId>>, bool)>(DUE);
        match due.fetch_one(&rig.pool).await? {
            (None, false) => return Ok(rig.client.pause("default").await?),
            (_, true) => rig.pass().await?,
            (Some(running), _) if running.contains(&id) => dawdle(1).await,
            (Some(running), _) => {
                actor.notes().released.insert(running[0]);
                while rig.status(running[0]).await?.state == JobState::Running {
                    dawdle(1).await;
                }
            }
        }
    }
}

async fn on_postgres(rig: &Rig, seed: u64, is_wild: bool) -> Result<Story> {
    let (script, actor) = (Script::of_seed(seed), Actor::new(seed, is_wild, true));
    rig.client.pause("default").await?;
    let build = |worker: Worker| {
        worker
            .concurrency(60)
            .handle::<Node>(actor.clone())
            .handle::<Part>(actor.clone())
    };
    let worker = rig.fleet(1, build).await?;
    let id = rig.enqueue(script.program.clone()).await?;
    for event in &script.events {
        match event {
            Event::Work => soon(work(rig, &actor, id)).await??,
            Event::Skip(time) => rig.advance(*time).await?,
            Event::Signal(name, n) if rig.client.signal(id, name, n).await.is_ok() => {
                actor.notes().sent.push((name.clone(), *n));
            }
            Event::Wake => drop(rig.client.reschedule(id, std::time::UNIX_EPOCH).await),
            Event::Cancel => drop(rig.client.cancel(id).await?),
            Event::Retry if rig.client.retry(id).await.is_ok() => actor.notes().retried(),
            Event::Signal(..) | Event::Retry => {}
        }
    }
    worker.stop().await?;
    let job = rig.status(id).await?;
    let is_planned = |error: &&str| {
        error.lines().all(|line| {
            ["no", "not yet", "had no error"]
                .iter()
                .any(|end| line.ends_with(end))
        })
    };
    ensure!(messages(&job).iter().all(is_planned), "{job:#?}");

    // A write is there once if its step was recorded, and not at all if it lost a race or failed.
    let recorded = "select name::integer from worker.steps where job = $1 and what = 'step' and outcome = 'done' and name ~ '^[0-9]*[02468]$' order by 1";
    let recorded: Vec<i32> = sqlx::query_scalar(recorded)
        .bind(id)
        .fetch_all(&rig.pool)
        .await?;
    let effects = rig.effects().await?;
    ensure!(
        !is_wild || effects == recorded,
        "{recorded:?} wrote {effects:?}"
    );
    rig.execute("delete from effect; select worker.erase(array(select id from worker.job)); delete from worker.line; delete from worker.wake")
        .await?;
    story(&actor, &script, job.state)
}

fn about(seed: u64) -> String {
    format!(
        "PROGRAM_SEEDS={seed}..{}: {:?}",
        seed + 1,
        Script::of_seed(seed)
    )
}

#[apply(case)]
async fn in_the_kit_no_race_or_kill_gives_a_run_another_past() -> Result {
    for seed in seeds(0..1_000)? {
        in_the_kit(seed, true).await.with_context(|| about(seed))?;
    }
    Ok(())
}

#[apply(on_both)]
async fn on_a_ledger_no_race_or_kill_gives_a_run_another_past(rig: &Rig) -> Result {
    for seed in seeds(0..15)? {
        on_postgres(rig, seed, true)
            .await
            .with_context(|| about(seed))?;
    }
    Ok(())
}

#[apply(on_postgres)]
async fn the_kit_and_postgres_agree(rig: &Rig) -> Result {
    for seed in seeds(0..25)? {
        let kit = in_the_kit(seed, false).await.with_context(|| about(seed))?;
        let real = on_postgres(rig, seed, false)
            .await
            .with_context(|| about(seed))?;
        assert_eq!(kit, real, "{}", about(seed));
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_ledger_that_keeps_no_more_than_format_2_did_is_caught(rig: &Rig) -> Result {
    // It has no order, no errors, no joins, and no record of what lost a race.
    rig.execute(
        "create function forget() returns trigger language plpgsql as $$ begin
             delete from worker.journal where job = new.job and part = 'step' and (outcome <> 'done' or what = 'children' and n > 0);
             update worker.journal j set place = 2 * by_name.place from (
                 select ctid, row_number() over (order by name, n) as place from worker.journal where job = new.job and outcome is not null) by_name
             where j.ctid = by_name.ctid;
             return null;
         end $$;
         create trigger forget after insert on worker.line for each row when (new.n > 1) execute function forget()",
    )
    .await?;
    for seed in 0..20 {
        if let Err(error) = on_postgres(rig, seed, false).await {
            ensure!(error.to_string().starts_with("G14: "), error);
            return Ok(());
        }
    }
    anyhow::bail!("no program was given another past");
}
