//! Nginx in front of two APIs: `cargo test --workspace --test example -- --ignored web_tier::`

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use reqwest::RequestBuilder;
use serde_json::Value;
use test_harness::{apply, case, until};
use tokio::time::sleep;
use worker_localstack::Postgres;

use crate::harness::{TestSite, assert_problem, body, exam, get, on_postgres, status};
use crate::nginx::Nginx;
use crate::port::Port;

const SESSIONS: usize = 12;
/// Keeps each session under Nginx's two submissions a second.
const PAUSE: Duration = Duration::from_millis(500);

async fn expect(status: u16, request: RequestBuilder) -> Result<Value> {
    let response = request.send().await?;
    ensure!(
        response.status() == status,
        "{} from {}",
        response.status(),
        response.url()
    );
    Ok(response.json().await?)
}

#[apply(case)]
#[ignore = "needs Nginx"]
async fn two_apis_restart_in_turn_unnoticed_and_only_readiness_follows_postgres() -> Result<()> {
    let postgres = Postgres::builder().setting("fsync", "off").start().await?;
    let site = TestSite::on(
        postgres.database().await?,
        Some(worker_localstack::queue().await?),
    )
    .await?;
    let ports = [Port::claim()?, Port::claim()?];
    let start_api = async |number: usize| {
        let address = ports[number].address.to_string();
        site.start(
            "api",
            &format!("api-{number}"),
            &[("LISTEN_ADDR", &address), ("SHUTDOWN_LINGER", "2s")],
        )
        .await
    };
    let mut apis = [start_api(0).await?, start_api(1).await?];
    let nginx = Nginx::start([ports[0].address, ports[1].address]).await?;
    let through_nginx = |path: &str| nginx.http.get(format!("{}{path}", nginx.url));

    // Each session signs in once, and then hands in exams, with no key, and follows them.
    let (accepted, restarted) = (Cell::new(0), Cell::new(false));
    let session = async |number: usize| {
        let token = site
            .student(&format!("student {number}"), &nginx.url)?
            .token;
        sleep(PAUSE * number as u32 / SESSIONS as u32).await;
        while !restarted.get() {
            let post = nginx
                .http
                .post(format!("{}/reports", nginx.url))
                .json(&exam("Steady"));
            let job = expect(202, post.bearer_auth(&token)).await?["job_id"].take();
            accepted.set(accepted.get() + 1);
            for _ in 0..4 {
                expect(
                    200,
                    through_nginx(&format!("/jobs/{}", job.as_str().unwrap())).bearer_auth(&token),
                )
                .await?;
                sleep(PAUSE / 4).await;
            }
        }
        anyhow::Ok(())
    };
    let more_load = async || {
        let enough = accepted.get() + 20;
        until("more exams are handed in", async || {
            Ok(accepted.get() >= enough)
        })
        .await
    };
    let restarts = async {
        for (number, api) in apis.iter_mut().enumerate() {
            more_load().await?;
            api.stop().await?;
            more_load().await?;
            *api = start_api(number).await?;
        }
        more_load().await?;
        restarted.set(true);
        Ok(())
    };
    tokio::try_join!(try_join_all((0..SESSIONS).map(session)), restarts)?;
    assert_eq!(
        site.count("select count(*) from worker.jobs").await?,
        accepted.get()
    );
    assert!(
        nginx.log()?.contains("Connection refused"),
        "Nginx never met a stopped API"
    );
    for api in &apis {
        assert!(
            api.log()?.contains("accepted"),
            "a restarted API got no traffic"
        );
    }

    let ops = |path: &str| get(format!("{}{path}", apis[0].ops_url));
    for path in ["/healthz", "/ready", "/metrics", "/backlog"] {
        assert_eq!(status(ops(path)).await?, 200, "{path}");
        assert_eq!(status(through_nginx(path)).await?, 404, "{path}");
    }

    postgres.stop().await?;
    until("/ready fails", async || {
        Ok(status(ops("/ready")).await? == 503)
    })
    .await?;
    assert_eq!(status(ops("/healthz")).await?, 200);
    assert_eq!(status(through_nginx("/app.js")).await?, 200);
    let token = site.student("student", &nginx.url)?.token;
    assert_problem(
        through_nginx("/notifications").bearer_auth(&token),
        503,
        "Try again",
    )
    .await?;

    postgres.restart().await?;
    until("/ready recovers", async || {
        Ok(status(ops("/ready")).await? == 200)
    })
    .await?;
    assert_eq!(
        status(through_nginx("/notifications").bearer_auth(&token)).await?,
        200
    );
    Ok(())
}

#[apply(on_postgres)]
#[ignore = "needs Nginx"]
async fn nginx_passes_on_every_route_that_the_api_describes(site: &TestSite) -> Result<()> {
    let (api, _) = site.api(&[]).await?;
    let address = api.url.trim_start_matches("http://").parse()?;
    let nginx = Nginx::start([address; 2]).await?;
    let description = body(nginx.http.get(format!("{}/openapi.json", nginx.url))).await?;
    for (path, methods) in description["paths"].as_object().unwrap() {
        let url = format!("{}{}", nginx.url, path.replace("{id}", "7"));
        for method in methods.as_object().unwrap().keys() {
            let request = nginx.http.request(method.to_uppercase().parse()?, &url);
            assert_eq!(status(request).await?, 401, "{method} {path}");
        }
    }
    Ok(())
}
