//! `TestWorkflow`, beyond what `programs` compares with Postgres.

use std::collections::BTreeSet;

use worker_core::testing::TestOutcome::*;
use worker_core::testing::{TestAttempt, TestWorkflow};
use worker_pg::testing::with_database;

use crate::children::{Parent, same};
use crate::races::effect;
use crate::support::*;

#[apply(on_postgres)]
async fn each_step_has_a_transaction_which_errors_and_crashes_roll_back(rig: &Rig) -> Result {
    let run = handler(|_, ctx| async move {
        effect(&ctx, 1).await?;
        let second = ctx.step("second", || async {
            write_effect(Task(2), ctx.clone()).await?;
            Ok((ctx.attempt() > 1).then_some(()).ok_or("not yet")?)
        });
        second.await?;
        write_effect(Task(3), ctx).await
    });
    let flow = TestWorkflow::new(Task(0), run)?
        .crash_during("write 1")
        .crash_after_each_step();
    assert_eq!(
        with_database(flow, rig.pool.clone()).run().await,
        Succeeded(3)
    );
    assert_eq!(rig.effects().await?, [1, 2, 3]);
    Ok(())
}

#[apply(case)]
async fn hooks_see_each_run_and_a_deploy_mends_a_job_for_its_retry() -> Result {
    let (runs, failures) = (Log::new(), Log::new());
    let version = |is_mended: bool| {
        handler(move |_, ctx| async move {
            let first = ctx
                .step("first", || async { Ok(i32::from(is_mended)) })
                .await?;
            ctx.step("second", || async {
                Ok(is_mended.then_some(10 + first).ok_or("broken")?)
            })
            .await
        })
    };
    let mut flow = TestWorkflow::new(Task(0), version(false))?
        .on_failure(move |it| _ = failures.push((it.attempt, it.will_retry)))
        .around_attempt(move |_, attempt| async move {
            let ended = attempt.await;
            runs.push(ended.error().is_some());
            ended
        });
    assert_eq!(flow.run().await, Failed("broken".into()));
    flow.deploy(version(true))?;
    flow.retry()?;
    assert_eq!(flow.run().await, Succeeded(10));
    assert_eq!(runs.all(), [true, true, true, false]);
    assert_eq!(failures.all(), [(1, true), (2, true), (1, false)]);
    assert!(flow.retry_from("first").is_err());
    Ok(())
}

#[apply(case)]
async fn every_order_of_a_signal_a_child_and_a_timeout_is_tried() -> Result {
    let run = |_: Parent, ctx: Context| async move {
        let both = async { tokio::try_join!(ctx.signal::<i32>("go"), ctx.call("child", Task(1))) };
        Ok::<_, JobError>(
            ctx.timeout("limit", HOUR, both)
                .await?
                .map_or(0, |(a, b)| a + b),
        )
    };
    let start = || {
        TestWorkflow::new(Parent(0), run)?
            .handle(same)?
            .may_signal("go", &10)
    };
    let orders = TestWorkflow::in_every_order(start).await?;
    let orders = orders
        .iter()
        .map(|it| format!("{}: {:?}", it.events.join(", "), it.outcome));
    let expected = [
        "after 3600s: Succeeded(0)",
        "job task 1, after 3600s: Succeeded(0)",
        "job task 1, signal go: Succeeded(11)",
        "signal go, after 3600s: Succeeded(0)",
        "signal go, job task 1: Succeeded(11)",
    ];
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(orders)), expected);
    Ok(())
}

#[apply(case)]
async fn a_handler_that_parks_with_a_timer_of_tokios_pending_is_named() -> Result {
    let timed =
        handler(|_, ctx| async move { tokio::time::timeout(HOUR, ctx.signal("go")).await? });
    for outcome in [
        TestWorkflow::new(Task(0), timed)?.run().await,
        TestAttempt::new(Task(0))?.run(&timed).await,
    ] {
        assert!(
            matches!(&outcome, Failed(it) if it.starts_with(r#"step "go": the job parks here"#)),
            "{outcome:?}"
        );
    }
    let harmless = handler(|_, ctx| async move {
        tokio::select! {
            n = ctx.signal("go") => n,
            () = ctx.shutting_down() => Ok(0),
            () = ctx.cancelled() => Ok(0),
        }
    });
    assert_eq!(
        TestWorkflow::new(Task(0), harmless)?.run().await,
        Parked("signal go".into())
    );
    Ok(())
}

#[apply(case)]
async fn times_dependencies_debounces_and_deadlines_are_kept() -> Result {
    let ran = Log::new();
    let run = |_: Parent, ctx: Context| async move {
        let (now, save) = (ctx.now("now").await?, |n| {
            task(n).debounce(Debounce::new("k", MINUTE))
        });
        ctx.step("others", || async {
            let after = task(4).after([ctx.id()]);
            for job in [
                task(3).at(now + HOUR),
                save(1),
                save(2),
                task(5).after([ctx.id()]).start_within(MINUTE),
                after,
            ] {
                ctx.follow_up(job)?;
            }
            Ok(())
        })
        .await?;
        ctx.sleep("nap", HOUR * 2).await.map(|()| 0)
    };
    let flow =
        TestWorkflow::new(Parent(0), run)?.handle(handler(move |Task(n), _| async move {
            Ok(ran.push(n) as i32)
        }))?;
    flow.run().await;
    assert!(ran.all().is_empty());
    assert_eq!(
        (flow.run_to_end().await, ran.all()),
        (Succeeded(0), vec![2, 3, 4])
    );
    Ok(())
}

#[apply(case)]
async fn one_attempt_tells_of_a_steps_error_and_of_a_new_life() -> Result {
    let run = handler(|Task(n), ctx| async move {
        let step = ctx.step("call", || async {
            match ctx.attempt() {
                1 => Err(JobError::retry_after(HOUR, "busy")),
                _ => Ok(()),
            }
        });
        match n {
            0 => step.await.and(ctx.continue_as(Task(5)).await),
            _ => Ok(n),
        }
    });
    let first = TestAttempt::new(Task(0))?;
    assert_eq!(
        (first.run(&run).await, first.retry_delay()),
        (Retried("busy".into()), Some(HOUR))
    );
    assert_eq!(first.next_attempt().run(&run).await, Continued);
    assert_eq!(first.next_attempt().run(&run).await, Succeeded(5));

    // A test may use the context with no handler.
    let attempt = TestAttempt::new(Task(0))?;
    let steps = [1, 2].map(|n| {
        attempt
            .context()
            .step(n.to_string(), move || async move { Ok(n) })
    });
    let sum = soon(futures_util::future::try_join_all(steps)).await?;
    assert_eq!(sum.map_err(|error| error.to_string()), Ok(vec![1, 2]));
    Ok(())
}

#[apply(case)]
async fn a_signal_that_is_refused_or_set_aside_leaves_its_key_free() -> Result {
    let run = handler(|_, ctx| async move { ctx.signal("number").await });
    let flow = TestWorkflow::new(Task(0), run)?;
    assert!(flow.signal_once("number", "k", &f64::NAN).is_err());
    assert!(flow.signal_once("number", "k", &"seven")?);
    assert_eq!(flow.run().await, Parked("signal number".into()));
    assert!(flow.signal_once("number", "k", &7)?);
    assert!(!flow.signal_once("number", "k", &8)?);
    assert_eq!(flow.run().await, Succeeded(7));
    Ok(())
}

#[apply(case)]
async fn a_retry_leaves_alone_a_child_that_failed_before_continue_as() -> Result {
    let child_runs = Log::new();
    let run = handler(move |Task(n), ctx| async move {
        match n {
            0 => {
                ctx.spawn("child", [Task(9)]).await?;
                ctx.sleep("rest", HOUR).await?;
                return ctx.continue_as(Task(1)).await;
            }
            9 => _ = child_runs.push(()),
            _ => {}
        }
        Err(JobError::permanent("no"))
    });
    let flow = TestWorkflow::new(Task(0), run)?;
    assert_eq!(flow.run_to_end().await, Failed("no".into()));
    flow.retry()?;
    assert_eq!(flow.run_to_end().await, Failed("no".into()));
    assert_eq!(child_runs.all().len(), 1);
    Ok(())
}

#[apply(case)]
async fn an_earlier_run_shows_with_no_attempt_spent() -> Result {
    let run =
        handler(|_, ctx| async move { Ok(i32::from(ctx.ran_before() && ctx.attempt() == 1)) });
    assert_eq!(TestAttempt::new(Task(0))?.run(&run).await, Succeeded(0));
    let again = TestAttempt::new(Task(0))?.with_earlier_run();
    assert_eq!(again.run(&run).await, Succeeded(1));
    Ok(())
}

#[apply(case)]
async fn a_crash_that_was_planned_and_never_came_fails_the_test() -> Result {
    let run = handler(|Task(n), ctx| async move { ctx.step("pay", || async { Ok(n) }).await });
    let crashed = |name| anyhow::Ok(TestWorkflow::new(Task(1), run)?.crash_during(name));
    assert_eq!(crashed("pay")?.run().await, Succeeded(1));
    let problem = r#"a crash was planned at the step "pya", and no such step ran"#;
    assert_eq!(crashed("pya")?.run().await, Failed(problem.into()));
    Ok(())
}

#[apply(case)]
async fn a_planned_crash_must_come_in_one_of_the_orders() -> Result {
    let run = handler(|Task(n), ctx| async move {
        match ctx.timeout("limit", HOUR, ctx.signal::<()>("go")).await? {
            Some(()) => ctx.step("pay", || async { Ok(n) }).await,
            None => Ok(0),
        }
    });
    let crashed = |name| {
        let start = move || TestWorkflow::new(Task(1), run)?.may_signal("go", &());
        TestWorkflow::in_every_order(move || Ok(start()?.crash_during(name)))
    };
    let orders = crashed("pay").await?;
    let outcomes = Vec::from_iter(orders.into_iter().map(|order| order.outcome));
    assert_eq!(outcomes, [Succeeded(1), Succeeded(0)]);
    let error = crashed("pya").await.unwrap_err().to_string();
    assert!(error.contains(r#""pya", and no such step ran"#), "{error}");
    Ok(())
}

#[apply(case)]
async fn every_order_has_the_crash_that_is_planned_in_a_follow_up() -> Result {
    let sent = Log::new();
    let run = handler(move |Task(n), ctx| async move {
        if n == 0 {
            ctx.follow_up(Task(1))?;
        } else {
            let send = || async {
                sent.push(n);
                Ok(())
            };
            ctx.step("send", send).await?;
        }
        Ok(n)
    });
    TestWorkflow::in_every_order(|| Ok(TestWorkflow::new(Task(0), run)?.crash_during("send")))
        .await?;
    assert_eq!(sent.all(), [1, 1]);
    Ok(())
}
