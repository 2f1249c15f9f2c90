//! Jobs that nothing would ever move, as a failover that loses commits can leave them.

use crate::support::*;

#[apply(on_postgres)]
async fn every_sort_of_stuck_job_is_found_and_runs(rig: &Rig) -> Result {
    let member = |n, name| task(n).group(Group::new(name, 1));
    // More than a batch of healthy jobs, which come first and must be left as they are.
    rig.enqueue_all((0..5_100).map(|_| task(-1).delay(HOUR)))
        .await?;
    rig.enqueue(task(0).retry_policy(attempts(1))).await?;
    let lose_lease = "
        select from worker.take_jobs(1, 1, 60000, 'default', null, true, 1);
        delete from worker.lease";
    rig.execute(lose_lease).await?;
    rig.enqueue_all([
        task(1),
        member(2, "seated, but not in line"),
        member(-2, "held by a job that is gone"),
        member(3, "held by a job that is gone"),
    ])
    .await?;
    rig.execute("select worker.advance('default', null, null)")
        .await?;
    rig.client
        .set_limit("mail", Limit::new().at_once(1))
        .await?;
    rig.enqueue_all([member(4, "not woken"), task(5).limit("mail")])
        .await?;
    let damage = "delete from worker.line where stage = 's' and at <= now();
        delete from worker.job where payload = '-2';
        delete from worker.wake";
    rig.execute(damage).await?;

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
    let fail_over = "select from worker.take_jobs(1, 7, 0, 'default', null, true, 1);
        select worker.save_checkpoint(job, fence, 'true') from worker.run;
        update worker.lease set server_started_at = server_started_at - interval '1 day';
        select worker.drop_leases('{7}');
        select worker.repair('{}', null)";
    sqlx::raw_sql(fail_over).execute(&rig.pool).await?;
    assert_eq!(rig.status(id).await?.state, JobState::Queued);
    assert_eq!(rig.count("checkpoint = 'true'").await?, 1);
    let claims = sqlx::query_scalar::<_, i64>("select count(*) from worker.lease");
    assert_eq!(claims.fetch_one(&rig.pool).await?, 0);
    Ok(())
}
