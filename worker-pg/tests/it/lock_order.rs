//! Calls that lock the same rows as the engine does, and must not deadlock with it.

use fastrand::Rng;
use futures_util::future::try_join_all;
use sqlx::PgConnection;
use worker_pg::admin::{Action, Admin, Filter};

use crate::children::{Parent, sum};
use crate::support::*;

const TAKE: &str =
    "select unnest(ids) from worker.take_jobs(1, 1, 60000, 'default', null, true, 1)";
/// So that a cycle ends only if one side gives way.
const NO_DETECTION: &str = "set deadlock_timeout = '1h'";

/// Runs `call` so that, while it waits for the one job's lock, the job's group lets it out and a claim takes it.
async fn against_a_late_claim<T>(rig: &Rig, call: impl Future<Output = Result<T>>) -> Result<T> {
    let mut claim = rig.pool.begin().await?;
    let lock = sqlx::query("select from worker.line for update");
    lock.execute(&mut *claim).await?;
    let claim = async {
        holds_up_another(rig, &mut claim).await?;
        let let_out = "update worker.line set at = now();
            select worker.move_on(array(select job from worker.line), true)";
        sqlx::raw_sql(let_out).execute(&mut *claim).await?;
        let taken = sqlx::query(TAKE).fetch_all(&mut *claim).await?;
        assert_eq!(taken.len(), 1);
        Ok(claim.commit().await?)
    };
    Ok(tokio::try_join!(call, claim)?.0)
}

#[apply(on_postgres)]
async fn a_move_gives_way_to_the_claim_of_a_job_that_was_just_let_out(rig: &Rig) -> Result {
    let id = rig.enqueue(task(1).group(Group::new("g", 1))).await?;
    let mut tx = rig.pool.begin().await?;
    let later = SystemTime::now() + HOUR;
    let moved = async { Ok(rig.client.reschedule_in(&mut tx, id, later).await) };
    let moved = against_a_late_claim(rig, moved).await?;
    assert!(
        matches!(
            moved,
            Err(Error::WrongState {
                state: JobState::Running,
                ..
            })
        ),
        "{moved:?}"
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_move_that_comes_too_late_keeps_no_lock_on_the_running_job(rig: &Rig) -> Result {
    let id = rig.enqueue(task(1).priority(1)).await?;
    let (mut claim, mut tx) = (rig.pool.begin().await?, rig.pool.begin().await?);
    assert_eq!(sqlx::query(TAKE).fetch_all(&mut *claim).await?.len(), 1);
    let commit = async {
        holds_up_another(rig, &mut claim).await?;
        anyhow::Ok(claim.commit().await?)
    };
    let moved = rig.client.reschedule_in(&mut tx, id, SystemTime::now());
    let (moved, committed) = tokio::join!(moved, commit);
    committed?;
    assert!(matches!(moved, Err(Error::WrongState { .. })), "{moved:?}");
    rig.execute("select from worker.job, worker.run for update nowait")
        .await
}

#[apply(on_postgres)]
async fn an_open_cancel_that_met_a_relay_holds_up_no_other_job(rig: &Rig) -> Result {
    let ids = rig.enqueue_all((0..3).map(Task)).await?;
    let (mut relay, mut tx) = (rig.pool.begin().await?, rig.pool.begin().await?);
    let reserve = "select worker.reserve_jobs(7, 'default', null, true, 3, null, null)";
    sqlx::query(reserve).execute(&mut *relay).await?;
    {
        let cancel = sqlx::query("select worker.cancel_job($1)").bind(ids[0]);
        let mut cancel = std::pin::pin!(cancel.execute(&mut *tx));
        tokio::select! {
            done = &mut cancel => anyhow::bail!("it left the job in line for claims to wait behind: {done:?}"),
            waits = holds_up_another(rig, &mut relay) => waits?,
        }
        relay.commit().await?;
        cancel.await?;
    }
    rig.workers(1, write_effect).await?;
    rig.succeeded(2).await?;
    tx.rollback().await?;
    rig.succeeded(3).await
}

#[apply(on_postgres)]
async fn a_debounce_gives_way_to_the_claim_of_a_job_that_was_just_let_out(rig: &Rig) -> Result {
    let job = |n| task(n).debounce(Debounce::new("d", HOUR));
    let first = rig.enqueue(job(1)).await?;
    let mut tx = rig.pool.begin().await?;
    let second = async { Ok(rig.client.enqueue_in(&mut tx, job(2)).await?.id) };
    let second = against_a_late_claim(rig, second).await?;
    tx.commit().await?;
    assert_eq!(rig.status(first).await?.state, JobState::Running);
    assert_eq!(rig.record(second).await?.payload, "2");
    Ok(())
}

#[apply(on_postgres)]
async fn deleting_a_job_does_not_wait_for_an_enqueue_of_its_debounce_key(rig: &Rig) -> Result {
    let job = |n| task(n).debounce(Debounce::new("d", HOUR));
    let old = rig.enqueue(job(1)).await?;
    rig.client.cancel(old).await?;
    let mut tx = rig.pool.begin().await?;
    let new = rig.client.enqueue_in(&mut tx, job(2)).await?.id;
    rig.client.delete(old).await?;
    tx.commit().await?;

    assert_eq!(rig.enqueue(job(3)).await?, new);
    rig.client.delete(new).await?;
    rig.is_empty(&["jobs", "job_key"]).await
}

/// Runs `call` against a transaction that moves the last of these jobs and, once `call` waits for that, the first.
async fn against_moves_in_reverse<T>(
    rig: &Rig,
    ids: &[JobId],
    call: impl Future<Output = Result<T>>,
) -> Result<T> {
    let mut session = rig.pool.acquire().await?;
    sqlx::raw_sql(NO_DETECTION).execute(&mut *session).await?;
    sqlx::raw_sql("begin").execute(&mut *session).await?;
    let later = SystemTime::now() + HOUR;
    rig.client
        .reschedule_in(&mut session, ids[ids.len() - 1], later)
        .await?;
    // All in the server, since `call` waits only so long.
    let rest = format!(
        "do $$ begin
             while not exists (select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))) loop
                 perform pg_sleep(0.02);
             end loop;
             perform worker.reschedule('{}', null, null, now() + interval '1 hour');
         end $$;
         commit",
        ids[0]
    );
    let rest = async {
        Ok(sqlx::raw_sql(sqlx::AssertSqlSafe(rest))
            .execute(&mut *session)
            .await?)
    };
    Ok(tokio::try_join!(biased; rest, call)?.1)
}

#[apply(on_postgres)]
async fn a_relay_gives_way_to_a_transaction_that_moves_several_jobs(rig: &Rig) -> Result {
    let ids = rig.enqueue_all((0..3).map(Task)).await?;
    rig.execute("select worker.reserve_jobs(7, 'default', null, true, 3, null, null)")
        .await?;
    let mut tx = rig.pool.begin().await?;
    let later = SystemTime::now() + HOUR;
    rig.client.reschedule_in(&mut tx, ids[2], later).await?;
    // None was sent. What it cannot take back now is left to repair.
    rig.execute("select worker.end_sending(7, array(select id from worker.job))")
        .await?;
    rig.client.reschedule_in(&mut tx, ids[0], later).await?;
    tx.rollback().await?;
    rig.execute("select worker.repair('{}', null)").await?;
    rig.is_empty(&["line where stage = 'm'", "lease"]).await
}

#[apply(on_postgres)]
async fn a_bulk_action_gives_way_to_a_transaction_that_moves_several_jobs(rig: &Rig) -> Result {
    let ids = rig.enqueue_all((0..3).map(Task)).await?;
    let ledger = rig.ledger_with_pool_of(1).await?;
    sqlx::raw_sql(NO_DETECTION).execute(ledger.pool()).await?;
    let admin = Admin::new(ledger);
    let cancel = async { Ok(admin.apply(Action::Cancel, &Filter::default()).await?) };
    assert_eq!(
        against_moves_in_reverse(rig, &ids, cancel).await?.changed,
        3
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_clients_call_that_loses_a_deadlock_is_made_again(rig: &Rig) -> Result {
    let id = rig.enqueue(task(1)).await?;
    rig.execute(
        "create sequence armed;
         create function lose() returns trigger language plpgsql as $$ begin
             if nextval('public.armed') = 1 then raise deadlock_detected; end if;
             return null;
         end $$;
         create trigger lose after insert or update or delete on worker.line execute function lose()",
    )
    .await?;
    let arm = || rig.execute("alter sequence armed restart");

    rig.client.reschedule(id, SystemTime::now() + HOUR).await?;
    assert_eq!(rig.count("run_at > now()").await?, 1);
    arm().await?;
    rig.client.cancel(id).await?;
    assert_eq!(rig.status(id).await?.state, JobState::Cancelled);
    arm().await?;
    rig.client.retry(id).await?;
    assert_eq!(rig.status(id).await?.state, JobState::Queued);
    arm().await?;
    rig.client.delete(id).await?;
    rig.is_empty(&["jobs"]).await
}

/// Enqueues a job of any sort, or acts on one of the newest. What is done in `tx` is not repeated after a deadlock.
async fn call_at_random(
    client: &Client,
    tx: &mut PgConnection,
    random: &mut Rng,
    ids: Log<JobId>,
) -> Result<(), Error> {
    let all = ids.all();
    let id = all[random.usize(all.len().saturating_sub(6)..all.len())];
    let (job, name) = (task(random.i32(0..1000)), random.u8(..3).to_string());
    let time = SystemTime::now() + millis(random.u64(..20));
    let limit = Limit::new().per_key_at_once(random.u32(1..4));
    let job = match random.u8(..14) {
        0 => job,
        1 => job.limit("mail").priority(1),
        2 => job.group(Group::new(name, 1)),
        3 => job.after([id]),
        4 | 5 => job.debounce(Debounce::new(name, millis(5))),
        6 => JobRequest::new(Parent(4)).retry_policy(attempts(2)),
        7 | 8 => return client.reschedule_in(tx, id, time).await,
        9 => return client.cancel(id).await.map(drop),
        10 | 11 => return client.retry(id).await,
        12 => return client.delete(id).await,
        _ => return client.set_limit("mail", limit).await,
    };
    ids.push(client.enqueue_in(tx, job).await?.id);
    Ok(())
}

#[apply(on_both)]
async fn calls_of_every_sort_at_once_meet_no_ledger_error_and_strand_no_job(rig: &Rig) -> Result {
    rig.client
        .set_limit("mail", Limit::new().at_once(2))
        .await?;
    let work = handler(|Task(n), ctx| async move {
        match (n % 4, ctx.attempt()) {
            (0, 1) => Err(JobError::retry_after(millis(5), "again")),
            (1, _) => write_effect(Task(n), ctx).await,
            _ => Ok(n),
        }
    });
    rig.fleet(2, |worker| worker.handle(work).handle(sum))
        .await?;
    let ids = Log::new();
    ids.push(rig.enqueue(task(0)).await?);
    let client = Client::new(rig.ledger_with_pool_of(4).await?);
    let caller = async |seed| {
        let mut random = Rng::with_seed(seed);
        for _ in 0..50 {
            let mut tx = rig.pool.begin().await?;
            // A job is often in the wrong state for the call, or gone.
            if let Err(error @ Error::Ledger(_)) =
                call_at_random(&client, &mut tx, &mut random, ids).await
            {
                return Err(error.into());
            }
            tx.commit().await?;
        }
        anyhow::Ok(())
    };
    try_join_all((0..4).map(caller)).await?;
    rig.count_reaches("finished_at is null", 0).await?;
    rig.is_empty(&["line"]).await
}
