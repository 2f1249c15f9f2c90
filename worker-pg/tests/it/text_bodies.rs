//! Other producers' messages for a job that is a `String`, which any text would suit.

use serde_json::json;

use crate::support::*;

#[derive(Serialize, Deserialize)]
struct Text(String);

impl Job for Text {
    const KIND: &'static str = "text";
    type Output = String;
}

async fn repeat(Text(text): Text, _: Context) -> Result<String, JobError> {
    Ok(text)
}

#[apply(on_sqs)]
async fn a_raw_body_reaches_a_string_as_it_was_sent(rig: &Rig) -> Result {
    let bodies = [r#""quoted\n""#, " \"a\" ", "null", "7", "{ }", "plain"];
    for body in bodies {
        rig.sqs().send(body).await?;
    }
    let worker = rig.worker_on(rig.sqs().broker().raw_bodies::<Text>());
    rig.start(worker.await?.handle(repeat)).await?;

    rig.succeeded(6).await?;
    for job in rig.records("true").await? {
        let output = rig.client.output::<Text>(job.status.id).await?;
        assert_eq!(job.job::<Text>()?.0, output);
        assert_eq!(Some(output), job.message_body);
    }
    Ok(())
}

#[apply(on_sqs)]
async fn an_envelopes_payload_is_not_made_into_text(rig: &Rig) -> Result {
    for payload in [json!(null), json!(7), json!({ "a": 1 }), json!("text")] {
        let envelope = json!({ "kind": Text::KIND, "payload": payload });
        rig.sqs().send(envelope).await?;
    }
    rig.fleet(1, |worker| worker.handle(repeat)).await?;

    rig.count_reaches("finished_at is not null", 4).await?;
    assert_eq!(rig.count("state = 'succeeded'").await?, 1);
    for job in rig.records("state = 'failed'").await? {
        let named = messages(&job.status)[0].contains("expected a string");
        assert!(named && job.message_body.is_some(), "{job:?}");
    }
    Ok(())
}

#[apply(on_sqs)]
async fn an_envelope_entered_by_a_worker_without_its_kind_is_not_made_into_text(
    rig: &Rig,
) -> Result {
    let envelope = json!({ "kind": Text::KIND, "payload": null });
    rig.sqs().send(envelope).await?;
    let without = rig.workers(1, write_effect).await?;
    rig.count_reaches("errors <> '[]'", 1).await?;
    without.stop().await?;
    rig.fleet(1, |worker| worker.handle(repeat)).await?;

    let job = rig.records("true").await?.remove(0);
    let failed = rig.fails(job.status.id).await?;
    assert!(messages(&failed)[1].contains("expected a string"));
    assert!(job.job::<Text>().is_err());
    Ok(())
}

#[apply(on_sqs)]
async fn a_pointer_to_s3_fails_by_name_with_its_body_intact(rig: &Rig) -> Result {
    let class = "software.amazon.payloadoffloading.PayloadS3Pointer";
    let pointer = json!([class, { "s3BucketName": "large", "s3Key": "7" }]);
    rig.sqs().send(&pointer).await?;
    let worker = rig.worker_on(rig.sqs().broker().raw_bodies::<Text>());
    rig.start(worker.await?.handle(repeat)).await?;

    rig.count_reaches("finished_at is not null", 1).await?;
    let job = rig.records("true").await?.remove(0);
    assert_eq!(job.status.state, JobState::Failed);
    assert!(messages(&job.status)[0].contains("Extended Client"));
    assert_eq!(job.message_body, Some(pointer.to_string()));
    Ok(())
}

#[apply(on_postgres)]
async fn a_raw_body_that_the_first_release_stored_still_runs(rig: &Rig) -> Result {
    let mut stored = Vec::new();
    for body in ["plain", r#"{"a": 1}"#, "null"] {
        let id = rig.enqueue(Text(String::new())).await?;
        let sql = "update worker.job set payload = $1, message_body = $1 where id = $2::uuid";
        let update = sqlx::query(sql).bind(body).bind(id.to_string());
        update.execute(&rig.pool).await?;
        stored.push((id, body));
    }
    rig.fleet(1, |worker| worker.handle(repeat)).await?;
    for (id, body) in stored {
        assert_eq!(soon(rig.client.output::<Text>(id)).await??, body);
    }
    Ok(())
}
