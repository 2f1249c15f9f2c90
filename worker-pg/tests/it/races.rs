//! G14: whichever branch of a race won, it wins in every run.

use futures_util::stream::{self, FuturesUnordered};
use futures_util::{FutureExt, StreamExt};

use crate::support::*;

pub async fn effect(ctx: &Context, n: i32) -> Result<i32, JobError> {
    ctx.step(format!("write {n}"), || write_effect(Task(n), ctx.clone()))
        .await
}

/// Has the handler run from the top so many more times.
pub async fn replays(ctx: &Context, count: u32) -> Result<(), JobError> {
    for n in 0..count {
        ctx.sleep(format!("again {n}"), millis(20)).await?;
    }
    Ok(())
}

#[apply(on_both)]
async fn with_no_worker_up_a_signal_and_a_sleep_count_in_the_order_that_they_came(
    rig: &Rig,
) -> Result {
    let order = handler(|Task(n), ctx| async move {
        let n = tokio::select! {
            paid = ctx.signal::<()>("paid") => paid.map(|()| n)?,
            late = ctx.sleep("deadline", HOUR) => late.map(|()| -n)?,
        };
        effect(&ctx, n).await?;
        replays(&ctx, 2).await.map(|()| n)
    });
    let worker = rig.workers(1, order).await?;
    let ids = rig.enqueue_all((1..=40).map(Task)).await?;
    rig.count_reaches("waiting_on is not null", 40).await?;
    worker.stop().await?;
    for (n, id) in (1..).zip(&ids) {
        if n == 21 {
            rig.advance(HOUR * 2).await?;
        }
        rig.client.signal(*id, "paid", &()).await?;
    }
    rig.workers(2, order).await?;
    rig.succeeded(40).await?;
    assert_eq!(
        rig.effects().await?,
        Vec::from_iter((-40..=-21).chain(1..=20))
    );
    Ok(())
}

#[apply(on_both)]
async fn the_first_of_two_steps_stays_the_first(rig: &Rig) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        let (ctx, asked) = (&ctx, Gate::new());
        let quotes = [1, 2].map(|vendor| {
            ctx.step(format!("quote {vendor}"), move || async move {
                // The second answers first, and the first just after.
                match vendor {
                    1 => asked.pass().await,
                    _ => asked.open(),
                }
                Ok(vendor)
            })
        });
        let mut quotes = FuturesUnordered::from_iter(quotes);
        let vendor = quotes.next().await.unwrap()?;
        effect(ctx, 10 * n + vendor).await?;
        replays(ctx, 3).await.map(|()| vendor)
    })
    .await?;
    rig.enqueue_all((1..=5).map(Task)).await?;
    rig.succeeded(5).await?;
    assert_eq!(rig.effects().await?, [12, 22, 32, 42, 52]);
    Ok(())
}

#[apply(on_postgres)]
async fn of_two_steps_that_race_only_the_winner_commits(rig: &Rig) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        let won = tokio::select! {
            a = effect(&ctx, n) => a?,
            b = effect(&ctx, -n) => b?,
        };
        replays(&ctx, 2).await.map(|()| won)
    })
    .await?;
    let mut winners = Vec::new();
    for n in 1..=10 {
        winners.push(soon(rig.client.output::<Task>(rig.enqueue(Task(n)).await?)).await??);
    }
    winners.sort();
    assert_eq!(rig.effects().await?, winners);
    Ok(())
}

#[apply(on_both)]
async fn a_step_that_tokios_timeout_dropped_is_not_run_by_a_later_run(rig: &Rig) -> Result {
    let began = Log::new();
    rig.workers(1, move |_, ctx| async move {
        // It would be quick the second time.
        let slow = ctx.step("slow", || async {
            if began.push(()) == 1 {
                hang::<()>().await;
            }
            write_effect(Task(1), ctx.clone()).await
        });
        let n = match tokio::time::timeout(millis(150), slow).await {
            Ok(n) => n?,
            Err(_) => effect(&ctx, 2).await?,
        };
        replays(&ctx, 2).await.map(|()| n)
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 2);
    assert_eq!((rig.effects().await?, began.all().len()), (vec![2], 1));
    assert_eq!(
        rig.client.steps(id).await?[0].outcome,
        Some(StepOutcome::Dropped)
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_step_that_is_dropped_as_it_commits_is_handed_over_by_the_next_run(rig: &Rig) -> Result {
    rig.execute(
        "create function slow() returns trigger language plpgsql as $$ begin perform pg_advisory_xact_lock(7); return null; end $$;
         create constraint trigger slow after insert on effect initially deferred for each row execute function slow()",
    )
    .await?;
    let mut lock = rig.pool.begin().await?;
    sqlx::query("select pg_advisory_xact_lock(7)")
        .execute(&mut *lock)
        .await?;
    let (timer, runs) = (Gate::new(), Log::new());
    rig.workers(1, move |_, ctx| async move {
        let is_first = runs.push(()) == 1;
        tokio::select! {
            n = effect(&ctx, 1) => n,
            () = timer.pass(), if is_first => effect(&ctx, 2).await,
        }
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    holds_up_another(rig, &mut lock).await?;
    timer.open();
    runs.has(2).await?;
    lock.rollback().await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 1);
    assert_eq!(
        (rig.effects().await?, rig.status(id).await?.attempt),
        (vec![1], 1)
    );
    Ok(())
}

#[apply(on_both)]
async fn a_timeout_goes_on_while_the_job_is_parked_and_drops_a_running_step(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move {
        let stuck = ctx.step("stuck", hang::<Result<(), JobError>>);
        assert_eq!(ctx.timeout("quick", millis(100), stuck).await?, None);
        let began = ctx.now("began").await?;
        let both = async { tokio::try_join!(ctx.signal::<()>("a"), ctx.signal::<()>("b")) };
        assert_eq!(ctx.timeout("slow", HOUR, both).await?, None);
        ctx.sleep_until("noon", began + HOUR * 3).await?;
        Ok((ctx.now("ended").await?.duration_since(began)?.as_secs() / 3600) as i32)
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.parks_on(id, "signal a or signal b or sleep slow")
        .await?;
    assert!(rig.client.signal(id, "a", &()).await?);
    rig.parks_on(id, "signal b or sleep slow").await?;
    rig.advance(HOUR * 2).await?;
    rig.parks_on(id, "sleep noon").await?;
    assert!(!rig.client.signal(id, "b", &()).await?);
    rig.advance(HOUR).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 3);
    Ok(())
}

#[apply(on_postgres)]
async fn waits_that_ended_while_nothing_polled_them_keep_their_order(rig: &Rig) -> Result {
    let seen = Log::new();
    rig.workers(1, move |_, ctx| async move {
        let mut late = ctx.sleep("late", HOUR * 2).boxed();
        let mut early = ctx.sleep("early", HOUR).boxed();
        tokio::select! {
            _ = &mut late => {}
            _ = &mut early => {}
            next = ctx.signal::<()>("next") => next?,
        }
        ctx.sleep("nap", DAY).await?;
        seen.push(tokio::select! { _ = late => "late", _ = early => "early" });
        replays(&ctx, 4).await.map(|()| 0)
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.client.signal(id, "next", &()).await?;
    rig.parks_on(id, "sleep nap").await?;
    rig.advance(DAY).await?;
    rig.succeeds(id).await?;
    assert!(
        seen.all().len() > 1 && !seen.all().contains(&"late"),
        "{:?}",
        seen.all()
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_wait_in_a_loop_over_a_buffered_stream_of_steps_parks(rig: &Rig) -> Result {
    let went_on = Gate::new();
    rig.workers(1, move |_, ctx| async move {
        let ctx = &ctx;
        let step = |n: i32| {
            ctx.step(n.to_string(), move || async move {
                if n > 0 {
                    went_on.pass().await;
                }
                Ok(n)
            })
        };
        let (mut steps, mut order) = (stream::iter(0..4).map(step).buffered(3), 0);
        while let Some(n) = steps.next().await {
            order = order * 10 + n? + ctx.signal::<i32>("go").await?;
        }
        Ok(order)
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.parks_on(id, "signal go").await?;
    went_on.open();
    for _ in 0..4 {
        rig.client.signal(id, "go", &1).await?;
    }
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 1234);
    Ok(())
}

#[apply(on_postgres)]
async fn a_step_that_never_stops_yielding_holds_up_no_other_branch(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move {
        let spin = ctx.step("spin", || async {
            loop {
                tokio::task::coop::consume_budget().await;
            }
        });
        Ok(ctx.timeout("limit", millis(50), spin).await?.unwrap_or(7))
    })
    .await?;
    assert_eq!(
        soon(rig.client.output::<Task>(rig.enqueue(Task(0)).await?)).await??,
        7
    );
    Ok(())
}

#[apply(on_postgres)]
async fn steps_in_tasks_of_their_own_and_in_hooks_are_each_done_once(rig: &Rig) -> Result {
    let run = handler(|_, ctx| async move {
        let mut tasks = tokio::task::JoinSet::new();
        for n in 1..=3 {
            let ctx = ctx.clone();
            tasks.spawn(async move {
                Ok::<_, JobError>(effect(&ctx, n).await? + effect(&ctx, 10 * n).await?)
            });
        }
        let sum = tasks.join_all().await.into_iter().sum::<Result<i32, _>>()?;
        replays(&ctx, 2).await.map(|()| sum)
    });
    let hooked = |worker: Worker| {
        worker
            .handle(run)
            .around_attempt(|ctx, attempt| async move {
                match effect(&ctx, 100).await {
                    Ok(_) => attempt.await,
                    Err(error) => attempt.end_with(error),
                }
            })
    };
    rig.fleet(1, hooked).await?;
    assert_eq!(
        soon(rig.client.output::<Task>(rig.enqueue(Task(0)).await?)).await??,
        66
    );
    assert_eq!(rig.effects().await?, [1, 2, 3, 10, 20, 30, 100]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_step_whose_turn_has_come_is_not_overtaken_before_it_commits(rig: &Rig) -> Result {
    rig.workers(1, |Task(yields), ctx| async move {
        let written = Gate::new();
        let plain = ctx.step("plain", || async {
            written.pass().await;
            for _ in 0..yields {
                tokio::task::yield_now().await;
            }
            Ok(0)
        });
        let writing = ctx.step("writing", || async {
            write_effect(Task(yields), ctx.clone()).await?;
            written.open();
            Ok(1)
        });
        tokio::select! { biased; n = plain => n, n = writing => n }
    })
    .await?;
    let mut wrote = Vec::new();
    for yields in 0..4 {
        let won = soon(rig.client.output::<Task>(rig.enqueue(Task(yields)).await?)).await??;
        wrote.extend((won == 1).then_some(yields));
    }
    assert_eq!(rig.effects().await?, wrote);
    Ok(())
}

#[apply(on_postgres)]
async fn a_child_that_ended_in_time_wins_though_its_parent_runs_late(rig: &Rig) -> Result {
    let run = handler(|_, ctx| async move {
        let call = ctx.call::<Echo>("call", JobRequest::new(Echo(1.into())).queue("other"));
        Ok(ctx.timeout("limit", HOUR, call).await?.map_or(0, |_| 1))
    });
    let worker = rig.workers(1, run).await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.parks_on(id, "sleep limit or children call").await?;
    worker.stop().await?;
    let other = Worker::new(rig.another_ledger().await?).queue("other", Source::postgres());
    rig.start(other.handle(echo)).await?;
    rig.succeeded(1).await?;
    rig.advance(HOUR * 2).await?;
    rig.workers(1, run).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 1);
    Ok(())
}

#[apply(on_postgres)]
async fn a_branch_that_awaits_something_else_on_its_way_to_a_record_is_waited_for(
    rig: &Rig,
) -> Result {
    let seen = Log::new();
    rig.workers(1, move |_, ctx| async move {
        for round in 0..3 {
            let (ctx, has_won) = (&ctx, Gate::new());
            let branches = [0, 1].map(|n| async move {
                if n == 0 {
                    dawdle(20).await;
                }
                let work = || async move {
                    if n == 1 {
                        has_won.pass().await;
                    }
                    Ok(n)
                };
                ctx.step(format!("{round} {n}"), work).await
            });
            let mut branches = FuturesUnordered::from_iter(branches);
            seen.push(branches.next().await.unwrap()?);
            has_won.open();
            branches.next().await;
        }
        replays(&ctx, 1).await.map(|()| 0)
    })
    .await?;
    rig.succeeds(rig.enqueue(Task(0)).await?).await?;
    assert!(
        !seen.all().contains(&1) && seen.all().len() > 3,
        "{:?}",
        seen.all()
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_step_that_a_shutdown_drops_is_run_by_the_next_worker(rig: &Rig) -> Result {
    let began = Log::new();
    let run = handler(move |Task(n), ctx| async move {
        let long = ctx.step("long", || async {
            if began.push(()) <= 2 {
                hang::<()>().await;
            }
            Ok(n)
        });
        tokio::select! {
            n = long => return n,
            () = ctx.shutting_down() => {}
        }
        match n {
            0 => ctx.checkpoint(&n).await?,
            _ => drop(effect(&ctx, n).await?),
        }
        Err(JobError::snooze(Duration::ZERO))
    });
    let leaving = rig
        .fleet(1, |worker| worker.shutdown_grace(HOUR).handle(run))
        .await?;
    rig.enqueue_all([Task(0), Task(1)]).await?;
    began.has(2).await?;
    leaving.stop().await?;
    rig.workers(1, run).await?;
    rig.succeeded(2).await
}

#[apply(case)]
async fn a_wait_that_a_select_may_or_may_not_have_polled_changes_no_later_one() -> Result {
    let run = handler(|_, ctx| async move {
        let mut digits = 0;
        for _ in 0..6 {
            tokio::select! { () = async {} => {}, _ = ctx.signal::<i32>("x") => unreachable!() }
            digits = digits * 10 + ctx.signal::<i32>("x").await?;
        }
        Ok(digits)
    });
    let flow = worker_core::testing::TestWorkflow::new(Task(0), run)?;
    for digit in 1..=6 {
        flow.run().await;
        flow.signal("x", &digit)?;
    }
    assert_eq!(
        flow.run().await,
        worker_core::testing::TestOutcome::Succeeded(123_456)
    );
    Ok(())
}
