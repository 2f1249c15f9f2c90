use anyhow::Result;
use test_harness::{apply, case, eventually};
use worker_core::{JobRequest, JobState, Source};
use worker_ops::Dashboard;

use crate::support::{LOOPBACK, Running, Site, Task, http};

async fn start(site: &Site) -> Result<(Running, String)> {
    let worker = site.worker().queue("default", Source::postgres());
    let running = Running::worker(worker.version("<b>7")).await?;
    let listed = site.run_ctl("workers --json").await?.json(0);
    Ok((running, listed[0]["name"].as_str().unwrap().to_owned()))
}

async fn slots_become(site: &Site, worker: &Running, slots: &str) -> Result<()> {
    let list = async || {
        worker.monitor.one_more_pass().await?;
        Ok(site.run_ctl("workers").await?.stdout)
    };
    eventually(list, |table| table.contains(slots))
        .await
        .map(drop)
}

#[apply(case)]
async fn workers_are_listed_resized_and_named_on_their_jobs(site: &Site) -> Result<()> {
    site.run_ctl("workers")
        .await?
        .says(0, "Relays are not listed");
    site.run_ctl("concurrency default 4")
        .await?
        .says(1, "no live worker serves queue default");
    let (running, name) = start(site).await?;
    site.bring(Task::Hang, JobState::Running).await?;
    site.run_ctl("concurrency default 0")
        .await?
        .says(1, "use 1 to");
    site.run_ctl_on("concurrency default 4 --worker", &name)
        .await?
        .says(0, &name);
    slots_become(site, &running, "default 1/4  ").await?;

    let id = site.bring(Task::Fail, JobState::Failed).await?;
    running.stop().await?;
    site.run_ctl(&format!("show {id}"))
        .await?
        .says(0, &format!(", on {name}"));
    assert_eq!(
        site.run_ctl(&format!("show {id} --json")).await?.json(0)[0]["worker"],
        name
    );
    assert!(site.run_ctl("workers --json").await?.json(0).is_empty());
    site.run_ctl("workers --all").await?.says(0, "stopped");
    Ok(())
}

#[apply(case)]
async fn the_dashboard_does_the_same(site: &Site) -> Result<()> {
    let listener = tokio::net::TcpListener::bind(LOOPBACK).await?;
    let (origin, http) = (format!("http://{}", listener.local_addr()?), http());
    tokio::spawn(
        axum::serve(
            listener,
            Dashboard::on_loopback(site.ledger.clone()).router(),
        )
        .into_future(),
    );
    let get = async |query: &str| {
        http.get(format!("{origin}/?{query}"))
            .send()
            .await?
            .text()
            .await
    };
    let (running, name) = start(site).await?;

    let page = get("page=workers").await?;
    for words in [
        "&lt;b&gt;7",
        "default 0/10",
        &format!(r#"value="default {name}""#),
    ] {
        assert!(page.contains(words), "{words} is not in {page}");
    }
    for (field, status) in [
        ("slots=0&", 400),
        ("slots=x&", 400),
        ("", 400),
        ("slots=2&", 200),
    ] {
        let post = http
            .post(format!("{origin}/?page=workers"))
            .header("origin", &origin);
        let post = post.header("content-type", "application/x-www-form-urlencoded");
        let answer = post
            .body(format!("{field}concurrency=default+{name}"))
            .send()
            .await?;
        assert_eq!(answer.status(), status, "{field}");
    }
    slots_become(site, &running, "default 0/2  ").await?;
    let id = site.bring(Task::Fail, JobState::Failed).await?;
    assert_eq!(
        get(&format!("page=jobs&id={id}"))
            .await?
            .matches(&name)
            .count(),
        2
    );
    Ok(())
}

#[apply(case)]
async fn doctor_names_the_queue_or_the_kind_that_no_worker_runs(site: &Site) -> Result<()> {
    site.run_ctl("doctor").await?.says(0, "no due job lacks");
    site.client
        .enqueue_many([1, 2].map(|_| JobRequest::from_json("other", "1")))
        .await?;
    let doctor = site.run_ctl("doctor").await?;
    doctor.says(0, "no live worker runs queue default: 2 jobs due");
    doctor.says(0, "scales from zero");

    site.client.pause("default").await?;
    let _running = start(site).await?;
    let doctor = site.run_ctl("doctor").await?;
    doctor.says(0, "kind other in queue default: 2 jobs due");
    Ok(())
}
