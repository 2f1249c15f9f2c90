//! G9 for a job that is under several limits.

use crate::support::*;

fn fetch(n: i32, tenant: impl ToString, host: impl ToString) -> JobRequest {
    task(n)
        .limit("tenant")
        .limit_key(tenant.to_string())
        .also_limit("host", host.to_string())
}

async fn set(rig: &Rig, tenant: Limit, host: Limit) -> Result {
    rig.client.set_limit("tenant", tenant).await?;
    Ok(rig.client.set_limit("host", host).await?)
}

async fn succeed(Task(n): Task, _: Context) -> Result<i32, JobError> {
    Ok(n)
}

#[apply(on_both)]
async fn a_rate_for_each_tenant_and_a_cap_for_each_host_hold_on_eight_workers_with_crashes(
    rig: &Rig,
) -> Result {
    set(
        rig,
        Limit::new().per_key_rate(20, secs(1)).per_key_burst(3),
        Limit::new().per_key_at_once(2),
    )
    .await?;
    // Every fifth is under the host's limit alone, and must share its seats with the others.
    let job = |n| match n % 5 {
        0 => task(n).limit("host").limit_key((n % 3).to_string()),
        _ => fetch(n, n % 4, n % 3),
    };
    rig.enqueue_all((0..150).map(job)).await?;
    for _ in 0..2 {
        let doomed = rig
            .doomed(|worker| worker.handle(handler(|_, _| hang())))
            .await?;
        rig.count_reaches("state = 'running'", 6).await?;
        rig.count_stays("state = 'running'", 6).await?;
        rig.crash(doomed).await?;
    }
    let hosts = [(); 3].map(|()| Room::new());
    rig.workers(8, move |job, ctx| async move {
        let _inside = hosts[job.0 as usize % 3].enter();
        dawdle(10).await;
        write_effect(job, ctx).await
    })
    .await?;
    rig.succeeded(150).await?;
    assert_eq!(rig.effects().await?, numbers(0..150));

    assert!(hosts.iter().all(|host| host.peak() <= 2), "{hosts:?}");

    let burst = "with starts as (
            select key, date_part('epoch', started_at) as at, row_number() over (partition by key order by started_at) as n
            from (select started_at, options from worker.run join worker.job on id = job) r, worker.limits_of(options) where name = 'tenant')
        select max(b.n - a.n + 1 - 20 * (b.at - a.at + 1e-5)) from starts a join starts b on a.key = b.key and a.n <= b.n";
    let burst: f64 = sqlx::query_scalar(burst).fetch_one(&rig.pool).await?;
    assert!(burst <= 3.0, "{burst}");
    rig.is_empty(&["line"]).await
}

#[apply(on_both)]
async fn a_job_that_one_limit_holds_back_takes_nothing_from_the_other(rig: &Rig) -> Result {
    set(
        rig,
        Limit::new().per_key_rate(1, HOUR).per_key_burst(2),
        Limit::new().per_key_rate(1, DAY),
    )
    .await?;
    rig.workers(2, succeed).await?;
    let ids = rig
        .enqueue_all((0..5).map(|n| fetch(n, "a", "busy")))
        .await?;
    rig.succeeds(ids[0]).await?;
    rig.do_not_start(&ids[1..]).await?;
    assert_eq!(
        rig.status(ids[1]).await?.waiting_on.unwrap(),
        "limit host and limit tenant"
    );
    // The tenant still has its second token, and no third.
    rig.succeeds(rig.enqueue(fetch(5, "a", "idle")).await?)
        .await?;
    let third = rig.enqueue(fetch(6, "a", "other")).await?;
    rig.do_not_start(&[third]).await?;
    // Nor has that job taken its host's.
    rig.succeeds(rig.enqueue(fetch(7, "b", "other")).await?)
        .await?;

    set(rig, Limit::new().at_once(9), Limit::new().at_once(9)).await?;
    rig.succeeded(8).await
}

#[apply(on_both)]
async fn one_tenants_backlog_for_a_host_delays_no_others_job(rig: &Rig) -> Result {
    set(
        rig,
        Limit::new().per_key_rate(1_000, secs(1)),
        Limit::new().per_key_at_once(1),
    )
    .await?;
    rig.enqueue_all((0..2_000).map(|n| fetch(n, "large", "shared")))
        .await?;
    let (order, gate) = (Log::new(), Gate::new());
    rig.workers(2, move |Task(n), _| async move {
        order.push(n);
        gate.pass().await;
        Ok(n)
    })
    .await?;
    order.has(1).await?;
    rig.enqueue_all((1..=3).map(|n| fetch(-n, n, "shared")))
        .await?;
    rig.pass().await?;
    gate.open();
    let first = order.has(5).await?;
    assert_eq!(
        first[..5].iter().filter(|n| **n < 0).count(),
        3,
        "{first:?}"
    );
    Ok(())
}

#[apply(on_postgres)]
async fn such_jobs_wait_for_a_limit_that_is_not_defined_and_ask_for_the_workers_that_both_allow(
    rig: &Rig,
) -> Result {
    rig.client
        .set_limit("tenant", Limit::new().per_key_at_once(10))
        .await?;
    let ids = rig
        .enqueue_all((0..60).map(|n| fetch(n, n % 2, n % 3)))
        .await?;
    let relay = rig.relay().await?;
    relay.backlog_where(|backlog| backlog.held == 60).await?;
    assert_eq!(
        rig.status(ids[0]).await?.waiting_on.unwrap(),
        "limit host (not defined) and limit tenant"
    );
    rig.client
        .set_limit("host", Limit::new().per_key_at_once(2))
        .await?;
    relay.backlog_where(|backlog| backlog.held == 54).await?;

    rig.client.delete_limit("host").await?;
    rig.workers(1, succeed).await?;
    rig.do_not_start(&ids).await?;
    rig.client
        .set_limit("host", Limit::new().per_key_at_once(2))
        .await?;
    assert_invalid(
        rig.client.enqueue(task(0).also_limit("host", "a")).await,
        "also-limit",
    );
    rig.succeeded(60).await
}
