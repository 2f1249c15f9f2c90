//! Isolation levels stricter than READ COMMITTED, in `ctx.tx()` and as the database's default.

use anyhow::Context as _;

use crate::support::*;

const SERIALIZABLE: &str = "set transaction isolation level serializable";
const CONFLICT: &str = "do $$ begin raise serialization_failure; end $$";

/// Returns a ledger whose connections all have the new default.
async fn serializable_database(rig: &Rig) -> Result<PgLedger> {
    let alter = "do $$ begin execute format(
        'alter database %I set default_transaction_isolation = serializable', current_database()); end $$";
    rig.execute(alter).await?;
    Ok(PgLedger::connect(rig.database.url()).await?)
}

/// Six buyers for three seats. At first each counts the seats before any has taken one.
async fn sell_seats(rig: &Rig, ledger: PgLedger, first: &'static str) -> Result {
    let (counted, all_counted) = (Log::new(), Gate::new());
    let buy = handler(move |job, ctx| async move {
        in_tx(&ctx, first).await?;
        let sold = sqlx::query_scalar::<_, i64>("select count(*) from effect");
        let sold = sold.fetch_one(&mut *ctx.tx().await?).await?;
        if counted.push(job.0) == 6 {
            all_counted.open();
        }
        all_counted.pass().await;
        if sold < 3 {
            write_effect(job, ctx).await?;
        }
        Ok(0)
    });
    rig.start(rig.worker_of(ledger).handle(buy)).await?;
    rig.enqueue_all((0..6).map(Task)).await?;
    rig.succeeded(6).await?;

    assert_eq!(rig.effects().await?.len(), 3);
    for job in rig.records("true").await? {
        let job = job.status;
        assert_eq!((job.attempt, job.errors.len()), (1, 0), "{job:?}");
    }
    Ok(())
}

#[apply(on_both)]
async fn a_transaction_has_the_databases_default_level(rig: &Rig) -> Result {
    sell_seats(rig, serializable_database(rig).await?, "select").await
}

#[apply(on_postgres)]
async fn a_transaction_has_the_level_that_its_handler_asks_for(rig: &Rig) -> Result {
    let ledger = PgLedger::connect(rig.database.url()).await?;
    sell_seats(rig, ledger, SERIALIZABLE).await
}

#[apply(on_both)]
async fn the_ledgers_own_calls_are_read_committed_on_a_serializable_database(rig: &Rig) -> Result {
    rig.execute(
        "create table level (name text);
         create function note_level() returns trigger language plpgsql as $$ begin
             insert into public.level values (current_setting('transaction_isolation'));
             return null;
         end $$;
         create trigger note after insert or update or delete on worker.job execute function note_level();
         create trigger note after insert or update or delete on worker.line execute function note_level();
         create trigger note after insert or update or delete on worker.lease execute function note_level();
         create trigger note after insert or update or delete on worker.run execute function note_level()",
    )
    .await?;
    let ledger = serializable_database(rig).await?;
    let work = handler(|Task(n), ctx| async move {
        ctx.checkpoint(&n).await?;
        match ctx.attempt() {
            1 => Err("once".into()),
            _ => Ok(n),
        }
    });
    rig.start(rig.worker_of(ledger.clone()).handle(work))
        .await?;
    let client = Client::new(ledger);
    client.enqueue_many((0..10).map(Task)).await?;
    let later = client.enqueue(task(10).delay(HOUR)).await?;
    client.cancel(later.id).await?;
    rig.succeeded(10).await?;

    let levels = sqlx::query_scalar::<_, String>("select distinct name from level");
    assert_eq!(levels.fetch_all(&rig.pool).await?, ["read committed"]);
    Ok(())
}

#[apply(on_postgres)]
async fn a_conflict_costs_no_attempt_however_its_error_is_wrapped(rig: &Rig) -> Result {
    let (runs, failures) = (Log::new(), Log::new());
    let work = handler(move |job, ctx| async move {
        write_effect(job, ctx.clone()).await?;
        let mut tx = ctx.tx().await?;
        let mut run = async |sql| sqlx::raw_sql(sql).execute(&mut *tx).await.map(drop);
        match runs.push(()) {
            1 => run(CONFLICT).await?,
            2 => run("do $$ begin raise deadlock_detected; end $$").await?,
            3 => run(CONFLICT).await.map_err(anyhow::Error::from)?,
            4 => run(CONFLICT).await.context("selling a seat")?,
            _ => {}
        }
        Ok(0)
    });
    let worker = rig.worker().await?.handle(work);
    rig.start(worker.on_failure(move |failure| {
        failures.push(failure.error.to_string());
    }))
    .await?;

    let id = rig.enqueue(task(1).retry_policy(attempts(1))).await?;
    let job = rig.succeeds(id).await?;
    assert_eq!((job.attempt, job.errors.len(), runs.all().len()), (1, 0, 5));
    assert_eq!((rig.effects().await?, failures.all()), (vec![1], vec![]));
    Ok(())
}

#[apply(on_postgres)]
async fn conflicts_that_never_end_spend_the_attempt_after_ten_seconds(rig: &Rig) -> Result {
    let runs = Log::new();
    rig.workers(1, move |_, ctx| async move {
        runs.push(());
        in_tx(&ctx, CONFLICT).await?;
        Ok(0)
    })
    .await?;

    let id = rig.enqueue(task(1).retry_policy(attempts(1))).await?;
    runs.has(2).await?;
    rig.advance(secs(7)).await?;
    let job = rig.fails(id).await?;
    assert_eq!((job.attempt, job.errors.len()), (1, 1));
    assert!(messages(&job)[0].contains("serialization_failure"));
    assert!(
        job.finished_at >= Some(job.created_at + secs(10)),
        "{job:?}"
    );
    let runs = runs.all().len();
    assert!(runs < 60, "{runs} runs is no backoff");
    Ok(())
}

#[apply(on_postgres)]
async fn progress_checkpoints_and_renewals_cause_no_conflict(rig: &Rig) -> Result {
    let (runs, gate) = (Log::new(), Gate::new());
    let work = handler(move |job, ctx| async move {
        runs.push(());
        ctx.checkpoint(&1).await?;
        in_tx(&ctx, SERIALIZABLE).await?;
        write_effect(job, ctx.clone()).await?;
        ctx.progress(0.5);
        gate.pass().await;
        Ok(0)
    });
    rig.fleet(1, |worker| worker.handle(work)).await?;
    let id = rig.enqueue(Task(1)).await?;
    let half_done = |job: &JobStatus| job.progress == Some(0.5) || job.state.is_finished();
    rig.status_where(id, half_done).await?;
    rig.count_stays("state = 'running'", 1).await?;

    gate.open();
    rig.succeeds(id).await?;
    assert_eq!((runs.all().len(), rig.effects().await?), (1, vec![1]));
    Ok(())
}
