//! The ledger's commits wait for the disk, though the server is set not to.

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use worker_pg::admin::Admin;

use crate::support::*;

/// Notes, as each transaction commits, the tables that it has written if it will not wait.
const WATCH: &str = "
    create table hasty (name text);
    create function note() returns trigger language plpgsql as $$ begin
        insert into public.hasty select tg_table_name where current_setting('synchronous_commit') = 'off';
        return null;
    end $$;
    do $$ declare t regclass; begin
        -- All but the list of workers, their leases and the statistics, which a crash may lose.
        for t in select oid from pg_class where relkind = 'r' and (relname = 'effect' or relnamespace = 'worker'::regnamespace)
                    and relname not in ('registration', 'lease', 'tally', 'history', 'kind_duration')
        loop
            execute format('create constraint trigger note after insert or update or delete on %s
                            initially deferred for each row execute function public.note()', t);
        end loop;
    end $$";

#[apply(on_both)]
async fn every_write_that_is_acknowledged_is_on_disk(rig: &Rig) -> Result {
    rig.execute(WATCH).await?;
    let off = format!(
        "alter database {} set synchronous_commit = off",
        rig.database.name()
    );
    rig.execute(AssertSqlSafe(off)).await?;
    let ledger = PgLedger::connect(rig.database.url()).await?;
    let (client, mut session) = (
        Client::new(ledger.clone()),
        PgConnection::connect(rig.database.url()).await?,
    );

    ledger.set_retention(DAY, DAY).await?;
    ledger.set_priority_step(DAY).await?;
    client.declare_limit("api", Limit::new().at_once(2)).await?;
    client
        .schedule("daily", Schedule::every(DAY)?, Task(0))
        .await?;
    client.unschedule("daily").await?;
    client.pause("default").await?;
    client.resume("default").await?;
    let spare = client.enqueue(task(0).delay(DAY)).await?.id;
    client.reschedule(spare, rig.now().await? + 2 * DAY).await?;
    client.cancel(spare).await?;
    client.retry(spare).await?;
    client.delete(spare).await?;
    client.enqueue(Task(1)).await?;
    client
        .enqueue_many([task(2), task(3).key("k").limit("api")])
        .await?;
    let mut tx = session.begin().await?;
    client.enqueue_in(&mut tx, Task(4)).await?;
    tx.commit().await?;
    sqlx::query("select worker.add_job('task', '5')")
        .execute(&mut session)
        .await?;
    let workflow = client.enqueue(Task(6)).await?.id;

    let work = handler(|job, ctx| async move {
        match job.0 {
            1 => return write_effect(job, ctx).await,
            2 => ctx.checkpoint(&1).await?,
            6 => {
                ctx.step("plain", || async { Ok(1) }).await?;
                ctx.step("written", || write_effect(Task(6), ctx.clone()))
                    .await?;
                ctx.signal::<i32>("go").await?;
                ctx.call("child", Task(7)).await?;
            }
            _ => {}
        }
        Ok(0)
    });
    let worker = Worker::new(ledger.clone()).queue("default", rig.source());
    rig.start(worker.lease(LEASE).handle(work)).await?;
    Admin::new(ledger).request_slots(None, "default", 5).await?;
    rig.parks_on(workflow, "signal go").await?;
    client.signal(workflow, "go", &1).await?;
    rig.succeeded(7).await?;

    let hasty =
        || sqlx::query_scalar::<_, String>("select distinct name from hasty").fetch_all(&rig.pool);
    assert_eq!(hasty().await?, [""; 0]);
    sqlx::query("insert into effect values (0)")
        .execute(&mut session)
        .await?;
    assert_eq!(
        hasty().await?,
        ["effect"],
        "the application's own commits are as it set them"
    );
    Ok(())
}
