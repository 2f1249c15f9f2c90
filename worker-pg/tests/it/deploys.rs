//! Old and new code side by side: `Job::VERSION` and `Job::ALIASES`.

use futures_util::future::try_join_all;
use serde_json::json;
use worker_pg::testing::enqueued;

use crate::support::*;

#[derive(Serialize, Deserialize)]
pub struct OldRefund {
    pub order: u32,
}

impl Job for OldRefund {
    const KIND: &'static str = "refund";
    type Output = Option<u32>;
}

impl OldRefund {
    pub async fn run(self, _: Context) -> Result<Option<u32>, JobError> {
        Ok(None)
    }
}

/// It can refund a part, which the old code would take for the whole.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct NewRefund {
    pub order: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cents: Option<u32>,
}

impl Job for NewRefund {
    const KIND: &'static str = "refund";
    const VERSION: u32 = 2;
    type Output = Option<u32>;
}

const PART: NewRefund = NewRefund {
    order: 7,
    cents: Some(5),
};

async fn refund(job: NewRefund, _: Context) -> Result<Option<u32>, JobError> {
    Ok(job.cents)
}

/// [`Task`], renamed.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Chore(i32);

impl Job for Chore {
    const KIND: &'static str = "chore";
    const ALIASES: &'static [&'static str] = &[Task::KIND];
    type Output = i32;
}

fn chore(n: i32) -> JobRequest {
    JobRequest::new(Chore(n))
}

#[apply(on_sqs_and_postgres)]
async fn a_newer_version_waits_for_a_newer_worker_however_it_was_enqueued(rig: &Rig) -> Result {
    let id = rig.enqueue(PART).await?;
    rig.enqueue(task(1).on_failure(PART)).await?;
    match &rig.sqs {
        Some(sqs) => {
            let envelope = json!({ "kind": "refund", "job_version": 2, "payload": PART });
            sqs.send(envelope).await?
        }
        None => drop(rig.enqueue(PART).await?),
    }
    let hourly = Schedule::every(HOUR)?;
    rig.client.schedule("refund", hourly, PART).await?;
    rig.advance(HOUR).await?;

    let fail = handler(|_, _| async { Err(JobError::permanent("no")) });
    let old = rig.fleet(1, |worker| worker.handle(OldRefund::run).handle(fail));
    let old = old.await?;
    let seen = "kind = 'refund' and (errors <> '[]' or finished_at is not null)";
    rig.count_reaches(seen, 4).await?;
    old.stop().await?;
    assert_eq!(rig.count("state = 'succeeded'").await?, 0);
    assert_eq!(rig.count("version = 2 and attempt = 0").await?, 4);
    assert!(messages(&rig.status(id).await?)[0].contains("version 2"));
    assert!(rig.record(id).await?.job::<OldRefund>().is_err());

    rig.enqueue(OldRefund { order: 8 }).await?;
    rig.fleet(1, |worker| worker.handle(refund)).await?;
    rig.hurry(secs(1), rig.succeeded(5)).await?;
    assert_eq!(rig.count("output = '5'").await?, 4);
    Ok(())
}

#[apply(on_both)]
async fn a_renamed_kind_runs_its_old_jobs_and_shares_its_keys_both_ways(rig: &Rig) -> Result {
    let old = rig.enqueue(task(1).key("old")).await?;
    let new = rig.enqueue(chore(2).key("new")).await?;
    assert_eq!(rig.enqueue(chore(1).key("old")).await?, old);
    assert_eq!(rig.enqueue(task(2).key("new")).await?, new);
    let other = rig.client.enqueue(chore(3).key("old")).await;
    assert!(matches!(other, Err(Error::KeyConflict { existing, .. }) if existing == old));
    let untyped = JobRequest::from_json(Chore::KIND, "1");
    let batch = [chore(1), chore(1), untyped].map(|job| job.key("old"));
    assert_eq!(rig.enqueue_all(batch).await?, [old; 3]);
    assert_eq!(enqueued::<Chore>(&rig.ledger).await?, [1, 2].map(Chore));

    let run = async |Chore(n), _: Context| Ok::<_, JobError>(n);
    rig.fleet(1, |worker| worker.handle(run)).await?;
    assert_eq!(soon(rig.client.output::<Chore>(old)).await??, 1);
    rig.succeeded(2).await?;

    rig.client.delete(old).await?;
    rig.client.delete(new).await?;
    let keys = sqlx::query_scalar::<_, i64>("select count(*) from worker.job_key");
    assert_eq!(keys.fetch_one(&rig.pool).await?, 0);
    Ok(())
}

#[apply(on_postgres)]
async fn old_and_new_names_that_race_for_a_key_make_one_job(rig: &Rig) -> Result {
    let clients = try_join_all((0..4).map(|_| rig.another_ledger())).await?;
    let clients = Vec::from_iter(clients.into_iter().map(Client::new));
    for round in 0..20 {
        let racers = clients.iter().zip([task, chore, chore, task]);
        let calls = racers.map(|(client, job)| client.enqueue(job(1).key(round.to_string())));
        let answers = try_join_all(calls).await?;
        assert!(answers.iter().all(|answer| answer.id == answers[0].id));
    }
    assert_eq!(rig.count("true").await?, 20);
    Ok(())
}

#[apply(on_postgres)]
async fn an_alias_that_has_a_handler_of_its_own_is_refused(rig: &Rig) -> Result {
    let run = async |Chore(n), _: Context| Ok::<_, JobError>(n);
    let worker = rig.worker().await?.handle(write_effect).handle(run);
    assert_invalid(worker.run_until(async {}).await, "handler");
    Ok(())
}
