use std::sync::mpsc;

use anyhow::Result;
use serde_json::json;
use test_harness::{PATIENCE, Rig, apply, case, eventually, soon};
use worker_core::{Context, JobError, Relay, Source, Worker};
use worker_ops::Ops;

use crate::support::{HOUR, LOOPBACK, Running, Site, Task, get, http, on_one_thread, sqs};

#[apply(case)]
async fn with_postgres_down_the_process_is_live_but_not_ready_and_has_no_backlog() -> Result<()> {
    let (site, postgres) = Site::behind_a_proxy().await?;
    let worker = site.start_worker().await?;
    worker.answers("/ready", 200).await?;
    worker.shows("/backlog", json!({ "backlog": 0 })).await?;

    postgres.refuse();
    assert!(
        worker
            .answers("/ready", 503)
            .await?
            .body
            .contains("the ledger cannot be reached")
    );
    assert!(
        worker
            .answers("/backlog", 503)
            .await?
            .json()?
            .get("backlog")
            .is_none()
    );
    assert_eq!(worker.get("/healthz").await?.status, 200);
    let metrics = worker.get("/metrics").await?;
    assert!(
        metrics.has_line(r#"worker_backlog_up{queue="default"} 0"#),
        "{metrics:?}"
    );
    for stale in [
        "worker_backlog{",
        "worker_desired_workers",
        "worker_jobs_",
        "worker_oldest_wait_seconds",
    ] {
        assert!(!metrics.body.contains(stale), "{metrics:?}");
    }

    postgres.restore();
    worker.answers("/ready", 200).await?;
    worker.shows("/backlog", json!({ "backlog": 0 })).await?;
    Ok(())
}

#[apply(case)]
async fn with_sqs_failing_the_backlog_is_the_ledgers_and_never_zero(site: &Site) -> Result<()> {
    let queue = worker_localstack::queue().await?;
    let relay =
        Running::relay(Relay::new(site.ledger.clone()).queue("default", sqs(&queue))).await?;
    relay.shows("/backlog", json!({ "backlog": 0 })).await?;

    queue
        .client()
        .delete_queue()
        .queue_url(queue.url())
        .send()
        .await?;
    relay.answers("/backlog", 503).await?;
    site.client.enqueue(Task::Succeed).await?;
    relay.shows("/backlog", json!({ "backlog": 1 })).await?;
    // Its sends are failing, and yet its host can go on accepting jobs.
    let ready = async || {
        let answer = relay.get("/ready").await?;
        assert_eq!(answer.status, 200, "{answer:?}");
        Ok(answer.body)
    };
    eventually(ready, |body| body.contains("queue default cannot send")).await?;
    assert_eq!(relay.get("/healthz").await?.status, 200);
    Ok(())
}

#[apply(case)]
async fn readiness_fails_as_shutdown_starts_while_the_rest_serve_on(site: &Site) -> Result<()> {
    let worker = Running::worker(
        site.worker()
            .queue("default", Source::postgres())
            .shutdown_grace(HOUR),
    )
    .await?;
    let job = site.client.enqueue(Task::Hang).await?;
    worker.shows("/backlog", json!({ "running": 1 })).await?;
    worker.answers("/ready", 200).await?;

    worker.shutdown.cancel();
    assert!(
        worker
            .answers("/ready", 503)
            .await?
            .body
            .contains("shutting down")
    );
    assert_eq!(worker.get("/healthz").await?.status, 200);
    worker.shows("/backlog", json!({ "running": 1 })).await?;
    site.client.cancel(job.id).await?;
    Ok(())
}

#[apply(case)]
async fn an_engine_is_live_until_it_fails_and_has_no_backlog_before_it_runs(
    site: &Site,
) -> Result<()> {
    let without_a_queue = site.worker();
    let server = Ops::new(without_a_queue.monitor()).serve(LOOPBACK)?;
    for (path, status) in [("/healthz", 200), ("/ready", 503), ("/backlog", 503)] {
        assert_eq!(get(&server, path, None).await?.status, status, "{path}");
    }

    assert!(
        without_a_queue
            .run_until(std::future::pending::<()>())
            .await
            .is_err()
    );
    assert_eq!(get(&server, "/healthz", None).await?.status, 503);
    Ok(())
}

#[apply(case)]
fn every_route_answers_while_a_handler_blocks_the_runtime() -> Result<()> {
    on_one_thread(async {
        let site = Site::new(()).await?;
        let (send_url, url) = mpsc::channel::<String>();
        let url = std::sync::Mutex::new(url);
        let (send_answered, mut answered) = tokio::sync::mpsc::unbounded_channel();
        // This test's runtime has one thread, which the handler holds until every route has answered.
        let block = move |_: Task, _: Context| {
            let url = url.lock().unwrap().recv_timeout(PATIENCE).unwrap();
            send_answered
                .send(
                    std::thread::spawn(move || ask_every_route(&url))
                        .join()
                        .unwrap(),
                )
                .unwrap();
            async { Ok::<_, JobError>(()) }
        };
        let worker = Worker::new(site.ledger.clone())
            .queue("default", Source::postgres())
            .handle(block);
        let worker = Running::worker(worker).await?;
        send_url.send(format!("http://{}", worker.server.local_addr()))?;

        site.client.enqueue(Task::Succeed).await?;
        soon(answered.recv()).await?.unwrap()
    })
}

#[tokio::main(flavor = "current_thread")]
async fn ask_every_route(url: &str) -> Result<()> {
    let client = http();
    for path in ["/healthz", "/ready", "/metrics", "/backlog"] {
        let ask = async || {
            Ok((
                path,
                client.get(format!("{url}{path}")).send().await?.status(),
            ))
        };
        eventually(ask, |(_, status)| *status == 200).await?;
    }
    Ok(())
}

#[apply(case)]
async fn a_service_can_mount_the_router_beside_its_own_routes(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    let app = axum::Router::new()
        .nest("/ops", relay.ops().token("secret").router())
        .fallback(async || "the app");
    let listener = tokio::net::TcpListener::bind(LOOPBACK).await?;
    let addr = listener.local_addr()?;
    tokio::spawn(axum::serve(listener, app).into_future());

    let get = async |path| http().get(format!("http://{addr}{path}")).send().await;
    assert_eq!(get("/ops/healthz").await?.text().await?, "ok\n");
    assert_eq!(get("/ops/backlog").await?.status(), 401);
    assert_eq!(get("/ops/other").await?.text().await?, "the app");
    Ok(())
}

// Other systems lack the address 127.0.0.2.
#[cfg(target_os = "linux")]
#[apply(case)]
async fn a_server_holds_its_port_until_it_is_dropped(site: &Site) -> Result<()> {
    let ops = Ops::new(Relay::new(site.ledger.clone()).monitor());
    // An address that no other test binds, so that none can take the port in between.
    let server = ops.serve("127.0.0.2:0")?;
    let addr = server.local_addr();
    assert_eq!(
        ops.serve(addr).unwrap_err().kind(),
        std::io::ErrorKind::AddrInUse
    );

    drop(server);
    let rebind = async || Ok(ops.serve(addr).is_ok());
    // A child process that another test is starting holds a copy of the socket for a moment.
    eventually(rebind, |bound| *bound).await?;
    Ok(())
}
