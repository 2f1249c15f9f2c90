//! Meta, tenants, and keys that are freed.

use aws_sdk_sqs::types::MessageSystemAttributeName::MessageGroupId;
use worker_pg::admin::{Admin, Filter};

use crate::support::*;

#[apply(on_both)]
async fn a_requests_id_reaches_the_handler_and_all_that_come_of_it(rig: &Rig) -> Result {
    let seen = Log::new();
    rig.workers(1, move |Task(n), ctx| async move {
        seen.push((
            n,
            ["request", "user"]
                .map(|name| ctx.meta(name).unwrap_or("-").to_owned())
                .join(" "),
        ));
        if n > 0 {
            return Ok(n);
        }
        ctx.undo("undo", Task(1)).await?;
        ctx.spawn("children", [task(2).meta("user", "own")]).await?;
        ctx.step("more", async || {
            ctx.follow_up(Task(3))?;
            Ok(ctx.client()?.enqueue(Task(4)).await?.id)
        })
        .await?;
        Err(JobError::permanent("no"))
    })
    .await?;
    let client = rig
        .client
        .with_meta("request", "r-1")
        .with_meta("user", "anyone");
    client
        .enqueue(task(0).meta("user", "u-1").on_failure(Task(5)))
        .await?;
    rig.enqueue(Task(6)).await?;
    rig.execute(r#"select worker.add_job('task', '7', options => '{"meta": {"request": "sql"}}')"#)
        .await?;
    rig.succeeded(7).await?;
    let all = [
        "r-1 u-1", "r-1 u-1", "r-1 own", "r-1 u-1", "r-1 u-1", "r-1 u-1", "- -", "sql -",
    ];
    assert_eq!(
        seen.sorted(),
        Vec::from_iter((0..).zip(all.map(String::from)))
    );
    assert_invalid(
        client.enqueue(task(0).meta("user", "x".repeat(1025))).await,
        "meta",
    );
    Ok(())
}

#[apply(on_sqs)]
async fn a_tenant_is_the_group_of_its_jobs_messages(rig: &Rig) -> Result {
    rig.enqueue_all([
        task(0).tenant("acme"),
        task(1).tenant("Müller & Söhne"),
        task(2),
    ])
    .await?;
    rig.relay().await?;
    rig.messages_wait(3).await?;
    let sqs = rig.sqs();
    let receive = sqs
        .api
        .receive_message()
        .queue_url(sqs.queue.url())
        .max_number_of_messages(10);
    let received = receive
        .message_system_attribute_names(MessageGroupId)
        .send()
        .await?;
    let groups = received
        .messages()
        .iter()
        .map(|message| Some(message.attributes()?.get(&MessageGroupId)?.as_str()));
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|group| group.map(str::len));
    assert!(
        matches!(groups[..], [None, Some("acme"), Some(digest)] if digest.len() == 64),
        "{groups:?}"
    );
    Ok(())
}

#[apply(on_both)]
async fn a_freed_key_makes_one_job_while_that_is_unfinished(rig: &Rig) -> Result {
    let sync = |n| task(n).key("account").frees_key_at_end(true);
    let first = rig.enqueue(sync(0)).await?;
    assert_eq!(rig.enqueue(sync(0)).await?, first);
    rig.client.cancel(first).await?;

    let all = futures_util::future::try_join_all((0..10).map(async |_| {
        let mut tx = rig.pool.begin().await?;
        let job = rig.client.enqueue_in(&mut tx, sync(1)).await?;
        tx.commit().await?;
        anyhow::Ok(job)
    }));
    let all = all.await?;
    assert_eq!(all.iter().filter(|job| !job.duplicate).count(), 1);
    assert!(all.iter().all(|job| job.id == all[0].id && job.id != first));
    assert!(matches!(
        rig.client.retry(first).await,
        Err(Error::WrongState { .. })
    ));
    rig.client.delete(first).await?;
    assert_eq!(rig.enqueue(sync(1)).await?, all[0].id);

    rig.workers(1, write_effect).await?;
    rig.succeeds(all[0].id).await?;
    rig.succeeds(rig.enqueue(sync(1)).await?).await?;
    assert_eq!(rig.effects().await?, [1, 1]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_filter_by_key_finds_each_job_that_has_had_it(rig: &Rig) -> Result {
    let mut ids = Vec::new();
    for n in 0..3 {
        let sync = task(n).key("account").frees_key_at_end(true);
        ids.insert(0, rig.enqueue(sync).await?);
        rig.client.cancel(ids[0]).await?;
    }
    let admin = Admin::new(rig.ledger.clone());
    let by_key = Filter {
        key: Some("account".into()),
        ..Filter::default()
    };
    let by_prefix = Filter {
        key_prefix: Some("acc".into()),
        ..Filter::default()
    };
    // The key's last owner goes first, and the earlier ones must still be found.
    while !ids.is_empty() {
        for filter in [&by_key, &by_prefix] {
            let found = admin.jobs(filter, 5).await?;
            assert_eq!(Vec::from_iter(found.iter().map(|job| job.status.id)), ids);
        }
        rig.client.delete(ids.remove(0)).await?;
    }
    rig.is_empty(&["job_key", "freed_key"]).await
}

#[apply(on_postgres)]
async fn a_delete_takes_a_key_that_an_enqueue_has_just_put_back(rig: &Rig) -> Result {
    let sync = || task(0).key("account").frees_key_at_end(true);
    let id = rig.enqueue(sync()).await?;
    rig.client.cancel(id).await?;
    let (mut retrying, mut enqueuing) = (rig.pool.begin().await?, rig.pool.begin().await?);
    let one_waits = async || {
        let sql = "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
        let waiting = async || {
            Ok(sqlx::query_scalar::<_, i64>(sql)
                .fetch_one(&rig.pool)
                .await?)
        };
        eventually(waiting, |sessions| *sessions > 0).await
    };
    // This lock stops the enqueue just as it frees the key, and the job is retried meanwhile.
    let lock = sqlx::query("select from worker.job_key for update");
    lock.execute(&mut *retrying).await?;
    let retry = async {
        one_waits().await?;
        let retry = sqlx::query("select worker.retry_jobs(array[$1])").bind(id);
        retry.execute(&mut *retrying).await?;
        anyhow::Ok(retrying.commit().await?)
    };
    let (enqueued, retried) = tokio::join!(rig.client.enqueue_in(&mut enqueuing, sync()), retry);
    retried?;
    assert_eq!(enqueued?.id, id);

    let commit = async {
        one_waits().await?;
        anyhow::Ok(enqueuing.commit().await?)
    };
    let (deleted, committed) = tokio::join!(rig.client.delete(id), commit);
    committed?;
    deleted?;
    rig.is_empty(&["job_key", "freed_key"]).await
}

#[apply(on_postgres)]
async fn an_old_snapshot_cannot_take_the_key_of_a_job_that_has_been_retried(rig: &Rig) -> Result {
    let sync = || task(0).key("account").frees_key_at_end(true);
    let id = rig.enqueue(sync()).await?;
    rig.client.cancel(id).await?;
    let mut tx = rig
        .pool
        .begin_with("begin isolation level repeatable read; select 1")
        .await?;
    rig.client.retry(id).await?;
    let late = rig.client.enqueue_in(&mut tx, sync()).await;
    assert!(
        format!("{late:?}").contains("could not serialize"),
        "{late:?}"
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_long_chain_keeps_its_first_tags_and_its_latest(rig: &Rig) -> Result {
    rig.workers(1, |Task(n), ctx| async move {
        (n < 120)
            .then(|| ctx.follow_up(task(n + 1).tag(format!("page:{}", n + 1))))
            .transpose()?;
        Ok(n)
    })
    .await?;
    rig.enqueue(task(0).tag("customer")).await?;
    rig.succeeded(121).await?;
    rig.count_stays(
        "tags @> array['customer'] and cardinality(tags) <= 100",
        121,
    )
    .await?;
    rig.count_stays("tags @> array['page:120', 'page:119']", 1)
        .await
}
