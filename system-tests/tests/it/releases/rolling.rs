//! Released workers and producers, through `migrate` and after it.

use anyhow::{Result, ensure};
use system_tests::Signal;
use system_tests::script::now;
use tokio::time::sleep;

use super::audit::{self, count, until_exists};
use super::programs::{App, Release, upgrade};
use crate::rig::{PATIENCE, Rig, secs};

pub async fn an_upgrade_under_load_loses_doubles_and_stalls_nothing(
    rig: &Rig,
    old: &Release<'_>,
) -> Result<()> {
    let (a, b) = tokio::try_join!(old.app.worker("old-a"), old.app.worker("old-b"))?;
    // A transaction that a handler of format 1 has open keeps `job` locked, so `migrate` must wait for it.
    let early = old.enqueue(r#"{"Until":"migrating"}"#).await?;
    rig.event(early, "started", 1).await?;
    let old_producer = old.app.producer("old-producer")?;
    let ticks = r#"worker.jobs where payload = '"Tick"' and state = 'succeeded'"#;
    until_exists(rig, ticks).await?;

    // A `migrate` that simply waited for this report's locks would have every other call queue
    // up behind it.
    let mut report = rig.pool.begin().await?;
    sqlx::query("select count(*) from worker.jobs")
        .execute(&mut *report)
        .await?;
    let began = now();
    let (_, straddler) = tokio::try_join!(upgrade(rig), async {
        sleep(secs(3)).await;
        // One that begins while `migrate` waits must not hold it up, or a busy fleet would for ever.
        let straddler = old.enqueue(r#"{"Until":"upgraded"}"#).await?;
        rig.event(straddler, "started", 1).await?;
        rig.open("migrating")?;
        report.commit().await?;
        Ok(straddler)
    })?;
    // Long enough for a stall that begins as `migrate` commits to show.
    let period = began..now() + secs(2);
    rig.open("upgraded")?;
    rig.run_once(&[early, straddler]).await?;
    let later = period.end.as_secs_f64();
    until_exists(rig, &format!("event where at > {later}")).await?;
    for what in ["enqueued", "started"] {
        let gap = audit::longest_gap(rig, what, &period).await?;
        println!("the longest time in which no job was {what}: {gap:.0?}");
        ensure!(gap <= secs(1), "no job was {what} for {gap:?}");
    }

    let ticks_so_far = count(rig, ticks).await?;
    let new = App::todays(rig);
    let (c, new_producer) = (new.worker("new").await?, new.producer("new-producer")?);
    for (producer, worker) in [("old-producer", "new"), ("new-producer", "old-_")] {
        let handed_over = format!(
            "event made join event ran using (job)
             where made.worker = '{producer}' and ran.worker like '{worker}'"
        );
        until_exists(rig, &handed_over).await?;
    }
    rig.open("enough")?;
    tokio::try_join!(old_producer.exits_cleanly(), new_producer.exits_cleanly())?;

    audit::nothing_is_lost_or_doubled(rig).await?;
    let (ticks, seconds) = (count(rig, ticks).await?, (now() - period.end).as_secs());
    let since = ticks - ticks_so_far;
    ensure!(
        (1..=seconds as i64 + 2).contains(&since),
        "the schedule ticked {since} times in {seconds} s"
    );
    audit::stop_without_complaint(&[a, b, c]).await
}

/// With none of today's workers to do it for them, as after a deploy that is rolled back.
pub async fn released_programs_start_on_the_upgraded_ledger_and_do_all_the_work(
    rig: &Rig,
    old: &Release<'_>,
) -> Result<()> {
    upgrade(rig).await?;
    let job = old.enqueue(r#"{"Until":"enough"}"#).await?;
    let stopped = old.app.worker("stopped").await?;
    rig.event(job, "started", 1).await?;
    audit::stop_without_complaint(&[stopped]).await?;
    let killed = old.app.worker("killed").await?;
    rig.event(job, "started", 2).await?;
    killed.kill()?;
    // A job that is handed back starts the same attempt again, which the audit would report.
    sqlx::query("delete from event").execute(&rig.pool).await?;

    rig.open("enough")?;
    let survivor = old.app.worker("survivor").await?;
    old.app.producer("producer")?.exits_cleanly().await?;
    rig.take_effect_once(&[job]).await?;
    audit::nothing_is_lost_or_doubled(rig).await?;
    let pruned = "worker.ledger where tidied_at > (select min(created_at) from worker.jobs)";
    until_exists(rig, pruned).await?;
    audit::stop_without_complaint(&[survivor]).await
}

pub async fn messages_are_understood_in_both_directions(
    rig: &Rig,
    old: &Release<'_>,
) -> Result<()> {
    let job = old.enqueue(r#""Plain""#).await?;
    let (mut relay, _) = old.serve().await?;
    rig.queue_holds(1).await?;
    relay.signal(Signal::TERM)?;
    relay.exit(PATIENCE).await?;
    upgrade(rig).await?;
    let new = App::todays(rig).worker("new").await?;
    rig.run_once(&[job]).await?;
    rig.queue_holds(0).await?;
    audit::stop_without_complaint(&[new]).await?;

    let job = old.enqueue(r#""Plain""#).await?;
    let relay = rig.worker("relay", &["--relay"]).await?;
    rig.queue_holds(1).await?;
    relay.stop().await?;
    let send = rig
        .queue()
        .client()
        .send_message()
        .queue_url(rig.queue().url());
    let another_producers = r#"{"kind": "task", "payload": "Plain"}"#;
    send.message_body(another_producers).send().await?;
    let worker = old.app.worker("old").await?;
    rig.run_once(&[job]).await?;
    rig.queue_holds(0).await?;
    // A message that is not understood becomes a failed job.
    audit::nothing_is_lost_or_doubled(rig).await?;
    assert_eq!(count(rig, "worker.jobs").await?, 3);
    audit::stop_without_complaint(&[worker]).await
}

/// It covers the calls that only a fault brings about, which the tests above do not make.
pub async fn every_function_that_it_calls_keeps_its_signature(
    rig: &Rig,
    old: &Release<'_>,
) -> Result<()> {
    let signatures = async || {
        let sql = "select format('%s returns %s', oid::regprocedure, pg_get_function_result(oid)) from pg_proc
                   where pronamespace = 'worker'::regnamespace and proname = any($1)";
        let signatures = sqlx::query_scalar::<_, String>(sql).persistent(false);
        signatures.bind(&old.functions).fetch_all(&rig.pool).await
    };
    let mut missing = signatures().await?;
    ensure!(!missing.is_empty(), "no function was found to check");
    upgrade(rig).await?;
    let kept = signatures().await?;
    missing.retain(|signature| !kept.contains(signature));
    ensure!(missing.is_empty(), "gone or changed: {missing:#?}");
    Ok(())
}
