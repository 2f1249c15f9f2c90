//! Messages that other producers send straight to SQS.

use serde_json::json;

use crate::support::*;

fn keyed(n: i32, key: &str) -> serde_json::Value {
    json!({ "kind": "task", "payload": n, "key": key })
}

fn from_sns(id: &str, message: impl ToString) -> serde_json::Value {
    json!({
        "Type": "Notification",
        "MessageId": id,
        "TopicArn": "arn:aws:sns:us-east-1:000000000000:jobs",
        "Message": message.to_string(),
    })
}

#[apply(on_sqs)]
async fn an_envelope_counts_as_backlog_and_runs_with_its_types_settings(rig: &Rig) -> Result {
    rig.sqs().send(envelope(1)).await?;
    rig.relay()
        .await?
        .backlog_where(|backlog| backlog.waiting == 1)
        .await?;
    rig.workers(2, |job, ctx| async move {
        if ctx.attempt() == 1 {
            Err("once".into())
        } else {
            write_effect(job, ctx).await
        }
    })
    .await?;

    rig.succeeded(1).await?;
    let job = rig.records("true").await?.remove(0);
    assert_eq!((job.status.attempt, job.status.max_attempts), (2, 3));
    assert_eq!(job.message_body, Some(envelope(1).to_string()));
    rig.no_message_is_left().await
}

#[apply(on_unruly)]
#[apply(slow)]
async fn an_envelopes_job_outlasts_its_lease_and_starts_once(rig: &Rig) -> Result {
    let (starts, gate) = (Log::new(), Gate::new());
    rig.workers(2, move |Task(n), _| async move {
        starts.push(n);
        gate.pass().await;
        Ok(n)
    })
    .await?;
    rig.memory().put("1", asks_for(1));
    starts.has(1).await?;
    // The message comes back too, as when the broker has missed a heartbeat.
    for _ in 0..3 {
        rig.advance(LEASE * 2 / 3).await?;
    }

    gate.open();
    rig.succeeded(1).await?;
    rig.hurry(LEASE / 2, rig.no_message_is_left()).await?;
    assert_eq!((starts.all(), rig.count("true").await?), (vec![1], 1));
    Ok(())
}

#[apply(on_sqs)]
async fn envelopes_share_keys_with_clients_and_a_conflict_is_kept_as_failed(rig: &Rig) -> Result {
    let id = rig.enqueue(task(1).key("k")).await?;
    for body in [
        keyed(1, "k"),
        keyed(2, "k"),
        keyed(3, "new"),
        keyed(3, "new"),
    ] {
        rig.sqs().send(body).await?;
    }
    rig.workers(2, write_effect).await?;

    rig.succeeded(2).await?;
    rig.count_reaches("state = 'failed'", 1).await?;
    rig.no_message_is_left().await?;
    assert_eq!(
        (rig.count("true").await?, rig.effects().await?),
        (3, vec![1, 3])
    );
    let conflict = rig.records("state = 'failed'").await?.remove(0);
    assert_eq!(conflict.message_body, Some(keyed(2, "k").to_string()));
    assert!(
        messages(&conflict.status)[0].contains(&id.to_string()),
        "{conflict:?}"
    );
    Ok(())
}

#[apply(on_sqs)]
async fn bad_messages_fail_with_their_bodies_intact_and_good_ones_finish(rig: &Rig) -> Result {
    let long_key = keyed(1, &"k".repeat(256)).to_string();
    let bad = [
        "plain text, 語 'quoted' \\ \n",
        r#"{"kind": "task", "payload": "#,
        "[1, 2]",
        r#"{"payload": 1}"#,
        r#"{"kind": 7, "payload": 1}"#,
        r#"{"kind": "no spaces", "payload": 1}"#,
        r#"{"kind": "a\u0000b", "payload": 1}"#,
        r#"{"kind": "task", "payload": {"wrong": "shape"}}"#,
        r#"{"kind": "task", "payload": 1, "key": "a\u0000b"}"#,
        &long_key,
    ];
    for (n, body) in (0..).zip(bad) {
        rig.sqs().send(body).await?;
        rig.sqs().send(envelope(n)).await?;
    }
    let heard = Log::new();
    let hook = move |failure: &Failure| {
        heard.push((failure.cause, failure.will_retry));
    };
    rig.fleet(2, |worker| worker.handle(write_effect).on_failure(hook))
        .await?;

    rig.succeeded(10).await?;
    assert_eq!(heard.has(10).await?, [(FailureCause::Decode, false); 10]);
    let failed = rig.records("state = 'failed'").await?;
    for body in bad {
        let kept = failed
            .iter()
            .find(|job| job.message_body.as_deref() == Some(body));
        assert!(
            kept.is_some_and(|job| job.status.errors.len() == 1),
            "{body}: {failed:#?}"
        );
    }
    assert_eq!(rig.effects().await?, numbers(0..10));
    rig.no_message_is_left().await
}

#[apply(on_sqs)]
async fn sns_wrapping_is_removed_and_a_repeated_notification_is_one_job(rig: &Rig) -> Result {
    for (id, n) in [("first", 1), ("first", 1), ("second", 1)] {
        rig.sqs().send(from_sns(id, envelope(n))).await?;
    }
    rig.workers(2, write_effect).await?;
    rig.succeeded(2).await?;
    rig.no_message_is_left().await?;
    assert_eq!(
        (rig.count("true").await?, rig.effects().await?),
        (2, vec![1, 1])
    );
    Ok(())
}

#[apply(on_sqs)]
async fn raw_bodies_all_go_to_one_kind_and_the_s3_test_event_is_dropped(rig: &Rig) -> Result {
    let upload = json!({ "Records": [{ "s3": { "object": { "key": "a+b", "size": u64::MAX } } }] });
    let test_event = json!({ "Service": "Amazon S3", "Event": "s3:TestEvent", "Bucket": "exams" });
    let wrapped = [from_sns("1", "wrapped text"), from_sns("2", &test_event)];
    for body in [&upload, &test_event, &envelope(1)]
        .into_iter()
        .chain(&wrapped)
    {
        rig.sqs().send(body).await?;
    }
    rig.sqs().send("plain text").await?;
    rig.enqueue(Echo("from a client".into())).await?;
    rig.start(
        rig.worker_on(rig.sqs().broker().raw_bodies::<Echo>())
            .await?
            .handle(echo),
    )
    .await?;

    rig.succeeded(5).await?;
    rig.no_message_is_left().await?;
    let mut outputs = Vec::from_iter(rig.records("true").await?.into_iter().map(|job| job.output));
    let texts = ["plain text", "wrapped text", "from a client"].map(|text| json!(text));
    let expected = texts.iter().chain([&upload]).map(ToString::to_string);
    let mut expected = Vec::from_iter(expected.chain([envelope(1).to_string()]).map(Some));
    outputs.sort();
    expected.sort();
    assert_eq!(outputs, expected);
    Ok(())
}

#[apply(on_sqs)]
async fn a_key_held_by_an_open_transaction_stalls_no_other_message(rig: &Rig) -> Result {
    let mut tx = rig.pool.begin().await?;
    rig.client.enqueue_in(&mut tx, task(0).key("held")).await?;
    rig.sqs().send(keyed(0, "held")).await?;
    for n in 1..9 {
        rig.sqs().send(keyed(n, &n.to_string())).await?;
    }
    rig.workers(1, write_effect).await?;
    rig.succeeded(8).await?;
    rig.succeeds(rig.enqueue(Task(9)).await?).await?;

    tx.rollback().await?;
    rig.succeeded(10).await?;
    assert_eq!(rig.effects().await?, numbers(0..10));
    Ok(())
}

#[apply(on_orderly)]
async fn a_message_from_another_ledger_is_left_for_its_owner(rig: &Rig) -> Result {
    let owner = Rig::new(Setup::Postgres).await?;
    let relay = Relay::new(owner.ledger.clone()).queue("default", rig.source());
    let theirs = owner.enqueue(Task(1)).await?;
    relay.run_until(rig.messages_wait(1)).await?;

    let stranger = rig.workers(1, write_effect).await?;
    eventually(async || rig.hidden_messages().await, |hidden| *hidden == 1).await?;
    rig.succeeds(rig.enqueue(Task(2)).await?).await?;
    stranger.stop().await?;
    assert_eq!(rig.count("true").await?, 1);

    rig.advance(LEASE).await?;
    rig.messages_wait(1).await?;

    owner
        .start(owner.worker_on(rig.source()).await?.handle(write_effect))
        .await?;
    owner.succeeds(theirs).await?;
    owner.stop_workers().await
}
