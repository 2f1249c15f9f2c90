//! The test kit, `worker_pg::testing`.

use worker_core::testing::{TestAttempt, TestOutcome};
use worker_pg::testing::{crash_once, drain, enqueued, give_transaction};

use crate::support::*;

async fn drained(rig: &Rig, worker: Worker) -> Result<Result<Vec<JobStatus>, Error>> {
    soon(drain(&rig.ledger, worker)).await
}

fn worker(rig: &Rig) -> Worker {
    Worker::new(rig.ledger.clone()).queue("default", rig.source())
}

#[apply(on_postgres)]
async fn a_given_transaction_shows_the_handlers_writes_and_commits_none(rig: &Rig) -> Result {
    let attempt = TestAttempt::new(Task(7))?;
    let without = attempt.run(&write_effect).await;
    assert!(matches!(without, TestOutcome::Retried(error) if error.contains("worker_pg::testing")));

    give_transaction(&attempt, rig.pool.begin().await?)?;
    assert_eq!(attempt.run(&write_effect).await, TestOutcome::Succeeded(7));
    let written = sqlx::query_scalar::<_, i32>("select n from effect");
    assert_eq!(
        written
            .fetch_all(&mut *attempt.context().tx().await?)
            .await?,
        [7]
    );

    drop(attempt);
    // It waits for the transaction to end.
    soon(sqlx::raw_sql("begin; lock table effect; commit").execute(&rig.pool)).await??;
    assert!(rig.effects().await?.is_empty());
    Ok(())
}

#[apply(on_postgres)]
async fn enqueued_lists_the_waiting_jobs_of_one_type_in_order(rig: &Rig) -> Result {
    rig.enqueue_all([task(3), task(1).delay(HOUR), task(2).queue("other")])
        .await?;
    rig.enqueue(Echo(4.into())).await?;
    rig.client.cancel(rig.enqueue(Task(5)).await?).await?;
    assert_eq!(enqueued::<Task>(&rig.ledger).await?, [3, 1, 2].map(Task));
    Ok(())
}

#[apply(on_both)]
async fn drain_skips_delays_backoffs_and_snoozes_and_keeps_their_order(rig: &Rig) -> Result {
    rig.client.cancel(rig.enqueue(Task(8)).await?).await?;
    let daily = RetryPolicy::attempts(2).backoff(HOUR * 24, HOUR * 24);
    let grouped = |n| task(n).group(Group::new("g", 1));
    let jobs = [
        task(1).retry_policy(daily),
        task(2),
        grouped(3).delay(HOUR * 3),
        grouped(4),
    ];
    rig.enqueue_all(jobs).await?;
    rig.enqueue(task(9).queue("other").delay(HOUR)).await?;

    let worker = worker(rig).handle(handler(|Task(n), ctx| async move {
        match n {
            1 => return Err("always".into()),
            2 if ctx.last_checkpoint::<()>()?.is_none() => {
                ctx.checkpoint(&()).await?;
                return Err(JobError::snooze(HOUR * 2));
            }
            3 => ctx.follow_up(task(5).delay(HOUR))?,
            _ => {}
        }
        Ok(n)
    }));
    let mut endings = Vec::new();
    for job in drained(rig, worker).await?? {
        endings.push((
            rig.record(job.id).await?.job::<Task>()?.0,
            job.state.as_str(),
        ));
    }

    assert_eq!(endings[..4], [4, 2, 3, 5].map(|n| (n, "succeeded")));
    assert_eq!(endings[4..], [(1, "failed")]);
    assert_eq!(rig.count("run_at > now() + '50 minutes'").await?, 1);
    Ok(())
}

#[apply(on_postgres)]
async fn drain_says_why_a_queue_cannot_be_drained(rig: &Rig) -> Result {
    assert_invalid(drained(rig, worker(rig)).await?, "handler");
    assert_eq!(drained(rig, worker(rig).handle(echo)).await??, []);

    rig.enqueue(Task(1)).await?;
    let unhandled = drained(rig, worker(rig).handle(echo)).await?.unwrap_err();
    assert!(
        unhandled
            .to_string()
            .contains("no handler for kind \"task\""),
        "{unhandled}"
    );

    rig.client.pause("default").await?;
    let paused = drained(rig, worker(rig).handle(write_effect))
        .await?
        .unwrap_err();
    assert!(
        paused.to_string().contains("queue default is paused"),
        "{paused}"
    );

    rig.client.resume("default").await?;
    assert_eq!(
        drained(rig, worker(rig).handle(write_effect)).await??.len(),
        1
    );
    Ok(())
}

#[apply(on_both)]
async fn a_simulated_crash_repeats_outside_effects_and_no_others(rig: &Rig) -> Result {
    let sent = Log::new();
    let worker = worker(rig)
        .handle(echo)
        .handle(handler(move |job, ctx| async move {
            write_effect(job, ctx.clone()).await?;
            ctx.follow_up(Echo(1.into()))?;
            Ok(sent.push(ctx.stable_key()) as i32)
        }));
    let id = rig
        .enqueue(task(1).retry_policy(RetryPolicy::default().backoff(HOUR, HOUR)))
        .await?;

    let finished = drained(rig, crash_once(worker)).await??;
    let endings = Vec::from_iter(
        finished
            .iter()
            .map(|job| (&*job.kind, job.state, job.attempt)),
    );
    assert_eq!(
        endings,
        [
            ("task", JobState::Succeeded, 2),
            ("echo", JobState::Succeeded, 2)
        ]
    );
    assert_eq!(
        (sent.all(), rig.effects().await?),
        (vec![id.to_string(); 2], vec![1])
    );
    Ok(())
}
