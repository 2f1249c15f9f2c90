-- Queues are not declared, so the ledger learns their names from their jobs, and forgets idle ones.

-- The next queues by name that have been measured or paused, have queued or failed jobs, or have lately run some.
create or replace function queue_names_after(p_after text, p_most integer) returns setof text language plpgsql as $$
begin
    return query
    with recursive unsent (name) as (
        -- One probe of the index for each queue, not a scan.
        select min(queue) from due where sent_at is null and lapses = 0 and queue > p_after
        union all
        select (select min(queue) from due where sent_at is null and lapses = 0 and queue > name)
        from unsent where name is not null
    ), woken (name) as (
        select min(queue) from wake where queue > p_after
        union all
        select (select min(w.queue) from wake w where w.queue > woken.name) from woken where name is not null
    ), with_ranked (name) as (
        select min(queue) from ranked where queue > p_after
        union all
        select (select min(queue) from ranked where queue > name) from with_ranked where name is not null
    ), with_blocked (name) as (
        select min(queue) from job where waits is not null and queue > p_after
        union all
        select (select min(queue) from job where waits is not null and queue > name) from with_blocked where name is not null
    ), failing (name) as (
        select min(queue) from finished where state = 'failed' and queue > p_after
        union all
        select (select min(queue) from finished where state = 'failed' and queue > name) from failing where name is not null
    )
    select name collate "default" from (
        (select name from unsent limit p_most)
        union (select name from woken limit p_most)
        union (select name from with_ranked limit p_most)
        union (select name from with_blocked limit p_most)
        union (select name from failing limit p_most)
        union (select name from queue where name > p_after order by name limit p_most)
        union select queue from tally
        union select queue from job where id = any(array(select jobs[1] from claim))
    ) known where name > p_after order by name collate "C" limit p_most;
end $$;

-- Returns how many rows it deleted.
create or replace function trim_statistics(p_queue text, p_before timestamptz) returns bigint language plpgsql as $$
declare
    v_rows bigint;
begin
    delete from history where queue = p_queue and minute < p_before;
    get diagnostics v_rows = row_count;
    -- Longer, so that a monthly batch is still sized by its own duration.
    delete from kind_duration where queue = p_queue and at < p_before - interval '60 days';
    return v_rows;
end $$;

-- Drops these queues' statistics from before p_since, and forgets those that have been idle since then.
-- Returns the others. What is too much for one call is left for a later one.
create or replace function forget_idle(p_queues text[], p_since timestamptz) returns text[] language plpgsql as $$
declare
    v_name text;
    v_rows bigint := 0;
    v_active timestamptz;
    q queue;
begin
    foreach v_name in array p_queues loop
        exit when v_rows >= 20000;
        v_rows := v_rows + trim_statistics(v_name, p_since);
        select * into q from queue where name = v_name and active_at < p_since for update skip locked;
        continue when not found;
        v_active := case when q.paused or (q.counts - 'mean_duration_seconds') @? '$.* ? (@ > 0)' then clock()
                         else (select max(minute) from history where queue = v_name and (attempts > 0 or backlog > 0)) end;
        if v_active is not null then
            update queue set active_at = v_active where name = v_name;
        else
            v_rows := v_rows + trim_statistics(v_name, 'infinity');
            delete from queue where name = v_name;
            delete from wake_mark where queue = v_name;
            p_queues := array_remove(p_queues, v_name);
        end if;
    end loop;
    return p_queues;
end $$;
