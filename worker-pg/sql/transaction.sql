-- `ctx.tx()`: the handler's own transaction, in which its job's success is recorded.

-- The `application_name` that a worker gives an attempt's transaction, and that ends with it.
create or replace function attempt_name(id uuid, fence bigint) returns text language sql immutable
as $$ select 'job ' || id::text || ' ' || fence::text $$;

-- Ends the sessions that are still in these attempts' transactions, to free a frozen worker's row locks.
create or replace function end_transactions(p_ids uuid[], p_fences bigint[]) returns void language plpgsql as $$
declare
    v_pids integer[];
begin
    perform pg_stat_clear_snapshot();
    v_pids := array(
        select pid from pg_stat_get_activity(null)
        where application_name in (select attempt_name(id, fence) from unnest(p_ids, p_fences) a (id, fence))
        union
        select joined_sessions(p_ids, p_fences));
    perform pg_terminate_backend(pid) from unnest(v_pids) pid where pid <> pg_backend_pid();
exception when insufficient_privilege then
    raise warning 'cannot end a stopped job''s transaction: grant pg_signal_backend to %, or use one role for all workers', current_user;
end $$;

-- Those of these attempts whose transaction no session is in.
create or replace function lost_transactions(p_ids uuid[], p_fences bigint[]) returns setof uuid language plpgsql as $$
begin
    return query
    select id from unnest(p_ids, p_fences) a (id, fence)
    where attempt_name(id, fence) not in (select application_name from pg_stat_get_activity(null) where application_name is not null);
end $$;

-- Records a success in the attempt's transaction, and returns whether the fence held. It waits for
-- locks, since giving up would throw the handler's work away.
create or replace function succeed(p_id uuid, p_fence bigint, p_output text, p_follow_ups text)
returns boolean language plpgsql as $$
declare
    v_role text := nullif(current_setting('role'), 'none');
    v_succeeded boolean;
begin
    if current_setting('worker.fence', true) is distinct from p_fence::text then
        raise invalid_transaction_termination
        using message = 'the handler ended `ctx.tx()` itself, so its writes cannot commit with its success';
    end if;
    -- The handler's role may be one that can enqueue and no more. The connection's own is the worker's.
    if v_role is not null then
        perform set_config('role', null, true);
    end if;

    perform keep_progress(array[p_id], array[p_fence]);
    v_succeeded := cardinality(finish(array[p_id], array[p_fence], '{succeeded}', array[p_output])) = 1;
    if v_succeeded and p_follow_ups is not null then
        perform follow_up(array[p_id], array[p_follow_ups]);
    end if;

    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
    return v_succeeded;
end $$;
