//! Every signal is kept, in order, until a wait takes it.

use futures_util::future::try_join_all;
use worker_pg::admin::{Action, Admin, Filter, State};

use crate::support::*;

/// Gives the digits that it is sent, until a signal to stop.
async fn cart(_: Task, ctx: Context) -> Result<i32, JobError> {
    let mut digits = 0;
    loop {
        tokio::select! {
            digit = ctx.signal::<i32>("add") => digits = digits * 10 + digit?,
            stop = ctx.signal::<()>("stop") => return stop.map(|()| digits),
        }
    }
}

#[apply(on_both_and_lossy)]
async fn signals_are_read_in_the_order_that_they_came_whatever_their_names(rig: &Rig) -> Result {
    let id = rig.enqueue(task(0).retry_policy(attempts(1))).await?;
    assert!(rig.client.signal(id, "add", &1).await?);
    assert!(!rig.client.signal(id, "add", &2).await?);
    rig.client.signal(id, "add", &"three").await?;
    let worker = rig.workers(1, cart).await?;
    rig.hurry(secs(1), rig.count_reaches("waiting_on is not null", 1))
        .await?;
    worker.stop().await?;
    for (name, payload) in [("add", Some(3)), ("stop", None), ("add", Some(4))] {
        rig.client.signal(id, name, &payload).await?;
    }
    rig.workers(1, cart).await?;
    let job = rig.hurry(secs(1), rig.succeeds(id)).await?;
    assert_eq!(
        (rig.client.output::<Task>(id).await?, job.errors.len()),
        (123, 0)
    );

    let (_, unread) = Admin::new(rig.ledger.clone())
        .unread_signals(id, 10)
        .await?;
    let unread = Vec::from_iter(unread.iter().map(|it| (&*it.payload, it.problem.is_some())));
    assert_eq!(unread, [("\"three\"", true), ("4", false)]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_key_makes_a_repeat_harmless_even_after_the_first_was_read(rig: &Rig) -> Result {
    rig.workers(1, cart).await?;
    let id = rig.enqueue(Task(0)).await?;
    let long = "\u{1}".repeat(255);
    let racers = (0..5).map(|_| rig.client.signal_once(id, "add", &long, &1));
    assert_eq!(
        try_join_all(racers)
            .await?
            .into_iter()
            .filter(|is_new| *is_new)
            .count(),
        1
    );
    assert!(rig.client.signal_once(id, "add", "b", &"two").await?);
    rig.is_empty(&["journal where part = 'signal'"]).await?;

    assert!(!rig.client.signal_once(id, "add", &long, &9).await?);
    // One that was set aside can be put right under its key.
    let from_sql = || {
        sqlx::query_scalar::<_, bool>("select worker.send_signal_once($1, 'add', 'b', '2')")
            .bind(id)
    };
    assert!(from_sql().fetch_one(&rig.pool).await? && !from_sql().fetch_one(&rig.pool).await?);
    assert_invalid(
        rig.client.signal_once(id, "add", "", &1).await,
        "signal key",
    );
    rig.client.signal(id, "stop", &()).await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 12);
    Ok(())
}

#[apply(on_postgres)]
async fn waits_for_one_name_at_once_each_take_their_own(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move {
        let votes = try_join_all((0..3).map(|_| ctx.signal::<i32>("vote"))).await?;
        Ok(votes.iter().fold(0, |digits, vote| digits * 10 + vote))
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    rig.client.signal(id, "vote", &1).await?;
    rig.parks_on(id, "signal vote or signal vote").await?;
    let mut tx = rig.pool.begin().await?;
    for vote in [2, 3] {
        rig.client.signal_in(&mut tx, id, "vote", &vote).await?;
    }
    tx.commit().await?;
    assert_eq!(soon(rig.client.output::<Task>(id)).await??, 123);
    Ok(())
}

#[apply(on_postgres)]
async fn a_retry_from_a_wait_takes_its_signals_again(rig: &Rig) -> Result {
    let seen = Log::new();
    rig.workers(1, move |job, ctx| async move {
        match seen.push(cart(job, ctx).await?) {
            1 => Err(JobError::permanent("no")),
            _ => Ok(0),
        }
    })
    .await?;
    let id = rig.enqueue(Task(0)).await?;
    for (name, payload) in [("add", Some(1)), ("add", Some(2)), ("stop", None)] {
        rig.client.signal(id, name, &payload).await?;
    }
    rig.fails(id).await?;
    rig.client.retry_from(id, "add").await?;
    rig.succeeds(id).await?;
    assert_eq!(seen.all(), [12, 12]);
    Ok(())
}

#[apply(on_both)]
async fn a_deploy_reaches_parked_jobs_by_any_signal_or_by_waking_them(rig: &Rig) -> Result {
    let old = rig.workers(1, |Task(n), ctx| async move {
        match n {
            0 => ctx.signal("approved").await,
            _ => ctx.sleep("month", DAY * 30).await.map(|()| n),
        }
    });
    let old = old.await?;
    let ids = rig
        .enqueue_all([
            task(0),
            task(1),
            task(2).tag("t"),
            task(3).tag("t"),
            task(4),
        ])
        .await?;
    rig.count_reaches("waiting_on is not null", 5).await?;
    old.stop().await?;

    rig.workers(1, |Task(n), ctx| async move {
        match n {
            0 => ctx.signal("accepted").await,
            _ => Ok(n),
        }
    })
    .await?;
    rig.client.signal(ids[0], "accepted", &0).await?;
    let later = rig
        .client
        .reschedule(ids[1], SystemTime::now() + HOUR)
        .await;
    assert!(matches!(later, Err(Error::WrongState { .. })), "{later:?}");
    rig.client.reschedule(ids[1], std::time::UNIX_EPOCH).await?;
    let tagged = Filter {
        states: vec![State::Blocked],
        tag: Some("t".into()),
        ..Filter::default()
    };
    assert_eq!(
        Admin::new(rig.ledger.clone())
            .apply(Action::Wake, &tagged)
            .await?
            .changed,
        2
    );
    rig.succeeded(4).await?;
    rig.count_stays("waiting_on = 'sleep month'", 1).await
}
