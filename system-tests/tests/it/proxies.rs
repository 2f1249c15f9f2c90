//! Every test over SQS fails if a call passes one of AWS's limits. This shows that it can.

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::rig::Rig;

crate::tests! {
    the_sqs_proxy_refuses_what_aws_refuses: Sqs,
}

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
