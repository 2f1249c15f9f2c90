use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use test_harness::{apply, case, eventually};
use worker_core::broker::{Broker, Content};
use worker_core::testing::MemoryBroker;
use worker_core::{Group, JobRequest, Relay, Source};

use crate::support::{HOUR, Running, Site, Task};

/// Another producer's messages.
fn put(broker: &MemoryBroker, messages: usize) {
    for _ in 0..messages {
        let job = Content::Job {
            kind: "task".into(),
            payload: r#""Succeed""#.into(),
            key: None,
        };
        broker.put("a task", job);
    }
}

#[apply(case)]
async fn an_empty_queue_needs_no_workers(site: &Site) -> Result<()> {
    let answer = site.start_relay().await?.answers("/backlog", 200).await?;
    let expected = json!({
        "backlog": 0, "waiting": 0, "running": 0, "scheduled": 0, "held": 0, "blocked": 0, "failed": 0,
        "oldest_wait_seconds": 0.0, "paused": false, "desired_workers": 0,
    });
    assert_eq!(answer.json()?, expected);
    Ok(())
}

#[apply(case)]
async fn with_no_workers_due_jobs_count_and_future_and_finished_ones_do_not(
    site: &Site,
) -> Result<()> {
    let relay = site.start_relay().await?;
    let worker = site.start_worker().await?;
    site.client
        .output::<Task>(site.client.enqueue(Task::Succeed).await?.id)
        .await?;
    assert!(
        site.client
            .output::<Task>(site.client.enqueue(Task::Fail).await?.id)
            .await
            .is_err()
    );
    worker.stop().await?;

    site.client.enqueue_many(vec![Task::Succeed; 3]).await?;
    site.client
        .enqueue(JobRequest::new(Task::Succeed).delay(HOUR))
        .await?;
    site.client
        .enqueue(JobRequest::new(Task::Succeed).queue("other"))
        .await?;
    let expected = json!({ "backlog": 3, "waiting": 3, "running": 0, "scheduled": 1, "failed": 1, "desired_workers": 1 });
    relay.shows("/backlog", expected).await?;
    site.advance_clock(Duration::from_secs(600)).await?;
    let waited = |body: &Value| {
        body["oldest_wait_seconds"]
            .as_f64()
            .is_some_and(|wait| (600.0..1_200.0).contains(&wait))
    };
    eventually(async || relay.get("/backlog").await?.json(), waited).await?;
    Ok(())
}

#[apply(case)]
async fn one_running_job_keeps_a_worker(site: &Site) -> Result<()> {
    let worker = site.start_worker().await?;
    site.client.enqueue(Task::Hang).await?;
    worker
        .shows(
            "/backlog",
            json!({ "backlog": 1, "waiting": 0, "running": 1, "desired_workers": 1 }),
        )
        .await?;
    Ok(())
}

#[apply(case)]
async fn a_crashed_workers_job_counts_before_and_after_its_lease_lapses(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    site.client.enqueue(Task::Hang).await?;
    // What a crash leaves behind: a claim that nobody renews.
    let store = worker_pg::store::PgStore::detached(&site.ledger, HOUR);
    let suspect = worker_core::ledger::Suspect::None;
    assert_eq!(
        store
            .take("default", 1, None, suspect, None)
            .await?
            .jobs
            .len(),
        1
    );
    relay
        .shows("/backlog", json!({ "backlog": 1, "running": 1 }))
        .await?;

    site.advance_clock(2 * HOUR).await?;
    let look = async || {
        let body = relay.answers("/backlog", 200).await?.json()?;
        assert_eq!(
            (&body["backlog"], &body["desired_workers"]),
            (&json!(1), &json!(1)),
            "{body}"
        );
        Ok(body)
    };
    eventually(look, |body| body["waiting"] == 1).await?;
    Ok(())
}

#[apply(case)]
async fn a_retry_that_comes_due_with_no_workers_asks_for_one(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    let worker = site.start_worker().await?;
    site.client.enqueue(Task::RetryAfter(HOUR)).await?;
    relay
        .shows("/backlog", json!({ "backlog": 0, "scheduled": 1 }))
        .await?;
    worker.stop().await?;
    site.advance_clock(HOUR).await?;
    relay
        .shows(
            "/backlog",
            json!({ "backlog": 1, "waiting": 1, "scheduled": 0, "desired_workers": 1 }),
        )
        .await?;
    Ok(())
}

#[apply(case)]
async fn other_producers_messages_count_and_our_own_count_once(site: &Site) -> Result<()> {
    let broker = MemoryBroker::new();
    let relay =
        Running::relay(Relay::new(site.ledger.clone()).queue("default", broker.clone())).await?;
    put(&broker, 2);
    relay
        .shows(
            "/backlog",
            json!({ "backlog": 2, "waiting": 2, "desired_workers": 2 }),
        )
        .await?;

    site.client.enqueue_many(vec![Task::Succeed; 5]).await?;
    relay.monitor.one_more_pass().await?;
    assert_eq!(broker.depth().await.unwrap().visible, 7);
    // The wait shows that the count is one taken since the messages were sent.
    site.advance_clock(HOUR).await?;
    let is_new = |body: &Value| body["oldest_wait_seconds"].as_f64() >= Some(3_600.0);
    let counted = eventually(async || relay.get("/backlog").await?.json(), is_new).await?;
    assert_eq!(counted["backlog"], 7);
    Ok(())
}

/// An outage ends the visibility of running jobs' messages, and a full fleet does not receive them again.
#[apply(case)]
async fn a_started_jobs_message_that_is_visible_again_is_not_another_job(
    site: &Site,
) -> Result<()> {
    let broker = MemoryBroker::new();
    let worker = site
        .worker()
        .concurrency(3)
        .queue("default", broker.clone());
    let worker = Running::worker(worker).await?;
    site.client.enqueue_many(vec![Task::Hang; 3]).await?;
    worker
        .shows("/backlog", json!({ "running": 3, "waiting": 0 }))
        .await?;

    // Only counts are compared, so five visible messages and none hidden are those three and two others.
    broker.purge();
    put(&broker, 5);
    // The scheduled job shows that the count is one taken since then.
    let later = JobRequest::new(Task::Succeed).delay(HOUR);
    site.client.enqueue(later).await?;
    let counted = json!({ "scheduled": 1, "waiting": 2, "desired_workers": 5 });
    worker.shows("/backlog", counted).await?;

    // The same holds for jobs whose lease has lapsed.
    let orphans = "insert into worker.line select (worker.line_for(gen_random_uuid(), 'default', 'k', null, 0, at, lapses => lapses)).*
                   from (values (now(), 1), (now(), 1), (now() + '1 hour', null)) jobs (at, lapses)";
    worker_pg::sqlx::raw_sql(orphans)
        .execute(site.ledger.pool())
        .await?;
    let seen = worker.shows("/backlog", json!({ "scheduled": 2 })).await?;
    assert_eq!(seen["waiting"], 2);
    Ok(())
}

#[apply(case)]
async fn a_paused_queue_asks_for_no_workers(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    site.client.enqueue_many(vec![Task::Succeed; 4]).await?;
    site.client.pause("default").await?;
    relay
        .shows(
            "/backlog",
            json!({ "paused": true, "waiting": 4, "backlog": 0, "desired_workers": 0 }),
        )
        .await?;
    site.client.resume("default").await?;
    relay
        .shows(
            "/backlog",
            json!({ "paused": false, "waiting": 4, "backlog": 4, "desired_workers": 4 }),
        )
        .await?;
    Ok(())
}

#[apply(case)]
async fn jobs_that_their_group_holds_back_ask_for_no_workers(site: &Site) -> Result<()> {
    let worker = site.start_worker().await?;
    site.client
        .enqueue_many((0..10).map(|_| JobRequest::new(Task::Hang).group(Group::new("tenant", 2))))
        .await?;
    worker
        .shows(
            "/backlog",
            json!({ "backlog": 2, "running": 2, "held": 8, "desired_workers": 2 }),
        )
        .await?;
    Ok(())
}

#[apply(case)]
async fn a_misspelt_queue_is_not_found_and_the_answer_names_those_that_are(
    site: &Site,
) -> Result<()> {
    let relay = Relay::new(site.ledger.clone())
        .queue("mail", Source::postgres())
        .queue("pdf", Source::postgres());
    let relay = Running::relay(relay).await?;
    for path in ["/backlog?queue=mial", "/backlog"] {
        let answer = relay.get(path).await?;
        assert!(
            answer.status == 404 && answer.body.contains("mail, pdf"),
            "{answer:?}"
        );
    }
    relay.answers("/backlog?queue=pdf", 200).await?;
    Ok(())
}

#[apply(case)]
async fn a_relay_with_no_queues_reports_on_any(site: &Site) -> Result<()> {
    let relay = Running::relay(Relay::new(site.ledger.clone())).await?;
    site.client
        .enqueue(JobRequest::new(Task::Succeed).queue("mail"))
        .await?;
    relay
        .shows("/backlog?queue=mail", json!({ "backlog": 1 }))
        .await?;
    Ok(())
}

#[apply(case)]
async fn a_bad_parameter_is_refused_by_name(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    let cases: [(&str, &[&str]); 5] = [
        (
            "slots",
            &["0", "-1", "1.5", "", "many", "4294967296", "1&slots=2"],
        ),
        ("drain_seconds", &["-1", "NaN", "inf", "1e300", "", "2m"]),
        ("start_up_seconds", &["-1", "NaN", "", "300.5", "1m"]),
        ("queue", &["", "a%20b", "%00", "%FF", &"q".repeat(101)]),
        ("qeueu", &["default"]),
    ];
    for (name, values) in cases {
        for value in values {
            let answer = relay.get(&format!("/backlog?{name}={value}")).await?;
            assert!(
                answer.status == 400 && answer.body.contains(name),
                "{name}={value}: {answer:?}"
            );
            assert_eq!(answer.headers["content-type"], "application/problem+json");
        }
    }
    Ok(())
}

#[apply(case)]
async fn estimates_are_named_with_what_is_worked_out_from_them(site: &Site) -> Result<()> {
    site.make_12_000_wait().await?;
    let relay = site.start_relay().await?;
    let expected =
        json!({ "waiting": 12_000, "estimated": ["backlog", "waiting", "desired_workers"] });
    relay.shows("/backlog", expected).await?;
    let marked = r#"worker_backlog_estimated{queue="default"} 1"#;
    eventually(
        async || relay.get("/metrics").await,
        |metrics| metrics.has_line(marked),
    )
    .await?;

    site.client.pause("default").await?;
    relay
        .shows(
            "/backlog",
            json!({ "backlog": 0, "estimated": ["waiting"] }),
        )
        .await?;
    Ok(())
}
