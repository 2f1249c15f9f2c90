use anyhow::Result;
use aws_sdk_sqs::types::QueueAttributeName::{self, FifoQueue, QueueArn, VisibilityTimeout};
use test_harness::{apply, case};
use worker_localstack::{Queue, queue};

async fn attribute(queue: &Queue, name: QueueAttributeName) -> Result<String> {
    let request = queue.client().get_queue_attributes().queue_url(queue.url());
    let answer = request.attribute_names(name.clone()).send().await?;
    Ok(answer.attributes.unwrap_or_default()[&name].clone())
}

#[apply(case)]
async fn a_message_arrives_only_on_its_own_queue() -> Result<()> {
    let (ours, other) = tokio::try_join!(queue(), queue())?;
    assert_eq!(ours.endpoint(), other.endpoint());
    let client = ours.client();
    let send = client.send_message().queue_url(ours.url());
    send.message_body("hello").send().await?;

    let receive = |queue: &Queue| client.receive_message().queue_url(queue.url()).send();
    assert!(receive(&other).await?.messages().is_empty());
    assert_eq!(receive(&ours).await?.messages()[0].body(), Some("hello"));
    Ok(())
}

#[apply(case)]
async fn a_queue_has_the_attributes_asked_for() -> Result<()> {
    assert_eq!(attribute(&queue().await?, VisibilityTimeout).await?, "30");

    let builder = Queue::builder().fifo().attribute("VisibilityTimeout", "2");
    let queue = builder.create().await?;
    assert_eq!(attribute(&queue, VisibilityTimeout).await?, "2");
    assert_eq!(attribute(&queue, FifoQueue).await?, "true");
    assert_eq!(attribute(&queue, QueueArn).await?, queue.arn());
    assert!(queue.url().starts_with(queue.endpoint()), "{queue:?}");
    Ok(())
}

#[apply(case)]
async fn an_unknown_attribute_is_refused_by_name() {
    let created = Queue::builder().attribute("Colour", "red").create().await;
    let error = created.unwrap_err().to_string();
    assert!(error.contains("Colour"), "{error}");
}
