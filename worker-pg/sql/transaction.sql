-- `ctx.tx()`: the handler's own transaction, in which its job's success is recorded.

-- The `application_name` that a worker gives an attempt's transaction, and that ends with it.
create or replace function attempt_name(id uuid, fence bigint) returns text language sql immutable
return 'job ' || id::text || ' ' || fence::text;

-- Ends the sessions that are still in these attempts' transactions, to free a frozen worker's row locks.
create or replace function end_transactions(p_ids uuid[], p_fences bigint[]) returns void language plpgsql as $$
declare
    v_pids integer[];
begin
    perform pg_stat_clear_snapshot();
    v_pids := array(
        select pid from pg_stat_activity
        -- A restored copy of this database has the same jobs and fences.
        where datname = current_database() and application_name in (select attempt_name(id, fence) from unnest(p_ids, p_fences) a (id, fence)));
    perform pg_terminate_backend(pid) from unnest(v_pids) pid where pid <> pg_backend_pid();
exception when insufficient_privilege then
    raise warning 'cannot end a stopped job''s transaction: grant pg_signal_backend to %, or use one role for all workers', current_user;
end $$;

-- Those of these attempts whose transaction, which began over p_age_ms ago, no session is in. A
-- handler may have renamed it, so any transaction with another sort of name and the right age counts too.
create or replace function lost_transactions(p_ids uuid[], p_fences bigint[], p_age_ms bigint)
returns setof uuid language plpgsql set lock_timeout = '1s' as $$
begin
    return query
    select id from unnest(p_ids, p_fences) a (id, fence)
    where not exists (
        select from pg_stat_activity s
        where s.datname = current_database() and (
            s.application_name = attempt_name(a.id, a.fence)
            or s.usename = session_user and s.application_name !~ '^job \S{36} ' and s.xact_start <= now() - ms(p_age_ms)
               and ledger_time(s.xact_start) >= (select started_at from job where job.id = a.id)));
end $$;

-- Checks that the calling transaction is still the one that was begun under p_fence. The handler's role may be
-- one that can enqueue and no more, so this goes back to the worker's, and returns the role to set again after.
create or replace function enter_handlers_transaction(p_fence bigint) returns text language plpgsql as $$
declare
    v_role text := nullif(current_setting('role'), 'none');
begin
    if current_setting('worker.fence', true) is distinct from p_fence::text then
        raise invalid_transaction_termination
        using message = 'the handler ended `ctx.tx()` itself, so its writes cannot commit with its success';
    end if;
    if v_role is not null then
        perform set_config('role', null, true);
    end if;
    return v_role;
end $$;

-- Records successes inside the handler's transaction, which was begun under p_fence, and fails unless every
-- job's fence held. p_saved says that there may be progress or a checkpoint to keep. It waits for locks, since
-- giving up would throw the handler's work away.
create or replace function succeed_all(p_fence bigint, p_ids uuid[], p_fences bigint[], p_outputs text[], p_follow_ups text[], p_saved boolean)
returns void language plpgsql as $$
declare
    v_role text := enter_handlers_transaction(p_fence);
begin
    if p_saved then
        perform keep_progress(p_ids, p_fences);
    end if;
    if cardinality(finish(p_ids, p_fences, array_fill('succeeded'::text, array[cardinality(p_ids)]), p_outputs)) < cardinality(p_ids) then
        raise sqlstate 'WK001' using message = 'the job was cancelled, or has passed to another worker';
    elsif p_follow_ups is not null then
        perform follow_up(p_ids, p_follow_ups);
    end if;

    if v_role is not null then
        perform set_config('role', v_role, true);
    end if;
end $$;
