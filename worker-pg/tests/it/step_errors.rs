//! A step has its own attempts. Only its final error reaches the handler, and that is recorded.

use crate::races::{effect, replays};
use crate::support::*;

#[apply(on_both)]
async fn a_step_that_fails_once_beside_a_wait_is_tried_again(rig: &Rig) -> Result {
    let heard = Log::new();
    let run = handler(|_, ctx| async move {
        let mail = ctx.step("mail", || async {
            match ctx.attempt() {
                1 => Err(JobError::retry_after(
                    HOUR,
                    std::io::Error::other("no route"),
                )),
                _ => write_effect(Task(1), ctx.clone()).await,
            }
        });
        let (mail, reply) = tokio::join!(mail, ctx.signal::<i32>("reply"));
        Ok(mail? + reply?)
    });
    let hear = move |it: &Failure| _ = heard.push((it.error.is::<std::io::Error>(), it.will_retry));
    rig.fleet(1, |worker| worker.handle(run).on_failure(hear))
        .await?;
    let member = || task(0).group(Group::new("g", 1));
    let (id, behind) = (rig.enqueue(member()).await?, rig.enqueue(member()).await?);
    let job = rig.parks_on(id, "step mail or signal reply").await?;
    let admin = worker_pg::admin::Admin::new(rig.ledger.clone());
    assert_eq!(admin.stalled_by(&admin.job(behind).await?).await?, Some(id));
    assert_eq!(
        (messages(&job), heard.has(1).await?),
        (vec!["no route"], vec![(true, true)])
    );

    // As for any job between attempts, making it due cuts the backoff short.
    rig.client.reschedule(id, std::time::UNIX_EPOCH).await?;
    rig.parks_on(id, "signal reply").await?;
    assert_eq!(rig.effects().await?, [1]);
    let steps = rig.client.steps(id).await?;
    let mail = steps.iter().find(|step| step.name == "mail").unwrap();
    assert_eq!(
        (mail.attempts, mail.errors[0].message.as_str()),
        (Some(2), "no route")
    );
    Ok(())
}

#[apply(on_both)]
async fn a_final_error_that_nothing_acts_on_fails_the_job_before_it_parks(rig: &Rig) -> Result {
    let is_mended = Gate::new();
    rig.workers(1, move |_, ctx| async move {
        let mail = ctx.step("mail", || async {
            Ok(futures_util::FutureExt::now_or_never(is_mended.pass()).ok_or("no route")?)
        });
        let (mail, reply) = tokio::join!(mail, ctx.signal::<i32>("reply"));
        mail.and(reply)
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    assert_eq!(messages(&rig.fails(id).await?), ["no route"; 3]);

    is_mended.open();
    rig.client.retry(id).await?;
    rig.parks_on(id, "signal reply").await.map(drop)
}

#[apply(on_both)]
async fn an_error_that_was_acted_on_stands_through_waits_and_retries(rig: &Rig) -> Result {
    let charges = Log::new();
    rig.workers(1, move |_, ctx| async move {
        effect(&ctx, 1).await?;
        // It would pass the second time.
        let charge = ctx.step("charge", || async {
            match charges.push(()) {
                1 => Err(JobError::permanent("declined")),
                _ => Ok(()),
            }
        });
        if let Err(error) = charge.await {
            effect(&ctx, -1).await?;
            replays(&ctx, 2).await?;
            return Err(error);
        }
        effect(&ctx, 2).await
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.fails(id).await?;
    rig.client.retry(id).await?;
    assert_eq!(messages(&rig.fails(id).await?), ["declined"; 2]);
    assert_eq!(rig.effects().await?, [-1, 1]);

    let unknown = rig.client.retry_from(id, "nothing").await.unwrap_err();
    assert!(
        unknown.to_string().contains("no step of that name"),
        "{unknown}"
    );
    let forgotten = rig.client.retry_from(id, "charge").await?;
    assert_eq!(forgotten, ["charge", "write -1", "again 0", "again 1"]);
    rig.succeeds(id).await?;
    assert_eq!(rig.effects().await?, [-1, 1, 2]);
    Ok(())
}

#[apply(on_postgres)]
async fn an_error_is_acted_on_as_soon_as_the_next_step_begins(rig: &Rig) -> Result {
    let (charges, releases) = (Log::new(), Log::new());
    rig.workers(1, move |_, ctx| async move {
        let charge = ctx.step("charge", || async {
            Err::<(), _>(JobError::permanent(charges.push(()).to_string()))
        });
        charge.await.ok();
        let release = ctx.step("release", || async {
            if releases.push(()) == 1 {
                hang::<()>().await;
            }
            Ok(0)
        });
        release.await
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    releases.has(1).await?;
    rig.client.cancel(id).await?;
    rig.pass().await?;
    rig.reaches(id, JobState::Cancelled).await?;
    rig.client.retry(id).await?;
    rig.succeeds(id).await?;
    assert_eq!(charges.all().len(), 1);
    Ok(())
}

#[apply(on_both)]
async fn twelve_steps_that_fail_once_each_do_not_use_up_the_job(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move {
        for n in 0..12 {
            let step = ctx.step(n.to_string(), || async {
                write_effect(Task(n), ctx.clone()).await?;
                Ok((ctx.attempt() > 1).then_some(()).ok_or("not yet")?)
            });
            step.await?;
        }
        Ok(0)
    })
    .await?;
    let job = rig.succeeds(rig.enqueue(Task(0)).await?).await?;
    assert_eq!(
        (job.errors.len(), rig.effects().await?),
        (12, numbers(0..12))
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_step_has_its_own_policy_and_timeout_and_a_snooze_spends_nothing(rig: &Rig) -> Result {
    let tries = Log::new();
    rig.workers(1, move |_, ctx| async move {
        let policy = StepPolicy::new()
            .retry_policy(attempts(5))
            .timeout(millis(30));
        let slow = ctx.step_with("slow", policy, || async {
            match tries.push((ctx.attempt(), ctx.max_attempts())) {
                1 | 2 => Err(JobError::snooze(millis(10))),
                _ => hang::<Result<(), _>>().await,
            }
        });
        assert_eq!(
            slow.await.unwrap_err().to_string(),
            r#"step "slow": timed out after 30ms"#
        );
        Ok(0)
    })
    .await?;
    let job = rig
        .succeeds(rig.enqueue(task(0).retry_policy(attempts(1))).await?)
        .await?;
    assert_eq!(
        (job.errors.len(), tries.all()),
        (4, [1, 1, 1, 2, 3, 4, 5].map(|n| (n, 5)).into())
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_step_that_is_throttled_holds_back_the_limit_once_the_others_have_ended(
    rig: &Rig,
) -> Result {
    rig.client.set_limit("api", Limit::new().at_once(5)).await?;
    rig.workers(1, |_, ctx| async move {
        let refused = Gate::new();
        let call = ctx.step("call", || async {
            refused.open();
            Err::<i32, _>(JobError::throttled(HOUR))
        });
        let other = ctx.step("other", || async {
            refused.pass().await;
            dawdle(50).await;
            write_effect(Task(1), ctx.clone()).await
        });
        let (call, other) = tokio::join!(call, other);
        call.or(other)
    })
    .await?;
    rig.enqueue(task(0).limit("api")).await?;
    rig.count_reaches("run_at > now() + '50 minutes' and errors = '[]'", 1)
        .await?;
    assert_eq!(rig.effects().await?, [1]);
    rig.do_not_start(&[rig.enqueue(task(1).limit("api")).await?])
        .await
}

#[apply(on_postgres)]
async fn a_mistake_cannot_be_caught_and_acted_on(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move {
        effect(&ctx, 1).await?;
        if effect(&ctx, 1).await.is_err() {
            effect(&ctx, -1).await?;
        }
        Ok(0)
    })
    .await?;
    let job = rig.fails(rig.enqueue(Task(0)).await?).await?;
    assert!(messages(&job)[0].contains("used twice"), "{job:#?}");
    assert_eq!(rig.effects().await?, [1]);
    Ok(())
}
