//! Spawning children, and joining them.

use crate::support::*;

/// Spawns so many [`Task`]s, and sums their outputs.
#[derive(Serialize, Deserialize)]
pub struct Parent(pub i32);

impl Job for Parent {
    const KIND: &'static str = "parent";
    type Output = i32;
}

pub async fn sum(Parent(count): Parent, ctx: Context) -> Result<i32, JobError> {
    let children = ctx.spawn("parts", (0..count).map(Task)).await?;
    let results = ctx.join::<Task>(&children).await?;
    Ok(results.into_iter().sum::<Result<i32, _>>()?)
}

pub async fn same(Task(n): Task, _: Context) -> Result<i32, JobError> {
    Ok(n)
}

#[apply(on_both)]
async fn a_parent_runs_twice_for_any_number_of_children_and_reads_them_in_order(
    rig: &Rig,
) -> Result {
    let count = if rig.has_broker() { 120 } else { 2_100 };
    let (runs, gate) = (Log::new(), Gate::new());
    let parent = move |Parent(count), ctx: Context| async move {
        runs.push(());
        let children = ctx.spawn("parts", (0..count).map(Task)).await?;
        let mut results = ctx.join_in_pages::<Task>(&children).await?;
        let read = ctx.step("read", || async {
            let mut next = 0;
            while let Some(page) = results.next_page().await? {
                assert!(page.len() <= 1_000);
                for result in page {
                    assert_eq!(result?, next);
                    next += 1;
                }
            }
            Ok(next)
        });
        read.await
    };
    let child = handler(move |Task(n), _| async move {
        gate.pass().await;
        Ok(n)
    });
    rig.fleet(2, |worker| worker.handle(parent).handle(child))
        .await?;
    let id = rig.enqueue(Parent(count)).await?;
    rig.parks_on(id, "children parts").await?;
    let counts = async || Ok(rig.client.steps(id).await?[0].children.unwrap());
    eventually(counts, |it| {
        (it.running, it.queued) == (20, count as u64 - 20)
    })
    .await?;

    gate.open();
    assert_eq!(soon(rig.client.output::<Parent>(id)).await??, count);
    assert_eq!(
        (runs.all().len(), counts().await?.succeeded),
        (2, count as u64)
    );
    assert_eq!(rig.count("parent is not null").await?, i64::from(count));
    rig.is_empty(&["edge where state <> 'succeeded'"]).await
}

#[apply(on_both)]
async fn whichever_comes_first_of_a_childs_end_and_the_join_the_parent_resumes_once(
    rig: &Rig,
) -> Result {
    let past_the_join = Log::new();
    let parent = move |Parent(n), ctx: Context| async move {
        let child = ctx.spawn("one", [Task(n)]).await?;
        dawdle(n as u64 * n as u64 % 60).await;
        past_the_join.push(ctx.try_join::<Task>(&child).await?[0]);
        Ok::<_, JobError>(n)
    };
    rig.fleet(3, |worker| worker.handle(parent).handle(write_effect))
        .await?;
    rig.enqueue_all((0..60).map(Parent)).await?;
    rig.succeeded(120).await?;
    assert_eq!(
        (past_the_join.sorted(), rig.effects().await?),
        (numbers(0..60), numbers(0..60))
    );
    Ok(())
}

#[apply(on_both)]
async fn try_join_fails_as_soon_as_one_child_does(rig: &Rig) -> Result {
    let parent = |_: Parent, ctx: Context| async move {
        let children = ctx.spawn("parts", [task(1).delay(HOUR), task(2)]).await?;
        ctx.try_join::<Task>(&children).await.map(|_| 0)
    };
    let child = handler(|_, _| async { Err(JobError::permanent("no ink")) });
    rig.fleet(1, |worker| worker.handle(parent).handle(child))
        .await?;
    let failed = rig.fails(rig.enqueue(Parent(0)).await?).await?;
    assert!(messages(&failed)[0].ends_with("no ink"));
    assert_eq!(rig.count("state = 'queued'").await?, 1);
    rig.client.cancel(failed.id).await?;
    assert_eq!(rig.count("state = 'queued'").await?, 0);
    Ok(())
}

#[apply(on_both_and_lossy)]
async fn a_child_whose_key_is_taken_is_joined_but_is_not_the_parents_to_cancel(
    rig: &Rig,
) -> Result {
    let parent = |_: Parent, ctx: Context| async move {
        let jobs = [
            task(1).key("done"),
            task(2).key("later"),
            task(9).key("done"),
        ];
        let results = ctx.join::<Task>(&ctx.spawn("parts", jobs).await?).await?;
        assert!(
            results[2]
                .as_ref()
                .is_err_and(|it| it.message.contains("already belongs"))
        );
        Ok::<_, JobError>(results.into_iter().flatten().sum())
    };
    rig.fleet(1, |worker| worker.handle(parent).handle(same))
        .await?;
    rig.succeeds(rig.enqueue(task(1).key("done")).await?)
        .await?;
    let later = rig.enqueue(task(2).key("later").delay(HOUR)).await?;
    let parents = rig.enqueue_all([Parent(0), Parent(0)]).await?;
    rig.count_reaches("waiting_on = 'children parts'", 2)
        .await?;
    rig.client.cancel(parents[0]).await?;
    rig.client.reschedule(later, SystemTime::now()).await?;
    assert_eq!(soon(rig.client.output::<Parent>(parents[1])).await??, 3);
    Ok(())
}

#[apply(on_postgres)]
async fn children_outlive_the_retention_for_as_long_as_their_parent_does(rig: &Rig) -> Result {
    rig.ledger.set_retention(HOUR, HOUR).await?;
    let parent = |job: Parent, ctx: Context| async move {
        let total = sum(job, ctx.clone()).await?;
        ctx.signal::<()>("go").await?;
        write_effect(Task(total), ctx).await
    };
    rig.fleet(1, |worker| worker.handle(parent).handle(same))
        .await?;
    let id = rig.enqueue(Parent(5)).await?;
    rig.parks_on(id, "signal go").await?;
    let child = rig.records("kind = 'task'").await?[0].status.id;
    let refusal = rig.client.delete(child).await.unwrap_err().to_string();
    assert!(
        refusal.contains("its parent, which has not finished"),
        "{refusal}"
    );
    let unrelated = rig.enqueue(Task(0)).await?;
    rig.succeeds(unrelated).await?;
    rig.advance(HOUR * 2).await?;
    rig.count_reaches("true", 6).await?;
    assert_eq!(rig.client.status(unrelated).await?, None);

    rig.client.signal(id, "go", &()).await?;
    rig.succeeds(id).await?;
    rig.hurry(HOUR * 2, rig.count_reaches("true", 0)).await?;
    assert_eq!(rig.effects().await?, [10]);
    rig.is_empty(&["journal", "edge"]).await
}

#[apply(on_postgres)]
async fn a_spawn_that_was_cut_short_makes_only_the_children_that_are_missing(rig: &Rig) -> Result {
    let parent = |Parent(count), ctx: Context| async move {
        let attempt = ctx.attempt();
        let jobs = (0..count).map(move |n| {
            assert!(n < 1_500 || attempt > 1, "{DELIBERATE}");
            task(n).queue("elsewhere")
        });
        ctx.spawn("parts", jobs).await.map(|_| 0)
    };
    rig.fleet(1, |worker| worker.handle(parent)).await?;
    let id = rig
        .enqueue(JobRequest::new(Parent(2_100)).retry_policy(attempts(2)))
        .await?;
    assert_eq!(rig.succeeds(id).await?.attempt, 2);
    let made = "select count(*), count(distinct payload) from worker.jobs where kind = 'task'";
    assert_eq!(
        sqlx::query_as::<_, (i64, i64)>(made)
            .fetch_one(&rig.pool)
            .await?,
        (2_100, 2_100)
    );
    Ok(())
}

#[apply(on_postgres)]
async fn children_that_spawn_for_ever_are_stopped_at_the_depth_limit(rig: &Rig) -> Result {
    let endless = |Parent(n), ctx: Context| async move {
        ctx.spawn("next", [Parent(n + 1)]).await.map(|_| n)
    };
    rig.fleet(1, |worker| worker.handle(endless)).await?;
    rig.enqueue(Parent(0)).await?;
    rig.count_reaches(
        "state = 'failed' and payload = '100' and errors::text like '%only 100 deep%'",
        1,
    )
    .await
}

#[apply(on_postgres)]
async fn a_call_is_recorded_so_that_later_runs_need_not_ask_about_its_child(rig: &Rig) -> Result {
    let parent = |Parent(count), ctx: Context| async move {
        let mut total = 0;
        for n in 0..count {
            total += ctx.call(n.to_string(), Task(n)).await?;
        }
        Ok::<_, JobError>(total)
    };
    rig.fleet(1, |worker| worker.handle(parent).handle(same))
        .await?;
    let id = rig.enqueue(Parent(3)).await?;
    assert_eq!(soon(rig.client.output::<Parent>(id)).await??, 3);
    let steps = rig.client.steps(id).await?;
    assert_eq!(
        (
            steps.len(),
            steps[5].name.as_str(),
            steps[5].result.as_deref()
        ),
        (6, "2 output", Some("2"))
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_child_that_would_wait_for_an_ancestor_is_refused(rig: &Rig) -> Result {
    let debounced =
        |depth| JobRequest::new(Parent(depth)).debounce(worker_core::Debounce::new("k", millis(1)));
    let grouped = |depth| JobRequest::new(Parent(depth)).group(worker_core::Group::new("g", 1));
    let parent = move |Parent(n), ctx: Context| async move {
        let child = match n {
            0 => debounced(9),
            1 => Parent(2).into(),
            _ => grouped(9),
        };
        let child = ctx.spawn("next", [child]).await?;
        ctx.try_join::<Parent>(&child).await.map(|_| n)
    };
    rig.fleet(1, |worker| worker.handle(parent)).await?;
    for id in rig.enqueue_all([debounced(0), grouped(1)]).await? {
        let failed = rig.fails(id).await?;
        assert!(messages(&failed)[0].contains("any ancestor"), "{failed:#?}");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn children_that_a_failover_lost_in_the_middle_of_a_spawn_are_made_again(
    rig: &Rig,
) -> Result {
    // The first batch vanishes as it commits, and the handler goes on to the second.
    rig.execute(
        "create sequence batches;
         create function lose() returns trigger language plpgsql as $$ begin
             if nextval('public.batches') = 1 then delete from worker.edge; delete from worker.journal; end if;
             return null;
         end $$;
         create constraint trigger lose after insert on worker.edge initially deferred
         for each row when (new.n = 0) execute function lose()",
    )
    .await?;
    rig.fleet(1, |worker| worker.handle(sum).handle(same))
        .await?;
    let id = rig
        .enqueue(JobRequest::new(Parent(1_500)).retry_policy(attempts(2)))
        .await?;
    assert_eq!(soon(rig.client.output::<Parent>(id)).await??, 1_499 * 750);
    Ok(())
}
