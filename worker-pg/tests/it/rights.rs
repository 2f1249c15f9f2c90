//! No one gets more than they were granted, and users' values stay out of Postgres's log.

use anyhow::ensure;
use sqlx::{Connection, PgConnection, PgPool};
use worker_localstack::Postgres;
use worker_pg::admin::Admin;
use worker_pg::testing::{advance_clock, drain};

use crate::releases::{PgDump, restore, run, upgrade};
use crate::support::*;

/// Runs `test` with a session of a new role that may use the schema, and that role's name.
async fn with_role(rig: &Rig, test: impl AsyncFnOnce(&mut PgConnection, &str) -> Result) -> Result {
    // Roles belong to the whole server.
    let role = format!("{}_caller", rig.database.name());
    let create = format!(
        "create role {role} login password 'secret'; grant usage on schema worker to {role}"
    );
    run(rig, create).await?;
    let options = (*rig.pool.connect_options()).clone();
    let mut session =
        PgConnection::connect_with(&options.username(&role).password("secret")).await?;
    let ended = test(&mut session, &role).await;
    session.close().await?;
    run(rig, format!("drop owned by {role}; drop role {role}")).await?;
    ended
}

async fn execute(session: &mut PgConnection, sql: &'static str) -> sqlx::Result<()> {
    sqlx::raw_sql(sql).execute(session).await.map(drop)
}

#[apply(on_postgres)]
async fn a_callers_temporary_type_never_runs_as_the_ledgers_owner(rig: &Rig) -> Result {
    with_role(rig, async |session, role| {
        run(
            rig,
            format!("grant execute on function worker.add_job to {role}"),
        )
        .await?;
        // PL/pgSQL looks up a variable's type at a function's first call in a session, and keeps it.
        let own_type = "
            create function pg_temp.runs_as_the_caller() returns boolean language plpgsql as $$
            begin
                assert current_user = session_user, 'it ran as ' || current_user;
                return true;
            end $$;
            create domain pg_temp.job as worker.job check (pg_temp.runs_as_the_caller());
            set search_path = worker";
        execute(session, own_type).await?;
        execute(session, "select worker.job_from_json('{}')").await?;
        execute(session, "select worker.add_job('task', '1')").await?;
        ensure!(rig.count("kind = 'task'").await? == 1);
        Ok(())
    })
    .await
}

/// A body in standard SQL has its names looked up once, when the function is made.
#[apply(on_postgres)]
async fn every_name_in_every_function_means_the_same_to_every_caller(rig: &Rig) -> Result {
    let functions = "
        select proname::text, prosqlbody is not null or coalesce('search_path=worker, pg_catalog, pg_temp' = any(proconfig), false)
        from pg_proc where pronamespace = 'worker'::regnamespace order by 1";
    let functions: Vec<(String, bool)> = sqlx::query_as(functions).fetch_all(&rig.pool).await?;
    assert!(functions.len() > 3);
    let loose = Vec::from_iter(functions.iter().filter(|(_, is_pinned)| !is_pinned));
    assert!(loose.is_empty(), "{loose:?}");

    let as_owner = "select proname::text from pg_proc where pronamespace = 'worker'::regnamespace and prosecdef order by 1";
    let as_owner: Vec<String> = sqlx::query_scalar(as_owner).fetch_all(&rig.pool).await?;
    assert_eq!(
        as_owner,
        ["add_job", "cancel_job", "send_signal", "send_signal_once"]
    );
    Ok(())
}

#[apply(on_postgres)]
async fn a_restore_that_drops_the_rights_lets_no_one_in_and_migrate_mends_it(rig: &Rig) -> Result {
    rig.enqueue(Task(1)).await?;
    let dump = PgDump::find().await?.run(rig, &["--inserts", "--no-acl"])?;
    run(rig, format!("drop schema worker cascade; {dump}")).await?;
    let open_to_all = async || {
        let admin = Admin::new(PgLedger::connect(rig.database.url()).await?);
        anyhow::Ok(admin.health(HOUR).await?.open_to_all)
    };

    with_role(rig, async |session, role| {
        run(rig, format!("grant select on worker.jobs to {role}")).await?;
        let add = "select worker.add_job('task', '2')";
        let others = [
            "select worker.send_signal(id, 'go') from worker.jobs",
            "select worker.send_signal_once(id, 'go', 'key') from worker.jobs",
            "select worker.cancel_job(id) from worker.jobs",
        ];
        let is_denied = async |session: &mut _, call| {
            let said = format!("{:?}", execute(session, call).await);
            ensure!(said.contains("permission denied"), "{call}: {said}");
            Ok(())
        };
        is_denied(&mut *session, add).await?;
        run(
            rig,
            format!("grant execute on function worker.add_job to {role}"),
        )
        .await?;

        for expected in [
            &["add_job", "cancel_job", "send_signal", "send_signal_once"][..],
            &[],
        ] {
            ensure!(open_to_all().await? == expected);
            execute(session, add).await?;
            for call in others {
                is_denied(&mut *session, call).await?;
            }
            upgrade(rig).await?;
        }
        ensure!(rig.count("state = 'queued'").await? == 3);
        Ok(())
    })
    .await
}

#[apply(on_postgres)]
async fn a_role_that_may_not_upgrade_the_ledger_is_told_who_may(rig: &Rig) -> Result {
    restore(rig, "0002").await?;
    let owner = rig.pool.connect_options().get_username().to_owned();
    with_role(rig, async |session, role| {
        run(rig, format!("grant select on worker.migration to {role}")).await?;
        let script = sqlx::AssertSqlSafe(PgLedger::builder().migration_sql()?);
        let said = format!("{:?}", sqlx::raw_sql(script).execute(session).await);
        ensure!(said.contains(&format!("its owner, {owner}")), "{said}");
        Ok(())
    })
    .await
}

#[apply(on_postgres)]
async fn repair_in_a_restored_copy_leaves_the_originals_sessions_alone(rig: &Rig) -> Result {
    let (written, gate) = (Log::new(), Gate::new());
    rig.workers(1, move |job, ctx| async move {
        written.push(write_effect(job, ctx).await?);
        gate.pass().await;
        Ok(1)
    })
    .await?;
    let id = rig.enqueue(Task(1)).await?;
    written.has(1).await?;

    let copy = Rig::new(Setup::Postgres).await?;
    let dump = PgDump::find().await?.run(rig, &["--inserts"])?;
    run(&copy, format!("drop schema worker cascade; {dump}")).await?;
    advance_clock(&copy.ledger, HOUR * 24).await?;
    copy.relay().await?;
    copy.reaches(id, JobState::Queued).await?;
    copy.stop_workers().await?;

    gate.open();
    let status = rig.succeeds(id).await?;
    assert_eq!((messages(&status), written.all()), (vec![], vec![1]));
    Ok(())
}

/// Postgres logs the text of a statement that fails or is slow, and sqlx that of a slow one. Here it logs them all.
#[apply(on_postgres)]
async fn no_statement_or_error_of_ours_holds_a_users_value(_: &Rig) -> Result {
    const SECRET: &str = "hunter2";
    let server = Postgres::builder().setting("log_statement", "all");
    let server = server.setting("log_parameter_max_length", "0");
    let server = server.setting("fsync", "off").start().await?;
    let database = server.database().await?;
    let pool = PgPool::connect(database.url()).await?;
    let ledger = PgLedger::builder()
        .migrate(true)
        .with_pool(pool.clone())
        .await?;

    let client = Client::new(ledger.clone());
    let job = JobRequest::new(Echo(SECRET.into())).key(SECRET).tag(SECRET);
    let id = client.enqueue(job).await?.id;
    client.signal(id, "go", &SECRET).await?;
    let workflow = async |Echo(value), ctx: Context| {
        ctx.checkpoint(&value).await?;
        let signal: String = ctx.signal("go").await?;
        let step = async || in_tx(&ctx, "select").await.map(|()| signal);
        ctx.step("step", step).await?;
        in_tx(&ctx, "select").await.map(|()| value)
    };
    let worker = Worker::new(ledger.clone()).queue("default", Source::postgres());
    soon(drain(&ledger, worker.handle(workflow))).await??;
    assert_eq!(client.output::<Echo>(id).await?, SECRET);

    let not_json = ["$", "[1 \"$\"]", "{\"a\": \"$\n\"}", "1 \"$\"", "\"$"]
        .map(|text| text.replace('$', SECRET));
    for payload in not_json.iter().map(String::as_str).chain(["\"another\""]) {
        let add = sqlx::query("select worker.add_job('echo', $1, $2)");
        assert!(add.bind(payload).bind(SECRET).execute(&pool).await.is_err());
    }

    let log = std::fs::read_to_string(server.log_file())?;
    assert!(
        log.contains("execute sqlx") && log.contains("ERROR:  invalid payload"),
        "{log}"
    );
    let hex = String::from_iter(SECRET.bytes().map(|byte| format!("{byte:02x}")));
    let leaks = Vec::from_iter(
        log.lines()
            .filter(|line| line.contains(SECRET) || line.contains(&hex)),
    );
    assert!(leaks.is_empty(), "{leaks:#?}");
    Ok(())
}

#[apply(on_postgres)]
async fn a_worker_ends_another_roles_transaction_and_spares_its_idle_session(rig: &Rig) -> Result {
    const NAME: &str = "select set_config('application_name', worker.attempt_name('00000000-0000-0000-0000-000000000001', 1), false)";
    const END: &str =
        "select worker.end_transactions('{00000000-0000-0000-0000-000000000001}', '{1}')";
    with_role(rig, async |session, role| {
        let other = format!("{role}_2");
        let create = format!(
            "create role {other} login password 'secret' in role pg_signal_backend;
             grant usage on schema worker to {other}"
        );
        run(rig, create).await?;
        let options = (*rig.pool.connect_options()).clone();
        let options = options.username(&other).password("secret");
        let (mut repair, mut frozen) = (
            PgConnection::connect_with(&options).await?,
            PgConnection::connect_with(&options.clone().username(role)).await?,
        );
        execute(session, NAME).await?;
        execute(&mut frozen, NAME).await?;
        execute(&mut frozen, "begin").await?;

        execute(&mut repair, END).await?;
        let ended = execute(&mut frozen, "select pg_sleep(10)").await.is_err();
        let spared = execute(session, "select pg_sleep(0.1)").await.is_ok();
        repair.close().await?;
        run(rig, format!("drop owned by {other}; drop role {other}")).await?;
        ensure!(ended && spared, "ended: {ended}, spared: {spared}");
        Ok(())
    })
    .await
}
