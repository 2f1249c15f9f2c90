//! What `workerctl grant` gives each sort of role, and what an upgrade makes of earlier grants.

use anyhow::Context as _;
use sqlx::AssertSqlSafe;
use sqlx::postgres::PgPoolOptions;
use worker_pg::admin::{Access, Admin, Filter};

use crate::releases::{ENQUEUE, releases, upgrade};
use crate::support::*;

const ROLES: &str = "app_producer, app_worker, app_reader, app_tenant";

#[derive(Serialize, Deserialize)]
struct Renamed(i32);

impl Job for Renamed {
    const KIND: &'static str = "renamed";
    const ALIASES: &'static [&'static str] = &[Task::KIND];
    type Output = i32;
}

/// Roles belong to the whole server, so each test's are named after its database.
fn own_roles(rig: &Rig, text: &str) -> String {
    text.replace("app_", &format!("{}_", rig.database.name()))
}

async fn run(rig: &Rig, sql: &str) -> Result {
    let sql = sqlx::raw_sql(AssertSqlSafe(own_roles(rig, sql)));
    sql.execute(&rig.pool).await?;
    Ok(())
}

/// What the first release's manual had users grant.
const FIRST_GRANTS: &str = "
    grant usage on schema worker to app_producer, app_worker, app_reader;
    grant select on worker.migration, worker.ledger, worker.jobs to app_producer;
    grant insert on worker.job, worker.due, worker.group_wake to app_producer;
    grant select, insert on worker.job_key, worker.member to app_producer;
    grant select, insert, update, delete on all tables in schema worker to app_worker;
    revoke insert, update, delete on worker.migration from app_worker;
    grant select on all tables in schema worker to app_reader";

/// Runs `test` while the roles exist, with the grants that go with the ledger's version.
async fn with_roles(rig: &Rig, test: impl Future<Output = Result>) -> Result {
    for role in ROLES.split(", ") {
        run(rig, &format!("create role {role} login password 'secret'")).await?;
    }
    run(rig, "grant usage on schema worker to app_tenant").await?;
    let is_first_release = sqlx::query_scalar("select max(version) = 1 from worker.migration");
    if is_first_release.fetch_one(&rig.pool).await? {
        run(rig, FIRST_GRANTS).await?;
    } else {
        let admin = Admin::new(rig.ledger.clone());
        for (role, access) in [
            ("app_producer", Access::Producer),
            ("app_worker", Access::Worker),
            ("app_reader", Access::Reader),
        ] {
            admin.grant(&own_roles(rig, role), access).await?;
        }
    }
    let ended = test.await.and(rig.stop_workers().await);
    run(rig, &format!("drop owned by {ROLES}; drop role {ROLES}")).await?;
    ended
}

async fn connect(rig: &Rig, role: &str) -> Result<PgLedger> {
    let options = (*rig.pool.connect_options()).clone();
    let options = options.username(&own_roles(rig, role)).password("secret");
    let pool = PgPoolOptions::new().max_connections(3);
    let ledger = PgLedger::builder().with_pool(pool.connect_lazy_with(options));
    Ok(ledger.await?)
}

#[track_caller]
fn assert_denied<T: std::fmt::Debug>(result: Result<T, impl std::fmt::Debug>) {
    let said = format!("{result:?}");
    assert!(said.contains("permission denied"), "{said}");
}

/// A producer, a worker and a reader each do their part, and are refused the others'.
async fn each_role_works(rig: &Rig) -> Result {
    let producer = connect(rig, "app_producer").await?;
    let client = Client::new(producer.clone());
    let job = |n: i32| task(n).key(format!("granted {n}"));
    let grouped = || job(101).group(Group::new("granted", 1));
    let mut ids = vec![client.enqueue(grouped()).await?.id];
    assert!(client.enqueue(grouped()).await?.duplicate);
    let conflict = client.enqueue(task(0).key("granted 101")).await;
    assert!(matches!(conflict, Err(Error::KeyConflict { .. })));
    let mut tx = producer.pool().begin().await?;
    ids.push(client.enqueue_in(&mut tx, job(102)).await?.id);
    let commit_later = async {
        dawdle(300).await;
        assert_eq!(rig.count("key = 'granted 102'").await?, 0);
        anyhow::Ok(tx.commit().await?)
    };
    let renamed = JobRequest::new(Renamed(102)).key("granted 102");
    let (waited, committed) = tokio::join!(client.enqueue(renamed), commit_later);
    committed?;
    assert!(waited?.duplicate);
    assert_denied(client.cancel(ids[0]).await);
    // Each of these has a statement of its own.
    let plain = || task(106).queue("elsewhere");
    client.enqueue(plain()).await?;
    client.enqueue(plain().delay(HOUR)).await?;
    client
        .enqueue(plain().limit("mail").at(SystemTime::now() + HOUR))
        .await?;
    let the_rest = || {
        let limited = plain()
            .limit("mail")
            .limit_key("a")
            .also_limit("hosts", "b");
        let labelled = limited.tenant("t").meta("request", "r").version(2);
        let tied = labelled.after([ids[0]]).however_they_end();
        tied.on_failure(plain()).key("the rest").or_existing()
    };
    assert!(!client.enqueue(the_rest()).await?.duplicate);
    for answer in client.enqueue_many([the_rest(), plain(), plain()]).await? {
        answer?;
    }
    let ranked = job(104).priority(1).start_within(HOUR).tag("granted");
    let ranked = client.enqueue(ranked).await?.id;
    client.enqueue(job(105).after([ranked])).await?;
    assert!(
        client
            .signal(JobRef::key::<Task>("granted 104"), "go", &())
            .await?
    );

    let ledger = connect(rig, "app_worker").await?;
    let handler = handler(|Task(n), ctx| async move {
        ctx.checkpoint(&true).await?;
        if n == 101 && ctx.attempt() == 1 {
            return Err(std::io::Error::other("once").into());
        }
        sqlx::query("select").execute(&mut *ctx.tx().await?).await?;
        Ok(n)
    });
    let worker = Worker::new(ledger.clone()).queue("default", rig.source());
    let worker = rig.start(worker.handle(handler)).await?;
    for (n, id) in (101..).zip(&ids) {
        assert_eq!(soon(client.output::<Task>(*id)).await??, n);
    }
    worker.backlog_where(|_| true).await?;
    let operator = Client::new(ledger.clone());
    let id = operator.enqueue(task(103).delay(HOUR)).await?.id;
    operator.pause("default").await?;
    operator.cancel(id).await?;
    operator.retry(id).await?;
    operator.delete(id).await?;
    let frees = || plain().key("granted 106").frees_key_at_end(true);
    let freed = client.enqueue(frees()).await?.id;
    operator.cancel(freed).await?;
    assert!(!client.enqueue(frees()).await?.duplicate);
    operator.delete(freed).await?;
    let upkeep = "select worker.repair('{}', null), worker.begin_tidy(10), worker.repair_stuck(), worker.prune(1000)";
    sqlx::query(upkeep).execute(ledger.pool()).await?;
    let forge = sqlx::query("delete from worker.migration");
    assert_denied(forge.execute(ledger.pool()).await);

    let reader = connect(rig, "app_reader").await?;
    let (admin, client) = (Admin::new(reader.clone()), Client::new(reader));
    assert!(client.record(ids[0]).await?.is_some());
    assert!(!admin.jobs(&Filter::default(), 5).await?.is_empty());
    admin.schedules().await?;
    admin.health(HOUR).await?;
    assert_denied(client.enqueue(task(104)).await);
    Ok(())
}

#[apply(on_both)]
async fn the_grants_let_each_role_do_its_part_and_no_more(rig: &Rig) -> Result {
    with_roles(rig, each_role_works(rig)).await
}

#[apply(on_postgres)]
async fn grants_made_before_an_upgrade_cover_the_tables_that_it_adds(rig: &Rig) -> Result {
    releases()?[0].restore(rig).await?;
    with_roles(rig, async {
        upgrade(rig).await?;
        each_role_works(rig).await
    })
    .await
}

/// The first release's `enqueue_in` ran as the application's role, which needed no more than this.
#[apply(on_postgres)]
async fn a_role_that_can_only_insert_enqueues_after_an_upgrade_fails_or_ends(rig: &Rig) -> Result {
    releases()?[0].restore(rig).await?;
    with_roles(rig, async {
        let enqueue = format!("begin; set local role app_tenant; {ENQUEUE}; commit");
        run(rig, "grant insert on worker.job, worker.due to app_tenant").await?;
        run(rig, &enqueue).await?;

        run(rig, "create table worker.saved_progress ()").await?;
        let failed = upgrade(rig).await.err().context("the upgrade passed")?;
        assert!(
            format!("{failed:?}").contains("already exists"),
            "{failed:?}"
        );
        run(rig, &enqueue).await?;

        run(rig, "drop table worker.saved_progress").await?;
        upgrade(rig).await?;
        run(rig, &enqueue).await?;
        assert_eq!(rig.count("queue = 'busy'").await?, 3);
        Ok(())
    })
    .await
}

#[apply(on_postgres)]
async fn a_transaction_under_row_level_security_enqueues_and_keeps_its_role(rig: &Rig) -> Result {
    with_roles(rig, async {
        let secure = "
            grant app_tenant to app_producer;
            insert into effect values (1), (2);
            alter table effect enable row level security;
            create policy own on effect to app_tenant using (n = 1);
            grant select on effect to app_tenant";
        run(rig, secure).await?;
        let ledger = connect(rig, "app_producer").await?;
        let client = Client::new(ledger.clone());
        let mut connection = ledger.pool().acquire().await?;
        let whoami = "select current_user::text, array(select n from effect)";

        for (set, after) in [("set local", "app_producer"), ("set", "app_tenant")] {
            let set = AssertSqlSafe(own_roles(rig, &format!("begin; {set} role app_tenant")));
            sqlx::raw_sql(set).execute(&mut *connection).await?;
            let jobs = [task(1).key("k"), task(2).key("k"), task(3)];
            let answers = client.enqueue_many_in(&mut connection, jobs).await?;
            assert!(matches!(answers[..], [Ok(_), Err(_), Ok(_)]), "{answers:?}");
            let seen = sqlx::query_as::<_, (String, Vec<i32>)>(whoami);
            let seen = seen.fetch_one(&mut *connection).await?;
            assert_eq!(seen, (own_roles(rig, "app_tenant"), vec![1]));
            sqlx::raw_sql("commit").execute(&mut *connection).await?;

            let role = sqlx::query_scalar::<_, String>("select current_user::text");
            let role = role.fetch_one(&mut *connection).await?;
            assert_eq!(role, own_roles(rig, after));
        }
        assert_eq!(rig.count("true").await?, 3);
        let peek = sqlx::query("select from worker.jobs");
        assert_denied(peek.execute(&mut *connection).await);
        Ok(())
    })
    .await
}
