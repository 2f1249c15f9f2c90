//! G11: a flurry of enqueues is one job, which sees the last payload.

use futures_util::future::try_join_all;

use crate::support::*;

fn edit(n: i32, quiet: Duration) -> JobRequest {
    task(n).debounce(Debounce::new("doc", quiet))
}

#[apply(on_both)]
async fn enqueues_fold_into_one_job_that_runs_the_last_payload_after_the_quiet_time(
    rig: &Rig,
) -> Result {
    let first = rig.client.enqueue(edit(1, HOUR)).await?;
    let answers = rig
        .client
        .enqueue_many([edit(2, HOUR), edit(3, HOUR)])
        .await?;
    for answer in answers {
        assert_eq!(answer.map(|it| (it.id, it.duplicate))?, (first.id, true));
    }
    assert_eq!(
        rig.status(first.id).await?.waiting_on.as_deref(),
        Some("debounce doc")
    );
    let other_key = task(8).debounce(Debounce::new("other", Duration::ZERO));
    rig.enqueue(other_key).await?;
    rig.workers(2, write_effect).await?;

    rig.succeeded(1).await?;
    rig.enqueue(edit(4, HOUR * 3)).await?;
    rig.advance(HOUR * 2).await?;
    rig.do_not_start(&[first.id]).await?;
    rig.advance(HOUR).await?;
    rig.succeeds(first.id).await?;
    assert_eq!(rig.effects().await?, [4, 8]);

    // A finished job takes no more, and its key goes with the last job that had it.
    let next = rig.client.enqueue(edit(5, Duration::ZERO)).await?;
    assert!(!next.duplicate);
    rig.succeeded(3).await?;
    for job in rig.records("true").await? {
        rig.client.delete(job.status.id).await?;
    }
    rig.is_empty(&["job_key", "debounce"]).await
}

#[apply(on_both_orderly)]
async fn a_job_that_is_due_but_not_started_still_takes_the_new_payload(rig: &Rig) -> Result {
    let relay = rig.relay().await?;
    let id = rig.enqueue(edit(1, Duration::ZERO)).await?;
    relay.backlog_where(|backlog| backlog.waiting == 1).await?;
    rig.messages_wait(1).await?;
    assert_eq!(rig.enqueue(edit(2, HOUR)).await?, id);
    rig.workers(1, write_effect).await?;
    rig.no_message_is_left().await?;
    rig.do_not_start(&[id]).await?;

    rig.enqueue(edit(3, Duration::ZERO)).await?;
    rig.succeeds(id).await?;
    assert_eq!(rig.effects().await?, [3]);
    Ok(())
}

#[apply(on_both)]
async fn enqueues_that_never_stop_put_a_job_off_only_for_the_longest_wait(rig: &Rig) -> Result {
    rig.workers(1, write_effect).await?;
    let edit = |n| task(n).debounce(Debounce::new("doc", HOUR * 3).max_wait(HOUR * 5));
    let id = rig.enqueue(edit(0)).await?;
    for n in 1..=2 {
        rig.advance(HOUR * 2).await?;
        rig.do_not_start(&[id]).await?;
        assert_eq!(rig.enqueue(edit(n)).await?, id);
    }

    rig.advance(HOUR).await?;
    rig.succeeds(id).await?;
    assert_ne!(rig.enqueue(edit(3)).await?, id);
    assert_eq!(rig.effects().await?, [2]);
    Ok(())
}

#[apply(on_both_and_lossy)]
async fn while_one_runs_one_more_queues_and_starts_after_it(rig: &Rig) -> Result {
    let (starts, gate) = (Log::new(), Gate::new());
    rig.workers(2, move |Task(n), _| async move {
        starts.push(n);
        gate.pass().await;
        Ok(n)
    })
    .await?;
    rig.enqueue(edit(1, Duration::ZERO)).await?;
    starts.has(1).await?;
    let second = rig.enqueue(edit(2, Duration::ZERO)).await?;
    assert_eq!(rig.enqueue(edit(3, Duration::ZERO)).await?, second);
    rig.do_not_start(&[second]).await?;
    gate.open();
    rig.succeeded(2).await?;
    assert_eq!(starts.all(), [1, 3]);
    Ok(())
}

#[apply(on_both)]
async fn under_a_storm_each_keys_last_run_has_its_last_payload_and_none_overlap(
    rig: &Rig,
) -> Result {
    const KEYS: usize = 10;
    let (rooms, runs) = ([(); KEYS].map(|()| Room::new()), Log::new());
    rig.workers(3, move |Task(n), _| async move {
        let _inside = rooms[n as usize % KEYS].enter();
        runs.push(n);
        dawdle(n as u64 % 13).await;
        Ok(n)
    })
    .await?;
    // A key's lock puts its enqueues in an order, so that there is a last.
    let last = [(); KEYS].map(|()| tokio::sync::Mutex::new(0));
    let edits = (0..8).map(async |writer: usize| {
        for round in 0..30 {
            let key = (writer * 7 + round * round + round / 3) % KEYS;
            let mut version = last[key].lock().await;
            *version += 1;
            let debounce = Debounce::new(key.to_string(), millis(round as u64 % 4 * 5));
            rig.enqueue(task((*version * KEYS + key) as i32).debounce(debounce))
                .await?;
        }
        anyhow::Ok(())
    });
    try_join_all(edits).await?;
    rig.count_reaches("state <> 'succeeded'", 0).await?;

    for (key, version) in last.into_iter().enumerate() {
        let ran = runs.all().into_iter().rfind(|n| *n as usize % KEYS == key);
        assert_eq!(ran, Some((version.into_inner() * KEYS + key) as i32));
    }
    assert_eq!(rooms.map(Room::peak), [1; KEYS]);
    Ok(())
}

#[apply(on_postgres)]
async fn an_open_transaction_holds_up_only_enqueues_of_its_own_key(rig: &Rig) -> Result {
    let id = rig.enqueue(edit(1, HOUR)).await?;
    let mut tx = rig.pool.begin().await?;
    rig.client.enqueue_in(&mut tx, edit(2, HOUR)).await?;
    let client = rig.client.clone();
    let same_key = tokio::spawn(async move { client.enqueue(edit(3, HOUR)).await });
    for n in 0..30 {
        soon(rig.enqueue(Task(n))).await??;
        dawdle(10).await;
    }
    assert!(!same_key.is_finished());
    tx.rollback().await?;
    assert_eq!(soon(same_key).await???.id, id);
    assert_eq!(rig.record(id).await?.payload, "3");
    Ok(())
}

#[apply(on_postgres)]
async fn kinds_and_keys_that_read_the_same_when_joined_do_not_fold(rig: &Rig) -> Result {
    for (kind, key) in [("a:b", "c"), ("a", "b:c")] {
        let job = JobRequest::from_json(kind, "1").debounce(Debounce::new(key, HOUR));
        assert!(!rig.client.enqueue(job).await?.duplicate);
    }
    Ok(())
}
