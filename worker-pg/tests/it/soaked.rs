//! Upgrades of the ledgers that `scripts/cut-off-soak` made: a release's soak, killed midway.

use crate::releases::{assert_same, run, upgrade};
use crate::support::*;

const LEDGERS: [(&str, &str); 2] = [
    ("postgres", include_str!("../soaked/0002-postgres.sql")),
    ("sqs", include_str!("../soaked/0002-sqs.sql")),
];

/// Also notes the order of each group's line, and what is left of each limit.
async fn restore(rig: &Rig, dump: &str) -> Result {
    let notes = "
        drop table if exists public.held, public.tokens;
        update worker.claim set expires_at = least(expires_at, now());
        update worker.registration set expires_at = least(expires_at, now());
        create table public.held as
        select id, queue, name, row_number() over (order by at, place) as place from worker.member where not let_out;
        create table public.tokens as
        select name, tokens, tokens_at from worker.named_limit where tokens is not null
        union all select limit_name || ' ' || limit_key, tokens, tokens_at from worker.key_tokens";
    run(rig, format!("drop schema worker cascade; {dump}; {notes}")).await
}

async fn lines(rig: &Rig, sql: &'static str) -> Result<Vec<String>> {
    let lines = sqlx::query_scalar(sql).persistent(false);
    Ok(lines.fetch_all(&rig.pool).await?)
}

/// All that users could see before. Jobs of a group may have moved by microseconds, to keep their order.
async fn shown(rig: &Rig) -> Result<String> {
    let sql = "
        select (to_jsonb(j) - '{stopping,at_most_once,meta,progress_detail,also_limits,tenant,frees_key,unadmitted,starts}'::text[]
                || jsonb_build_object('run_at', date_trunc('second', run_at)))::text from worker.jobs j
        union all select json_build_array(job, name, what, began_at, ended_at, until, result, children)::text from worker.steps
        union all select to_jsonb(k)::text from worker.job_key k where kind not like '% %'
        union all select to_jsonb(s)::text from worker.schedule s
        union all select concat_ws(' ', name, declared, chosen) from worker.named_limit
        order by 1";
    Ok(lines(rig, sql).await?.join("\n"))
}

/// Does as workers would whose handlers all succeed, a day later, until no job can start.
const FINISH: &str = "
    set search_path = worker, pg_catalog;
    select setval('time_skipped', 86400000000);
    do $$ declare v_queue text; v_fence bigint := 0; v_idle integer := 0; begin
        delete from schedule;
        update queue set paused = false;
        while repair('{}', null) loop end loop;
        while v_idle < 3 loop
            v_idle := v_idle + 1;
            for v_queue in select distinct queue from line loop
                while (advance(v_queue, null, null)).more loop end loop;
                v_fence := v_fence + 1;
                if (take_jobs(1, v_fence, 60000, v_queue, null, true, 500, 'all', 'any')).ids is not null then
                    perform settle(array_agg(job), array_agg(fence), null, null, null, null, null, array[v_fence])
                    from run where outcome is null;
                    v_idle := 0;
                end if;
            end loop;
            perform setval('time_skipped', last_value + 60000000) from time_skipped;
        end loop;
    end $$";

#[apply(on_postgres)]
async fn a_ledger_that_a_soak_left_midway_comes_over_whole_and_its_jobs_finish(
    rig: &Rig,
) -> Result {
    for (source, dump) in LEDGERS {
        restore(rig, dump).await?;
        let before = shown(rig).await?;
        assert!(before.lines().count() > 300, "{source}");
        upgrade(rig).await?;
        assert_same(&before, &shown(rig).await?, source);
        let none = Vec::<String>::new();
        let lost = "select name from tokens t where not exists (
            select from worker.bucket b where (b.name, b.tokens, b.written_at) = (t.name, t.tokens, t.tokens_at))";
        assert_eq!(lines(rig, lost).await?, none, "{source}");
        let stuck = "select id || ' lacks a ' || lacks from worker.stuck_jobs(null, null)";
        assert_eq!(lines(rig, stuck).await?, none, "{source}");

        run(rig, FINISH.into()).await?;
        let left = "select id || ' ' || state from worker.jobs where finished_at is null";
        assert_eq!(lines(rig, left).await?, none, "{source}");
        let overtakes = "select a.id::text from held a join held b on (a.queue, a.name) = (b.queue, b.name) and a.place < b.place
            where (select started_at from worker.jobs where id = a.id) > (select started_at from worker.jobs where id = b.id)";
        assert_eq!(lines(rig, overtakes).await?, none, "{source}");
    }
    Ok(())
}

#[apply(on_postgres)]
async fn records_take_their_order_from_their_times_and_only_unread_signals_stay(
    rig: &Rig,
) -> Result {
    restore(rig, LEDGERS[0].1).await?;
    let more =
        "insert into worker.signal select job, now(), 'unread', '7' from worker.step limit 1";
    run(rig, more.into()).await?;
    let ordered = "select concat_ws(' ', job, name) from worker.step where ended_at is not null order by job, ended_at";
    let unread = "select concat_ws(' ', job, name, payload) from worker.signal left join worker.step using (job, name) where result is null order by 1";
    let before = (lines(rig, ordered).await?, lines(rig, unread).await?);
    assert!(before.0.len() > 20 && !before.1.is_empty());
    upgrade(rig).await?;
    let ordered = "select concat_ws(' ', job, name) from worker.journal where place is not null order by job, place";
    let unread = "select concat_ws(' ', job, name, value) from worker.journal where part = 'signal' order by 1";
    assert_eq!(
        (lines(rig, ordered).await?, lines(rig, unread).await?),
        before
    );
    Ok(())
}

#[apply(on_postgres)]
async fn an_upgrade_that_is_cut_off_at_its_very_end_leaves_the_old_ledger_intact(
    rig: &Rig,
) -> Result {
    restore(rig, LEDGERS[0].1).await?;
    let before = shown(rig).await?;
    let cut_off = "
        create function public.cut_off() returns trigger language plpgsql
        as 'begin perform pg_terminate_backend(pg_backend_pid()); return new; end';
        create trigger cut_off before insert on worker.migration for each row execute function public.cut_off()";
    run(rig, cut_off.into()).await?;
    let error = upgrade(rig).await.unwrap_err();
    assert!(format!("{error:?}").contains("terminating"), "{error:?}");
    let version =
        "select max(version) || ' ' || (select count(*) > 0 from worker.due) from worker.migration";
    assert_eq!(lines(rig, version).await?, ["2 true"]);
    assert_same(&before, &shown(rig).await?, "0002");
    Ok(())
}
