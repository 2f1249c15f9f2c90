-- What a workflow's handler records. Each write is under the attempt's fence, and is safe to repeat.

-- Fails unless the attempt still has the job, and keeps that true until the commit. Returns the job's queue.
create or replace function hold_fence(p_id uuid, p_fence bigint) returns text language plpgsql as $$
declare
    v_queue text;
begin
    select queue into v_queue from job where id = p_id and fence = p_fence and not cancelled for share;
    if not found then
        raise sqlstate 'WK001' using message = 'the job was cancelled, or has passed to another worker';
    end if;
    return v_queue;
end $$;

-- The job's ended steps whose names come after p_after, as many as one call should return.
create or replace function ended_steps(p_id uuid, p_after text) returns table (name text, what text, result text, is_last boolean)
language plpgsql set lock_timeout = '1s' as $$
#variable_conflict use_column
begin
    return query
    select name collate "default", what collate "default", result, before + size < call_bytes() from (
        select *, coalesce(sum(size) over (order by name rows between unbounded preceding and 1 preceding), 0) as before from (
            select name, what, result, octet_length(name) + coalesce(octet_length(result), 0) as size
            from step where job = p_id and name > p_after collate "C" and ended_at is not null) sized
    ) summed where before < call_bytes() order by summed.name;
end $$;

-- Records a step's result, and enqueues its follow-ups. With p_in_tx this is inside the step's own `ctx.tx()`.
create or replace function record_step(p_id uuid, p_fence bigint, p_name text, p_result text, p_ran_ms bigint,
                                       p_follow_ups text, p_in_tx boolean)
returns void language plpgsql as $$
declare
    v_role text := case when p_in_tx then enter_handlers_transaction(p_fence) end;
begin
    perform hold_fence(p_id, p_fence);
    insert into step values (p_id, clock() - ms(p_ran_ms), clock(), null, p_name, 'step', p_result)
    -- A deploy may have made a step of what was a wait.
    on conflict (job, name) do update set ended_at = excluded.ended_at, what = 'step', result = p_result where step.ended_at is null;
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
-- leaves a job that is locked, or no longer has the fence.
create or replace function record_steps(p_ids uuid[], p_fences bigint[], p_names text[], p_results text[], p_ran_ms bigint[])
returns setof bigint language plpgsql set lock_timeout = '250ms' as $$
begin
    return query
    with held as materialized (
        select id, fence from job where id = any(p_ids) and not cancelled for share skip locked
    ), fenced as materialized (
        select * from unnest(p_ids, p_fences, p_names, p_results, p_ran_ms) with ordinality s (id, fence, name, result, ran_ms, n)
        join held using (id, fence)
    ), recorded as (
        insert into step select id, clock() - ms(ran_ms), clock(), null, name, 'step', result from fenced
        on conflict (job, name) do update set ended_at = excluded.ended_at, what = 'step', result = excluded.result
        where step.ended_at is null
    )
    select n from fenced;
end $$;

-- Begins a sleep or the wait for a signal, unless an earlier attempt has, and says whether it is over.
-- A timeout is recorded, so a signal that comes after it changes nothing. A signal is left to `settle_signal`.
create or replace function wait_step(p_id uuid, p_fence bigint, p_name text, p_what text, p_timeout_ms bigint,
                                     out is_over boolean, out result text, out seconds_left float8)
language plpgsql set lock_timeout = '250ms' as $$
declare
    v_queue text := hold_fence(p_id, p_fence);
    v_now timestamptz := clock();
    s step;
begin
    insert into step as old values (p_id, v_now, null, v_now + ms(p_timeout_ms), p_name, p_what)
    on conflict (job, name) do update set what = excluded.what, until = excluded.until
    where old.ended_at is null and old.what <> excluded.what;
    if found and p_timeout_ms is not null then
        perform wake_later('job', array[p_id], v_now + ms(p_timeout_ms));
    end if;

    select * into s from step where job = p_id and name = p_name for update;
    result := s.result;
    is_over := s.ended_at is not null;
    if not is_over then
        result := (select payload from signal where job = p_id and name = p_name and p_what = 'signal' and (at > s.until) is not true);
        is_over := result is not null or (s.until <= clock()) is true;
        update step set ended_at = v_now where job = p_id and name = p_name and is_over and wait_step.result is null;
    end if;
    seconds_left := date_part('epoch', s.until - v_now);
end $$;

-- Ends a wait with its signal, if the handler could read that. Otherwise forgets it, so that another of that name can be sent.
create or replace function settle_signal(p_id uuid, p_fence bigint, p_name text, p_readable boolean)
returns void language plpgsql set lock_timeout = '250ms' as $$
begin
    perform hold_fence(p_id, p_fence);
    if p_readable then
        update step s set ended_at = clock(), result = g.payload from signal g
        where s.job = p_id and s.name = p_name and s.ended_at is null and g.job = p_id and g.name = p_name;
    else
        delete from signal where job = p_id and name = p_name;
    end if;
end $$;
