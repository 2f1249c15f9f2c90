//! A key that an open transaction has taken holds up only the enqueues of that key.

use futures_util::future::try_join_all;

use crate::support::*;

/// Far more than the pool has connections.
const CALLERS: i32 = 30;

fn keyed(key: &str) -> JobRequest {
    task(0).key(key)
}

async fn others_pass(rig: &Rig) -> Result {
    let pass = async {
        for n in 0..5 {
            let id = rig.enqueue(keyed(&format!("free {n}"))).await?;
            rig.enqueue_all([keyed(&format!("also free {n}"))]).await?;
            rig.status(id).await?;
        }
        anyhow::Ok(())
    };
    soon(pass).await?
}

#[apply(on_postgres)]
async fn many_callers_of_locked_keys_leave_the_pool_to_others(rig: &Rig) -> Result {
    let mut tx = rig.pool.begin().await?;
    let keys = Vec::from_iter((0..CALLERS).map(|n| format!("locked {}", n / 2)));
    let locked = rig
        .client
        .enqueue_many_in(&mut tx, keys.iter().map(|key| keyed(key)));
    let locked: Result<Vec<_>> = locked.await?.into_iter().map(|job| Ok(job?.id)).collect();

    let singly = try_join_all(keys.iter().map(|key| rig.enqueue(keyed(key))));
    // Each batch also has a key that others enqueue meanwhile, so it must not keep that one as it waits.
    let batch = async |key| anyhow::Ok(rig.enqueue_all([keyed(key), keyed("free 4")]).await?[0]);
    let in_batches = try_join_all(keys.iter().map(|key| batch(key)));
    let others = async {
        others_pass(rig).await?;
        Ok(tx.commit().await?)
    };
    let (singly, in_batches, ()) = tokio::try_join!(singly, in_batches, others)?;
    let locked = locked?;
    assert_eq!((&singly, &in_batches), (&locked, &locked));
    assert_eq!(rig.count("true").await?, i64::from(CALLERS / 2 + 10));
    Ok(())
}

#[apply(on_postgres)]
async fn a_locked_key_is_kept_out_of_later_shared_statements(rig: &Rig) -> Result {
    // A sequence keeps its count through a rollback. `lock_timeout` tells a shared statement from the rest.
    let count = "
        create sequence tries;
        create function count_tries() returns trigger language plpgsql
        as $$ begin perform nextval('public.tries') where current_setting('lock_timeout') = '100ms'; return new; end $$;
        create trigger tries before insert on worker.job_key
        for each row when (new.key = 'locked') execute function count_tries()";
    sqlx::raw_sql(count).execute(&rig.pool).await?;
    let mut tx = rig.pool.begin().await?;
    rig.client.enqueue_in(&mut tx, keyed("locked")).await?;

    let mut callers = tokio::task::JoinSet::new();
    for n in 0..4 {
        let client = rig.client.clone();
        callers.spawn(async move { client.enqueue(keyed("locked")).await });
        rig.enqueue(task(n)).await?;
        rig.enqueue(task(n)).await?;
    }
    let tries = sqlx::query_scalar::<_, i64>("select last_value from tries where is_called");
    assert_eq!(tries.fetch_one(&rig.pool).await?, 1);

    tx.rollback().await?;
    let answers: Result<Vec<_>, _> = soon(callers.join_all()).await?.into_iter().collect();
    let answers = answers?;
    assert!(answers.iter().all(|answer| answer.id == answers[0].id));
    assert_eq!(answers.iter().filter(|it| !it.duplicate).count(), 1);
    Ok(())
}

#[apply(on_postgres)]
#[ignore = "slow: an enqueue waits 30 s by the real clock"]
async fn an_enqueue_gives_up_on_a_locked_key_and_says_why(rig: &Rig) -> Result {
    let mut tx = rig.pool.begin().await?;
    rig.client.enqueue_in(&mut tx, keyed("locked")).await?;
    let answers = soon(async {
        tokio::join!(
            rig.enqueue(keyed("locked")),
            rig.enqueue_all([keyed("locked")])
        )
    });
    let (one, many) = answers.await?;
    for error in [one.unwrap_err(), many.unwrap_err()] {
        assert!(error.to_string().contains("open transaction"), "{error}");
    }
    tx.rollback().await?;
    assert!(!rig.client.enqueue(keyed("locked")).await?.duplicate);
    Ok(())
}
