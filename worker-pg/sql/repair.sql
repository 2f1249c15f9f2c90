-- Frees the jobs of the leases that had expired by p_before. Also hands back, with no attempt spent, those of the
-- p_abandoned leases, whose worker never got the answer to its claim. Returns whether there may be more.
--
-- A lapse spends the attempt. But if the process was running several jobs, any of them may have
-- crashed it, so a last attempt is given back, and the job runs next as a suspect. That ends at the
-- fifth lapse in a row, or a job that does crash busy workers would do so for ever.
create or replace function repair(p_abandoned bigint[], p_before timestamptz) returns boolean language plpgsql
set lock_timeout = '250ms' as $$
declare
    v_now timestamptz := stamp();
    l lease;
    v_room bigint := call_bytes();
    v_dropped integer := 0;
    v record;
begin
    for l in
        select * from lease where ctid = any(array(
            select ctid from lease
            where expires_at <= v_now and (lapsed or expires_at <= coalesce(p_before, v_now)) or array_position(p_abandoned, fence) > 0
            order by expires_at limit 50 for update skip locked))
    loop
        exit when v_room <= 0;
        update lease set lapsed = true, expires_at = least(expires_at, v_now) where fence = l.fence and not lapsed and fence <> all(p_abandoned);
        begin
            if l.sending then
                continue when not unsend(l.fence, l.jobs);
            else
                l.crowded := l.fence <> all(p_abandoned) and mark_crowded(l);
                -- Only a job that fails is read, for its `on_failure`.
                select array_agg(job) filter (where before < v_room) as ids, array_agg(l.fence) filter (where before < v_room) as fences,
                       array_agg(outcome) filter (where before < v_room) as outcomes,
                       array_agg(error) filter (where before < v_room) as errors, max(before) < v_room as is_all, sum(bytes) as bytes
                into v from (
                    select r.job, bytes, sum(bytes) over (order by r.job) - bytes as before,
                           case when l.fence = any(p_abandoned) then 'interrupted'
                                when l.crowded and is_last and coalesce(r.lapses, 0) < 4 then 'spared' else 'lapsed' end as outcome,
                           case when l.fence <> all(p_abandoned) then 'the lease lapsed: its worker crashed, froze or lost the database' end as error
                    from runs_under(l) r, lateral (
                        select r.attempt >= max_attempts(options) as is_last, job_bytes(j) as bytes from job j where id = r.job offset 0) j
                ) sized;
                if v.ids is not null then
                    perform end_transactions(v.ids, v.fences);
                    perform end_runs(v.ids, v.fences, v.outcomes, v.errors, null);
                    v_room := v_room - v.bytes;
                    continue when not v.is_all;
                end if;
            end if;
            delete from lease where fence = l.fence;
            v_dropped := v_dropped + 1;
        exception when lock_not_available or deadlock_detected then
            -- Left for the next call. It is no reason to keep the other leases waiting.
            null;
        end;
    end loop;
    return v_room <= 0 or v_dropped >= 25;
end $$;

-- Whether this lease's process was running more than one job when it lapsed. The answer is stored in all the
-- leases of that process, since by the time of their own repair the others are gone.
create or replace function mark_crowded(l lease) returns boolean language plpgsql as $$
declare
    v_fences bigint[];
begin
    if (select crowded from lease where fence = l.fence) then
        return true;
    end if;
    v_fences := array(select fence from lease where fence = l.fence or worker = l.worker);
    if (select count(*) from lease o, runs_under(o) where o.fence = any(v_fences)) < 2 then
        return false;
    end if;
    update lease set crowded = true
    where ctid = any(array(select ctid from lease where fence = any(v_fences) for update skip locked));
    return true;
end $$;
