use anyhow::Result;
use test_harness::{apply, case};

use crate::support::{LOOPBACK, Site, get, get_counted, http};

#[apply(case)]
async fn the_token_guards_the_backlog_and_the_metrics_but_no_probe(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    let ops = relay.ops().token("s3cret");
    assert!(!format!("{ops:?}").contains("s3cret"));
    let server = ops.serve(LOOPBACK)?;

    for path in ["/backlog", "/metrics"] {
        for wrong in [
            None,
            Some("Bearer"),
            Some("Bearer s3cre"),
            Some("Bearer s3crets"),
            Some("Basic s3cret"),
        ] {
            let refused = get(&server, path, wrong).await?;
            assert_eq!(refused.status, 401, "{path} with {wrong:?}");
            assert_eq!(refused.headers["www-authenticate"], "Bearer");
        }
        for right in ["Bearer s3cret", "bearer s3cret"] {
            assert_eq!(
                get_counted(&server, path, Some(right)).await?.status,
                200,
                "{path} with {right}"
            );
        }
    }
    assert_eq!(
        get(&server, "/backlog?queue=other", None).await?.status,
        401,
        "a 404 would name the queues"
    );
    for probe in ["/healthz", "/ready"] {
        assert_eq!(get(&server, probe, None).await?.status, 200);
    }
    Ok(())
}

#[apply(case)]
async fn a_token_that_no_header_can_carry_is_refused_and_opens_nothing(site: &Site) -> Result<()> {
    let relay = site.start_relay().await?;
    for token in ["", "s3cret\n", "s3 cret"] {
        let error = relay
            .ops()
            .token(token)
            .serve(LOOPBACK)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("invalid token") && !error.contains("cret"),
            "{error}"
        );
    }

    let listener = tokio::net::TcpListener::bind(LOOPBACK).await?;
    let request = http().get(format!("http://{}/backlog", listener.local_addr()?));
    tokio::spawn(axum::serve(listener, relay.ops().token("").router()).into_future());
    assert_eq!(request.bearer_auth("").send().await?.status(), 401);
    Ok(())
}

#[apply(case)]
async fn an_extra_token_is_admitted_beside_the_first_and_a_bad_one_shuts_out_both(
    site: &Site,
) -> Result<()> {
    let ops = site.start_relay().await?.ops().token("old");
    let server = ops.clone().extra_token("new").serve(LOOPBACK)?;
    for (token, status) in [("old", 200), ("new", 200), ("other", 401)] {
        let answer = get(&server, "/metrics", Some(&format!("Bearer {token}"))).await?;
        assert_eq!(answer.status, status, "{token}");
    }
    assert!(ops.extra_token("").serve(LOOPBACK).is_err());
    Ok(())
}
