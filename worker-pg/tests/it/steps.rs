//! G12: a recorded step never runs again, and its writes commit with its record.

use worker_core::limits::MAX_JSON_BYTES;

use crate::support::*;

async fn effect_step(ctx: &Context, n: i32) -> Result<i32, JobError> {
    ctx.step(format!("write {n}"), || write_effect(Task(n), ctx.clone()))
        .await
}

#[apply(on_both_and_lossy)]
async fn a_retry_goes_on_from_the_step_that_failed(rig: &Rig) -> Result {
    let (ran, keys) = (Log::new(), Log::new());
    rig.workers(2, move |_, ctx| async move {
        let first = ctx.step("first", || async {
            ran.push("first");
            keys.push(ctx.stable_key());
            ctx.follow_up(Echo("told".into()))?;
            write_effect(Task(1), ctx.clone()).await
        });
        let first = first.await?;
        let second = ctx.step("second", || async {
            ran.push("second");
            keys.push(ctx.blocking(Context::stable_key).await?);
            write_effect(Task(2), ctx.clone()).await?;
            match ctx.attempt() {
                1 => Err("not yet".into()),
                _ => Ok(20),
            }
        });
        Ok(first + second.await? + write_effect(Task(3), ctx).await?)
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 24);
    assert_eq!(
        (ran.all(), rig.effects().await?),
        (vec!["first", "second", "second"], vec![1, 2, 3])
    );
    assert_eq!(rig.count("kind = 'echo'").await?, 1);

    let keys = keys.all();
    assert!(
        keys[0] != keys[1] && keys[1] == keys[2] && keys[0] != id.to_string(),
        "{keys:?}"
    );
    let steps = rig.client.steps(id).await?;
    let steps = Vec::from_iter(
        steps
            .iter()
            .map(|step| (step.name.as_str(), step.result.as_deref())),
    );
    assert_eq!(steps, [("first", Some("1")), ("second", Some("20"))]);
    rig.client.delete(id).await?;
    rig.is_empty(&["journal"]).await
}

#[apply(on_both)]
async fn steps_under_join_each_have_their_own_transaction(rig: &Rig) -> Result {
    let (begun, all_begun) = (Log::new(), Gate::new());
    rig.workers(1, move |_, ctx| async move {
        let step = |n: i32| {
            let ctx = &ctx;
            ctx.step(n.to_string(), move || async move {
                write_effect(Task(n), ctx.clone()).await?;
                if begun.push(n) == 3 {
                    all_begun.open();
                }
                all_begun.pass().await;
                match (n, ctx.attempt()) {
                    (2, 1) => Err("only this one rolls back".into()),
                    _ => Ok(n),
                }
            })
        };
        let (a, b, c) = tokio::join!(step(1), step(2), step(3));
        Ok(a? + b? + c?)
    })
    .await?;
    let job = rig.succeeds(rig.enqueue(Task(0)).await?).await?;
    assert_eq!(messages(&job), ["only this one rolls back"]);
    assert_eq!(rig.effects().await?, [1, 2, 3]);
    Ok(())
}

#[apply(on_both)]
async fn a_worker_that_has_lost_its_job_can_record_no_step(rig: &Rig) -> Result {
    let (gate, results) = (Gate::new(), Log::new());
    rig.workers(1, move |Task(n), ctx| async move {
        let step = ctx.step("late", || async {
            if n == 1 {
                write_effect(Task(n), ctx.clone()).await?;
            }
            results.push(None);
            gate.pass().await;
            Ok(n)
        });
        results.push(Some(step.await.is_ok()));
        Ok(n)
    })
    .await?;
    // The heartbeat is too slow to tell the handlers, so only the fence stops them.
    let ids = rig.enqueue_all([Task(1), Task(2)]).await?;
    results.has(2).await?;
    for id in &ids {
        rig.client.cancel(*id).await?;
    }
    gate.open();
    rig.count_reaches("state = 'cancelled'", 2).await?;
    assert!(!results.all().contains(&Some(true)));
    assert!(rig.effects().await?.is_empty());
    rig.is_empty(&["journal"]).await
}

#[apply(on_both)]
async fn after_a_crash_another_worker_goes_on_from_the_last_step(rig: &Rig) -> Result {
    let reached = Gate::new();
    let run = handler(move |_, ctx| async move {
        effect_step(&ctx, 1).await?;
        let second = ctx.step("second", || async {
            write_effect(Task(2), ctx.clone()).await?;
            if ctx.attempt() == 1 {
                reached.open();
                hang::<()>().await;
            }
            Ok(2)
        });
        second.await
    });
    let doomed = rig.doomed(|worker| worker.handle(run)).await?;
    let id = rig.enqueue(Task(0)).await?;
    soon(reached.pass()).await?;
    rig.crash(doomed).await?;
    rig.workers(1, run).await?;
    rig.succeeds(id).await?;
    assert_eq!(rig.effects().await?, [1, 2]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_step_that_is_dropped_rolls_back_while_the_handler_goes_on(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move {
        let lock = async || {
            sqlx::query("lock table effect")
                .execute(&mut *ctx.tx().await?)
                .await?;
            write_effect(Task(1), ctx.clone()).await
        };
        let locked = Gate::new();
        let abandoned = ctx.step("abandoned", || async {
            lock().await?;
            locked.open();
            hang::<Result<i32, JobError>>().await
        });
        tokio::select! {
            _ = abandoned => {}
            () = locked.pass() => {}
        }
        ctx.step("next", lock).await
    })
    .await?;
    assert_eq!(rig.succeeds(rig.enqueue(Task(0)).await?).await?.attempt, 1);
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}

#[apply(on_postgres)]
async fn mistakes_fail_the_job_with_an_error_that_names_the_step(rig: &Rig) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        let fine = || async { Ok(0) };
        match n {
            0 => drop((
                ctx.step("twice", fine).await?,
                ctx.sleep("twice", HOUR).await?,
            )),
            1 => drop(
                ctx.step("large", || async { Ok("x".repeat(MAX_JSON_BYTES)) })
                    .await?,
            ),
            2 => drop((
                write_effect(Task(n), ctx.clone()).await?,
                ctx.sleep("nap", HOUR).await?,
            )),
            3 => ctx.step("outer", || ctx.sleep("inner", HOUR)).await?,
            4 => drop(ctx.step("nan", || async { Ok(f64::NAN) }).await?),
            5 => drop(ctx.spawn("bad", [task(1).priority(50)]).await?),
            6 => drop(ctx.spawn("many", (0..i32::MAX).map(Task)).await?),
            7 => drop(ctx.step("", fine).await?),
            9 => drop(
                ctx.spawn("line", [task(-1).group(Group::new("9", 1))])
                    .await?,
            ),
            _ => {
                write_effect(Task(n), ctx.clone()).await?;
                effect_step(&ctx, n).await?;
            }
        }
        Ok(n)
    })
    .await?;
    let expected = [
        r#"step "twice": this name is used twice"#,
        r#"step "large": the result is 4194306 bytes"#,
        r#"step "nap": `ctx.tx()` is open outside a step"#,
        r#"step "inner": it is inside the step "outer""#,
        r#"step "nan": the result does not convert"#,
        r#"step "bad": invalid priority"#,
        r#"step "many": more than 250000 children"#,
        "invalid step name",
        r#"step "write 8": `ctx.tx()` is open outside a step"#,
        r#"step "line": ledger: error returned from database: a child cannot be in its parent's group"#,
    ];
    for (id, expected) in rig
        .enqueue_all((0..10).map(|n| task(n).group(Group::new(n.to_string(), 1))))
        .await?
        .into_iter()
        .zip(expected)
    {
        let job = rig.fails(id).await?;
        assert!(messages(&job)[0].starts_with(expected), "{job:#?}");
    }
    assert!(rig.effects().await?.is_empty());
    Ok(())
}

#[apply(on_postgres)]
async fn a_result_that_no_longer_fits_waits_for_a_worker_that_can_read_it(rig: &Rig) -> Result {
    let old = handler(|_, ctx| async move {
        let n = ctx.step("count", || async { Ok(7) }).await?;
        ctx.signal::<()>("go").await.map(|()| n)
    });
    let worker = rig.workers(1, old).await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.parks_on(id, "signal go").await?;
    worker.stop().await?;

    let new = rig.workers(1, |_, ctx| async move {
        ctx.step("count", || async { Ok(String::new()) })
            .await
            .map(|_| 0)
    });
    let new = new.await?;
    rig.client.signal(id, "go", &()).await?;
    let job = rig.status_where(id, |job| !job.errors.is_empty()).await?;
    assert!(
        messages(&job)[0].starts_with(r#"step "count": its recorded result is not a"#),
        "{job:#?}"
    );
    new.stop().await?;

    rig.workers(1, old).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 7);
    Ok(())
}

#[apply(on_postgres)]
async fn results_too_large_for_one_call_are_all_read_back(rig: &Rig) -> Result {
    let ran = Log::new();
    rig.workers(1, move |_, ctx| async move {
        let mut bytes = 0;
        for n in 0..7 {
            let step = ctx.step(n.to_string(), || async {
                Ok("x".repeat(3_000_000 + ran.push(n)))
            });
            bytes += step.await?.len() as i32;
        }
        ctx.sleep("replay", millis(50)).await.map(|()| bytes)
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 21_000_028);
    assert_eq!(ran.all(), numbers(0..7));
    Ok(())
}
