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
    let advance = sqlx::query("select worker.advance('default')");
    advance.execute(&rig.pool).await?;
    rig.enqueue(member(5, "not woken")).await?;
    let damage = "delete from worker.due where at <= now();
        delete from worker.member where name = 'not in line';
        delete from worker.job where payload = '-2';
        delete from worker.wake";
    sqlx::raw_sql(damage).execute(&rig.pool).await?;

    rig.workers(1, write_effect).await?;
    rig.advance(secs(20)).await?;
    rig.succeeded(6).await?;
    assert_eq!(rig.effects().await?, numbers(0..6));
    let untouched = "run_at > now() + interval '50 minutes'";
    assert_eq!(rig.count(untouched).await?, 5_100);
    Ok(())
}

#[apply(on_postgres)]
async fn a_claim_from_before_a_failover_is_left_for_repair(rig: &Rig) -> Result {
    let id = rig.enqueue(Task(1)).await?;
    // The worker drops its claim, as it believes that the job's outcome is stored.
    let fail_over = "select from worker.take_jobs(1, 7, 0, 'default', 1, null, 'all', 'none');
        select worker.save_checkpoint(id, fence, 'true') from worker.job;
        update worker.claim set server_started_at = server_started_at - interval '1 day';
        select worker.drop_claims('{7}');
        select worker.repair('{}')";
    sqlx::raw_sql(fail_over).execute(&rig.pool).await?;
    assert_eq!(rig.status(id).await?.state, JobState::Queued);
    assert_eq!(rig.count("checkpoint = 'true'").await?, 1);
    let claims = sqlx::query_scalar::<_, i64>("select count(*) from worker.claim");
    assert_eq!(claims.fetch_one(&rig.pool).await?, 0);
    Ok(())
}
