//! The list of workers, the worker on each attempt, and concurrency that changes.

use worker_pg::admin::{Admin, WorkerStatus};

use crate::support::*;

fn admin(rig: &Rig) -> Admin {
    Admin::new(rig.ledger.clone())
}

/// Waits until there is one worker, live or gone, and it passes `test`.
async fn listed(rig: &Rig, test: impl Fn(&WorkerStatus) -> bool) -> Result<WorkerStatus> {
    let read = async || {
        // The list changes with each renewal.
        rig.pass().await?;
        Ok(admin(rig).workers(true).await?)
    };
    Ok(
        eventually(read, |all| matches!(&all[..], [one] if test(one)))
            .await?
            .remove(0),
    )
}

fn hanging(worker: Worker) -> Worker {
    worker.handle(handler(|_, _| hang()))
}

#[apply(on_both)]
async fn a_worker_is_listed_from_its_start_to_its_stop_and_a_relay_never(rig: &Rig) -> Result {
    rig.relay().await?;
    let build = |worker| {
        hanging(worker)
            .concurrency(3)
            .version("v7")
            .shutdown_grace(HOUR)
    };
    let worker = rig.fleet(1, build).await?;
    let first = admin(rig).workers(false).await?.remove(0);
    assert_eq!(
        (first.version.as_deref(), first.pid),
        (Some("v7"), std::process::id())
    );
    assert!(!first.host.is_empty() && first.name.starts_with(&first.host));
    assert_eq!(first.kinds, [("task".into(), 1)].into());
    let queue = &first.queues[0];
    assert_eq!(
        (&*queue.name, queue.running, queue.slots),
        ("default", 0, 3)
    );

    let id = rig.enqueue(Task(1)).await?;
    let busy = listed(rig, |worker| worker.queues[0].running == 1).await?;
    assert!(busy.seen_at > first.seen_at && busy.started_at == first.started_at);
    worker.begin_shutdown();
    listed(rig, |worker| worker.state == "stopping").await?;
    rig.client.cancel(id).await?;
    rig.pass().await?;
    worker.stop().await?;
    assert!(admin(rig).workers(false).await?.is_empty());
    listed(rig, |worker| worker.state == "stopped")
        .await
        .map(drop)
}

#[apply(on_both)]
async fn each_attempt_names_its_worker_after_that_has_gone(rig: &Rig) -> Result {
    let doomed = rig.doomed(hanging).await?;
    let id = rig.enqueue(Task(1)).await?;
    let first = rig.reaches(id, JobState::Running).await?.worker;
    rig.crash(doomed).await?;
    assert_eq!(
        first,
        Some(listed(rig, |worker| worker.state == "lost").await?.name)
    );

    let worker = rig
        .workers(1, |_, _| async { Err(JobError::permanent("no")) })
        .await?;
    let second = admin(rig).workers(false).await?.pop().map(|it| it.name);
    rig.fails(id).await?;
    worker.stop().await?;
    let job = rig.status(id).await?;
    let by_attempt = Vec::from_iter(job.errors.iter().map(|error| error.worker.clone()));
    assert_eq!(
        (by_attempt, &job.worker),
        (vec![first, second.clone()], &second)
    );

    let age =
        "update worker.registration set expires_at = worker.clock() - case state when 'stopped'
               then interval '31 days' else interval '29 days' end; select worker.prune(1000)";
    rig.execute(age).await?;
    listed(rig, |worker| worker.state == "lost").await?;
    let pruned = rig.status(id).await?;
    assert_eq!(pruned.errors, job.errors);
    assert_eq!(pruned.worker.as_deref(), second.unwrap().rsplit('/').next());
    Ok(())
}

#[apply(on_both)]
async fn leases_are_renewed_while_the_list_is_locked_or_broken(rig: &Rig) -> Result {
    let worker = rig.fleet(1, hanging).await?;
    let id = rig.enqueue(Task(1)).await?;
    let first = rig.reaches(id, JobState::Running).await?;
    let is_renewed = async || {
        for _ in 0..2 {
            rig.advance(LEASE * 2 / 3).await?;
        }
        // The view of jobs reads the list too, so it cannot be asked now.
        assert_eq!(worker.monitor.running_here(), 1);
        anyhow::Ok(())
    };
    for lock in [
        "delete from worker.registration",
        "lock worker.registration, worker.slots_request",
    ] {
        let mut tx = rig.pool.begin().await?;
        sqlx::query(lock).execute(&mut *tx).await?;
        is_renewed().await?;
        tx.rollback().await?;
    }
    rig.execute("alter table worker.registration add check (false) not valid")
        .await?;
    is_renewed().await?;
    let job = rig.status(id).await?;
    assert_eq!((job.state, job.attempt), (JobState::Running, 1));
    assert_eq!(job.started_at, first.started_at, "it was started again");
    Ok(())
}

#[apply(on_both)]
async fn concurrency_changes_by_request_or_by_code_and_the_later_wins(rig: &Rig) -> Result {
    let (first, started) = (Gate::new(), Log::new());
    let handler = handler(move |Task(n), _| async move {
        match started.push(n) {
            ..=3 => first.pass().await,
            _ => hang().await,
        }
        Ok(n)
    });
    let build = |worker: Worker| worker.concurrency(1).handle(handler);
    let monitor = rig.fleet(1, build).await?.monitor;
    rig.enqueue_all((0..8).map(Task)).await?;
    started.has(1).await?;

    admin(rig).request_slots(None, "default", 3).await?;
    rig.pass().await?;
    started.has(3).await?;
    listed(rig, |it| {
        (it.queues[0].slots, it.queues[0].requested) == (3, None)
    })
    .await?;
    monitor.set_concurrency("default", 1)?;
    first.open();
    rig.succeeded(3).await?;
    started.has(4).await?;
    rig.count_stays("state = 'running'", 1).await?;

    let name = listed(rig, |worker| worker.queues[0].slots == 1)
        .await?
        .name;
    admin(rig).request_slots(Some(&name), "default", 3).await?;
    rig.pass().await?;
    started.has(6).await?;
    assert_invalid(monitor.set_concurrency("default", 0), "concurrency");
    assert_invalid(monitor.set_concurrency("other", 1), "queue");
    assert_invalid(
        admin(rig).request_slots(Some("nobody"), "default", 1).await,
        "worker",
    );
    assert_invalid(admin(rig).request_slots(None, "other", 1).await, "worker");
    Ok(())
}

#[apply(on_both)]
async fn due_jobs_that_no_live_worker_can_run_are_found(rig: &Rig) -> Result {
    // So that no worker takes them for a moment.
    rig.client.pause("default").await?;
    let other = || JobRequest::from_json("other", "1");
    let jobs = [
        task(1),
        task(2).version(2),
        other().priority(1),
        other(),
        task(3).queue("mail"),
        task(4).queue("later").delay(HOUR),
    ];
    rig.enqueue_all(jobs).await?;
    let found = async || {
        let all = admin(rig).unserved().await?.into_iter();
        let mut all =
            Vec::from_iter(all.map(|it| format!("{} {:?} {}", it.queue, it.kind, it.jobs)));
        all.sort();
        anyhow::Ok(all)
    };
    let worker = rig.workers(1, write_effect).await?;
    let expected = [
        r#"default Some(("other", 1)) 2"#,
        r#"default Some(("task", 2)) 1"#,
        "mail None 1",
    ];
    assert_eq!(found().await?, expected);
    worker.stop().await?;
    assert_eq!(found().await?, ["default None 4", "mail None 1"]);
    Ok(())
}

#[apply(on_postgres)]
async fn connections_have_the_workers_name_unless_the_user_gave_one(rig: &Rig) -> Result {
    let sessions = async || {
        let sql = "select array_agg(distinct application_name) from pg_stat_activity
                   where datname = current_database() and application_name <> ''";
        let names = sqlx::query_scalar::<_, Option<Vec<String>>>(sql);
        Ok(names.fetch_one(&rig.pool).await?.unwrap_or_default())
    };
    let listeners = async || {
        let sql = "select count(*) from pg_locks join pg_database d on d.oid = database
                   where locktype = 'advisory' and datname = current_database()";
        Ok(sqlx::query_scalar::<_, i64>(sql)
            .fetch_one(&rig.pool)
            .await?)
    };
    for given in [
        "",
        "application_name=mine",
        "options=-c%20application_name%3Dmine",
    ] {
        let mut url = url::Url::parse(rig.database.url())?;
        url.set_query(Some(given).filter(|given| !given.is_empty()));
        let ledger = PgLedger::connect(url.as_str()).await?;
        let held = ledger.pool().acquire().await?;
        let worker = rig
            .start(rig.worker_of(ledger.clone()).handle(echo))
            .await?;
        let name = admin(rig).workers(false).await?.remove(0).name;
        let expected = match given {
            "" => vec![
                "worker".into(),
                format!("worker {}", &name[name.len() - 8..]),
            ],
            _ => vec!["mine".to_owned()],
        };
        eventually(sessions, |names| *names == expected).await?;
        // It is not taken for a pooler's connection.
        eventually(listeners, |count| *count == 1).await?;
        drop(held);
        worker.stop().await?;
        ledger.pool().close().await;
    }
    Ok(())
}
