//! Jobs whose leases have lapsed twice running.

use crate::support::*;

/// Enqueues these jobs, and has two workers crash with all of them.
async fn enqueue_suspects(rig: &Rig, jobs: impl IntoIterator<Item = JobRequest>) -> Result {
    let count = rig.enqueue_all(jobs).await?.len();
    for _ in 0..2 {
        let build = |worker: Worker| worker.concurrency(count).handle(handler(|_, _| hang()));
        let doomed = rig.doomed(build).await?;
        rig.pass().await?;
        rig.count_reaches("state = 'running'", count as i64).await?;
        rig.crash(doomed).await?;
    }
    Ok(())
}

#[apply(on_both)]
async fn suspects_run_together_but_each_last_attempt_runs_alone(rig: &Rig) -> Result {
    // Spread out, so that some come to the head of the line while others are running.
    let last = |n: i32| n % 8 == 1;
    let jobs = (0..32).map(|n| task(n).retry_policy(attempts(if last(n) { 1 } else { 10 })));
    enqueue_suspects(rig, jobs).await?;

    let (room, starts, events) = (Room::new(), Log::new(), Log::new());
    let crowded = Gate::new();
    let work = handler(move |Task(n), _| async move {
        let _inside = room.enter();
        if room.peak() >= 4 {
            crowded.open();
        }
        events.push(n);
        let nth = starts.push(());
        dawdle(200).await;
        // Claims may be slow. But the first three must end, since each that does makes room for one more.
        if nth > 3 && !last(n) {
            crowded.pass().await;
        }
        events.push(n);
        Ok(n)
    });
    rig.start(rig.worker().await?.concurrency(32).handle(work))
        .await?;
    rig.succeeded(32).await?;

    assert!(room.peak() >= 4, "{} at once", room.peak());
    let (events, mut running) = (events.all(), std::collections::HashSet::new());
    for &n in &events {
        if !running.remove(&n) {
            running.insert(n);
        }
        let shared = running.len() > 1 && running.iter().any(|&n| last(n));
        assert!(!shared, "{running:?} ran together, in {events:?}");
    }
    Ok(())
}

#[apply(on_both)]
async fn a_suspect_that_is_handed_back_stays_one(rig: &Rig) -> Result {
    enqueue_suspects(rig, [0, 1].map(|n| task(n).retry_policy(attempts(1)))).await?;
    // Each is on its last attempt, so as a suspect it runs with no other.
    for _ in 0..3 {
        let worker = rig.workers(1, |_, _| hang()).await?;
        rig.pass().await?;
        rig.count_reaches("state = 'running' and attempt = 1", 1)
            .await?;
        rig.count_stays("state = 'running'", 1).await?;
        worker.stop().await?;
    }

    rig.workers(1, write_effect).await?;
    rig.succeeded(2).await
}

#[apply(on_orderly)]
async fn a_run_of_suspects_does_not_keep_a_worker_from_its_messages(rig: &Rig) -> Result {
    let jobs = (0..400).map(|_| task(0).retry_policy(attempts(10)));
    enqueue_suspects(rig, jobs).await?;
    // Each suspect takes a claim of its own, so these last twenty seconds.
    rig.execute(
        "create function dawdle() returns trigger language plpgsql
             as $$ begin perform pg_sleep(0.05); return null; end $$;
         create trigger dawdle after insert on worker.lease execute function dawdle()",
    )
    .await?;
    let (suspects, others) = (Log::new(), Log::new());
    rig.workers(1, move |Task(n), _| async move {
        Ok(if n == 0 { suspects } else { others }.push(()) as i32)
    })
    .await?;
    suspects.has(10).await?;

    rig.enqueue_all((1..=30).map(Task)).await?;
    others.has(30).await?;
    assert!(suspects.all().len() < 400, "they waited for every suspect");
    Ok(())
}

#[apply(on_both)]
async fn suspects_under_a_limit_run_too(rig: &Rig) -> Result {
    rig.client
        .declare_limit("api", Limit::new().at_once(9))
        .await?;
    enqueue_suspects(rig, (0..5).map(|n| task(n).limit("api"))).await?;
    rig.workers(1, write_effect).await?;
    rig.succeeded(5).await
}
