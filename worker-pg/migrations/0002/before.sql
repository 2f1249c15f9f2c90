-- Version 1's `join_attempt` keeps a lock on `job` until the handler's transaction ends. With a busy
-- fleet there would never be a moment in which that table could be altered. This one keeps none.
do $before$
begin
    perform pg_advisory_xact_lock(hashtext('{name} migration'), 0);
    if to_regclass('{schema}.migration') is null then
        return;
    elsif (select max(version) from {schema}.migration) is distinct from 1 then
        return;
    end if;

    create or replace function {schema}.join_attempt(p_id uuid, p_fence bigint) returns boolean language plpgsql
    set search_path = {schema}, pg_temp set enable_seqscan = off as $$
    declare
        v_on boolean;
    begin
        perform pg_advisory_xact_lock_shared(attempt_lock(p_id, p_fence)), set_config('worker.fence', p_fence::text, true);
        -- Rolling this block back frees its lock on `job`, which would keep a migration waiting.
        begin
            v_on := exists (select from job where id = p_id and fence = p_fence);
            raise no_data_found;
        exception when no_data_found then
            return v_on;
        end;
    end $$;
end $before$;
