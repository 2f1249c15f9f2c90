use anyhow::Result;

use crate::support::{LOOPBACK, Site, get, http};

#[tokio::test]
async fn the_token_guards_the_backlog_and_the_metrics_but_no_probe() -> Result<()> {
    let site = Site::new().await?;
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
                get(&server, path, Some(right)).await?.status,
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

#[tokio::test]
async fn a_token_that_no_header_can_carry_is_refused_and_opens_nothing() -> Result<()> {
    let site = Site::new().await?;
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
    let request = http()
        .build()?
        .get(format!("http://{}/backlog", listener.local_addr()?));
    tokio::spawn(axum::serve(listener, relay.ops().token("").router()).into_future());
    assert_eq!(request.bearer_auth("").send().await?.status(), 401);
    Ok(())
}
