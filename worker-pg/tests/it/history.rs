//! Deleting jobs, and pruning them.

use crate::support::*;

async fn fail_if_negative(job: Task, ctx: Context) -> Result<i32, JobError> {
    if job.0 < 0 {
        Err(JobError::permanent("negative"))
    } else {
        write_effect(job, ctx).await
    }
}

#[apply(on_postgres)]
async fn old_history_is_pruned_with_its_keys_and_failures_are_kept_longer(rig: &Rig) -> Result {
    let worker = rig.workers(1, fail_if_negative).await?;
    let jobs = [
        task(1).key("done"),
        task(-1).key("failed"),
        task(2).key("waiting").delay(DAY),
    ];
    let ids = rig.enqueue_all(jobs).await?;
    rig.succeeds(ids[0]).await?;
    rig.fails(ids[1]).await?;

    rig.ledger.set_retention(HOUR, DAY).await?;
    rig.count_stays("true", 3).await?;
    rig.advance(HOUR * 2).await?;
    eventually(
        async || Ok(rig.client.status(ids[0]).await?),
        Option::is_none,
    )
    .await?;
    worker.stop().await?;
    assert!(!rig.client.enqueue(task(9).key("done")).await?.duplicate);
    assert_eq!(rig.enqueue(task(-1).key("failed")).await?, ids[1]);
    assert_eq!(rig.enqueue(task(2).key("waiting")).await?, ids[2]);
    Ok(())
}

#[apply(on_both_orderly)]
async fn a_deleted_job_never_runs_and_its_key_is_free(rig: &Rig) -> Result {
    rig.relay().await?;
    let mistake = rig.enqueue(task(1).key("k")).await?;
    rig.messages_wait(1).await?;
    rig.client.delete(mistake).await?;
    assert_eq!(rig.client.record(mistake).await?, None);

    let corrected = rig.enqueue(task(2).key("k")).await?;
    rig.workers(2, write_effect).await?;
    rig.succeeds(corrected).await?;
    rig.no_message_is_left().await?;
    assert_eq!(rig.effects().await?, [2]);
    Ok(())
}

#[apply(on_both)]
async fn a_finished_job_can_be_deleted_and_a_running_one_cannot(rig: &Rig) -> Result {
    rig.workers(2, |job, ctx| async move {
        if job.0 == 0 {
            hang().await
        } else {
            fail_if_negative(job, ctx).await
        }
    })
    .await?;
    let ids = rig
        .enqueue_all([0, 1, -1].map(|n| task(n).key(n.to_string())))
        .await?;
    rig.reaches(ids[0], JobState::Running).await?;
    rig.succeeds(ids[1]).await?;
    rig.fails(ids[2]).await?;

    let refused = rig.client.delete(ids[0]).await;
    assert!(matches!(
        refused,
        Err(Error::WrongState {
            state: JobState::Running,
            ..
        })
    ));
    rig.client.delete(ids[1]).await?;
    rig.client.delete(ids[2]).await?;
    assert_eq!(rig.count("true").await?, 1);
    for key in ["1", "-1"] {
        assert!(!rig.client.enqueue(task(5).key(key)).await?.duplicate);
    }
    Ok(())
}
