//! G10: higher priorities first, and no job starves.

use crate::support::*;

/// A claim gives up on ranked jobs when the queue's lock is slow to come, which a busy machine can cause.
pub const PATIENT_CLAIMS: &str = "alter function worker.lock_queue set lock_timeout = '1min'";

async fn patient_claims_and_a_limit(rig: &Rig) -> Result {
    rig.execute(PATIENT_CLAIMS).await?;
    let limit = Limit::new().at_once(9);
    Ok(rig.client.set_limit("mail", limit).await?)
}

/// A worker with one slot, so that starts have an order. It logs each, and holds job 0 at the gate.
async fn one_slot(rig: &Rig, starts: Log<i32>, gate: Gate) -> Result<Started> {
    rig.execute(PATIENT_CLAIMS).await?;
    let run = handler(move |Task(n), _| async move {
        starts.push(n);
        if n == 0 {
            gate.pass().await;
        }
        Ok(n)
    });
    rig.fleet(1, |worker| worker.concurrency(1).handle(run))
        .await
}

#[apply(on_both_orderly)]
async fn jobs_start_by_priority_and_then_in_order(rig: &Rig) -> Result {
    let (starts, gate) = (Log::new(), Gate::new());
    one_slot(rig, starts, gate).await?;
    rig.enqueue(Task(0)).await?;
    starts.has(1).await?;
    let jobs = [(1, -9), (2, -1), (3, 0), (4, 1), (5, 9), (6, 9), (7, -1)];
    let ids = rig
        .enqueue_all(jobs.map(|(n, priority)| task(n).priority(priority)))
        .await?;
    assert_eq!(rig.status(ids[0]).await?.priority, -9);
    rig.messages_wait_beside(1, 1).await?;

    gate.open();
    assert_eq!(starts.has(8).await?, [0, 5, 6, 4, 3, 2, 7, 1]);
    rig.no_message_is_left().await
}

#[apply(on_both_orderly)]
async fn an_urgent_job_takes_the_very_next_slot_from_a_backlog(rig: &Rig) -> Result {
    let (starts, gate) = (Log::new(), Gate::new());
    one_slot(rig, starts, gate).await?;
    rig.enqueue(Task(0)).await?;
    starts.has(1).await?;
    rig.enqueue_all((100..300).map(Task)).await?;
    rig.messages_wait_beside(200, 1).await?;

    // With no time for a pulse to tell the worker of it.
    rig.enqueue(task(1).priority(5)).await?;
    gate.open();
    assert_eq!(starts.has(2).await?[..2], [0, 1]);
    // One slot would make two hundred calls to the broker, one after another.
    rig.workers(1, |Task(n), _| async move { Ok(n) }).await?;
    rig.succeeded(202).await
}

#[apply(on_postgres)]
async fn a_claim_waits_for_an_urgent_job_that_another_process_is_putting_in_line(
    rig: &Rig,
) -> Result {
    patient_claims_and_a_limit(rig).await?;
    for claim in [
        "select unnest(ids) from worker.advance('default', null, null), worker.take_jobs(1, 1, 60000, 'default', null, acted, 1)",
        "select unnest(ids) from worker.advance('default', null, null),
             worker.claim_jobs(1, 2, 60000, 'default', null, acted, array(select job from worker.line where priority = 0 limit 1), '{m}', false)",
    ] {
        rig.enqueue(task(0)).await?;
        let urgent = rig.enqueue(task(1).priority(5).limit("mail")).await?;
        let mut other = rig.pool.begin().await?;
        let advance = sqlx::query("select worker.advance('default', null, null)");
        advance.execute(&mut *other).await?;

        let pool = rig.pool.clone();
        let claimed =
            tokio::spawn(
                async move { sqlx::query_scalar::<_, JobId>(claim).fetch_all(&pool).await },
            );
        let has_met_the_lock = async || {
            let waits = "select exists (select from pg_stat_activity
                         where datname = current_database() and wait_event = 'advisory')";
            Ok(claimed.is_finished() || sqlx::query_scalar(waits).fetch_one(&rig.pool).await?)
        };
        eventually(has_met_the_lock, |met| *met).await?;
        other.commit().await?;
        assert_eq!(claimed.await??, [urgent], "{claim}");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_claim_that_waits_for_the_queues_lock_sees_the_urgent_jobs_that_came_meanwhile(
    rig: &Rig,
) -> Result {
    patient_claims_and_a_limit(rig).await?;
    rig.enqueue_all([task(0).limit("mail"), task(1).priority(1)])
        .await?;
    rig.execute("select worker.advance('default', null, null)")
        .await?;
    let lock = "begin; select worker.lock_queue('default')";
    let mut other = rig.pool.begin_with(lock).await?;
    let come = async {
        holds_up_another(rig, &mut other).await?;
        let urgent = rig.enqueue(task(2).priority(5)).await?;
        other.commit().await?;
        anyhow::Ok(urgent)
    };
    let take = "select unnest(ids) from worker.take_jobs(1, 1, 60000, 'default', null, true, 1)";
    let take = async {
        Ok(sqlx::query_scalar::<_, JobId>(take)
            .fetch_one(&rig.pool)
            .await?)
    };
    let (urgent, taken) = tokio::try_join!(come, take)?;
    assert_eq!(taken, urgent);
    Ok(())
}

/// If it gave up with jobs locked, other claims would have started lower priorities ahead of them.
#[apply(on_postgres)]
async fn a_claim_that_waits_for_a_table_has_locked_no_job(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().at_once(99))
        .await?;
    rig.execute("alter function worker.take_jobs reset lock_timeout")
        .await?;
    let tables = ["run", "lease", "job", "journal", "bucket", "named_limit"];
    for (fence, table) in (1_i64..).zip(tables) {
        rig.enqueue_all([task(1).priority(5), task(2).limit("mail")])
            .await?;
        rig.execute("select worker.advance('default', null, null)")
            .await?;
        let lock = sqlx::AssertSqlSafe(format!("begin; lock table worker.{table}"));
        let mut other = rig.pool.begin_with(lock).await?;
        let take =
            "select cardinality(ids) from worker.take_jobs(1, $1, 60000, 'default', null, true, 9)";
        let take = sqlx::query_scalar::<_, i32>(take).bind(fence);
        let look = async {
            holds_up_another(rig, &mut other).await?;
            let free = sqlx::query("select from worker.line for update skip locked");
            let free = free.fetch_all(&mut *other).await?.len();
            other.rollback().await?;
            anyhow::Ok(free)
        };
        let take = async { Ok(take.fetch_one(&rig.pool).await?) };
        assert_eq!(tokio::try_join!(look, take)?, (2, 2), "{table}");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn a_process_that_is_stuck_with_the_queues_lock_holds_up_no_plain_job(rig: &Rig) -> Result {
    let plain = rig.enqueue(task(0)).await?;
    rig.client
        .set_limit("mail", Limit::new().at_once(9))
        .await?;
    rig.enqueue(task(1).priority(5).limit("mail")).await?;
    let mut stuck = rig.pool.begin().await?;
    let advance = sqlx::query("select worker.advance('default', null, null)");
    advance.execute(&mut *stuck).await?;
    rig.workers(1, crate::children::same).await?;
    rig.succeeds(plain).await?;
    stuck.rollback().await?;
    rig.succeeded(2).await
}

#[apply(on_both)]
async fn a_low_priority_starts_once_it_has_aged_though_urgent_jobs_never_stop(rig: &Rig) -> Result {
    rig.ledger.set_priority_step(MINUTE * 10).await?;
    // Each urgent job leaves the next behind it, so there is always one.
    let run = handler(|Task(n), ctx| async move {
        dawdle(20).await;
        if n > 0 {
            ctx.follow_up(task(n + 1).priority(2))?;
        }
        Ok(n)
    });
    rig.enqueue_all([1, 1].map(|n| task(n).priority(2))).await?;
    let low = rig.enqueue(task(0).priority(-1)).await?;
    // It ages from this, which is read after its `created_at`.
    let due = sqlx::query_scalar("select run_at::text from worker.jobs where priority = -1");
    let due: String = due.fetch_one(&rig.pool).await?;
    rig.fleet(1, |worker| worker.concurrency(1).handle(run))
        .await?;

    let low = rig.hurry(MINUTE * 2, rig.succeeds(low)).await?;
    let waited = low.started_at.unwrap().duration_since(low.created_at)?;
    assert!(
        waited >= MINUTE * 30,
        "it overtook urgent jobs after {waited:?}"
    );
    let overtook = "select count(*) from worker.jobs urgent, worker.jobs low
                    where low.priority = -1 and urgent.created_at > $1::timestamptz + interval '31 minutes'
                      and urgent.started_at < low.started_at";
    assert_eq!(
        sqlx::query_scalar::<_, i64>(overtook)
            .bind(due)
            .fetch_one(&rig.pool)
            .await?,
        0
    );
    Ok(())
}

#[apply(on_both)]
async fn a_priority_holds_through_delays_groups_retries_and_a_cancel(rig: &Rig) -> Result {
    rig.workers(2, |Task(n), ctx| async move {
        match ctx.attempt() {
            1 => Err("not yet".into()),
            _ => write_effect(Task(n), ctx).await,
        }
    })
    .await?;
    let cancelled = rig.enqueue(task(9).priority(3).delay(HOUR)).await?;
    let grouped = (1..4).map(|n| task(n).priority(-2).group(Group::new("g", 1)));
    rig.enqueue_all(grouped).await?;
    let delayed = rig.enqueue(task(4).priority(3).delay(MINUTE * 10)).await?;
    rig.do_not_start(&[delayed]).await?;
    rig.advance(MINUTE * 10).await?;
    let delayed = rig.succeeds(delayed).await?;
    assert!(delayed.started_at.unwrap() >= delayed.created_at + MINUTE * 10);

    rig.client.cancel(cancelled).await?;
    rig.client.retry(cancelled).await?;
    rig.succeeded(5).await?;
    assert_eq!(rig.effects().await?, [1, 2, 3, 4, 9]);
    rig.is_empty(&["line"]).await
}

#[apply(on_postgres)]
async fn bad_flow_options_are_refused_by_name(rig: &Rig) -> Result {
    let debounce = || Debounce::new("k", secs(5));
    for (request, name) in [
        (task(1).priority(100), "priority"),
        (task(1).priority(-10), "priority"),
        (task(1).limit("a b"), "limit"),
        (task(1).limit_key("tenant"), "limit key"),
        (task(1).limit("mail").limit_key(""), "limit key"),
        (task(1).start_within(Duration::ZERO), "start-within"),
        (task(1).debounce(debounce().max_wait(secs(4))), "max wait"),
        (task(1).debounce(debounce()).key("k"), "debounce"),
        (
            task(1).debounce(debounce()).group(Group::new("g", 1)),
            "debounce",
        ),
        (
            task(1).debounce(Debounce::new("\0", secs(1))),
            "debounce key",
        ),
        (task(1).tag(""), "tag"),
    ] {
        assert_invalid(rig.client.enqueue(request).await, name);
    }
    for (limit, name) in [
        (Limit::new(), "limit"),
        (Limit::new().rate(0, secs(1)), "rate"),
        (Limit::new().per_key_rate(1, Duration::ZERO), "per-key rate"),
        (Limit::new().rate(1, secs(1)).burst(0), "burst"),
        (Limit::new().burst(5), "burst"),
        (Limit::new().at_once(0), "at-once"),
    ] {
        assert_invalid(rig.client.set_limit("mail", limit).await, name);
    }
    assert_invalid(
        rig.ledger.set_priority_step(Duration::ZERO).await,
        "priority step",
    );
    assert_eq!(rig.count("true").await?, 0);
    Ok(())
}
