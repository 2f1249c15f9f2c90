//! The tools that make faults do make them.

use anyhow::Result;
use serde_json::{Map, Value, json};
use sqlx::{Connection, Executor, PgConnection};
use system_tests::set_read_only;
use tokio::time::timeout;
use worker_localstack::Postgres;

use crate::rig::*;

/// Every test over SQS fails if a call passes one of AWS's limits. This shows that it can.
#[apply(on_sqs)]
async fn the_sqs_proxy_refuses_what_aws_refuses(rig: &Rig) -> Result<()> {
    rig.expect_refusals();
    let http = reqwest::Client::builder().no_proxy().build()?;
    let call = async |action: &str, mut request: Value| {
        request["QueueUrl"] = rig.queue().url().into();
        let post = http
            .post(rig.sqs().endpoint())
            .header("x-amz-target", format!("AmazonSQS.{action}"));
        let post = post
            .header("content-type", "application/x-amz-json-1.0")
            .body(request.to_string());
        anyhow::Ok(post.send().await?.status().is_success())
    };
    let batch = |size| {
        let entry = |id: usize| json!({ "Id": id.to_string(), "MessageBody": "x" });
        json!({ "Entries": (0..size).map(entry).collect::<Value>() })
    };
    let delayed = |seconds| json!({ "MessageBody": "x", "DelaySeconds": seconds });
    let attributed = |count| {
        let attribute = |nth| {
            (
                format!("a{nth}"),
                json!({ "DataType": "String", "StringValue": "x" }),
            )
        };
        json!({ "MessageBody": "x", "MessageAttributes": (0..count).map(attribute).collect::<Map<_, _>>() })
    };
    let hidden = |seconds| json!({ "VisibilityTimeout": seconds });

    for (action, at_the_limit, past_it) in [
        ("SendMessageBatch", batch(10), batch(11)),
        ("SendMessage", delayed(900), delayed(901)),
        ("SendMessage", attributed(10), attributed(11)),
        ("ReceiveMessage", hidden(43_200), hidden(43_201)),
    ] {
        assert!(call(action, at_the_limit.clone()).await?, "{at_the_limit}");
        assert!(!call(action, past_it.clone()).await?, "{past_it}");
    }
    assert_eq!(rig.sqs().limits_passed(), 4);
    Ok(())
}

#[apply(on_sqs)]
async fn a_lapsed_callers_messages_come_back_and_no_others_do(rig: &Rig) -> Result<()> {
    let mut held = Vec::new();
    for name in ["dead", "alive"] {
        let worker = rig.worker(name, &[MORTAL, "--slots=1"]).await?;
        rig.all_started(&[rig.enqueue([gate(NEVER)]).await?])
            .await?;
        held.push(worker);
    }
    held[0].kill()?;
    rig.sqs().lapse(held[0].id()).await;

    let receive = rig.queue().client().receive_message();
    let receive = receive
        .queue_url(rig.queue().url())
        .max_number_of_messages(10);
    let shown = receive.send().await?.messages.unwrap_or_default();
    let shown = Vec::from_iter(shown.iter().map(|it| json!(it.message_id).to_string()));
    assert_eq!(shown, rig.deliveries_to(&held[0]));
    Ok(())
}

#[apply(on_postgres)]
async fn one_connection_is_silenced_and_the_others_answer(rig: &Rig) -> Result<()> {
    let connect = || PgConnection::connect(rig.postgres.url());
    let (mut listener, mut trapped, mut other) = tokio::try_join!(connect(), connect(), connect())?;
    assert!(!rig.postgres.silence("LISTEN"));
    listener.execute("LISTEN news").await?;
    assert!(rig.postgres.silence("LISTEN"));
    let trap = rig.postgres.hold_request("select 2");
    trap.silence();

    // A reset would end these at once, with an error.
    let (first, second) = tokio::join!(
        timeout(secs(1), listener.execute("select 1")),
        timeout(secs(1), trapped.execute("select 2")),
    );
    assert!(first.is_err() && second.is_err());
    trap.springs().await?;
    other.execute("select 3").await?;
    Ok(())
}

#[apply(case)]
async fn a_read_only_server_refuses_writes_on_old_sessions_and_new() -> Result<()> {
    let server = Postgres::builder().setting("fsync", "off").start().await?;
    let database = server.database().await?;
    let mut old = PgConnection::connect(database.url()).await?;
    old.execute("create table t ()").await?;

    set_read_only(database.url(), true).await?;
    let mut new = PgConnection::connect(database.url()).await?;
    for session in [&mut old, &mut new] {
        session.execute("select from t").await?;
        let refusal = session.execute("delete from t").await.unwrap_err();
        let code = refusal.as_database_error().and_then(|error| error.code());
        assert_eq!(code.as_deref(), Some("25006"));
    }
    set_read_only(database.url(), false).await?;
    old.execute("delete from t").await?;
    Ok(())
}
