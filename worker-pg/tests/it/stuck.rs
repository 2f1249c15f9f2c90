//! Jobs that nothing would ever move, as a failover that loses commits can leave them.

use crate::support::*;

#[apply(on_postgres)]
async fn every_sort_of_stuck_job_is_found_and_runs(rig: &Rig) -> Result {
    let member = |n, name| task(n).group(Group::new(name, 1));
    // More than a batch of healthy jobs, which come first and must be left as they are.
    rig.enqueue_all((0..5_100).map(|_| task(-1).delay(HOUR)))
        .await?;
    rig.enqueue(task(0).retry_policy(attempts(1))).await?;
    let lose_claim = "select from worker.take_jobs(1, 1, 60000, 'default', 1, null, 'all', 'none');
        delete from worker.claim";
    sqlx::raw_sql(lose_claim).execute(&rig.pool).await?;
    rig.enqueue_all([
        task(1),
        member(2, "let out, but not ready"),
        member(3, "not in line"),
        member(-2, "held by a job that is gone"),
        member(4, "held by a job that is gone"),
    ])
    .await?;
    let advance = sqlx::query("select worker.advance_groups('default')");
    advance.execute(&rig.pool).await?;
    rig.enqueue(member(5, "not woken")).await?;
    let damage = "delete from worker.due where at <= now();
        delete from worker.member where name = 'not in line';
        delete from worker.job where payload = '-2';
        delete from worker.group_wake;
        update worker.ledger set tidied_at = '-infinity'";
    sqlx::raw_sql(damage).execute(&rig.pool).await?;

    rig.workers(1, write_effect).await?;
    rig.succeeded(6).await?;
    assert_eq!(rig.effects().await?, numbers(0..6));
    let untouched = "run_at > now() + interval '50 minutes'";
    assert_eq!(rig.count(untouched).await?, 5_100);
    Ok(())
}
