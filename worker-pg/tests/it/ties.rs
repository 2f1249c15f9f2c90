//! An action on a job heeds its ties to other jobs, and does what it said.

use worker_pg::admin::{Action, Admin, Filter, State};

use crate::children::{Parent, same};
use crate::races::{effect, replays};
use crate::support::*;

fn failed() -> Filter {
    Filter {
        states: vec![State::Failed],
        ..Filter::default()
    }
}

#[apply(on_postgres)]
async fn a_spawn_that_is_given_another_order_fails_by_name(rig: &Rig) -> Result {
    let runs = Log::new();
    let parent = move |Parent(count), ctx: Context| async move {
        // As from a `HashMap`. The larger is cut short after its first batch.
        let is_first = runs.all().iter().all(|other| *other != count);
        runs.push(count);
        let jobs = (0..count).map(move |n| {
            assert!(!is_first || n < 1_200, "{DELIBERATE}");
            task(if is_first { n } else { count - 1 - n }).delay(HOUR * u32::from(count > 100))
        });
        let children = ctx.spawn("parts", jobs).await?;
        Ok::<_, JobError>(ctx.try_join::<Task>(&children).await?[0])
    };
    rig.fleet(1, |worker| worker.handle(parent).handle(same))
        .await?;
    for count in [100, 1_500] {
        let id = rig
            .enqueue(JobRequest::new(Parent(count)).retry_policy(attempts(3)))
            .await?;
        let job = rig.fails(id).await?;
        assert!(
            messages(&job)
                .pop()
                .unwrap()
                .starts_with(r#"step "parts": it was given other jobs"#),
            "{job:#?}"
        );
    }
    // The spawn that was left half made leaves no child to run.
    rig.count_reaches("state = 'cancelled'", 1_000).await
}

#[apply(on_postgres)]
async fn a_call_may_have_the_longest_name_and_be_given_a_request(rig: &Rig) -> Result {
    let parent = |_: Parent, ctx: Context| async move {
        ctx.call::<Task>("x".repeat(255), task(7).tag("t")).await
    };
    rig.fleet(1, |worker| worker.handle(parent).handle(same))
        .await?;
    assert_eq!(
        soon(rig.client.output::<Parent>(rig.enqueue(Parent(0)).await?)).await??,
        7
    );
    assert_eq!(rig.count("tags = '{t}'").await?, 1);
    Ok(())
}

#[apply(on_both)]
async fn what_a_join_has_read_stays_whatever_is_retried_or_deleted(rig: &Rig) -> Result {
    let (starts, ends) = (Log::new(), Log::new());
    let parent = move |_: Parent, ctx: Context| async move {
        let children = ctx
            .spawn("parts", [task(1).key("1"), task(2).key("2")])
            .await?;
        let results = ctx.join::<Task>(&children).await?;
        effect(&ctx, if results[0].is_ok() { 1 } else { -1 }).await?;
        ctx.signal::<()>("go").await?;
        match ends.push(results) {
            1 => Err(JobError::permanent("no")),
            _ => Ok(0),
        }
    };
    let child = handler(move |Task(n), _| async move {
        match n == 1 && starts.push(()) == 1 {
            true => Err(JobError::permanent("declined")),
            false => Ok(n),
        }
    });
    rig.fleet(1, |worker| worker.handle(parent).handle(child))
        .await?;
    let id = rig.enqueue(Parent(0)).await?;
    rig.parks_on(id, "signal go").await?;
    let children = Vec::from_iter(
        rig.records("kind = 'task'")
            .await?
            .iter()
            .map(|it| it.status.id),
    );
    rig.client.retry(children[0]).await?;
    rig.succeeds(children[0]).await?;
    rig.client.signal(id, "go", &()).await?;
    rig.fails(id).await?;
    for child in children {
        rig.client.delete(child).await?;
    }
    rig.client.retry(id).await?;
    rig.succeeds(id).await?;

    let ends = ends.all();
    assert!(
        ends[0] == ends[1] && ends[0][0].is_err() && ends[0][1] == Ok(2),
        "{ends:?}"
    );
    assert_eq!(rig.effects().await?, [-1]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_retry_leaves_alone_a_child_whose_failure_was_acted_on(rig: &Rig) -> Result {
    let starts = Log::new();
    let parent = |_: Parent, ctx: Context| async move {
        let error = ctx.call("charge", Task(1)).await.unwrap_err();
        replays(&ctx, 1).await.and(Err::<i32, _>(error))
    };
    let child =
        handler(move |_, _| async move { Err(JobError::permanent(starts.push(()).to_string())) });
    rig.fleet(1, |worker| worker.handle(parent).handle(child))
        .await?;
    let id = rig.enqueue(Parent(0)).await?;
    rig.fails(id).await?;
    rig.client.retry(id).await?;
    rig.fails(id).await?;
    assert_eq!(starts.all().len(), 1);
    Ok(())
}

#[apply(on_both)]
async fn a_debounced_job_that_failed_is_not_retried_over_a_later_one(rig: &Rig) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        match n {
            1 => Err(JobError::permanent("no")),
            _ => write_effect(Task(n), ctx).await,
        }
    })
    .await?;
    let save = |n| task(n).debounce(Debounce::new("k", millis(1)));
    let first = rig.enqueue(save(1)).await?;
    rig.fails(first).await?;
    rig.client.retry(first).await?;
    rig.fails(first).await?;
    let second = rig.enqueue(save(2)).await?;
    rig.succeeds(second).await?;

    let batch = Admin::new(rig.ledger.clone())
        .apply(Action::Retry, &failed())
        .await?;
    assert_eq!((batch.changed, batch.refused), (0, 1));
    // Failures are kept for longer than successes.
    rig.client.delete(second).await?;
    let refusal = rig.client.retry(first).await.unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("a later job has its debounce key"),
        "{refusal}"
    );
    Ok(())
}

async fn call_shared(_: Parent, ctx: Context) -> Result<i32, JobError> {
    ctx.call::<Task>("shared", task(7).key("shared")).await
}

async fn share_a_child(rig: &Rig) -> Result<([JobId; 2], JobId)> {
    let child = handler(|_, ctx| async move { ctx.signal("go").await });
    rig.fleet(1, |worker| worker.handle(call_shared).handle(child))
        .await?;
    let mut parents = Vec::new();
    for _ in 0..2 {
        parents.push(
            rig.parks_on(rig.enqueue(Parent(0)).await?, "children shared")
                .await?
                .id,
        );
    }
    let child = rig.records("kind = 'task'").await?[0].status.id;
    rig.parks_on(child, "signal go").await?;
    Ok(([parents[0], parents[1]], child))
}

#[apply(on_both)]
async fn a_shared_child_goes_on_for_the_parent_that_is_left(rig: &Rig) -> Result {
    let ([first, second], child) = share_a_child(rig).await?;
    rig.client.cancel(first).await?;
    rig.client.signal(child, "go", &7).await?;
    assert_eq!(soon(rig.client.output::<Parent>(second)).await??, 7);
    Ok(())
}

#[apply(on_both)]
async fn a_shared_child_is_cancelled_with_its_last_parent_and_revived_for_the_next(
    rig: &Rig,
) -> Result {
    let ([first, second], child) = share_a_child(rig).await?;
    tokio::try_join!(rig.client.cancel(first), rig.client.cancel(second))?;
    rig.reaches(child, JobState::Cancelled).await?;
    rig.client.retry(second).await?;
    assert_eq!(rig.status(child).await?.state, JobState::Queued);
    rig.client.cancel(second).await?;
    rig.count_reaches("state = 'cancelled'", 3).await?;

    let third = rig.enqueue(Parent(0)).await?;
    rig.parks_on(third, "children shared").await?;
    rig.client.signal(child, "go", &7).await?;
    assert_eq!(soon(rig.client.output::<Parent>(third)).await??, 7);
    Ok(())
}

#[apply(on_postgres)]
async fn a_shared_child_is_cancelled_though_one_cancel_commits_in_the_middle_of_the_other(
    rig: &Rig,
) -> Result {
    let ([first, second], child) = share_a_child(rig).await?;
    // Stops a cancel just as it has found the other parent to be going on.
    rig.execute(
        "alter function worker.is_cancelled rename to was_cancelled;
         create function worker.is_cancelled(p_id uuid) returns boolean language sql stable
         as 'select worker.was_cancelled(p_id) from pg_advisory_xact_lock(1)'",
    )
    .await?;
    let mut tx = rig.pool.begin().await?;
    let cancel = sqlx::query("select worker.cancel_job($1)");
    cancel.bind(first).execute(&mut *tx).await?;
    let commit = async {
        holds_up_another(rig, &mut tx).await?;
        anyhow::Ok(tx.commit().await?)
    };
    tokio::try_join!(commit, async { Ok(rig.client.cancel(second).await?) })?;
    rig.reaches(child, JobState::Cancelled).await.map(drop)
}

#[apply(on_both)]
async fn pages_that_call_one_another_all_end(rig: &Rig) -> Result {
    let page = |n: i32| JobRequest::new(Parent(n)).key(n.to_string());
    let crawl = move |Parent(n), ctx: Context| async move {
        ctx.call::<Parent>("link", page(n / 10 * 10 + (n + 1) % 10 % (n / 10)))
            .await
    };
    // Rings of two, three and four, whose pages all begin together.
    rig.enqueue_all([20, 21, 30, 31, 32, 40, 41, 42, 43].map(page))
        .await?;
    rig.fleet(2, |worker| worker.handle(crawl)).await?;
    rig.count_reaches(
        "state = 'failed' and errors::text like '%would close a cycle%'",
        9,
    )
    .await
}

#[apply(on_postgres)]
async fn a_sweep_acts_only_on_the_jobs_that_matched_when_it_asked(rig: &Rig) -> Result {
    let gate = Gate::new();
    rig.workers(1, move |Task(n), _| async move {
        if n < 5 {
            gate.pass().await;
        }
        Err(JobError::permanent("no"))
    })
    .await?;
    rig.enqueue_all((0..8).map(Task)).await?;
    rig.count_reaches("state = 'failed'", 3).await?;
    let admin = Admin::new(rig.ledger.clone());
    let asked = admin.as_of_now(&failed()).await?;
    gate.open();
    rig.count_reaches("state = 'failed'", 8).await?;
    assert_eq!(admin.apply(Action::Delete, &asked).await?.changed, 3);
    assert_eq!(rig.count("payload::integer < 5").await?, 5);

    // The same holds for jobs that have come back to be queued.
    rig.client.pause("default").await?;
    let queued = Filter {
        states: vec![State::Queued],
        ..Filter::default()
    };
    rig.enqueue(Task(9)).await?;
    let asked = admin.as_of_now(&queued).await?;
    admin.apply(Action::Retry, &failed()).await?;
    assert_eq!(admin.apply(Action::Cancel, &asked).await?.changed, 1);
    Ok(())
}

#[apply(on_postgres)]
async fn a_retry_from_a_call_runs_its_keyed_child_again(rig: &Rig) -> Result {
    let starts = Log::new();
    let child = handler(move |Task(n), _| async move {
        match starts.push(()) % 2 {
            1 => Err(JobError::permanent("no")),
            _ => Ok(n),
        }
    });
    rig.fleet(1, |worker| worker.handle(call_shared).handle(child))
        .await?;
    let id = rig.enqueue(Parent(0)).await?;
    rig.fails(id).await?;
    // To another parent it has simply failed.
    rig.fails(rig.enqueue(Parent(0)).await?).await?;
    rig.client.retry_from(id, "shared").await?;
    assert_eq!(soon(rig.client.output::<Parent>(id)).await??, 7);

    let flow = worker_core::testing::TestWorkflow::new(Parent(0), call_shared)?.handle(child)?;
    flow.run().await;
    flow.retry_from("shared")?;
    assert_eq!(
        flow.run().await,
        worker_core::testing::TestOutcome::Succeeded(7)
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_large_job_that_must_be_kept_does_not_stop_the_pruning(rig: &Rig) -> Result {
    rig.ledger.set_retention(HOUR, HOUR).await?;
    let parent = |_: Parent, ctx: Context| async move {
        ctx.call("large", Task(3)).await?;
        ctx.signal("never").await
    };
    let large = handler(|Task(steps), ctx| async move {
        for n in 0..steps {
            ctx.step(n.to_string(), || async { Ok("x".repeat(3_000_000)) })
                .await?;
        }
        Ok(0)
    });
    rig.fleet(1, |worker| worker.handle(parent).handle(large))
        .await?;
    rig.parks_on(rig.enqueue(Parent(0)).await?, "signal never")
        .await?;
    rig.succeeds(rig.enqueue(Task(0)).await?).await?;
    rig.advance(HOUR * 2).await?;
    rig.count_reaches("true", 2).await
}
