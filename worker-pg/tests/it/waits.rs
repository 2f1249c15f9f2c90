//! G13: a job that sleeps or waits for a signal costs nothing, and resumes once.

use std::num::NonZeroU32;

use futures_util::future::try_join_all;
use worker_core::testing::{TestOutcome, TestWorkflow};

use crate::support::*;

async fn await_go(_: Task, ctx: Context) -> Result<i32, JobError> {
    let n = ctx.signal("go").await?;
    write_effect(Task(n), ctx).await
}

#[apply(on_both_orderly)]
async fn a_parked_job_holds_nothing_and_a_signal_resumes_it(rig: &Rig) -> Result {
    let worker = rig
        .fleet(1, |worker| worker.concurrency(2).handle(await_go))
        .await?;
    let ids = rig.enqueue_all((0..20).map(Task)).await?;
    rig.count_reaches(
        "waiting_on = 'signal go' and state = 'queued' and attempt = 0",
        20,
    )
    .await?;
    rig.no_message_is_left().await?;
    rig.hurry(
        secs(1),
        rig.is_empty(&["line where stage <> 'b'", "wake", "lease"]),
    )
    .await?;
    worker.stop().await?;

    // With no worker, the count itself must notice the job that resumes.
    let relay = rig.relay().await?;
    relay.backlog_where(|backlog| backlog.total() == 0).await?;
    assert!(rig.client.signal(ids[3], "go", &33).await?);
    assert!(!rig.client.signal(ids[3], "go", &34).await?);
    let backlog = relay.backlog_where(|backlog| backlog.total() == 1).await?;
    assert!(backlog.desired_workers(NonZeroU32::MIN, secs(60)) >= 1);

    rig.workers(1, await_go).await?;
    assert_eq!(rig.succeeds(ids[3]).await?.attempt, 1);
    assert_eq!(rig.effects().await?, [33]);
    let late = rig.client.signal(ids[3], "go", &1).await;
    assert!(matches!(
        late,
        Err(Error::WrongState {
            state: JobState::Succeeded,
            ..
        })
    ));
    let moved = rig
        .client
        .reschedule(ids[0], SystemTime::now() + HOUR)
        .await;
    assert!(matches!(moved, Err(Error::WrongState { .. })));
    Ok(())
}

#[apply(on_both)]
async fn whichever_comes_first_of_a_signal_and_its_wait_the_job_resumes_once(rig: &Rig) -> Result {
    let past_the_wait = Log::new();
    rig.workers(3, move |_, ctx| async move {
        let n = ctx.signal("go").await?;
        past_the_wait.push(n);
        Ok(n)
    })
    .await?;
    for round in 0..4 {
        let race = async |n: i32| {
            let id = rig.enqueue(Task(n)).await?;
            dawdle(n as u64 * n as u64 % 90).await;
            anyhow::Ok(rig.client.signal(id, "go", &n).await?)
        };
        try_join_all((round * 30..round * 30 + 30).map(race)).await?;
    }
    rig.succeeded(120).await?;
    assert_eq!(past_the_wait.sorted(), numbers(0..120));
    Ok(())
}

#[apply(on_both)]
async fn a_signal_in_a_transaction_counts_when_that_commits_however_late(rig: &Rig) -> Result {
    rig.workers(1, await_go).await?;
    let id = rig.enqueue(task(0).key("k")).await?;
    let mut undone = rig.pool.begin().await?;
    rig.client.signal_in(&mut undone, id, "go", &1).await?;
    undone.rollback().await?;
    let mut tx = rig.pool.begin().await?;
    rig.client
        .signal_in(&mut tx, JobRef::key::<Task>("k"), "go", &2)
        .await?;
    rig.parks_on(id, "signal go").await?;

    // Later wakes come and go meanwhile.
    for n in 3..6 {
        let other = rig.enqueue(Task(n)).await?;
        rig.parks_on(other, "signal go").await?;
        rig.client.signal(other, "go", &n).await?;
        rig.succeeds(other).await?;
    }
    tx.commit().await?;
    rig.succeeds(id).await?;
    assert_eq!(rig.effects().await?, [2, 3, 4, 5]);
    Ok(())
}

#[apply(on_both_and_lossy)]
async fn a_timeout_is_final_though_the_signal_comes_later(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move {
        let approved = ctx.signal_within::<i32>("approval", HOUR).await?;
        ctx.sleep("cool off", HOUR).await?;
        ctx.signal::<()>("end").await?;
        Ok(approved.unwrap_or(-1))
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    for wait in ["signal approval", "sleep cool off"] {
        let parked = rig.parks_on(id, wait).await?;
        rig.advance(MINUTE * 55).await?;
        assert_eq!(rig.status(id).await?, parked);
        rig.advance(MINUTE * 5).await?;
    }
    let job = rig.parks_on(id, "signal end").await?;
    assert!(job.started_at.unwrap() >= job.created_at + HOUR * 2);
    assert!(!rig.client.signal(id, "approval", &5).await?);
    rig.client.signal(id, "end", &()).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, -1);
    Ok(())
}

#[apply(on_both)]
async fn a_wait_beside_running_steps_parks_only_after_them_and_any_wait_resumes(
    rig: &Rig,
) -> Result {
    let ran = Log::new();
    rig.workers(1, move |_, ctx| async move {
        let steps = async {
            for n in 0..3 {
                let step = ctx.step(n.to_string(), || async {
                    ran.push(n);
                    dawdle(30).await;
                    Ok(())
                });
                step.await?;
            }
            ctx.signal::<i32>("b").await?;
            ctx.step("after b", || async { Ok(ran.push(3)) }).await
        };
        Ok(tokio::try_join!(ctx.signal::<i32>("a"), steps)?.0)
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.parks_on(id, "signal a or signal b").await?;
    rig.client.signal(id, "b", &2).await?;
    rig.parks_on(id, "signal a").await?;
    rig.client.signal(id, "a", &1).await?;
    rig.succeeds(id).await?;
    assert_eq!(ran.all(), [0, 1, 2, 3]);
    Ok(())
}

#[apply(on_both)]
async fn each_stretch_has_all_its_attempts_and_a_parked_job_frees_its_limit(rig: &Rig) -> Result {
    rig.client.set_limit("one", Limit::new().at_once(1)).await?;
    let runs = Log::new();
    rig.workers(1, move |Task(n), ctx| async move {
        runs.push(n);
        if ctx.attempt() < 3 {
            return Err("not yet".into());
        }
        ctx.signal("go").await
    })
    .await?;
    let ids = rig
        .enqueue_all([1, 2].map(|n| task(n).limit("one")))
        .await?;
    rig.count_reaches("waiting_on = 'signal go'", 2).await?;

    // A cancel and a retry leave it waiting for the same thing.
    rig.client.cancel(ids[0]).await?;
    rig.client.retry(ids[0]).await?;
    rig.parks_on(ids[0], "signal go").await?;
    rig.client.signal(ids[0], "go", &1).await?;
    assert_eq!(rig.succeeds(ids[0]).await?.errors.len(), 4);
    assert_eq!(runs.sorted(), [1, 1, 1, 1, 1, 1, 2, 2, 2]);
    Ok(())
}

/// Sums its children's outputs, and adds what a signal gives within a day.
#[derive(Serialize, Deserialize)]
struct Sum(i32);

impl Job for Sum {
    const KIND: &'static str = "sum";
    type Output = i32;
}

#[apply(on_postgres)]
async fn both_test_kits_run_a_workflow_with_no_real_waiting(rig: &Rig) -> Result {
    let ran = Log::new();
    let sum = move |Sum(count), ctx: Context| async move {
        ctx.step("note", || async { Ok(ran.push(())) }).await?;
        let children = ctx
            .spawn("parts", (0..count).map(|n| task(n).delay(HOUR)))
            .await?;
        let parts: i32 = ctx.try_join::<Task>(&children).await?.iter().sum();
        ctx.sleep("nap", HOUR).await?;
        let extra = ctx.signal_within("extra", 24 * HOUR).await?.unwrap_or(100);
        Ok::<_, JobError>(parts + extra + ctx.signal::<i32>("end").await?)
    };
    let part = handler(|Task(n), _| async move { Ok(n) });
    let parked = |on: &str| TestOutcome::Parked(on.into());

    let flow = TestWorkflow::new(Sum(4), sum)?
        .handle(part)?
        .crash_after_each_step()
        .crash_during("note");
    assert_eq!(flow.run().await, parked("children parts"));
    flow.skip(HOUR);
    assert_eq!(flow.run().await, parked("sleep nap"));
    assert_eq!(flow.run_to_end().await, parked("signal end"));
    flow.signal("extra", &5)?;
    flow.signal("end", &1_000)?;
    assert_eq!(flow.run().await, TestOutcome::Succeeded(1_106));
    assert_eq!(flow.steps(), ["note", "parts", "nap", "extra", "end"]);
    assert_eq!((ran.all().len(), flow.enqueued::<Task>()?.len()), (2, 4));

    let drain = async || {
        anyhow::Ok(
            soon(worker_pg::testing::drain(
                &rig.ledger,
                rig.worker().await?.handle(sum).handle(part),
            ))
            .await??,
        )
    };
    let id = rig.enqueue(Sum(4)).await?;
    assert_eq!(drain().await?.len(), 4);
    rig.client.signal(id, "extra", &5).await?;
    rig.client.signal(id, "end", &1_000).await?;
    drain().await?;
    assert_eq!(rig.client.output::<Sum>(id).await?, 1_106);
    Ok(())
}

#[apply(on_both)]
async fn a_wait_ends_though_a_step_beside_it_keeps_the_job_from_parking(rig: &Rig) -> Result {
    let slept = Gate::new();
    let run = handler(move |_, ctx| async move {
        let long = ctx.step("long", || async {
            slept.pass().await;
            Ok(1)
        });
        let waits = async {
            ctx.sleep("short", millis(200)).await?;
            ctx.call("child", Echo(1.into())).await?;
            slept.open();
            Ok(())
        };
        Ok(tokio::try_join!(long, waits)?.0)
    });
    rig.fleet(1, |worker| worker.handle(run).handle(echo))
        .await?;
    rig.succeeds(rig.enqueue(Task(0)).await?).await.map(drop)
}

#[apply(on_postgres)]
async fn a_signal_of_the_wrong_type_is_set_aside_and_can_be_sent_again(rig: &Rig) -> Result {
    rig.workers(1, await_go).await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.client.signal(id, "go", &"yes").await?;
    let admin = worker_pg::admin::Admin::new(rig.ledger.clone());
    let problem = async || Ok(admin.unread_signals(id, 1).await?.1[0].problem.clone());
    let problem = eventually(problem, Option::is_some).await?.unwrap();
    assert!(problem.starts_with("it is not a `i32`"), "{problem}");
    assert!(rig.parks_on(id, "signal go").await?.errors.is_empty());
    assert!(rig.client.signal(id, "go", &5).await?);
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 5);
    Ok(())
}

#[apply(on_postgres)]
async fn an_attempt_that_ends_before_it_has_set_a_signal_aside_leaves_that_to_the_next(
    rig: &Rig,
) -> Result {
    rig.execute(
        "create sequence deletes;
         create function refuse_once() returns trigger language plpgsql as $$ begin
             if nextval('public.deletes') = 1 then raise sqlstate 'WK001'; end if;
             return new;
         end $$;
         create trigger refuse_once before update on worker.journal for each row execute function refuse_once()",
    )
    .await?;
    let id = rig.enqueue(task(0).retry_policy(attempts(3))).await?;
    rig.client.signal(id, "go", &"yes").await?;
    rig.workers(1, await_go).await?;
    assert_eq!(rig.parks_on(id, "signal go").await?.errors.len(), 1);
    assert!(rig.client.signal(id, "go", &5).await?);
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 5);
    Ok(())
}

#[apply(on_postgres)]
async fn a_signal_is_heard_after_the_clock_has_gone_back(rig: &Rig) -> Result {
    rig.workers(1, await_go).await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.parks_on(id, "signal go").await?;
    rig.is_empty(&["wake"]).await?;
    // As if the ledger had last been written at a time that is now ten years off.
    rig.execute("select setval('worker.time_seen', worker.micros(now() + '10 years') / 1000)")
        .await?;
    rig.client.signal(id, "go", &5).await?;
    rig.succeeds(id).await?;

    assert_eq!(rig.effects().await?, [5]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_signal_resumes_a_parked_job_long_before_its_timeout(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx: Context| async move {
        Ok(ctx.signal_within("go", DAY).await?.unwrap_or(0))
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.parks_on(id, "signal go").await?;
    rig.client.signal(id, "go", &5).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 5);
    Ok(())
}
