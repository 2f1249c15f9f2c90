-- What a handler records. Each write is under the run's fence, and is safe to repeat.

-- Fails unless the run still has the job, and keeps that true until the commit. Returns the job's queue.
create or replace function hold_fence(p_id uuid, p_fence bigint) returns text language plpgsql as $$
declare
    v_queue text;
begin
    select queue into v_queue from run where job = p_id and fence = p_fence and outcome is null and not cancelled for share;
    if not found then
        raise sqlstate 'WK001' using message = 'the job was cancelled, or has passed to another worker';
    end if;
    return v_queue;
end $$;

-- A run that is locked is being settled or cancelled, so its progress no longer matters.
create or replace function report_progress(p_ids uuid[], p_fences bigint[], p_progress real[])
returns void language plpgsql set lock_timeout = '1s' as $$
begin
    with running as materialized (select job, fence from run where job = any(p_ids) and outcome is null for share skip locked)
    insert into journal (job, began_at, part, name, value)
    select job, clock(), 'saved', 'progress', progress::text
    from unnest(p_ids, p_fences, p_progress) p (job, fence, progress) join running using (job, fence)
    on conflict (job, part, name) do update set value = excluded.value;
end $$;

-- Returns whether the run still has the job. The lock keeps that true until the checkpoint has committed.
create or replace function save_checkpoint(p_id uuid, p_fence bigint, p_state text)
returns boolean language plpgsql set lock_timeout = '1s' as $$
begin
    insert into journal (job, began_at, part, name, value)
    select job, clock(), 'saved', 'checkpoint', p_state from run where job = p_id and fence = p_fence and outcome is null and not cancelled for share
    on conflict (job, part, name) do update set value = excluded.value;
    return found;
end $$;

-- The job's ended steps whose names come after p_after, as many as one call should return.
create or replace function ended_steps(p_id uuid, p_after text) returns table (name text, what text, result text, is_last boolean)
language plpgsql set lock_timeout = '1s' as $$
#variable_conflict use_column
begin
    return query
    select name collate "default", what collate "default", value, before + size < call_bytes() from (
        select *, coalesce(sum(size) over (order by name rows between unbounded preceding and 1 preceding), 0) as before from (
            select name, what, value, octet_length(name) + coalesce(octet_length(value), 0) as size
            from journal where job = p_id and part = 'step' and name > p_after collate "C" and ended_at is not null) sized
    ) summed where before < call_bytes() order by summed.name;
end $$;

-- Records a step's result, and enqueues its follow-ups. With p_in_tx this is inside the step's own `ctx.tx()`.
create or replace function record_step(p_id uuid, p_fence bigint, p_name text, p_result text, p_ran_ms bigint,
                                       p_follow_ups text, p_in_tx boolean)
returns void language plpgsql as $$
declare
    v_role text := case when p_in_tx then enter_handlers_transaction() end;
begin
    perform hold_fence(p_id, p_fence);
    insert into journal values (p_id, clock() - ms(p_ran_ms), clock(), null, 'step', p_name, 'step', p_result)
    -- A deploy may have made a step of what was a wait.
    on conflict (job, part, name) do update set ended_at = excluded.ended_at, what = 'step', value = p_result where journal.ended_at is null;
    if found and p_follow_ups is not null then
        perform follow_up(array[p_id], array[p_follow_ups]);
    end if;
    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;

-- For the engine's connections, which must not wait long for a lock.
create or replace function try_record_step(p_id uuid, p_fence bigint, p_name text, p_result text, p_ran_ms bigint, p_follow_ups text)
returns void language plpgsql set lock_timeout = '250ms' as $$
begin
    perform record_step(p_id, p_fence, p_name, p_result, p_ran_ms, p_follow_ups, false);
end $$;

-- Records many jobs' steps in one commit. Returns the positions, from 1, of those that it did; it
-- leaves a run that is locked, or no longer has the fence.
create or replace function record_steps(p_ids uuid[], p_fences bigint[], p_names text[], p_results text[], p_ran_ms bigint[])
returns setof bigint language plpgsql set lock_timeout = '250ms' as $$
begin
    return query
    with held as materialized (
        select job, fence from run where job = any(p_ids) and outcome is null and not cancelled for share skip locked
    ), fenced as materialized (
        select * from unnest(p_ids, p_fences, p_names, p_results, p_ran_ms) with ordinality s (job, fence, name, result, ran_ms, n)
        join held using (job, fence)
    ), recorded as (
        insert into journal select job, clock() - ms(ran_ms), clock(), null, 'step', name, 'step', result from fenced
        on conflict (job, part, name) do update set ended_at = excluded.ended_at, what = 'step', value = excluded.value
        where journal.ended_at is null
    )
    select n from fenced;
end $$;

-- Begins a sleep or the wait for a signal, unless an earlier run has, and says whether it is over.
-- A timeout is recorded, so a signal that comes after it changes nothing. A signal is left to `settle_signal`.
create or replace function wait_step(p_id uuid, p_fence bigint, p_name text, p_what text, p_timeout_ms bigint,
                                     out is_over boolean, out result text, out seconds_left float8)
language plpgsql set lock_timeout = '250ms' as $$
declare
    v_queue text := hold_fence(p_id, p_fence);
    v_now timestamptz := stamp();
    s journal;
begin
    insert into journal as old values (p_id, v_now - lost(), null, v_now + ms(p_timeout_ms), 'step', p_name, p_what)
    on conflict (job, part, name) do update set what = excluded.what, due_at = excluded.due_at
    where old.ended_at is null and old.what <> excluded.what;
    if found and p_timeout_ms is not null then
        insert into wake values (v_now + ms(p_timeout_ms), v_queue, 'job', p_id::text);
    end if;

    select * into s from journal where (job, part, name) = (p_id, 'step', p_name) for update;
    result := s.value;
    is_over := s.ended_at is not null;
    if not is_over then
        result := (select value from journal where (job, part, name) = (p_id, 'signal', p_name) and p_what = 'signal' and (due_at > s.due_at) is not true);
        is_over := result is not null or (s.due_at <= steady()) is true;
        update journal set ended_at = v_now - lost() where (job, part, name) = (p_id, 'step', p_name) and is_over and result is null;
    end if;
    seconds_left := date_part('epoch', s.due_at - v_now);
end $$;

-- Ends a wait with its signal, if the handler could read that. Otherwise forgets it, so that another of that name can be sent.
create or replace function settle_signal(p_id uuid, p_fence bigint, p_name text, p_readable boolean)
returns void language plpgsql set lock_timeout = '250ms' as $$
begin
    perform hold_fence(p_id, p_fence);
    if p_readable then
        update journal s set ended_at = clock(), value = g.value from journal g
        where (s.job, s.part, s.name) = (p_id, 'step', p_name) and s.ended_at is null and (g.job, g.part, g.name) = (p_id, 'signal', p_name);
    else
        delete from journal where (job, part, name) = (p_id, 'signal', p_name);
    end if;
end $$;
