//! What a worker gives its handlers: context, progress, threads and slots.

use worker_core::testing::MemoryBroker;

use crate::support::*;

#[apply(on_both)]
async fn the_context_describes_the_job_and_its_attempt(rig: &Rig) -> Result {
    let seen = Log::new();
    rig.workers(2, move |Task(n), ctx| async move {
        assert_eq!(
            (ctx.kind(), ctx.key(), ctx.parent()),
            ("task", Some("k"), None)
        );
        assert!(!ctx.is_cancelled() && !ctx.is_shutting_down());
        match seen.push((ctx.id(), ctx.attempt(), ctx.max_attempts())) {
            1 => Err("again".into()),
            _ => Ok(n),
        }
    })
    .await?;
    let id = rig.enqueue(task(1).key("k")).await?;
    rig.succeeds(id).await?;
    assert_eq!(seen.all(), [(id, 1, 3), (id, 2, 3)]);
    Ok(())
}

#[apply(on_both)]
async fn progress_from_a_blocking_thread_is_seen_while_the_job_runs(rig: &Rig) -> Result {
    let gate = Gate::new();
    rig.workers(1, move |Task(n), ctx| async move {
        let work = move |ctx: &Context| {
            ctx.progress(0.25);
            ctx.progress(f32::NAN);
            gate.block();
            n + 1
        };
        Ok(ctx.blocking(work).await?)
    })
    .await?;
    let id = rig.enqueue(Task(1)).await?;

    rig.status_where(id, |job| job.progress == Some(0.25))
        .await?;
    gate.open();
    assert_eq!(rig.succeeds(id).await?.progress, Some(1.0));
    assert_eq!(rig.client.output::<Task>(id).await?, 2);
    Ok(())
}

#[apply(on_postgres)]
async fn a_panic_in_blocking_code_fails_the_attempt(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move {
        Ok(ctx.blocking(|_| panic!("{DELIBERATE}")).await?)
    })
    .await?;
    let job = rig
        .fails(rig.enqueue(task(1).retry_policy(attempts(1))).await?)
        .await?;
    assert_eq!(messages(&job), ["panicked: on purpose"]);
    Ok(())
}

#[apply(on_both)]
async fn blocking_code_is_told_of_a_timeout_and_keeps_its_slot_until_it_returns(
    rig: &Rig,
) -> Result {
    let (events, gate) = (Log::new(), Gate::new());
    let slow = handler(move |Task(n), ctx| async move {
        let work = move |ctx: &Context| {
            while n == 1 && !ctx.is_cancelled() {
                std::thread::sleep(millis(10));
            }
            events.push(n);
            gate.block();
            n
        };
        Ok(ctx.blocking(work).await?)
    });
    rig.fleet(1, |worker| worker.concurrency(1).handle(slow))
        .await?;
    let first = rig
        .enqueue(task(1).timeout(secs(3)).retry_policy(attempts(1)))
        .await?;
    events.has(1).await?;

    let second = rig.enqueue(Task(2)).await?;
    rig.do_not_start(&[second]).await?;
    gate.open();
    rig.succeeds(second).await?;
    assert_eq!(messages(&rig.fails(first).await?), ["timed out after 3s"]);
    Ok(())
}

#[apply(on_both_orderly)]
async fn a_worker_fills_its_slots_and_claims_no_more(rig: &Rig) -> Result {
    let (room, gate) = (Room::new(), Gate::new());
    let held = handler(move |Task(n), _| async move {
        let _inside = room.enter();
        gate.pass().await;
        Ok(n)
    });
    let worker = rig
        .fleet(1, |worker| worker.concurrency(13).handle(held))
        .await?;
    rig.enqueue_all((0..40).map(Task)).await?;

    room.holds(13).await?;
    worker
        .backlog_where(|backlog| (backlog.waiting, backlog.running) == (27, 13))
        .await?;
    gate.open();
    rig.succeeded(40).await?;
    assert_eq!(room.peak(), 13);
    Ok(())
}

#[apply(on_both)]
async fn one_worker_runs_many_kinds_and_a_full_queue_holds_up_no_other(rig: &Rig) -> Result {
    let worker = rig.worker().await?.queue_concurrency("default", 1);
    let worker = worker
        .queue("mail", MemoryBroker::new())
        .queue("reports", Source::postgres());
    let worker = worker.handle(echo).handle(handler(|job, ctx| async move {
        if job.0 == 0 {
            hang().await
        } else {
            write_effect(job, ctx).await
        }
    }));
    rig.start(worker).await?;
    rig.reaches(rig.enqueue(Task(0)).await?, JobState::Running)
        .await?;
    rig.enqueue_all([task(1), task(2).queue("unserved")])
        .await?;

    for queue in ["mail", "reports"] {
        let id = rig
            .enqueue(JobRequest::new(Echo(queue.into())).queue(queue))
            .await?;
        assert_eq!(soon(rig.client.output::<Echo>(id)).await??, queue);
        assert_eq!(
            rig.succeeds(rig.enqueue(task(3).queue(queue)).await?)
                .await?
                .queue,
            queue
        );
    }
    assert_eq!(
        (rig.count("state = 'queued'").await?, rig.effects().await?),
        (2, vec![3, 3])
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_handler_can_be_a_type_that_owns_its_dependencies(rig: &Rig) -> Result {
    struct Multiplier(i32);

    #[async_trait]
    impl Handler<Task> for Multiplier {
        async fn run(&self, Task(n): Task, _: Context) -> Result<i32, JobError> {
            Ok(n * self.0)
        }
    }

    rig.start(rig.worker().await?.handle(Multiplier(6))).await?;
    assert_eq!(
        soon(rig.client.output::<Task>(rig.enqueue(Task(7)).await?)).await??,
        42
    );
    Ok(())
}
