//! Awkward values, and workers older than their jobs.

use serde_json::json;

use crate::support::*;

#[apply(on_both)]
async fn more_panicking_jobs_than_slots_each_fail_and_the_next_job_runs(rig: &Rig) -> Result {
    let fragile = handler(|Task(n), _| async move {
        assert!(n < 0, "{DELIBERATE}");
        Ok(n)
    });
    rig.fleet(1, |worker| worker.concurrency(2).handle(fragile))
        .await?;
    rig.enqueue_all((0..12).map(|n| task(n).retry_policy(attempts(1))))
        .await?;
    rig.count_reaches("state = 'failed'", 12).await?;
    rig.succeeds(rig.enqueue(Task(-1)).await?).await.map(drop)
}

#[apply(on_both)]
async fn nul_and_sql_round_trip_in_a_payload_a_checkpoint_and_an_output(rig: &Rig) -> Result {
    let value =
        json!({ "a\0b": ["\0", "\\u0000", "'); drop table effect; --", "$1 \\ \" 語 \u{FFFF}"] });
    let twice = |job: Echo, ctx: Context| async move {
        if let Some(saved) = ctx.last_checkpoint()? {
            return Ok(saved);
        }
        ctx.checkpoint(&job.0).await?;
        Err(JobError::snooze(Duration::ZERO))
    };
    rig.start(rig.worker().await?.handle(twice)).await?;
    let key = "'\"\\{},%_ 語";
    let id = rig
        .enqueue(JobRequest::new(Echo(value.clone())).key(key))
        .await?;

    assert_eq!(soon(rig.client.output::<Echo>(id)).await??, value);
    let record = rig.record(id).await?;
    assert_eq!(
        (record.job::<Echo>()?.0, record.status.key.as_deref()),
        (value, Some(key))
    );
    Ok(())
}

#[apply(on_both)]
async fn nul_in_an_error_or_a_panic_is_spelled_out(rig: &Rig) -> Result {
    rig.workers(1, |_, ctx| async move {
        assert!(ctx.attempt() == 1, "{DELIBERATE}\0");
        Err("a\0b".into())
    })
    .await?;
    let job = rig
        .fails(rig.enqueue(task(1).retry_policy(attempts(2))).await?)
        .await?;
    assert_eq!(messages(&job), [r"a\0b", r"panicked: on purpose\0"]);
    Ok(())
}

#[apply(on_both)]
async fn every_digit_of_a_large_number_survives_in_every_view(rig: &Rig) -> Result {
    const TEXT: &str = "[9007199254740993,-9223372036854775808,18446744073709551615,0.1]";
    let value = json!([(1_u64 << 53) + 1, i64::MIN, u64::MAX, 0.1]);
    rig.start(rig.worker().await?.handle(echo)).await?;
    let id = rig
        .enqueue(JobRequest::new(Echo(value.clone())).key("k"))
        .await?;

    assert_eq!(soon(rig.client.output::<Echo>(id)).await??, value);
    let record = rig.record(id).await?;
    assert_eq!(
        (record.payload.as_str(), record.output.as_deref()),
        (TEXT, Some(TEXT))
    );
    let view = sqlx::query_as::<_, (String, String)>(
        "select payload::text, output::text from worker.jobs",
    );
    assert_eq!(view.fetch_one(&rig.pool).await?, (TEXT.into(), TEXT.into()));
    let rounded = JobRequest::from_json("echo", TEXT.replace("993", "992")).key("k");
    assert!(matches!(
        rig.client.enqueue(rounded).await,
        Err(Error::KeyConflict { .. })
    ));
    Ok(())
}

#[apply(on_both)]
async fn a_new_kind_or_payload_waits_for_a_new_worker_with_its_attempts(rig: &Rig) -> Result {
    #[derive(Serialize, Deserialize)]
    struct NewTask {
        n: i32,
    }

    impl Job for NewTask {
        const KIND: &'static str = Task::KIND;
        type Output = i32;
    }

    let passed_over = Log::new();
    let old = rig
        .worker()
        .await?
        .handle(write_effect)
        .on_failure(move |failure| {
            passed_over.push(failure.id);
        });
    let old = rig.start(old).await?;
    let jobs = [
        JobRequest::new(Echo(1.into())),
        JobRequest::new(NewTask { n: 2 }),
    ];
    let ids = rig
        .enqueue_all(jobs.map(|job| job.retry_policy(attempts(1))))
        .await?;
    let each_twice = |seen: &Vec<JobId>| {
        ids.iter()
            .all(|id| seen.iter().filter(|seen| *seen == id).count() >= 2)
    };
    let met = eventually(async || Ok(passed_over.all()), each_twice);
    rig.hurry(secs(1), met).await?;
    rig.succeeds(rig.enqueue(Task(3)).await?).await?;
    old.stop().await?;

    let new_task = |job: NewTask, ctx: Context| write_effect(Task(job.n), ctx);
    rig.start(rig.worker().await?.handle(echo).handle(new_task))
        .await?;
    for id in ids {
        assert_eq!(rig.hurry(secs(1), rig.succeeds(id)).await?.attempt, 1);
    }
    assert_eq!(rig.effects().await?, [2, 3]);
    Ok(())
}
