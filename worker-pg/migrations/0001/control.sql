-- Each of these acts on those jobs whose state allows it, and returns the state that it found.

-- Clears what a waiting job leaves behind. A locked `due` row is being sent or claimed, and goes
-- when a claim finds that it has no job.
create function stop_waiting(p_ids uuid[]) returns void language plpgsql as $$
begin
    perform leave_groups(p_ids);
    delete from due where ctid = any(array(select ctid from due where id = any(p_ids) for update skip locked));
end $$;

create function lock_jobs(p_ids uuid[], out queued uuid[], out running uuid[]) language plpgsql as $$
begin
    select coalesce(array_agg(id) filter (where fence is null), '{}'),
           coalesce(array_agg(id) filter (where fence is not null), '{}')
    into queued, running from (select id, fence from job where id = any(p_ids) order by id for update) locked;
end $$;

create function found_states(p_ids uuid[], p_queued uuid[], p_running uuid[])
returns table (id uuid, state text) language plpgsql as $$
begin
    return query
    select unnest(p_queued), 'queued' union all select unnest(p_running), 'running'
    union all select f.id, f.state collate "default" from finished f where f.id = any(p_ids);
end $$;

create function cancel_jobs(p_ids uuid[]) returns table (id uuid, state text) language plpgsql as $$
declare
    v record := lock_jobs(p_ids);
begin
    return query select * from found_states(p_ids, v.queued, v.running);

    -- It keeps its lease and its place in its group until its handler has stopped.
    with marked as (
        update job j set cancelled = true where j.id = any(v.running) and not j.cancelled returning j.fence, j.id
    )
    insert into cancelling select * from marked;

    with gone as (delete from job j where j.id = any(v.queued) returning j.*)
    insert into finished select clock_timestamp(), 'cancelled', null, gone.* from gone;
    perform stop_waiting(v.queued);
end $$;

create function erase_finished(p_ids uuid[]) returns void language plpgsql as $$
declare
    v_erased uuid[];
    v_keys text[];
begin
    with gone as (delete from finished where id = any(p_ids) returning id, key)
    select array_agg(id), array_agg(key) into v_erased, v_keys from gone where key is not null;
    delete from job_key where key = any(v_keys) and job_id in (select unnest(v_erased));
end $$;

create function delete_jobs(p_ids uuid[]) returns table (id uuid, state text) language plpgsql as $$
declare
    v record := lock_jobs(p_ids);
    v_finished uuid[] := array(select f.id from finished f where f.id = any(p_ids) order by f.id for update);
begin
    return query select * from found_states(v_finished, v.queued, v.running);
    perform cancel_jobs(v.queued);
    perform erase_finished(v.queued || v_finished);
end $$;

create function retry_jobs(p_ids uuid[]) returns table (id uuid, state text) language plpgsql as $$
#variable_conflict use_column
declare
    v_now timestamptz := clock_timestamp();
    v_ids uuid[] := array(
        select id from finished where id = any(p_ids) and state is distinct from 'succeeded' order by id for update);
begin
    -- Only a row that is locked here may be called retried.
    return query
    select j.id, j.state collate "default" from jobs j
    where j.id = any(p_ids) and (j.state not in ('failed', 'cancelled') or j.id in (select unnest(v_ids)));

    with gone as (
        delete from finished where id = any(v_ids) returning *
    ), back as (
        insert into job (id, created_at, queue, kind, key, payload, max_attempts, first_backoff_ms, longest_backoff_ms,
                         timeout_ms, group_name, group_limit, on_failure, trace, parent, message_body, checkpoint, errors)
        select id, created_at, queue, kind, key, payload, max_attempts, first_backoff_ms, longest_backoff_ms,
               timeout_ms, group_name, group_limit, on_failure, trace, parent, message_body, checkpoint, errors
        from gone
    ), joined as (
        insert into member (id, queue, name, group_limit, at)
        select id, queue, group_name, group_limit, v_now from gone where group_name is not null order by id
    ), woken as (
        insert into group_wake select distinct v_now, queue, group_name from gone where group_name is not null
    ), cleared as (
        -- What `stop_waiting` had to skip would let the job past its group.
        delete from due where id = any(array(select id from gone where group_name is not null))
    )
    insert into due (id, queue, at) select id, queue, v_now from gone where group_name is null
    on conflict (id) do update
    set at = excluded.at, sent_at = null, reservation = null, reserved_until = null, lapses = 0;
end $$;

create function set_paused(p_queue text, p_paused boolean) returns void language plpgsql as $$
begin
    insert into queue (name, paused) values (p_queue, p_paused)
    on conflict (name) do update set paused = excluded.paused;
    perform pg_notify(current_schema(), p_queue);
end $$;

create function set_schedule(p_name text, p_timing text, p_first_micros bigint, p_job jsonb)
returns void language plpgsql as $$
begin
    insert into schedule as s (name, timing, next_at, job) values (p_name, p_timing, from_micros(p_first_micros), p_job)
    on conflict (name) do update
    set timing = excluded.timing, job = excluded.job,
        next_at = case when s.timing = excluded.timing then s.next_at else excluded.next_at end;
end $$;
