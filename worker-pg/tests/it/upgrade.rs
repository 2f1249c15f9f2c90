//! A ledger that a release wrote must work with every later one.
//!
//! `CONTRIBUTING.md` says how a release adds its dump to `tests/dumps`.

mod format_3;

use crate::releases::{DUMPS, PgDump, dumped_formats, restore, upgrade};
use crate::support::*;

// Each dumped job is a `Task` of one of these numbers.
const SUCCEEDED: i32 = 0;
const FAILED: i32 = 1;
const CANCELLED: i32 = 2;
const QUEUED: i32 = 3;
const SENT: i32 = 4;
const DELAYED: i32 = 5;
const RETRYING: i32 = 6;
const RUNNING: i32 = 7;
const GROUPED: [i32; 2] = [8, 9];
const KEYED: i32 = 10;
const FOREIGN: i32 = 11;
const ON_FAILURE: i32 = 12;
const TICK: i32 = 13;

#[apply(on_postgres)]
async fn every_stored_dump_migrates_and_its_jobs_finish(_: &Rig) -> Result {
    if std::env::var_os("WORKER_TEST_WRITE_DUMP").is_some() {
        return write_dump(&Rig::new(Setup::Sqs).await?).await;
    }
    for format in dumped_formats()? {
        let rig = Rig::new(Setup::Postgres).await?;
        restore(&rig, &format).await?;
        upgrade(&rig).await?;
        finish(&rig).await?;
        if format.as_str() >= "0002" {
            finish_flows(&rig, &format).await?;
        }
        if format.as_str() >= "0003" {
            format_3::finish(&rig).await?;
        }
    }
    Ok(())
}

async fn finish(rig: &Rig) -> Result {
    // As if its worker had crashed on this server. After a move, repair would first wait for a whole lease.
    rig.execute("update worker.lease set server_started_at = pg_postmaster_start_time()")
        .await?;
    let mut states = Vec::from_iter(
        rig.records("kind = 'task'")
            .await?
            .iter()
            .map(|job| job.status.state),
    );
    let id_of = async |condition| anyhow::Ok(rig.records(condition).await?[0].status.id);
    let succeeded = id_of("kind = 'task' and state = 'succeeded'").await?;
    let cancelled = id_of("kind = 'task' and state = 'cancelled'").await?;
    states.retain(|state| !state.is_finished());
    assert_eq!(
        (states.len(), rig.count("state = 'running'").await?),
        (9, 1)
    );
    assert_eq!(rig.client.output::<Task>(succeeded).await?, SUCCEEDED);
    assert!(rig.client.enqueue(task(KEYED).key("k")).await?.duplicate);
    let other = rig.client.enqueue(task(QUEUED).key("k")).await;
    assert!(matches!(other, Err(Error::KeyConflict { .. })), "{other:?}");

    let relay = rig.relay().await?;
    eventually(
        async || rig.count("payload = '13'").await,
        |ticks| *ticks > 0,
    )
    .await?;
    assert!(rig.client.unschedule("tick").await?);
    relay.stop().await?;
    rig.client.retry(cancelled).await?;

    let starts = Log::new();
    let worker = rig
        .worker()
        .await?
        .handle(handler(move |job, ctx| async move {
            starts.push(job.0);
            match job.0 {
                RUNNING => assert_eq!((ctx.attempt(), ctx.last_checkpoint()?), (2, Some(true))),
                RETRYING => return Err(JobError::permanent("for good")),
                _ => {}
            }
            write_effect(job, ctx).await
        }));
    soon(worker_pg::testing::drain(&rig.ledger, worker)).await??;

    let mut effects = rig.effects().await?;
    assert_eq!(effects.last(), Some(&TICK));
    effects.retain(|n| *n != TICK);
    let [first, second] = GROUPED;
    let expected = [
        CANCELLED, QUEUED, SENT, DELAYED, RUNNING, first, second, KEYED, FOREIGN, ON_FAILURE,
    ];
    assert_eq!(effects, expected);
    assert_eq!(
        Vec::from_iter(starts.all().into_iter().filter(|n| GROUPED.contains(n))),
        GROUPED
    );
    let failed = rig.records("state = 'failed'").await?;
    let errors = Vec::from_iter(failed.iter().map(|job| messages(&job.status)));
    assert_eq!(errors, [vec!["refused"], vec!["later", "for good"]]);
    Ok(())
}

/// From format 2: a workflow in mid-course, and a job in each other sort of wait, on a queue of their own.
#[derive(Serialize, Deserialize)]
struct Flow(String);

impl Job for Flow {
    const KIND: &'static str = "flow";
    type Output = String;

    fn queue(&self) -> &str {
        "flows"
    }
}

fn flow(name: &str) -> JobRequest {
    JobRequest::new(Flow(name.into()))
}

/// Its step gives `stamp`, so the output shows which run recorded it.
async fn flow_worker(rig: &Rig, stamp: &'static str) -> Result<Worker> {
    let run = move |Flow(name), ctx: Context| async move {
        if name != "parent" {
            return Ok::<_, JobError>(name);
        }
        let stamp = ctx.step("stamp", || async { Ok(stamp.to_owned()) }).await?;
        let children = ctx
            .spawn("children", [flow("done"), flow("late").delay(HOUR)])
            .await?;
        let (outputs, ()) =
            tokio::try_join!(ctx.try_join::<Flow>(&children), ctx.sleep("nap", HOUR))?;
        let early: String = ctx.signal("early").await?;
        Ok(format!("{stamp} {} {early}", outputs.join(" ")))
    };
    let worker = Worker::new(rig.another_ledger().await?);
    Ok(worker.queue("flows", Source::postgres()).handle(run))
}

async fn write_flows(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().rate(1, HOUR).per_key_rate(1, HOUR))
        .await?;
    let worker = rig.start(flow_worker(rig, "dumped").await?).await?;
    let parent = rig
        .enqueue(flow("parent").key("parent").tag("kept"))
        .await?;
    rig.client.signal(parent, "early", &"signal").await?;
    rig.enqueue_all([
        flow("limited").limit("mail").limit_key("k"),
        flow("limited").limit("mail").limit_key("k"),
        flow("urgent").priority(5).delay(HOUR),
        flow("first").debounce(Debounce::new("d", HOUR)),
        flow("after").after([parent]),
    ])
    .await?;
    rig.count_reaches("state = 'succeeded' or waiting_on like '% or %'", 3)
        .await?;
    worker.stop().await
}

async fn finish_flows(rig: &Rig, format: &str) -> Result {
    let folded = flow("last").debounce(Debounce::new("d", HOUR));
    assert!(rig.client.enqueue(folded).await?.duplicate);
    soon(worker_pg::testing::drain(
        &rig.ledger,
        flow_worker(rig, "again").await?,
    ))
    .await??;
    let outputs = "select output::json #>> '{}' from worker.jobs where kind = 'flow' order by 1";
    let outputs: Vec<String> = sqlx::query_scalar(outputs).fetch_all(&rig.pool).await?;
    let parent = "dumped done late signal";
    assert_eq!(
        outputs,
        [
            "after", "done", parent, "last", "late", "limited", "limited", "urgent"
        ]
    );
    // Children inherit tags from format 3 on.
    let tagged = if format >= "0003" { 3 } else { 1 };
    assert_eq!(rig.count("tags = '{kept}'").await?, tagged);
    Ok(())
}

async fn write_dump(rig: &Rig) -> Result {
    // So that the dump's history is not pruned as the dump ages.
    let decades = HOUR * 24 * 365 * 50;
    rig.ledger.set_retention(decades, decades).await?;
    write_flows(rig).await?;
    format_3::write(rig).await?;
    let script = handler(|Task(n), ctx| async move {
        match n {
            FAILED => Err(JobError::permanent("refused")),
            RETRYING | FOREIGN => Err(JobError::retry_after(HOUR, "later")),
            RUNNING => {
                ctx.checkpoint(&true).await?;
                hang().await
            }
            _ => Ok(n),
        }
    });
    let doomed = rig
        .doomed(|worker| worker.lease(REAL_LEASE).handle(script))
        .await?;
    let jobs = [
        task(SUCCEEDED),
        task(FAILED),
        task(RETRYING).on_failure(Task(ON_FAILURE)),
    ];
    rig.enqueue_all(jobs.into_iter().chain([task(RUNNING)]))
        .await?;
    rig.sqs().send(envelope(FOREIGN)).await?;
    rig.count_reaches(
        "kind = 'task' and (state = 'succeeded' or errors <> '[]' or checkpoint is not null)",
        5,
    )
    .await?;
    rig.cut_off(doomed).await?;

    // No engine may run now, or it would repair the running job: so this is marked by hand.
    let sent = rig.enqueue(Task(SENT)).await?.as_uuid();
    let mark = sqlx::query("update worker.line set stage = 'm', sent_at = now() where job = $1")
        .bind(sent);
    mark.execute(&rig.pool).await?;
    rig.client
        .cancel(rig.enqueue(Task(CANCELLED)).await?)
        .await?;
    rig.enqueue_all([
        task(QUEUED),
        task(DELAYED).delay(HOUR),
        task(KEYED).key("k"),
    ])
    .await?;
    rig.enqueue_all(GROUPED.map(|n| task(n).group(Group::new("g", 1))))
        .await?;
    rig.client
        .schedule("tick", Schedule::every(secs(1))?, Task(TICK))
        .await?;

    let options = ["--inserts", "--no-owner"];
    let dump = PgDump::find().await?.run(rig, &options)?;
    // An older server may lack some of the settings.
    let lines = Vec::from_iter(dump.lines().filter(|line| !line.starts_with("SET ")));

    let version = sqlx::query_scalar::<_, i32>("select max(version) from worker.migration");
    let file = format!("{DUMPS}/{:04}.sql", version.fetch_one(&rig.pool).await?);
    let header = "-- Generated: see tests/it/upgrade.rs.\nSET check_function_bodies = false;";
    Ok(std::fs::write(
        file,
        format!("{header}\n{}\n", lines.join("\n")),
    )?)
}
