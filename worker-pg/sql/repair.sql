-- Frees the jobs of lapsed claims. Also hands back, with no attempt spent, those of the p_abandoned claims,
-- whose worker never got the answer. Returns whether there may be more.
--
-- A lapse spends the attempt. But if the process was running several jobs, any of them may have
-- crashed it, so a last attempt is given back, and the job runs next as a suspect. That ends at the
-- fifth lapse in a row, or a job that does crash busy workers would do so for ever.
create or replace function repair(p_abandoned bigint[]) returns boolean language plpgsql set lock_timeout = '250ms' as $$
declare
    c claim;
    v_running uuid[];
    v_ids uuid[];
    v_id uuid;
    v_bytes bigint;
    v_room bigint := call_bytes();
    v_dropped bigint[] := '{}';
begin
    for c in
        select * from claim where ctid = any(array(
            select ctid from claim where expires_at <= clock() or array_position(p_abandoned, fence) > 0
            order by expires_at limit 50 for update skip locked))
    loop
        v_running := array(select id from job where id = any(c.jobs) and fence = c.fence);
        v_ids := '{}';
        v_bytes := 0;
        foreach v_id in array v_running loop
            exit when v_bytes >= v_room;
            v_ids := v_ids || v_id;
            v_bytes := v_bytes + coalesce((select job_bytes(payload, message_body, checkpoint, on_failure) from job where id = v_id), 0);
        end loop;

        begin
            if cardinality(v_ids) > 0 then
                perform end_transactions(v_ids, array_fill(c.fence, array[cardinality(v_ids)]));
                c.crowded := c.fence <> all(p_abandoned) and mark_crowded(c.fence, c.worker);
                perform settle(
                    array_agg(id), array_agg(c.fence),
                    array_agg(case when c.fence = any(p_abandoned) then 'interrupted'
                                   when c.crowded and is_last_attempt(attempt, max_attempts) and lapses < 4 then 'spared'
                                   else 'lapsed' end),
                    array_agg(case when c.fence <> all(p_abandoned)
                                   then 'the lease lapsed: its worker crashed, froze or lost the database' end),
                    null, null, null, null)
                from job where id = any(v_ids) and fence = c.fence;
            end if;
            v_room := v_room - v_bytes;
            if v_ids = v_running then
                v_dropped := v_dropped || c.fence;
            end if;
        exception when lock_not_available or deadlock_detected then
            -- Left for the next call. It is no reason to keep the other claims waiting.
            null;
        end;
    end loop;
    -- These are known to have no job left, whichever server made them.
    update claim set server_started_at = default where fence = any(v_dropped) and server_started_at <> pg_postmaster_start_time();
    perform drop_claims(v_dropped);
    return v_room <= 0 or cardinality(v_dropped) >= 25;
end $$;

-- Whether this claim's process was running more than one job when the lease lapsed. The answer is
-- stored in all the claims of that process, since by the time of their own repair the others are gone.
create or replace function mark_crowded(p_fence bigint, p_worker bigint) returns boolean language plpgsql as $$
declare
    v_fences bigint[];
begin
    if (select crowded from claim where fence = p_fence) then
        return true;
    end if;
    v_fences := array(select fence from claim where fence = p_fence or worker = p_worker);
    if (select count(*) from job where id = any(array(select unnest(jobs) from claim where fence = any(v_fences)))
                                   and fence = any(v_fences)) < 2 then
        return false;
    end if;
    update claim set crowded = true
    where ctid = any(array(select ctid from claim where fence = any(v_fences) for update skip locked));
    return true;
end $$;
